//===-- MyGPUUnifyComparisons.cpp - Ask each question one way -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selection negates a comparison to suit each branch, so a < b and a >= b may
/// both be live, in two of the seven predicates. But guards, selects and logic
/// take either sense for free.
///
/// Needs:  SSA form, and CSE afterwards.
/// Leaves: a negated comparison or predicate only where a user needs it so.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-unify-comparisons"

namespace {
class MyGPUUnifyComparisons final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUUnifyComparisons() : MyGPUSSAPass(ID) {}

private:
  bool run(MachineFunction &MF) override;
  bool negateUses(Register Predicate) const;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUUnifyComparisons, "MyGPU unify comparisons")

/// The operand of lop3 and plop3 that holds the truth table.
static constexpr unsigned TableOperand = 4;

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
  static constexpr unsigned RowsWithInput[] = {TableA, TableB, TableC};
  unsigned Rows = RowsWithInput[Input], Distance = 4 >> Input;
  return (Table & Rows) >> Distance | (Table & ~Rows) << Distance;
}

/// Makes every user of \p Predicate expect its opposite, if all of them can.
bool MyGPUUnifyComparisons::negateUses(Register Predicate) const {
  if (!Predicate.isVirtual() ||
      !all_of(MRI->use_nodbg_operands(Predicate), takesEitherSense))
    return false;

  SmallVector<MachineInstr *> Selects;
  for (MachineOperand &Use : MRI->use_nodbg_operands(Predicate)) {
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
  MRI->markUsesInDebugValueAsUndef(Predicate);
  return true;
}

static bool isNot(const MachineInstr &MI) {
  return MI.getOpcode() == PLOP3 && MI.getOperand(1).getReg().isVirtual() &&
         MI.getOperand(TableOperand).getImm() == static_cast<uint8_t>(~TableA);
}

bool MyGPUUnifyComparisons::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!isNot(MI) || !negateUses(MI.getOperand(0).getReg()))
        continue;
      Register Result = MI.getOperand(0).getReg();
      Register Source = MI.getOperand(1).getReg();
      MI.eraseFromParent();
      MRI->replaceRegWith(Result, Source);
      MRI->clearKillFlags(Source);
      Changed = true;
    }
  }

  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      int Positive = getPositiveComparison(MI.getOpcode());
      if (Positive >= 0 && negateUses(MI.getOperand(0).getReg())) {
        MI.setDesc(TII->get(Positive));
        Changed = true;
      }
    }
  }
  return Changed;
}
