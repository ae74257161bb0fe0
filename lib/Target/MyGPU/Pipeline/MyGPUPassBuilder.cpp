//===-- MyGPUPassBuilder.cpp - Our passes in opt --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each IR pass can be named in -passes=. LLVM's default pipelines also get the
/// ones that let the optimizer see what the code will run on.
///
//===----------------------------------------------------------------------===//

#include "MyGPUPassBuilder.h"
#include "Analysis/MyGPUAliasAnalysis.h"
#include "Debug/MyGPUDebugPasses.h"
#include "MyGPUPassAdaptors.h"
#include "MyGPUTargetMachine.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace llvm::MyGPU;

template <auto &Run>
static void registerByName(PassBuilder &PB, const TargetMachine &TM) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(NewPass<Run>::name(), PassTraits<Run>::Name);
  PB.registerPipelineParsingCallback(
      [&TM](StringRef Name, PassManager<typename NewPass<Run>::Unit> &PM,
            ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != PassTraits<Run>::Name)
          return false;
        PM.addPass(NewPass<Run>(TM));
        return true;
      });
}

static void registerAliasAnalysis(PassBuilder &PB) {
  PB.registerAnalysisRegistrationCallback([](FunctionAnalysisManager &FAM) {
    FAM.registerPass([] { return MyGPUAA(); });
  });
  PB.registerParseAACallback([](StringRef Name, AAManager &AA) {
    if (Name != "mygpu-aa")
      return false;
    AA.registerFunctionAnalysis<MyGPUAA>();
    return true;
  });
}

static void extendDefaultPipelines(PassBuilder &PB, const TargetMachine &TM) {
  PB.registerPipelineStartEPCallback(
      [&TM](ModulePassManager &PM, OptimizationLevel) {
        PM.addPass(NewPass<importLayout>(TM));
        PM.addPass(NewPass<checkBuiltins>(TM));
        PM.addPass(NewPass<importLanguageRules>(TM));
        PM.addPass(NewPass<importFloatModes>(TM));
        PM.addPass(NewPass<importNVVM>(TM));
        PM.addPass(NewPass<expandLongVectors>(TM));
        PM.addPass(NewPass<normalize>(TM));
        PM.addPass(NewPass<lowerVarargs>(TM));
        PM.addPass(NewPass<fenceStrictMath>(TM));
        PM.addPass(NewPass<expandWideIntegers>(TM));
        PM.addPass(NewPass<copyLargeAggregates>(TM));
      });
  // Launch bounds belong to kernels, so they reach only code that is in one.
  PB.registerPipelineEarlySimplificationEPCallback(
      [&TM](ModulePassManager &PM, OptimizationLevel Level,
            ThinOrFullLTOPhase) {
        PM.addPass(NewPass<inlineCalls>(TM));
        PM.addPass(NewPass<foldLaunchBounds>(TM));
        if (Level == OptimizationLevel::O0)
          return;
        PM.addPass(
            createModuleToFunctionPassAdaptor(NewPass<hoistShuffles>(TM)));
        PM.addPass(NewPass<narrowIndices>(TM));
      });
  // The loops that are left by now will not be unrolled fully.
  PB.registerOptimizerEarlyEPCallback([&TM](ModulePassManager &PM,
                                            OptimizationLevel Level,
                                            ThinOrFullLTOPhase) {
    PM.addPass(NewPass<applyTuning>(TM));
    if (Level == OptimizationLevel::O0)
      return;
    PM.addPass(createModuleToFunctionPassAdaptor(NewPass<hoistShuffles>(TM)));
    PM.addPass(NewPass<requestUnrolling>(TM));
  });
  PB.registerVectorizerStartEPCallback(
      [&TM](FunctionPassManager &PM, OptimizationLevel) {
        PM.addPass(NewPass<holdPolicies>(TM));
      });
  PB.registerVectorizerEndEPCallback(
      [&TM](FunctionPassManager &PM, OptimizationLevel) {
        PM.addPass(NewPass<releasePolicies>(TM));
      });
}

void MyGPUTargetMachine::registerPassBuilderCallbacks(PassBuilder &PB) {
#define MYGPU_MODULE_PASS(NAME, FUNCTION, ...)                                 \
  registerByName<FUNCTION>(PB, *this);
#define MYGPU_FUNCTION_PASS(NAME, FUNCTION, ...)                               \
  registerByName<FUNCTION>(PB, *this);
#include "MyGPUPasses.def"
  registerAliasAnalysis(PB);
  extendDefaultPipelines(PB, *this);
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    watchOptimizer(*PIC);
}

void MyGPUTargetMachine::registerDefaultAliasAnalyses(AAManager &AA) {
  AA.registerFunctionAnalysis<MyGPUAA>();
}

void MyGPU::addLanguagePasses(ModulePassManager &PM, const TargetMachine &TM) {
  PM.addPass(NewPass<importLanguageRules>(TM));
  PM.addPass(NewPass<importFloatModes>(TM));
  PM.addPass(NewPass<fenceStrictMath>(TM));
}
