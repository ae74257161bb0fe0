//===-- Whereabouts.h - What a global address belongs to ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H
#define MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H

#include "mygpu/Simulator.h"

namespace mygpu::sim {

/// Adds a note on the allocation or variable that holds \p Address, or that the
/// kernel most likely meant. A fault in freed memory gets that as its kind.
/// \p Allocated may be null.
void explainAddress(KernelFault &Fault, uint64_t Address,
                    const Allocations *Allocated, const Module &Loaded,
                    const LaunchConfig &Config);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H
