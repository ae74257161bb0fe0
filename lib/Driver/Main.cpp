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
#include "Driver/Basic/ResponseFiles.h"
#include "Driver/Device/DeviceCompiler.h"
#include "Driver/Offload/Bundle.h"
#include "Driver/Offload/Compilation.h"
#include "Driver/Server/Protocol.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Queries.h"
#include "llvm/Support/Path.h"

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

namespace {
/// What compiling for each processor has given so far.
struct DeviceOutputs {
  Bundle Code;
  std::vector<Dependency> Read;
  /// The optimization records, by their paths.
  std::map<std::string, std::string> Records;
};
} // namespace

static Error compileFor(const std::string &Processor, const Invocation &Inv,
                        ArrayRef<Input> Sources, DeviceOutputs &Made) {
  const Input &First = Sources.front();
  const std::string Output = Inv.getOutputFor(First.Name);
  CompileOptions Options = Inv.Options;
  Options.Processor = Processor;
  append_range(Options.FrontendOptions, Inv.DeviceOptions);
  append_range(Options.LLVMOptions, Inv.Wanted.RemarkOptions);
  if (!Inv.writesCode() && First.Lang != Language::Assembly)
    Options.Output = OutputKind::UnlinkedBitcode;
  DeviceCompiler &Compiler = DeviceCompiler::create(Sources, Options);
  if (Inv.PrintsSteps)
    Compiler.printStepsTo(errs(), Output);
  Inv.Wanted.requestRecord(Compiler);
  Expected<std::string> Code = Compiler.report(
      Inv.Last == Action::PreprocessDeviceCode ? Compiler.preprocess()
                                               : Compiler.run());
  if (!Code)
    return Code.takeError();
  // Assembly may name its own processor.
  if (Inv.StatesProcessor && First.Lang == Language::Assembly &&
      MyGPU::getProcessor(Processor).Name != Compiler.assembledFor())
    return makeError(First.Name, "its .processor is " +
                                     Compiler.assembledFor() +
                                     ", but the options ask for " + Processor);

  const std::string Target = Bundle::getTargetOfCode(Processor);
  Made.Code.Entries.push_back({Target, *Code});
  append_range(Made.Read, Compiler.dependencies());
  if (Inv.Last != Action::CompileDeviceCode)
    return Error::success();
  if (Inv.Wanted.SavesRecord)
    Made.Records[Inv.Wanted.getRecordFile(
        Output == "-" ? sys::path::filename(First.Name) : Output,
        Inv.Processors.size() > 1 ? Target : "")] = Compiler.takeRemarks();
  if (Options.Output != OutputKind::Object)
    return Error::success();
  return Inv.Wanted.printResources({*Code, First.Name});
}

static Error buildDeviceCode(const Invocation &Inv) {
  std::vector<Input> Sources;
  for (const InputFile &File : Inv.Inputs) {
    Sources.push_back({File.Name, getLanguage(File.Type)});
    if (Error E = readFile(File.Name).moveInto(Sources.back().Contents))
      return E;
  }
  ArrayRef<std::string> Processors = Inv.Processors;
  if (Inv.Last == Action::PreprocessDeviceCode)
    Processors = Processors.take_front();
  DeviceOutputs Made;
  for (const std::string &Processor : Processors)
    if (Error E = compileFor(Processor, Inv, Sources, Made))
      return E;
  Expected<std::string> Rule = Inv.makeRule(Sources, Made.Read);
  if (!Rule || Inv.IsDryRun)
    return Rule.takeError();

  const std::string Output = Inv.getOutputFor(Sources.front().Name),
                    RuleFile = Inv.getRuleFileFor(Sources.front().Name),
                    Code = Made.Code.write();
  std::vector<OutputFile> Files;
  if (Inv.Rule)
    Files.push_back({RuleFile, {*Rule}});
  if (Inv.writesCode())
    Files.push_back({Output, {Code}});
  for (const auto &[Path, Record] : Made.Records)
    Files.push_back({Path, {Record}});
  return writeFiles(Files);
}

static Error run(ArrayRef<const char *> Words) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded(Words);
  if (Error E = expandResponseFiles(Expanded, Memory))
    return E;
  Expected<opt::InputArgList> Args = parseOptions(Expanded, opt::DefaultVis);
  if (!Args)
    return Args.takeError();
  if (Args->hasArg(options::OPT_help))
    return writeFile("-", Usage);
  describeToolkit(*Args);
  if (isQuery(*Args))
    return answerQuery(*Args);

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
