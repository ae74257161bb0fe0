//===-- MyGPUInstrInfo.cpp - Instructions ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operands, timing, branches and what the generic passes ask. Copies and
/// spills are in MyGPUInstrMoves.cpp.
///
//===----------------------------------------------------------------------===//

#include "MyGPUInstrInfo.h"
#include "MyGPUSubtarget.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define GET_INSTRINFO_CTOR_DTOR
#define GET_INSTRMAP_INFO
#include "MyGPUGenInstrInfo.inc"

MyGPUInstrInfo::MyGPUInstrInfo(const MyGPUSubtarget &ST)
    : MyGPUGenInstrInfo(ST, RI, CALL_START, CALL_END), ST(ST) {}

MachineInstrBuilder
MyGPUInstrInfo::build(MachineBasicBlock &MBB, MachineBasicBlock::iterator At,
                      const DebugLoc &DL, unsigned Opcode,
                      ArrayRef<Register> Results,
                      ArrayRef<MachineOperand> Sources) const {
  MachineInstrBuilder MIB = BuildMI(MBB, At, DL, get(Opcode));
  for (Register Result : Results)
    MIB.addDef(Result);
  return MIB.add(Sources).addReg(PT).addImm(false).addImm(0);
}

int MyGPUInstrInfo::getGuardIndex(const MachineInstr &MI) {
  return getNamedOperandIdx(MI.getOpcode(), OpName::guard);
}

const MachineOperand *MyGPUInstrInfo::getSlot(const MachineInstr &MI,
                                              unsigned Slot) {
  int Index = getNamedOperandIdx(MI.getOpcode(), SourceSlots[Slot]);
  return Index < 0 ? nullptr : &MI.getOperand(Index);
}

const MachineOperand *MyGPUInstrInfo::getBankedSource(const MachineInstr &MI,
                                                      unsigned Slot) {
  const MachineOperand *MO = getSlot(MI, Slot);
  if (!MO || !MO->isReg())
    return nullptr;
  Register Reg = MO->getReg();
  bool IsBanked =
      Reg.isVirtual()
          ? MyGPURegisterInfo::isGPRClass(
                MI.getMF()->getRegInfo().getRegClass(Reg))
          : GPR32RegClass.contains(Reg) || GPR64RegClass.contains(Reg);
  return IsBanked ? MO : nullptr;
}

ControlCode MyGPUInstrInfo::getControlCode(const MachineInstr &MI) {
  int Index = getNamedOperandIdx(MI.getOpcode(), OpName::control);
  return ControlCode::decode(MI.getOperand(Index).getImm());
}

void MyGPUInstrInfo::setControlCode(MachineInstr &MI, const ControlCode &Code) {
  int Index = getNamedOperandIdx(MI.getOpcode(), OpName::control);
  MI.getOperand(Index).setImm(Code.encode());
}

const Timing &MyGPUInstrInfo::getTiming(const MachineInstr &MI) const {
  return ST.getProcessor().timing(getInstrClass(MI.getDesc()));
}

unsigned MyGPUInstrInfo::getReadLatency(const MachineInstr &Writer,
                                        const MachineInstr &Reader,
                                        bool AsGuard) const {
  const Processor &Proc = ST.getProcessor();
  return AsGuard
             ? Proc.getGuardLatency(getTiming(Writer))
             : Proc.getReadLatency(getTiming(Writer), getTiming(Reader).Unit);
}

bool MyGPUInstrInfo::readsThroughBanks(const MachineInstr &MI) const {
  return getGuardIndex(MI) >= 0 &&
         is_contained({ALUPipe, FMAPipe, FP64Pipe}, getTiming(MI).Unit);
}

bool MyGPUInstrInfo::analyzeBranch(MachineBasicBlock &MBB,
                                   MachineBasicBlock *&TBB,
                                   MachineBasicBlock *&FBB,
                                   SmallVectorImpl<MachineOperand> &Cond,
                                   bool) const {
  TBB = FBB = nullptr;
  MachineBasicBlock::iterator End = MBB.end();
  MachineBasicBlock::iterator I = MBB.getFirstTerminator();
  if (I != End && I->getOpcode() == BRA_IF) {
    TBB = I->getOperand(0).getMBB();
    Cond.append({I->getOperand(1), I->getOperand(2)});
    I = next_nodbg(I, End);
  }
  if (I != End && I->getOpcode() == BRA) {
    (TBB ? FBB : TBB) = I->getOperand(0).getMBB();
    I = next_nodbg(I, End);
  }
  return I != End;
}

unsigned MyGPUInstrInfo::insertBranch(
    MachineBasicBlock &MBB, MachineBasicBlock *TBB, MachineBasicBlock *FBB,
    ArrayRef<MachineOperand> Cond, const DebugLoc &DL, int *BytesAdded) const {
  unsigned Count = 0;
  if (!Cond.empty()) {
    BuildMI(&MBB, DL, get(BRA_IF)).addMBB(TBB).add(Cond).addImm(0);
    ++Count;
  }
  if (MachineBasicBlock *Always = Cond.empty() ? TBB : FBB) {
    build(MBB, MBB.end(), DL, BRA, {}, {MachineOperand::CreateMBB(Always)});
    ++Count;
  }
  if (BytesAdded)
    *BytesAdded = Count * InstructionBytes;
  return Count;
}

unsigned MyGPUInstrInfo::removeBranch(MachineBasicBlock &MBB,
                                      int *BytesRemoved) const {
  unsigned Count = 0;
  for (MachineInstr &MI : make_early_inc_range(MBB.terminators())) {
    if (MI.isBranch()) {
      MI.eraseFromParent();
      ++Count;
    }
  }
  if (BytesRemoved)
    *BytesRemoved = Count * InstructionBytes;
  return Count;
}

bool MyGPUInstrInfo::reverseBranchCondition(
    SmallVectorImpl<MachineOperand> &Cond) const {
  Cond[1].setImm(!Cond[1].getImm());
  return false;
}

bool MyGPUInstrInfo::isPredicated(const MachineInstr &MI) const {
  int Guard = getGuardIndex(MI);
  return Guard >= 0 && (MI.getOperand(Guard).getReg() != PT ||
                        MI.getOperand(Guard + 1).getImm());
}

bool MyGPUInstrInfo::isSchedulingBoundary(const MachineInstr &MI,
                                          const MachineBasicBlock *,
                                          const MachineFunction &MF) const {
  // Code that rose above a join would run once for each group.
  if (MI.isTerminator() || MI.isPosition() || MI.isPHI() ||
      is_contained({BSYNC, BAR_JOIN, MASK_POP}, MI.getOpcode()))
    return true;
  // Code among the moves of arguments or results might find no register free.
  if (!MF.getProperties().hasNoVRegs() &&
      any_of(MI.explicit_operands(), [](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg().isPhysical() &&
               (GPR32RegClass.contains(MO.getReg()) ||
                GPR64RegClass.contains(MO.getReg()) ||
                GPR128RegClass.contains(MO.getReg()));
      }))
    return true;
  return MyGPUFrameLowering::hasStackPointer(MF) &&
         MI.modifiesRegister(StackPointer, &RI);
}

bool MyGPUInstrInfo::areMemAccessesTriviallyDisjoint(
    const MachineInstr &A, const MachineInstr &B) const {
  if (!A.hasOneMemOperand() || !B.hasOneMemOperand() ||
      A.hasOrderedMemoryRef() || B.hasOrderedMemoryRef())
    return false;
  return !addressSpacesOverlap(A.memoperands().front()->getAddrSpace(),
                               B.memoperands().front()->getAddrSpace());
}

InstructionUniformity
MyGPUInstrInfo::getInstructionUniformity(const MachineInstr &MI) const {
  bool Varies = variesByLane(MI.getDesc()) || MI.isInlineAsm();
  if (MI.getOpcode() == S2R)
    Varies = is_contained({ThreadIdX, ThreadIdY, ThreadIdZ, LaneId},
                          SpecialRegister(MI.getOperand(1).getImm()));
  // A function's arguments, a call's results, and the stack pointer.
  if (MI.isCopy())
    Varies = MI.getOperand(1).getReg().isPhysical();
  return Varies ? InstructionUniformity::NeverUniform
                : InstructionUniformity::Default;
}

ArrayRef<std::pair<int, const char *>>
MyGPUInstrInfo::getSerializableTargetIndices() const {
  static constexpr std::pair<int, const char *> Names[] = {
      {ConstantBankIndex, "mygpu-bank"}};
  return Names;
}

ArrayRef<std::pair<unsigned, const char *>>
MyGPUInstrInfo::getSerializableDirectMachineOperandTargetFlags() const {
  static constexpr std::pair<unsigned, const char *> Names[] = {
      {MO_Low, "mygpu-lo"}, {MO_High, "mygpu-hi"}};
  return Names;
}

ArrayRef<std::pair<MachineMemOperand::Flags, const char *>>
MyGPUInstrInfo::getSerializableMachineMemOperandTargetFlags() const {
  static constexpr std::pair<MachineMemOperand::Flags, const char *> Names[] = {
      {MOLockFreeRetry, "mygpu-lock-free-retry"}};
  return Names;
}
