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

void BarrierCheck::noteArrival(const Party &Who, unsigned NumThreads,
                               Reporter &Findings) {
  if (!std::exchange(NumArrived, NumArrived + NumThreads))
    First = Who;
  // The barrier that comes first in the code is the one that others skipped.
  auto PlaceOf = [](const Party &Each) {
    return std::pair(Each.Caller ? Each.Caller : Each.At, Each.At);
  };
  if (PlaceOf(Who) < PlaceOf(First))
    report(Who, First, Findings);
  else if (PlaceOf(First) < PlaceOf(Who))
    report(First, Who, Findings);
}

void BarrierCheck::noteRelease(unsigned ThreadsPerBlock, Reporter &Findings) {
  if (std::exchange(NumArrived, 0) != ThreadsPerBlock && Exited.At)
    report(First, Exited, Findings);
}
