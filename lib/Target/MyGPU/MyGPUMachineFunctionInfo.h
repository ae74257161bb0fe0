//===-- MyGPUMachineFunctionInfo.h - Per-function state -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUMACHINEFUNCTIONINFO_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUMACHINEFUNCTIONINFO_H

#include "llvm/CodeGen/MIRYamlMapping.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace llvm {

namespace MyGPU {
struct ValueRecord;
struct VariableRecord;
} // namespace MyGPU

class MyGPUMachineFunctionInfo final : public MachineFunctionInfo {
public:
  MyGPUMachineFunctionInfo(const Function &F, const TargetSubtargetInfo *STI);

  MachineFunctionInfo *
  clone(BumpPtrAllocator &, MachineFunction &DestMF,
        const DenseMap<MachineBasicBlock *, MachineBasicBlock *> &)
      const override {
    return DestMF.cloneInfo<MyGPUMachineFunctionInfo>(*this);
  }

  /// How many registers, from r0, the allocator may use.
  unsigned RegisterBudget;

  /// Whether the spiller has added code, which is yet to be scheduled.
  bool HasSpillCode = false;

  /// Where the spills of a whole block end in its shared memory.
  unsigned SharedSpillsEnd = 0;

  /// Holds the return address of a device function, during selection.
  Register ReturnAddress;

  /// Where calls put the arguments that registers have no room for.
  std::optional<int> OutgoingArguments;

  /// What mygpu-verify-values checks the finished code against.
  std::shared_ptr<const MyGPU::ValueRecord> Values;

  /// Null unless optimized code has debug information for variables.
  std::shared_ptr<MyGPU::VariableRecord> Variables;
};

namespace yaml {

struct MyGPUMachineFunctionInfo final : MachineFunctionInfo {
  std::optional<unsigned> RegisterBudget;
  bool HasSpillCode = false;
  unsigned SharedSpillsEnd = 0;

  void mappingImpl(IO &YamlIO) override {
    YamlIO.mapOptional("registerBudget", RegisterBudget);
    YamlIO.mapOptional("hasSpillCode", HasSpillCode, false);
    YamlIO.mapOptional("sharedSpillsEnd", SharedSpillsEnd, 0U);
  }
};

} // namespace yaml
} // namespace llvm

#endif
