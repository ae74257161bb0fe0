//===-- MyGPUPolledMemory.h - What a write means to a spin loop -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUPOLLEDMEMORY_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUPOLLEDMEMORY_H

#include "MyGPUSpinLoops.h"
#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm {

class AAResults;

namespace MyGPU {

class PolledMemory {
public:
  PolledMemory(const SpinLoop &Loop, AAResults &AA,
               const UniformityInfo &Uniformity);

  /// The address of the lock that the loop takes, or null if it awaits a flag.
  Value *getLock() const { return Lock; }

  /// From the farthest to the nearest.
  enum Relation {
    /// No lane polls what it touches.
    Unrelated,
    /// Some lane may.
    Related,
    /// It may be the lane's lock, in a release that several locks share.
    MergedLock,
    /// It is the lane's lock.
    SameLock,
  };
  Relation relate(const Instruction &Access) const;

private:
  bool mayBePolled(const Value *Address) const;

  const SpinLoop &Loop;
  AAResults &AA;
  Value *Lock;
};

} // namespace MyGPU
} // namespace llvm

#endif
