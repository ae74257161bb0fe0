//===-- RaceCheck.cpp - Compare an access with earlier ones ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RaceCheck.h"

using namespace llvm;
using namespace mygpu::sim;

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
    return Plain.Kind != MemoryAccess::Load || Plain.IsBlind ||
           Strong.Form == Strength::Volatile;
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
  MutableArrayRef Updates(Page.find(History::Updates, Cell), 2);
  if (!Updates[0])
    return;
  if (Observes && distanceOf(Updates[0], Part.Lane))
    Signal = {Past.eventOf(Updates[0]), History::laneOf(Updates[0])};

  // What follows a strong load also follows the updates that it saw.
  if (const Ref *Loads = Page.find(History::Loads, Cell);
      Loads && New.isPlain())
    for (Ref Each : ArrayRef(Loads, 2))
      if (const Event &Load = Past.eventOf(Each);
          !Load.isPlain() && !Load.IsBlind &&
          Order.precedes(Load, History::laneOf(Each), New.Warp, Part.Lane))
        return;
  for (Ref Each : Updates)
    compare(Each, Part);
}

/// How few of the ways to synchronize would order \p Earlier before \p Lane.
LLVM_ATTRIBUTE_ALWAYS_INLINE unsigned
RaceCheck::distanceOf(Ref Earlier, unsigned Lane) const {
  const Event &Old = Past.eventOf(Earlier);
  if (!Earlier || Order.isSettled(Old))
    return 0;
  if (Old.Block != New.Block)
    return 3;
  return Old.Warp != New.Warp ? 2 : History::laneOf(Earlier) != Lane;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void RaceCheck::remember(Ref *Pair,
                                                      unsigned Lane) const {
  if (Pair[0] &&
      (!Pair[1] || distanceOf(Pair[0], Lane) >= distanceOf(Pair[1], Lane)))
    Pair[1] = Pair[0];
  Pair[0] = Self + Lane;
}

template <MemoryAccess::KindType Kind>
void RaceCheck::runAs(LaneMask Lanes, unsigned Offset, unsigned Size) {
  const PerLane<uint64_t> &Addresses = X.lastStep().Access.Addresses;
  for (unsigned Lane : LanesOf(Lanes)) {
    uint64_t Address = Addresses[Lane] + Offset;
    History::Page &Page = Past.pageOf(Address, Size);
    auto [Cell, NumCells] = Page.cellsOf(Address, Size);
    Piece Part = {Lane, Offset, Size >> countr_zero(NumCells)};
    for (; NumCells; --NumCells, ++Cell, Part.Offset += Part.Size) {
      if (const Ref *Store = Page.find(History::Store, Cell))
        compare(*Store, Part);
      Ref *Updates = Page.find(History::Updates, Cell);
      if (Updates)
        compareUpdates(Page, Cell, Part);
      if constexpr (Kind == MemoryAccess::Load) {
        remember(Page.make(History::Loads, Cell), Lane);
        continue;
      }

      if (Ref *Loads = Page.find(History::Loads, Cell)) {
        for (Ref &Load : MutableArrayRef(Loads, 2)) {
          compare(Load, Part);
          if (New.isPlain() || !Past.eventOf(Load).isPlain())
            Load = 0;
        }
      }
      // What follows this access now follows those too.
      if (Updates && (New.isPlain() || Observes))
        Updates[0] = Updates[1] = 0;
      if (New.isPlain())
        *Page.make(History::Store, Cell) = Self + Lane;
      else
        remember(Page.make(History::Updates, Cell), Lane);
    }
  }
}

void RaceCheck::run(LaneMask Lanes, unsigned Offset, unsigned Size) {
  if (New.Kind == MemoryAccess::Load)
    runAs<MemoryAccess::Load>(Lanes, Offset, Size);
  else
    runAs<MemoryAccess::Store>(Lanes, Offset, Size);
}
