//===-- MyGPUSpans.cpp - The code that can end a spin loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUSpans.h"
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

namespace {

/// Follows the lanes that one loop's lanes may be waiting for.
class SpanFinder {
public:
  SpanFinder(const SpinLoop &Loop, Function &F,
             FunctionAnalysisManager &Analyses, const TargetMachine &TM);

  Span run();

private:
  /// What lanes have done since the start of the walk.
  enum Past : unsigned {
    /// They have been in the loop, and so may hold its lock.
    Waited = 1,
    /// They have written the very place that the loop polls.
    Released = 2,
    /// They have passed a place where the warp must be joined.
    Met = 4,
  };
  using Visit = std::pair<BasicBlock *, unsigned>;

  /// The blocks that lanes can come to from some start, in the same round of
  /// each loop with a meeting.
  struct Reach {
    BlockSet All;
    /// Those to which some way leads through a meeting.
    BlockSet AfterMeetings;
  };

  Value *findLock() const;
  AliasResult compareWithPolls(const Instruction &Write) const;
  bool isBackEdge(BasicBlock *From, BasicBlock *To) const;
  bool hasMeeting(const Cycle &Round) const {
    return any_of(Meetings, [&](BasicBlock *BB) { return Round.contains(BB); });
  }
  bool startsRoundWithMeeting(BasicBlock *BB) const;
  Reach findReach(BasicBlock *Start) const;
  SmallVector<BasicBlock *> findParallelForks() const;
  void walk(Visit From, BasicBlock::iterator Start);

  const SpinLoop &Loop;
  const TargetMachine &TM;
  AAResults &AA;
  const CycleInfo &Cycles;
  const PostDominatorTree &PostDominators;
  UniformityInfo &Uniformity;

  /// The address of the lock that the loop takes, if it takes one.
  Value *Lock = findLock();
  bool IsHeldAtMeeting = false;
  /// The blocks with an instruction that needs a joined warp.
  BlockSet Meetings;
  BlockSet AfterMeetings;
  /// The visits that lead to each.
  MapVector<Visit, SmallVector<Visit, 2>> Visits;
  /// Those that come to a write which counts, with the last one.
  MapVector<Visit, Instruction *> Writes;
};

} // namespace

SpanFinder::SpanFinder(const SpinLoop &Loop, Function &F,
                       FunctionAnalysisManager &Analyses,
                       const TargetMachine &TM)
    : Loop(Loop), TM(TM), AA(Analyses.getResult<AAManager>(F)),
      Cycles(Analyses.getResult<CycleAnalysis>(F)),
      PostDominators(Analyses.getResult<PostDominatorTreeAnalysis>(F)),
      Uniformity(Analyses.getResult<UniformityInfoAnalysis>(F)) {
  for (BasicBlock &BB : F)
    if (any_of(BB, [&](const Instruction &I) {
          return needsLockstep(I, TM) || isBlockBarrier(I);
        }))
      Meetings.insert(&BB);
}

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

AliasResult SpanFinder::compareWithPolls(const Instruction &Write) const {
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

bool SpanFinder::isBackEdge(BasicBlock *From, BasicBlock *To) const {
  for (const Cycle *C = Cycles.getCycle(From); C; C = C->getParentCycle())
    if (C->getHeader() == To)
      return true;
  return false;
}

/// Lanes that ran ahead into another round would meet those of an earlier one.
bool SpanFinder::startsRoundWithMeeting(BasicBlock *BB) const {
  const Cycle *Round = Cycles.getCycle(BB);
  return Round && Round != Loop.Blocks && Round->isEntry(BB) &&
         hasMeeting(*Round);
}

SpanFinder::Reach SpanFinder::findReach(BasicBlock *Start) const {
  BlockSet Reached, After;
  auto AddSuccessors = [&](BasicBlock *BB, BlockSet &To) {
    for (BasicBlock *Next : successors(BB))
      if (!isBackEdge(BB, Next) || !hasMeeting(*Cycles.getCycle(Next)))
        To.insert(Next);
  };
  AddSuccessors(Start, Reached);
  for (unsigned I = 0; I != Reached.size(); ++I) {
    AddSuccessors(Reached[I], Reached);
    if (Meetings.contains(Reached[I]))
      AddSuccessors(Reached[I], After);
  }
  for (unsigned I = 0; I != After.size(); ++I)
    AddSuccessors(After[I], After);
  return {Reached, After};
}

/// The branches at which some lanes may be held while others go to the loop,
/// with no meeting on the way.
SmallVector<BasicBlock *> SpanFinder::findParallelForks() const {
  BasicBlock *Header = Loop.Blocks->getHeader();
  SmallVector<BasicBlock *> Forks;
  for (BasicBlock *Fork : inverse_depth_first(Header)) {
    if (Loop.Blocks->contains(Fork) || succ_size(Fork) < 2 ||
        !Uniformity.hasDivergentTerminator(*Fork))
      continue;
    df_iterator_default_set<BasicBlock *> Seen;
    Seen.insert(PostDominators[Fork]->getIDom()->getBlock());
    if (!is_contained(depth_first_ext(Fork, Seen), Header))
      continue;
    if (Reach Ways = findReach(Fork);
        Ways.All.contains(Header) && !Ways.AfterMeetings.contains(Header))
      Forks.push_back(Fork);
  }
  return Forks;
}

void SpanFinder::walk(Visit From, BasicBlock::iterator Start) {
  auto [BB, Done] = From;
  if (Loop.Blocks->contains(BB))
    Done |= Waited;
  for (Instruction &I : make_range(Start, BB->end())) {
    if (needsLockstep(I, TM))
      Done |= Met;
    if (isBlockBarrier(I) ||
        (Done & Met && (Done & Released || !(Done & Waited) || !Lock)))
      return;
    bool IsWrite = isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                   (isRealCall(I) && I.mayWriteToMemory());
    bool IsPoll = Loop.Polls.contains(&I);
    if (!IsWrite || !mayBeShared(I) || (IsPoll && Loop.Polls.size() == 1))
      continue;
    // A signal may also reach the loop by way of another warp.
    bool Signals = I.isAtomic() || I.isVolatile() || isRealCall(I);
    AliasResult Overlap = compareWithPolls(I);
    bool Releases = Overlap == AliasResult::MustAlias && !IsPoll;
    if (Done & Met ? Releases : Signals || (!(Done & Released) && Overlap))
      Writes[From] = &I;
    IsHeldAtMeeting |= Releases && Done & Met;
    if (Releases)
      Done |= Released;
  }

  for (BasicBlock *Next : successors(BB)) {
    if (Done & Released && Loop.Blocks->contains(Next) &&
        !Loop.Blocks->contains(BB))
      continue;
    bool Meets = !Loop.Blocks->contains(Next) &&
                 (AfterMeetings.contains(Next) || startsRoundWithMeeting(Next));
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

  const SmallVector<BasicBlock *> Forks = findParallelForks();
  AfterMeetings = findReach(Header).AfterMeetings;
  for (BasicBlock *Fork : Forks)
    AfterMeetings.insert_range(findReach(Fork).AfterMeetings);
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
      if (Found.Blocks.contains(To) && startsRoundWithMeeting(To))
        Found.EdgeCuts.insert({From, To});
  if (IsHeldAtMeeting)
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
  std::vector<Span> Spans;
  for (const SpinLoop &Loop : Loops) {
    Span New = SpanFinder(Loop, F, Analyses, TM).run();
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
