//===-- MyGPUResourceUsage.h - What a kernel needs to run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPURESOURCEUSAGE_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPURESOURCEUSAGE_H

#include "MCTargetDesc/MyGPUKernelResources.h"
#include <map>

namespace llvm {

class Function;
class MachineFunction;

namespace MyGPU {

/// Collects each function's registers and stack as it is emitted.
class ResourceUsage {
public:
  void add(const MachineFunction &MF);

  /// What \p F uses itself, as the linker needs it.
  const MyGPUDescriptor &getOwn(const Function &F) const {
    return Functions.at(&F).Own;
  }

  /// Covers all that \p Kernel can call, once every function has been added.
  MyGPUDescriptor describe(const Function &Kernel, const Processor &CPU);

private:
  /// Null stands for the target of an indirect call.
  std::map<const Function *, CallNode> Functions;
  ResourceGatherer Gatherer;
};

} // namespace MyGPU
} // namespace llvm

#endif
