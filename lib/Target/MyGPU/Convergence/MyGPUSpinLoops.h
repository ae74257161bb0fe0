//===-- MyGPUSpinLoops.h - Loops that wait for another thread -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUSPINLOOPS_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUSPINLOOPS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CycleInfo.h"

namespace llvm {

class DominatorTree;
class Instruction;
class TargetMachine;

namespace MyGPU {

struct SpinLoop {
  const Cycle *Blocks;
  /// The reads that decide when it ends.
  SmallSetVector<const Instruction *, 2> Polls;
  /// Whether it holds a meeting.
  bool Meets = false;
};

/// The loops that may go on until another lane of the same warp writes memory.
SmallVector<SpinLoop> findSpinLoops(const CycleInfo &Cycles,
                                    const DominatorTree &Dominators,
                                    const TargetMachine &TM);

/// Whether another thread can reach what \p Access reads or writes.
bool mayBeShared(const Instruction &Access);

bool isBlockBarrier(const Instruction &I);

/// Whether \p I is a warp operation or a barrier, or a call that may run one.
bool isMeeting(const Instruction &I, const TargetMachine &TM);

} // namespace MyGPU
} // namespace llvm

#endif
