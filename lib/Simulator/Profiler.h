//===-- Profiler.h - Charges each cycle to an instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The profiler only watches the timed mode. Each gap in a sub-core's issue is
/// ended by some warp, and is charged to whatever held that warp back.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILER_H
#define MYGPU_LIB_SIMULATOR_PROFILER_H

#include "ArithmeticCounter.h"
#include "SubCore.h"
#include "llvm/ADT/DenseMap.h"

namespace mygpu::sim {

class Profiler {
public:
  explicit Profiler(const Launch &Setup)
      : Setup(Setup), Arithmetic(Setup.Machine.WarpSize) {}

  void warpStarts(const TimedWarp &W, Cycle At);
  /// Charges the gap that \p W ends at \p Now. Nothing has changed yet.
  void aboutToIssue(const TimedWarp &W, Cycle Now);
  /// \p Did had the issue port from \p Now to \p IssuedAt, inclusive.
  void issued(const TimedWarp &W, const Step &Did, Cycle Now, Cycle IssuedAt);
  void accessEnds(const TimedWarp &W, const Instruction &I, Cycle At);
  void barrierOpens(const TimedWarp &W, const Instruction &Barrier, Cycle At);

  /// \p End is the launch's length in cycles.
  Profile finish(Cycle End, std::vector<ResourceLoad> Resources);

private:
  /// What a TimedWarp does not keep: why it waits as long as it does.
  struct History {
    Cycle StartedAt = 0;
    Cycle ReleasedAt = 0;
    /// The instruction whose stall count is running, and when that ends.
    const Instruction *Previous = nullptr;
    Cycle StallEndsAt = 0;
    bool Fenced = false;
    std::array<Cycle, ControlCode::NumScoreboards> AccessesEndAt = {};
  };

  const Launch &Setup;
  llvm::DenseMap<const TimedWarp *, History> Warps;
  llvm::DenseMap<const Instruction *, InstructionProfile> Instructions;
  ArithmeticCounter Arithmetic;
  /// Up to when each sub-core's cycles have been charged.
  llvm::DenseMap<const SubCore *, Cycle> ChargedUntil;
  Cycle IdleCycles = 0;
  const Instruction *LastIssued = nullptr;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILER_H
