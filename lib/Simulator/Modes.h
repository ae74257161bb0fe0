//===-- Modes.h - The two ways to run a launch --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_MODES_H
#define MYGPU_LIB_SIMULATOR_MODES_H

#include "Executor.h"

namespace mygpu::sim {

/// In instructions. Correct programs give the same results with any values.
constexpr unsigned WarpTurn = 1U << 10;
constexpr unsigned LongestShuffledTurn = 16;

/// At each barrier of a grid, every block but one spins to its turn's end.
inline unsigned getBlockTurn(const Launch &Setup) {
  return Setup.IsCooperative ? WarpTurn : 1U << 18;
}

/// Runs warps in whatever order is fastest for the host. \p Runner works on the
/// calling thread, and \p Memory and \p Options are those that it was given.
llvm::Error runFunctional(Executor &Runner, GlobalMemory &Memory,
                          const RunOptions &Options);

/// Runs them in the order that the shuffler of \p Runner draws.
llvm::Error runShuffled(Executor &Runner);

/// Runs them as RunOptions::Control says.
llvm::Error runStepped(Executor &Runner);

/// Runs warps in the order in which the machine would, and counts the cycles.
llvm::Expected<TimingReport> runTimed(Executor &Runner, bool Profiled);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_MODES_H
