//===-- Observers.h - Aids that watch a run -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_OBSERVERS_H
#define MYGPU_LIB_SIMULATOR_DEBUG_OBSERVERS_H

#include "../Executor.h"

namespace mygpu::sim {

/// Fails if the launch has no such warp.
llvm::Error addTracer(Executor &Runner, const WarpTrace &Trace);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_OBSERVERS_H
