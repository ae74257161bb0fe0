//===-- BarrierCheck.h - Whether all threads reach one barrier ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine lets a barrier go once every live thread waits at any barrier.
/// The languages want all threads at the same one.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_BARRIERCHECK_H
#define MYGPU_LIB_SIMULATOR_CHECK_BARRIERCHECK_H

#include "Reporter.h"

namespace mygpu::sim {

/// Follows whichever block is in one of the machine's places.
class BarrierCheck {
public:
  void start() { *this = {}; }

  void noteExit(const Party &Who) {
    if (!Exited.At)
      Exited = Who;
  }

  /// \p Calls are those that \p Who is within, latest first.
  void noteArrival(const Party &Who, llvm::ArrayRef<const Instruction *> Calls,
                   unsigned NumThreads, Reporter &Findings);
  /// Says that the barrier has let the block go.
  void noteRelease(unsigned ThreadsPerBlock, Reporter &Findings);

private:
  void report(const Party &Waiting, const Party &Absent, Reporter &Findings);

  Party First;
  llvm::SmallVector<const Instruction *> FirstCalls;
  Party Exited;
  unsigned NumArrived = 0;
  /// The barriers that follow a bad one are out of step through no fault of
  /// their own.
  bool HasFailed = false;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_BARRIERCHECK_H
