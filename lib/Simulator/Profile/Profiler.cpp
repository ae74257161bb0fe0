//===-- Profiler.cpp - Charges each cycle to an instruction ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profiler.h"
#include "../Liveness.h"
#include "../Program.h"
#include "Findings.h"
#include "mygpu/Check.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

Profiler::Profiler(const Launch &Setup, std::optional<Cycle> TimelineFrom)
    : Setup(Setup), Arithmetic(Setup.Machine.WarpSize), Accesses(Setup) {
  if (TimelineFrom)
    Recorder.emplace(Setup.Machine, *TimelineFrom);
}

void Profiler::addMultiprocessor(LocalMemoryTiming &Memory,
                                 ArrayRef<SubCore> SubCores) {
  Accesses.addMultiprocessor(Memory);
  for (const SubCore &Core : SubCores)
    Cores.try_emplace(&Core, CoreTotals{Cores.size()});
}

Tally &Profiler::tallyOf(const Instruction &I) {
  Tally *&Found = TallyOf[&I];
  if (!Found)
    Found = &Tallies.emplace_back(I, Tallies.size());
  return *Found;
}

void Profiler::warpStarts(const TimedWarp &W, Cycle At) {
  std::unique_ptr<History> &Past = Warps[&W];
  Past = std::make_unique<History>();
  Past->StartedAt = Past->WaitsSince = At;
  SoloTimes[W.State->Parent] = 0;
}

/// Lists the holds in the order in which they are charged.
void Profiler::findHolds(const TimedWarp &W, const History &Past) {
  const Group &Running = W.State->Lanes.running();
  Tally *Next = &tallyOf(*Running.At);
  Holds.clear();
  auto Add = [&](Reason Why, Cycle Until, Tally *At) {
    if (Until > Past.WaitsSince)
      Holds.push_back({Why, Until, At});
  };
  // An access is waited for as long as it would take on an idle machine. The
  // rest of the wait is the work of a queue.
  SmallVector<const AccessOutcome *> Queued;
  auto Await = [&](Reason Why, Cycle Until, Tally *At,
                   ArrayRef<AccessOutcome> Among) {
    if (Until <= Past.WaitsSince)
      return;
    const auto *Found = find_if(
        Among, [&](const AccessOutcome &A) { return A.DoneAt == Until; });
    bool WasQueued = Found != Among.end() && Found->UnqueuedAt != Until;
    Add(Why, WasQueued ? Found->UnqueuedAt : Until, At);
    if (WasQueued)
      Queued.push_back(Found);
  };
  auto AddQueues = [&] {
    for (const AccessOutcome *A : Queued)
      Holds.push_back({reasonOf(A->HeldBy), A->DoneAt, nullptr, A});
    Queued.clear();
  };
  auto AwaitResults = [&](Reason Why, ArrayRef<Cycle> Scoreboards,
                          Cycle Interlock) {
    for (unsigned Mask = Next->Code.Control.WaitMask; Mask; Mask &= Mask - 1)
      Await(Why, Scoreboards[countr_zero(Mask)], Next, Past.InFlight);
    Await(Why, Interlock, Next, Past.InFlight);
    AddQueues();
  };

  Add(Reason::Pipe, W.Home->pipeFreeAt(W.NextPipe), Next);
  Add(Reason::Barrier, Past.ReleasedAt, Past.Previous);
  Add(Reason::Stall, Past.StallEndsAt, Past.Previous);
  Add(Reason::Stall, W.NextHolds.ByFixedLatency, Next);
  if (Past.Fenced) {
    Await(Reason::Memory, W.StalledUntil, Past.Previous, Past.LastToEnd);
    AddQueues();
  } else {
    Add(Running.Lanes == W.LastGroup ? Reason::Branch : Reason::Divergence,
        W.StalledUntil, Past.Previous);
  }
  AwaitResults(Reason::Memory, Past.AccessesEndAt, W.NextHolds.ByAccess);
  AwaitResults(Reason::Scoreboard, W.ScoreboardZeroAt, W.NextHolds.ByOther);
  Add(Reason::Fetch, W.ReadyAt, Next);
}

/// Time in which the warp was ready went to others, and counts as Pipe.
Reason Profiler::findLongestHold(Cycle Since, Cycle Now) const {
  std::pair<Cycle, Reason> Longest;
  for (const Hold &Each : Holds) {
    if (Each.Why == Reason::Pipe || Each.Until <= Since)
      continue;
    Longest = std::max(Longest, {Each.Until - Since, Each.Why});
    Since = Each.Until;
  }
  return std::max(Longest, {Now - Since, Reason::Pipe}).second;
}

void Profiler::aboutToIssue(const TimedWarp &W, Cycle Now) {
  const History &Past = *Warps[&W];
  Cycle &Charged = Cores[W.Home].ChargedUntil;
  if (Past.StartedAt > Charged) {
    IdleCycles += Past.StartedAt - Charged;
    Charged = Past.StartedAt;
  }

  // Each hold gets what earlier ones have left.
  findHolds(W, Past);
  for (const auto &[Why, Until, At, Queued] : Holds) {
    if (Until <= Charged)
      continue;
    if (Queued)
      Queued->Log->charge(Why, Charged - Queued->Latency,
                          Until - Queued->Latency);
    else
      At->Cycles[Why] += Until - Charged;
    Charged = Until;
  }
  MYGPU_CHECK(Charged == Now, "a sub-core stood still for no known reason");
}

void Profiler::forgetOldTurns(Cycle Now) {
  for (const auto &[Core, Totals] : Cores)
    if (Core->numWarps())
      Now = std::min(Now, Totals.ChargedUntil);
  Accesses.forgetBefore(Now);
}

void Profiler::accessed(const TimedWarp &W, const Instruction &I,
                        const MemoryAccess *Access, Cycle Now, Cycle DoneAt) {
  constexpr uint64_t AccessesPerSweep = 4096;
  if (++NumAccesses % AccessesPerSweep == 0)
    forgetOldTurns(Now);

  Tally &T = tallyOf(I);
  AccessOutcome Outcome = Accesses.add(T, *W.State, Access, Now, DoneAt,
                                       [&](Queue Which, double For, Cycle End) {
                                         if (Recorder)
                                           Recorder->queued(W.State->Parent->SM,
                                                            Which, T, For, End);
                                       });
  AccessLatency = Outcome.SoloLatency;

  History &Past = *Warps[&W];
  std::optional<unsigned> Scoreboard = I.Control.WriteScoreboard;
  if (Scoreboard || !I.Writes.empty()) {
    erase_if(Past.InFlight,
             [&](const AccessOutcome &A) { return A.DoneAt <= Now; });
    Past.InFlight.push_back(Outcome);
  }
  if (!Access)
    return;
  if (DoneAt > Past.LastToEnd.DoneAt)
    Past.LastToEnd = Outcome;
  if (Scoreboard)
    Past.AccessesEndAt[*Scoreboard] =
        std::max(Past.AccessesEndAt[*Scoreboard], DoneAt);
}

void Profiler::issued(const TimedWarp &W, const Step &Did, Cycle Now,
                      Cycle IssuedAt) {
  const Instruction &I = *Did.Issued;
  const Warp &State = *W.State;
  Tally &T = tallyOf(I);
  History &Past = *Warps[&W];
  CoreTotals &Core = Cores[W.Home];
  T.Lanes += popcount(Did.Running);
  Arithmetic.add(I, Did.Active);
  ++T.Cycles[Reason::Issue];
  T.Cycles[Reason::Bank] += IssuedAt - Now;
  Core.ChargedUntil = IssuedAt + 1;
  ++Core.NumIssued;

  if (Recorder) {
    Recorder->issued(W, Core.Index, T, Past.WaitsSince,
                     findLongestHold(Past.WaitsSince, Now), Now);
    if (!State.Lanes.live())
      Recorder->warpRan(Past.StartedAt, Now + 1);
  }

  Past.Previous = &T;
  Past.WaitsSince = IssuedAt + 1;
  Past.StallEndsAt = IssuedAt + I.Control.Stall;
  Past.Fenced = Did.Access.Kind == MemoryAccess::Fence;

  Past.Splits.add(T, Did, State,
                  I.GuardSpan ? Past.Solo.writerOf(I.GuardSpan.first())
                              : nullptr);
  LaneMask NextGroup = State.Lanes.running().Lanes;
  Past.Solo.add(T, Did, Setup.Machine,
                std::exchange(AccessLatency, std::nullopt).value_or(I.Latency),
                Did.Jumped || (NextGroup && NextGroup != Did.Running));
  Cycle &SoloTime = SoloTimes[State.Parent];
  SoloTime = std::max(SoloTime, Past.Solo.now());
  if (Did.ReleasedBarrier)
    Past.Solo.waitUntil(SoloTime);
  if (State.Parent->hasFinished()) {
    SoloSum += SoloTime;
    LongestSolo = std::max(LongestSolo, SoloTime);
  }
}

void Profiler::barrierOpens(const TimedWarp &W, const Instruction &Barrier,
                            Cycle At) {
  History &Past = *Warps[&W];
  Past.ReleasedAt = At;
  Past.Previous = &tallyOf(Barrier);
  Past.StallEndsAt = std::max(Past.StallEndsAt, At + Barrier.Control.Stall);
  Past.Solo.waitUntil(SoloTimes[W.State->Parent]);
}

LaunchShape Profiler::measureShape(Cycle End) const {
  const Processor &Machine = Setup.Machine;
  std::vector<uint64_t> BySM(Machine.Multiprocessors);
  uint64_t Busiest = 0;
  double Total = 0;
  for (const CoreTotals &Core : make_second_range(Cores)) {
    BySM[Core.Index / Machine.SubCores] += Core.NumIssued;
    Busiest = std::max(Busiest, Core.NumIssued);
    Total += Core.NumIssued;
  }
  return {End, SoloSum, LongestSolo, Busiest / Total,
          *max_element(BySM) / Total};
}

Profile Profiler::finish(Cycle End, std::vector<ResourceLoad> Resources) {
  Profile Result;
  Result.SubCores = Cores.size();
  Result.Resources = std::move(Resources);
  Result.Arithmetic = Arithmetic.loads(Result.SubCores);

  // Sub-cores idle until the last warp exits. Then all wait for the queues.
  Cycle AllExitedAt = 0;
  for (const CoreTotals &Core : make_second_range(Cores))
    AllExitedAt = std::max(AllExitedAt, Core.ChargedUntil);
  for (const CoreTotals &Core : make_second_range(Cores))
    IdleCycles += AllExitedAt - Core.ChargedUntil;
  Result.Cycles[Reason::Idle] = IdleCycles;
  Accesses.chargeDrain(AllExitedAt, End, Result.SubCores);

  std::vector<Tally *> InOrder;
  append_range(InOrder, make_pointer_range(Tallies));
  sort(InOrder, [](const Tally *A, const Tally *B) {
    return A->Code.Address < B->Code.Address;
  });
  DenseMap<const Instruction *, unsigned> Live =
      countLiveRegisters(Setup.Code, to_vector(TallyOf.keys()));
  std::vector<size_t> NewIndex(InOrder.size());
  for (auto [Index, T] : enumerate(InOrder)) {
    NewIndex[std::exchange(T->Index, Index)] = Index;
    KernelFault::Site Place = Setup.Code.describe(T->Code);
    T->Offset = Place.Offset;
    T->Text = std::move(Place.Text);
    T->Source = std::move(Place.Source);
    T->LiveRegisters = Live.lookup(&T->Code);
    for (Reason Why : allReasons())
      Result.Cycles[Why] += T->Cycles[Why];
    Result.Instructions.push_back(*T);
  }

  Result.Findings = findCauses(Setup, measureShape(End), InOrder);
  if (Recorder)
    Result.Events = Recorder->finish(End, NewIndex);
  return Result;
}
