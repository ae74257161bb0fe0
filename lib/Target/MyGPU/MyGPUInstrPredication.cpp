//===-- MyGPUInstrPredication.cpp - Guards in place of short branches -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What LLVM's early if-predicator asks of the target. Only memory accesses get
/// a guard. Arithmetic cannot trap, so it runs in every lane and need not wait
/// for the predicate; a select then keeps the right result.
///
/// This is if-conversion (Allen et al., "Conversion of Control Dependence to
/// Data Dependence", POPL 1983).
///
//===----------------------------------------------------------------------===//

#include "MyGPUInstrInfo.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::MyGPU;

// A divergent branch costs a bssy, a bsync, two changes of group and the wait
// for its predicate: about as long as this many instructions.
static cl::opt<unsigned> MaxGuarded(
    "mygpu-max-guarded", cl::Hidden, cl::init(14),
    cl::desc(
        "Replace a branch round at most this many instructions by guards"));

/// In a loop, LLVM would take back to its join a load that was hoisted from it.
bool MyGPUInstrInfo::shouldSink(const MachineInstr &MI) const {
  // LLVM notes that no load may pass an instruction only after a yes from here.
  return !ST.isTuned() || MI.mayStore() || MI.hasOrderedMemoryRef() ||
         none_of(MI.memoperands(), [](const MachineMemOperand *Access) {
           return Access->getAddrSpace() == GlobalSpace;
         });
}

bool MyGPUInstrInfo::isPredicable(const MachineInstr &MI) const {
  if (MI.isCall() || MI.isInlineAsm() || MI.isConvergent() ||
      MI.hasUnmodeledSideEffects())
    return false;
  return none_of(MI.operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isPhysical() &&
           !RI.isConstantPhysReg(MO.getReg());
  });
}

bool MyGPUInstrInfo::PredicateInstruction(MachineInstr &MI,
                                          ArrayRef<MachineOperand> Cond) const {
  if (MI.mayLoadOrStore()) {
    int Guard = getGuardIndex(MI);
    MI.getOperand(Guard).setReg(Cond[0].getReg());
    MI.getOperand(Guard + 1).setImm(Cond[1].getImm());
    MI.getMF()->getRegInfo().clearKillFlags(Cond[0].getReg());
  }
  return true;
}

static unsigned countWords(Register Reg, const MachineRegisterInfo &MRI) {
  return MRI.getTargetRegisterInfo()->getRegSizeInBits(Reg, MRI) / 32;
}

/// The instructions of \p Arm, those of the slow pipes counting double.
static unsigned getCost(const MachineBasicBlock &Arm,
                        const MyGPUInstrInfo &TII) {
  unsigned Cost = 0;
  for (const MachineInstr &MI : Arm)
    if (!MI.isTransient() && !MI.isTerminator())
      Cost += TII.readsThroughBanks(MI) || MI.isPseudo() ? 1 : 2;
  return Cost;
}

static unsigned countSelects(const MachineBasicBlock &Arm) {
  unsigned Count = 0;
  for (const MachineInstr &Phi : (*Arm.succ_begin())->phis())
    Count +=
        countWords(Phi.getOperand(0).getReg(), Arm.getParent()->getRegInfo());
  return Count;
}

/// Each conversion moves the whole join up into the block before, so a run of
/// them is quadratic. A branch that stays ends the run.
static bool hasLongJoin(const MachineBasicBlock &Arm) {
  constexpr unsigned MaxJoinSize = 1000;
  return (*Arm.succ_begin())->sizeWithoutDebugLargerThan(MaxJoinSize);
}

/// Whether the warps that skip \p Arm save more than a branch costs them all.
static bool isWorthSkipping(const MachineBasicBlock &Arm, unsigned Cost) {
  // A bssy, a bra and a bsync.
  constexpr unsigned BranchCost = 3;
  const MachineBasicBlock &Head = **Arm.pred_begin();
  const BasicBlock *Source = Head.getBasicBlock();
  if (!Source || !hasBranchWeightMD(*Source->getTerminator()))
    return false;
  // A warp that splits counts for each way, so as many again may not skip it.
  const BranchProbability Entering =
      Head.getSuccProbability(find(Head.successors(), &Arm));
  return (Entering * 2).getCompl().scale(Cost) >= BranchCost;
}

bool MyGPUInstrInfo::isProfitableToIfCvt(MachineBasicBlock &Arm, unsigned,
                                         unsigned, BranchProbability) const {
  const unsigned Cost = getCost(Arm, *this) + countSelects(Arm);
  return Cost < MaxGuarded && !hasLongJoin(Arm) &&
         !(ST.isTuned() && isWorthSkipping(Arm, Cost));
}

bool MyGPUInstrInfo::isProfitableToIfCvt(MachineBasicBlock &Then, unsigned,
                                         unsigned, MachineBasicBlock &Else,
                                         unsigned, unsigned,
                                         BranchProbability) const {
  return getCost(Then, *this) + getCost(Else, *this) + countSelects(Then) <
             MaxGuarded &&
         !hasLongJoin(Then);
}

bool MyGPUInstrInfo::canInsertSelect(const MachineBasicBlock &MBB,
                                     ArrayRef<MachineOperand>, Register Dest,
                                     Register, Register, int &CondCycles,
                                     int &TrueCycles, int &FalseCycles) const {
  CondCycles = TrueCycles = FalseCycles = 1;
  const TargetRegisterClass *RC =
      MBB.getParent()->getRegInfo().getRegClass(Dest);
  return RC == &PredRegClass || MyGPURegisterInfo::isGPRClass(RC);
}

void MyGPUInstrInfo::insertSelect(MachineBasicBlock &MBB,
                                  MachineBasicBlock::iterator At,
                                  const DebugLoc &DL, Register Dest,
                                  ArrayRef<MachineOperand> Cond, Register Then,
                                  Register Else) const {
  MachineRegisterInfo &MRI = MBB.getParent()->getRegInfo();
  Register Predicate = Cond[0].getReg();
  MRI.clearKillFlags(Predicate);
  if (Cond[1].getImm())
    std::swap(Then, Else);

  // A select would wait for a guarded load that may be needed only much later.
  for (auto [Used, Other] : {std::pair(Then, Else), std::pair(Else, Then)})
    if (MRI.getVRegDef(Other)->isImplicitDef()) {
      BuildMI(MBB, At, DL, get(TargetOpcode::COPY), Dest).addReg(Used);
      return;
    }
  if (MRI.getRegClass(Dest) == &PredRegClass) {
    build(MBB, At, DL, PLOP3, {Dest},
          {use(Predicate), use(Then), use(Else),
           imm((TableA & TableB) | (~TableA & TableC))});
    return;
  }
  unsigned Words = countWords(Dest, MRI);
  if (Words == 1) {
    build(MBB, At, DL, SEL, {Dest}, {use(Then), use(Else), use(Predicate)});
    return;
  }
  MachineInstrBuilder Tuple =
      BuildMI(MBB, At, DL, get(TargetOpcode::REG_SEQUENCE), Dest);
  for (unsigned I = 0; I != Words; ++I) {
    unsigned SubReg = MyGPURegisterInfo::getSubRegForWords(I);
    Register Word = MRI.createVirtualRegister(&GPR32RegClass);
    MachineInstr *Select = build(MBB, Tuple.getInstr(), DL, SEL, {Word},
                                 {use(Then), use(Else), use(Predicate)});
    Select->getOperand(1).setSubReg(SubReg);
    Select->getOperand(2).setSubReg(SubReg);
    Tuple.addReg(Word).addImm(SubReg);
  }
}
