//===-- Findings.h - Names the causes of slowness -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each kind of finding says what the launch would save on each source line if
/// that cause were gone, and the model turns the sum into cycles. So a flaw
/// that the launch's bound hides is not reported, however bad it looks.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_FINDINGS_H
#define MYGPU_LIB_SIMULATOR_PROFILE_FINDINGS_H

#include "CycleModel.h"

namespace mygpu::sim {

/// \p Tallies are in order of address, and have their source lines.
std::vector<Finding> findCauses(const Launch &Setup, const LaunchShape &Shape,
                                llvm::ArrayRef<Tally *> Tallies);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_FINDINGS_H
