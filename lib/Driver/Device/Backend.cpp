//===-- Backend.cpp - What opt and llc would do ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceCompiler.h"
#include "MyGPURelocatable.h"
#include "Pipeline/MyGPUWholeProgram.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;

/// An attribute, unlike llc's option, lasts through -emit-llvm.
void DeviceCompiler::applyLimits(Module &M) const {
  for (Function &F : M) {
    const bool IsKernel = F.hasKernelCallingConv();
    if (std::optional<unsigned> Cap = Options.MaxRegisters;
        Cap && (IsKernel || MyGPU::hasUnknownCallers(F)))
      F.addFnAttr(
          MyGPU::MaxRegistersAttr,
          utostr(std::min(*Cap, MyGPU::getMaxRegisters(F).value_or(*Cap))));
    if (Options.DynamicStackBytes && IsKernel)
      F.addFnAttr(MyGPU::DynamicStackAttr, utostr(*Options.DynamicStackBytes));
  }
}

/// Bitcode leaves the choice to whoever compiles it, and assembly to llc's
/// rule.
void DeviceCompiler::chooseLinking(Module &M, bool IsRelocatable) {
  const bool IsObject = Options.Output == OutputKind::Object;
  if (!IsObject && Options.Output != OutputKind::Assembly)
    return;
  if (IsObject || IsRelocatable)
    MyGPU::setRelocatable(M, IsRelocatable);
  if (IsRelocatable)
    LinkingOptions.emplace_back("-mygpu-relocatable");
  else if (IsObject && none_of(M, std::mem_fn(&Function::hasKernelCallingConv)))
    LinkingOptions.emplace_back("-mygpu-relocatable=0");

  auto IsHIP = [](const Input &Source) { return Source.Lang == Language::HIP; };
  if ((IsRelocatable || !IsObject) && any_of(Inputs, IsHIP)) {
    M.setModuleFlag(Module::Max, MyGPU::LockstepCalleesFlag, true);
    LinkingOptions.emplace_back("-mygpu-lockstep-callees");
  }
}

Error DeviceCompiler::optimize(Unit &Program) {
  bool IsLast = is_contained({OutputKind::Bitcode, OutputKind::TextualIR},
                             Options.Output);
  Command Words = startCommand("opt");
  append_values(Words, "-passes=" + MyGPU::getDefaultPipeline(*TM, !IsLast),
                Program.File);
  if (Options.Output == OutputKind::TextualIR)
    Words.emplace_back("-S");
  Program.File = IsLast ? Output : getStepFile("optimized");
  append_values(Words, "-o", Program.File);
  printStep(Words);

  MyGPU::runDefaultPipeline(*Program.IR, *TM, /*IsWhole=*/!IsLast);
  applyLimits(*Program.IR);
  return Log.check();
}

Error DeviceCompiler::generateCode(Unit &Program, raw_pwrite_stream &OS) {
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

  MyGPU::generateCode(*Program.IR, *TM,
                      IsObject ? CodeGenFileType::ObjectFile
                               : CodeGenFileType::AssemblyFile,
                      OS);
  return Log.check();
}
