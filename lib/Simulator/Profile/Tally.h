//===-- Tally.h - All that is counted for one instruction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_TALLY_H
#define MYGPU_LIB_SIMULATOR_PROFILE_TALLY_H

#include "../Instruction.h"
#include "../MemoryAccess.h"
#include "mygpu/Profile.h"
#include "llvm/ADT/MapVector.h"

namespace mygpu::sim {

/// The queues of the memory system, in the order in which an access meets them.
enum Queue : uint8_t { PortQueue, LinkQueue, DRAMQueue, NumQueues };

inline Reason reasonOf(Queue Which) {
  return Reason(unsigned(Reason::Port) + Which);
}

/// The figures that a profile shows, and those that only its findings need.
struct Tally : InstructionProfile {
  Tally(const Instruction &Code, size_t Index) : Code(Code), Index(Index) {}

  uint64_t numIssued() const { return Cycles[Reason::Issue]; }

  const Instruction &Code;
  /// In order of first issue while the launch runs, and then in order of
  /// address.
  size_t Index;

  // AccessCounter keeps these.

  /// Passes of the port, and bytes of the other two.
  std::array<uint64_t, NumQueues> Work = {};
  /// Of the bytes that it moved, those that this or a later access used.
  std::array<uint64_t, NumQueues> UsefulBytes = {};
  /// The fewest lines and sectors that could hold the bytes it asked for.
  uint64_t LeastLines = 0;
  uint64_t LeastSectors = 0;
  /// The cycles that its own work added to its latency.
  Cycle OwnDelay = 0;
  bool IsAtomic = false;
  bool IsPrivate = false;
  /// The requests that look like those of a spill.
  uint64_t SpillRequests = 0;

  // LatencyCounter keeps these.

  uint64_t NumWarps = 0;
  /// What it would cost warps that had the machine to themselves, and the part
  /// of that in which they wait for its result.
  Cycle SoloCycles = 0;
  Cycle WaitCycles = 0;
  Cycle LongestWait = 0;
  /// By how much it lengthened their longest chains of dependent instructions.
  Cycle ChainCycles = 0;

  // DivergenceCounter keeps this.

  /// The lanes that this kept from running each other instruction, added up.
  llvm::MapVector<const Tally *, uint64_t> IdledLanes;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_TALLY_H
