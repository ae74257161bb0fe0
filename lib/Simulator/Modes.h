//===-- Modes.h - The two ways to run a launch --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_MODES_H
#define MYGPU_LIB_SIMULATOR_MODES_H

#include "Executor.h"

namespace mygpu::sim {

/// Runs warps in whatever order is fastest for the host, or a shuffled one.
llvm::Error runFunctional(Executor &Runner);

/// Runs warps in the order in which the machine would, and counts the cycles.
llvm::Expected<TimingReport> runTimed(Executor &Runner, bool Profiled);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_MODES_H
