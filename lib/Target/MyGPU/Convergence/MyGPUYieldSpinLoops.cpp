//===-- MyGPUYieldSpinLoops.cpp - Let a lock be released ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where a warp joins after every loop, a lock between its lanes hangs:
///
///   while (atomicCAS(lock, 0, 1)) {}   // The winner is held after the loop,
///   unlock(lock);                      // and the others spin.
///
/// So the loop's back edge is led forward, past the writes that could end the
/// loop. All lanes join there, and those that have not finished go round again.
/// See ElTantawy and Aamodt, "MIMD Synchronization on SIMT Architectures",
/// MICRO 2016. Here the join need not be a post-dominator: every way out of the
/// code that leads to such a write, the *span*, goes through it.
///
/// Needs:  "mygpu-lockstep" and "mygpu-never-waits", and no later pass that
///         threads jumps.
/// Leaves: on a mask stack and in lockstep code, no lane that spins while a
/// lane
///         of its warp is held in a span.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUSpans.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// Branches to the target whose index, plus \p First, is \p Choice.
static void branchByChoice(IRBuilderBase &B, Value *Choice, unsigned First,
                           ArrayRef<BasicBlock *> Targets) {
  if (Targets.empty()) {
    B.CreateUnreachable();
  } else if (Targets.size() == 1) {
    B.CreateBr(Targets.front());
  } else {
    SwitchInst *Switch = B.CreateSwitch(Choice, Targets.back());
    for (auto [Index, Target] : enumerate(drop_end(Targets)))
      Switch->addCase(B.getInt32(First + Index), Target);
  }
}

/// Makes one loop of \p S. Each lane carries the place where it is to go on:
///
///   enter -> resume -> (the span) -> join -> leave
///              ^----------------------'
///
/// The phis of those places go to \p Slots.
static void makeLoop(const Span &S, SmallVectorImpl<AllocaInst *> &Slots) {
  Function &F = *S.Blocks.front()->getParent();
  Span::BlockSet Inside, Outside;
  SmallVector<Use *> Entering, Yielding;
  for (BasicBlock &From : F) {
    for (Use &Edge : From.getTerminator()->operands()) {
      auto *To = dyn_cast<BasicBlock>(Edge);
      if (!To || (S.Blocks.contains(&From) == S.Blocks.contains(To) &&
                  !S.BackEdges.contains({&From, To})))
        continue;
      (S.Blocks.contains(To) ? Inside : Outside).insert(To);
      (S.Blocks.contains(&From) ? Yielding : Entering).push_back(&Edge);
    }
  }
  const auto Targets = to_vector(concat<BasicBlock *const>(Inside, Outside));
  for (BasicBlock *Target : Targets)
    for (PHINode &Phi : make_early_inc_range(Target->phis()))
      if (AllocaInst *Slot = DemotePHIToStack(&Phi))
        Slots.push_back(Slot);

  auto AddBlock = [&](StringRef Name, BasicBlock *Before) {
    return BasicBlock::Create(F.getContext(), Name, &F, Before);
  };
  BasicBlock *After = Outside.empty() ? nullptr : Outside.front();
  BasicBlock *Enter = AddBlock("spin.enter", Inside.front());
  BasicBlock *Resume = AddBlock("spin.resume", Inside.front());
  BasicBlock *Join = AddBlock("spin.join", After);
  BasicBlock *Leave = AddBlock("spin.leave", After);

  IRBuilder<> B(F.getContext());
  auto Gather = [&](ArrayRef<Use *> Edges, BasicBlock *Hub) {
    B.SetInsertPoint(Hub);
    PHINode *Choice = B.CreatePHI(B.getInt32Ty(), Edges.size(), "spin.next");
    for (Use *Edge : Edges) {
      BasicBlock *Via = AddBlock("spin.edge", Hub);
      const DebugLoc &Where = cast<Instruction>(Edge->getUser())->getDebugLoc();
      BranchInst::Create(Hub, Via)->setDebugLoc(Where);
      auto *To = cast<BasicBlock>(Edge->get());
      Choice->addIncoming(B.getInt32(find(Targets, To) - Targets.begin()), Via);
      Edge->set(Via);
    }
    return Choice;
  };
  // A deadlock is reported at the branch that goes round, so it is the loop's.
  B.SetCurrentDebugLocation(S.Blocks.front()->getTerminator()->getDebugLoc());
  Value *First = Gather(Entering, Enter);
  B.CreateBr(Resume);
  Value *Next = Gather(Yielding, Join);
  B.CreateCondBr(B.CreateICmpULT(Next, B.getInt32(Inside.size())), Resume,
                 Leave);

  B.SetInsertPoint(Resume);
  PHINode *Choice = B.CreatePHI(B.getInt32Ty(), 2, "spin.at");
  Choice->addIncoming(First, Enter);
  Choice->addIncoming(Next, Join);
  branchByChoice(B, Choice, 0, Inside.getArrayRef());
  B.SetInsertPoint(Leave);
  branchByChoice(B, Next, Inside.size(), Outside.getArrayRef());
  RecursivelyDeleteDeadPHINode(Choice);
}

/// Each lane still runs its instructions in the same order, but on new paths.
static void repairSSA(Function &F, SmallVectorImpl<AllocaInst *> &Slots) {
  DominatorTree Dominators(F);
  SmallVector<Instruction *> Stranded;
  for (Instruction &I : instructions(F))
    if (any_of(I.uses(),
               [&](const Use &U) { return !Dominators.dominates(&I, U); }))
      Stranded.push_back(&I);
  for (Instruction *I : Stranded)
    Slots.push_back(DemoteRegToStack(*I));
  PromoteMemToReg(Slots, Dominators);
}

bool MyGPU::yieldSpinLoops(Function &F, FunctionAnalysisManager &Analyses,
                           const TargetMachine &TM) {
  if (!hasMaskStack(F, TM) && !F.hasFnAttribute(LockstepAttr))
    return false;
  std::vector<Span> Spans = findSpans(F, Analyses, TM);
  if (Spans.empty())
    return false;

  for (const Span &S : Spans)
    for (auto [From, To] : S.EdgeCuts)
      SplitBlockPredecessors(To, From, ".spin");
  for (const Span &S : Spans)
    for (Instruction *Cut : S.Cuts)
      Cut->getParent()->splitBasicBlock(Cut);
  EliminateUnreachableBlocks(F);
  Analyses.invalidate(F, PreservedAnalyses::none());

  SmallVector<AllocaInst *> Slots;
  for (const Span &S : findSpans(F, Analyses, TM))
    makeLoop(S, Slots);
  repairSSA(F, Slots);
  return true;
}
