//===-- MyGPUDebugPasses.h - The passes for debug information -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUDEBUGPASSES_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUDEBUGPASSES_H

#include "llvm/IR/PassManager.h"

namespace llvm {

class PassRegistry;

void initializeMyGPURecordVariablesPass(PassRegistry &);
void initializeMyGPULocateVariablesPass(PassRegistry &);
extern char &MyGPURecordVariablesID;
extern char &MyGPULocateVariablesID;

struct MyGPUTrackVariables : PassInfoMixin<MyGPUTrackVariables> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses);
};

} // namespace llvm

#endif
