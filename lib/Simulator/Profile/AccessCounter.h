//===-- AccessCounter.h - What each access asks of memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The counter works from outside the memory model: it compares the queues
/// before and after each access. It also remembers whose work each queue was
/// doing in each cycle, so that a wait can be charged to that access.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_ACCESSCOUNTER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_ACCESSCOUNTER_H

#include "../Block.h"
#include "../MemoryTiming.h"
#include "Tally.h"
#include <deque>

namespace mygpu::sim {

/// Whose work a queue does in each cycle.
class QueueLog {
public:
  void add(Tally &Owner, Cycle End);
  void forgetBefore(Cycle When);
  Cycle end() const { return Turns.empty() ? 0 : Turns.back().End; }

  /// Charges \p Weight for each cycle in [From, Until). A cycle in which the
  /// queue was empty goes to the next in turn. There must have been a turn.
  void charge(Reason Why, Cycle From, Cycle Until, uint64_t Weight = 1) const;

private:
  struct Turn {
    Tally *Owner;
    Cycle End;
  };

  std::deque<Turn> Turns;
};

/// How one access fared.
struct AccessOutcome {
  Cycle DoneAt = 0;
  /// When it would have been done without any queue, and how long that takes.
  Cycle UnqueuedAt = 0;
  Cycle Latency = 0;
  /// The same with its own work in the queues, but nobody else's.
  Cycle SoloLatency = 0;
  /// The queue that held it up most.
  Queue HeldBy = PortQueue;
  const QueueLog *Log = nullptr;
};

class AccessCounter {
public:
  /// Is told that a queue is busy with an access for a time, and until when.
  using TurnHandler = llvm::function_ref<void(Queue, double, Cycle)>;

  explicit AccessCounter(const Launch &Setup);

  void addMultiprocessor(LocalMemoryTiming &Memory);

  /// Must follow each access at once. \p Access is null for a shuffle.
  AccessOutcome add(Tally &T, const Warp &W, const MemoryAccess *Access,
                    Cycle Now, Cycle DoneAt, TurnHandler OnTurn);

  /// Promises that no cycle before \p When is still to be charged.
  void forgetBefore(Cycle When);

  /// Charges the cycles in [From, Until) to the queue that empties last.
  void chargeDrain(Cycle From, Cycle Until, uint64_t Weight) const;

private:
  /// Credits the access that moved a sector with each byte that gets used.
  class TransferLog {
  public:
    explicit TransferLog(size_t Capacity) : Capacity(Capacity) {}

    /// \p Mover is null if this use moved nothing.
    void use(uint64_t Sector, SectorCache::ByteMask Bytes, uint64_t *Mover);

  private:
    struct Transfer {
      uint64_t *Credit = nullptr;
      SectorCache::ByteMask Used = 0;
    };

    /// Two generations, each of as many sectors as the cache holds.
    llvm::DenseMap<uint64_t, Transfer> Young, Old;
    size_t Capacity;
  };

  struct WatchedQueue {
    const Channel *Source = nullptr;
    uint64_t SeenUnits = 0;
    QueueLog Log;
  };

  struct Multiprocessor {
    WatchedQueue Port, Link;
    TransferLog ToL1;
  };

  using Amounts = std::array<uint64_t, NumQueues>;
  using Path = std::array<WatchedQueue *, NumQueues>;

  uint64_t countSectors(Tally &T, const MemoryAccess &Access,
                        Multiprocessor &SM);
  void countConflicts(Tally &T, const MemoryAccess &Access,
                      uint64_t Passes) const;
  bool looksLikeSpill(const Instruction &I, const Warp &W,
                      const MemoryAccess &Access) const;
  AccessOutcome explain(const MemoryAccess *Access, const Path &Queues,
                        const Amounts &Work, Cycle Now, Cycle DoneAt) const;

  const Launch &Setup;
  const Processor &Machine;
  std::deque<Multiprocessor> SMs;
  WatchedQueue DRAM;
  TransferLog FromDRAM, ToDRAM;
  /// Those of the access in hand.
  std::vector<ServedSector> Sectors;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_ACCESSCOUNTER_H
