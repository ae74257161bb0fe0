//===-- Slots.cpp - Put registers in SSA form -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mem2reg walks the dominator tree for each slot that is written twice, which
/// is quadratic in a long kernel. Here, the time for such a slot depends only
/// on how far it is live.
///
//===----------------------------------------------------------------------===//

#include "Slots.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace mygpu;

static bool isWrittenOnceBeforeUse(AllocaInst &Slot,
                                   const DominatorTree &Dominators) {
  auto Found = find_if(Slot.users(), IsaPred<StoreInst>);
  if (Found == Slot.user_end())
    return false;
  auto *Store = cast<StoreInst>(*Found);
  return all_of(Slot.users(), [&](User *U) {
    auto *Load = dyn_cast<LoadInst>(U);
    return Load ? Dominators.dominates(Store, Load) : U == Store;
  });
}

static bool isAccessedWhole(AllocaInst &Slot) {
  return Slot.getAllocatedType()->isIntegerTy() && isAllocaPromotable(&Slot) &&
         all_of(Slot.users(), IsaPred<LoadInst, StoreInst>);
}

/// Stores a zero in each slot, as late as can be: in the last block that runs
/// at most once and comes before every access.
static void clearSlots(Function &F, ArrayRef<AllocaInst *> Slots,
                       const DominatorTree &Dominators) {
  SmallPtrSet<BasicBlock *, 16> Repeated;
  for (auto Component = scc_begin(&F); !Component.isAtEnd(); ++Component)
    if (Component.hasCycle())
      Repeated.insert_range(*Component);

  for (AllocaInst *Slot : Slots) {
    BasicBlock *Home = nullptr;
    for (User *U : Slot->users())
      if (BasicBlock *BB = cast<Instruction>(U)->getParent();
          Dominators.isReachableFromEntry(BB))
        Home = Home ? Dominators.findNearestCommonDominator(Home, BB) : BB;
    while (Repeated.contains(Home))
      Home = Dominators[Home]->getIDom()->getBlock();
    new StoreInst(Constant::getNullValue(Slot->getAllocatedType()), Slot,
                  Home && !Home->isEntryBlock()
                      ? Home->getFirstInsertionPt()
                      : std::next(Slot->getIterator()));
  }
}

void ptx::promoteSlots(Function &F, ArrayRef<AllocaInst *> Slots) {
  DominatorTree Dominators(F);
  SmallVector<AllocaInst *> Simple, Others;
  for (AllocaInst *Slot : Slots)
    if (isAccessedWhole(*Slot))
      (isWrittenOnceBeforeUse(*Slot, Dominators) ? Simple : Others)
          .push_back(Slot);
  PromoteMemToReg(Simple, Dominators);

  clearSlots(F, Others, Dominators);
  for (AllocaInst *Slot : Others) {
    SmallVector<Instruction *> Accesses =
        map_to_vector(Slot->users(), CastTo<Instruction>);
    SSAUpdater Updater;
    LoadAndStorePromoter(Accesses, Updater).run(Accesses);
    Slot->eraseFromParent();
  }
}
