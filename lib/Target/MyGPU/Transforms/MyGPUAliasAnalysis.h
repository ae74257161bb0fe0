//===-- MyGPUAliasAnalysis.h - Disjoint address spaces --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_TRANSFORMS_MYGPUALIASANALYSIS_H
#define MYGPU_TRANSFORMS_MYGPUALIASANALYSIS_H

#include "llvm/Analysis/AliasAnalysis.h"

namespace llvm {

namespace MyGPU {
/// False if no byte can be reached through both address spaces.
bool addressSpacesOverlap(unsigned A, unsigned B);
} // namespace MyGPU

/// Knows that global, shared and private memory are apart, and that nothing
/// writes constant memory.
class MyGPUAAResult : public AAResultBase {
public:
  AliasResult alias(const MemoryLocation &A, const MemoryLocation &B,
                    AAQueryInfo &, const Instruction *);
  ModRefInfo getModRefInfoMask(const MemoryLocation &Loc, AAQueryInfo &, bool);

  bool invalidate(Function &, const PreservedAnalyses &,
                  FunctionAnalysisManager::Invalidator &) {
    return false;
  }
};

struct MyGPUAA : AnalysisInfoMixin<MyGPUAA> {
  using Result = MyGPUAAResult;
  static AnalysisKey Key;

  Result run(Function &, FunctionAnalysisManager &) { return Result(); }
};

/// Adds the same to the legacy pass manager's alias analyses.
ImmutablePass *createMyGPUAAWrapperPass();

} // namespace llvm

#endif // MYGPU_TRANSFORMS_MYGPUALIASANALYSIS_H
