//===-- RaceChecker.cpp - Find races in shared memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Two threads race if they touch the same byte, one of them writes, and
/// nothing orders them. That does not depend on which ran first, so one run in
/// any mode finds it. docs/debugging.md has the rules.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Observers.h"
#include "Suspects.h"
#include "ThreadOrder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

constexpr unsigned WordBytes = sizeof(uint32_t);

/// One thread's access to some of one word.
struct Touch {
  const Instruction *At;
  ThreadOrder::Moment When;
  /// Its bytes, and for a store their value, in their place in the word.
  uint32_t Bits;
  uint32_t Value;
  MemoryAccess::KindType Kind;
};

/// Each thread's latest touch of each part of a word.
class TouchList {
public:
  void add(const Touch &New);
  void clear() { Touches.clear(); }
  ArrayRef<Touch> all() const { return Touches; }

private:
  SmallVector<Touch, 0> Touches;
};

struct WordHistory {
  uint32_t WrittenBits = 0;
  /// The rest is stale unless this is the block's interval.
  uint64_t Interval = 0;
  /// The last ordinary store to each byte.
  SmallVector<Touch, 0> Stores;
  TouchList Loads;
  TouchList Atomics;
};

struct WarpHistory {
  Suspects Values;
  /// The lanes that have passed a fence, and not yet stored or synchronized.
  LaneMask Fenced = 0;
};

/// Follows whichever block is in one of the machine's places.
class BlockChecker {
public:
  explicit BlockChecker(Executor &X);

  void observe();

private:
  void checkAccess(WarpHistory &Past);
  void checkWord(WarpHistory &Past, unsigned Lane, unsigned Part);
  void checkWrite(WordHistory &Word, const Touch &New, bool IsAtomic);
  void endInterval(bool IsLast);

  const Touch *findRace(ArrayRef<Touch> Earlier, const Touch &New) const;
  Breach describe(const Touch &New, const Touch *Rival) const;

  Executor &X;
  std::vector<WordHistory> Words;
  std::vector<WarpHistory> Warps;
  ThreadOrder Order;
  /// Counts barriers.
  uint64_t Interval = 1;
  /// It waits for the next barrier, in case the write is only late: that is a
  /// race, and has two lines to name.
  std::optional<Breach> UnwrittenUse;
};

class RaceChecker final : public Observer {
public:
  void observe(Executor &X) override {
    std::unique_ptr<BlockChecker> &Checker = Blocks[X.warp().Parent];
    if (!Checker)
      Checker = std::make_unique<BlockChecker>(X);
    Checker->observe();
  }

private:
  DenseMap<const Block *, std::unique_ptr<BlockChecker>> Blocks;
};

} // namespace

void TouchList::add(const Touch &New) {
  // Drop what is superseded only when the list is full, to keep this cheap.
  if (Touches.size() == Touches.capacity() && Touches.size() > NumLanes) {
    auto KeyOf = [](const Touch &T) {
      return std::pair(T.When.Thread, T.Bits);
    };
    sort(Touches, [&](const Touch &A, const Touch &B) {
      return std::pair(KeyOf(A), B.When.Time) <
             std::pair(KeyOf(B), A.When.Time);
    });
    Touches.erase(llvm::unique(Touches,
                               [&](const Touch &A, const Touch &B) {
                                 return KeyOf(A) == KeyOf(B);
                               }),
                  Touches.end());
    Touches.reserve(2 * Touches.size());
  }
  Touches.push_back(New);
}

BlockChecker::BlockChecker(Executor &X)
    : X(X), Words(divideCeil(X.launch().SharedBytes, WordBytes)),
      Warps(X.launch().WarpsPerBlock) {
  Order.reset(X.launch().ThreadsPerBlock);
}

/// Two stores of one value do not race: either order leaves the same.
const Touch *BlockChecker::findRace(ArrayRef<Touch> Earlier,
                                    const Touch &New) const {
  const Touch *Found = find_if(Earlier, [&](const Touch &Old) {
    uint32_t Disputed = Old.Bits & New.Bits;
    if (Old.Kind == MemoryAccess::Store && New.Kind == MemoryAccess::Store)
      Disputed &= Old.Value ^ New.Value;
    return Disputed && !Order.precedes(Old.When, New.When.Thread);
  });
  return Found == Earlier.end() ? nullptr : Found;
}

/// With no \p Rival, the fault is that nothing wrote the bytes.
Breach BlockChecker::describe(const Touch &New, const Touch *Rival) const {
  const MemoryAccess &Access = X.lastStep().Access;
  unsigned Lane = New.When.Thread % NumLanes;
  std::string What =
      formatv("the {0}-byte {1} at shared address {2:x}", Access.Size,
              MemoryAccess::nameOf(New.Kind), Access.Addresses[Lane]);
  if (!Rival)
    return {X.warp(), *New.At, Lane,
            What + " reads uninitialized memory, which nothing has written"};
  Dim3 Other = unflatten(Rival->When.Thread, X.launch().Block);
  return {X.warp(), *New.At, Lane,
          formatv("race: nothing orders {0} after the {1} by thread ({2:$[,]})",
                  What, MemoryAccess::nameOf(Rival->Kind),
                  make_range(Other.begin(), Other.end())),
          Rival->At};
}

/// Earlier loads do not count against an atomic, because they may be polls.
void BlockChecker::checkWrite(WordHistory &Word, const Touch &New,
                              bool IsAtomic) {
  const Touch *Rival = findRace(Word.Stores, New);
  for (const TouchList *Others : {&Word.Loads, &Word.Atomics})
    if (!Rival && !IsAtomic)
      Rival = findRace(Others->all(), New);
  if (Rival && !X.hasFaulted())
    X.raise(describe(New, Rival));

  Word.WrittenBits |= New.Bits;
  if (IsAtomic) {
    Word.Atomics.add(New);
    return;
  }
  for (Touch &Old : Word.Stores)
    Old.Bits &= ~New.Bits;
  erase_if(Word.Stores, [](const Touch &Old) { return !Old.Bits; });
  Word.Stores.push_back(New);
}

/// Checks word \p Part of what \p Lane has just accessed.
void BlockChecker::checkWord(WarpHistory &Past, unsigned Lane, unsigned Part) {
  const Instruction &I = X.instruction();
  const MemoryAccess &Access = X.lastStep().Access;
  unsigned Thread = X.warp().Index * NumLanes + Lane;
  uint32_t Number = Access.Addresses[Lane] / WordBytes + Part;
  WordHistory &Word = Words[Number];
  if (std::exchange(Word.Interval, Interval) != Interval) {
    Word.Stores.clear();
    Word.Loads.clear();
    Word.Atomics.clear();
  }

  unsigned Shift = Access.Addresses[Lane] % WordBytes * 8;
  Touch New = {&I, Order.now(Thread),
               maskTrailingOnes<uint32_t>(std::min(Access.Size, WordBytes) * 8)
                   << Shift,
               0, Access.Kind};
  auto Doubt = [&](Suspect::KindType Kind, Breach Load) {
    Past.Values.mark(I, Part, Lane, {Kind, Number, std::move(Load)});
  };
  bool IsUnwritten = !(Word.WrittenBits & New.Bits);

  if (Access.Kind == MemoryAccess::Load) {
    if (IsUnwritten)
      Doubt(Suspect::Unwritten, describe(New, nullptr));
    if (const Touch *Rival = findRace(Word.Atomics.all(), New))
      Doubt(Suspect::Polled, describe(New, Rival));
    Order.acquire(Thread, Number);
    if (const Touch *Rival = findRace(Word.Stores, New))
      Doubt(Suspect::Raced, describe(New, Rival));
    Word.Loads.add(New);
    return;
  }

  bool IsAtomic = true;
  if (Access.Kind == MemoryAccess::Store) {
    LaneWords Scratch;
    New.Value =
        X.read(I.Sources[Instruction::NumAddressParts], Part, Scratch)[Lane]
        << Shift;
    // An atomic store has no instruction of its own. One that releases follows
    // a fence, and one that frees a lock follows its thread's own atomic.
    IsAtomic = hasLane(Past.Fenced, Lane) ||
               any_of(Word.Atomics.all(), [&](const Touch &Old) {
                 return Old.When.Thread == Thread;
               });
  } else {
    using namespace MyGPU;
    Order.acquire(Thread, Number);
    if (IsUnwritten && is_contained({ATOM_EXCH_B32, ATOM_EXCH_B64,
                                     ATOMS_EXCH_B32, ATOMS_EXCH_B64},
                                    I.Opcode))
      Doubt(Suspect::Unwritten, describe(New, nullptr));
    else if (IsUnwritten && !UnwrittenUse)
      UnwrittenUse = describe(New, nullptr);
  }
  checkWrite(Word, New, IsAtomic);
  if (IsAtomic)
    Order.release(Thread, Number);
}

void BlockChecker::checkAccess(WarpHistory &Past) {
  const MemoryAccess &Access = X.lastStep().Access;
  for (unsigned Lane : LanesOf(Access.Shared))
    for (unsigned Part = 0; Part != divideCeil(Access.Size, WordBytes); ++Part)
      checkWord(Past, Lane, Part);
  if (Access.Kind != MemoryAccess::Load)
    Past.Fenced &= ~(Access.Shared | Access.Global);

  // A lock in global memory may guard shared memory. The numbers of its words
  // are above any of shared memory's.
  if (Access.Kind != MemoryAccess::Atomic && !Access.IsVolatile)
    return;
  for (unsigned Lane : LanesOf(Access.Global)) {
    unsigned Thread = X.warp().Index * NumLanes + Lane;
    if (Access.Kind != MemoryAccess::Store)
      Order.acquire(Thread, Access.Addresses[Lane] / WordBytes);
    if (Access.Kind != MemoryAccess::Load)
      Order.release(Thread, Access.Addresses[Lane] / WordBytes);
  }
}

void BlockChecker::endInterval(bool IsLast) {
  ++Interval;
  Order.reset(X.launch().ThreadsPerBlock);
  for (WarpHistory &Past : Warps)
    Past.Fenced = 0;
  if (!IsLast)
    return;
  for (WarpHistory &Past : Warps)
    Past.Values.clear();
  for (WordHistory &Word : Words)
    Word.WrittenBits = 0;
}

void BlockChecker::observe() {
  const Step &Last = X.lastStep();
  const Warp &W = X.warp();
  WarpHistory &Past = Warps[W.Index];
  // A bad value explains any fault that it goes on to cause.
  if (Suspects::Ref Used = Past.Values.follow(X)) {
    if (Used->Kind != Suspect::Unwritten) {
      X.raise(Used->Load);
      return;
    }
    if (!UnwrittenUse)
      UnwrittenUse = Used->Load;
  }
  bool IsOver = Last.ReleasedBarrier || W.Parent->hasFinished();
  if (UnwrittenUse && (IsOver || X.hasFaulted()))
    X.raise(*UnwrittenUse);
  if (X.hasFaulted())
    return;

  Order.tick();
  if (Last.Access.touchesMemory())
    checkAccess(Past);
  else if (Last.Access.Kind == MemoryAccess::Fence)
    Past.Fenced |= Last.Active;

  for (const Step::MetPart &Part : Last.Met) {
    Past.Fenced &= ~Part.Lanes;
    Order.meet(W.Index, Part.With, ~W.Lanes.live());
  }
  if (IsOver)
    endInterval(W.Parent->hasFinished());
}

void sim::addRaceChecker(Executor &Runner) {
  if (Runner.launch().SharedBytes)
    Runner.addObserver(std::make_unique<RaceChecker>());
}
