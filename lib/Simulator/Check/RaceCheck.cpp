//===-- RaceCheck.cpp - Compare an access with earlier ones ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RaceCheck.h"

using namespace llvm;
using namespace mygpu::sim;

static History::Ref read(History::Page &Page, History::Slot Which,
                         unsigned Cell) {
  const History::Ref *Refs = Page.find(Which);
  return Refs ? Refs[Cell] : 0;
}

static void erase(History::Page &Page, History::Slot Which, unsigned Cell) {
  if (History::Ref *Refs = Page.find(Which))
    Refs[Cell] = 0;
}

bool RaceCheck::storesTheSame(const Party &Old, const Piece &Part) const {
  auto ValueOf = [&](unsigned Lane) {
    std::array<uint32_t, WidestAccess / WordBytes> Words = {};
    const Operand &Data = New.At->Sources[Instruction::NumAddressParts];
    for (unsigned Word = 0;
         Data.Kind == Operand::PerThread && Word * WordBytes < New.Size; ++Word)
      Words[Word] = X.warp().Rows[Data.Index + Word][Lane];
    return bit_cast<std::array<uint8_t, WidestAccess>>(Words);
  };
  // An earlier lane of this very step has not reached memory yet.
  bool IsPending = Old == New && Old.Lane < Part.Lane &&
                   hasLane(X.active(), Old.Lane) &&
                   Located[Old.Lane] == Located[Part.Lane];
  auto Ours = ValueOf(Part.Lane);
  auto Theirs = IsPending ? ValueOf(Old.Lane) : Ours;
  return std::memcmp(&Ours[Part.Offset],
                     (IsPending ? Theirs.data() : Located[Part.Lane]) +
                         Part.Offset,
                     Part.Size) == 0;
}

/// Whether it matters that nothing orders \p Old, given that one of them
/// writes.
bool RaceCheck::conflicts(const Party &Old, const Piece &Part) const {
  if (Old.isPlain() && New.isPlain())
    return Old.Kind != MemoryAccess::Store || New.Kind != MemoryAccess::Store ||
           !storesTheSame(Old, Part);

  if (Old.isPlain() || New.isPlain()) {
    // Programs look at a word before they update it atomically, and either
    // value will do.
    const Event &Plain = Old.isPlain() ? Old : New;
    const Event &Strong = Old.isPlain() ? New : Old;
    return !Plain.IsPeek || Strong.Form == Strength::Volatile;
  }

  if (Old.Form == Strength::BlockAtomic || New.Form == Strength::BlockAtomic)
    return Old.Block != New.Block;
  // Volatile data is never stale in a cache, so only its writer needs a fence.
  return Old.Form == Strength::Volatile && Old.Kind == MemoryAccess::Store &&
         New.Form == Strength::Volatile && New.IsBlind &&
         Order.findFlaw(Old, New.Warp) != BlockOrder::Flaw::NoAcquire;
}

LLVM_ATTRIBUTE_NOINLINE void RaceCheck::resolve(const Party &Old,
                                                const Piece &Part) {
  if (conflicts(Old, Part))
    OnRace(Part.Lane, Part.Offset, Part.Size, Old);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void RaceCheck::compare(Ref Earlier,
                                                     const Piece &Part) {
  const Event &Old = Past.eventOf(Earlier);
  unsigned OldLane = History::laneOf(Earlier);
  if (Earlier && !Order.precedes(Old, OldLane, New.Warp, Part.Lane))
    resolve({Old, OldLane}, Part);
}

void RaceCheck::compareUpdates(History::Page &Page, unsigned Cell,
                               const Piece &Part) {
  Ref Latest = read(Page, History::Update, Cell);
  if (Observes && distanceOf(Latest, Part.Lane))
    Signal = {Past.eventOf(Latest), History::laneOf(Latest)};

  // What follows a strong load also follows the updates that it saw.
  auto HasSeenThem = [&](History::Slot Which) {
    Ref Each = read(Page, Which, Cell);
    const Event &Load = Past.eventOf(Each);
    return !Load.isPlain() && !Load.IsBlind &&
           Order.precedes(Load, History::laneOf(Each), New.Warp, Part.Lane);
  };
  if (New.isPlain() &&
      (HasSeenThem(History::Load) || HasSeenThem(History::FarLoad)))
    return;
  compare(Latest, Part);
  compare(read(Page, History::FarUpdate, Cell), Part);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE RaceCheck::Distance
RaceCheck::distanceOf(Ref Earlier, unsigned Lane) const {
  const Event &Old = Past.eventOf(Earlier);
  if (Order.isSettled(Old))
    return SameThread;
  if (Old.Block != New.Block)
    return SameGrid;
  if (Old.Warp != New.Warp)
    return SameBlock;
  return History::laneOf(Earlier) == Lane ? SameThread : SameWarp;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void RaceCheck::remember(History::Page &Page,
                                                      History::Slot Latest,
                                                      unsigned Cell,
                                                      unsigned Lane) {
  auto Far = History::Slot(Latest + 1);
  Ref Displaced = std::exchange(Page.make(Latest)[Cell], Self + Lane);
  if (!Displaced)
    return;
  unsigned Kept = read(Page, Far, Cell) >> History::RefBits;
  Distance Found = distanceOf(Displaced, Lane);
  if (Found && Found >= Kept)
    Page.make(Far)[Cell] = Displaced | Ref(Found) << History::RefBits;
  else if (Kept && Kept != SameGrid && Order.isSettled(Past.eventOf(Displaced)))
    erase(Page, Far, Cell);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
RaceCheck::checkCell(History::Page &Page, unsigned Cell, const Piece &Part) {
  compare(read(Page, History::Store, Cell), Part);
  bool HasUpdates = read(Page, History::Update, Cell);
  if (HasUpdates)
    compareUpdates(Page, Cell, Part);
  if (New.Kind == MemoryAccess::Load)
    return;

  for (History::Slot Which : {History::Load, History::FarLoad}) {
    Ref Load = read(Page, Which, Cell);
    compare(Load, Part);
    if (Load && (New.isPlain() || !Past.eventOf(Load).isPlain()))
      erase(Page, Which, Cell);
  }
  // What follows this access now follows those too.
  if (HasUpdates && (New.isPlain() || Observes)) {
    erase(Page, History::Update, Cell);
    erase(Page, History::FarUpdate, Cell);
  }
  if (New.isPlain())
    Page.make(History::Store)[Cell] = Self + Part.Lane;
  else
    remember(Page, History::Update, Cell, Part.Lane);
}

/// Scattered accesses miss the host's caches several times in a row. This lets
/// the misses of all lanes overlap.
void RaceCheck::prefetch(LaneMask Lanes, unsigned Size) {
  const uint64_t *Addresses = X.lastStep().Access.Addresses.data();
  History::Slot Latest = New.Kind == MemoryAccess::Load ? History::Load
                         : New.isPlain()                ? History::Store
                                                        : History::Update;
  PerLane<History::Page *> Pages;
  for (unsigned Lane : LanesOf(Lanes))
    __builtin_prefetch(Pages[Lane] = &Past.pageOf(Addresses[Lane], Size));
  auto CellOf = [&](unsigned Lane) {
    return Addresses[Lane] % History::Page::Bytes >> Pages[Lane]->shift();
  };
  for (unsigned Lane : LanesOf(Lanes))
    for (unsigned Which = 0; Which != History::NumSlots; ++Which)
      if (const Ref *Refs = Pages[Lane]->find(History::Slot(Which)))
        __builtin_prefetch(&Refs[CellOf(Lane)]);
  for (unsigned Lane : LanesOf(Lanes))
    __builtin_prefetch(&Past.eventOf(read(*Pages[Lane], Latest, CellOf(Lane))));
}

void RaceCheck::run(LaneMask Lanes, MemorySpace Space, unsigned Offset,
                    unsigned Size) {
  const uint64_t *Addresses = X.lastStep().Access.Addresses.data();
  const bool IsLoad = New.Kind == MemoryAccess::Load;
  // Any write races with one of two loads that are this far apart, so a third
  // adds nothing. Most loads are a third.
  const unsigned Enough = !New.isPlain() || Order.hasLaunchReleased() ? ~0U
                          : Space == MemorySpace::Shared ? SameBlock
                                                         : SameGrid;
  if (LaneMask Rest = Lanes & (Lanes - 1);
      Rest && Space == MemorySpace::Global &&
      (Addresses[firstLane(Lanes)] ^ Addresses[firstLane(Rest)]) >=
          History::Page::Bytes)
    prefetch(Lanes, Size);
  while (Lanes) {
    const uint64_t First = Addresses[firstLane(Lanes)];
    History::Page &Page = Past.pageOf(First, Size);
    const unsigned Shift = Page.shift();
    const unsigned NumCells = Size >> Shift;
    const bool MayRace =
        !IsLoad || Page.find(History::Store) || Page.find(History::Update);
    const Ref *Far = Page.find(History::FarLoad);
    for (; Lanes; Lanes &= Lanes - 1) {
      unsigned Lane = firstLane(Lanes);
      if ((Addresses[Lane] ^ First) >= History::Page::Bytes)
        break;
      unsigned Cell =
          (Addresses[Lane] + Offset) % History::Page::Bytes >> Shift;
      for (unsigned I = 0; I != NumCells; ++I, ++Cell) {
        if (MayRace)
          checkCell(Page, Cell, {Lane, Offset + (I << Shift), 1U << Shift});
        if (IsLoad && !(Far && Far[Cell] >> History::RefBits == Enough))
          remember(Page, History::Load, Cell, Lane);
      }
    }
  }
}
