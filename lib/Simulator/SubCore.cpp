//===-- SubCore.cpp - Chooses which warp issues, and when ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SubCore.h"

using namespace llvm;
using namespace mygpu::sim;

void SubCore::remove(const TimedWarp &W) {
  Warps.erase(find(Warps, &W));
  if (Previous == &W)
    Previous = nullptr;
  if (LatchedWarp == &W)
    LatchedWarp = nullptr;
}

TimedWarp *SubCore::choose(Cycle Now, Shuffler *Random) {
  TimedWarp *Youngest = nullptr;
  TimedWarp *Starved = nullptr;
  Cycle Earliest = Never;
  for (TimedWarp *W : Warps) {
    Cycle At = canIssueAt(*W);
    Earliest = std::min(Earliest, At);
    if (At > Now)
      continue;
    if (W != Previous || !Yielded)
      Youngest = W;
    if (Now - W->ReadyAt >= Machine.StarvationCycles &&
        (!Starved || W->ReadyAt < Starved->ReadyAt))
      Starved = W;
  }

  if (Earliest > Now) {
    WakeAt = Earliest;
    return nullptr;
  }
  if (Starved)
    return Starved;
  if (Random)
    return chooseAtRandom(Now, *Random);
  // If the port has stood idle, then the previous warp has stalled.
  if (Previous && !Yielded && Now == PortFreeAt && canIssueAt(*Previous) <= Now)
    return Previous;
  return Youngest ? Youngest : Previous;
}

TimedWarp *SubCore::chooseAtRandom(Cycle Now, Shuffler &Random) const {
  auto Ready = to_vector(make_filter_range(
      Warps, [&](const TimedWarp *W) { return canIssueAt(*W) <= Now; }));
  return Ready[Random.below(Ready.size())];
}

/// Returns the number of cycles that reading the sources takes.
unsigned SubCore::readBanks(const TimedWarp &W, const Step &Did) {
  const Instruction &I = *Did.Issued;
  bool MayReuse = LatchedWarp == &W && LatchedGroup == Did.Running;
  SmallVector<unsigned, 4> ReadsOfBank(Machine.RegisterBanks);
  RegisterSet Read;
  unsigned Busiest = 1;
  for (auto [Slot, Whole] : enumerate(I.SlotSpans)) {
    RegisterSpan Span = Whole;
    if (MayReuse)
      Span.Bits &= ~(Span & Latched->keptIn(Slot)).Bits;
    Span.Bits &= ~(Read & Span).Bits;
    Read |= Span;
    for (; Span; Span.Bits &= Span.Bits - 1)
      Busiest = std::max(
          Busiest, ++ReadsOfBank[Span.first().number() % ReadsOfBank.size()]);
  }

  Latched = &I;
  LatchedWarp = &W;
  LatchedGroup = Did.Running;
  return Busiest;
}

Cycle SubCore::occupy(TimedWarp &W, const Step &Did, Cycle Now) {
  const Instruction &I = *Did.Issued;
  Previous = &W;
  Yielded = I.Control.Yield;
  PipeFreeAt[unsigned(I.Unit)] = Now + I.Interval;
  BusyCycles[unsigned(I.Unit)] += I.Interval;
  WakeAt = PortFreeAt = Now + (I.UsesBanks ? readBanks(W, Did) : 1);
  return PortFreeAt - 1;
}
