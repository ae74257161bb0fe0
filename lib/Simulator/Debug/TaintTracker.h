//===-- TaintTracker.h - Follow loaded values through registers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The compiler may hoist a load out of its condition, or widen it, and then
/// discard what it read. So a bad load counts only if its value matters.
///
/// Memcheck likewise lets undefined values be copied, and reports only their
/// use (Seward and Nethercote, USENIX 2005).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_TAINTTRACKER_H
#define MYGPU_LIB_SIMULATOR_DEBUG_TAINTTRACKER_H

#include "../Executor.h"
#include "llvm/ADT/MapVector.h"

namespace mygpu::sim {

/// Why a value that was read from shared memory cannot be trusted.
struct Taint {
  /// Least severe first.
  enum KindType : uint8_t {
    /// Unwritten, but loaded along with written words, and only copied since.
    Padding,
    /// An atomic may have been changing it. To branch on that is to poll, and
    /// the first load of a compare-and-swap loop is no different.
    Polled,
    Unwritten,
    Raced,
  };

  KindType Kind;
  /// The number of the word of shared memory.
  uint32_t Word;
  Violation Fault;
};

/// Where the values in one warp's registers came from.
class TaintTracker {
public:
  using Ref = std::shared_ptr<const Taint>;
  /// A bit for each word of each load instruction. In a kernel with more than
  /// 64 of those, some share one.
  using Origins = uint64_t;

  explicit TaintTracker(unsigned WarpSize)
      : From(RegisterId::End, std::vector<Origins>(WarpSize)) {}

  /// Passes what is known of the last step's sources to its results. Returns
  /// the most severe taint that the step used for more than arithmetic, if any.
  Ref propagate(const Executor &X);

  /// These two describe word \p Word of what \p Load has just given \p Lane.
  void setOrigin(const Instruction &Load, unsigned Word, unsigned Lane,
                 Origins Origin);
  void taint(const Instruction &Load, unsigned Word, unsigned Lane, Taint Why);

  bool hasUsed(unsigned Lane, Origins Origin) const {
    return (Used[Lane] & Origin) != 0;
  }
  /// Taints whatever \p Lane still holds that was computed from \p Origin.
  void taintAllFrom(unsigned Lane, Origins Origin,
                    llvm::function_ref<Taint()> Why);

  void clear();

private:
  void propagateOrigins(const Executor &X);
  Ref propagateTaints(const Executor &X);
  Ref mostSevereIn(const RegisterSet &Registers, unsigned Lane) const;

  /// These two are by the number of a RegisterId.
  llvm::SmallMapVector<unsigned, std::array<Ref, MaxLanes>, 1> Held;
  std::vector<std::vector<Origins>> From;
  /// The registers whose entry in From has ever been set.
  RegisterSet Derived;
  PerLane<Origins> Used = {};
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_TAINTTRACKER_H
