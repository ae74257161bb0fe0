//===-- MyGPUFitWarpSize.h - Fit a module to the warp's width -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_TRANSFORMS_MYGPUFITWARPSIZE_H
#define MYGPU_LIB_TARGET_MYGPU_TRANSFORMS_MYGPUFITWARPSIZE_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/IR/Module.h"

namespace llvm::MyGPU {

/// Gives the built-ins of \p M the masks of \p CPU, and marks the code that
/// needs warps of another width.
void fitWarpSize(Module &M, const Processor &CPU);

/// Refuses \p M if such a mark is left in it, and then returns true.
bool refuseWrongWarpSize(Module &M, const Processor &CPU);

} // namespace llvm::MyGPU

#endif
