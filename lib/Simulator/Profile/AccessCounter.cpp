//===-- AccessCounter.cpp - What each access asks of memory ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AccessCounter.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

void QueueLog::add(Tally &Owner, Cycle End) {
  if (!Turns.empty() && Turns.back().Owner == &Owner)
    Turns.pop_back();
  Turns.push_back({&Owner, End});
}

void QueueLog::forgetBefore(Cycle When) {
  while (Turns.size() > 1 && Turns.front().End <= When)
    Turns.pop_front();
}

void QueueLog::charge(Reason Why, Cycle From, Cycle Until,
                      uint64_t Weight) const {
  auto Last = std::prev(Turns.end());
  auto It = std::partition_point(Turns.begin(), Last,
                                 [&](const Turn &T) { return T.End <= From; });
  for (; From != Until; ++It) {
    Cycle To = It == Last ? Until : std::min(Until, It->End);
    It->Owner->Cycles[Why] += (To - From) * Weight;
    From = To;
  }
}

void AccessCounter::TransferLog::use(uint64_t Sector,
                                     SectorCache::ByteMask Bytes,
                                     uint64_t *Mover) {
  if (Young.size() == Capacity) {
    Old.swap(Young);
    Young.clear();
  }
  auto [It, IsNew] = Young.try_emplace(Sector);
  Transfer &Last = It->second;
  if (Mover)
    Last = {Mover, 0};
  else if (IsNew)
    Last = Old.lookup(Sector);
  if (Last.Credit)
    *Last.Credit += popcount(Bytes & ~Last.Used);
  Last.Used |= Bytes;
}

AccessCounter::AccessCounter(const Launch &Setup)
    : Setup(Setup), Machine(Setup.Machine),
      FromDRAM(Machine.L2Bytes / Machine.SectorBytes), ToDRAM(FromDRAM) {}

void AccessCounter::addMultiprocessor(LocalMemoryTiming &Memory) {
  SMs.push_back({{}, {}, TransferLog(Machine.L1Bytes / Machine.SectorBytes)});
  SMs.back().Port.Source = &Memory.port();
  SMs.back().Link.Source = &Memory.link();
  DRAM.Source = &Memory.dram();
  Memory.logSectorsIn(Sectors);
}

/// Returns the number of lines.
uint64_t AccessCounter::countSectors(Tally &T, const MemoryAccess &Access,
                                     Multiprocessor &SM) {
  unsigned SectorsPerLine = Machine.LineBytes / Machine.SectorBytes;
  uint64_t LinkBytes = SM.Link.SeenUnits;
  uint64_t DRAMBytes = DRAM.SeenUnits;
  uint64_t NumLines = 0;
  uint64_t NumBytes = 0;
  std::optional<uint64_t> Line;
  for (const ServedSector &Sector : Sectors) {
    uint64_t ThisLine = Sector.Number / SectorsPerLine;
    NumLines += std::exchange(Line, ThisLine) != ThisLine;
    NumBytes += popcount(Sector.Bytes);
    bool Crossed = std::exchange(LinkBytes, Sector.LinkBytes) != LinkBytes;
    bool Missed = std::exchange(DRAMBytes, Sector.DRAMBytes) != DRAMBytes;
    T.Access.L1Hits += !Crossed;
    T.Access.L2Hits += Crossed && !Missed;

    SM.ToL1.use(Sector.Number, Sector.Bytes,
                Crossed ? &T.UsefulBytes[LinkQueue] : nullptr);
    uint64_t *Mover = Missed ? &T.UsefulBytes[DRAMQueue] : nullptr;
    if (Access.Kind != MemoryAccess::Store)
      FromDRAM.use(Sector.Number, Sector.Bytes, Mover);
    if (Access.Kind != MemoryAccess::Load)
      ToDRAM.use(Sector.Number, Sector.Bytes, Mover);
  }

  T.Access.Lines += NumLines;
  T.Access.Sectors += Sectors.size();
  T.Access.SectorBytes += Sectors.size() * Machine.SectorBytes;
  T.Access.BytesUsed += NumBytes;
  T.Access.DRAMBytes += DRAMBytes - DRAM.SeenUnits;
  T.LeastLines += divideCeil(NumBytes, Machine.LineBytes);
  T.LeastSectors += divideCeil(NumBytes, Machine.SectorBytes);
  Sectors.clear();
  return NumLines;
}

void AccessCounter::countConflicts(Tally &T, const MemoryAccess &Access,
                                   uint64_t Passes) const {
  T.Access.SharedPasses += Passes;
  if (Passes == 1)
    return;
  unsigned Width = std::max(Access.Size, Machine.SharedBankBytes);
  SmallVector<uint32_t, MaxLanes> Wanted;
  for (unsigned Lane : LanesOf(Access.Shared))
    Wanted.push_back(Access.Addresses[Lane] >> Log2_32(Width));
  // Lanes that want the same word share it, unless they change it in turn.
  if (!T.IsAtomic) {
    std::sort(Wanted.begin(), Wanted.end());
    Wanted.erase(unique(Wanted), Wanted.end());
  }
  uint64_t Least = divideCeil(Wanted.size() * Width,
                              Machine.SharedBanks * Machine.SharedBankBytes);
  if (T.IsAtomic)
    Least *= Machine.SharedAtomicPasses;
  T.Access.BankConflicts += Passes - std::min(Passes, Least);
}

/// An object says how many bytes it spills, but not with which instructions.
/// Those name a fixed place in the frame, or in the thread's row of shared
/// memory, which is an odd number of words that are all spilled.
bool AccessCounter::looksLikeSpill(const Instruction &I, const Warp &W,
                                   const MemoryAccess &Access) const {
  constexpr unsigned WordBytes = 4;
  constexpr unsigned FramePointer = 13, StackPointer = 15;
  uint64_t Spilled = Setup.Entry.Descriptor.SpillBytes;
  auto [Base, Uniform] = I.AddressSpans;
  if (!Spilled || Uniform)
    return false;
  if (Access.Private)
    return !Base ||
           is_contained({FramePointer, StackPointer}, Base.first().number());
  if (!Access.Shared || Access.Size != WordBytes)
    return false;

  auto RowOf = [&](unsigned Lane) {
    return Access.Addresses[Lane] - I.Sources[2].Value;
  };
  uint64_t FirstThread = W.Index * Machine.WarpSize;
  unsigned Last = Log2_64(Access.Shared);
  uint64_t RowBytes = RowOf(Last) / std::max<uint64_t>(FirstThread + Last, 1);
  // Rows of one word are more likely an array of the program's own.
  if (RowBytes <= WordBytes || RowBytes > Spilled + WordBytes ||
      RowBytes % (2 * WordBytes) != WordBytes)
    return false;
  for (unsigned Lane : LanesOf(Access.Shared))
    if (RowOf(Lane) != (FirstThread + Lane) * RowBytes)
      return false;
  return true;
}

AccessOutcome AccessCounter::explain(const MemoryAccess *Access,
                                     const Path &Queues, const Amounts &Work,
                                     Cycle Now, Cycle DoneAt) const {
  bool IsStore = Access && Access->Kind == MemoryAccess::Store;
  Queue Deepest = Work[DRAMQueue] && !IsStore ? DRAMQueue
                  : Work[LinkQueue] && !(IsStore && Access->Private)
                      ? LinkQueue
                      : PortQueue;
  bool IsCached =
      Access && (Access->Global | Access->Private | Access->Constant);
  Cycle Latency = Deepest == DRAMQueue   ? Machine.DRAMLatency
                  : Deepest == LinkQueue ? Machine.L2Latency
                  : IsCached             ? Machine.L1Latency
                                         : Machine.SharedLatency;

  Cycle OwnCycles = 1;
  Cycle Through = Now;
  for (unsigned Which = 0; Which <= Deepest; ++Which) {
    const Channel &Source = *Queues[Which]->Source;
    OwnCycles = std::max(OwnCycles, Work[Which] / Source.unitsPerCycle());
    Through = std::max(Through, Source.idleAt());
  }
  // Then it waits for a sector that an earlier access has sent for.
  if (DoneAt > Through + Latency) {
    Deepest = DRAMQueue;
    Latency = std::max<Cycle>(Latency, Machine.DRAMLatency);
  }

  AccessOutcome Outcome;
  Outcome.DoneAt = DoneAt;
  Outcome.Latency = std::min(Latency, DoneAt - Now);
  Outcome.UnqueuedAt = Now + Outcome.Latency;
  Outcome.SoloLatency = Outcome.Latency + OwnCycles - 1;
  Cycle Longest = 0;
  Through = Now;
  for (unsigned Which = 0; Which <= Deepest; ++Which) {
    Cycle End = std::max(Through, Queues[Which]->Log.end());
    if (End - Through > Longest) {
      Longest = End - Through;
      Outcome.HeldBy = Queue(Which);
    }
    Through = End;
  }
  Outcome.Log = &Queues[Outcome.HeldBy]->Log;
  return Outcome;
}

AccessOutcome AccessCounter::add(Tally &T, const Warp &W,
                                 const MemoryAccess *Access, Cycle Now,
                                 Cycle DoneAt, TurnHandler OnTurn) {
  Multiprocessor &SM = SMs[W.Parent->SM];
  Path Queues = {&SM.Port, &SM.Link, &DRAM};
  Amounts Work;
  for (auto [Units, Watched] : zip_equal(Work, Queues))
    Units = Watched->Source->totalUnits() - Watched->SeenUnits;

  if (Access) {
    ++T.Access.Requests;
    T.IsAtomic = Access->Kind == MemoryAccess::Atomic;
    T.IsPrivate |= Access->Private != 0;
    T.SpillRequests += looksLikeSpill(T.Code, W, *Access);
    uint64_t NumLines = countSectors(T, *Access, SM);
    if (Access->Shared)
      countConflicts(T, *Access, Work[PortQueue] - NumLines);
  }

  for (auto [Which, Units, Watched] : enumerate(Work, Queues)) {
    if (!Units)
      continue;
    const Channel &Source = *Watched->Source;
    T.Work[Which] += Units;
    Watched->SeenUnits += Units;
    Watched->Log.add(T, Source.idleAt());
    OnTurn(Queue(Which), double(Units) / Source.unitsPerCycle(),
           Source.idleAt());
  }
  AccessOutcome Outcome = explain(Access, Queues, Work, Now, DoneAt);
  T.OwnDelay += Outcome.SoloLatency - Outcome.Latency;
  return Outcome;
}

void AccessCounter::forgetBefore(Cycle When) {
  // A wait is charged to the turns that came a latency before it.
  When -=
      std::min<Cycle>(When, std::max({Machine.SharedLatency, Machine.L1Latency,
                                      Machine.L2Latency, Machine.DRAMLatency}));
  DRAM.Log.forgetBefore(When);
  for (Multiprocessor &SM : SMs) {
    SM.Port.Log.forgetBefore(When);
    SM.Link.Log.forgetBefore(When);
  }
}

void AccessCounter::chargeDrain(Cycle From, Cycle Until,
                                uint64_t Weight) const {
  if (From == Until)
    return;
  Queue Which = DRAMQueue;
  const QueueLog *Last = &DRAM.Log;
  for (const Multiprocessor &SM : SMs)
    for (auto [Kind, Log] : {std::pair(LinkQueue, &SM.Link.Log),
                             std::pair(PortQueue, &SM.Port.Log)})
      if (Log->end() > Last->end())
        std::tie(Which, Last) = std::pair(Kind, Log);
  Last->charge(reasonOf(Which), From, Until, Weight);
}
