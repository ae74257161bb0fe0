//===-- MyGPUFrameLowering.cpp - Stack frames -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUFrameLowering.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUSubtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

// A frame with a frame pointer keeps two words of its caller's below it: the
// frame pointer at the old top of the stack, and the stack pointer just under
// the new frame. Each is found from the other, so no register is needed.
static constexpr int64_t SavedStackPointer = -4;

MyGPUFrameLowering::MyGPUFrameLowering()
    : TargetFrameLowering(StackGrowsUp, Align(MyGPU::StackAlignment), /*LAO=*/0,
                          Align(4)) {}

static bool movesStackPointer(const MachineFunction &MF) {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  return MFI.hasCalls() || MFI.hasVarSizedObjects();
}

bool MyGPUFrameLowering::hasStackPointer(const MachineFunction &MF) {
  return !isKernel(MF.getFunction()) || movesStackPointer(MF);
}

bool MyGPUFrameLowering::hasFPImpl(const MachineFunction &MF) const {
  const MachineFrameInfo &MFI = MF.getFrameInfo();
  return !isKernel(MF.getFunction()) &&
         (MFI.hasVarSizedObjects() || MFI.getMaxAlign() > getStackAlign());
}

int64_t MyGPUFrameLowering::getAlignedSize(const MachineFunction &MF) const {
  return alignTo(MF.getFrameInfo().getStackSize(), getStackAlign());
}

/// The alignment of a frame pointer, and so the most that it skips.
static int64_t getFrameAlign(const MachineFunction &MF, Align StackAlign) {
  return std::max(MF.getFrameInfo().getMaxAlign(), StackAlign).value();
}

uint64_t MyGPUFrameLowering::getFrameBytes(const MachineFunction &MF) const {
  if (hasFP(MF))
    return getFrameAlign(MF, getStackAlign()) + getAlignedSize(MF);
  return movesStackPointer(MF) ? getAlignedSize(MF)
                               : MF.getFrameInfo().getStackSize();
}

void MyGPUFrameLowering::emitPrologue(MachineFunction &MF,
                                      MachineBasicBlock &MBB) const {
  const MyGPUInstrInfo &TII = *MF.getSubtarget<MyGPUSubtarget>().getInstrInfo();
  MachineBasicBlock::iterator At = MBB.begin();
  auto Emit = [&](unsigned Opcode, ArrayRef<Register> Results,
                  ArrayRef<MachineOperand> Sources) {
    TII.build(MBB, At, DebugLoc(), Opcode, Results, Sources)
        .setMIFlag(MachineInstr::FrameSetup);
  };

  if (hasFP(MF)) {
    int64_t Alignment = getFrameAlign(MF, getStackAlign());
    Emit(STP_B32, {}, {use(StackPointer), use(URZ), imm(0), use(FramePointer)});
    Emit(IADD, {FramePointer}, {use(StackPointer), imm(Alignment)});
    Emit(AND, {FramePointer}, {use(FramePointer), imm(-Alignment)});
    Emit(STP_B32, {},
         {use(FramePointer), use(URZ), imm(SavedStackPointer),
          use(StackPointer)});
  }
  if (!movesStackPointer(MF))
    return;
  Register Base = MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF);
  if (Base != StackPointer || getAlignedSize(MF) != 0)
    Emit(IADD, {StackPointer}, {use(Base), imm(getAlignedSize(MF))});
}

void MyGPUFrameLowering::emitEpilogue(MachineFunction &MF,
                                      MachineBasicBlock &MBB) const {
  if (isKernel(MF.getFunction()))
    return;
  const MyGPUInstrInfo &TII = *MF.getSubtarget<MyGPUSubtarget>().getInstrInfo();
  MachineBasicBlock::iterator At = MBB.getFirstTerminator();
  auto Emit = [&](unsigned Opcode, Register Result,
                  ArrayRef<MachineOperand> Sources) {
    TII.build(MBB, At, MBB.findDebugLoc(At), Opcode, {Result}, Sources)
        .setMIFlag(MachineInstr::FrameDestroy);
  };

  if (hasFP(MF)) {
    Emit(LDP_B32, StackPointer,
         {use(FramePointer), use(URZ), imm(SavedStackPointer)});
    Emit(LDP_B32, FramePointer, {use(StackPointer), use(URZ), imm(0)});
  } else if (movesStackPointer(MF) && getAlignedSize(MF) != 0) {
    Emit(IADD, StackPointer, {use(StackPointer), imm(-getAlignedSize(MF))});
  }
}

StackOffset
MyGPUFrameLowering::getFrameIndexReference(const MachineFunction &MF, int FI,
                                           Register &FrameReg) const {
  FrameReg = MF.getSubtarget().getRegisterInfo()->getFrameRegister(MF);
  int64_t Offset = MF.getFrameInfo().getObjectOffset(FI);
  if (FrameReg == StackPointer && movesStackPointer(MF))
    Offset -= getAlignedSize(MF);
  return StackOffset::getFixed(Offset);
}

void MyGPUFrameLowering::determineCalleeSaves(MachineFunction &MF,
                                              BitVector &SavedRegs,
                                              RegScavenger *RS) const {
  TargetFrameLowering::determineCalleeSaves(MF, SavedRegs, RS);
  // The prologue saves it.
  if (hasFP(MF))
    SavedRegs.reset(FramePointer);
}

MachineBasicBlock::iterator MyGPUFrameLowering::eliminateCallFramePseudoInstr(
    MachineFunction &, MachineBasicBlock &MBB,
    MachineBasicBlock::iterator MI) const {
  // Outgoing arguments are an ordinary object of the caller's frame.
  return MBB.erase(MI);
}
