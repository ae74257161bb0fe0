//===-- MyGPUResourceUsage.h - What a kernel needs to run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPURESOURCEUSAGE_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPURESOURCEUSAGE_H

#include "mygpu/Descriptor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {

class Function;
class MachineFunction;

namespace MyGPU {

/// Collects each function's registers and stack as it is emitted, and then adds
/// them up over all that a kernel can call.
class ResourceUsage {
public:
  void add(const MachineFunction &MF);

  /// Only once every function of the module has been added.
  MyGPUDescriptor describe(const Function &Kernel) const;

private:
  struct Usage {
    unsigned Registers = 0;
    unsigned UniformRegisters = 0;
    uint64_t StackBytes = 0;
    uint64_t SpillBytes = 0;
    unsigned SharedBytes = 0;
    bool StackIsEstimate = false;
    bool Recurses = false;
    /// Regions open on the mask stack: in all, and in any one function.
    uint64_t Regions = 0, RegionsPerFrame = 0;
  };
  struct FunctionInfo {
    Usage Own;
    /// Null stands for the target of an indirect call.
    SmallSetVector<const Function *, 4> Callees;
  };
  using Totals = DenseMap<const Function *, std::optional<Usage>>;

  Usage getTotal(const Function *F, Totals &Known) const;

  DenseMap<const Function *, FunctionInfo> Functions;
  /// How many frames the largest stack can hold.
  uint64_t MostFrames = 0;
};

} // namespace MyGPU
} // namespace llvm

#endif
