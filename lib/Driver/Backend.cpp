//===-- Backend.cpp - What opt and llc would do ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "MyGPUFunctionAttributes.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;
using namespace mygpu;

static void runPipeline(Module &M, TargetMachine &TM, StringRef Pipeline) {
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
  cantFail(PB.parsePassPipeline(PM, Pipeline));
  PM.run(M, MAM);
}

/// An attribute, unlike llc's option, lasts through -emit-llvm.
static void applyLimits(Function &Kernel, const CompileOptions &Options) {
  if (std::optional<unsigned> Cap = Options.MaxRegisters)
    Kernel.addFnAttr(
        MyGPU::MaxRegistersAttr,
        utostr(std::min(*Cap, MyGPU::getMaxRegisters(Kernel).value_or(*Cap))));
  if (std::optional<unsigned> Bytes = Options.DynamicStackBytes)
    Kernel.addFnAttr(MyGPU::DynamicStackAttr, utostr(*Bytes));
}

Error Compilation::optimize(Unit &Program) {
  std::string Pipeline = "default<O" + utostr(Options.OptLevel) + ">";
  bool IsLast = is_contained({OutputKind::Bitcode, OutputKind::TextualIR},
                             Options.Output);
  Command Words = startCommand("opt");
  append_values(Words, "-passes=" + Pipeline, Program.File);
  if (Options.Output == OutputKind::TextualIR)
    Words.emplace_back("-S");
  Program.File = IsLast ? Output : getStepFile("optimized");
  append_values(Words, "-o", Program.File);
  printStep(Words);

  runPipeline(*Program.IR, *TM, Pipeline);
  for (Function &Kernel : make_filter_range(*Program.IR, MyGPU::isKernel))
    applyLimits(Kernel, Options);
  return Log.check();
}

Error Compilation::generateCode(Unit &Program, raw_pwrite_stream &OS) {
  bool IsObject = Options.Output == OutputKind::Object;
  Command Words = startCommand("llc");
  if (Options.MaxRegisters)
    Words.push_back("-mygpu-max-registers=" + utostr(*Options.MaxRegisters));
  if (Options.DynamicStackBytes)
    Words.push_back("-mygpu-dynamic-stack-bytes=" +
                    utostr(*Options.DynamicStackBytes));
  append_values(Words, "-O" + utostr(Options.OptLevel),
                IsObject ? "-filetype=obj" : "-filetype=asm", Program.File,
                "-o", Output);
  printStep(Words);

  legacy::PassManager PM;
  PM.add(new TargetLibraryInfoWrapperPass(TM->getTargetTriple()));
  if (TM->addPassesToEmitFile(PM, OS, nullptr,
                              IsObject ? CodeGenFileType::ObjectFile
                                       : CodeGenFileType::AssemblyFile))
    return makeError(AllInputs, "the target cannot write this kind of file");
  PM.run(*Program.IR);
  return Log.check();
}
