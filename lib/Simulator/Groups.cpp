//===-- Groups.cpp - How a warp's lanes split and join ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Groups.h"
#include "Instruction.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mygpu::sim;

void Groups::start(Group All) {
  Running = All;
  Live = All.Lanes;
  NumBackwardBranches = 0;
  Ready.clear();
  Waiters.clear();
}

void Groups::split(Group Part) {
  Running.Lanes &= ~Part.Lanes;
  Ready.push_back(Part);
}

void Groups::wait(Waiter Part) {
  Running.Lanes &= ~Part.Lanes;
  for (Waiter &Earlier : Waiters) {
    if (Earlier.At == Part.At && Earlier.Mask == Part.Mask) {
      Earlier.Lanes |= Part.Lanes;
      return;
    }
  }
  Waiters.push_back(Part);
}

void Groups::retire(LaneMask Lanes) {
  Running.Lanes &= ~Lanes;
  Live &= ~Lanes;
}

bool Waiter::meetsAt(const Instruction &I) const {
  return For == Collective ? At->Opcode == I.Opcode : At == &I;
}

/// True if \p A and \p B wait for each other.
static bool areMeeting(const Waiter &A, const Waiter &B) {
  return A.Mask == B.Mask && A.meetsAt(*B.At);
}

const Waiter &Groups::waiterOf(unsigned Lane) const {
  return *find_if(Waiters,
                  [&](const Waiter &W) { return hasLane(W.Lanes, Lane); });
}

LaneMask Groups::missingFor(const Waiter &Part) const {
  LaneMask Missing = Part.Mask & Live;
  for (const Waiter &Other : Waiters)
    if (areMeeting(Part, Other))
      Missing &= ~Other.Lanes;
  return Missing;
}

void Groups::release(CollectiveHandler OnCollective) {
  SmallVector<Group, 4> Released;
  for (size_t I = 0; I != Waiters.size();) {
    Waiter First = Waiters[I];
    if (First.For == Waiter::Barrier || missingFor(First)) {
      ++I;
      continue;
    }

    auto IsPartner = [&](const Waiter &W) { return areMeeting(First, W); };
    size_t NumEarlier = Released.size();
    append_range(Released, make_filter_range(Waiters, IsPartner));
    erase_if(Waiters, IsPartner);
    if (First.For == Waiter::Collective)
      OnCollective(ArrayRef(Released).drop_front(NumEarlier));
  }
  resume(Released);
}

void Groups::releaseBarrier() {
  SmallVector<Group, 4> Released(Waiters.begin(), Waiters.end());
  Waiters.clear();
  resume(Released);
}

void Groups::resume(ArrayRef<Group> Released) {
  for (const Group &Part : Released) {
    auto AtSamePlace = [&](const Group &G) { return G.At == Part.At; };
    if (&*find_if(Released, AtSamePlace) != &Part)
      continue;
    Group Joined = {Part.At + 1, 0};
    for (const Group &Other : make_filter_range(Released, AtSamePlace))
      Joined.Lanes |= Other.Lanes;

    // Lanes that found everybody there have not waited, so their turn goes on.
    if (!Running.Lanes && Running.At == Joined.At)
      Running = Joined;
    else
      Ready.push_back(Joined);
  }
}

void Groups::countBackwardBranch(unsigned Limit) {
  if (++NumBackwardBranches < Limit)
    return;
  Ready.push_back(Running);
  run(0);
}

void Groups::scheduleAtRandom(Shuffler &Random) {
  if (Ready.empty())
    return;
  if (Running.Lanes)
    Ready.push_back(Running);
  run(Random.below(Ready.size()));
}

void Groups::run(size_t Index) {
  Running = Ready[Index];
  Ready.erase(Ready.begin() + Index);
  NumBackwardBranches = 0;
}
