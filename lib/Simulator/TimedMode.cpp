//===-- TimedMode.cpp - Runs a launch cycle by cycle --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction takes effect when it issues, and everything that it will
/// signal is timed then. So the only events are issues, and time can jump
/// straight from one to the next: this is a discrete-event simulation.
///
//===----------------------------------------------------------------------===//

#include "Deadlock/SpinDeadlock.h"
#include "MemoryTiming.h"
#include "Modes.h"
#include "Profile/Profiler.h"
#include "Semantics/Warp.h"
#include "SubCore.h"
#include "mygpu/Check.h"
#include <deque>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

/// Room for one block on a multiprocessor.
struct BlockSlot {
  Block State;
  std::vector<TimedWarp> Warps;
};

struct Multiprocessor {
  Multiprocessor(const Launch &Setup, DeviceMemoryTiming &Device)
      : Memory(Setup.Machine, Device), Code(Setup.Machine),
        SubCores(Setup.Machine.SubCores, SubCore(Setup.Machine)),
        Slots(Setup.BlocksPerSM) {}

  LocalMemoryTiming Memory;
  InstructionCache Code;
  std::vector<SubCore> SubCores;
  std::vector<BlockSlot> Slots;
  unsigned NumBlocks = 0;
};

class TimedRun {
public:
  TimedRun(Executor &Runner, bool Profiled);

  /// Returns false after a fault.
  bool run();
  TimingReport report();

private:
  bool checkForSpin();
  void startBlocks(Cycle At);
  void startBlock(Multiprocessor &SM, uint64_t FirstSlot, Cycle At);
  bool issue(Multiprocessor &SM, TimedWarp &W);
  Cycle timeResult(Multiprocessor &SM, TimedWarp &W, const Instruction &I,
                   Cycle IssuedAt);
  void signal(Multiprocessor &SM, TimedWarp &W, const Instruction &I,
              Cycle IssuedAt);
  void stall(TimedWarp &W, const Instruction &I, bool Jumped,
             Cycle IssuedAt) const;
  void prepareNext(Multiprocessor &SM, TimedWarp &W) const;
  void releaseBarrier(Multiprocessor &SM, const TimedWarp &LastToArrive);
  std::vector<ResourceLoad> measureResources() const;

  Executor &Runner;
  const Launch &Setup;
  const Processor &Machine;
  DeviceMemoryTiming Device;
  std::deque<Multiprocessor> SMs;
  std::unique_ptr<Profiler> Watcher;
  Cycle Now = 0;
  uint64_t NumStarted = 0;
  uint64_t NumFinished = 0;
};

} // namespace

/// Where the caches see the stacks: above any address that can be mapped.
constexpr uint64_t FirstStackAddress = uint64_t(1) << 63;

TimedRun::TimedRun(Executor &Runner, bool Profiled)
    : Runner(Runner), Setup(Runner.launch()), Machine(Setup.Machine),
      Device(Machine) {
  while (SMs.size() != Machine.Multiprocessors)
    SMs.emplace_back(Setup, Device);
  if (!Profiled)
    return;
  Watcher = std::make_unique<Profiler>(Setup, Runner.options().TimelineFrom);
  for (Multiprocessor &SM : SMs)
    Watcher->addMultiprocessor(SM.Memory, SM.SubCores);
}

bool TimedRun::run() {
  std::vector<std::pair<Multiprocessor *, SubCore *>> Cores;
  for (Multiprocessor &SM : SMs)
    for (SubCore &Core : SM.SubCores)
      Cores.emplace_back(&SM, &Core);

  startBlocks(0);
  DeadlockTimer Timer;
  while (NumFinished != Setup.NumBlocks) {
    if (Timer.isDue(Runner.numInstructions()) && !checkForSpin())
      return false;
    Now = Never;
    for (auto [SM, Core] : Cores)
      Now = std::min(Now, Core->wakeAt());
    MYGPU_CHECK(Now != Never, "a deadlock went unreported");

    for (auto [SM, Core] : Cores)
      if (Core->wakeAt() == Now)
        if (TimedWarp *W = Core->choose(Now, Runner.shuffler()))
          if (!issue(*SM, *W))
            return false;
    Runner.reportProgress(NumFinished);
  }
  return true;
}

/// Returns false after a fault.
bool TimedRun::checkForSpin() {
  SmallVector<Block *> Resident;
  for (Multiprocessor &SM : SMs)
    for (BlockSlot &Slot : SM.Slots)
      if (!Slot.State.hasFinished())
        Resident.push_back(&Slot.State);
  return checkLaunchForSpin(Runner, Resident, Runner.numInstructions());
}

void TimedRun::startBlocks(Cycle At) {
  while (NumStarted != Setup.NumBlocks) {
    auto Emptiest =
        min_element(SMs, [](const Multiprocessor &A, const Multiprocessor &B) {
          return A.NumBlocks < B.NumBlocks;
        });
    if (Emptiest->NumBlocks == Setup.BlocksPerSM)
      return;
    startBlock(*Emptiest, (Emptiest - SMs.begin()) * Setup.BlocksPerSM, At);
  }
}

/// \p FirstSlot counts the slots of all earlier multiprocessors.
void TimedRun::startBlock(Multiprocessor &SM, uint64_t FirstSlot, Cycle At) {
  auto Slot = find_if(SM.Slots,
                      [](const BlockSlot &S) { return S.State.hasFinished(); });
  Slot->State.start(Setup, NumStarted++);
  Slot->State.SM = FirstSlot / Setup.BlocksPerSM;
  Slot->Warps.assign(Setup.WarpsPerBlock, TimedWarp());
  ++SM.NumBlocks;

  uint64_t FirstWarp =
      (FirstSlot + (Slot - SM.Slots.begin())) * Setup.WarpsPerBlock;
  uint64_t BytesPerWarp =
      alignTo(alignTo(Setup.StackBytes, Machine.PrivateInterleaveBytes) *
                  Machine.WarpSize,
              Machine.LineBytes);
  for (auto [W, State] : zip_equal(Slot->Warps, Slot->State.Warps)) {
    W.State = &State;
    W.StalledUntil = At;
    W.StackBase = FirstStackAddress + (FirstWarp + State.Index) * BytesPerWarp;
    W.Home = &*min_element(SM.SubCores, [](const SubCore &A, const SubCore &B) {
      return A.numWarps() < B.numWarps();
    });
    W.Home->add(W);
    if (Watcher)
      Watcher->warpStarts(W, At);
    prepareNext(SM, W);
  }
}

bool TimedRun::issue(Multiprocessor &SM, TimedWarp &W) {
  if (Watcher)
    Watcher->aboutToIssue(W, Now);
  if (!Runner.step(*W.State, Now))
    return false;
  const Step &Did = Runner.lastStep();
  const Instruction &I = *Did.Issued;
  Cycle IssuedAt = W.Home->occupy(W, Did, Now);

  if (Did.Active && !I.Semantics.ExecuteCollective)
    signal(SM, W, I, IssuedAt);
  // With a mask stack, one instruction serves all its masks at once.
  for (const Group &Part : ArrayRef(Did.Collectives)
                               .take_front(Machine.HasMaskStack ? 1 : MaxLanes))
    signal(SM, W, *Part.At, IssuedAt);
  if (Watcher)
    Watcher->issued(W, Did, Now, IssuedAt);

  W.LastGroup = Did.Running;
  stall(W, I, Did.Jumped, IssuedAt);
  if (Did.Access.Kind == MemoryAccess::Fence)
    W.StalledUntil = std::max(W.StalledUntil, W.AccessesDoneAt);
  if (Did.ReleasedBarrier)
    W.Locks.openBarrier(Machine, Now);
  prepareNext(SM, W);
  if (Did.ReleasedBarrier)
    releaseBarrier(SM, W);

  if (!W.State->Lanes.live()) {
    W.Home->remove(W);
    if (W.State->Parent->hasFinished()) {
      --SM.NumBlocks;
      ++NumFinished;
      startBlocks(Now + Machine.BlockLaunchLatency);
    }
  }
  return true;
}

/// When \p I has written its result, or finished its access.
Cycle TimedRun::timeResult(Multiprocessor &SM, TimedWarp &W,
                           const Instruction &I, Cycle IssuedAt) {
  if (I.Unit != MyGPU::MemoryPipe || !I.IsScoreboarded)
    return IssuedAt + I.Latency;
  if (I.Semantics.ExecuteCollective) {
    Cycle Done = SM.Memory.shuffle(IssuedAt);
    if (Watcher)
      Watcher->accessed(W, I, /*Access=*/nullptr, IssuedAt, Done);
    return Done;
  }
  const MemoryAccess &Access = Runner.physicalAccess();
  Cycle Done = SM.Memory.access(Access, W.StackBase, IssuedAt);
  W.AccessesDoneAt = std::max(W.AccessesDoneAt, Done);
  if (Watcher)
    Watcher->accessed(W, I, &Access, IssuedAt, Done);
  return Done;
}

void TimedRun::signal(Multiprocessor &SM, TimedWarp &W, const Instruction &I,
                      Cycle IssuedAt) {
  Cycle DoneAt = timeResult(SM, W, I, IssuedAt);
  if (Machine.HasInterlocks) {
    W.Locks.add(Machine, I, IssuedAt, DoneAt);
    return;
  }
  auto HoldUntil = [&](std::optional<unsigned> Scoreboard, Cycle When) {
    if (Scoreboard)
      W.ScoreboardZeroAt[*Scoreboard] =
          std::max(W.ScoreboardZeroAt[*Scoreboard], When);
  };
  HoldUntil(I.Control.WriteScoreboard, DoneAt);
  if (I.IsScoreboarded)
    HoldUntil(I.Control.ReadScoreboard, IssuedAt + Machine.SourceReadLatency);
}

void TimedRun::stall(TimedWarp &W, const Instruction &I, bool Jumped,
                     Cycle IssuedAt) const {
  unsigned Cycles = I.Control.Stall;
  LaneMask NextGroup = W.State->Lanes.running().Lanes;
  if (Jumped || (NextGroup && NextGroup != W.LastGroup))
    Cycles = std::max<unsigned>(Cycles, Machine.TakenBranchLatency);
  W.StalledUntil = std::max(W.StalledUntil, IssuedAt + Cycles);
}

void TimedRun::prepareNext(Multiprocessor &SM, TimedWarp &W) const {
  if (!W.State->canRun()) {
    W.ReadyAt = Never;
    return;
  }

  const Instruction &Next = *W.State->Lanes.running().At;
  W.NextPipe = Next.Unit;
  W.ReadyAt = W.StalledUntil;
  uint32_t Line = Next.Address / Machine.LineBytes;
  if (Line != W.FetchedLine) {
    W.ReadyAt = SM.Code.fetch(Line, Line == W.FetchedLine + 1, W.ReadyAt);
    W.FetchedLine = Line;
  }
  for (unsigned Mask = Next.Control.WaitMask; Mask; Mask &= Mask - 1)
    W.ReadyAt = std::max(W.ReadyAt, W.ScoreboardZeroAt[countr_zero(Mask)]);
  if (Machine.HasInterlocks) {
    W.NextHolds = W.Locks.holdsOn(Next, Now);
    W.ReadyAt = std::max(W.ReadyAt, W.NextHolds.latest());
  }
  W.Home->wakeBy(W.ReadyAt);
}

/// A barrier counts as issued on release, so its stall count starts then.
void TimedRun::releaseBarrier(Multiprocessor &SM,
                              const TimedWarp &LastToArrive) {
  auto Slot = find_if(SM.Slots, [&](const BlockSlot &S) {
    return &S.State == LastToArrive.State->Parent;
  });
  for (TimedWarp &W : Slot->Warps) {
    if (&W == &LastToArrive || !W.State->canRun())
      continue;
    const Instruction &Barrier = *std::prev(W.State->Lanes.running().At);
    stall(W, Barrier, /*Jumped=*/false, Now);
    W.Locks.openBarrier(Machine, Now);
    if (Watcher)
      Watcher->barrierOpens(W, Barrier, Now);
    prepareNext(SM, W);
  }
}

/// Busiest first.
std::vector<ResourceLoad> TimedRun::measureResources() const {
  std::vector<ResourceLoad> Loads;
  auto Add = [&](const Twine &Name, uint64_t Work, uint64_t RatePerSM) {
    uint64_t Cycles = divideCeil(Work, RatePerSM * SMs.size());
    auto IsAsBusy = [&](const ResourceLoad &L) { return L.Cycles >= Cycles; };
    Loads.insert(partition_point(Loads, IsAsBusy), {Name.str(), Cycles});
  };
  Add("issue", Runner.numInstructions(), Machine.SubCores);
  for (unsigned Unit = 0; Unit != MyGPU::NumPipes; ++Unit) {
    uint64_t Busy = 0;
    for (const Multiprocessor &SM : SMs)
      for (const SubCore &Core : SM.SubCores)
        Busy += Core.busyCycles(Pipe(Unit));
    Add(MyGPU::PipeNames[Unit] + " pipe", Busy, Machine.SubCores);
  }

  uint64_t PortPasses = 0;
  uint64_t LinkBytes = 0;
  for (const Multiprocessor &SM : SMs) {
    PortPasses += SM.Memory.port().totalUnits();
    LinkBytes += SM.Memory.link().totalUnits();
  }
  Add("memory port", PortPasses, Machine.PortPassesPerCycle);
  Add("L2", LinkBytes, Machine.L2BytesPerCyclePerSM);
  Add("DRAM", Device.dram().totalUnits(), Machine.DRAMBytesPerCyclePerSM);
  return Loads;
}

static PeakRates getPeakRates(const Processor &Machine) {
  auto PerCycle = [&](MyGPU::InstrClass Class, unsigned Work) -> unsigned {
    if (!Machine.supports(Class))
      return 0;
    return Machine.Multiprocessors * Machine.SubCores * Work /
           Machine.timing(Class).Interval;
  };
  using Shape = semantics::M16n8k16;
  return {Machine.Multiprocessors * Machine.DRAMBytesPerCyclePerSM,
          PerCycle(MyGPU::FMAClass, Machine.WarpSize),
          PerCycle(MyGPU::MatrixClass,
                   Shape::Rows * Shape::Columns * Shape::Depth)};
}

TimingReport TimedRun::report() {
  TimingReport Report;
  Report.Peak = getPeakRates(Machine);
  Report.DRAMBytes = Device.dram().totalUnits();
  Report.Cycles = std::max(Now + 1, Device.dram().idleAt());
  // DRAM is not done with a request that has yet to reach it.
  for (const Multiprocessor &SM : SMs)
    Report.Cycles = std::max(
        {Report.Cycles, SM.Memory.port().idleAt(), SM.Memory.link().idleAt()});

  std::vector<ResourceLoad> Loads = measureResources();
  Report.BoundCycles = Loads.front().Cycles;
  Report.BoundResource = Loads.front().Name;
  if (Watcher)
    Report.Breakdown = Watcher->finish(Report.Cycles, std::move(Loads));
  return Report;
}

Expected<TimingReport> sim::runTimed(Executor &Runner, bool Profiled) {
  TimedRun Run(Runner, Profiled);
  if (!Run.run())
    return Runner.takeFault();
  return Run.report();
}
