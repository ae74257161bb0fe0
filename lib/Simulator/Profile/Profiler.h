//===-- Profiler.h - Charges each cycle to an instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The profiler only watches the timed mode. Each gap in a sub-core's issue is
/// ended by some warp, and is charged to whatever held that warp back. The
/// counters beside it gather what the findings need.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_PROFILER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_PROFILER_H

#include "AccessCounter.h"
#include "ArithmeticCounter.h"
#include "DivergenceCounter.h"
#include "LatencyCounter.h"
#include "TimelineRecorder.h"

namespace mygpu::sim {

struct LaunchShape;

class Profiler {
public:
  Profiler(const Launch &Setup, std::optional<Cycle> TimelineFrom);

  /// Each must be added, in order, before any warp starts.
  void addMultiprocessor(LocalMemoryTiming &Memory,
                         llvm::ArrayRef<SubCore> SubCores);

  void warpStarts(const TimedWarp &W, Cycle At);
  /// Charges the gap that \p W ends at \p Now. Nothing has changed yet.
  void aboutToIssue(const TimedWarp &W, Cycle Now);
  /// \p I has just been through the memory model. A shuffle has no \p Access.
  void accessed(const TimedWarp &W, const Instruction &I,
                const MemoryAccess *Access, Cycle Now, Cycle DoneAt);
  /// \p Did had the issue port from \p Now to \p IssuedAt, inclusive.
  void issued(const TimedWarp &W, const Step &Did, Cycle Now, Cycle IssuedAt);
  void barrierOpens(const TimedWarp &W, const Instruction &Barrier, Cycle At);

  /// \p End is the launch's length in cycles.
  Profile finish(Cycle End, std::vector<ResourceLoad> Resources);

private:
  /// What a TimedWarp does not keep: why it waits as long as it does.
  struct History {
    Cycle StartedAt = 0;
    Cycle ReleasedAt = 0;
    /// The cycle after its last issue.
    Cycle WaitsSince = 0;
    /// The instruction whose stall count is running, and when that ends.
    Tally *Previous = nullptr;
    Cycle StallEndsAt = 0;
    bool Fenced = false;
    std::array<Cycle, ControlCode::NumScoreboards> AccessesEndAt = {};
    /// The unfinished accesses that have results, and the last to end of all.
    llvm::SmallVector<AccessOutcome, 0> InFlight;
    AccessOutcome LastToEnd;
    LatencyCounter Solo;
    DivergenceCounter Splits;
  };

  /// Something that keeps a warp from issuing.
  struct Hold {
    Reason Why;
    Cycle Until;
    /// What it is charged to: an instruction, or those ahead of an access.
    Tally *At;
    const AccessOutcome *Queued = nullptr;
  };

  struct CoreTotals {
    /// Among those of all multiprocessors.
    unsigned Index = 0;
    Cycle ChargedUntil = 0;
    uint64_t NumIssued = 0;
  };

  Tally &tallyOf(const Instruction &I);
  void findHolds(const TimedWarp &W, const History &Past);
  Reason findLongestHold(Cycle Since, Cycle Now) const;
  void forgetOldTurns(Cycle Now);
  LaunchShape measureShape(Cycle End) const;

  const Launch &Setup;
  std::deque<Tally> Tallies;
  llvm::DenseMap<const Instruction *, Tally *> TallyOf;
  llvm::DenseMap<const TimedWarp *, std::unique_ptr<History>> Warps;
  llvm::DenseMap<const SubCore *, CoreTotals> Cores;
  Cycle IdleCycles = 0;
  ArithmeticCounter Arithmetic;
  AccessCounter Accesses;
  uint64_t NumAccesses = 0;
  std::optional<TimelineRecorder> Recorder;

  /// The latest clock of each resident block's warps, were each alone. The sum
  /// and the longest are those of the blocks that have finished.
  llvm::DenseMap<const Block *, Cycle> SoloTimes;
  Cycle SoloSum = 0;
  Cycle LongestSolo = 0;

  /// These are for the instruction that is being issued.
  llvm::SmallVector<Hold, 16> Holds;
  std::optional<Cycle> AccessLatency;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_PROFILER_H
