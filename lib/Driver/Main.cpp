//===-- Main.cpp - The whole of mygpu-cc ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Options.td describes the command line, and an Invocation is what it asks
/// for. Device/ then makes device code in this process, or Offload/ runs the
/// jobs that make a program.
///
//===----------------------------------------------------------------------===//

#include "Main.h"
#include "Driver/Basic/Files.h"
#include "Driver/Device/DeviceCompiler.h"
#include "Driver/Offload/Compilation.h"
#include "Driver/Server/Protocol.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Options.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace mygpu;

static constexpr char Usage[] = R"(usage: mygpu-cc [OPTION...] FILE... [-o OUT]

OpenCL C (.cl), LLVM IR (.ll, .bc, or - for standard input) and assembly (.s)
become a code object. CUDA (.cu) and HIP (.hip) become a program, together with
C (.c), C++ (.cpp, .cc, .cxx), objects and libraries, or a code object if OUT
ends in .mgo. @FILE reads more words from FILE.
)"
#include "OptionHelp.inc"
    ;

static Language getLanguage(InputType Type) {
  switch (Type) {
  case InputType::OpenCL:
    return Language::OpenCL;
  case InputType::CUDA:
    return Language::CUDA;
  case InputType::IR:
    return Language::IR;
  case InputType::Assembly:
    return Language::Assembly;
  default:
    return Language::HIP;
  }
}

/// Assembly may name its own processor.
static Error checkProcessor(StringRef Stated, const Input &Source,
                            StringRef Used) {
  if (Stated.empty() || Source.Lang != Language::Assembly ||
      MyGPU::getProcessor(Stated).Name == Used)
    return Error::success();
  return makeError(Source.Name, "its .processor is " + Used +
                                    ", but the options ask for " + Stated);
}

static Error buildDeviceCode(const Invocation &Inv) {
  std::vector<Input> Sources;
  for (const InputFile &File : Inv.Inputs) {
    Sources.push_back({File.Name, getLanguage(File.Type)});
    if (Error E = readFile(File.Name).moveInto(Sources.back().Contents))
      return E;
  }
  const Input &First = Sources.front();
  const std::string Output = Inv.getOutputFor(First.Name);
  const std::string RuleFile = Inv.getRuleFileFor(First.Name);

  CompileOptions Options = Inv.Options;
  append_range(Options.FrontendOptions, Inv.DeviceOptions);
  if (!Inv.writesCode() && First.Lang != Language::Assembly)
    Options.Output = OutputKind::UnlinkedBitcode;
  DeviceCompiler &Compiler = DeviceCompiler::create(Sources, Options);
  if (Inv.PrintsSteps)
    Compiler.printStepsTo(errs(), Output);
  std::string Code, Rule;
  if (Error E = Compiler.report(Compiler.run()).moveInto(Code))
    return E;
  if (Error E =
          checkProcessor(Inv.StatedProcessor, First, Compiler.assembledFor()))
    return E;
  if (Error E = Inv.makeRule(Sources, Compiler.dependencies()).moveInto(Rule))
    return E;

  std::vector<OutputFile> Files;
  if (Inv.Rule)
    Files.push_back({RuleFile, {Rule}});
  if (Inv.writesCode())
    Files.push_back({Output, {Code}});
  return writeFiles(Files);
}

static Error run(ArrayRef<const char *> Words) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded(Words);
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Expanded))
    return E;
  Expected<opt::InputArgList> Args = parseOptions(Expanded, opt::DefaultVis);
  if (!Args)
    return Args.takeError();
  if (Args->hasArg(options::OPT_help))
    return writeFile("-", Usage);
  if (Args->hasArg(options::OPT_version))
    return writeFile("-", "mygpu-cc " MYGPU_VERSION
                          " (LLVM " LLVM_VERSION_STRING ")\n");

  Expected<Invocation> Inv = Invocation::create(*Args);
  if (!Inv)
    return Inv.takeError();
  return Inv->isDeviceOnly() ? buildDeviceCode(*Inv) : Compilation::build(*Inv);
}

int mygpu::runDriver(ArrayRef<const char *> Words) {
  if (Words.size() == 1 && StringRef(Words.front()) == protocol::ServeOption)
    return protocol::serve();
  return reportAndGetStatus(run(Words));
}
