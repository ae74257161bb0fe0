//===-- Interlocks.h - When the hardware lets a warp go on ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A machine with interlocks tracks the registers of a whole warp, not of each
/// lane. It waits as long as tight control codes would, except that a write
/// waits for an earlier one to land.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_INTERLOCKS_H
#define MYGPU_LIB_SIMULATOR_INTERLOCKS_H

#include "Instruction.h"
#include "MemoryAccess.h"
#include "llvm/ADT/SmallVector.h"

namespace mygpu::sim {

/// One warp's unfinished reads and writes.
class Interlocks {
public:
  /// Until when an instruction is held, by each kind of earlier one.
  struct Holds {
    Cycle ByFixedLatency = 0;
    Cycle ByAccess = 0;
    Cycle ByOther = 0;

    Cycle latest() const {
      return std::max({ByFixedLatency, ByAccess, ByOther});
    }
  };

  /// \p I counts as issued at \p IssuedAt, and has its result at \p DoneAt.
  void add(const Processor &Machine, const Instruction &I, Cycle IssuedAt,
           Cycle DoneAt);

  /// Starts the latency of any count that waited for the block barrier.
  void openBarrier(const Processor &Machine, Cycle Now);

  /// What holds \p Next. Forgets whatever is over by \p Now.
  Holds holdsOn(const Instruction &Next, Cycle Now);

private:
  struct Pending {
    const Instruction *Issued;
    Cycle SourcesReadAt;
    Cycle WrittenAt;
    /// When another pipe can read the result, and when any use is safe.
    Cycle ForwardedAt;
    Cycle OverAt;
  };

  static Cycle releaseOf(const Pending &Earlier, const Instruction &Next);

  llvm::SmallVector<Pending, 0> InFlight;
  llvm::SmallVector<const Instruction *, 0> Counts;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_INTERLOCKS_H
