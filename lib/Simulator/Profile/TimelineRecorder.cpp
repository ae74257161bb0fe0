//===-- TimelineRecorder.cpp - What ran when ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TimelineRecorder.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

// Chosen, for a file of a few megabytes.
constexpr size_t MostSlices = 40'000;
constexpr size_t NumPeriods = 256;
/// A warp that waits for less than this is shown as running.
constexpr Cycle ShortestWait = 16;

TimelineRecorder::TimelineRecorder(const Processor &Machine, Cycle From)
    : Machine(Machine), From(From), Warps(Machine.SubCores),
      Pipes(Machine.SubCores),
      Busy(FirstPipeLoad + MyGPU::NumPipes, std::vector<double>(NumPeriods)) {}

void TimelineRecorder::lengthenPeriodsFor(Cycle End) {
  for (; End > NumPeriods << PeriodShift; ++PeriodShift)
    for (std::vector<double> &Periods : Busy)
      for (size_t I = 1; I != NumPeriods; ++I)
        Periods[I / 2] += std::exchange(Periods[I], 0);
}

void TimelineRecorder::addLoad(unsigned Which, Cycle Start, Cycle End,
                               double PerCycle) {
  lengthenPeriodsFor(End);
  while (Start != End) {
    size_t Period = Start >> PeriodShift;
    Cycle To = std::min<Cycle>(End, (Period + 1) << PeriodShift);
    Busy[Which][Period] += (To - Start) * PerCycle;
    Start = To;
  }
}

bool TimelineRecorder::isRecording(Cycle When) const {
  return When >= From && NumSlices < MostSlices;
}

void TimelineRecorder::addSlice(Timeline::Track &To, Timeline::Slice New) {
  if (!To.Slices.empty())
    New.Start = std::max(New.Start, To.Slices.back().End);
  if (New.Start >= New.End)
    return;
  To.Slices.push_back(New);
  ++NumSlices;
}

void TimelineRecorder::issued(const TimedWarp &W, unsigned Core, const Tally &T,
                              Cycle Since, Reason Why, Cycle Now) {
  unsigned Unit = unsigned(T.Code.Unit);
  addLoad(IssueLoad, Now, Now + 1, 1);
  addLoad(FirstPipeLoad + Unit, Now, Now + T.Code.Interval, 1);
  if (Core >= Machine.SubCores)
    return;
  if (!isRecording(Now)) {
    if (Now >= From && !FullAt)
      FullAt = Now;
    return;
  }

  addSlice(Pipes[Core][Unit], {Now, Now + T.Code.Interval, T.Index});
  Timeline::Track &Track = Warps[Core][&W];
  if (Now - Since >= ShortestWait) {
    addSlice(Track, {std::max(Since, From), Now, T.Index, Why});
  } else if (!Track.Slices.empty() &&
             Now < Track.Slices.back().End + ShortestWait) {
    Track.Slices.back().End = Now + 1;
    return;
  }
  addSlice(Track, {Now, Now + 1, T.Index});
}

void TimelineRecorder::queued(unsigned SM, Queue Which, const Tally &T,
                              double Cycles, Cycle End) {
  Cycle Length = std::ceil(Cycles);
  addLoad(Which, End - Length, End, Cycles / Length);
  if (SM == 0 && Which != DRAMQueue && isRecording(End - Length))
    addSlice(Queues[Which], {End - Length, End, T.Index});
}

void TimelineRecorder::warpRan(Cycle Start, Cycle End) {
  addLoad(WarpLoad, Start, End, 1);
}

Timeline TimelineRecorder::finish(Cycle End, ArrayRef<size_t> NewIndex) {
  Timeline Result;
  Result.FullAt = FullAt;
  auto AddTrack = [&](Timeline::Track &Track, StringRef Group,
                      const Twine &Name) {
    if (Track.Slices.empty())
      return;
    Track.Group = Group;
    Track.Name = Name.str();
    for (Timeline::Slice &Part : Track.Slices)
      Part.Instruction = NewIndex[Part.Instruction];
    Result.Tracks.push_back(std::move(Track));
  };
  AddTrack(Queues[PortQueue], "SM 0, memory", "memory port");
  AddTrack(Queues[LinkQueue], "SM 0, memory", "L2");
  for (unsigned Core = 0; Core != Machine.SubCores; ++Core) {
    std::string Group = formatv("SM 0, sub-core {0}", Core);
    for (auto [Unit, Track] : enumerate(Pipes[Core]))
      AddTrack(Track, Group, MyGPU::PipeNames[Unit] + " pipe");
    for (Timeline::Track &Track : Warps[Core].values()) {
      Track.IsWarp = true;
      AddTrack(Track, Group, "warp");
    }
  }

  lengthenPeriodsFor(End);
  Result.Period = Cycle(1) << PeriodShift;
  auto AddLoad = [&](unsigned Which, const Twine &Name, double Units) {
    if (all_of(Busy[Which], [](double Cycles) { return Cycles == 0; }))
      return;
    Timeline::Load &Load = Result.Loads.emplace_back();
    Load.Name = Name.str();
    for (Cycle Start = 0; Start < End; Start += Result.Period)
      Load.Shares.push_back(
          std::min(1.0, Busy[Which][Start >> PeriodShift] / Units /
                            std::min(Result.Period, End - Start)));
  };
  unsigned NumSMs = Machine.Multiprocessors;
  AddLoad(WarpLoad, "warps", NumSMs * Machine.WarpsPerSM);
  AddLoad(IssueLoad, "issue", NumSMs * Machine.SubCores);
  for (unsigned Unit = 0; Unit != MyGPU::NumPipes; ++Unit)
    AddLoad(FirstPipeLoad + Unit, MyGPU::PipeNames[Unit] + " pipe",
            NumSMs * Machine.SubCores);
  AddLoad(PortQueue, "memory port", NumSMs);
  AddLoad(LinkQueue, "L2", NumSMs);
  AddLoad(DRAMQueue, "DRAM", 1);
  return Result;
}
