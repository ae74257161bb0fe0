//===-- MyGPUSpillToShared.h - Spill to idle shared memory ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUSPILLTOSHARED_H
#define MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUSPILLTOSHARED_H

namespace llvm {

class MachineFunction;

namespace MyGPU {

/// Takes a register from the budget of a kernel that is about to spill, if it
/// has shared memory to spare. Returns whether it did.
bool reserveSharedSpillBase(MachineFunction &MF);

} // namespace MyGPU
} // namespace llvm

#endif
