//===-- Suspects.h - Follow doubtful values through registers -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The compiler may hoist a load out of its condition, or widen it, and then
/// discard what it read. So a bad load counts only once its value matters.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_SUSPECTS_H
#define MYGPU_LIB_SIMULATOR_DEBUG_SUSPECTS_H

#include "../Executor.h"
#include "llvm/ADT/MapVector.h"

namespace mygpu::sim {

/// Why a value that was read from shared memory cannot be trusted.
struct Suspect {
  enum KindType : uint8_t {
    /// An atomic may have been changing it. To branch on that is to poll, and
    /// the first load of a compare-and-swap loop is no different.
    Polled,
    Unwritten,
    Raced,
  };

  KindType Kind;
  /// The number of the word of shared memory.
  uint32_t Word;
  Breach Load;
};

/// The suspect values in one warp's registers.
class Suspects {
public:
  using Ref = std::shared_ptr<const Suspect>;

  /// Passes suspicion from the sources of the last step to its results. Returns
  /// the gravest suspect that the step used for more than arithmetic, if any.
  Ref follow(const Executor &X);

  /// Marks word \p Word of what \p Load has just given \p Lane.
  void mark(const Instruction &Load, unsigned Word, unsigned Lane, Suspect Why);

  void clear() { Held.clear(); }

private:
  Ref gravestIn(const RegisterSet &Registers, unsigned Lane) const;

  /// By the number of a RegisterId.
  llvm::SmallMapVector<unsigned, std::array<Ref, NumLanes>, 1> Held;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_SUSPECTS_H
