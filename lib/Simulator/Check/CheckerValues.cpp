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

const Allocations::Record *Checker::allocationAt(uint64_t Address) {
  auto Holds = [&](const Span &Each) {
    return Address - Each.Begin < Each.End - Each.Begin;
  };
  if (LLVM_LIKELY(Holds(Spans[LastSpan])))
    return Spans[LastSpan].Allocation.get();
  LastSpan = find_if(Spans, Holds) - Spans.begin();
  if (LastSpan != Spans.size())
    return Spans[LastSpan].Allocation.get();

  // The machine's memory is whole words, which a narrow atomic needs.
  auto [Before, After] = X.options().Allocated->around(Address);
  uint64_t End = Before ? alignTo(Before->end(), WordBytes) : 0;
  LastSpan = NumSpansFound++ % Spans.size();
  if (Address < End)
    Spans[LastSpan] = {Before->Address, End, Before->Freed ? nullptr : Before};
  else
    Spans[LastSpan] = {End, After ? After->Address : UINT64_MAX};
  return Spans[LastSpan].Allocation.get();
}

/// An atomic on one or two bytes is a loop that swaps their whole word.
static bool mayBeNarrowAtomic(const Event &What, const LoadTraits *Traits) {
  return What.Size == WordBytes && Traits &&
         (What.Kind == MemoryAccess::Atomic || Traits->FeedsAtomic);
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
  for (unsigned Lane : LanesOf(Lanes)) {
    uint64_t Address = X.lastStep().Access.Addresses[Lane];
    const Allocations::Record *Holder = allocationAt(Address);
    if (!Holder)
      continue;
    if (LLVM_UNLIKELY(Address + Size > Holder->end())) {
      bool IsOutside = Address >= Holder->end();
      if (IsOutside || !mayBeNarrowAtomic(A.What, A.Traits))
        Findings.report(suspect(KernelFault::BadAddress, A, Lane));
      if (IsOutside)
        continue;
    }
    unsigned Missing = Holder->Written ? Holder->Written->missing(Address, Size)
                       : Holder->IsPoisoned ? findPoison(A.Located[Lane], Size)
                                            : 0;
    if (Missing && A.What.Kind != MemoryAccess::Store)
      onUnwritten(A, Lane, Missing);
    if (Missing && A.What.Kind != MemoryAccess::Load && Holder->Written)
      Holder->Written->add(Address, Size);
  }
}

void Checker::followShared(const Access &A, LaneMask Lanes) {
  const Event &What = A.What;
  std::vector<Mark> &Marks = A.Home.Marks;
  for (unsigned Lane : LanesOf(Lanes)) {
    uint64_t Address = X.lastStep().Access.Addresses[Lane];
    if (unsigned Missing = A.Home.Written.missing(Address, What.Size)) {
      if (What.Kind != MemoryAccess::Store)
        onUnwritten(A, Lane, Missing);
      if (What.Kind != MemoryAccess::Load)
        A.Home.Written.add(Address, What.Size);
    }
    if (Marks.empty() && !Stored)
      continue;

    for (unsigned Word = 0; Word * WordBytes < What.Size; ++Word) {
      Mark Data = Stored ? (*Stored)[Word][Lane] : Mark();
      // A tile may have unwritten edges that are never used. A neighbour may
      // have the rest of the word, so a narrow store keeps no doubt.
      if (Data.severity() == Mark::Raced ||
          (Data && What.Kind == MemoryAccess::Atomic))
        Findings.onUse(Lane, std::exchange(Data, {}));
      if (Data)
        Marks.resize(divideCeil(X.launch().SharedBytes, WordBytes));
      if (Marks.empty())
        continue;
      Mark &Kept = Marks[Address / WordBytes + Word];
      if (What.Kind == MemoryAccess::Store)
        Kept = What.Size < WordBytes ? Mark() : Data;
      else if (Kept)
        A.Values.markResult(*What.At, Word, Lane, Kept);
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
