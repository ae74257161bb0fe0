//===-- MyGPUMaskStack.cpp - The regions that are open in a function ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUMaskStack.h"
#include "MyGPUInstrInfo.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace llvm::MyGPU;

int MaskStack::getChange(const MachineInstr &MI) {
  return (MI.getOpcode() == MASK_PUSH) - (MI.getOpcode() == MASK_POP);
}

/// Inline assembly closes the regions that it opens, but they may nest.
static int countHiddenRegions(const MachineInstr &MI) {
  if (!MI.isInlineAsm())
    return 0;
  StringRef Text = MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName();
  return Text.count("mask.push");
}

MaskStack::MaskStack(const MachineFunction &MF) : Depths(MF.getNumBlockIDs()) {
  Depths[MF.front().getNumber()] = 0;
  for (SmallVector<const MachineBasicBlock *> Work = {&MF.front()};
       !Work.empty();) {
    const MachineBasicBlock *MBB = Work.pop_back_val();
    int Depth = *getDepth(*MBB);
    for (const MachineInstr &MI : *MBB) {
      Depth += getChange(MI);
      MaxDepth = std::max(MaxDepth, Depth + countHiddenRegions(MI));
    }
    for (const MachineBasicBlock *Next : MBB->successors()) {
      if (getDepth(*Next))
        continue;
      Depths[Next->getNumber()] = Depth;
      Work.push_back(Next);
    }
  }
}

std::optional<int> MaskStack::getDepth(const MachineBasicBlock &MBB) const {
  return Depths[MBB.getNumber()];
}

SmallVector<const MachineInstr *, 1>
MaskStack::findPushes(const MachineInstr &Pop) {
  SmallVector<const MachineInstr *, 1> Pushes;
  SmallPtrSet<const MachineBasicBlock *, 16> Seen;
  // Each with how many regions are closed between its end and the pop's.
  SmallVector<std::pair<const MachineBasicBlock *, int>> Work;
  auto Walk = [&](const MachineBasicBlock &MBB,
                  MachineBasicBlock::const_iterator End, int Closed) {
    for (const MachineInstr &MI : reverse(make_range(MBB.begin(), End))) {
      Closed -= getChange(MI);
      if (Closed == 0)
        return Pushes.push_back(&MI);
    }
    for (const MachineBasicBlock *From : MBB.predecessors())
      if (Seen.insert(From).second)
        Work.emplace_back(From, Closed);
  };
  Walk(*Pop.getParent(), Pop, 1);
  while (!Work.empty()) {
    auto [MBB, Closed] = Work.pop_back_val();
    Walk(*MBB, MBB->end(), Closed);
  }
  return Pushes;
}
