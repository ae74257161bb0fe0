//===-- MyGPUSpans.cpp - The code that can end a spin loop ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUSpans.h"
#include "MyGPUPhases.h"
#include "MyGPUPolledMemory.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

/// What the search for each span needs to know of the function.
struct FunctionFacts {
  FunctionFacts(Function &F, ArrayRef<SpinLoop> Loops,
                FunctionAnalysisManager &Analyses, const TargetMachine &TM);

  const TargetMachine &TM;
  AAResults &AA;
  const DominatorTree &Dominators;
  UniformityInfo &Uniformity;
  SmallPtrSet<const Instruction *, 8> Polls;
  /// By a loop's header, the arms of divergent branches that lead there before
  /// their join.
  DenseMap<BasicBlock *, SmallVector<Span::Edge, 2>> ArmsTo;
};

/// Follows the lanes that one loop's lanes may be waiting for.
class SpanFinder {
public:
  SpanFinder(const SpinLoop &Loop, const FunctionFacts &Facts,
             const Phases &AllPhases)
      : Loop(Loop), Facts(Facts), AllPhases(AllPhases),
        Polled(Loop, Facts.AA, Facts.Uniformity) {}

  Span run();

private:
  /// What lanes have done since the start of the walk.
  enum Past : unsigned {
    /// They have been in the loop, and so may hold its lock.
    Waited = 1,
    /// They have written the lock, or may have.
    Released = 2,
    MayHaveReleased = 4,
    /// They have left the loop's phase.
    Strayed = 8,
    /// They have passed a warp operation.
    Met = 16,
    /// They have read other memory as lanes do that talk in lockstep.
    Listened = 32,
  };
  using Visit = std::pair<BasicBlock *, unsigned>;

  bool mayHoldLock(unsigned Done) const {
    return Polled.getLock() && (Done & (Waited | Released)) == Waited;
  }
  bool step(Instruction &I, Visit From, unsigned &Done);
  void follow(Visit From, unsigned Done, BasicBlock *Next);
  void walk(Visit From);
  void walkAll() {
    while (NumWalked != Visits.size())
      walk(Visits.begin()[NumWalked++].first);
  }

  const SpinLoop &Loop;
  const FunctionFacts &Facts;
  const Phases &AllPhases;
  const PolledMemory Polled;

  /// What any lanes have done by the time they release the lock.
  unsigned AtRelease = 0;
  /// The visits that lead to each.
  MapVector<Visit, SmallVector<Visit, 2>> Visits;
  unsigned NumWalked = 0;
  /// Those that come to a write which counts, with the last one.
  MapVector<Visit, Instruction *> Writes;
};

} // namespace

FunctionFacts::FunctionFacts(Function &F, ArrayRef<SpinLoop> Loops,
                             FunctionAnalysisManager &Analyses,
                             const TargetMachine &TM)
    : TM(TM), AA(Analyses.getResult<AAManager>(F)),
      Dominators(Analyses.getResult<DominatorTreeAnalysis>(F)),
      Uniformity(Analyses.getResult<UniformityInfoAnalysis>(F)) {
  for (const SpinLoop &Loop : Loops) {
    Polls.insert_range(Loop.Polls);
    ArmsTo.try_emplace(Loop.Blocks->getHeader());
  }

  const auto &PostDominators = Analyses.getResult<PostDominatorTreeAnalysis>(F);
  for (BasicBlock &Fork : F) {
    if (succ_size(&Fork) < 2 || !Uniformity.hasDivergentTerminator(Fork))
      continue;
    for (BasicBlock *Arm : successors(&Fork)) {
      df_iterator_default_set<BasicBlock *> Seen;
      Seen.insert(PostDominators[&Fork]->getIDom()->getBlock());
      for (BasicBlock *BB : depth_first_ext(Arm, Seen))
        if (auto Known = ArmsTo.find(BB); Known != ArmsTo.end())
          Known->second.emplace_back(&Fork, Arm);
    }
  }
}

/// Returns whether the walk goes on after \p I.
bool SpanFinder::step(Instruction &I, Visit From, unsigned &Done) {
  if (isMeeting(I, Facts.TM)) {
    // Lanes that came here without the lock would not wait for the holders.
    if (isBlockBarrier(I) || Done & MayHaveReleased ||
        !Facts.Dominators.dominates(Loop.Blocks->getHeader(), From.first))
      return false;
    Done |= Strayed | Met;
  }
  if (Done & Strayed && !mayHoldLock(Done))
    return false;

  const bool IsWrite = isa<StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I) ||
                       (isRealCall(I) && I.mayWriteToMemory());
  const bool IsOnlyPoll = Loop.Polls.size() == 1 && Loop.Polls.contains(&I);
  if ((!IsWrite && !(isa<LoadInst>(I) && I.isVolatile())) || IsOnlyPoll ||
      !mayBeShared(I))
    return true;
  const PolledMemory::Relation Relation = Polled.relate(I);
  if (!IsWrite) {
    if (Relation == PolledMemory::Unrelated && !Facts.Polls.contains(&I))
      Done |= Listened;
    return true;
  }

  if (Facts.Polls.contains(&I)) {
    if (Done & MayHaveReleased && Done & Strayed)
      return false;
    // Lanes that go for the lock again have released it, seen or not.
    if (Relation == PolledMemory::SameLock && Done & (Released | Strayed))
      return false;
  } else if (Relation == PolledMemory::SameLock ||
             (Relation == PolledMemory::MergedLock && !(Done & Released))) {
    Writes[From] = &I;
    AtRelease |= Done;
    Done |= Relation == PolledMemory::SameLock ? Released : MayHaveReleased;
    return true;
  }

  // A signal may also reach the loop by way of another warp, or another
  // pointer.
  const bool Signals =
      !(Done & Listened) && (I.isAtomic() || I.isVolatile() || isRealCall(I));
  if (!(Done & (Strayed | Released)) &&
      (Signals || Relation != PolledMemory::Unrelated))
    Writes[From] = &I;
  return true;
}

void SpanFinder::follow(Visit From, unsigned Done, BasicBlock *Next) {
  const bool StartsRound = AllPhases.startsRound(From.first, Next);
  if (StartsRound && Done & MayHaveReleased)
    return;
  if (StartsRound || !AllPhases.endsAsStarts(From.first, Next))
    Done |= Strayed;
  Visits[{Next, Done}].push_back(From);
}

void SpanFinder::walk(Visit From) {
  auto [BB, Done] = From;
  if (Loop.Blocks->contains(BB))
    Done |= Waited;
  for (Instruction &I : *BB)
    if (!step(I, From, Done))
      return;
  for (BasicBlock *Next : successors(BB))
    if (!(Done & (Released | MayHaveReleased)) ||
        !Loop.Blocks->contains(Next) || Loop.Blocks->contains(BB))
      follow(From, Done, Next);
}

Span SpanFinder::run() {
  Span Found;
  BasicBlock *Header = Loop.Blocks->getHeader();
  Found.Blocks.insert_range(Loop.Blocks->blocks());
  for (BasicBlock *Latch : predecessors(Header))
    if (Loop.Blocks->contains(Latch))
      Found.BackEdges.insert({Latch, Header});

  const auto Arms =
      filter_to_vector(Facts.ArmsTo.at(Header), [&](Span::Edge Arm) {
        return !Loop.Blocks->contains(Arm.first) &&
               AllPhases.endsAsStarts(Arm.first, Header);
      });
  for (auto [Fork, Arm] : Arms)
    for (BasicBlock *Other : successors(Fork))
      if (Other != Arm)
        follow({Fork, 0}, 0, Other);
  // Lanes that run the loop as one cannot be waiting for each other.
  if (any_of(Found.Blocks, [&](BasicBlock *BB) {
        return Facts.Uniformity.hasDivergentTerminator(*BB);
      }))
    Visits.try_emplace({Header, 0});
  walkAll();
  if (Writes.empty())
    return Found;

  // Nor may lanes be held on their way to the loop, while the others spin.
  for (auto [Fork, Arm] : Arms)
    follow({Fork, 0}, 0, Arm);
  Visits.try_emplace({Header, 0});
  walkAll();

  SetVector<Visit> Leading(from_range, Writes.keys());
  for (unsigned Done : {0U, unsigned(Listened)})
    Leading.insert({Header, Done});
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
  for (BasicBlock *Fork : make_first_range(Arms))
    if (Found.Blocks.contains(Fork))
      Found.Cuts.insert(Fork->getTerminator());
  for (BasicBlock *From : Found.Blocks)
    for (BasicBlock *To : successors(From))
      if (Found.Blocks.contains(To) && AllPhases.startsRound(From, To) &&
          To != Header)
        Found.EdgeCuts.insert({From, To});
  if (AtRelease & Met)
    Found.HeldLocks.push_back(
        {{from_range, Loop.Blocks->blocks()}, Polled.getLock()});
  Found.LeavesPhase = AtRelease & Strayed;
  Found.HasWrite = true;
  return Found;
}

/// Whether \p Inner is a wait under the lock of \p Outer. It must then have its
/// own join, for the lanes to be together again at a warp operation after it.
static bool isNested(const Span &Inner, const Span &Outer) {
  return Outer.LeavesPhase &&
         all_of(Inner.Blocks,
                [&](BasicBlock *BB) { return Outer.Blocks.contains(BB); }) &&
         none_of(Outer.BackEdges, [&](Span::Edge E) {
           return Inner.Blocks.contains(E.first) ||
                  Inner.Blocks.contains(E.second);
         });
}

/// Other spans that share a block become one, so that a lane which holds one
/// lock and spins for another is not kept from its turn.
static std::vector<Span> mergeOverlapping(std::vector<Span> Spans) {
  for (size_t Before = 0;
       std::exchange(Before, Spans.size()) != Spans.size();) {
    EquivalenceClasses<unsigned> Groups;
    DenseMap<BasicBlock *, SmallVector<unsigned, 2>> Holders;
    for (auto [Index, S] : enumerate(Spans)) {
      Groups.insert(Index);
      SmallSetVector<unsigned, 4> Overlapping;
      for (BasicBlock *BB : S.Blocks) {
        Overlapping.insert_range(Holders[BB]);
        Holders[BB].push_back(Index);
      }
      for (unsigned Other : Overlapping)
        if (!isNested(S, Spans[Other]) && !isNested(Spans[Other], S))
          Groups.unionSets(Other, Index);
    }

    MapVector<unsigned, Span> Merged;
    for (auto [Index, S] : enumerate(Spans)) {
      Span &Whole = Merged[Groups.getLeaderValue(Index)];
      Whole.Blocks.insert_range(S.Blocks);
      Whole.BackEdges.insert_range(S.BackEdges);
      Whole.Cuts.insert_range(S.Cuts);
      Whole.EdgeCuts.insert_range(S.EdgeCuts);
      Whole.HeldLocks.append(S.HeldLocks);
      Whole.HasWrite |= S.HasWrite;
      Whole.LeavesPhase |= S.LeavesPhase;
    }
    Spans.clear();
    append_range(Spans, Merged.values());
  }
  return Spans;
}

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
  const FunctionFacts Facts(F, Loops, Analyses, TM);
  auto FindEach = [&] {
    const Phases AllPhases(F, Analyses.getResult<CycleAnalysis>(F), Meetings);
    std::vector<Span> Spans;
    for (const SpinLoop &Loop : Loops)
      Spans.push_back(SpanFinder(Loop, Facts, AllPhases).run());
    return Spans;
  };

  // Lanes that take a lock into a later phase must set out for it together.
  std::vector<Span> Spans = FindEach();
  bool HasNewMeetings = false;
  for (auto [Loop, S] : zip_equal(Loops, Spans))
    if (S.LeavesPhase)
      HasNewMeetings |= Meetings.insert(Loop.Blocks->getHeader()).second;
  Spans = mergeOverlapping(HasNewMeetings ? FindEach() : std::move(Spans));

  erase_if(Spans, [](const Span &S) { return !S.HasWrite; });
  auto Rank = [](const Span &S) {
    return std::pair(S.Blocks.size(), S.Blocks.front()->getNumber());
  };
  sort(Spans, [&](const Span &A, const Span &B) { return Rank(A) < Rank(B); });
  return Spans;
}
