//===-- SectorCache.h - The tags of a data cache ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SECTORCACHE_H
#define MYGPU_LIB_SIMULATOR_SECTORCACHE_H

#include "MemoryAccess.h"
#include <vector>

namespace mygpu::sim {

/// A set-associative LRU cache whose lines are filled a sector at a time. It
/// holds no data: it only knows which bytes are there, and since when.
class SectorCache {
public:
  /// One bit for each byte of a sector.
  using ByteMask = uint64_t;

  struct Sector {
    ByteMask Present = 0;
    ByteMask Dirty = 0;
    /// When the last fill arrives, or arrived.
    Cycle FilledAt = 0;

    bool holds(ByteMask Bytes) const { return (Bytes & ~Present) == 0; }

    void fill(Cycle Arrival) {
      Present = ~ByteMask(0);
      FilledAt = Arrival;
    }
  };

  SectorCache(unsigned NumLines, unsigned NumWays, unsigned SectorsPerLine);

  /// Returns the sectors of line number \p Line, which becomes the most
  /// recently used of its set. A line that was absent starts empty.
  Sector *touch(uint64_t Line);

private:
  struct Tag {
    uint64_t Line = 0;
    /// Zero while the way is unused.
    uint64_t LastUse = 0;
  };

  unsigned setOf(uint64_t Line) const;

  unsigned NumWays;
  unsigned SectorsPerLine;
  unsigned IndexBits;
  uint64_t NumUses = 0;
  std::vector<Tag> Tags;
  std::vector<Sector> Sectors;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_SECTORCACHE_H
