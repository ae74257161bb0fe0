//===-- Interlocks.cpp - When the hardware lets a warp go on --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interlocks.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mygpu::sim;

void Interlocks::add(const Processor &Machine, const Instruction &I,
                     Cycle IssuedAt, Cycle DoneAt) {
  if (I.Opcode == MyGPU::BAR_COUNT && !is_contained(Counts, &I))
    Counts.push_back(&I);

  Pending New = {&I, 0, DoneAt, DoneAt, 0};
  if (!I.LateReads.empty())
    New.OverAt = New.SourcesReadAt = IssuedAt + Machine.SourceReadLatency;
  if (!I.IsScoreboarded)
    New.ForwardedAt = IssuedAt + I.LatencyElsewhere;
  for (const Operand &Result : I.Results) {
    if (Result.Kind != Operand::Immediate)
      New.OverAt = std::max(New.OverAt, New.ForwardedAt);
    if (Result.Kind == Operand::Predicate && !I.IsScoreboarded)
      New.OverAt = std::max(New.OverAt, IssuedAt + Machine.GuardLatency);
  }
  if (New.OverAt)
    InFlight.push_back(New);
}

void Interlocks::openBarrier(const Processor &Machine, Cycle Now) {
  for (const Instruction *Count : Counts)
    add(Machine, *Count, Now, Now + Count->Latency);
  Counts.clear();
}

/// When \p Earlier lets \p Next issue, as far as its results go.
Cycle Interlocks::releaseOf(const Pending &Earlier, const Instruction &Next) {
  Cycle Until = 0;
  for (RegisterSpan Result : Earlier.Issued->ResultSpans) {
    if (!(Next.Touches & Result))
      continue;
    if (Next.GuardSpan & Result)
      return Earlier.OverAt;
    bool Crosses = Next.Reads & Result && Next.Unit != Earlier.Issued->Unit;
    Until = std::max(Until, Crosses ? Earlier.ForwardedAt : Earlier.WrittenAt);
  }
  return Until;
}

Interlocks::Holds Interlocks::holdsOn(const Instruction &Next, Cycle Now) {
  erase_if(InFlight, [&](const Pending &P) { return P.OverAt <= Now; });
  Holds Found;
  for (const Pending &Earlier : InFlight) {
    const Instruction &I = *Earlier.Issued;
    bool IsAccess =
        I.Unit == MyGPU::MemoryPipe && !I.Semantics.ExecuteCollective;
    Cycle &Hold = !I.IsScoreboarded ? Found.ByFixedLatency
                  : IsAccess        ? Found.ByAccess
                                    : Found.ByOther;
    Hold = std::max(Hold, releaseOf(Earlier, Next));
    if (I.IsScoreboarded && I.LateReads.intersects(Next.Writes))
      Found.ByOther = std::max(Found.ByOther, Earlier.SourcesReadAt);
  }
  return Found;
}
