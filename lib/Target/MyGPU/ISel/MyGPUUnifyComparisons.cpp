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
#include "MyGPUPredicateLogic.h"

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
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUUnifyComparisons, "MyGPU unify comparisons")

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
      if (!isNot(MI) || !negateUses(MI.getOperand(0).getReg(), *MRI))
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
      if (Positive >= 0 && negateUses(MI.getOperand(0).getReg(), *MRI)) {
        MI.setDesc(TII->get(Positive));
        Changed = true;
      }
    }
  }
  return Changed;
}
