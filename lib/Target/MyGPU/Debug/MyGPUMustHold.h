//===-- MyGPUMustHold.h - Facts that hold on every path -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUMUSTHOLD_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUMUSTHOLD_H

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm::MyGPU {

/// What holds at the start of each block, by its number. \p Transfer takes the
/// facts through a block. `Facts::intersect` returns whether it lost any.
template <typename Facts>
std::vector<Facts>
findWhatMustHold(MachineFunction &MF, const Facts &AtEntry,
                 function_ref<void(MachineBasicBlock &, Facts &)> Transfer) {
  std::vector<Facts> AtStart(MF.getNumBlockIDs());
  AtStart[MF.front().getNumber()] = AtEntry;
  BitVector Reached(AtStart.size());
  Reached.set(MF.front().getNumber());
  const ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  for (BitVector Pending = Reached; Pending.any();) {
    for (MachineBasicBlock *MBB : Order) {
      if (!Pending[MBB->getNumber()])
        continue;
      Pending.reset(MBB->getNumber());
      Facts AtEnd = AtStart[MBB->getNumber()];
      Transfer(*MBB, AtEnd);
      for (const MachineBasicBlock *Next : MBB->successors()) {
        const unsigned Number = Next->getNumber();
        if (!Reached[Number])
          AtStart[Number] = AtEnd;
        else if (!AtStart[Number].intersect(AtEnd))
          continue;
        Reached.set(Number);
        Pending.set(Number);
      }
    }
  }
  return AtStart;
}

} // namespace llvm::MyGPU

#endif
