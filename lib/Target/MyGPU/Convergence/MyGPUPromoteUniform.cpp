//===-- MyGPUPromoteUniform.cpp - Compute once for the warp ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves integer work that is the same in all lanes to the uniform datapath,
/// where it takes neither a per-thread register nor the ALU pipe.
///
/// See Lee et al., "Convergence and Scalarization for Data-Parallel
/// Architectures", CGO 2013.
///
/// Needs:  SSA form, with the regions in place.
/// Leaves: uniform registers written only where the warp is known converged,
///         and so few of them that none will be split or spilled.
///
/// That a value is uniform is not enough; the place must be too.
///
///   if (lane < 16) { u4 = 7; use(u4); } else { use(u4); }
///
/// The arms exclude each other in the CFG, but one warp runs both and has one
/// u4. For the same reason a loop that lanes leave at different times counts
/// per thread, even if they all count alike.
///
/// Part of a warp may call a device function, so none writes uniform registers,
/// and they outlast any call of code that we compiled.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUCostModel.h"
#include "Analysis/MyGPUJoins.h"
#include "Analysis/MyGPUUniformity.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPULockstep.h"
#include "MyGPUMachinePass.h"
#include "MyGPUMaskStack.h"
#include "MyGPUUniformOffsets.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-promote-uniform"

static cl::opt<unsigned> MaxValues(
    "mygpu-max-uniform", cl::Hidden, cl::init(UINT_MAX),
    cl::desc("Promote at most this many values to uniform registers"));

namespace {

class MyGPUPromoteUniform final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUPromoteUniform() : MyGPUSSAPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    requireUniformity(AU);
    MyGPUSSAPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  void findDivergedBlocks(MachineFunction &MF, MachineUniformityInfo &UI);
  bool isCandidate(const MachineInstr &MI, MachineUniformityInfo &UI) const;
  bool hasUniformSources(const MachineInstr &MI) const;
  bool takesUniform(const MachineOperand &Use) const;
  bool needsCopy(const MachineInstr &MI) const;
  bool hasPromotedUser(const MachineInstr &MI) const;
  void prune();
  unsigned keepWhatFits(const CostModel &Model);
  void rewrite();
  void keepAcrossCall(MachineInstr &Call) const;

  const MachineLoopInfo *Loops = nullptr;
  /// Blocks at whose end the lanes may be apart.
  BitVector Diverged;
  SetVector<MachineInstr *> Promoted;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUPromoteUniform, "MyGPU promote uniform values")

static const MachineInstr *getJoin(const MachineBasicBlock &MBB) {
  auto First = MBB.getFirstNonPHI();
  return First != MBB.end() && isJoin(*First) ? &*First : nullptr;
}

/// Such a callee may come back in pieces, and no barrier may hold them.
static bool isCallThatMayWait(const MachineInstr &MI) {
  return MI.isCall() && !calleeHas(MI, NeverWaitsAttr);
}

void MyGPUPromoteUniform::findDivergedBlocks(MachineFunction &MF,
                                             MachineUniformityInfo &UI) {
  Diverged = BitVector(MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : MF)
    Diverged[MBB.getNumber()] = any_of(MBB, isCallThatMayWait);
  // A join brings back the lanes that opened its region, and no others.
  auto OpensConverged = [&](const MachineInstr *Open) {
    return !Open->isPHI() && !Diverged[Open->getParent()->getNumber()];
  };
  auto EndsConverged = [&](const MachineBasicBlock &MBB) {
    if (const MachineInstr *Join = getJoin(MBB))
      return Join->getOpcode() == MASK_POP
                 ? all_of(MaskStack::findPushes(*Join), OpensConverged)
                 : OpensConverged(
                       MRI->getVRegDef(Join->getOperand(0).getReg()));
    return all_of(MBB.predecessors(), [&](MachineBasicBlock *From) {
      // Lanes that only exit do so by a guard, and split nothing.
      bool Splits = UI.hasDivergentTerminator(*From) &&
                    count_if(From->successors(), [](MachineBasicBlock *To) {
                      return !onlyExits(*To);
                    }) > 1;
      return !Diverged[From->getNumber()] && !Splits;
    });
  };
  ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (MachineBasicBlock *MBB : Order) {
      if (!Diverged[MBB->getNumber()] && !EndsConverged(*MBB)) {
        Diverged.set(MBB->getNumber());
        Changed = true;
      }
    }
  }
}

bool MyGPUPromoteUniform::isCandidate(const MachineInstr &MI,
                                      MachineUniformityInfo &UI) const {
  bool HasForm = MI.isPHI() || MI.getOpcode() == S2R ||
                 MI.getOpcode() == READ_BANK32 ||
                 getUniformOpcode(MI.getOpcode()) >= 0;
  if (!HasForm || TII->isPredicated(MI) ||
      Diverged[MI.getParent()->getNumber()])
    return false;
  Register Result = MI.getOperand(0).getReg();
  if (!Result.isVirtual() || MRI->getRegClass(Result) != &GPR32RegClass ||
      UI.isDivergent(Result))
    return false;
  // A phi is copies at the ends of the blocks before.
  return !MI.isPHI() || !getJoin(*MI.getParent());
}

bool MyGPUPromoteUniform::hasUniformSources(const MachineInstr &MI) const {
  return all_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
    if (!MO.isReg() || MO.getReg().isPhysical())
      return !MO.isFI();
    return !MO.getSubReg() && Promoted.contains(MRI->getVRegDef(MO.getReg()));
  });
}

static bool isUniformOperand(const MachineOperand &MO,
                             const MachineRegisterInfo &MRI) {
  return MO.getReg().isVirtual() &&
         MRI.getRegClass(MO.getReg()) == &UGPR32RegClass;
}

/// Whether a per-thread instruction has room for \p Use in a uniform register.
bool MyGPUPromoteUniform::takesUniform(const MachineOperand &Use) const {
  const MachineInstr &MI = *Use.getParent();
  const MCInstrDesc &Desc = MI.getDesc();
  if (MyGPUInstrInfo::getGuardIndex(MI) < 0 || Use.isImplicit())
    return false;
  if (static_cast<int>(Use.getOperandNo()) ==
      getNamedOperandIdx(MI.getOpcode(), OpName::addr))
    return true;
  if (!isSource(Desc.operands()[Use.getOperandNo()]))
    return false;
  // The one place goes to the value that would be copied most often, and then
  // to the first.
  auto Rank = [&](const MachineOperand &MO) {
    return std::pair(
        Loops->getLoopDepth(MRI->getVRegDef(MO.getReg())->getParent()),
        -static_cast<int>(MO.getOperandNo()));
  };
  for (auto [MO, Info] : zip(MI.operands(), Desc.operands())) {
    if (&MO == &Use || !isSource(Info))
      continue;
    if (!MO.isReg() || isUniformOperand(MO, *MRI) ||
        (MO.getReg().isVirtual() &&
         Promoted.contains(MRI->getVRegDef(MO.getReg())) &&
         Rank(MO) > Rank(Use)))
      return false;
  }
  return true;
}

bool MyGPUPromoteUniform::needsCopy(const MachineInstr &MI) const {
  return any_of(MRI->use_nodbg_operands(MI.getOperand(0).getReg()),
                [&](MachineOperand &Use) {
                  return !Promoted.contains(Use.getParent()) &&
                         !takesUniform(Use);
                });
}

bool MyGPUPromoteUniform::hasPromotedUser(const MachineInstr &MI) const {
  return any_of(MRI->use_nodbg_instructions(MI.getOperand(0).getReg()),
                [&](MachineInstr &User) { return Promoted.contains(&User); });
}

/// Drops what cannot be promoted, and what would only be copied straight back.
void MyGPUPromoteUniform::prune() {
  DenseSet<MachineInstr *> Dropped;
  do {
    Dropped.clear();
    for (MachineInstr *MI : Promoted)
      if (!hasUniformSources(*MI) || (needsCopy(*MI) && !hasPromotedUser(*MI)))
        Dropped.insert(MI);
  } while (Promoted.remove_if(
      [&](MachineInstr *MI) { return Dropped.contains(MI); }));
}

/// Keeps whole webs of values, the most used first, while they pay and fit.
/// Returns how many uniform registers are left.
unsigned MyGPUPromoteUniform::keepWhatFits(const CostModel &Model) {
  EquivalenceClasses<MachineInstr *> Webs;
  for (MachineInstr *MI : Promoted) {
    Webs.insert(MI);
    for (const MachineOperand &MO : MI->all_uses())
      if (MO.getReg().isVirtual())
        Webs.unionSets(MI, MRI->getVRegDef(MO.getReg()));
  }

  struct Web {
    double Gain = 0;
    unsigned Registers = 0;
  };
  MapVector<MachineInstr *, Web> Worth;
  for (MachineInstr *MI : Promoted) {
    Web &W = Worth[Webs.getLeaderValue(MI)];
    // As if all were live at once, a phi and its copy too. The allocator then
    // cannot fail, however the code is scheduled.
    W.Registers += MI->isPHI() ? 2 : 1;
    // A copy in or out costs an instruction, and a register for as long.
    double Runs = Model.getFrequency(*MI->getParent());
    W.Gain += Runs * ((MI->getOpcode() == S2R ? -1 : 1) - 2 * needsCopy(*MI));
  }

  auto Ranked = Worth.takeVector();
  sort(Ranked, [](const auto &A, const auto &B) {
    return std::pair(A.second.Gain, A.first->getOperand(0).getReg().id()) >
           std::pair(B.second.Gain, B.first->getOperand(0).getReg().id());
  });
  unsigned Left =
      std::min<unsigned>(MaxValues, ST->getProcessor().UniformRegisters);
  DenseSet<MachineInstr *> Kept;
  for (auto &[Leader, W] : Ranked) {
    if (W.Gain > 0 && W.Registers <= Left) {
      Left -= W.Registers;
      Kept.insert(Leader);
    }
  }
  Promoted.remove_if([&](MachineInstr *MI) {
    return !Kept.contains(Webs.getLeaderValue(MI));
  });
  Model.explain(DEBUG_TYPE, "Promoted", [&](auto &Remark) {
    Remark << ore::NV("Values", Promoted.size())
           << " values move to uniform registers, in "
           << ore::NV("Kept", Kept.size()) << " of the "
           << ore::NV("Webs", Ranked.size()) << " webs that could";
  });
  return Left;
}

void MyGPUPromoteUniform::rewrite() {
  for (MachineInstr *MI : Promoted) {
    MachineBasicBlock &MBB = *MI->getParent();
    const DebugLoc &DL = MI->getDebugLoc();
    MachineBasicBlock::iterator After =
        MI->isPHI() ? MBB.getFirstNonPHI() : std::next(MI->getIterator());
    Register Result = MI->getOperand(0).getReg();
    MRI->clearKillFlags(Result);

    // A real move: copy propagation would undo a COPY, room or no room.
    Register Copy;
    SmallVector<MachineOperand *> Uses(
        make_pointer_range(MRI->use_nodbg_operands(Result)));
    for (MachineOperand *Use : Uses) {
      MachineInstr &User = *Use->getParent();
      if (Promoted.contains(&User))
        continue;
      if (!takesUniform(*Use)) {
        if (!Copy) {
          Copy = MRI->createVirtualRegister(&GPR32RegClass);
          After = TII->build(MBB, After, DL, MOV, {Copy}, {use(Result)});
        }
        Use->setReg(Copy);
      } else if (!isSource(User.getDesc().operands()[Use->getOperandNo()])) {
        Use->setReg(RZ);
        User.getOperand(Use->getOperandNo() + AddressUniform).setReg(Result);
      }
    }
    MRI->setRegClass(Result, &UGPR32RegClass);

    if (MI->getOpcode() == S2R) {
      Register Special = MRI->createVirtualRegister(&GPR32RegClass);
      MI->getOperand(0).setReg(Special);
      TII->build(MBB, After, DL, R2UR, {Result}, {use(Special)});
    } else if (MI->getOpcode() == READ_BANK32) {
      TII->build(MBB, MI, DL, UMOV, {Result},
                 {MyGPUInstrInfo::getConstantWord(*MI, 0)});
      MI->getOperand(0).setReg(MRI->createVirtualRegister(&GPR32RegClass));
    } else if (!MI->isPHI()) {
      MI->setDesc(TII->get(getUniformOpcode(MI->getOpcode())));
      for (MachineOperand &MO : MI->all_uses())
        if (MO.getReg() == RZ)
          MO.setReg(URZ);
    }
  }
  for (MachineInstr *MI : Promoted)
    if (MI->getOpcode() == READ_BANK32)
      MI->eraseFromParent();
}

void MyGPUPromoteUniform::keepAcrossCall(MachineInstr &Call) const {
  MachineOperand &Kept = *find_if(
      Call.operands(), [](const MachineOperand &MO) { return MO.isRegMask(); });
  uint32_t *Mask = Call.getMF()->allocateRegMask();
  std::copy_n(Kept.getRegMask(),
              MachineOperand::getRegMaskSize(TRI->getNumRegs()), Mask);
  for (MCPhysReg Reg : concat<const MCPhysReg>(UGPR32RegClass.getRegisters(),
                                               UGPR64RegClass.getRegisters()))
    Mask[Reg / 32] |= 1U << Reg % 32;
  Kept.setRegMask(Mask);
  if (!Diverged[Call.getParent()->getNumber()])
    joinAfterCall(Call);
}

bool MyGPUPromoteUniform::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !ST->hasUniformDatapath() ||
      !isKernel(MF.getFunction()) ||
      MF.getFunction().hasFnAttribute(OpaqueCodeAttr))
    return false;
  std::optional<MachineUniformityInfo> UI = findUniformity(MF, *this);
  if (!UI)
    return false;
  findDivergedBlocks(MF, *UI);

  Loops = &getAnalysis<MachineLoopInfoWrapperPass>().getLI();

  Promoted.clear();
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (isCandidate(MI, *UI))
        Promoted.insert(&MI);
  prune();
  unsigned Left = keepWhatFits(CostModel(MF, *Loops));
  rewrite();
  if (!foldUniformOffsets(MF, *Loops, Diverged, Left) && Promoted.empty())
    return false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isCall())
        keepAcrossCall(MI);
  return true;
}
