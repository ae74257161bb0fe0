//===-- RaceChecker.cpp - Find races in shared memory ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Two threads race if they touch the same byte, one of them writes, and
/// nothing orders them. That does not depend on which ran first, so one run in
/// any mode finds it. docs/how-to/debugging.md has the rules.
///
/// This is a happens-before detector with shadow memory, in the manner of
/// ThreadSanitizer (Serebryany and Iskhodzhanov, WBIA 2009).
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Observers.h"
#include "ShadowMemory.h"
#include "TaintTracker.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

constexpr unsigned WordBytes = sizeof(uint32_t);

struct ShadowWarp {
  TaintTracker Values;
  /// The lanes that have passed a fence, and not yet stored or synchronized.
  LaneMask Fenced = 0;
};

/// Follows whichever block is in one of the machine's places.
class BlockChecker {
public:
  explicit BlockChecker(Executor &X);

  void observe();

private:
  void checkAccess(ShadowWarp &Shadow);
  ShadowAccess accessOf(unsigned Lane, unsigned Part) const;
  void checkLoad(uint32_t Number, const ShadowAccess &New);
  void checkWrite(uint32_t Number, const ShadowAccess &New);
  void checkEarlierLoads(uint32_t Number, const ShadowAccess &Store);
  void taint(Taint::KindType Kind, uint32_t Number, const ShadowAccess &New,
             const ShadowAccess *Conflict = nullptr);
  void endInterval(bool IsLast);

  TaintTracker::Origins originOf(const ShadowAccess &Load);
  bool isRace(const ShadowAccess &Old, const ShadowAccess &New) const;
  const ShadowAccess *findRace(ArrayRef<ShadowAccess> Earlier,
                               const ShadowAccess &New) const;
  Violation describe(const ShadowAccess &New,
                     const ShadowAccess *Conflict) const;

  Executor &X;
  const unsigned NumLanes;
  std::vector<ShadowWord> Words;
  std::vector<ShadowWarp> Warps;
  VectorClocks Clocks;
  DenseMap<std::pair<const Instruction *, unsigned>, unsigned> LoadNumbers;
  /// Counts barriers.
  uint64_t Interval = 1;
  /// It waits for the next barrier, in case the write is only late: that is a
  /// race, and has two lines to name.
  std::optional<Violation> UnwrittenUse;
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
    : X(X), NumLanes(X.launch().Machine.WarpSize),
      Words(divideCeil(X.launch().SharedBytes, WordBytes)),
      Warps(X.launch().WarpsPerBlock, {TaintTracker(NumLanes)}),
      Clocks(NumLanes) {
  Clocks.reset(X.launch().ThreadsPerBlock);
}

TaintTracker::Origins BlockChecker::originOf(const ShadowAccess &Load) {
  auto Entry =
      LoadNumbers.try_emplace({Load.At, Load.Part}, LoadNumbers.size());
  return rotl(TaintTracker::Origins(1), int(Entry.first->second));
}

/// Two stores of one value do not race: either order leaves the same.
bool BlockChecker::isRace(const ShadowAccess &Old,
                          const ShadowAccess &New) const {
  uint32_t Disputed = Old.Bits & New.Bits;
  if (Old.Kind == MemoryAccess::Store && New.Kind == MemoryAccess::Store)
    Disputed &= Old.Value ^ New.Value;
  return Disputed && !Clocks.happensBefore(Old.When, New.When.Thread);
}

const ShadowAccess *BlockChecker::findRace(ArrayRef<ShadowAccess> Earlier,
                                           const ShadowAccess &New) const {
  const ShadowAccess *Found = find_if(
      Earlier, [&](const ShadowAccess &Old) { return isRace(Old, New); });
  return Found == Earlier.end() ? nullptr : Found;
}

/// With no \p Conflict, the fault is that nothing wrote the bytes.
Violation BlockChecker::describe(const ShadowAccess &New,
                                 const ShadowAccess *Conflict) const {
  const MemoryAccess &Access = X.lastStep().Access;
  unsigned Lane = New.When.Thread % NumLanes;
  std::string What =
      formatv("the {0}-byte {1} at shared address {2:x}", Access.Size,
              MemoryAccess::nameOf(New.Kind), Access.Addresses[Lane]);
  if (!Conflict)
    return {X.warp(), *New.At, Lane,
            What + " reads uninitialized memory, which nothing has written"};
  Dim3 Other = unflatten(Conflict->When.Thread, X.launch().Block);
  return {X.warp(), *New.At, Lane,
          formatv("race: nothing orders {0} after the {1} by thread ({2:$[,]})",
                  What, MemoryAccess::nameOf(Conflict->Kind),
                  make_range(Other.begin(), Other.end())),
          Conflict->At};
}

void BlockChecker::taint(Taint::KindType Kind, uint32_t Number,
                         const ShadowAccess &New,
                         const ShadowAccess *Conflict) {
  Warps[X.warp().Index].Values.taint(*New.At, New.Part,
                                     New.When.Thread % NumLanes,
                                     {Kind, Number, describe(New, Conflict)});
}

void BlockChecker::checkLoad(uint32_t Number, const ShadowAccess &New) {
  ShadowWord &Word = Words[Number];
  if (!(Word.WrittenBits & New.Bits)) {
    bool IsPadding =
        any_of(ArrayRef(Words).slice(Number - New.Part,
                                     X.lastStep().Access.Size / WordBytes),
               [](const ShadowWord &Each) { return Each.WrittenBits != 0; });
    taint(IsPadding ? Taint::Padding : Taint::Unwritten, Number, New);
  }
  if (const ShadowAccess *Conflict = findRace(Word.Atomics.all(), New))
    taint(Taint::Polled, Number, New, Conflict);
  Clocks.acquire(New.When.Thread, Number);
  if (const ShadowAccess *Conflict = findRace(Word.Stores, New))
    taint(Taint::Raced, Number, New, Conflict);
  Warps[X.warp().Index].Values.setOrigin(
      *New.At, New.Part, New.When.Thread % NumLanes, originOf(New));
  Word.Loads.add(New);
}

void BlockChecker::checkEarlierLoads(uint32_t Number,
                                     const ShadowAccess &Store) {
  for (const ShadowAccess &Load : Words[Number].Loads.all()) {
    if (X.hasFaulted() || !isRace(Load, Store))
      continue;
    TaintTracker &Values = Warps[Load.When.Thread / NumLanes].Values;
    unsigned Lane = Load.When.Thread % NumLanes;
    if (Values.hasUsed(Lane, originOf(Load)))
      X.raise(describe(Store, &Load));
    else
      Values.taintAllFrom(Lane, originOf(Load), [&] {
        return Taint{Taint::Raced, Number, describe(Store, &Load)};
      });
  }
}

void BlockChecker::checkWrite(uint32_t Number, const ShadowAccess &New) {
  using namespace MyGPU;
  ShadowWord &Word = Words[Number];
  unsigned Thread = New.When.Thread;
  bool IsAtomic = New.Kind == MemoryAccess::Atomic;
  if (IsAtomic)
    Clocks.acquire(Thread, Number);
  if (IsAtomic && !(Word.WrittenBits & New.Bits)) {
    if (is_contained(
            {ATOM_EXCH_B32, ATOM_EXCH_B64, ATOMS_EXCH_B32, ATOMS_EXCH_B64},
            New.At->Opcode))
      taint(Taint::Unwritten, Number, New);
    else if (!UnwrittenUse)
      UnwrittenUse = describe(New, nullptr);
  }
  Word.WrittenBits |= New.Bits;

  // An atomic store has no instruction of its own. One that releases follows a
  // fence, and one that frees a lock follows its thread's own atomic.
  IsAtomic = IsAtomic ||
             hasLane(Warps[X.warp().Index].Fenced, Thread % NumLanes) ||
             any_of(Word.Atomics.all(), [&](const ShadowAccess &Old) {
               return Old.When.Thread == Thread;
             });
  const ShadowAccess *Conflict = findRace(Word.Stores, New);
  if (!Conflict && !IsAtomic)
    Conflict = findRace(Word.Atomics.all(), New);
  if (Conflict && !X.hasFaulted())
    X.raise(describe(New, Conflict));

  // Earlier loads do not count against an atomic, because they may be polls.
  if (IsAtomic) {
    Word.Atomics.add(New);
    Clocks.release(Thread, Number);
  } else {
    checkEarlierLoads(Number, New);
    Word.addStore(New);
  }
}

/// Word \p Part of what \p Lane has just accessed.
ShadowAccess BlockChecker::accessOf(unsigned Lane, unsigned Part) const {
  const Instruction &I = X.instruction();
  const MemoryAccess &Access = X.lastStep().Access;
  unsigned Shift = Access.Addresses[Lane] % WordBytes * 8;
  auto Bits = maskTrailingOnes<uint32_t>(std::min(Access.Size, WordBytes) * 8);
  uint32_t Value = 0;
  if (LaneWords Scratch; Access.Kind == MemoryAccess::Store)
    Value =
        X.read(I.Sources[Instruction::NumAddressParts], Part, Scratch)[Lane];
  return {&I,
          Clocks.now(X.warp().Index * NumLanes + Lane),
          Bits << Shift,
          Value << Shift,
          Access.Kind,
          uint8_t(Part)};
}

void BlockChecker::checkAccess(ShadowWarp &Shadow) {
  const MemoryAccess &Access = X.lastStep().Access;
  for (unsigned Lane : LanesOf(Access.Shared)) {
    for (unsigned Part = 0; Part * WordBytes < Access.Size; ++Part) {
      uint32_t Number = Access.Addresses[Lane] / WordBytes + Part;
      Words[Number].enter(Interval);
      if (Access.Kind == MemoryAccess::Load)
        checkLoad(Number, accessOf(Lane, Part));
      else
        checkWrite(Number, accessOf(Lane, Part));
    }
  }
  if (Access.Kind != MemoryAccess::Load)
    Shadow.Fenced &= ~(Access.Shared | Access.Global);

  // A lock in global memory may guard shared memory. The numbers of its words
  // are above any of shared memory's.
  if (Access.isPlain())
    return;
  for (unsigned Lane : LanesOf(Access.Global)) {
    unsigned Thread = X.warp().Index * NumLanes + Lane;
    if (Access.Kind != MemoryAccess::Store)
      Clocks.acquire(Thread, Access.Addresses[Lane] / WordBytes);
    if (Access.Kind != MemoryAccess::Load)
      Clocks.release(Thread, Access.Addresses[Lane] / WordBytes);
  }
}

void BlockChecker::endInterval(bool IsLast) {
  ++Interval;
  Clocks.reset(X.launch().ThreadsPerBlock);
  for (ShadowWarp &Shadow : Warps)
    Shadow.Fenced = 0;
  if (!IsLast)
    return;
  for (ShadowWarp &Shadow : Warps)
    Shadow.Values.clear();
  for (ShadowWord &Word : Words)
    Word.WrittenBits = 0;
}

void BlockChecker::observe() {
  const Step &Last = X.lastStep();
  const Warp &W = X.warp();
  ShadowWarp &Shadow = Warps[W.Index];
  // A bad value explains any fault that it goes on to cause.
  if (TaintTracker::Ref Used = Shadow.Values.propagate(X)) {
    if (Used->Kind != Taint::Unwritten) {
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

  Clocks.tick();
  if (Last.Access.touchesMemory())
    checkAccess(Shadow);
  else if (Last.Access.Kind == MemoryAccess::Fence)
    Shadow.Fenced |= Last.Active;

  for (const Step::CollectivePart &Part : Last.Collectives) {
    Shadow.Fenced &= ~Part.Lanes;
    Clocks.synchronize(W.Index, Part.With, ~W.Lanes.live());
  }
  if (IsOver)
    endInterval(W.Parent->hasFinished());
}

void sim::addRaceChecker(Executor &Runner) {
  if (Runner.launch().SharedBytes)
    Runner.addObserver(std::make_unique<RaceChecker>());
}
