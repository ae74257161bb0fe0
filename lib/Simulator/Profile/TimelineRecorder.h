//===-- TimelineRecorder.h - What ran when --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A launch may issue billions of instructions, so the timeline has two parts
/// of bounded size. The loads cover the whole launch, in periods that double in
/// length as it goes on. The tracks show every instruction of the first
/// multiprocessor, and stop when they are full.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_TIMELINERECORDER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_TIMELINERECORDER_H

#include "../SubCore.h"
#include "Tally.h"

namespace mygpu::sim {

class TimelineRecorder {
public:
  TimelineRecorder(const Processor &Machine, Cycle From);

  /// \p Core counts the sub-cores of all multiprocessors. \p W had last issued
  /// just before \p Since, and was then held longest for \p Why.
  void issued(const TimedWarp &W, unsigned Core, const Tally &T, Cycle Since,
              Reason Why, Cycle Now);
  void queued(unsigned SM, Queue Which, const Tally &T, double Cycles,
              Cycle End);
  void warpRan(Cycle Start, Cycle End);

  /// \p NewIndex gives each tally's index now, by the one that it had.
  Timeline finish(Cycle End, llvm::ArrayRef<size_t> NewIndex);

private:
  /// The loads: these, and then each pipe's.
  enum : uint8_t { WarpLoad = NumQueues, IssueLoad, FirstPipeLoad };

  void addLoad(unsigned Which, Cycle Start, Cycle End, double PerCycle);
  void lengthenPeriodsFor(Cycle End);
  bool isRecording(Cycle When) const;
  void addSlice(Timeline::Track &To, Timeline::Slice New);

  const Processor &Machine;
  Cycle From;
  size_t NumSlices = 0;
  std::optional<Cycle> FullAt;
  /// For each sub-core of the first multiprocessor.
  std::vector<llvm::MapVector<const TimedWarp *, Timeline::Track>> Warps;
  std::vector<std::array<Timeline::Track, llvm::MyGPU::NumPipes>> Pipes;
  std::array<Timeline::Track, DRAMQueue> Queues;

  unsigned PeriodShift = 2;
  /// For each load, the busy cycles of all its units in each period.
  std::vector<std::vector<double>> Busy;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_TIMELINERECORDER_H
