//===-- MyGPUJoins.h - Where divergent lanes meet again -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUJOINS_H
#define MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUJOINS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {

class MachineBasicBlock;
class MachineFunction;
class MachineInstr;

namespace MyGPU {

/// Whether \p MBB does nothing but leave the kernel.
bool onlyExits(const MachineBasicBlock &MBB);

/// Whether \p MI ends a region: it is a bsync or a mask.pop.
bool isJoin(const MachineInstr &MI);

/// Whether \p MI waits for the whole block. Without a mask stack, it also joins
/// the warp.
bool isBlockBarrier(const MachineInstr &MI);

/// Makes the lanes that enter \p Call meet after it, unless they do already.
/// Returns the join, unless there was one already.
MachineInstr *joinAfterCall(MachineInstr &Call);

/// Post-dominators, ignoring paths that only leave the kernel.
///
///   if (a) { if (b) return; f(); } g();
///
/// Strictly, nothing but the exit post-dominates the first branch. But lanes
/// that have exited hold up nobody, so the others can meet before g().
class Joins {
public:
  explicit Joins(MachineFunction &MF);

  /// The first block after \p MBB that all lanes reach unless they leave.
  /// Null if there is none, or if there is no need of one.
  MachineBasicBlock *getJoin(const MachineBasicBlock &MBB) const;

private:
  /// By block number.
  SmallVector<MachineBasicBlock *> JoinOf;
};

} // namespace MyGPU
} // namespace llvm

#endif
