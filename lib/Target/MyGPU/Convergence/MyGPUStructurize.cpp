//===-- MyGPUStructurize.cpp - Give lockstep code its joins ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Code for a GPU that runs in lockstep expects all lanes that come to a place
/// to come together. A join is at a post-dominator, which may be too late:
///
///   if (a || b) x = __ballot(p);
///
/// Two groups would vote apart. Where that can happen, this pass has LLVM's
/// structurizer gather them first. Other functions keep their faster shape:
/// a region, on a mask stack too, may hold any control flow.
///
/// Needs:  "mygpu-lockstep", and no later pass that threads jumps.
/// Leaves: one way from a divergent branch to each instruction that needs a
///         joined warp and lies before its post-dominator. On a mask stack, one
///         return in each device function.
///
//===----------------------------------------------------------------------===//

#include "MyGPU.h"
#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "Workarounds/MyGPUWorkarounds.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"
#include "llvm/Transforms/Utils/UnifyFunctionExitNodes.h"
#include "llvm/Transforms/Utils/UnifyLoopExits.h"

using namespace llvm;
using namespace llvm::MyGPU;

static bool mayArriveApart(Function &F, FunctionAnalysisManager &Analyses,
                           const TargetMachine &TM) {
  SmallPtrSet<BasicBlock *, 8> Users;
  for (BasicBlock &BB : F)
    if (any_of(BB, [&](const Instruction &I) { return needsLockstep(I, TM); }))
      Users.insert(&BB);
  auto &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  auto &PostDominators = Analyses.getResult<PostDominatorTreeAnalysis>(F);

  for (BasicBlock &Fork : F) {
    if (succ_size(&Fork) < 2 || !Uniformity.hasDivergentTerminator(Fork))
      continue;
    // Selection may give even one case of a switch several ways in.
    bool IsSwitch = isa<SwitchInst>(Fork.getTerminator());
    SmallPtrSet<BasicBlock *, 8> Reached;
    for (BasicBlock *Arm : successors(&Fork)) {
      df_iterator_default_set<BasicBlock *> Seen;
      Seen.insert(PostDominators[&Fork]->getIDom()->getBlock());
      for (BasicBlock *BB : depth_first_ext(Arm, Seen))
        if (Users.contains(BB) && (IsSwitch || !Reached.insert(BB).second))
          return true;
    }
  }
  return false;
}

static bool onlyReturns(BasicBlock *BB) {
  return BB && isa<ReturnInst>(BB->getFirstNonPHIOrDbgOrLifetime());
}

/// Whether lanes return after \p BB, and need no other lane until then.
static bool returnsAlone(BasicBlock *BB) {
  return BB->getSinglePredecessor() &&
         (isa<ReturnInst>(BB->getTerminator()) ||
          onlyReturns(BB->getSingleSuccessor())) &&
         none_of(*BB, [](const Instruction &I) {
           const auto *Call = dyn_cast<CallBase>(&I);
           return I.isVolatile() || isRealCall(I) ||
                  (Call && Call->isConvergent());
         });
}

/// The structurizer would take lanes that return early through every join on
/// the way to the kernel's end, while others may wait for them to exit. So it
/// is told that they stay. The blocks where they really return are the result.
static SmallVector<BasicBlock *> hideEarlyReturns(Function &F) {
  SmallVector<BasicBlock *> Hidden;
  for (BasicBlock *Fork : to_vector(make_pointer_range(F))) {
    if (succ_size(Fork) != 2 || Fork->getUniqueSuccessor())
      continue;
    for (unsigned Arm : {0, 1}) {
      BasicBlock *Exit = Fork->getTerminator()->getSuccessor(Arm);
      BasicBlock *Other = Fork->getTerminator()->getSuccessor(1 - Arm);
      if (!onlyReturns(Exit) && !returnsAlone(Exit))
        continue;
      if (onlyReturns(Exit))
        Exit = SplitBlockPredecessors(Exit, Fork, ".early");
      BasicBlock *Stay = SplitBlockPredecessors(Other, Fork, ".stay");
      if (BasicBlock *Next = Exit->getSingleSuccessor())
        Next->removePredecessor(Exit);
      ReplaceInstWithInst(Exit->getTerminator(), BranchInst::Create(Stay));
      Hidden.push_back(Exit);
      break;
    }
  }
  EliminateUnreachableBlocks(F);
  return Hidden;
}

static void restoreReturn(BasicBlock &BB) {
  for (BasicBlock *Next : successors(&BB))
    Next->removePredecessor(&BB);
  ReplaceInstWithInst(BB.getTerminator(), ReturnInst::Create(BB.getContext()));
}

/// The structurizer does not see a loop that has no way out, so each gets one
/// that is never taken.
static void openEndlessLoops(Function &F, const PostDominatorTree &Tree) {
  for (BasicBlock *Root : Tree.roots())
    if (!succ_empty(Root))
      SplitBlockAndInsertIfThen(ConstantInt::getFalse(F.getContext()),
                                Root->getTerminator()->getIterator(),
                                /*Unreachable=*/true);
}

/// The structurizer leaves alone whatever has more than one way out.
static void returnAfterTraps(Function &F) {
  Type *Result = F.getReturnType();
  for (BasicBlock &BB : F) {
    Instruction *End = BB.getTerminator();
    if (!isa<UnreachableInst>(End))
      continue;
    IRBuilder<>(End).CreateRet(Result->isVoidTy() ? nullptr
                                                  : PoisonValue::get(Result));
    End->eraseFromParent();
  }
}

bool MyGPU::structurize(Function &F, FunctionAnalysisManager &Analyses,
                        const TargetMachine &TM) {
  // A function with one return has a join for each of its branches.
  if (!F.hasFnAttribute(LockstepAttr) || !mayArriveApart(F, Analyses, TM))
    return hasMaskStack(F, TM) && !isKernel(F) &&
           !UnifyFunctionExitNodesPass().run(F, Analyses).areAllPreserved();

  LowerSwitchPass().run(F, Analyses);
  EliminateUnreachableBlocks(F);
  SmallVector<BasicBlock *> EarlyReturns;
  if (isKernel(F))
    EarlyReturns = hideEarlyReturns(F);
  Analyses.invalidate(F, PreservedAnalyses::none());

  ReversePostOrderTraversal<Function *> Order(&F);
  bool IsIrreducible = containsIrreducibleCFG<BasicBlock *>(
      Order, Analyses.getResult<LoopAnalysis>(F));
  openEndlessLoops(F, Analyses.getResult<PostDominatorTreeAnalysis>(F));
  returnAfterTraps(F);
  Analyses.invalidate(F, PreservedAnalyses::none());
  FunctionPassManager Passes;
  Passes.addPass(UnifyFunctionExitNodesPass());
  if (IsIrreducible)
    addFixIrreduciblePasses(Passes);
  Passes.addPass(UnifyLoopExitsPass());
  Passes.run(F, Analyses);
  structurizeCFG(F);

  for (BasicBlock *BB : EarlyReturns)
    restoreReturn(*BB);
  EliminateUnreachableBlocks(F);
  return true;
}
