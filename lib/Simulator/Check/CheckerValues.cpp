//===-- CheckerValues.cpp - Bounds, and unwritten memory ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// Those of \p Lanes whose access has a byte that is not written.
static LaneMask findUnwritten(const WrittenBytes &Written,
                              const MemoryAccess &Access, LaneMask Lanes) {
  LaneMask Found = 0;
  for (unsigned Lane : LanesOf(Lanes))
    Found |= LaneMask(Written.missing(Access.Addresses[Lane], Access.Size) != 0)
             << Lane;
  return Found;
}

/// Returns those of \p Lanes whose address is in [Begin, End).
MYGPU_INLINE static LaneMask findWithin(const uint64_t *Addresses,
                                        uint64_t Begin, uint64_t End,
                                        LaneMask Lanes) {
  LaneMask Found = 0;
  for (Slice Part : SlicesOf(Lanes)) {
    uint64_t Here = 0;
    for (size_t I = 0; I != SliceLanes; ++I)
      Here |= uint64_t(Addresses[Part.First + I] - Begin < End - Begin) << I;
    Found |= Part.inWarp(Here);
  }
  return Found & Lanes;
}

const Checker::Span &Checker::spanAt(uint64_t Address) {
  auto Holds = [&](const Span &Each) {
    return Address - Each.Begin < Each.End - Each.Begin;
  };
  if (const Span *Known = find_if(Spans, Holds); Known != Spans.end())
    return *Known;

  // The machine's memory is whole words, which a narrow atomic needs.
  auto [Before, After] = X.options().Allocated->around(Address);
  uint64_t End = Before ? alignTo(Before->end(), WordBytes) : 0;
  return Spans[NumSpansFound++ % Spans.size()] =
             Address < End
                 ? Span{Before->Address, End, Before->Freed ? nullptr : Before}
                 : Span{End, After ? After->Address : UINT64_MAX};
}

/// An atomic on one or two bytes is a loop that swaps their whole word.
static bool mayBeNarrowAtomic(const Event &What, const LoadTraits *Traits) {
  return What.Size == WordBytes && Traits &&
         (What.Kind == MemoryAccess::Atomic || Traits->FeedsSwap);
}

/// \p Missing has a bit for each byte of the access.
void Checker::onUnwritten(const Access &A, unsigned Lane, unsigned Missing) {
  using namespace MyGPU;
  const Event &What = A.What;
  Suspicion Found = suspect(KernelFault::Uninitialized, A, Lane);
  bool IsWhole = Missing == maskTrailingOnes<unsigned>(What.Size);
  // The rest of a narrow atomic's word is only put back.
  if (!IsWhole && mayBeNarrowAtomic(What, A.Traits))
    return;
  if (What.Kind == MemoryAccess::Atomic &&
      !is_contained({ATOM_EXCH_B32, ATOM_EXCH_B64, ATOMG_EXCH_B32,
                     ATOMG_EXCH_B64, ATOMS_EXCH_B32, ATOMS_EXCH_B64,
                     ATOM_BLOCK_EXCH_B32, ATOM_BLOCK_EXCH_B64,
                     ATOMG_BLOCK_EXCH_B32, ATOMG_BLOCK_EXCH_B64},
                    What.At->Opcode))
    return Findings.report(Found);
  // The stack also holds what the compiler knows to be undefined.
  Mark Doubt = Findings.doubt(IsWhole && Found.Space != MemorySpace::Private
                                  ? Mark::Unwritten
                                  : Mark::Padding,
                              Found);
  for (unsigned Word = 0; Missing; ++Word, Missing >>= WordBytes)
    if (Missing & maskTrailingOnes<unsigned>(WordBytes))
      A.Values.markResult(*What.At, Word, Lane, Doubt);
}

/// The bytes of an access whose words still have their first value.
static unsigned findPoison(const uint8_t *Bytes, unsigned Size) {
  Bytes -= reinterpret_cast<uintptr_t>(Bytes) % WordBytes;
  unsigned Missing = 0;
  for (unsigned Offset = 0; Offset < Size; Offset += WordBytes)
    if (std::memcmp(Bytes + Offset, &Allocations::Poison, WordBytes) == 0)
      Missing |= maskTrailingOnes<unsigned>(WordBytes) << Offset;
  return Missing & maskTrailingOnes<unsigned>(Size);
}

void Checker::checkGlobal(const Access &A, LaneMask Lanes) {
  const unsigned Size = A.What.Size;
  if (Stored)
    for (unsigned Word = 0; Word * WordBytes < Size; ++Word)
      for (unsigned Lane : LanesOf(Lanes))
        if (Mark Data = (*Stored)[Word][Lane]; Data.severity() > Mark::Padding)
          Findings.onUse(Lane, Data);

  const Allocations *Allocated = X.options().Allocated;
  if (!Allocated)
    return;
  if (uint64_t Now = Allocated->version();
      std::exchange(SpansVersion, Now) != Now)
    Spans = {};
  const uint64_t *Addresses = X.lastStep().Access.Addresses.data();
  while (Lanes) {
    const Span &Found = spanAt(Addresses[firstLane(Lanes)]);
    LaneMask Within =
        Vectorized<findWithin>::get()(Addresses, Found.Begin, Found.End, Lanes);
    Lanes &= ~Within;
    if (Found.Allocation)
      checkAllocation(A, *Found.Allocation, Within);
  }
}

void Checker::checkAllocation(const Access &A,
                              const Allocations::Record &Holder,
                              LaneMask Lanes) {
  const Event &What = A.What;
  // An access that leaves the last word has faulted.
  for (unsigned Lane : LanesOf(Holder.end() % WordBytes ? Lanes : 0)) {
    uint64_t Address = X.lastStep().Access.Addresses[Lane];
    if (Address + What.Size <= Holder.end() ||
        mayBeNarrowAtomic(What, A.Traits))
      continue;
    Findings.report(suspect(KernelFault::BadAddress, A, Lane));
    if (Address >= Holder.end())
      Lanes &= ~laneBit(Lane);
  }

  if (Holder.Written)
    checkWritten(A, *Holder.Written, Lanes);
  else if (Holder.IsPoisoned && What.Kind != MemoryAccess::Store)
    for (unsigned Lane : LanesOf(Lanes))
      if (unsigned Missing = findPoison(A.Located[Lane], What.Size))
        onUnwritten(A, Lane, Missing);
}

void Checker::checkWritten(const Access &A, WrittenBytes &Written,
                           LaneMask Lanes) {
  if (Written.isWhole())
    return;
  const MemoryAccess &Made = X.lastStep().Access;
  Lanes = findUnwritten(Written, Made, Lanes);
  if (Made.Kind != MemoryAccess::Store)
    for (unsigned Lane : LanesOf(Lanes))
      onUnwritten(A, Lane, Written.missing(Made.Addresses[Lane], Made.Size));
  if (Made.Kind == MemoryAccess::Load)
    return;
  while (Lanes) {
    // Neighbouring lanes mostly write neighbouring bytes.
    uint64_t Begin = Made.Addresses[firstLane(Lanes)], End = Begin;
    for (; Lanes && Made.Addresses[firstLane(Lanes)] == End; Lanes &= Lanes - 1)
      End += Made.Size;
    Written.assign(Begin, End - Begin, true);
  }
}

void Checker::followShared(const Access &A, LaneMask Lanes) {
  const Event &What = A.What;
  std::vector<Mark> &Marks = A.Home.Marks;
  checkWritten(A, A.Home.Written, Lanes);
  if (Marks.empty() && !Stored)
    return;
  for (unsigned Lane : LanesOf(Lanes)) {
    uint64_t Address = X.lastStep().Access.Addresses[Lane];
    for (unsigned Word = 0; Word * WordBytes < What.Size; ++Word) {
      Mark Data = Stored ? (*Stored)[Word][Lane] : Mark();
      // A tile may have unwritten edges that are never used.
      if (Data.severity() == Mark::Raced ||
          (Data && What.Kind == MemoryAccess::Atomic))
        Findings.onUse(Lane, std::exchange(Data, {}));
      if (Data)
        Marks.resize(X.launch().SharedBytes);
      if (Marks.empty())
        continue;
      MutableArrayRef Kept(&Marks[Address + Word * WordBytes],
                           std::min<size_t>(What.Size, WordBytes));
      if (What.Kind == MemoryAccess::Store)
        fill(Kept, Data);
      else if (const Mark *Found =
                   find_if(Kept, [](Mark Each) { return bool(Each); });
               Found != Kept.end())
        A.Values.markResult(*What.At, Word, Lane,
                            all_of(Kept, [](Mark Each) { return bool(Each); })
                                ? *Found
                                : Mark(Mark::Padding, Found->site()));
    }
  }
}

void Checker::followPrivate(const Access &A, LaneMask Lanes) {
  const Event &What = A.What;
  PrivateMemory &Stacks = A.Home.Warps[What.Warp].Stacks;
  for (unsigned Lane : LanesOf(Lanes)) {
    uint8_t *Words = Stacks.at(
        Lane, alignDown(X.lastStep().Access.Addresses[Lane], WordBytes));
    for (unsigned Word = 0; Word * WordBytes < What.Size; ++Word) {
      uint32_t Bits = Stored ? (*Stored)[Word][Lane].bits() : 0;
      if (What.Kind != MemoryAccess::Load) {
        std::memcpy(Words + Word * WordBytes, &Bits, WordBytes);
        continue;
      }
      std::memcpy(&Bits, Words + Word * WordBytes, WordBytes);
      if (Bits == JunkWord)
        onUnwritten(A, Lane, 1U << Word * WordBytes);
      else if (Bits)
        A.Values.markResult(*What.At, Word, Lane, Mark(Bits));
    }
  }
}
