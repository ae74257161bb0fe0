//===-- MyGPURecompute.cpp - Compute again after a loop -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Common-subexpression elimination likes to keep the addresses of a kernel's
/// loads for its stores, right through the loop between them. Computing them
/// again afterwards costs a few instructions, once, and frees registers where
/// they are scarcest.
///
/// Needs:  SSA form, and no CSE afterwards.
/// Leaves: of the cheap values that only pass through an outermost loop, just
///         what they are computed from, wherever that is less.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-recompute"

static cl::opt<unsigned> MaxCost(
    "mygpu-max-recomputed", cl::Hidden, cl::init(4),
    cl::desc("Spend at most this many instructions after a loop for each "
             "register that it saves"));

namespace {

class MyGPURecompute final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPURecompute() : MyGPUSSAPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineDominatorTreeWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MyGPUSSAPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  bool isCheap(const MachineInstr &MI) const;
  bool isFreeable(Register Reg, const MachineLoop &L) const;
  DenseSet<Register> choose(ArrayRef<Register> Passing,
                            const MachineLoop &L) const;
  Register clone(Register Reg, MachineInstr &Before,
                 const DenseSet<Register> &Chosen,
                 DenseMap<Register, Register> &Clones) const;
  bool relieve(const MachineLoop &L, ArrayRef<MachineBasicBlock *> After) const;

  const MachineDominatorTree *Dominators = nullptr;
  const MachineLoopInfo *Loops = nullptr;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPURecompute, "MyGPU recompute after loops")

bool MyGPURecompute::isCheap(const MachineInstr &MI) const {
  if (MI.isPHI() || MI.mayLoadOrStore() || !TII->isPredicable(MI))
    return false;
  return MI.isCopy() || MI.isRegSequence() ||
         MI.getDesc().isRematerializable() || TII->readsThroughBanks(MI);
}

/// Whether \p Reg would die before \p L, were its uses outside loops gone.
bool MyGPURecompute::isFreeable(Register Reg, const MachineLoop &L) const {
  return all_of(MRI->use_nodbg_instructions(Reg),
                [&](const MachineInstr &User) {
                  const MachineBasicBlock *MBB = User.getParent();
                  return Dominators->properlyDominates(MBB, L.getHeader()) ||
                         (!User.isPHI() && !Loops->getLoopFor(MBB));
                });
}

/// The values to compute again, so that most of \p Passing need not stay.
DenseSet<Register> MyGPURecompute::choose(ArrayRef<Register> Passing,
                                          const MachineLoop &L) const {
  SetVector<Register> Reached(Passing.begin(), Passing.end());
  EquivalenceClasses<Register> Webs;
  DenseSet<Register> Cheap;
  for (unsigned I = 0; I != Reached.size(); ++I) {
    Register Reg = Reached[I];
    Webs.insert(Reg);
    const MachineInstr &Def = *MRI->getVRegDef(Reg);
    if (!isCheap(Def))
      continue;
    Cheap.insert(Reg);
    for (const MachineOperand &MO : Def.all_uses()) {
      // What stays live anyway is free to use.
      if (MO.getReg().isVirtual() && isFreeable(MO.getReg(), L)) {
        Reached.insert(MO.getReg());
        Webs.unionSets(Reg, MO.getReg());
      }
    }
  }

  struct Balance {
    int Saved = 0, Cost = 0;
  };
  DenseMap<Register, Balance> Balances;
  for (auto [I, Reg] : enumerate(Reached)) {
    Balance &B = Balances[Webs.getLeaderValue(Reg)];
    int Words = TRI->getRegSizeInBits(Reg, *MRI) / 32;
    B.Saved +=
        (I < Passing.size() ? Words : 0) - (Cheap.contains(Reg) ? 0 : Words);
    B.Cost += Cheap.contains(Reg) && !MRI->getVRegDef(Reg)->isTransient();
  }
  DenseSet<Register> Chosen;
  for (Register Reg : Cheap) {
    const Balance &B = Balances[Webs.getLeaderValue(Reg)];
    if (B.Saved > 0 && B.Cost <= B.Saved * static_cast<int>(MaxCost))
      Chosen.insert(Reg);
  }
  return Chosen;
}

Register MyGPURecompute::clone(Register Reg, MachineInstr &Before,
                               const DenseSet<Register> &Chosen,
                               DenseMap<Register, Register> &Clones) const {
  // Chains can be long, so this keeps a stack of its own.
  for (SmallVector<Register> Work = {Reg}; !Work.empty();) {
    if (Clones.contains(Work.back())) {
      Work.pop_back();
      continue;
    }
    const MachineInstr &Def = *MRI->getVRegDef(Work.back());
    size_t Waiting = Work.size();
    for (const MachineOperand &MO : Def.all_uses())
      if (Chosen.contains(MO.getReg()) && !Clones.contains(MO.getReg()))
        Work.push_back(MO.getReg());
    if (Work.size() != Waiting)
      continue;

    MachineInstr &Copy = TII->duplicate(*Before.getParent(), Before, Def);
    for (MachineOperand &MO : Copy.all_uses()) {
      if (Chosen.contains(MO.getReg()))
        MO.setReg(Clones.at(MO.getReg()));
      MRI->clearKillFlags(MO.getReg());
    }
    for (MachineOperand &MO : Copy.all_defs()) {
      Register Fresh = MRI->cloneVirtualRegister(MO.getReg());
      Clones.try_emplace(MO.getReg(), Fresh);
      MO.setReg(Fresh);
    }
  }
  return Clones.at(Reg);
}

bool MyGPURecompute::relieve(const MachineLoop &L,
                             ArrayRef<MachineBasicBlock *> After) const {
  SetVector<Register> Passing;
  DenseSet<Register> Seen;
  for (const MachineBasicBlock *MBB : After)
    for (const MachineInstr &MI : *MBB)
      for (const MachineOperand &MO : MI.all_uses())
        if (Register Reg = MO.getReg();
            Reg.isVirtual() && !MO.isDebug() && !MO.isUndef() &&
            Seen.insert(Reg).second &&
            Dominators->properlyDominates(MRI->getVRegDef(Reg)->getParent(),
                                          L.getHeader()) &&
            isFreeable(Reg, L))
          Passing.insert(Reg);

  DenseSet<Register> Chosen = choose(Passing.getArrayRef(), L);
  for (MachineBasicBlock *MBB : After) {
    DenseMap<Register, Register> Clones;
    for (MachineInstr &MI : *MBB) {
      for (MachineOperand &MO : MI.all_uses()) {
        if (MI.isPHI() || MO.isDebug() || !Chosen.contains(MO.getReg()))
          continue;
        MachineInstr &Before = MyGPUInstrInfo::getPlaceToCompute(MI);
        MO.setReg(clone(MO.getReg(), Before, Chosen, Clones));
        MO.setIsKill(false);
      }
    }
  }
  return !Chosen.empty();
}

bool MyGPURecompute::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  Dominators = &getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
  Loops = &getAnalysis<MachineLoopInfoWrapperPass>().getLI();

  bool Changed = false;
  for (const MachineLoop *L : *Loops) {
    // Up to the next loops, which have a turn of their own.
    constexpr unsigned MaxBlocks = 64;
    SmallVector<MachineBasicBlock *> Exits;
    L->getExitBlocks(Exits);
    SetVector<MachineBasicBlock *> After;
    auto Add = [&](MachineBasicBlock *MBB) {
      if (!Loops->getLoopFor(MBB) && After.size() != MaxBlocks &&
          !Dominators->dominates(MBB, L->getHeader()))
        After.insert(MBB);
    };
    for_each(Exits, Add);
    for (unsigned I = 0; I != After.size(); ++I)
      for_each(After[I]->successors(), Add);
    Changed |= relieve(*L, After.getArrayRef());
  }
  return Changed;
}
