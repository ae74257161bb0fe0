//===-- MyGPUPredicateLogic.cpp - Truth tables and senses -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPredicateLogic.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

static bool isGuard(const MachineOperand &Use) {
  return static_cast<int>(Use.getOperandNo()) ==
         MyGPUInstrInfo::getGuardIndex(*Use.getParent());
}

static bool takesEitherSense(const MachineOperand &Use) {
  return isGuard(Use) ||
         is_contained({SEL, PLOP3}, Use.getParent()->getOpcode());
}

static void swapSources(MachineInstr &Select) {
  SmallVector<MachineOperand> Operands(drop_begin(Select.operands()));
  std::swap(Operands[0], Operands[1]);
  while (Select.getNumOperands() != 1)
    Select.removeOperand(Select.getNumOperands() - 1);
  MachineInstrBuilder(*Select.getMF(), Select).add(Operands);
}

/// The table that gives the same results once \p Input, 0 to 2, is negated.
static unsigned negateInput(unsigned Table, unsigned Input) {
  unsigned Rows = RowsWithInput[Input], Distance = 4 >> Input;
  return (Table & Rows) >> Distance | (Table & ~Rows) << Distance;
}

unsigned MyGPU::fixInput(unsigned Table, unsigned Input, bool Value) {
  const unsigned Kept =
      Table & (Value ? RowsWithInput[Input] : ~RowsWithInput[Input]);
  return Kept | negateInput(Kept, Input);
}

bool MyGPU::negateUses(Register Predicate, MachineRegisterInfo &MRI) {
  if (!Predicate.isVirtual() ||
      !all_of(MRI.use_nodbg_operands(Predicate), takesEitherSense))
    return false;

  SmallVector<MachineInstr *> Selects;
  for (MachineOperand &Use : MRI.use_nodbg_operands(Predicate)) {
    MachineInstr &User = *Use.getParent();
    if (isGuard(Use)) {
      MachineOperand &IsNegated = User.getOperand(Use.getOperandNo() + 1);
      IsNegated.setImm(!IsNegated.getImm());
    } else if (User.getOpcode() == PLOP3) {
      MachineOperand &Table = User.getOperand(TableOperand);
      Table.setImm(negateInput(Table.getImm(), Use.getOperandNo() - 1));
    } else {
      Selects.push_back(&User);
    }
  }
  for (MachineInstr *Select : Selects)
    swapSources(*Select);
  MRI.markUsesInDebugValueAsUndef(Predicate);
  return true;
}
