//===-- SpinDeadlock.h - Loops that wait for what cannot happen -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A warp may spin on a lock whose owner it holds until the loop ends, which is
/// ElTantawy and Aamodt's SIMT-induced deadlock (MICRO 2016). Or the owner may
/// be gone. Either is reported only with a proof that every lane that can run
/// loops for ever. A count of tries or a read of the clock does not spoil that,
/// unless it can end the loop.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEADLOCK_SPINDEADLOCK_H
#define MYGPU_LIB_SIMULATOR_DEADLOCK_SPINDEADLOCK_H

#include "../Executor.h"

namespace mygpu::sim {

/// Says when to look, so that looking takes a shrinking share of a long run.
class DeadlockTimer {
public:
  bool isDue(uint64_t NumInstructions) {
    if (LLVM_LIKELY(NumInstructions < Next))
      return false;
    Next = NumInstructions + NumInstructions / 2;
    return true;
  }

private:
  /// Chosen: these take some hundredths of a second.
  uint64_t Next = 1U << 18;
};

/// Raises a fault if \p Suspect cannot finish, whatever happens to global
/// memory. Other blocks may be running meanwhile. The effort is in proportion
/// to the \p NumInstructions that have run. Returns false after a fault.
bool checkBlockForSpin(Executor &Runner, Block &Suspect,
                       uint64_t NumInstructions);

/// The same for a whole launch, which is standing still with its \p NumHelpers
/// extra threads. No block can start before one of \p Resident finishes.
bool checkLaunchForSpin(Executor &Runner, llvm::SmallVector<Block *> Resident,
                        uint64_t NumInstructions, unsigned NumHelpers = 0);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEADLOCK_SPINDEADLOCK_H
