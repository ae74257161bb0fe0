//===-- Allocations.h - What a program has allocated and written ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine knows only which addresses have memory. A check also needs the
/// exact bytes that the program asked for, and which of those have a value.
/// Whoever allocates and copies for the program keeps that here.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_ALLOCATIONS_H
#define MYGPU_ALLOCATIONS_H

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace mygpu {

/// A bit for each byte of a range of addresses, none of them set at first.
class WrittenBytes {
public:
  WrittenBytes(uint64_t Address, uint64_t Size);

  /// Bit I is set if byte I of an aligned access has not been written.
  unsigned missing(uint64_t Address, unsigned Size) const {
    unsigned Bits = chunkOf(Address).load(std::memory_order_relaxed);
    return ~Bits >> Address % ChunkBytes & ((1U << Size) - 1);
  }
  /// A shortcut, which is true if all were written in order.
  bool isWhole() const { return WrittenUpTo >= End; }
  /// Says of any range whether it is written.
  void assign(uint64_t Address, uint64_t Size, bool AreWritten);
  /// How many of the \p Size bytes are like the first, up to one that is not.
  uint64_t lengthOfRun(uint64_t Address, uint64_t Size) const;

private:
  using Chunk = std::atomic<uint16_t>;
  static constexpr unsigned ChunkBytes = 16;

  Chunk &chunkOf(uint64_t Address) const {
    return Chunks.get()[Address / ChunkBytes - FirstChunk];
  }

  uint64_t FirstChunk;
  uint64_t End;
  std::atomic<uint64_t> WrittenUpTo;
  std::unique_ptr<Chunk, decltype(&std::free)> Chunks;
};

/// Any thread may call any method.
class Allocations {
public:
  /// Says where in the host's program something happened, or gives "".
  using Place = std::function<std::string()>;

  /// The host writes some memory unseen. It is filled with this word, and
  /// counts as written wherever it has changed.
  static constexpr uint32_t Poison = 0x80b381c7;
  enum class Contents : uint8_t { Written, Unwritten, Poisoned };

  struct Record {
    uint64_t Address;
    uint64_t Size;
    Place Made;
    /// Null while it lives.
    Place Freed;
    bool IsPoisoned = false;
    /// Null unless its contents began as Unwritten.
    std::unique_ptr<WrittenBytes> Written;

    uint64_t end() const { return Address + Size; }
  };
  using RecordRef = std::shared_ptr<const Record>;

  void add(uint64_t Address, uint64_t Size, Contents Initial, Place Made);
  /// Does nothing unless an allocation starts at \p Address.
  void free(uint64_t Address, Place Freed);

  /// Memory that is in no allocation counts as written. A copy's ranges must
  /// not cross the end of one.
  void noteWrite(uint64_t Address, uint64_t Size);
  void noteCopy(uint64_t To, uint64_t From, uint64_t Size);

  /// The last allocation that starts at or before \p Address and the first that
  /// starts after it, freed or not. Either may be null.
  std::pair<RecordRef, RecordRef> around(uint64_t Address) const;
  /// Changes whenever the answers of around() may have.
  uint64_t version() const { return Version; }

private:
  WrittenBytes *writtenAt(uint64_t Address) const;

  mutable std::mutex Mutex;
  std::map<uint64_t, RecordRef> Records;
  /// The addresses that were freed lately, oldest first.
  std::deque<uint64_t> Graveyard;
  std::atomic<uint64_t> Version = 0;
};

} // namespace mygpu

#endif // MYGPU_ALLOCATIONS_H
