//===-- MyGPUSpans.cpp - The code that can end a spin loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUSpans.h"
#include "MyGPUPhases.h"
#include "MyGPUSpinLoops.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;
using namespace llvm::MyGPU;

using BlockSet = Span::BlockSet;
using InstructionSet = SmallPtrSet<const Instruction *, 8>;

namespace {

/// Follows the lanes that one loop's lanes may be waiting for.
class SpanFinder {
public:
  SpanFinder(const SpinLoop &Loop, const Phases &Order,
             const InstructionSet &AllPolls, Function &F,
             FunctionAnalysisManager &Analyses, const TargetMachine &TM)
      : Loop(Loop), Order(Order), AllPolls(AllPolls), TM(TM),
        AA(Analyses.getResult<AAManager>(F)),

        Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
        PostDominators(Analyses.getResult<PostDominatorTreeAnalysis>(F)),
        Uniformity(Analyses.getResult<UniformityInfoAnalysis>(F)) {}

  Span run();
  bool hasLeftPhase() const { return AtRelease & Strayed; }

private:
  /// What lanes have done since the start of the walk.
  enum Past : unsigned {
    /// They have been in the loop, and so may hold its lock.
    Waited = 1,
    /// They have written the very place that the loop polls.
    Released = 2,
    /// They have left the loop's phase.
    Strayed = 4,
    /// They have passed a warp operation.
    Met = 8,
  };
  using Visit = std::pair<BasicBlock *, unsigned>;

  Value *findLock() const;
  AliasResult compareWithPolls(const Instruction &Write) const;
  bool looksLikeUnlock(const Instruction &Write) const;
  SmallVector<BasicBlock *> findParallelForks() const;
  void walk(Visit From, BasicBlock::iterator Start);

  const SpinLoop &Loop;
  const Phases &Order;
  const InstructionSet &AllPolls;
  const TargetMachine &TM;
  AAResults &AA;
  const DominatorTree &Dominators;
  const PostDominatorTree &PostDominators;
  UniformityInfo &Uniformity;

  /// The address of the lock that the loop takes, if it takes one.
  Value *Lock = findLock();
  /// What any lanes have done by the time they release it.
  unsigned AtRelease = 0;
  /// The visits that lead to each.
  MapVector<Visit, SmallVector<Visit, 2>> Visits;
  /// Those that come to a write which counts, with the last one.
  MapVector<Visit, Instruction *> Writes;
};

} // namespace

static bool isInvariant(const Value *V, const Cycle &Loop, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !Loop.contains(I->getParent()))
    return true;
  return Depth != MaxAnalysisRecursionDepth && !isa<PHINode, CallBase>(I) &&
         !I->mayReadFromMemory() && all_of(I->operands(), [&](Value *Operand) {
           return isInvariant(Operand, Loop, Depth + 1);
         });
}

/// A lock is taken by trying the same thing until it succeeds, or by watching
/// one word for a ticket. A lane that reads a word of its own awaits a flag.
Value *SpanFinder::findLock() const {
  for (const Instruction *Poll : Loop.Polls) {
    const auto *Update = dyn_cast<AtomicRMWInst>(Poll);
    bool Takes =
        isa<AtomicCmpXchgInst>(Poll) ||
        (Update && is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or,
                                 AtomicRMWInst::And},
                                Update->getOperation())) ||
        (isa<LoadInst>(Poll) && Uniformity.isUniform(Poll->getOperand(0)));
    if (Takes && all_of(Poll->operands(), [&](Value *Operand) {
          return isInvariant(Operand, *Loop.Blocks);
        }))
      return Poll->getOperand(0);
  }
  return nullptr;
}

/// A pointer is loaded again after every fence, but will hardly have changed.
static bool areComputedAlike(const Value *A, const Value *B,
                             unsigned Depth = 0) {
  const auto *X = dyn_cast<Instruction>(A), *Y = dyn_cast<Instruction>(B);
  if (A == B || !X || !Y)
    return A == B;
  return Depth != MaxAnalysisRecursionDepth && X->isSameOperationAs(Y) &&
         !isa<PHINode, AllocaInst>(X) && !X->mayHaveSideEffects() &&
         all_of(zip(X->operands(), Y->operands()), [&](auto Pair) {
           return areComputedAlike(std::get<0>(Pair), std::get<1>(Pair),
                                   Depth + 1);
         });
}

AliasResult SpanFinder::compareWithPolls(const Instruction &Write) const {
  std::optional<MemoryLocation> Written = MemoryLocation::getOrNone(&Write);
  AliasResult Closest = AliasResult::NoAlias;
  for (const Instruction *Poll : Loop.Polls) {
    std::optional<MemoryLocation> Read = MemoryLocation::getOrNone(Poll);
    if (Written && Read &&
        (AA.isMustAlias(Written->Ptr, Read->Ptr) ||
         areComputedAlike(Written->Ptr, Read->Ptr)))
      return AliasResult::MustAlias;
    // Another lane computes other offsets, so only the objects are compared.
    if (!Written || !Read ||
        !AA.isNoAlias(MemoryLocation::getBeforeOrAfter(Written->Ptr),
                      MemoryLocation::getBeforeOrAfter(Read->Ptr)))
      Closest = AliasResult::MayAlias;
  }
  return Closest;
}

/// The optimizer may have merged the releases of several locks into one, whose
/// address is then a phi.
bool SpanFinder::looksLikeUnlock(const Instruction &Write) const {
  const auto *Update = dyn_cast<AtomicRMWInst>(&Write);
  if (!Lock || (Update ? Update->getOperation() != AtomicRMWInst::Xchg
                       : !isa<StoreInst>(Write) ||
                             !(Write.isAtomic() || Write.isVolatile())))
    return false;
  SmallVector<const Value *> Written, Polled;
  getUnderlyingObjects(MemoryLocation::get(&Write).Ptr, Written);
  getUnderlyingObjects(Lock, Polled);
  return any_of(Written, [&](const Value *A) {
    return any_of(Polled,
                  [&](const Value *B) { return areComputedAlike(A, B); });
  });
}

/// The branches at which some lanes may be held while others go to the loop,
/// with no meeting on the way.
SmallVector<BasicBlock *> SpanFinder::findParallelForks() const {
  BasicBlock *Header = Loop.Blocks->getHeader();
  SmallVector<BasicBlock *> Forks;
  for (BasicBlock *Fork : inverse_depth_first(Header)) {
    if (Loop.Blocks->contains(Fork) || succ_size(Fork) < 2 ||
        !Uniformity.hasDivergentTerminator(*Fork) ||
        !Order.endsAsStarts(Fork, Header))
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
    if (isMeeting(I, TM)) {
      // Lanes that came here without the lock would not wait for the holders.
      if (!Dominators.dominates(Loop.Blocks->getHeader(), BB))
        return;
      Done |= Strayed | Met;
    }
    if (isBlockBarrier(I) ||
        (Done & Strayed && (Done & Released || !(Done & Waited) || !Lock)))
      return;
    bool IsWrite = isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                   (isRealCall(I) && I.mayWriteToMemory());
    if (!IsWrite || !mayBeShared(I) ||
        (Loop.Polls.contains(&I) && Loop.Polls.size() == 1))
      continue;
    const AliasResult Overlap = compareWithPolls(I);
    const bool IsSame = Overlap == AliasResult::MustAlias;
    // Lanes that go for the lock again have released it, unseen.
    if (Done & Strayed && IsSame && AllPolls.contains(&I))
      return;
    const bool Releases =
        (IsSame || looksLikeUnlock(I)) && !AllPolls.contains(&I);
    // A signal may also reach the loop by way of another warp.
    const bool Signals = I.isAtomic() || I.isVolatile() || isRealCall(I);
    if (Releases ||
        (!(Done & Strayed) && (Signals || (Overlap && !(Done & Released)))))
      Writes[From] = &I;
    if (Releases) {
      AtRelease |= Done;
      Done |= Released;
    }
  }

  for (BasicBlock *Next : successors(BB)) {
    if (Done & Released && Loop.Blocks->contains(Next) &&
        !Loop.Blocks->contains(BB))
      continue;
    bool Strays = Order.startsRound(BB, Next) || !Order.endsAsStarts(BB, Next);
    Visits[{Next, Done | (Strays ? Strayed : 0)}].push_back(From);
  }
}

Span SpanFinder::run() {
  Span Found;
  BasicBlock *Header = Loop.Blocks->getHeader();
  Found.Blocks.insert_range(Loop.Blocks->blocks());
  for (BasicBlock *Latch : predecessors(Header))
    if (Loop.Blocks->contains(Latch))
      Found.BackEdges.insert({Latch, Header});

  const SmallVector<BasicBlock *> Forks = findParallelForks();
  Visits.try_emplace({Header, 0});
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
  for (BasicBlock *From : Found.Blocks)
    for (BasicBlock *To : successors(From))
      if (Found.Blocks.contains(To) && Order.startsRound(From, To) &&
          To != Header)
        Found.EdgeCuts.insert({From, To});
  if (AtRelease & Met)
    Found.HeldLocks.push_back({{from_range, Loop.Blocks->blocks()}, Lock});
  Found.HasWrite = !Writes.empty();
  return Found;
}

/// Spans that share a block become one, so that a lane which holds one lock and
/// spins for another is not kept from its turn.
std::vector<Span> MyGPU::findSpans(Function &F,
                                   FunctionAnalysisManager &Analyses,
                                   const TargetMachine &TM) {
  const SmallVector<SpinLoop> Loops =
      findSpinLoops(Analyses.getResult<CycleAnalysis>(F),
                    Analyses.getResult<DominatorTreeAnalysis>(F), TM);
  if (Loops.empty())
    return {};

  SmallPtrSet<const BasicBlock *, 16> Meetings;
  for (BasicBlock &BB : F)
    if (any_of(BB, [&](const Instruction &I) { return isMeeting(I, TM); }))
      Meetings.insert(&BB);
  InstructionSet Polls;
  for (const SpinLoop &Loop : Loops)
    Polls.insert_range(Loop.Polls);
  const CycleInfo &Cycles = Analyses.getResult<CycleAnalysis>(F);
  // Lanes that take a lock into a later phase must set out for it together.
  const Phases Stated(F, Cycles, Meetings);
  for (const SpinLoop &Loop : Loops) {
    SpanFinder Trial(Loop, Stated, Polls, F, Analyses, TM);
    Trial.run();
    if (Trial.hasLeftPhase())
      Meetings.insert(Loop.Blocks->getHeader());
  }

  const Phases Order(F, Cycles, Meetings);
  std::vector<Span> Spans;
  for (const SpinLoop &Loop : Loops) {
    Span New = SpanFinder(Loop, Order, Polls, F, Analyses, TM).run();
    erase_if(Spans, [&](const Span &Old) {
      if (none_of(Old.Blocks,
                  [&](BasicBlock *BB) { return New.Blocks.contains(BB); }))
        return false;
      New.Blocks.insert_range(Old.Blocks);
      New.BackEdges.insert_range(Old.BackEdges);
      New.Cuts.insert_range(Old.Cuts);
      New.EdgeCuts.insert_range(Old.EdgeCuts);
      New.HeldLocks.insert(New.HeldLocks.begin(), Old.HeldLocks.begin(),
                           Old.HeldLocks.end());
      New.HasWrite |= Old.HasWrite;
      return true;
    });
    Spans.push_back(std::move(New));
  }
  erase_if(Spans, [](const Span &S) { return !S.HasWrite; });
  return Spans;
}
