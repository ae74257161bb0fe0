//===-- ExecutorMaskStack.cpp - The rules of a mask stack -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu::sim;

bool Executor::checkGuard(StringRef What) {
  if (!HasMaskStack || active() == Last.Running)
    return true;
  fault(firstLane(Last.Running & ~active()),
        formatv("the lanes disagree on the guard of {0}: it is true in {1} of "
                "the running {2}",
                What, Setup.formatMask(active()),
                Setup.formatMask(Last.Running)));
  return false;
}

void Executor::splitOnStack(const Instruction *Target, LaneMask Taken) {
  if (Current->Regions.regions().empty()) {
    fault(firstLane(Taken),
          formatv("the lanes disagree outside any region: {0} of the running "
                  "{1} take the branch",
                  Setup.formatMask(Taken), Setup.formatMask(Last.Running)));
    return;
  }
  Group First = {Last.Issued + 1, Last.Running & ~Taken};
  Group Second = {Target, Taken};
  if (Random && Random->below(2))
    std::swap(First, Second);
  Current->Regions.defer(Second);
  Current->Lanes.switchTo(First);
}

void Executor::openRegion() {
  if (!checkGuard("mask.push"))
    return;
  unsigned Declared = Setup.Entry.Descriptor.MaskStackDepth;
  if (Current->Regions.regions().size() == Declared)
    fault(firstLane(active()),
          formatv("the mask stack is deeper than the {0} regions that the "
                  "kernel declares",
                  Declared));
  else
    Current->Regions.open();
}

void Executor::closeRegion() {
  if (!checkGuard("mask.pop"))
    return;
  MaskStack &Stack = Current->Regions;
  if (Stack.regions().empty()) {
    fault(firstLane(active()), "no region is open");
    return;
  }
  if (Group Earlier = Stack.regions().back().Arrived;
      Earlier.Lanes && Earlier.At != Last.Issued) {
    fault(*Current, *Last.Issued, firstLane(active()),
          formatv("the lanes {0} closed this region at another instruction",
                  Setup.formatMask(Earlier.Lanes)),
          Earlier.At);
    return;
  }
  Stack.arrive({Last.Issued, active()});
  Current->Lanes.switchTo(Stack.takeNext());
}
