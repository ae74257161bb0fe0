//===-- MyGPURematerialize.cpp - Compute again, and not spill -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where more values are live than a register file holds, one that a single
/// cheap instruction makes is better made again than spilled. Bounds checks are
/// the usual case: a kernel tests eight of them for its loads, and keeps them
/// all for its stores.
///
/// Needs:  SSA form, and no CSE afterwards.
/// Leaves: such a value computed anew before each cluster of its uses.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <queue>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-rematerialize"

static cl::opt<bool>
    Enabled("mygpu-rematerialize-values", cl::Hidden, cl::init(true),
            cl::desc("Compute cheap values again where they would spill"));

namespace {

/// Uses this close together share one computation.
constexpr unsigned ClusterLength = 32;

/// Places count instructions, with blocks in reverse post-order. That is only a
/// picture of liveness, but it takes linear time and nothing relies on it.
struct Life {
  Register Reg;
  unsigned Begin, End;
};

class MyGPURematerialize final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPURematerialize() : MyGPUSSAPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MyGPUSSAPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  void findLives(MachineFunction &MF);
  bool isCheap(const MachineInstr &MI) const;
  bool isCandidate(const Life &L) const;
  SmallVector<Register>
  findVictims(function_ref<bool(const TargetRegisterClass *)> IsInFile,
              int Limit) const;
  Register clone(Register Reg, MachineInstr &Before, bool WithSources);
  void rematerialize(Register Reg);

  DenseMap<const MachineInstr *, unsigned> Places;
  /// In order of their beginnings.
  std::vector<Life> Lives;
  DenseMap<Register, unsigned> Ends;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPURematerialize, "MyGPU rematerialize")

void MyGPURematerialize::findLives(MachineFunction &MF) {
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  Places.clear();
  Lives.clear();
  Ends.clear();
  DenseMap<const MachineBasicBlock *, unsigned> BlockEnds;
  DenseMap<const MachineLoop *, unsigned> LoopEnds;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    for (const MachineInstr &MI : *MBB) {
      if (MI.isDebugInstr())
        continue;
      unsigned Place = Places.size();
      Places[&MI] = Place;
      for (const MachineOperand &Def : MI.all_defs())
        if (Def.getReg().isVirtual())
          Lives.push_back({Def.getReg(), Place, Place});
    }
    BlockEnds[MBB] = Places.size();
    for (MachineLoop *L = Loops.getLoopFor(MBB); L; L = L->getParentLoop())
      LoopEnds[L] = Places.size();
  }

  for (Life &V : Lives) {
    const MachineInstr *Def = MRI->getVRegDef(V.Reg);
    for (const MachineOperand &Use : MRI->use_nodbg_operands(V.Reg)) {
      const MachineInstr &User = *Use.getParent();
      const MachineBasicBlock *MBB =
          User.isPHI() ? User.getOperand(Use.getOperandNo() + 1).getMBB()
                       : User.getParent();
      V.End = std::max(V.End, User.isPHI() ? BlockEnds.lookup(MBB)
                                           : Places.lookup(&User));
      for (MachineLoop *L = Loops.getLoopFor(MBB); L && !L->contains(Def);
           L = L->getParentLoop())
        V.End = std::max(V.End, LoopEnds[L]);
    }
    Ends[V.Reg] = V.End;
  }
}

bool MyGPURematerialize::isCheap(const MachineInstr &MI) const {
  return TII->readsThroughBanks(MI) && TII->isPredicable(MI) &&
         !TII->isPredicated(MI) && MI.getNumDefs() == 1 &&
         !TII->getTiming(MI).Scoreboarded;
}

static unsigned countRegisterSources(const MachineInstr &MI) {
  return count_if(MI.all_uses(), [](const MachineOperand &MO) {
    return MO.getReg().isVirtual();
  });
}

/// A spilled predicate would take a register anyway, so it may keep one alive.
bool MyGPURematerialize::isCandidate(const Life &L) const {
  const MachineInstr &Def = *MRI->getVRegDef(L.Reg);
  if (L.End - L.Begin <= ClusterLength || !isCheap(Def) ||
      any_of(MRI->use_nodbg_instructions(L.Reg),
             [](const MachineInstr &User) { return User.isPHI(); }))
    return false;
  int WordsLeft = MRI->getRegClass(L.Reg) == &PredRegClass;
  // The scheduler may yet shorten the lives of its sources. Holding on to more
  // than one would lose what this gains.
  if (!WordsLeft && countRegisterSources(Def) > 1)
    return false;
  return all_of(Def.all_uses(), [&](const MachineOperand &Use) {
    Register Source = Use.getReg();
    return !Source.isVirtual() || Ends.lookup(Source) >= L.End ||
           (MyGPURegisterInfo::isGPRClass(MRI->getRegClass(Source)) &&
            (WordsLeft -= TRI->countWords(Use)) >= 0);
  });
}

/// With \p WithSources, a source that is a step from a longer-lived value is
/// made again too, and so need not stay.
Register MyGPURematerialize::clone(Register Reg, MachineInstr &Before,
                                   bool WithSources) {
  MachineInstr &Copy =
      TII->duplicate(*Before.getParent(), Before, *MRI->getVRegDef(Reg));
  Register Fresh = MRI->cloneVirtualRegister(Reg);
  Copy.getOperand(0).setReg(Fresh);
  Places[&Copy] = Places.lookup(&Before);
  for (MachineOperand &Use : Copy.all_uses()) {
    Register Source = Use.getReg();
    if (!Source.isVirtual())
      continue;
    MRI->clearKillFlags(Source);
    const MachineInstr *Def = MRI->getVRegDef(Source);
    if (WithSources && Ends.lookup(Source) < Places.lookup(&Before) && Def &&
        isCheap(*Def) && countRegisterSources(*Def) <= 1)
      Use.setReg(clone(Source, Copy, /*WithSources=*/false));
  }
  return Fresh;
}

void MyGPURematerialize::rematerialize(Register Reg) {
  SmallVector<MachineOperand *> Uses(
      make_pointer_range(MRI->use_nodbg_operands(Reg)));
  auto PlaceOf = [&](const MachineOperand *Use) {
    return Places.lookup(Use->getParent());
  };
  sort(Uses, [&](const MachineOperand *A, const MachineOperand *B) {
    return PlaceOf(A) < PlaceOf(B);
  });

  // Clones share the place of their user, so a tie says nothing of order.
  Register Current = Reg;
  for (MachineOperand *Use : Uses) {
    MachineInstr &User = *Use->getParent();
    const MachineInstr *Def = MRI->getVRegDef(Current);
    if (Def->getParent() != User.getParent() ||
        PlaceOf(Use) == Places.lookup(Def) ||
        PlaceOf(Use) - Places.lookup(Def) > ClusterLength)
      Current = clone(Reg, MyGPUInstrInfo::getPlaceToCompute(User),
                      /*WithSources=*/true);
    Use->setReg(Current);
    Use->setIsKill(false);
  }
}

/// Wherever the file is overfull, gives up the value that would stay longest.
SmallVector<Register> MyGPURematerialize::findVictims(
    function_ref<bool(const TargetRegisterClass *)> IsInFile, int Limit) const {
  auto Words = [&](const Life &L) -> int {
    return TRI->getRegSizeInBits(L.Reg, *MRI) / 32;
  };
  std::vector<int> Ending(Places.size() + 1);
  std::priority_queue<std::pair<unsigned, size_t>> Candidates;
  SmallVector<Register> Victims;
  int Live = 0;
  unsigned Now = 0;
  for (auto [Index, L] : enumerate(Lives)) {
    if (L.End <= L.Begin || !IsInFile(MRI->getRegClass(L.Reg)))
      continue;
    while (Now != L.Begin)
      Live -= Ending[++Now];
    Live += Words(L);
    Ending[L.End] += Words(L);
    if (isCandidate(L))
      Candidates.emplace(L.End, Index);
    for (; Live > Limit && !Candidates.empty() && Candidates.top().first > Now;
         Candidates.pop()) {
      const Life &Victim = Lives[Candidates.top().second];
      Live -= Words(Victim);
      Ending[Victim.End] -= Words(Victim);
      Victims.push_back(Victim.Reg);
    }
  }
  // Users first, so that their clones get sources of their own.
  sort(Victims, [&](Register A, Register B) {
    return Places.lookup(MRI->getVRegDef(A)) >
           Places.lookup(MRI->getVRegDef(B));
  });
  return Victims;
}

bool MyGPURematerialize::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !Enabled)
    return false;
  findLives(MF);
  auto IsPredicate = [](const TargetRegisterClass *RC) {
    return RC == &PredRegClass;
  };
  // The last one is pt. Once they run short, free most of them: each guarded
  // load in flight needs one.
  const int Predicates = PredRegClass.getNumRegs() - 1;
  bool Changed = !findVictims(IsPredicate, Predicates - 1).empty();
  if (Changed) {
    for (Register Reg : findVictims(IsPredicate, Predicates / 4))
      rematerialize(Reg);
    findLives(MF);
  }

  for (Register Reg : findVictims(MyGPURegisterInfo::isGPRClass,
                                  ST->getRegisterLimit(MF.getFunction()))) {
    rematerialize(Reg);
    Changed = true;
  }
  return Changed;
}
