//===-- SubCore.h - Chooses which warp issues, and when -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The warp scheduler is greedy, then youngest. That policy, the control codes
/// and the register banks follow what Huerta et al. measured on NVIDIA's GPUs
/// ("Analyzing Modern NVIDIA GPU cores", arXiv 2503.20481).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SUBCORE_H
#define MYGPU_LIB_SIMULATOR_SUBCORE_H

#include "Executor.h"
#include "Interlocks.h"

namespace mygpu::sim {

class SubCore;

constexpr Cycle Never = UINT64_MAX;

/// A warp, and the times that hold it back.
struct TimedWarp {
  /// When its stall count, scoreboards, interlocks and fetch let its next
  /// instruction go. Never, while it has none.
  Cycle ReadyAt = Never;
  Pipe NextPipe = {};

  Warp *State = nullptr;
  SubCore *Home = nullptr;
  /// When the last instruction's stall count runs out.
  Cycle StalledUntil = 0;
  /// A counter is zero once the last instruction that raised it has signalled.
  std::array<Cycle, ControlCode::NumScoreboards> ScoreboardZeroAt = {};
  Cycle AccessesDoneAt = 0;
  /// The group that ran last, and the line of code that was fetched last.
  LaneMask LastGroup = 0;
  uint32_t FetchedLine = 0;
  uint64_t StackBase = 0;
  /// These two are idle on a machine with control codes.
  Interlocks Locks;
  Interlocks::Holds NextHolds;
};

class SubCore {
public:
  explicit SubCore(const Processor &Machine) : Machine(Machine) {}

  /// \p W becomes the youngest warp.
  void add(TimedWarp &W) { Warps.push_back(&W); }
  void remove(const TimedWarp &W);
  size_t numWarps() const { return Warps.size(); }

  /// Nothing can issue here before this.
  Cycle wakeAt() const { return WakeAt; }
  void wakeBy(Cycle When) {
    WakeAt = std::min(WakeAt, std::max(When, PortFreeAt));
  }

  /// The warp that issues at \p Now. If there is none, sleeps until one can.
  TimedWarp *choose(Cycle Now, Shuffler *Random);

  /// Takes the issue port and the pipe for \p Did, which \p W began at \p Now.
  /// Returns its last cycle on the port.
  Cycle occupy(TimedWarp &W, const Step &Did, Cycle Now);

  Cycle pipeFreeAt(Pipe Unit) const { return PipeFreeAt[unsigned(Unit)]; }
  Cycle busyCycles(Pipe Unit) const { return BusyCycles[unsigned(Unit)]; }

private:
  Cycle canIssueAt(const TimedWarp &W) const {
    return std::max(W.ReadyAt, pipeFreeAt(W.NextPipe));
  }

  TimedWarp *chooseAtRandom(Cycle Now, Shuffler &Random) const;
  unsigned readBanks(const TimedWarp &W, const Step &Did);

  const Processor &Machine;
  /// Oldest first.
  llvm::SmallVector<TimedWarp *, 16> Warps;
  Cycle WakeAt = Never;
  Cycle PortFreeAt = 0;
  std::array<Cycle, llvm::MyGPU::NumPipes> PipeFreeAt = {};
  std::array<Cycle, llvm::MyGPU::NumPipes> BusyCycles = {};

  /// The warp that issued last, and whether it yielded.
  TimedWarp *Previous = nullptr;
  bool Yielded = false;

  /// The last instruction that read the banks, and who ran it.
  const Instruction *Latched = nullptr;
  const TimedWarp *LatchedWarp = nullptr;
  LaneMask LatchedGroup = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_SUBCORE_H
