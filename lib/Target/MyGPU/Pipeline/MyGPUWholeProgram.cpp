//===-- MyGPUWholeProgram.cpp - From a front end's module to code ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUWholeProgram.h"

#include "../../../Device/Families.h"
#include "TargetInfo/MyGPUTargetInfo.h"
#include "mygpu/Check.h"
#include "mygpu/Target.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;

std::unique_ptr<TargetMachine>
MyGPU::createTargetMachine(StringRef Processor, CodeGenOptLevel Level) {
  TargetOptions Settings;
  Settings.MCOptions.AsmVerbose = true;
  return std::unique_ptr<TargetMachine>(getTheMyGPUTarget().createTargetMachine(
      Triple(mygpu::TargetTriple), Processor, "", Settings, std::nullopt,
      std::nullopt, Level));
}

std::set<std::string> MyGPU::findBuiltinFiles(const Module &M,
                                              StringRef Folder) {
  std::set<std::string> Paths;
  for (const Function &F : M) {
    if (!F.isDeclaration() || F.isIntrinsic() || F.use_empty())
      continue;
    std::string Path =
        (Folder + "/" + mygpu::getBuiltinFamily(F.getName()) + ".bc").str();
    if (sys::fs::exists(Path))
      Paths.insert(Path);
  }
  return Paths;
}

Error MyGPU::linkBuiltinFile(Module &M, StringRef Path) {
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> Library = getLazyIRFileModule(
      Path, Diagnostic, M.getContext(), /*ShouldLazyLoadMetadata=*/true);
  if (!Library)
    return createFileError(Path, createStringError(Diagnostic.getMessage()));
  Library->setTargetTriple(M.getTargetTriple());
  Library->setDataLayout(M.getDataLayout());

  auto Internalize = [](Module &Linked, const StringSet<> &Added) {
    internalizeModule(Linked, [&](const GlobalValue &GV) {
      return !Added.contains(GV.getName());
    });
  };
  if (Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded,
                          Internalize))
    return createFileError(Path, createStringError("cannot be linked"));
  return Error::success();
}

std::string MyGPU::getDefaultPipeline(const TargetMachine &TM, bool IsWhole) {
  return (IsWhole ? "mygpu-choose-linking,mygpu-internalize,default<O"
                  : "default<O") +
         utostr(static_cast<unsigned>(TM.getOptLevel())) + ">";
}

void MyGPU::runDefaultPipeline(Module &M, TargetMachine &TM, bool IsWhole) {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;

  // These serve options such as -print-after-all, and honour optnone.
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instrumentation(M.getContext(), false);
  Instrumentation.registerCallbacks(Callbacks, &MAM);

  PassBuilder PB(&TM, PipelineTuningOptions(), std::nullopt, &Callbacks);
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager PM;
  cantFail(PB.parsePassPipeline(PM, getDefaultPipeline(TM, IsWhole)));
  PM.run(M, MAM);
}

void MyGPU::generateCode(Module &M, TargetMachine &TM, CodeGenFileType Kind,
                         raw_pwrite_stream &OS) {
  legacy::PassManager PM;
  PM.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
  MYGPU_CHECK(!TM.addPassesToEmitFile(PM, OS, nullptr, Kind),
              "the target cannot write this kind of file");
  PM.run(M);
}
