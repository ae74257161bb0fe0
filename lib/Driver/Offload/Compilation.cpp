//===-- Compilation.cpp - The jobs that make a program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "Driver/Basic/Files.h"
#include "Driver/Device/DeviceCompiler.h"
#include "ToolChain.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;

Error Compilation::run(const Command &Words) {
  if (Inv.PrintsSteps)
    printCommand(errs(), Words);
  return Jobs.run(Words);
}

Error Compilation::addOutput(const std::string &Path, PendingOutput Contents) {
  if (!Outputs.try_emplace(Path, std::move(Contents)).second)
    return makeError(Path, "cannot write: two outputs have this name");
  return Error::success();
}

/// Makes the file \p Stage the output \p Path, if the build succeeds.
Error Compilation::keep(StringRef Stage, const std::string &Path,
                        bool IsProgram) {
  if (Inv.PrintsSteps)
    printCommand(errs(), {"cp", Stage.str(), Path});
  Expected<std::string> Bytes = readFile(Stage);
  return Bytes ? addOutput(Path, {std::move(*Bytes), IsProgram})
               : Bytes.takeError();
}

std::string Compilation::chooseStem(StringRef Path) {
  // A file's name has at most 255 bytes, and the stages add to it.
  std::string Stem = sys::path::stem(Path).take_front(200).str();
  while (!Stems.insert(Stem).second)
    Stem += '_';
  return Inv.SavesTemps ? Inv.TempFolder + "/" + Stem : Jobs.getTempPath(Stem);
}

static Error save(const std::string &Path, Expected<std::string> Bytes) {
  return Bytes ? writeFile(Path, *Bytes) : Bytes.takeError();
}

/// Runs both sides' front ends for the width of \p Processor, and adds to
/// \p Read what they include.
Error Compilation::runFrontends(const InputFile &Source, const Input &Text,
                                const Stages &Files, StringRef Processor,
                                std::vector<Dependency> &Read) {
  CompileOptions Options = Inv.Options;
  Options.Processor = Processor;
  Options.Output = OutputKind::UnlinkedBitcode;
  Options.FrontendOptions = toolchain::getDeviceOptions(Inv, Source);
  DeviceCompiler &Compiler = DeviceCompiler::create(Text, Options);

  const bool HasDeviceSide = Source.isOffload() && !Inv.IsHostOnly;
  const bool IsText = Inv.Last == Action::Preprocess;
  if (HasDeviceSide) {
    const std::string Device =
        IsText ? Files.getText() : Files.getDevice(Processor, ".bc");
    if (Inv.PrintsSteps)
      Compiler.printStepsTo(errs(), Device);
    if (Error E = save(Device, Compiler.report(IsText ? Compiler.preprocess()
                                                      : Compiler.run())))
      return E;
  }
  if (!HasDeviceSide || !IsText) {
    const bool IsFirst = Processor == Inv.Options.Processor;
    const std::string Host =
        IsText     ? Files.getText()
        : !IsFirst ? Jobs.getTempPath("other.bc")
                   : Files.getHost(
                         toolchain::hasHostIRStage(Inv, Source) ? ".bc" : ".o");
    Command Words = toolchain::getHostCompiler(Inv, Source, Processor, Host);
    if (!IsFirst)
      Words.emplace_back("-w");
    if (Inv.PrintsSteps)
      printCommand(errs(), Words);
    if (Error E = save(Host, Compiler.report(Compiler.runHostFrontend(Words))))
      return E;
    if (!IsFirst)
      if (Error E = compareHostSides(Source, Files, Host, Processor))
        return E;
  }
  append_range(Read, Compiler.dependencies());
  return Error::success();
}

/// The body of one job. It leaves the first stage of each side, and the rule
/// for make.
Error Compilation::runFrontends(const InputFile &Source, const Stages &Files) {
  Input Text = {Source.Name, Language::HIP};
  if (Error E = readFile(Source.Name).moveInto(Text.Contents))
    return E;
  ArrayRef<std::string> Processors = Inv.Processors;
  if (!Source.isOffload() || Inv.IsHostOnly || Inv.Last == Action::Preprocess)
    Processors = Processors.take_front();
  std::vector<Dependency> Read;
  for (StringRef Processor : Processors)
    if (Processor == Inv.getFirstOfWidth(Processor))
      if (Error E = runFrontends(Source, Text, Files, Processor, Read))
        return E;
  return save(Jobs.getTempPath("rule"), Inv.makeRule(Text, Read));
}

/// Adds the file \p Stage to the output \p Path, which several sources may
/// share.
Error Compilation::append(StringRef Stage, const std::string &Path) {
  Expected<std::string> Bytes = readFile(Stage);
  if (Bytes)
    Outputs[Path].Bytes += *Bytes;
  return Bytes.takeError();
}

/// Writes C++ that is no more than the file \p Assembly.
Error Compilation::keepAsCXX(StringRef Assembly, const std::string &Path) {
  Expected<std::string> Lines = readFile(Assembly);
  if (!Lines)
    return Lines.takeError();
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "__asm__(\".pushsection .text\\n\"\n";
  for (StringRef Line : split(*Lines, '\n'))
    (OS << '"').write_escaped(Line) << "\\n\"\n";
  OS << "\".popsection\");\n";
  return addOutput(Path, {std::move(Text)});
}

/// Returns the object's path, if one is wanted.
Expected<std::string> Compilation::compile(const InputFile &Source) {
  const Stages Files = {chooseStem(Source.Name), Inv};
  const std::string Output = Inv.getOutputFor(Source.Name);
  if (Error E =
          Jobs.run(Source.Name, [&] { return runFrontends(Source, Files); }))
    return E;
  if (Inv.Rule)
    if (Error E =
            append(Jobs.getTempPath("rule"), Inv.getRuleFileFor(Source.Name)))
      return E;
  if (Inv.Last == Action::Preprocess)
    if (Error E = append(Files.getText(), Output))
      return E;
  if (Inv.Last <= Action::Preprocess)
    return "";

  std::string IR = Files.getHost(".bc");
  if (Source.isOffload()) {
    // Text is slower, so it is only for a reader.
    if (Inv.SavesTemps)
      IR = Files.getHost(".ll");
    if (Error E = joinSides(Source, Files, IR))
      return E;
  }
  std::string Object =
      Files.getHost(Inv.Last == Action::Translate ? ".s" : ".o");
  if (toolchain::hasHostIRStage(Inv, Source))
    if (Error E = run(toolchain::getHostBackend(Inv, Source, IR, Object))) {
      // Clang has only the IR, so its own message names no source.
      errs() << Source.Name
             << ": note: while compiling this file's host code\n";
      return E;
    }
  if (Inv.Last <= Action::Compile)
    if (Error E = Inv.Last == Action::Translate ? keepAsCXX(Object, Output)
                                                : keep(Object, Output))
      return E;
  return Object;
}

Error Compilation::runJobs() {
  if (Error E = Jobs.createFolder())
    return E;
  Command LinkerInputs;
  for (const InputFile &File : Inv.Inputs) {
    LinkerInputs.push_back(File.Name);
    if (File.isSource())
      if (Error E = compile(File).moveInto(LinkerInputs.back()))
        return E;
  }
  if (Inv.Last <= Action::Compile)
    return Error::success();

  const std::string Output = Inv.getOutputFor(Inv.Inputs.front().Name);
  if (Inv.Last == Action::Archive)
    return archive(LinkerInputs, Output);
  if (Inv.Last == Action::Link)
    return link(LinkerInputs, Output);
  return linkDevice(LinkerInputs, Output);
}

Error Compilation::build(const Invocation &Inv) {
  OutputMap Outputs;
  if (Error E = Compilation(Inv, Outputs).runJobs(); E || Inv.IsDryRun)
    return E;
  std::vector<OutputFile> Files;
  for (const auto &[Path, Contents] : Outputs)
    Files.push_back({Path, {Contents.Bytes}, Contents.IsProgram});
  return writeFiles(Files);
}
