//===-- MyGPUBanks.cpp - Register banks -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUBanks.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// The operand in \p Slot, if it is read from a bank.
static const MachineOperand *getBankedSource(const MachineInstr &MI,
                                             unsigned Slot) {
  const MachineOperand *MO = MyGPUInstrInfo::getSlot(MI, Slot);
  if (!MO || !MO->isReg())
    return nullptr;
  Register Reg = MO->getReg();
  bool IsBanked =
      Reg.isVirtual()
          ? MyGPURegisterInfo::isGPRClass(MI.getMF()->getRegInfo().getRegClass(Reg))
          : GPR32RegClass.contains(Reg) || GPR64RegClass.contains(Reg);
  return IsBanked ? MO : nullptr;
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

/// The slots of \p MI that the instruction before it can keep.
static unsigned getFreeSlots(const MachineInstr &MI, const MyGPUInstrInfo &TII) {
  // Loads and the like may come between, but seldom many.
  constexpr unsigned Reach = 4;
  unsigned Steps = 0;
  for (const MachineInstr *Before = MI.getPrevNode(); Before && Steps != Reach;
       Before = Before->getPrevNode()) {
    if (TII.readsThroughBanks(*Before))
      return getReusableSlots(*Before, MI);
    Steps += !Before->isMetaInstruction();
  }
  return 0;
}

void MyGPU::addBankHints(Register VirtReg, ArrayRef<MCPhysReg> Order,
                         SmallVectorImpl<MCPhysReg> &Hints,
                         const VirtRegMap &VRM) {
  const MachineRegisterInfo &MRI = VRM.getRegInfo();
  // A tuple's alignment leaves it no choice.
  if (MRI.getRegClass(VirtReg) != &GPR32RegClass)
    return;
  const auto &ST = VRM.getMachineFunction().getSubtarget<MyGPUSubtarget>();
  const MyGPUInstrInfo &TII = *ST.getInstrInfo();
  const MyGPURegisterInfo &TRI = *ST.getRegisterInfo();
  unsigned Banks = ST.getProcessor().RegisterBanks;

  SmallVector<unsigned, 4> Conflicts(Banks);
  for (const MachineInstr &MI : MRI.use_nodbg_instructions(VirtReg)) {
    if (!TII.readsThroughBanks(MI))
      continue;
    unsigned Free = getFreeSlots(MI, TII);
    bool IsRead = false;
    SmallVector<unsigned, 4> Reads(Banks);
    for (unsigned Slot = 0; Slot != ControlCode::NumReuseSlots; ++Slot) {
      const MachineOperand *MO = getBankedSource(MI, Slot);
      if (!MO || Free & 1U << Slot)
        continue;
      Register Reg = MO->getReg();
      if (Reg == VirtReg) {
        IsRead = true;
        continue;
      }
      // A word of a tuple has its bank before the tuple has a place.
      unsigned Index = TRI.getFirstWord(MO->getSubReg());
      if (Reg.isPhysical() || VRM.hasPhys(Reg))
        Index += getRegisterIndex(TRI, Reg.isPhysical() ? Reg.asMCReg()
                                                        : VRM.getPhys(Reg));
      else if (!MO->getSubReg())
        continue;
      ++Reads[Index % Banks];
    }
    if (IsRead)
      for (unsigned Bank = 0; Bank != Banks; ++Bank)
        Conflicts[Bank] += Reads[Bank];
  }

  if (all_equal(Conflicts))
    return;
  unsigned Best = min_element(Conflicts) - Conflicts.begin();
  size_t CopyHints = Hints.size();
  for (MCPhysReg Reg : Order)
    if (getRegisterIndex(TRI, Reg) % Banks == Best &&
        !is_contained(ArrayRef(Hints).take_front(CopyHints), Reg))
      Hints.push_back(Reg);
}
