//===-- GlobalMemory.h - The device's address space ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H
#define MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>

namespace mygpu::sim {

/// A run of device addresses, and the host bytes behind it.
struct Region {
  uint64_t Address = 0;
  uint64_t Size = 0;
  uint8_t *Bytes = nullptr;

  bool contains(uint64_t First, uint64_t Count) const {
    return First - Address < Size && Count <= Size - (First - Address);
  }

  uint8_t *at(uint64_t First) const { return Bytes + (First - Address); }
};

/// Says which global addresses exist, and owns the memory allocated for them.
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

  /// Makes \p Bytes visible at the address that the host knows them by.
  llvm::Expected<Region> mapHost(llvm::MutableArrayRef<uint8_t> Bytes);

  /// Removes the region that starts at \p Address.
  llvm::Error release(uint64_t Address);

  /// The last region that starts at or before \p Address; empty if none does.
  Region regionBefore(uint64_t Address) const;

private:
  struct Free {
    void operator()(uint8_t *Bytes) const { std::free(Bytes); }
  };

  struct Entry {
    Region Extent;
    std::unique_ptr<uint8_t, Free> Storage;
  };

  /// The first place from \p Start on where \p Size bytes have a gap each side.
  uint64_t findRoom(uint64_t Start, uint64_t Size, uint64_t Alignment) const;

  std::map<uint64_t, Entry> Regions;
  /// Buffer addresses are not used twice, so that a dangling pointer faults.
  uint64_t EndOfBuffers = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_GLOBALMEMORY_H
