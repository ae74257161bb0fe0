//===-- MyGPUMCTargetDesc.cpp - Register the MC layer ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUMCTargetDesc.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUInstPrinter.h"
#include "MCTargetDesc/MyGPUMCAsmInfo.h"
#include "MCTargetDesc/MyGPUSubtargetInfo.h"
#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Target.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

#define GET_INSTRINFO_MC_DESC
#define GET_INSTRINFO_NAMED_OPS
#include "MyGPUGenInstrInfo.inc"

#define GET_REGINFO_MC_DESC
#include "MyGPUGenRegisterInfo.inc"

namespace {
/// One opcode serves with and without a guard, so its flags alone do not say
/// whether control can fall through.
class MyGPUMCInstrAnalysis final : public MCInstrAnalysis {
public:
  using MCInstrAnalysis::MCInstrAnalysis;

  bool isConditionalBranch(const MCInst &Inst) const override {
    return isBranch(Inst) && isGuarded(Inst);
  }
  bool isUnconditionalBranch(const MCInst &Inst) const override {
    return isBranch(Inst) && !isGuarded(Inst);
  }
  bool isBarrier(const MCInst &Inst) const override {
    return MCInstrAnalysis::isBarrier(Inst) && !isGuarded(Inst);
  }

  bool evaluateBranch(const MCInst &Inst, uint64_t Address, uint64_t Size,
                      uint64_t &Target) const override {
    int Index =
        MyGPU::getNamedOperandIdx(Inst.getOpcode(), MyGPU::OpName::target);
    if (Index < 0 || !Inst.getOperand(Index).isImm())
      return false;
    Target = Address + Inst.getOperand(Index).getImm();
    return true;
  }

private:
  bool isGuarded(const MCInst &Inst) const {
    return MyGPU::isGuarded(Inst, Info->get(Inst.getOpcode()));
  }
};
} // namespace

static MCInstrInfo *createInstrInfo() {
  auto *MII = new MCInstrInfo();
  InitMyGPUMCInstrInfo(MII);
  return MII;
}

static MCRegisterInfo *createRegisterInfo(const Triple &TT) {
  // Every tool asks for this first.
  MyGPU::refuseForeignTriple(TT);
  auto *MRI = new MCRegisterInfo();
  InitMyGPUMCRegisterInfo(MRI, /*RA=*/0);
  return MRI;
}

static MCInstPrinter *createInstPrinter(const Triple &, unsigned Variant,
                                        const MCAsmInfo &MAI,
                                        const MCInstrInfo &MII,
                                        const MCRegisterInfo &MRI) {
  return Variant == 0 ? new MyGPUInstPrinter(MAI, MII, MRI) : nullptr;
}

static MCInstrAnalysis *createInstrAnalysis(const MCInstrInfo *MII) {
  return new MyGPUMCInstrAnalysis(MII);
}

extern "C" void LLVMInitializeMyGPUTargetMC() {
  Target &T = getTheMyGPUTarget();
  RegisterMCAsmInfo<MyGPUMCAsmInfo> AsmInfo(T);
  TargetRegistry::RegisterMCInstrInfo(T, createInstrInfo);
  TargetRegistry::RegisterMCRegInfo(T, createRegisterInfo);
  TargetRegistry::RegisterMCSubtargetInfo(T, MyGPU::chooseSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(T, createInstPrinter);
  TargetRegistry::RegisterMCInstrAnalysis(T, createInstrAnalysis);
  TargetRegistry::RegisterMCCodeEmitter(T, createMyGPUMCCodeEmitter);
  TargetRegistry::RegisterMCAsmBackend(T, createMyGPUAsmBackend);
  TargetRegistry::RegisterAsmTargetStreamer(T, createMyGPUAsmTargetStreamer);
  TargetRegistry::RegisterObjectTargetStreamer(T,
                                               createMyGPUObjectTargetStreamer);
  TargetRegistry::RegisterNullTargetStreamer(T, createMyGPUNullTargetStreamer);
}
