//===-- Whereabouts.h - What an address belongs to ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H
#define MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H

#include "../Launch.h"

namespace mygpu::sim {

/// Adds a note on the allocation or variable that holds \p Address, or that the
/// kernel most likely meant. A fault in freed memory gets that as its kind.
/// \p Allocated may be null.
void explainAddress(KernelFault &Fault, uint64_t Address,
                    const Allocations *Allocated, const Module &Loaded,
                    const LaunchConfig &Config);

/// The same for an address within a block's shared memory.
void explainSharedAddress(KernelFault &Fault, uint64_t Address,
                          const Module &Loaded, const Launch &Setup);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_WHEREABOUTS_H
