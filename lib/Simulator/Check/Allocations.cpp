//===-- Allocations.cpp - What a program has allocated --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Allocations.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MemAlloc.h"
#include <algorithm>

using namespace llvm;
using namespace mygpu;

/// Chosen. A use of memory that was freed longer ago is only out of bounds.
constexpr size_t MaxFreedRecords = 1 << 16;

WrittenBytes::WrittenBytes(uint64_t Address, uint64_t Size)
    : FirstChunk(Address / ChunkBytes), End(Address + Size),
      WrittenUpTo(Address),
      // Pages that are never touched then cost nothing.
      Chunks(static_cast<Chunk *>(
                 safe_calloc(Size / ChunkBytes + 2, sizeof(Chunk))),
             std::free) {}

void WrittenBytes::assign(uint64_t Address, uint64_t Size, bool AreWritten) {
  Size = std::min(Size, End - Address);
  if (uint64_t Known = WrittenUpTo; Address <= Known)
    WrittenUpTo.store(AreWritten ? std::max(Known, Address + Size) : Address,
                      std::memory_order_relaxed);
  while (Size) {
    unsigned Offset = Address % ChunkBytes;
    unsigned Count = std::min<uint64_t>(Size, ChunkBytes - Offset);
    unsigned Bits = ((1U << Count) - 1) << Offset;
    if (Count == ChunkBytes)
      chunkOf(Address).store(AreWritten ? Bits : 0, std::memory_order_relaxed);
    else if (AreWritten)
      chunkOf(Address) |= Bits;
    else
      chunkOf(Address) &= ~Bits;
    Address += Count;
    Size -= Count;
  }
}

uint64_t WrittenBytes::lengthOfRun(uint64_t Address, uint64_t Size) const {
  unsigned Flip = missing(Address, 1) ? ~0U : 0;
  uint64_t Length = 0;
  while (Length < Size) {
    unsigned Count = ChunkBytes - (Address + Length) % ChunkBytes;
    unsigned Alike = countr_zero(missing(Address + Length, Count) ^ Flip);
    Length += std::min(Alike, Count);
    if (Alike < Count)
      break;
  }
  return std::min(Length, Size);
}

void Allocations::add(uint64_t Address, uint64_t Size, Contents Initial,
                      Place Made) {
  Record New = {Address, Size, std::move(Made)};
  New.IsPoisoned = Initial == Contents::Poisoned;
  if (Initial == Contents::Unwritten)
    New.Written = std::make_unique<WrittenBytes>(Address, Size);

  // The host uses its addresses again.
  std::scoped_lock Lock(Mutex);
  auto First = Records.lower_bound(Address);
  if (First != Records.begin() && std::prev(First)->second->end() > Address)
    --First;
  Records.erase(First, Records.lower_bound(Address + Size));
  Records[Address] = std::make_shared<Record>(std::move(New));
  ++Version;
}

void Allocations::free(uint64_t Address, Place Freed) {
  std::scoped_lock Lock(Mutex);
  auto Found = Records.find(Address);
  if (Found == Records.end())
    return;
  const Record &Old = *Found->second;
  Found->second = std::make_shared<Record>(
      Record{Address, Old.Size, Old.Made, std::move(Freed)});
  ++Version;

  Graveyard.push_back(Address);
  if (Graveyard.size() <= MaxFreedRecords)
    return;
  auto Oldest = Records.find(Graveyard.front());
  if (Oldest != Records.end() && Oldest->second->Freed)
    Records.erase(Oldest);
  Graveyard.pop_front();
}

WrittenBytes *Allocations::writtenAt(uint64_t Address) const {
  auto After = Records.upper_bound(Address);
  if (After == Records.begin())
    return nullptr;
  const Record &Holder = *std::prev(After)->second;
  return Address < Holder.end() ? Holder.Written.get() : nullptr;
}

void Allocations::noteWrite(uint64_t Address, uint64_t Size) {
  std::scoped_lock Lock(Mutex);
  if (WrittenBytes *Target = writtenAt(Address))
    Target->assign(Address, Size, true);
}

void Allocations::noteCopy(uint64_t To, uint64_t From, uint64_t Size) {
  std::scoped_lock Lock(Mutex);
  WrittenBytes *Target = writtenAt(To);
  const WrittenBytes *Source = writtenAt(From);
  for (uint64_t Done = 0; Target && Done != Size;) {
    uint64_t Length =
        Source ? Source->lengthOfRun(From + Done, Size - Done) : Size;
    Target->assign(To + Done, Length,
                   !Source || !Source->missing(From + Done, 1));
    Done += Length;
  }
}

std::pair<Allocations::RecordRef, Allocations::RecordRef>
Allocations::around(uint64_t Address) const {
  std::scoped_lock Lock(Mutex);
  auto After = Records.upper_bound(Address);
  return {After == Records.begin() ? nullptr : std::prev(After)->second,
          After == Records.end() ? nullptr : After->second};
}
