//===-- MyGPUJoinAtBarriers.cpp - A barrier as a join ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lanes that a block barrier releases at one instruction go on as one group.
/// So a region that ends at one, as each step of a reduction does, needs no
/// convergence barrier:
///
///   if (thread < half) sum[thread] += sum[thread + half];
///   barrier();
///
/// Needs:  SSA form, and no later pass that asks where regions open.
/// Leaves: no bsync that only arithmetic parts from a bar.sync.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "mygpu/Check.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-join-at-barriers"

namespace {
class MyGPUJoinAtBarriers final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUJoinAtBarriers() : MyGPUSSAPass(ID) {}

private:
  bool run(MachineFunction &MF) override;
  void eraseRegion(MachineInstr &Sync) const;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUJoinAtBarriers, "MyGPU join at barriers")

/// The block barrier that could move up to \p Sync, if there is one.
static MachineInstr *findBarrier(MachineInstr &Sync) {
  for (MachineInstr &MI : make_range(std::next(Sync.getIterator()),
                                     Sync.getParent()->instr_end())) {
    if (MI.getOpcode() == BAR_SYNC)
      return &MI;
    // The barrier orders all that its fence does.
    if (MI.getOpcode() == TargetOpcode::MEMBARRIER)
      continue;
    if (MI.mayLoadOrStore() || MI.hasUnmodeledSideEffects() || MI.isCall() ||
        MI.isConvergent() || MI.isInlineAsm())
      break;
  }
  return nullptr;
}

/// Erases \p Sync, its bssy instructions, and the phis between.
void MyGPUJoinAtBarriers::eraseRegion(MachineInstr &Sync) const {
  SmallSetVector<MachineInstr *, 4> Parts;
  Parts.insert(&Sync);
  for (unsigned I = 0; I != Parts.size(); ++I)
    for (const MachineOperand &Mask : Parts[I]->all_uses())
      if (Mask.getReg().isVirtual())
        Parts.insert(MRI->getVRegDef(Mask.getReg()));
  for (MachineInstr *Part : Parts) {
    MYGPU_CHECK(Part == &Sync || Part->getOpcode() == BSSY || Part->isPHI() ||
                    Part->isImplicitDef(),
                "a barrier comes from no bssy");
    Part->eraseFromParent();
  }
}

bool MyGPUJoinAtBarriers::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    MachineBasicBlock::iterator Sync = MBB.getFirstNonPHI();
    if (Sync == MBB.end() || Sync->getOpcode() != BSYNC)
      continue;
    MachineInstr *Barrier = findBarrier(*Sync);
    if (!Barrier || TII->isPredicated(*Barrier))
      continue;
    Barrier->setDesc(TII->get(BAR_JOIN));
    Barrier->moveBefore(&*Sync);
    eraseRegion(*Sync);
    Changed = true;
  }
  return Changed;
}
