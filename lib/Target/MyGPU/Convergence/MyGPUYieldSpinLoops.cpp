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
/// Leaves: on a mask stack and in lockstep code, no lane held in a span while
///         another spins in its loop.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUSpans.h"
#include "MyGPUSubtarget.h"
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

namespace {
/// The blocks that make one loop of a span. Each lane carries the number of the
/// place where it is to go on.
///
///   enter -> resume -> (the span) -> join -> leave
///              ^----------------------'
struct RoundLoop {
  BasicBlock *Enter, *Join;
  PHINode *First, *Next;
  SmallVector<BasicBlock *> NewBlocks;
};
} // namespace

/// The phis of the places that lanes go on to are moved to \p Slots.
static RoundLoop makeLoop(const Span &S, SmallVectorImpl<AllocaInst *> &Slots) {
  Function &F = *S.Blocks.front()->getParent();
  Span::BlockSet Inside, Outside;
  SmallVector<Use *> Entering, Yielding;
  Span::BlockSet Sources = S.Blocks;
  for (BasicBlock *BB : S.Blocks)
    Sources.insert_range(predecessors(BB));
  for (BasicBlock *From : Sources) {
    for (Use &Edge : From->getTerminator()->operands()) {
      auto *To = dyn_cast<BasicBlock>(Edge);
      if (!To || (S.Blocks.contains(From) == S.Blocks.contains(To) &&
                  !S.BackEdges.contains({From, To})))
        continue;
      (S.Blocks.contains(To) ? Inside : Outside).insert(To);
      (S.Blocks.contains(From) ? Yielding : Entering).push_back(&Edge);
    }
  }
  const auto Targets = to_vector(concat<BasicBlock *const>(Inside, Outside));
  for (BasicBlock *Target : Targets)
    for (PHINode &Phi : make_early_inc_range(Target->phis()))
      if (AllocaInst *Slot = DemotePHIToStack(&Phi))
        Slots.push_back(Slot);

  SmallVector<BasicBlock *> NewBlocks;
  auto AddBlock = [&](StringRef Name, BasicBlock *Before) {
    return NewBlocks.emplace_back(
        BasicBlock::Create(F.getContext(), Name, &F, Before));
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
  PHINode *First = Gather(Entering, Enter);
  B.CreateBr(Resume);
  PHINode *Next = Gather(Yielding, Join);
  B.CreateCondBr(B.CreateICmpULT(Next, B.getInt32(Inside.size())), Resume,
                 Leave);

  B.SetInsertPoint(Resume);
  PHINode *Choice = B.CreatePHI(B.getInt32Ty(), 2, "spin.at");
  Choice->addIncoming(First, Enter);
  Choice->addIncoming(Next, Join);
  branchByChoice(B, Choice, 0, Inside.getArrayRef());
  B.SetInsertPoint(Leave);
  branchByChoice(B, Next, Inside.size(), Outside.getArrayRef());
  return {Enter, Join, First, Next, NewBlocks};
}

/// Whether two of the running lanes have the same \p Address.
static Value *isContended(IRBuilderBase &B, Value *Address,
                          const Processor &CPU) {
  const bool IsWide = CPU.hasWideMasks();
  Value *Running =
      callBuiltin(B, IsWide ? Builtin::active_mask_w64 : Builtin::active_mask);
  Value *Rivals =
      callBuiltin(B, IsWide ? Builtin::match_i64_w64 : Builtin::match_i64,
                  {B.CreatePtrToInt(Address, B.getInt64Ty()), Running});
  Value *Others = B.CreateAnd(
      Rivals, B.CreateSub(Rivals, ConstantInt::get(Rivals->getType(), 1)));
  return callBuiltin(B, IsWide ? Builtin::vote_any_w64 : Builtin::vote_any,
                     {B.CreateIsNotNull(Others), Running});
}

/// Lanes that go on with a lock come to the warp operation under it without the
/// others. So they do that only if another lane wants the same lock, and the
/// warp would otherwise hang. Until then, the loop goes round by itself.
static void yieldOnlyToRivals(Span &S, const Span::Lock &Lock,
                              const Processor &CPU,
                              SmallVectorImpl<AllocaInst *> &Slots) {
  Span Inner;
  Inner.Blocks = Lock.Blocks;
  S.BackEdges.remove_if([&](const Span::Edge &E) {
    return Lock.Blocks.contains(E.second) && Inner.BackEdges.insert(E);
  });
  if (Inner.BackEdges.empty())
    return;
  RoundLoop Loop = makeLoop(Inner, Slots);

  auto *Repeat = cast<BranchInst>(Loop.Join->getTerminator());
  Value *Spins = Repeat->getCondition();
  // The last rivals may want different locks. Were they to wait for each other,
  // another warp's could take the same two in the other order.
  IRBuilder<> B(Loop.First);
  PHINode *HasYielded = B.CreatePHI(B.getInt1Ty(), 2, "spin.yielded");
  for (BasicBlock *From : Loop.First->blocks())
    HasYielded->addIncoming(B.getFalse(), From);
  B.SetInsertPoint(Repeat);
  Value *Yields = B.CreateOr(HasYielded, isContended(B, Lock.Address, CPU));
  Repeat->setCondition(B.CreateAnd(Spins, B.CreateNot(Yields)));
  BasicBlock *Leave = Repeat->getSuccessor(1);
  BasicBlock *Yield = BasicBlock::Create(B.getContext(), "spin.yield",
                                         Leave->getParent(), Leave);
  Repeat->setSuccessor(1, Yield);
  B.SetInsertPoint(Yield);
  B.CreateCondBr(Spins, Loop.Enter, Leave);
  Loop.First->addIncoming(Loop.Next, Yield);
  HasYielded->addIncoming(B.getTrue(), Yield);

  S.Blocks.insert_range(Loop.NewBlocks);
  S.Blocks.insert(Yield);
  S.BackEdges.insert({Yield, Loop.Enter});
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
      if (is_contained(successors(From), To))
        SplitBlockPredecessors(To, From, ".spin");
  for (const Span &S : Spans)
    for (Instruction *Cut : S.Cuts)
      Cut->getParent()->splitBasicBlock(Cut);
  EliminateUnreachableBlocks(F);
  Analyses.invalidate(F, PreservedAnalyses::none());

  SmallVector<AllocaInst *> Slots;
  const Processor &CPU = TM.getSubtarget<MyGPUSubtarget>(F).getProcessor();
  Spans = findSpans(F, Analyses, TM);
  for (auto [Index, S] : enumerate(Spans)) {
    for (const Span::Lock &Lock : S.HeldLocks)
      yieldOnlyToRivals(S, Lock, CPU, Slots);
    const RoundLoop Loop = makeLoop(S, Slots);
    for (Span &Outer : drop_begin(Spans, Index + 1)) {
      if (!Outer.Blocks.contains(S.Blocks.front()))
        continue;
      Outer.Blocks.insert_range(S.Blocks);
      Outer.Blocks.insert_range(Loop.NewBlocks);
    }
  }
  repairSSA(F, Slots);
  return true;
}
