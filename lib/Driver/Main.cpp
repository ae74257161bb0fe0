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
#include "DeviceInputs.h"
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
become a code object, together with device objects and archives of them. CUDA
(.cu) and HIP (.hip) become a program, together with C (.c), C++ (.cpp, .cc,
.cxx), objects and libraries. If OUT ends in .mgo, it is a code object in any
case. @FILE reads more words from FILE.
)"
#include "OptionHelp.inc"
    ;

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
  if (!Inv.writesCode() && none_of(Sources, [](const Input &I) {
        return I.Lang >= Language::Assembly;
      }))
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
  if (const auto &[File, Own] = Compiler.getFirstMachineCode();
      Inv.StatesProcessor && !File.empty() &&
      MyGPU::getProcessor(Processor).Name != Own)
    return makeError(File, "it is for " + Own + ", but the options ask for " +
                               Processor);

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

/// The contents of the files to write, by their paths.
using OutputMap = std::map<std::string, std::string>;

static Error buildOutput(const Invocation &Inv, ArrayRef<Input> Sources,
                         OutputMap &Outputs) {
  ArrayRef<std::string> Processors = Inv.Processors;
  if (Inv.Last == Action::PreprocessDeviceCode)
    Processors = Processors.take_front();
  DeviceOutputs Made;
  for (const std::string &Processor : Processors)
    if (Error E = compileFor(Processor, Inv, Sources, Made))
      return E;
  Expected<std::string> Rule = Inv.makeRule(Sources, Made.Read);
  if (!Rule)
    return Rule.takeError();

  const std::string Output = Inv.getOutputFor(Sources.front().Name);
  if (Inv.writesCode() &&
      !Outputs.try_emplace(Output, Made.Code.write()).second)
    return makeError(Output, "cannot write: two outputs have this name");
  if (Inv.Rule)
    Outputs[Inv.getRuleFileFor(Sources.front().Name)] += *Rule;
  Outputs.merge(Made.Records);
  return Error::success();
}

static Error buildDeviceCode(const Invocation &Inv) {
  Expected<std::vector<Input>> Sources = readDeviceInputs(Inv.Inputs);
  if (!Sources)
    return Sources.takeError();
  OutputMap Outputs;
  const size_t Together = Inv.compilesEachAlone() ? 1 : Sources->size();
  for (ArrayRef<Input> Rest = *Sources; !Rest.empty();
       Rest = Rest.drop_front(Together))
    if (Error E = buildOutput(Inv, Rest.take_front(Together), Outputs))
      return E;

  std::vector<OutputFile> Files;
  for (const auto &[Path, Contents] : Outputs)
    Files.push_back({Path, {Contents}});
  return Inv.IsDryRun ? Error::success() : writeFiles(Files);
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
