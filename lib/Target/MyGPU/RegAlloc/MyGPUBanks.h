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

namespace llvm {

class MachineInstr;
class MachineOperand;

namespace MyGPU {

/// Whether \p MO is a register that lies in the banks.
bool isBanked(const MachineOperand &MO);

/// The operand in \p Slot, if it is read from a bank.
const MachineOperand *getBankedSource(const MachineInstr &MI, unsigned Slot);

/// The slots in which \p Next reads what \p MI read there, and left unchanged.
unsigned getReusableSlots(const MachineInstr &MI, const MachineInstr &Next);

} // namespace MyGPU
} // namespace llvm

#endif
