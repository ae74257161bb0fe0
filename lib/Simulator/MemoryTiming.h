//===-- MemoryTiming.h - How long memory takes --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Accesses are served in the order in which they issue, so the time at which
/// one finishes is known at once: it books its turn on each resource it needs.
///
/// Accel-Sim, too, models Volta's caches as lines of sectors
/// (Khairy, Shen, Aamodt and Rogers, ISCA 2020).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_MEMORYTIMING_H
#define MYGPU_LIB_SIMULATOR_MEMORYTIMING_H

#include "Instruction.h"
#include "SectorCache.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

namespace mygpu::sim {

/// A resource that does a fixed amount of work a cycle, first come first
/// served.
class Channel {
public:
  explicit Channel(uint64_t UnitsPerCycle) : Rate(UnitsPerCycle) {}

  /// Queues \p Units of work at \p Now, and returns the cycle of its start.
  Cycle book(Cycle Now, uint64_t Units) {
    uint64_t Start = std::max(Now * Rate, End);
    End = Start + Units;
    Total += Units;
    return Start / Rate;
  }

  /// The same, but returns the cycle of the last unit.
  Cycle bookToEnd(Cycle Now, uint64_t Units) {
    book(Now, Units);
    return (End - 1) / Rate;
  }

  Cycle idleAt() const { return llvm::divideCeil(End, Rate); }
  uint64_t totalUnits() const { return Total; }
  uint64_t unitsPerCycle() const { return Rate; }

private:
  uint64_t Rate;
  /// When the queue empties, in units since cycle 0.
  uint64_t End = 0;
  uint64_t Total = 0;
};

/// The L2 cache and the DRAM behind it, which all multiprocessors share.
class DeviceMemoryTiming {
public:
  explicit DeviceMemoryTiming(const Processor &Machine);

  SectorCache::Sector *touch(uint64_t Line) { return L2.touch(Line); }

  /// When \p Bytes of \p Sector reach a request that issued at \p Now, and got
  /// through to L2 at \p Turn.
  Cycle read(SectorCache::Sector &Sector, SectorCache::ByteMask Bytes,
             Cycle Now, Cycle Turn);
  void write(SectorCache::Sector &Sector, SectorCache::ByteMask Bytes,
             Cycle Now);

  const Channel &dram() const { return DRAM; }

private:
  const Processor &Machine;
  SectorCache L2;
  Channel DRAM;
};

/// A sector that an access asked for.
struct ServedSector {
  /// Its address over the size of a sector.
  uint64_t Number;
  SectorCache::ByteMask Bytes;
  /// The totals of the link and of DRAM once it had been served.
  uint64_t LinkBytes;
  uint64_t DRAMBytes;
};

/// One multiprocessor's shared memory, L1 cache and link to L2.
class LocalMemoryTiming {
public:
  LocalMemoryTiming(const Processor &Machine, DeviceMemoryTiming &Device);

  /// Returns when \p Access, issued at \p Now, finishes. The warp's interleaved
  /// stacks lie at \p StackBase.
  Cycle access(const MemoryAccess &Access, uint64_t StackBase, Cycle Now);

  /// The same for a shuffle or a match, which go through the shared memory's
  /// banks.
  Cycle shuffle(Cycle Now);

  const Channel &port() const { return Port; }
  const Channel &link() const { return Link; }
  const Channel &dram() const { return Device.dram(); }

  /// From now on, appends each sector to \p Log as it is served.
  void logSectorsIn(std::vector<ServedSector> &Log) { Served = &Log; }

private:
  using ByteMask = SectorCache::ByteMask;
  using Sector = SectorCache::Sector;

  /// How the lines of an access are served.
  enum class Route : uint8_t {
    Load,
    WriteThrough,
    WriteBack,
    L2Load,
    L2Store,
    L2Atomic
  };

  Cycle passOverBanks(unsigned NumPasses, Cycle Now);
  unsigned countPasses(const MemoryAccess &Access) const;
  void request(uint64_t Address, unsigned Size);
  void requestPrivate(const MemoryAccess &Access, uint64_t StackBase);
  Cycle serveRequests(Route How, Cycle Now);
  Cycle serveLine(Route How, uint64_t Line, const ByteMask *Wanted, Cycle Now);
  Cycle readConstants(Cycle Now);

  const Processor &Machine;
  DeviceMemoryTiming &Device;
  unsigned LineShift;
  unsigned SectorShift;
  unsigned BankShift;
  unsigned InterleaveShift;
  unsigned SectorsPerLine;
  SectorCache L1;
  Channel Port;
  Channel Link;
  std::vector<ServedSector> *Served = nullptr;

  /// The lines of the access in hand, and the bytes wanted of each's sectors.
  llvm::SmallVector<uint64_t, MaxLanes> Lines;
  llvm::SmallVector<ByteMask, 0> WantedBytes;
};

/// One multiprocessor's instruction cache. Any line can lie anywhere in it.
class InstructionCache {
public:
  explicit InstructionCache(const Processor &Machine) : Machine(Machine) {}

  /// When \p Line is there for a warp that asks for it at \p Now.
  Cycle fetch(uint32_t Line, bool InSequence, Cycle Now);

private:
  struct Entry {
    Cycle FilledAt = 0;
    uint64_t LastUse = 0;
  };

  const Processor &Machine;
  llvm::DenseMap<uint32_t, Entry> Lines;
  uint64_t NumUses = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_MEMORYTIMING_H
