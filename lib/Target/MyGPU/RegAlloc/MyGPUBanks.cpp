//===-- MyGPUBanks.cpp - Register banks -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUBanks.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

bool MyGPU::isBanked(const MachineOperand &MO) {
  if (!MO.isReg())
    return false;
  Register Reg = MO.getReg();
  if (!Reg.isVirtual())
    return GPR32RegClass.contains(Reg) || GPR64RegClass.contains(Reg);
  return MyGPURegisterInfo::isGPRClass(
      MO.getParent()->getMF()->getRegInfo().getRegClass(Reg));
}

const MachineOperand *MyGPU::getBankedSource(const MachineInstr &MI,
                                             unsigned Slot) {
  const MachineOperand *MO = MyGPUInstrInfo::getSlot(MI, Slot);
  return MO && isBanked(*MO) ? MO : nullptr;
}

unsigned MyGPU::getReusableSlots(const MachineInstr &MI,
                                 const MachineInstr &Next) {
  const TargetRegisterInfo *TRI = MI.getMF()->getSubtarget().getRegisterInfo();
  unsigned Slots = 0;
  for (unsigned Slot = 0; Slot != ControlCode::NumReuseSlots; ++Slot) {
    const MachineOperand *Now = getBankedSource(MI, Slot);
    const MachineOperand *Then = getBankedSource(Next, Slot);
    if (Now && Then && Now->getReg() == Then->getReg() &&
        Now->getSubReg() == Then->getSubReg() &&
        !MI.modifiesRegister(Now->getReg(), TRI))
      Slots |= 1U << Slot;
  }
  return Slots;
}
