//===-- MyGPUSubtarget.h - One processor ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUSUBTARGET_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUSUBTARGET_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPUFrameLowering.h"
#include "MyGPUISelLowering.h"
#include "MyGPUInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {

namespace MyGPU {
struct SubtargetTables;
} // namespace MyGPU

/// TableGen's base class would tie it to a model that is fixed in the build.
class MyGPUSubtarget final : public TargetSubtargetInfo {
#define GET_SUBTARGETINFO_MACRO(ATTRIBUTE, DEFAULT, GETTER)                    \
  bool ATTRIBUTE = DEFAULT;
#include "MyGPUGenSubtargetInfo.inc"

  const MyGPU::Processor &Proc;
  bool Tuned;
  MyGPUInstrInfo InstrInfo;
  MyGPUFrameLowering FrameLowering;
  MyGPUTargetLowering Lowering;
  MyGPUSelectionDAGInfo DAGInfo;

  void ParseSubtargetFeatures(StringRef CPU, StringRef TuneCPU, StringRef FS);

  MyGPUSubtarget(const TargetMachine &TM, const MyGPU::Processor &Proc,
                 const MyGPU::SubtargetTables &Tables, StringRef Features,
                 bool Tuned);

public:
  MyGPUSubtarget(const TargetMachine &TM, const MyGPU::Processor &Proc,
                 StringRef Features, bool Tuned);

#define GET_SUBTARGETINFO_MACRO(ATTRIBUTE, DEFAULT, GETTER)                    \
  bool GETTER() const { return ATTRIBUTE; }
#include "MyGPUGenSubtargetInfo.inc"

  const MyGPU::Processor &getProcessor() const { return Proc; }

  /// False in the baseline, which schedules and allocates with LLVM alone.
  bool isTuned() const { return Tuned; }

  /// The most registers that \p F may use: what its launch bounds and its
  /// register cap leave.
  unsigned getRegisterLimit(const Function &F) const;

  /// The budget that \p F is to have, whatever the cost model says.
  std::optional<unsigned> getForcedBudget(const Function &F) const;

  const MyGPUInstrInfo *getInstrInfo() const override { return &InstrInfo; }
  const MyGPURegisterInfo *getRegisterInfo() const override {
    return &InstrInfo.getRegisterInfo();
  }
  const MyGPUFrameLowering *getFrameLowering() const override {
    return &FrameLowering;
  }
  const MyGPUTargetLowering *getTargetLowering() const override {
    return &Lowering;
  }
  const SelectionDAGTargetInfo *getSelectionDAGInfo() const override {
    return &DAGInfo;
  }

  bool enableMachineScheduler() const override { return true; }
  bool enableSubRegLiveness() const override;
  bool useAA() const override { return true; }
  bool enableRALocalReassignment(CodeGenOptLevel Level) const override {
    // Each eviction tries every register for every register: minutes, where a
    // thousand values are live.
    return Level != CodeGenOptLevel::None;
  }

  void overrideSchedPolicy(MachineSchedPolicy &Policy,
                           const SchedRegion &Region) const override;
  void adjustSchedDependency(SUnit *Def, int DefOpIdx, SUnit *Use, int UseOpIdx,
                             SDep &Dep,
                             const TargetSchedModel *Model) const override;
};

} // namespace llvm

#endif
