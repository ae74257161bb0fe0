//===-- DivergenceCounter.h - Which branch left a lane idle ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lanes that do not run an instruction are put down to the branch that parted
/// them from the lanes that do. If branches nest, each answers for the lanes
/// that it took away. Lanes whose guard is false are put down to the
/// comparison.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_DIVERGENCECOUNTER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_DIVERGENCECOUNTER_H

#include "../Executor.h"
#include "Tally.h"

namespace mygpu::sim {

/// For one warp.
class DivergenceCounter {
public:
  /// \p Comparison wrote the guard of \p T, and is null if there is none.
  void add(Tally &T, const Step &Did, const Warp &W, Tally *Comparison);

private:
  struct Split {
    Tally *Branch;
    /// The lanes that ran it together.
    LaneMask Lanes;
  };

  /// Those whose lanes have not joined again, the oldest first.
  llvm::SmallVector<Split, 4> Open;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_DIVERGENCECOUNTER_H
