//===-- MyGPULockstep.h - Where a warp has to be joined -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPULOCKSTEP_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPULOCKSTEP_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/CodeGen/MachineBasicBlock.h"

namespace llvm::MyGPU {

using BlockSet = SmallSetVector<MachineBasicBlock *, 16>;

/// The caller's attributes stand for those of a callee that is not known.
bool calleeHas(const MachineInstr &Call, StringRef Attribute);

/// Whether the warp operation \p MI waits only for the lanes that run it,
/// having just read their mask.
bool takesLockstepMask(const MachineInstr &MI);

/// The blocks from which lanes can come to a read of the lockstep mask.
BlockSet findLockstepBlocks(MachineFunction &MF);

/// Whether lanes can come to such a read after \p MI, given those blocks.
bool precedesLockstep(const MachineInstr &MI, const BlockSet &Lockstep);

/// Makes each read of the lockstep mask an activemask.
bool lowerLockstepMasks(MachineFunction &MF);

} // namespace llvm::MyGPU

#endif
