//===-- ArithmeticCounter.h - Work done, for the roofline -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_ARITHMETICCOUNTER_H
#define MYGPU_LIB_SIMULATOR_PROFILE_ARITHMETICCOUNTER_H

#include "../Instruction.h"
#include "../Lanes.h"
#include "mygpu/Profile.h"

namespace mygpu::sim {

/// The roofline model is Williams, Waterman and Patterson's (CACM, 2009).
class ArithmeticCounter {
public:
  enum class Kind : uint8_t {
    Matrix,
    F64,
    F32,
    F16,
    Int8,
    Other,
    Last = Other
  };

  explicit ArithmeticCounter(unsigned WarpSize) : WarpSize(WarpSize) {}

  void add(const Instruction &I, LaneMask Active);

  /// For a machine of \p SubCores.
  std::vector<ArithmeticLoad> loads(unsigned SubCores) const;

private:
  struct Count {
    uint64_t Operations = 0;
    /// The best rate of a sub-core, in operations a cycle.
    double Peak = 0;
  };

  unsigned WarpSize;
  llvm::EnumeratedArray<Count, Kind> Counts;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_ARITHMETICCOUNTER_H
