//===-- Profiler.cpp - Charges each cycle to an instruction ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Profiler.h"
#include "Liveness.h"
#include "Program.h"
#include "mygpu/Check.h"
#include <numeric>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

StringRef mygpu::nameOf(Reason Why) {
  static const EnumeratedArray<StringRef, Reason> Names = {
      "issue",  "bank",       "idle",   "pipe",       "barrier", "stall",
      "branch", "divergence", "memory", "scoreboard", "fetch"};
  return Names[Why];
}

uint64_t Charges::total() const {
  return std::accumulate(begin(), end(), uint64_t(0));
}

void Profiler::warpStarts(const TimedWarp &W, Cycle At) { Warps[&W] = {At}; }

void Profiler::aboutToIssue(const TimedWarp &W, Cycle Now) {
  const History &Past = Warps[&W];
  const Group &Running = W.State->Lanes.running();
  const Instruction *Next = Running.At;

  // Each hold lasts until some time, and gets what earlier ones have left.
  Cycle &Charged = ChargedUntil[W.Home];
  auto Take = [&](Cycle Until) {
    Cycle Cycles = std::max(Until, Charged) - Charged;
    Charged += Cycles;
    return Cycles;
  };
  auto Charge = [&](const Instruction *I, Reason Why, Cycle Until) {
    if (Cycle Cycles = Take(Until))
      Instructions[I].Cycles[Why] += Cycles;
  };

  IdleCycles += Take(Past.StartedAt);
  Charge(Next, Reason::Pipe, W.Home->pipeFreeAt(W.NextPipe));
  Charge(Past.Previous, Reason::Barrier, Past.ReleasedAt);
  Charge(Past.Previous, Reason::Stall, Past.StallEndsAt);
  Charge(Next, Reason::Stall, W.NextHolds.ByFixedLatency);
  Reason Longer =
      Running.Lanes == W.LastGroup ? Reason::Branch : Reason::Divergence;
  Charge(Past.Previous, Past.Fenced ? Reason::Memory : Longer, W.StalledUntil);

  for (unsigned Mask = Next->Control.WaitMask; Mask; Mask &= Mask - 1)
    Charge(Next, Reason::Memory, Past.AccessesEndAt[countr_zero(Mask)]);
  for (unsigned Mask = Next->Control.WaitMask; Mask; Mask &= Mask - 1)
    Charge(Next, Reason::Scoreboard, W.ScoreboardZeroAt[countr_zero(Mask)]);
  Charge(Next, Reason::Memory, W.NextHolds.ByAccess);
  Charge(Next, Reason::Scoreboard, W.NextHolds.ByOther);
  Charge(Next, Reason::Fetch, W.ReadyAt);
  MYGPU_CHECK(Charged == Now, "a sub-core stood still for no known reason");
}

void Profiler::issued(const TimedWarp &W, const Step &Did, Cycle Now,
                      Cycle IssuedAt) {
  InstructionProfile &Entry = Instructions[Did.Issued];
  Entry.Lanes += popcount(Did.Running);
  Arithmetic.add(*Did.Issued, Did.Active);
  ++Entry.Cycles[Reason::Issue];
  Entry.Cycles[Reason::Bank] += IssuedAt - Now;
  ChargedUntil[W.Home] = IssuedAt + 1;

  History &Past = Warps[&W];
  Past.Previous = LastIssued = Did.Issued;
  Past.StallEndsAt = IssuedAt + Did.Issued->Control.Stall;
  Past.Fenced = Did.Access.Kind == MemoryAccess::Fence;
}

void Profiler::accessEnds(const TimedWarp &W, const Instruction &I, Cycle At) {
  if (std::optional<unsigned> Scoreboard = I.Control.WriteScoreboard) {
    Cycle &EndsAt = Warps[&W].AccessesEndAt[*Scoreboard];
    EndsAt = std::max(EndsAt, At);
  }
}

void Profiler::barrierOpens(const TimedWarp &W, const Instruction &Barrier,
                            Cycle At) {
  History &Past = Warps[&W];
  Past.ReleasedAt = At;
  Past.Previous = &Barrier;
  Past.StallEndsAt = std::max(Past.StallEndsAt, At + Barrier.Control.Stall);
}

Profile Profiler::finish(Cycle End, std::vector<ResourceLoad> Resources) {
  Profile Result;
  Result.SubCores = Setup.Machine.Multiprocessors * Setup.Machine.SubCores;
  Result.Resources = std::move(Resources);
  Result.Arithmetic = Arithmetic.loads(Result.SubCores);

  // Sub-cores idle until the last warp exits. Then all wait for its queues.
  Cycle AllExitedAt = *max_element(make_second_range(ChargedUntil));
  IdleCycles += AllExitedAt * (Result.SubCores - ChargedUntil.size());
  for (Cycle Charged : make_second_range(ChargedUntil))
    IdleCycles += AllExitedAt - Charged;
  Result.Cycles[Reason::Idle] = IdleCycles;
  Instructions[LastIssued].Cycles[Reason::Memory] +=
      (End - AllExitedAt) * Result.SubCores;

  DenseMap<const Instruction *, unsigned> Live =
      countLiveRegisters(Setup.Code, to_vector(Instructions.keys()));
  for (auto &[I, Entry] : Instructions) {
    KernelFault::Site Place = Setup.Code.describe(*I);
    Entry.Offset = Place.Offset;
    Entry.Text = std::move(Place.Text);
    Entry.Source = std::move(Place.Source);
    Entry.LiveRegisters = Live.lookup(I);
    for (Reason Why : allReasons())
      Result.Cycles[Why] += Entry.Cycles[Why];
    Result.Instructions.push_back(std::move(Entry));
  }
  sort(Result.Instructions,
       [](const auto &A, const auto &B) { return A.Offset < B.Offset; });
  return Result;
}
