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
///         of its warp is held short of a write that it may be waiting for. The
///         exception is a write beyond a block barrier or a warp operation.
///         Only the release of the very lock that was polled is sought beyond
///         the latter.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUSpinLoops.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::MyGPU;

using BlockSet = SmallSetVector<BasicBlock *, 16>;

namespace {

struct Span {
  BlockSet Blocks;
  /// Each from a latch to the header of a spin loop.
  DenseSet<std::pair<BasicBlock *, BasicBlock *>> BackEdges;
  /// Where it starts and ends, if that is in the middle of a block.
  SmallSetVector<Instruction *, 4> Cuts;
  bool HasWrite = false;
};

/// Follows the lanes that one loop's lanes may be waiting for.
class SpanFinder {
public:
  SpanFinder(const SpinLoop &Loop, ArrayRef<SpinLoop> AllLoops, Function &F,
             FunctionAnalysisManager &Analyses, const TargetMachine &TM)
      : Loop(Loop), AllLoops(AllLoops), F(F), Analyses(Analyses), TM(TM) {}

  Span run();

private:
  /// What lanes have done since the start of the walk.
  enum Past : unsigned {
    /// They have been in the loop, and so may hold its lock.
    Waited = 1,
    /// They have written the very place that the loop polls.
    Released = 2,
    /// They have passed an instruction that needs a joined warp.
    Met = 4,
  };
  using Visit = std::pair<BasicBlock *, unsigned>;

  bool pollsLock() const;
  AliasResult compareWithPolls(const Instruction &Write) const;
  SmallVector<BasicBlock *> findParallelForks() const;
  void walk(Visit From, BasicBlock::iterator Start);

  const SpinLoop &Loop;
  ArrayRef<SpinLoop> AllLoops;
  Function &F;
  FunctionAnalysisManager &Analyses;
  const TargetMachine &TM;

  /// The visits that lead to each.
  MapVector<Visit, SmallVector<Visit, 2>> Visits;
  /// Those that come to a write which counts, with the last one.
  MapVector<Visit, Instruction *> Writes;
};

} // namespace

/// A lane that only reads a place of its own awaits a flag, and holds nothing.
bool SpanFinder::pollsLock() const {
  auto &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  return any_of(Loop.Polls, [&](const Instruction *Poll) {
    const auto *Load = dyn_cast<LoadInst>(Poll);
    return !Load || Uniformity.isUniform(Load->getPointerOperand());
  });
}

AliasResult SpanFinder::compareWithPolls(const Instruction &Write) const {
  auto &AA = Analyses.getResult<AAManager>(F);
  std::optional<MemoryLocation> Written = MemoryLocation::getOrNone(&Write);
  AliasResult Closest = AliasResult::NoAlias;
  for (const Instruction *Poll : Loop.Polls) {
    std::optional<MemoryLocation> Read = MemoryLocation::getOrNone(Poll);
    if (Written && Read && AA.isMustAlias(Written->Ptr, Read->Ptr))
      return AliasResult::MustAlias;
    // Another lane computes other offsets, so only the objects are compared.
    if (!Written || !Read ||
        !AA.isNoAlias(MemoryLocation::getBeforeOrAfter(Written->Ptr),
                      MemoryLocation::getBeforeOrAfter(Read->Ptr)))
      Closest = AliasResult::MayAlias;
  }
  return Closest;
}

/// The branches at which some lanes may be held while others are in the loop.
SmallVector<BasicBlock *> SpanFinder::findParallelForks() const {
  auto &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(F);
  auto &PostDominators = Analyses.getResult<PostDominatorTreeAnalysis>(F);
  BasicBlock *Header = Loop.Blocks->getHeader();
  SmallVector<BasicBlock *> Forks;
  for (BasicBlock *Fork : inverse_depth_first(Header)) {
    if (Loop.Blocks->contains(Fork) || succ_size(Fork) < 2 ||
        !Uniformity.hasDivergentTerminator(*Fork))
      continue;
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(PostDominators[Fork]->getIDom()->getBlock());
    if (is_contained(depth_first_ext(Fork, Seen), Header))
      Forks.push_back(Fork);
  }
  return Forks;
}

void SpanFinder::walk(Visit From, BasicBlock::iterator Start) {
  auto [BB, Done] = From;
  if (Loop.Blocks->contains(BB))
    Done |= Waited;
  for (Instruction &I : make_range(Start, BB->end())) {
    if (isBlockBarrier(I))
      return;
    if (needsLockstep(I, TM))
      Done |= Met;
    if (Done & Met && (Done != (Waited | Met) || !pollsLock()))
      return;
    bool IsWrite = isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                   (isRealCall(I) && I.mayWriteToMemory());
    if (!IsWrite || Loop.Polls.contains(&I) || !mayBeShared(I))
      continue;
    // A signal may also reach the loop by way of another warp.
    bool Signals = I.isAtomic() || I.isVolatile() || isRealCall(I);
    AliasResult Overlap = compareWithPolls(I);
    bool Releases = Overlap == AliasResult::MustAlias;
    if (Done & Met ? Releases : Signals || (!(Done & Released) && Overlap))
      Writes[From] = &I;
    if (Releases)
      Done |= Released;
  }

  for (BasicBlock *Next : successors(BB)) {
    auto Enters = [&](const SpinLoop &Other) {
      return Other.Blocks->contains(Next) &&
             !Other.Blocks->contains(From.first);
    };
    if (Done & Released && Enters(Loop))
      continue;
    bool Meets = any_of(AllLoops, [&](const SpinLoop &Other) {
      return &Other != &Loop && Other.Meets && Enters(Other);
    });
    Visits[{Next, Done | (Meets ? Met : 0)}].push_back(From);
  }
}

Span SpanFinder::run() {
  Span Found;
  BasicBlock *Header = Loop.Blocks->getHeader();
  Found.Blocks.insert_range(Loop.Blocks->blocks());
  for (BasicBlock *Latch : predecessors(Header))
    if (Loop.Blocks->contains(Latch))
      Found.BackEdges.insert({Latch, Header});

  Visits.try_emplace({Header, 0});
  const SmallVector<BasicBlock *> Forks = findParallelForks();
  for (BasicBlock *Fork : Forks)
    walk({Fork, 0}, Fork->getTerminator()->getIterator());
  for (unsigned Next = 0; Next != Visits.size(); ++Next) {
    Visit Each = Visits.begin()[Next].first;
    walk(Each, Each.first->begin());
  }

  SetVector<Visit> Leading(from_range, Writes.keys());
  SmallPtrSet<BasicBlock *, 16> Whole(from_range, Found.Blocks);
  for (unsigned Next = 0; Next != Leading.size(); ++Next) {
    Found.Blocks.insert(Leading[Next].first);
    for (Visit Earlier : Visits.lookup(Leading[Next])) {
      Leading.insert(Earlier);
      Whole.insert(Earlier.first);
    }
  }
  for (auto [Where, Write] : Writes)
    if (!Whole.contains(Where.first))
      Found.Cuts.insert(Write->getNextNode());
  for (BasicBlock *Fork : Forks)
    if (Found.Blocks.contains(Fork))
      Found.Cuts.insert(Fork->getTerminator());
  Found.HasWrite = !Writes.empty();
  return Found;
}

/// Spans that share a block become one, so that a lane which holds one lock and
/// spins for another is not kept from its turn.
static std::vector<Span> findSpans(Function &F,
                                   FunctionAnalysisManager &Analyses,
                                   const TargetMachine &TM) {
  const SmallVector<SpinLoop> Loops =
      findSpinLoops(Analyses.getResult<CycleAnalysis>(F),
                    Analyses.getResult<DominatorTreeAnalysis>(F), TM);
  std::vector<Span> Spans;
  for (const SpinLoop &Loop : Loops) {
    Span New = SpanFinder(Loop, Loops, F, Analyses, TM).run();
    erase_if(Spans, [&](const Span &Old) {
      if (none_of(Old.Blocks,
                  [&](BasicBlock *BB) { return New.Blocks.contains(BB); }))
        return false;
      New.Blocks.insert_range(Old.Blocks);
      New.BackEdges.insert_range(Old.BackEdges);
      New.Cuts.insert_range(Old.Cuts);
      New.HasWrite |= Old.HasWrite;
      return true;
    });
    Spans.push_back(std::move(New));
  }
  erase_if(Spans, [](const Span &S) { return !S.HasWrite; });
  return Spans;
}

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
  BlockSet Inside, Outside;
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
