//===-- MyGPUPhases.cpp - The code between meetings -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPhases.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {
enum Event : unsigned { Meet, EnterLoop, LeaveLoop, NumEvents };
} // namespace

static unsigned getNumber(const BasicBlock *BB, Event E) {
  return BB->getNumber() * NumEvents + E;
}

Phases::Phases(const Function &F, const CycleInfo &Cycles,
               const SmallPtrSetImpl<const BasicBlock *> &Meetings)
    : Cycles(Cycles), Meetings(from_range, Meetings),
      AtStart(F.getMaxBlockNumber()) {
  for (const BasicBlock *BB : Meetings)
    for (const Cycle *C = Cycles.getCycle(BB); C; C = C->getParentCycle())
      Rounds.insert(C);

  const ReversePostOrderTraversal<const Function *> Order(&F);
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (const BasicBlock *From : Order) {
      for (const BasicBlock *To : successors(From)) {
        if (startsRound(From, To))
          continue;
        MeetingSet Before = getAtEnd(From);
        auto Cross = [&](const BasicBlock *In, const BasicBlock *Out, Event E) {
          for (const Cycle *C = Cycles.getCycle(In); C && !C->contains(Out);
               C = C->getParentCycle())
            if (Rounds.contains(C))
              Before.set(getNumber(C->getHeader(), E));
        };
        Cross(From, To, LeaveLoop);
        Cross(To, From, EnterLoop);
        Changed |= AtStart[To->getNumber()] |= Before;
      }
    }
  }
}

Phases::MeetingSet Phases::getAtEnd(const BasicBlock *BB) const {
  MeetingSet Before = AtStart[BB->getNumber()];
  if (Meetings.contains(BB))
    Before.set(getNumber(BB, Meet));
  return Before;
}

bool Phases::endsAsStarts(const BasicBlock *From, const BasicBlock *To) const {
  return getAtEnd(From) == AtStart[To->getNumber()];
}

bool Phases::startsRound(const BasicBlock *From, const BasicBlock *To) const {
  const Cycle *C = Cycles.getCycle(To);
  return Rounds.contains(C) && C->getHeader() == To && C->contains(From);
}
