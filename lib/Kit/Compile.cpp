//===-- Compile.cpp - The C API's compiler --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "mygpu/Driver.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capi;

struct MyGPUOpaqueCompilation {
  CompileResult Result;
  std::vector<MyGPUDiagnostic> Diagnostics;
};

/// In the order of the C enumerators, whose numbers never change.
static constexpr Language Languages[] = {
    Language::IR,       Language::OpenCL, Language::CUDA,   Language::HIP,
    Language::Assembly, /*a header*/ {},  Language::Object, Language::PTX};
static constexpr OutputKind OutputKinds[] = {
    OutputKind::Object,    OutputKind::Assembly,        OutputKind::Bitcode,
    OutputKind::TextualIR, OutputKind::UnlinkedBitcode, OutputKind::Object};
static constexpr Diagnostic::SeverityType Severities[] = {
    Diagnostic::Error, Diagnostic::Warning, Diagnostic::Remark,
    Diagnostic::Note};

static std::vector<std::string> readWords(const char *const *Word) {
  std::vector<std::string> Words;
  for (; Word && *Word; ++Word)
    Words.emplace_back(*Word);
  return Words;
}

static CompileOptions translate(const MyGPUCompileOptions &Given) {
  CompileOptions Options;
  Options.Output = OutputKinds[Given.Output];
  Options.Relocatable = Given.Output == MyGPUOutputRelocatable;
  if (Given.OptLevel != MyGPUOptDefault)
    Options.OptLevel = Given.OptLevel - MyGPUOptO0;
  Options.LineTables = Given.LineTables;
  if (Given.MaxRegisters)
    Options.MaxRegisters = Given.MaxRegisters;
  if (Given.DynamicStackBytes)
    Options.DynamicStackBytes = Given.DynamicStackBytes;
  if (Given.Processor)
    Options.Processor = Given.Processor;
  Options.FrontendOptions = readWords(Given.FrontendOptions);
  Options.LLVMOptions = readWords(Given.LLVMOptions);
  return Options;
}

MyGPUStatus MyGPUCompile(const MyGPUInput *Inputs, size_t NumInputs,
                         const MyGPUCompileOptions *Options,
                         MyGPUCompilationRef *Result) {
  MYGPU_REQUIRE(Result != nullptr);
  *Result = nullptr;
  MyGPUCompileOptions Given = {};
  if (Options && !readStruct(Options, Given))
    return failToRead("MyGPUCompileOptions");
  MYGPU_REQUIRE(Given.Output <= MyGPUOutputRelocatable);
  MYGPU_REQUIRE(Given.OptLevel <= MyGPUOptO3);
  CompileOptions Translated = translate(Given);

  std::vector<mygpu::Input> Units;
  for (MyGPUInput Input; NumInputs; --NumInputs) {
    if (!readStruct(Inputs, Input))
      return failToRead("MyGPUInput");
    MYGPU_REQUIRE(Input.Language <= MyGPULanguageObject);
    MYGPU_REQUIRE(Input.Data || !Input.Size);
    std::string Contents(
        StringRef(static_cast<const char *>(Input.Data), Input.Size));
    if (Input.Language == MyGPULanguageHeader) {
      MYGPU_REQUIRE(Input.Name != nullptr);
      Translated.Headers.push_back({Input.Name, std::move(Contents)});
    } else {
      Units.push_back({Input.Name ? Input.Name : "<input>",
                       Languages[Input.Language], std::move(Contents)});
    }
  }

  auto *Done = *Result = new MyGPUOpaqueCompilation{compile(Units, Translated)};
  for (const Diagnostic &Found : Done->Result.Diagnostics)
    Done->Diagnostics.push_back(
        {sizeof(MyGPUDiagnostic),
         static_cast<uint32_t>(find(Severities, Found.Severity) - Severities),
         Found.Line, Found.Column, Found.File.c_str(), Found.Message.c_str()});
  return Done->Result.Succeeded
             ? MyGPUSuccess
             : fail(MyGPUCompileFailed, StringRef(Done->Result.Log).rtrim());
}

void MyGPUDisposeCompilation(MyGPUCompilationRef Compilation) {
  delete Compilation;
}

const void *MyGPUGetOutput(MyGPUCompilationRef Compilation, size_t *Size) {
  if (Size)
    *Size = Compilation ? Compilation->Result.Output.size() : 0;
  return Compilation ? Compilation->Result.Output.c_str() : "";
}

const char *MyGPUGetLog(MyGPUCompilationRef Compilation) {
  return Compilation ? Compilation->Result.Log.c_str() : "";
}

const MyGPUDiagnostic *MyGPUGetDiagnostic(MyGPUCompilationRef Compilation,
                                          size_t Index) {
  return Compilation && Index < Compilation->Diagnostics.size()
             ? &Compilation->Diagnostics[Index]
             : nullptr;
}
