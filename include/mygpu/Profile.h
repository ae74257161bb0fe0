//===-- Profile.h - Where a launch's cycles went --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each cycle of each sub-core is charged once, so the charges add up to the
/// launch's cycles times the sub-cores. docs/how-to/profiling.md has the rules.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_PROFILE_H
#define MYGPU_PROFILE_H

#include "mygpu/DebugInfo.h"
#include "llvm/ADT/EnumeratedArray.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace mygpu {

/// What a sub-core did with a cycle. If several apply, the first is charged.
enum class Reason : uint8_t {
  Issue,
  Bank,
  Idle,
  Pipe,
  Barrier,
  Stall,
  Branch,
  Divergence,
  Memory,
  /// An access was held up in one of these three queues.
  Port,
  L2,
  DRAM,
  Scoreboard,
  Fetch,
  Last = Fetch
};

inline auto allReasons() {
  return llvm::enum_seq_inclusive(Reason::Issue, Reason::Last,
                                  llvm::force_iteration_on_noniterable_enum);
}

inline bool isQueue(Reason Why) {
  return Why >= Reason::Port && Why <= Reason::DRAM;
}

/// One word.
llvm::StringRef nameOf(Reason Why);

/// Sub-core cycles, by reason.
struct Charges : llvm::EnumeratedArray<uint64_t, Reason> {
  Charges() : EnumeratedArray(0) {}

  uint64_t total() const;
};

/// What one instruction asked of memory, added up over the launch.
struct AccessProfile {
  /// The times that it was issued for at least one lane.
  uint64_t Requests = 0;
  /// Passes over the shared banks, and those that a better layout would save.
  uint64_t SharedPasses = 0;
  uint64_t BankConflicts = 0;
  /// The rest is for global and private memory.
  uint64_t Lines = 0;
  uint64_t Sectors = 0;
  /// The size of those sectors, and the part that some lane asked for.
  uint64_t SectorBytes = 0;
  uint64_t BytesUsed = 0;
  /// Sectors that went no further than each cache.
  uint64_t L1Hits = 0;
  uint64_t L2Hits = 0;
  uint64_t DRAMBytes = 0;

  void operator+=(const AccessProfile &Other);
};

struct InstructionProfile {
  /// From the start of the code section.
  uint64_t Offset = 0;
  std::string Text;
  /// Empty unless the object has line tables.
  SourceStack Source;
  /// The per-thread registers that its function needs as it runs.
  unsigned LiveRegisters = 0;
  /// The lanes of each group that issued it, added up.
  uint64_t Lanes = 0;
  Charges Cycles;
  AccessProfile Access;
};

/// The cycles that a resource's work needs if spread evenly over the machine.
struct ResourceLoad {
  std::string Name;
  uint64_t Cycles = 0;
};

/// One kind of arithmetic, in which a multiply-add is two operations.
struct ArithmeticLoad {
  std::string Name;
  uint64_t Operations = 0;
  /// The most that the whole machine can do in a cycle.
  uint64_t Peak = 0;
};

/// A cause of slowness.
struct Finding {
  enum KindType : uint8_t {
    BankConflicts,
    ScatteredAccesses,
    Spills,
    PrivateArray,
    Divergence,
    LowOccupancy,
    LatencyChain,
  };

  struct Place {
    /// An index into Profile::Instructions.
    size_t Instruction;
    /// The instruction's own, or a declaration. Absent without line tables.
    std::optional<SourceLocation> Line;
  };

  KindType Kind;
  /// An estimate of the cycles by which the launch would be shorter without it.
  uint64_t Cycles = 0;
  /// One for each line, the worst first.
  std::vector<Place> Places;
  /// What was seen at the first place, and what to try. Both are sentences.
  std::string Evidence;
  std::string Advice;
};

/// A few words, in lower case.
llvm::StringRef nameOf(Finding::KindType Kind);

/// What happened when. Its size does not grow with the launch's length.
struct Timeline {
  struct Slice {
    uint64_t Start = 0;
    uint64_t End = 0;
    /// An index into Profile::Instructions.
    size_t Instruction = 0;
    Reason Why = Reason::Issue;
  };

  /// A warp, a pipe or a queue of the first multiprocessor.
  struct Track {
    std::string Group;
    std::string Name;
    bool IsWarp = false;
    /// In order, and without overlap.
    std::vector<Slice> Slices;
  };

  /// How much of a resource the whole machine used in each period, from 0 to 1.
  struct Load {
    std::string Name;
    std::vector<double> Shares;
  };

  std::vector<Track> Tracks;
  /// The cycle at which the tracks were full, if the launch went on after it.
  std::optional<uint64_t> FullAt;
  uint64_t Period = 0;
  std::vector<Load> Loads;
};

struct Profile {
  /// In the whole machine.
  unsigned SubCores = 0;
  /// The instructions' charges, and the idle cycles, which belong to none.
  Charges Cycles;
  /// Those that were issued, in order of address.
  std::vector<InstructionProfile> Instructions;
  /// Busiest first. The first is the one that bounds the launch.
  std::vector<ResourceLoad> Resources;
  /// The kinds that were done.
  std::vector<ArithmeticLoad> Arithmetic;
  /// Those that matter, the largest first.
  std::vector<Finding> Findings;
  /// Only if RunOptions asks for one.
  std::optional<Timeline> Events;
};

} // namespace mygpu

#endif // MYGPU_PROFILE_H
