//===-- DivergenceCounter.cpp - Which branch left a lane idle -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DivergenceCounter.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu::sim;

void DivergenceCounter::add(Tally &T, const Step &Did, const Warp &W,
                            Tally *Comparison) {
  erase_if(Open, [&](const Split &S) { return !(S.Lanes & ~Did.Running); });
  LaneMask Explained = Did.Running;
  for (const Split &S : reverse(Open)) {
    if (Explained & ~S.Lanes)
      continue;
    S.Branch->IdledLanes[&T] += popcount(S.Lanes & ~Explained);
    Explained = S.Lanes;
  }

  bool GuardDiffers = Did.Active && Did.Active != Did.Running;
  if (T.Code.Unit != MyGPU::BranchPipe) {
    if (GuardDiffers && Comparison)
      Comparison->IdledLanes[&T] += popcount(Did.Running & ~Did.Active);
    return;
  }

  // A call or a jump through a register parts lanes that all pass its guard.
  LaneMask GoOn = W.Lanes.running().Lanes & Did.Running;
  if (!GuardDiffers && !(Did.Jumped && GoOn && GoOn != Did.Running))
    return;
  // The compiler may share one exit between lines, but not the comparison.
  Tally *Branch = GuardDiffers && Comparison ? Comparison : &T;
  // A loop that sheds lanes one by one needs only its first entry.
  if (Open.empty() || Open.back().Branch != Branch ||
      Did.Running & ~Open.back().Lanes)
    Open.push_back({Branch, Did.Running});
}
