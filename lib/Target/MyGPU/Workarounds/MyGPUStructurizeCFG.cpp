//===-- MyGPUStructurizeCFG.cpp - Keep the structurizer from hoisting -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The fault: LLVM 22's structurizecfg hoists a free instruction out of an
/// `else` block, and forgets that the block may have another way in. Lanes that
/// come that way get an undefined value. So it is told that nothing is free.
///
/// Test: test/Workarounds/structurize-hoisting.ll
///
//===----------------------------------------------------------------------===//

#include "MyGPUWorkarounds.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/StructurizeCFG.h"

using namespace llvm;

namespace {
struct NothingIsFree final : TargetTransformInfoImplBase {
  explicit NothingIsFree(const DataLayout &DL)
      : TargetTransformInfoImplBase(DL) {}

  InstructionCost getInstructionCost(const User *, ArrayRef<const Value *>,
                                     TTI::TargetCostKind) const override {
    return TTI::TCC_Basic;
  }
};
} // namespace

void MyGPU::structurizeCFG(Function &F) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] {
    return TargetIRAnalysis([](const Function &Asker) {
      return TargetTransformInfo(
          std::make_unique<NothingIsFree>(Asker.getDataLayout()));
    });
  });
  PassBuilder().registerFunctionAnalyses(Analyses);
  StructurizeCFGPass().run(F, Analyses);
}
