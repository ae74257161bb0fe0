//===-- MyGPUShield.cpp - Keep cache policies through the DAG -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ISel/MyGPUShield.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

/// A node keeps a copy of its flags, so it must be made again.
static SDValue rebuild(SelectionDAG &DAG, LSBaseSDNode *Access) {
  MachineMemOperand *MMO = DAG.getMachineFunction().getMachineMemOperand(
      Access->getMemOperand(),
      Access->getMemOperand()->getFlags() &
          ~(MyGPU::MOShielded | MachineMemOperand::MOVolatile));
  const SDLoc DL(Access);
  if (auto *Store = dyn_cast<StoreSDNode>(Access))
    return DAG.getTruncStore(Store->getChain(), DL, Store->getValue(),
                             Store->getBasePtr(), Store->getMemoryVT(), MMO);
  auto *Load = cast<LoadSDNode>(Access);
  return DAG.getExtLoad(Load->getExtensionType(), DL, Load->getValueType(0),
                        Load->getChain(), Load->getBasePtr(),
                        Load->getMemoryVT(), MMO);
}

void MyGPU::removeShields(SelectionDAG &DAG) {
  // Replacing a node may delete users that then equal others.
  SmallSetVector<SDNode *, 8> Shielded;
  for (SDNode &N : DAG.allnodes())
    if (auto *Access = dyn_cast<LSBaseSDNode>(&N);
        Access && Access->getMemOperand()->getFlags() & MOShielded)
      Shielded.insert(Access);
  if (Shielded.empty())
    return;
  SelectionDAG::DAGNodeDeletedListener Listener(
      DAG, [&](SDNode *Deleted, SDNode *) { Shielded.remove(Deleted); });
  while (!Shielded.empty()) {
    auto *Access = cast<LSBaseSDNode>(Shielded.pop_back_val());
    DAG.ReplaceAllUsesWith(Access, rebuild(DAG, Access).getNode());
  }
  DAG.RemoveDeadNodes();
}
