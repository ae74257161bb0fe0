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
#include "WordHistory.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

constexpr unsigned WordBytes = sizeof(uint32_t);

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
  Touch touchOf(unsigned Lane, unsigned Part) const;
  void checkLoad(uint32_t Number, const Touch &New);
  void checkWrite(uint32_t Number, const Touch &New);
  void checkEarlierLoads(uint32_t Number, const Touch &Store);
  void doubt(Suspect::KindType Kind, uint32_t Number, const Touch &New,
             const Touch *Rival = nullptr);
  void endInterval(bool IsLast);

  Suspects::Origins originOf(const Touch &Load);
  bool isRace(const Touch &Old, const Touch &New) const;
  const Touch *findRace(ArrayRef<Touch> Earlier, const Touch &New) const;
  Breach describe(const Touch &New, const Touch *Rival) const;

  Executor &X;
  std::vector<WordHistory> Words;
  std::vector<WarpHistory> Warps;
  ThreadOrder Order;
  DenseMap<std::pair<const Instruction *, unsigned>, unsigned> LoadNumbers;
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

BlockChecker::BlockChecker(Executor &X)
    : X(X), Words(divideCeil(X.launch().SharedBytes, WordBytes)),
      Warps(X.launch().WarpsPerBlock) {
  Order.reset(X.launch().ThreadsPerBlock);
}

Suspects::Origins BlockChecker::originOf(const Touch &Load) {
  auto Entry =
      LoadNumbers.try_emplace({Load.At, Load.Part}, LoadNumbers.size());
  return rotl(Suspects::Origins(1), int(Entry.first->second));
}

/// Two stores of one value do not race: either order leaves the same.
bool BlockChecker::isRace(const Touch &Old, const Touch &New) const {
  uint32_t Disputed = Old.Bits & New.Bits;
  if (Old.Kind == MemoryAccess::Store && New.Kind == MemoryAccess::Store)
    Disputed &= Old.Value ^ New.Value;
  return Disputed && !Order.precedes(Old.When, New.When.Thread);
}

const Touch *BlockChecker::findRace(ArrayRef<Touch> Earlier,
                                    const Touch &New) const {
  const Touch *Found =
      find_if(Earlier, [&](const Touch &Old) { return isRace(Old, New); });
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

void BlockChecker::doubt(Suspect::KindType Kind, uint32_t Number,
                         const Touch &New, const Touch *Rival) {
  Warps[X.warp().Index].Values.doubt(*New.At, New.Part,
                                     New.When.Thread % NumLanes,
                                     {Kind, Number, describe(New, Rival)});
}

void BlockChecker::checkLoad(uint32_t Number, const Touch &New) {
  WordHistory &Word = Words[Number];
  if (!(Word.WrittenBits & New.Bits)) {
    bool IsPadding =
        any_of(ArrayRef(Words).slice(Number - New.Part,
                                     X.lastStep().Access.Size / WordBytes),
               [](const WordHistory &Each) { return Each.WrittenBits != 0; });
    doubt(IsPadding ? Suspect::Padding : Suspect::Unwritten, Number, New);
  }
  if (const Touch *Rival = findRace(Word.Atomics.all(), New))
    doubt(Suspect::Polled, Number, New, Rival);
  Order.acquire(New.When.Thread, Number);
  if (const Touch *Rival = findRace(Word.Stores, New))
    doubt(Suspect::Raced, Number, New, Rival);
  Warps[X.warp().Index].Values.setOrigin(
      *New.At, New.Part, New.When.Thread % NumLanes, originOf(New));
  Word.Loads.add(New);
}

void BlockChecker::checkEarlierLoads(uint32_t Number, const Touch &Store) {
  for (const Touch &Load : Words[Number].Loads.all()) {
    if (X.hasFaulted() || !isRace(Load, Store))
      continue;
    Suspects &Values = Warps[Load.When.Thread / NumLanes].Values;
    unsigned Lane = Load.When.Thread % NumLanes;
    if (Values.hasUsed(Lane, originOf(Load)))
      X.raise(describe(Store, &Load));
    else
      Values.doubtAllFrom(Lane, originOf(Load), [&] {
        return Suspect{Suspect::Raced, Number, describe(Store, &Load)};
      });
  }
}

void BlockChecker::checkWrite(uint32_t Number, const Touch &New) {
  using namespace MyGPU;
  WordHistory &Word = Words[Number];
  unsigned Thread = New.When.Thread;
  bool IsAtomic = New.Kind == MemoryAccess::Atomic;
  if (IsAtomic)
    Order.acquire(Thread, Number);
  if (IsAtomic && !(Word.WrittenBits & New.Bits)) {
    if (is_contained(
            {ATOM_EXCH_B32, ATOM_EXCH_B64, ATOMS_EXCH_B32, ATOMS_EXCH_B64},
            New.At->Opcode))
      doubt(Suspect::Unwritten, Number, New);
    else if (!UnwrittenUse)
      UnwrittenUse = describe(New, nullptr);
  }
  Word.WrittenBits |= New.Bits;

  // An atomic store has no instruction of its own. One that releases follows a
  // fence, and one that frees a lock follows its thread's own atomic.
  IsAtomic =
      IsAtomic || hasLane(Warps[X.warp().Index].Fenced, Thread % NumLanes) ||
      any_of(Word.Atomics.all(),
             [&](const Touch &Old) { return Old.When.Thread == Thread; });
  const Touch *Rival = findRace(Word.Stores, New);
  if (!Rival && !IsAtomic)
    Rival = findRace(Word.Atomics.all(), New);
  if (Rival && !X.hasFaulted())
    X.raise(describe(New, Rival));

  // Earlier loads do not count against an atomic, because they may be polls.
  if (IsAtomic) {
    Word.Atomics.add(New);
    Order.release(Thread, Number);
  } else {
    checkEarlierLoads(Number, New);
    Word.addStore(New);
  }
}

/// Word \p Part of what \p Lane has just accessed.
Touch BlockChecker::touchOf(unsigned Lane, unsigned Part) const {
  const Instruction &I = X.instruction();
  const MemoryAccess &Access = X.lastStep().Access;
  unsigned Shift = Access.Addresses[Lane] % WordBytes * 8;
  auto Bits = maskTrailingOnes<uint32_t>(std::min(Access.Size, WordBytes) * 8);
  uint32_t Value = 0;
  if (LaneWords Scratch; Access.Kind == MemoryAccess::Store)
    Value =
        X.read(I.Sources[Instruction::NumAddressParts], Part, Scratch)[Lane];
  return {&I,
          Order.now(X.warp().Index * NumLanes + Lane),
          Bits << Shift,
          Value << Shift,
          Access.Kind,
          uint8_t(Part)};
}

void BlockChecker::checkAccess(WarpHistory &Past) {
  const MemoryAccess &Access = X.lastStep().Access;
  for (unsigned Lane : LanesOf(Access.Shared)) {
    for (unsigned Part = 0; Part * WordBytes < Access.Size; ++Part) {
      uint32_t Number = Access.Addresses[Lane] / WordBytes + Part;
      Words[Number].enter(Interval);
      if (Access.Kind == MemoryAccess::Load)
        checkLoad(Number, touchOf(Lane, Part));
      else
        checkWrite(Number, touchOf(Lane, Part));
    }
  }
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
      X.raise(Used->Fault);
      return;
    }
    if (!UnwrittenUse)
      UnwrittenUse = Used->Fault;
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
