//===-- MemoryTiming.cpp - How long memory takes ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MemoryTiming.h"
#include "mygpu/Check.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mygpu::sim;

DeviceMemoryTiming::DeviceMemoryTiming(const Processor &Machine)
    : Machine(Machine), L2(Machine.L2Bytes / Machine.LineBytes, Machine.L2Ways,
                           Machine.LineBytes / Machine.SectorBytes),
      DRAM(Machine.DRAMBytesPerCyclePerSM * Machine.Multiprocessors) {}

Cycle DeviceMemoryTiming::read(SectorCache::Sector &Sector,
                               SectorCache::ByteMask Bytes, Cycle Now,
                               Cycle Turn) {
  // DRAM is booked from Now. Booked from Turn, one multiprocessor's long queue
  // would hold up every other's requests while DRAM stood idle.
  if (!Sector.holds(Bytes))
    Sector.fill(std::max(Turn, DRAM.book(Now, Machine.SectorBytes)) +
                Machine.DRAMLatency);
  return std::max(Turn + Machine.L2Latency, Sector.FilledAt);
}

void DeviceMemoryTiming::write(SectorCache::Sector &Sector,
                               SectorCache::ByteMask Bytes, Cycle Now) {
  if (!Sector.Dirty)
    DRAM.book(Now, Machine.SectorBytes);
  Sector.Present |= Bytes;
  Sector.Dirty |= Bytes;
}

LocalMemoryTiming::LocalMemoryTiming(const Processor &Machine,
                                     DeviceMemoryTiming &Device)
    : Machine(Machine), Device(Device), LineShift(Log2_32(Machine.LineBytes)),
      SectorShift(Log2_32(Machine.SectorBytes)),
      BankShift(Log2_32(Machine.SharedBankBytes)),
      InterleaveShift(Log2_32(Machine.PrivateInterleaveBytes)),
      SectorsPerLine(Machine.LineBytes / Machine.SectorBytes),
      L1(Machine.L1Bytes / Machine.LineBytes, Machine.L1Ways, SectorsPerLine),
      Port(Machine.PortPassesPerCycle), Link(Machine.L2BytesPerCyclePerSM) {
  MYGPU_CHECK(isPowerOf2_32(Machine.LineBytes) &&
                  isPowerOf2_32(Machine.SharedBanks) &&
                  is_contained({16U, 32U, 64U}, Machine.SectorBytes),
              "the memory model cannot take this processor's shape");
}

Cycle LocalMemoryTiming::access(const MemoryAccess &Access, uint64_t StackBase,
                                Cycle Now) {
  Cycle Done = Now;
  if (Access.Shared)
    Done = passOverBanks(countPasses(Access), Now);

  if (Access.Constant) {
    for (unsigned Lane : LanesOf(Access.Constant))
      request(Access.Addresses[Lane], Access.Size);
    Done = std::max(Done, readConstants(Now));
  }

  if (Access.Global) {
    for (unsigned Lane : LanesOf(Access.Global))
      request(Access.Addresses[Lane], Access.Size);
    Route How = Route::L2Atomic;
    if (Access.Kind == MemoryAccess::Load)
      How = Access.isPlain() ? Route::Load : Route::L2Load;
    else if (Access.Kind == MemoryAccess::Store)
      How = Access.isPlain() ? Route::WriteThrough : Route::L2Store;
    Done = std::max(Done, serveRequests(How, Now));
  }

  if (Access.Private) {
    requestPrivate(Access, StackBase);
    Route How =
        Access.Kind == MemoryAccess::Store ? Route::WriteBack : Route::Load;
    Done = std::max(Done, serveRequests(How, Now));
  }
  return Done;
}

//===----------------------------------------------------------------------===//
// Shared memory
//===----------------------------------------------------------------------===//

Cycle LocalMemoryTiming::passOverBanks(unsigned NumPasses, Cycle Now) {
  return Port.bookToEnd(Now, NumPasses) + Machine.SharedLatency;
}

Cycle LocalMemoryTiming::shuffle(Cycle Now) {
  unsigned LanesPerBank = divideCeil(Machine.WarpSize, Machine.SharedBanks);
  return passOverBanks(Machine.ShufflePasses * LanesPerBank, Now);
}

unsigned LocalMemoryTiming::countPasses(const MemoryAccess &Access) const {
  // Wide accesses are aligned, so two of them share all their banks or none,
  // and their first words can stand for the rest.
  bool IsAtomic = Access.Kind == MemoryAccess::Atomic;
  SmallVector<LaneMask, MaxLanes> Served(Machine.SharedBanks);
  unsigned Busiest = 0;
  for (unsigned Lane : LanesOf(Access.Shared)) {
    uint64_t Word = Access.Addresses[Lane] >> BankShift;
    LaneMask &OnBank = Served[Word & (Machine.SharedBanks - 1)];
    bool IsBroadcast = false;
    if (!IsAtomic)
      for (unsigned Other : LanesOf(OnBank))
        IsBroadcast |= (Access.Addresses[Other] >> BankShift) == Word;
    if (IsBroadcast)
      continue;
    OnBank |= laneBit(Lane);
    Busiest = std::max<unsigned>(Busiest, popcount(OnBank));
  }
  return IsAtomic ? Machine.SharedAtomicPasses * Busiest : Busiest;
}

//===----------------------------------------------------------------------===//
// Cached memory
//===----------------------------------------------------------------------===//

void LocalMemoryTiming::request(uint64_t Address, unsigned Size) {
  uint64_t Line = Address >> LineShift;
  size_t Index = Lines.rend() - find(reverse(Lines), Line);
  if (Index == 0) {
    Lines.push_back(Line);
    WantedBytes.append(SectorsPerLine, 0);
    Index = Lines.size();
  }
  unsigned InLine = Address & (Machine.LineBytes - 1);
  WantedBytes[(Index - 1) * SectorsPerLine + (InLine >> SectorShift)] |=
      maskTrailingOnes<ByteMask>(Size) << (InLine & (Machine.SectorBytes - 1));
}

void LocalMemoryTiming::requestPrivate(const MemoryAccess &Access,
                                       uint64_t StackBase) {
  unsigned Step = Machine.PrivateInterleaveBytes;
  for (unsigned Part = 0; Part < Access.Size; Part += Step) {
    for (unsigned Lane : LanesOf(Access.Private)) {
      uint64_t Offset = Access.Addresses[Lane] + Part;
      uint64_t Slot = (Offset >> InterleaveShift) * Machine.WarpSize + Lane;
      request(StackBase + Slot * Step + (Offset & (Step - 1)),
              std::min(Access.Size, Step));
    }
  }
}

Cycle LocalMemoryTiming::readConstants(Cycle Now) {
  Cycle LastTurn = Port.bookToEnd(Now, Lines.size());
  Lines.clear();
  WantedBytes.clear();
  return LastTurn + Machine.L1Latency;
}

Cycle LocalMemoryTiming::serveRequests(Route How, Cycle Now) {
  Cycle Done = Now;
  for (auto [Index, Line] : enumerate(Lines))
    Done = std::max(
        Done, serveLine(How, Line, &WantedBytes[Index * SectorsPerLine], Now));
  Lines.clear();
  WantedBytes.clear();
  return Done;
}

Cycle LocalMemoryTiming::serveLine(Route How, uint64_t Line,
                                   const ByteMask *Wanted, Cycle Now) {
  Cycle Turn = Port.book(Now, 1);
  Cycle Done = Turn + Machine.L1Latency;
  Sector *NearLine = nullptr;
  Sector *FarLine = nullptr;

  for (unsigned Index = 0; Index != SectorsPerLine; ++Index) {
    ByteMask Bytes = Wanted[Index];
    if (!Bytes)
      continue;
    // A cache that a request does not reach must not see its line as used.
    auto Near = [&]() -> Sector & {
      NearLine = NearLine ? NearLine : L1.touch(Line);
      return NearLine[Index];
    };
    auto Far = [&]() -> Sector & {
      FarLine = FarLine ? FarLine : Device.touch(Line);
      return FarLine[Index];
    };
    auto Cross = [&] { return Link.book(Turn, Machine.SectorBytes); };

    switch (How) {
    case Route::Load:
      if (!Near().holds(Bytes)) {
        ByteMask Missing =
            maskTrailingOnes<ByteMask>(Machine.SectorBytes) & ~Near().Present;
        Near().fill(Device.read(Far(), Missing, Now, Cross()));
      }
      Done = std::max(Done, Near().FilledAt);
      break;
    case Route::WriteBack:
      // Eviction is free, so the way back is paid for on turning dirty.
      if (!Near().Dirty)
        Cross();
      if (Bytes & ~Near().Dirty)
        Device.write(Far(), Bytes, Now);
      Near().Present |= Bytes;
      Near().Dirty |= Bytes;
      break;
    case Route::WriteThrough:
      Near().Present |= Bytes;
      [[fallthrough]];
    case Route::L2Store:
      Device.write(Far(), Bytes, Now);
      Done = std::max(Done, Cross() + Machine.L2Latency);
      break;
    case Route::L2Load:
    case Route::L2Atomic:
      Done = std::max(Done, Device.read(Far(), Bytes, Now, Cross()));
      if (How == Route::L2Atomic)
        Device.write(Far(), Bytes, Now);
      break;
    }
    if (LLVM_UNLIKELY(Served))
      Served->push_back({Line * SectorsPerLine + Index, Bytes,
                         Link.totalUnits(), dram().totalUnits()});
  }
  return Done;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

Cycle InstructionCache::fetch(uint32_t Line, bool InSequence, Cycle Now) {
  auto [It, IsMiss] = Lines.try_emplace(Line);
  It->second.LastUse = ++NumUses;
  if (IsMiss)
    It->second.FilledAt =
        Now + (InSequence ? Machine.ICacheSequentialMissLatency
                          : Machine.ICacheMissLatency);
  Cycle Arrival = std::max(Now, It->second.FilledAt);

  if (Lines.size() > Machine.ICacheBytes / Machine.LineBytes)
    Lines.erase(min_element(Lines, [](const auto &A, const auto &B) {
      return A.second.LastUse < B.second.LastUse;
    }));
  return Arrival;
}
