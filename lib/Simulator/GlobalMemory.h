//===-- GlobalMemory.h - The device's address space ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H
#define MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <shared_mutex>

namespace mygpu::sim {

/// A run of device addresses, and the host bytes behind it.
struct Region {
  uint64_t Address = 0;
  uint64_t Size = 0;
  uint8_t *Bytes = nullptr;
  /// From an address to the one that the caches see. The host's addresses vary
  /// from run to run, and cycles must not.
  uint64_t ToPhysical = 0;

  bool contains(uint64_t First, uint64_t Count) const {
    return First - Address < Size && Count <= Size - (First - Address);
  }

  uint8_t *at(uint64_t First) const { return Bytes + (First - Address); }
};

/// Says which global addresses exist, and owns the memory allocated for them.
/// One thread may change it while others read it.
class GlobalMemory {
public:
  /// Where a new region goes.
  enum class Arena : uint8_t {
    /// Code objects, whose addresses must fit in one register.
    Modules,
    Buffers,
  };

  /// Makes a zeroed region after the last one in \p Where.
  llvm::Expected<Region> allocate(Arena Where, uint64_t Size,
                                  uint64_t Alignment = 1);

  /// Makes a buffer of \p Size bytes that starts with the host's \p Backing.
  llvm::Expected<Region> allocateOver(llvm::MutableArrayRef<uint8_t> Backing,
                                      uint64_t Size);

  /// Makes \p Bytes visible at the address that the host knows them by.
  llvm::Expected<Region> mapHost(llvm::MutableArrayRef<uint8_t> Bytes);

  /// Sets addresses aside among the buffers, with nothing behind them.
  llvm::Expected<uint64_t> reserve(uint64_t Size, uint64_t Alignment);

  /// Makes a region at \p Address with the bytes that are at \p Original.
  llvm::Error alias(uint64_t Address, uint64_t Original, uint64_t Size);

  /// Adds a region as it was in another GlobalMemory, over the host's bytes.
  llvm::Error restore(const Region &Saved);
  std::vector<Region> regions() const;

  /// Removes the region that starts at \p Address.
  llvm::Error release(uint64_t Address);

  /// The last region that starts at or before \p Address; empty if none does.
  Region regionBefore(uint64_t Address) const {
    return entryBefore(Address).Extent;
  }

  /// The host's own byte behind \p Address. Null if that memory is ours.
  const uint8_t *hostByteAt(uint64_t Address) const {
    Entry Found = entryBefore(Address);
    return Found.Extent.contains(Address, 1) && !Found.Storage
               ? Found.Extent.at(Address)
               : nullptr;
  }

private:
  friend class RegionCache;

  struct Entry {
    Region Extent;
    std::shared_ptr<void> Storage;
    /// Whether the region that follows is the rest of the same buffer.
    bool HasTail = false;
  };

  Entry entryBefore(uint64_t Address) const;
  /// Whether no region has any of these addresses.
  bool isFree(uint64_t Address, uint64_t Size) const {
    Region Last = regionBefore(Address + Size - 1);
    return Last.Address + std::max<uint64_t>(Last.Size, 1) <= Address;
  }
  /// The first place from \p Start on where \p Size bytes have a gap each side.
  uint64_t findRoom(uint64_t Start, uint64_t Size, uint64_t Alignment) const;

  mutable std::shared_mutex Mutex;
  std::map<uint64_t, Entry> Regions;
  std::atomic<uint64_t> NumReleased = 0;
  /// Buffer addresses are not used twice, so that a dangling pointer faults.
  uint64_t EndOfBuffers = 0;
  uint64_t EndOfModules = 0;
  uint64_t MappedHostBytes = 0;
};

/// The regions that one host thread has used lately. It spares that thread the
/// lock, and keeps the bytes alive if they are released during an instruction.
class RegionCache {
public:
  explicit RegionCache(const GlobalMemory &Memory) : Memory(Memory) {}

  const GlobalMemory &whole() const { return Memory; }

  /// Call it between instructions.
  void forgetReleased() {
    if (LLVM_UNLIKELY(Memory.NumReleased != NumReleased || !Evicted.empty()))
      clear();
  }

  /// As GlobalMemory's.
  Region regionBefore(uint64_t Address) {
    for (const GlobalMemory::Entry &Known : Recent)
      if (Address - Known.Extent.Address < Known.Extent.Size)
        return Known.Extent;
    return fill(Address);
  }

private:
  Region fill(uint64_t Address);
  void clear();

  const GlobalMemory &Memory;
  uint64_t NumReleased = 0;
  unsigned NumFills = 0;
  std::array<GlobalMemory::Entry, 16> Recent;
  std::vector<std::shared_ptr<void>> Evicted;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H
