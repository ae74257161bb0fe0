//===-- HazardChecker.h - Judges control codes, lane by lane ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds a register that is touched before the control codes along the lane's
/// own path make that safe. Time here is the sum of the stall counts that a
/// lane has passed, so the verdict is the same in every mode and order.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_HAZARDCHECKER_H
#define MYGPU_LIB_SIMULATOR_HAZARDCHECKER_H

#include "Instruction.h"
#include "Lanes.h"
#include "llvm/ADT/SmallVector.h"

namespace mygpu::sim {

struct Hazard {
  unsigned Lane = 0;
  std::string Cause;
  const Instruction *Earlier = nullptr;
};

/// One warp's unfinished reads and writes.
class HazardChecker {
public:
  void start(const Processor &Machine);

  /// Accounts for the lanes \p Running passing \p I, whose guard is true in
  /// \p Active. Returns false, and fills in \p Found, if that is unsafe.
  bool issue(const Instruction &I, LaneMask Running, LaneMask Active,
             Hazard &Found);

private:
  /// A result that stall counts must cover.
  struct TimedWrite {
    const Instruction *Writer;
    RegisterSpan Registers;
    LaneMask Lanes;
    /// The stall cycles after which any use is safe.
    uint32_t SafeAge;
    /// By the clock. For lanes that are not running, as if it had stopped at 0.
    uint32_t IssuedAt;
  };

  /// An instruction that a wait must cover, and where none has yet.
  struct Outstanding {
    const Instruction *Issued;
    LaneMask Writing;
    LaneMask Reading;
  };

  /// An instruction with reuse bits that is the last to have used the banks.
  struct Latch {
    const Instruction *Setter;
    LaneMask Lanes;
    /// For each slot, where the latched register has since been written.
    std::array<LaneMask, ControlCode::NumReuseSlots> Stale;
  };

  bool checkTimedWrite(const TimedWrite &Write, const Instruction &I,
                       LaneMask Active, Hazard &Found) const;
  bool checkOutstanding(const Instruction &I, LaneMask Running, LaneMask Active,
                        Hazard &Found) const;
  bool readLatches(const Instruction &I, LaneMask Running, LaneMask Active,
                   Hazard &Found);
  void spoilLatches(const Instruction &I, LaneMask Active);
  void wait(unsigned Scoreboards, LaneMask Lanes);
  void addOutstanding(const Instruction &I, LaneMask Active);
  void addTimedWrites(const Instruction &I, LaneMask Active);
  void switchLanes(LaneMask Running);
  void advanceClock(unsigned Cycles);

  unsigned ageOf(const TimedWrite &Write) const {
    return Clock - Write.IssuedAt;
  }
  bool isSafe(const TimedWrite &Write) const {
    return ageOf(Write) >= Write.SafeAge;
  }

  const Processor *Machine = nullptr;
  /// The lanes that ran last, and a clock that their stall counts advance. It
  /// may wrap round, because only short ages matter.
  LaneMask LastRunning = 0;
  uint32_t Clock = 0;
  /// Their writes, of which the first NumLanded are safe, and other lanes'.
  llvm::SmallVector<TimedWrite, 0> TimedWrites;
  unsigned NumLanded = 0;
  llvm::SmallVector<TimedWrite, 0> PausedWrites;

  llvm::SmallVector<Latch, 2> Latches;
  llvm::SmallVector<Outstanding, 8> InFlight;
  /// The registers that InFlight names in any lane, to rule it out quickly.
  RegisterSet BeingWritten;
  RegisterSet BeingRead;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_HAZARDCHECKER_H
