//===-- MyGPUBanks.h - Register banks -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An instruction holds the issue port one cycle for each register that it
/// reads from its busier bank, unless the one before kept that register for it.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUBANKS_H
#define MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUBANKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {

class MachineInstr;
class VirtRegMap;

namespace MyGPU {

/// The slots in which \p Next reads what \p MI read there, and left unchanged.
unsigned getReusableSlots(const MachineInstr &MI, const MachineInstr &Next);

/// Appends to \p Hints the registers of \p Order that lie in the bank where
/// \p VirtReg meets fewest of the registers assigned so far.
void addBankHints(Register VirtReg, ArrayRef<MCPhysReg> Order,
                  SmallVectorImpl<MCPhysReg> &Hints, const VirtRegMap &VRM);

} // namespace MyGPU
} // namespace llvm

#endif
