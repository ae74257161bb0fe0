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

/// The processors for which the front ends of \p Source run.
static SmallVector<StringRef> getOnePerWidth(const Invocation &Inv,
                                             const InputFile &Source) {
  if (!Source.isOffload() || Inv.IsHostOnly)
    return {Inv.Options.Processor};
  SmallVector<StringRef> Chosen;
  for (StringRef Processor : Inv.Processors)
    if (Processor == Inv.getFirstOfWidth(Processor))
      Chosen.push_back(Processor);
  return Chosen;
}

Expected<std::string> Compilation::runHostFrontend(DeviceCompiler &Compiler,
                                                   const Command &Words) const {
  if (Inv.PrintsSteps)
    printCommand(errs(), Words);
  return Compiler.report(Compiler.runHostFrontend(Words));
}

/// Adds the text of \p Source for \p Processor to \p Text. As with the vendors'
/// compilers, that is both sides of HIP, and the device's side of CUDA.
Error Compilation::preprocess(DeviceCompiler &Compiler, const InputFile &Source,
                              StringRef Processor, std::string &Text) const {
  auto Add = [&](Expected<std::string> Side) {
    if (Side)
      Text += *Side;
    return Side.takeError();
  };
  if (Source.isOffload() && !Inv.IsHostOnly) {
    if (Inv.PrintsSteps)
      Compiler.printStepsTo(errs(), "-");
    if (Error E = Add(Compiler.report(Compiler.preprocess()));
        E || (Source.Type == InputType::CUDA && Inv.writesCode()))
      return E;
  }
  return Add(runHostFrontend(
      Compiler, toolchain::getHostCompiler(Inv, Source, Processor, "-")));
}

/// Writes the first stage of each side of \p Source, for \p Processor.
Error Compilation::parse(DeviceCompiler &Compiler, const InputFile &Source,
                         StringRef Processor, const Stages &Files) const {
  if (Source.isOffload() && !Inv.IsHostOnly) {
    const std::string Device = Files.getDevice(Processor, ".bc");
    if (Inv.PrintsSteps)
      Compiler.printStepsTo(errs(), Device);
    if (Error E = save(Device, Compiler.report(Compiler.run())))
      return E;
  }
  const bool IsFirst = Processor == Inv.Options.Processor;
  const std::string Host =
      IsFirst
          ? Files.getHost(toolchain::hasHostIRStage(Inv, Source) ? ".bc" : ".o")
          : Jobs.getTempPath("other.bc");
  Command Words = toolchain::getHostCompiler(Inv, Source, Processor, Host);
  if (!IsFirst)
    Words.emplace_back("-w");
  if (Error E = save(Host, runHostFrontend(Compiler, Words)); E || IsFirst)
    return E;
  return compareHostSides(Source, Files, Host, Processor);
}

/// The body of one job. It leaves the rule for make, and the first stages or
/// the text of -E.
Error Compilation::runFrontends(const InputFile &Source,
                                const Stages &Files) const {
  Input Contents = {Source.Name, Language::HIP};
  if (Error E = readFile(Source.Name).moveInto(Contents.Contents))
    return E;
  CompileOptions Options = Inv.Options;
  Options.Output = OutputKind::UnlinkedBitcode;
  Options.FrontendOptions = toolchain::getDeviceOptions(Inv, Source);
  std::vector<Dependency> Read;
  std::string Text;
  for (StringRef Processor : getOnePerWidth(Inv, Source)) {
    Options.Processor = Processor;
    DeviceCompiler &Compiler = DeviceCompiler::create(Contents, Options);
    if (Error E = Inv.Last <= Action::Preprocess
                      ? preprocess(Compiler, Source, Processor, Text)
                      : parse(Compiler, Source, Processor, Files))
      return E;
    append_range(Read, Compiler.dependencies());
  }
  if (Error E = writeFile(Jobs.getTempPath("text"), Text))
    return E;
  return save(Jobs.getTempPath("rule"), Inv.makeRule(Contents, Read));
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
    if (Error E = append(Jobs.getTempPath("text"), Output))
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
