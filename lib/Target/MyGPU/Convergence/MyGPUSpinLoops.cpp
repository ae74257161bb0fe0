//===-- MyGPUSpinLoops.cpp - Loops that wait for another thread -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A loop spins if its exits depend on memory that it reads anew, by a backward
/// slice (Weiser, "Program Slicing", ICSE 1981). A read that is neither atomic
/// nor volatile counts only if the loop also synchronizes.
///
//===----------------------------------------------------------------------===//

#include "MyGPUSpinLoops.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::MyGPU;

using InstructionSet = SmallSetVector<const Instruction *, 16>;

bool MyGPU::mayBeShared(const Instruction &Access) {
  std::optional<MemoryLocation> Where = MemoryLocation::getOrNone(&Access);
  if (!Where)
    return true;
  unsigned Space = Where->Ptr->getType()->getPointerAddressSpace();
  return !is_contained({PrivateSpace, ConstantSpace, BankSpace},
                       AddressSpace(Space)) &&
         !isa<AllocaInst>(getUnderlyingObject(Where->Ptr));
}

bool MyGPU::isBlockBarrier(const Instruction &I) {
  const BuiltinInfo *Info = getCalledBuiltin(I);
  return Info && is_contained({Builtin::barrier, Builtin::barrier_count},
                              Info->getID());
}

bool MyGPU::isMeeting(const Instruction &I, const TargetMachine &TM) {
  return isRealCall(I) ? cast<CallBase>(I).hasFnAttr(MeetsAttr)
                       : involvesOtherLanes(I, TM);
}

static bool isRead(const Instruction &I) {
  return I.mayReadFromMemory() && !isa<StoreInst, FenceInst>(I) &&
         !isa<IntrinsicInst>(I) && !getCalledBuiltin(I);
}

/// Whether \p I is meant to see what other threads write.
static bool isOrderedRead(const Instruction &I) {
  if (!isRead(I))
    return false;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return (I.isAtomic() || I.isVolatile()) && mayBeShared(I);
  const Function *Callee = getCallee(*Call);
  return Call->isInlineAsm() ||
         !(Callee ? Callee : I.getFunction())->hasFnAttribute(NeverWaitsAttr);
}

/// The instructions of \p Loop on which the branches that end \p Forks depend.
static InstructionSet slice(const Cycle &Loop, ArrayRef<BasicBlock *> Forks,
                            const CycleInfo &Cycles,
                            const DominatorTree &Dominators) {
  InstructionSet Slice;
  bool HasAllBranches = false;
  auto AddAllBranches = [&] {
    if (!std::exchange(HasAllBranches, true))
      for (const BasicBlock *BB : Loop.blocks())
        Slice.insert(BB->getTerminator());
  };
  auto RunsEachRound = [&](const BasicBlock *BB) {
    return Cycles.getCycle(BB) == &Loop &&
           all_of(predecessors(Loop.getHeader()), [&](const BasicBlock *From) {
             return !Loop.contains(From) || Dominators.dominates(BB, From);
           });
  };
  auto MergesPaths = [&](const PHINode &Phi) {
    SmallPtrSet<const Value *, 4> Inputs;
    for (auto [From, Input] : zip(Phi.blocks(), Phi.incoming_values()))
      if (Loop.contains(From))
        Inputs.insert(Input);
    return Inputs.size() > 1;
  };

  for (const BasicBlock *BB : Forks)
    Slice.insert(BB->getTerminator());
  for (unsigned Next = 0; Next != Slice.size(); ++Next) {
    const Instruction *I = Slice[Next];
    // Which branches decide these is not worked out.
    const auto *Phi = dyn_cast<PHINode>(I);
    if (Phi ? MergesPaths(*Phi) || Cycles.getCycle(I->getParent()) != &Loop
            : (I->isTerminator() || isRead(*I)) &&
                  !RunsEachRound(I->getParent()))
      AddAllBranches();
    for (const Value *Operand : I->operands())
      if (const auto *Source = dyn_cast<Instruction>(Operand);
          Source && Loop.contains(Source->getParent()))
        Slice.insert(Source);
  }
  return Slice;
}

static std::optional<SpinLoop> matchSpinLoop(const Cycle &Loop,
                                             const CycleInfo &Cycles,
                                             const DominatorTree &Dominators,
                                             const TargetMachine &TM) {
  SpinLoop Found = {&Loop};
  bool HasFence = false;
  SmallVector<const Instruction *> OrderedReads;
  for (const BasicBlock *BB : Loop.blocks()) {
    for (const Instruction &I : *BB) {
      // Lanes must come to a barrier together, so none may go on ahead.
      if (isBlockBarrier(I))
        return std::nullopt;
      Found.Meets |= isMeeting(I, TM);
      HasFence |= isa<FenceInst>(I);
      const auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I);
      if (CAS && Loop.getNumBlocks() == 1 && isLockFreeRetry(*CAS))
        return std::nullopt;
      if (isOrderedRead(I) && !I.use_empty())
        OrderedReads.push_back(&I);
    }
  }
  if (OrderedReads.empty() && !HasFence)
    return std::nullopt;

  SmallVector<BasicBlock *> Exiting;
  Loop.getExitingBlocks(Exiting);
  const InstructionSet Deciders = slice(Loop, Exiting, Cycles, Dominators);
  Found.Polls.insert_range(
      make_filter_range(OrderedReads, [&](const Instruction *I) {
        return Deciders.contains(I);
      }));
  if (!Found.Polls.empty())
    return Found;

  // The answer may come through a plain read under a lock, or through the
  // stack.
  const InstructionSet All =
      slice(Loop, to_vector(Loop.blocks()), Cycles, Dominators);
  for (const Instruction *I : Deciders) {
    if (!isRead(*I))
      continue;
    if (!mayBeShared(*I))
      Found.Polls.insert_range(OrderedReads);
    else if (HasFence || any_of(OrderedReads, [&](const Instruction *Read) {
               return All.contains(Read);
             }))
      Found.Polls.insert(I);
  }
  return Found.Polls.empty() ? std::nullopt : std::optional(Found);
}

SmallVector<SpinLoop> MyGPU::findSpinLoops(const CycleInfo &Cycles,
                                           const DominatorTree &Dominators,
                                           const TargetMachine &TM) {
  SmallVector<SpinLoop> Loops;
  for (const Cycle *Outermost : Cycles.toplevel_cycles()) {
    for (const Cycle *Loop : depth_first(Outermost)) {
      std::optional<SpinLoop> Inner =
          matchSpinLoop(*Loop, Cycles, Dominators, TM);
      if (!Inner)
        continue;
      // The lanes that leave this loop must join before the outer one's meet.
      erase_if(Loops, [&](const SpinLoop &Outer) {
        return Outer.Meets && !Inner->Meets && Outer.Blocks->contains(Loop);
      });
      Loops.push_back(*Inner);
    }
  }
  return Loops;
}
