//===-- LatencyCounter.cpp - How long a warp would take alone -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LatencyCounter.h"

using namespace llvm;
using namespace mygpu::sim;

static void addWait(Tally &Awaited, Cycle Cycles) {
  Awaited.SoloCycles += Cycles;
  Awaited.WaitCycles += Cycles;
  Awaited.LongestWait = std::max(Awaited.LongestWait, Cycles);
}

void LatencyCounter::add(Tally &T, const Step &Did, const Processor &Machine,
                         Cycle Latency, bool ChangesPath) {
  const Instruction &I = T.Code;
  if (T.Index >= Seen.size())
    Seen.resize(2 * T.Index + 1);
  T.NumWarps += !Seen.test(T.Index);
  Seen.set(T.Index);

  Cycle &PipeFree = PipeFreeAt[unsigned(I.Unit)];
  Cycle At = std::max(Next, PipeFree);
  T.SoloCycles += At - Next;

  Result Latest;
  auto Await = [&](const Result &Source) {
    if (Source.InOrder > Latest.InOrder)
      Latest = Source;
  };
  Cycle SourcesAt = 0;
  RegisterSet Sources = I.Reads;
  Sources |= I.GuardSpan;
  Sources.forEach([&](unsigned Number) {
    Await(Registers[Number]);
    SourcesAt = std::max(SourcesAt, Registers[Number].ByDataflow);
  });
  for (unsigned Mask = I.Control.WaitMask; Mask; Mask &= Mask - 1)
    Await(Scoreboards[countr_zero(Mask)]);
  if (Latest.InOrder > At) {
    addWait(*Latest.Writer, Latest.InOrder - At);
    At = Latest.InOrder;
  }

  // A stall count beyond the pipe's own pace is a wait for a result.
  unsigned Stall = I.Control.Stall;
  unsigned Pace = ChangesPath ? std::max(Stall, Machine.TakenBranchLatency)
                              : std::min<unsigned>(Stall, I.Interval);
  T.SoloCycles += Pace;
  if (Stall > Pace)
    addWait(T, Stall - Pace);
  Next = At + std::max(Stall, Pace);
  PipeFree = At + I.Interval;
  if (!Did.Active)
    return;

  Result Made = {&T, At + Latency, SourcesAt + Latency};
  if (std::optional<unsigned> Board = I.Control.WriteScoreboard)
    if (Made.InOrder > Scoreboards[*Board].InOrder)
      Scoreboards[*Board] = Made;
  if (I.Writes.empty())
    return;
  I.Writes.forEach([&](unsigned Number) { Registers[Number] = Made; });
  if (Made.ByDataflow > LongestChain) {
    T.ChainCycles += Made.ByDataflow - LongestChain;
    LongestChain = Made.ByDataflow;
  }
}
