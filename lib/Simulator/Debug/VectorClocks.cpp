//===-- VectorClocks.cpp - Happens-before, within a block -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorClocks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace mygpu::sim;

static void learn(std::vector<uint32_t> &Ours,
                  const std::vector<uint32_t> *Theirs) {
  if (Theirs)
    for (size_t Thread = 0; Thread != Ours.size(); ++Thread)
      Ours[Thread] = std::max(Ours[Thread], (*Theirs)[Thread]);
}

void VectorClocks::reset(unsigned NumThreads) {
  Now = 0;
  Known.assign(llvm::alignTo(NumThreads, NumLanes), nullptr);
  Released.clear();
}

void VectorClocks::synchronize(unsigned Warp, LaneMask Lanes, LaneMask Exited) {
  auto Joined = std::make_shared<Times>(Known.size());
  SmallPtrSet<const Times *, 4> Seen;
  Exited &= maskTrailingOnes<LaneMask>(NumLanes);
  for (unsigned Lane : LanesOf(Lanes | Exited)) {
    unsigned Thread = Warp * NumLanes + Lane;
    if (Seen.insert(Known[Thread].get()).second)
      learn(*Joined, Known[Thread].get());
    (*Joined)[Thread] = Now;
    if (hasLane(Lanes, Lane))
      Known[Thread] = Joined;
  }
}

void VectorClocks::acquire(unsigned Thread, uint64_t Word) {
  auto Entry = Released.find(Word);
  if (Entry == Released.end() || happensBefore(Entry->second.first, Thread))
    return;
  const auto &[Release, Theirs] = Entry->second;
  auto Joined = std::make_shared<Times>(Known.size());
  learn(*Joined, Known[Thread].get());
  learn(*Joined, Theirs.get());
  (*Joined)[Release.Thread] = Release.Time;
  Known[Thread] = std::move(Joined);
}

void VectorClocks::release(unsigned Thread, uint64_t Word) {
  Released[Word] = {now(Thread), Known[Thread]};
}
