//===-- BarrierCheck.cpp - Whether all threads reach one barrier ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BarrierCheck.h"

using namespace mygpu::sim;

void BarrierCheck::report(const Party &Waiting, const Party &Absent,
                          Reporter &Findings) {
  Suspicion Found = {mygpu::KernelFault::Barrier, Waiting};
  Found.Other = Absent;
  if (!std::exchange(HasFailed, true))
    Findings.report(Found);
}

void BarrierCheck::noteArrival(const Party &Who,
                               llvm::ArrayRef<const Instruction *> Calls,
                               unsigned NumThreads, Reporter &Findings) {
  if (!std::exchange(NumArrived, NumArrived + NumThreads)) {
    First = Who;
    FirstCalls.assign(Calls);
  }
  if (HasFailed || (Who.At == First.At && Calls.equals(FirstCalls)))
    return;

  // Name the two places where their ways part.
  Party One = First, Other = Who;
  auto [Theirs, Ours] = std::mismatch(FirstCalls.rbegin(), FirstCalls.rend(),
                                      Calls.rbegin(), Calls.rend());
  One.Caller = Theirs == FirstCalls.rend() ? One.At : *Theirs;
  Other.Caller = Ours == Calls.rend() ? Other.At : *Ours;
  // The barrier that comes first in the source is the one that others skipped.
  if (Findings.lineOf(Other) < Findings.lineOf(One))
    std::swap(One, Other);
  report(One, Other, Findings);
}

void BarrierCheck::noteRelease(unsigned ThreadsPerBlock, Reporter &Findings) {
  if (std::exchange(NumArrived, 0) != ThreadsPerBlock && Exited.At)
    report(First, Exited, Findings);
}
