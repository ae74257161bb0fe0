//===-- MyGPULockstep.cpp - Where a warp has to be joined -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPULockstep.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFunction.h"

using namespace llvm;
using namespace llvm::MyGPU;

bool MyGPU::calleeHas(const MachineInstr &Call, StringRef Attribute) {
  const MachineOperand &Callee = Call.getOperand(0);
  const auto *F = Callee.isGlobal() ? cast<Function>(Callee.getGlobal())
                                    : &Call.getMF()->getFunction();
  return F->hasFnAttribute(Attribute);
}

static bool isMaskRead(const MachineInstr &MI) {
  return is_contained({LOCKSTEP_MASK, LOCKSTEP_MASK_W64}, MI.getOpcode());
}

static bool readsMask(const MachineInstr &MI) {
  return MI.isCall() ? calleeHas(MI, LockstepAttr) : isMaskRead(MI);
}

bool MyGPU::takesLockstepMask(const MachineInstr &MI) {
  // A mask is the last source, before the guard.
  int Guard = MyGPUInstrInfo::getGuardIndex(MI);
  if (Guard <= 0)
    return false;
  const MachineOperand &Mask = MI.getOperand(Guard - 1);
  if (!Mask.isReg() || !Mask.isUse() || !Mask.getReg().isVirtual())
    return false;
  const MachineInstr *Read = MI.getMF()->getRegInfo().getVRegDef(Mask.getReg());
  return Read && isMaskRead(*Read) && Read->getParent() == MI.getParent();
}

BlockSet MyGPU::findLockstepBlocks(MachineFunction &MF) {
  BlockSet Blocks;
  for (MachineBasicBlock &MBB : MF)
    if (any_of(MBB, readsMask))
      Blocks.insert(&MBB);
  for (unsigned I = 0; I != Blocks.size(); ++I)
    Blocks.insert_range(Blocks[I]->predecessors());
  return Blocks;
}

bool MyGPU::precedesLockstep(const MachineInstr &MI, const BlockSet &Lockstep) {
  const MachineBasicBlock &MBB = *MI.getParent();
  return std::any_of(std::next(MI.getIterator()), MBB.instr_end(), readsMask) ||
         any_of(MBB.successors(), [&](MachineBasicBlock *Next) {
           return Lockstep.contains(Next);
         });
}

bool MyGPU::lowerLockstepMasks(MachineFunction &MF) {
  const MyGPUInstrInfo &TII = *MF.getSubtarget<MyGPUSubtarget>().getInstrInfo();
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (isMaskRead(MI)) {
        TII.build(MBB, MI, MI.getDebugLoc(),
                  MI.getOpcode() == LOCKSTEP_MASK ? ACTIVEMASK : ACTIVEMASK_W64,
                  {MI.getOperand(0).getReg()}, {});
        MI.eraseFromParent();
        Changed = true;
      }
  return Changed;
}
