//===-- Compilation.cpp - The jobs that make a program --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "Driver/Basic/Files.h"
#include "Driver/Device/DeviceCompiler.h"
#include "Driver/Workarounds/IRWorkarounds.h"
#include "ToolChain.h"
#include "WrappedBitcode.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu;

static Expected<std::unique_ptr<Module>> readModule(const std::string &Path,
                                                    LLVMContext &Context) {
  SMDiagnostic Why;
  if (std::unique_ptr<Module> M = parseIRFile(Path, Why, Context))
    return M;
  return makeError(Path, Why.getMessage());
}

/// \p Path is the name that it is to have.
static std::string printModule(const Module &M, StringRef Path) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  if (Path.ends_with(".ll"))
    OS << M;
  else
    WriteBitcodeToFile(M, OS, /*ShouldPreserveUseListOrder=*/true);
  return Bytes;
}

/// Puts \p Image where clang has embedded an empty file.
static void embedImage(Module &Host, StringRef Image) {
  // A file with no kernel and no variable has none.
  if (GlobalVariable *Wrapper = Host.getNamedGlobal("__hip_fatbin_wrapper"))
    cast<GlobalVariable>(Wrapper->getInitializer()->getAggregateElement(2))
        ->replaceInitializer(ConstantDataArray::getString(
            Host.getContext(), Image, /*AddNull=*/false));
  // With -fgpu-rdc, clang leaves this to a linker of its own.
  for (GlobalVariable &Handle : Host.globals())
    if (Handle.isDeclaration() &&
        Handle.getName().starts_with("__hip_gpubin_handle"))
      Handle.setInitializer(Constant::getNullValue(Handle.getValueType()));
}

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
  return Inv.SavesTemps ? "./" + Stem : Jobs.getTempPath(Stem);
}

/// The body of one job. It leaves .device.bc, .host.bc or .host.o, and the rule
/// for make.
Error Compilation::runFrontends(const InputFile &Source,
                                const std::string &Stem) {
  Input Text = {Source.Name, Language::HIP};
  if (Error E = readFile(Source.Name).moveInto(Text.Contents))
    return E;
  CompileOptions Options = Inv.Options;
  Options.Output = OutputKind::UnlinkedBitcode;
  Options.FrontendOptions = toolchain::getDeviceOptions(Inv, Source);
  DeviceCompiler &Compiler = DeviceCompiler::create(Text, Options);
  auto Save = [](const std::string &Path, Expected<std::string> Bytes) {
    return Bytes ? writeFile(Path, *Bytes) : Bytes.takeError();
  };

  const std::string Device = Stem + ".device.bc";
  const std::string Host =
      Stem + (toolchain::hasHostIRStage(Inv, Source) ? ".host.bc" : ".host.o");
  if (Inv.PrintsSteps)
    Compiler.printStepsTo(errs(), Device);
  if (Source.isOffload())
    if (Error E = Save(Device, Compiler.report(Compiler.run())))
      return E;
  Command Words = toolchain::getHostCompiler(Inv, Source, Host);
  if (Source.isOffload())
    Words.push_back(Compiler.getWarpSizeMacro());
  if (Inv.PrintsSteps)
    printCommand(errs(), Words);
  if (Error E = Save(Host, Compiler.report(Compiler.runHostFrontend(Words))))
    return E;
  return Save(Jobs.getTempPath("rule"),
              Inv.makeRule(Text, Compiler.dependencies()));
}

/// Messages call \p Modules by \p Name.
Error Compilation::runDeviceBackend(StringRef Name, ArrayRef<Input> Modules,
                                    OutputKind Kind, StringRef Path) {
  return Jobs.run(Name, [&] {
    CompileOptions Options = Inv.Options;
    Options.Output = Kind;
    DeviceCompiler &Compiler = DeviceCompiler::create(Modules, Options);
    Compiler.nameInputsInDiagnostics(Name);
    if (Inv.PrintsSteps)
      Compiler.printStepsTo(errs(), Path);
    Expected<std::string> Code = Compiler.report(Compiler.run());
    return Code ? writeFile(Path, *Code) : Code.takeError();
  });
}

/// Returns the bytes that the host's object is to hold.
Expected<std::string> Compilation::makeImage(const InputFile &Source,
                                             const Input &Device,
                                             const std::string &Stem) {
  if (Inv.IsRelocatable)
    return wrapBitcode(Device.Contents, Inv.Options);
  if (Inv.SavesTemps) {
    if (Error E = runDeviceBackend(Source.Name, Device, OutputKind::TextualIR,
                                   Stem + ".device.ll"))
      return E;
    if (Error E = runDeviceBackend(Source.Name, Device, OutputKind::Assembly,
                                   Stem + ".device.s"))
      return E;
  }
  const std::string Path = Stem + ".device.mgo";
  if (Error E = runDeviceBackend(Source.Name, Device, OutputKind::Object, Path))
    return E;
  return readFile(Path);
}

/// Finishes the device's side, and writes host IR that holds it to \p Path.
Error Compilation::joinSides(const InputFile &Source, const std::string &Stem,
                             StringRef Path) {
  // In one context, the second module's types would be renamed.
  LLVMContext DeviceContext, HostContext;
  std::unique_ptr<Module> Device, Host;
  const std::string DevicePath = Stem + ".device.bc";
  if (Error E = readModule(DevicePath, DeviceContext).moveInto(Device))
    return E;
  if (Error E = readModule(Stem + ".host.bc", HostContext).moveInto(Host))
    return E;

  exposeStaticVariables(*Device, *Host);
  clearFlushFlag(*Device);
  Input Bitcode = {DevicePath, Language::IR, printModule(*Device, DevicePath)};
  if (Error E = writeFile(DevicePath, Bitcode.Contents))
    return E;
  Expected<std::string> Image = makeImage(Source, Bitcode, Stem);
  if (!Image)
    return Image.takeError();

  embedImage(*Host, *Image);
  registerKernelsFirst(*Host);
  if (!Inv.IsRelocatable)
    separateTemplateInstances(*Host);
  return writeFile(Path, printModule(*Host, Path));
}

/// Returns the object's path, if one is wanted.
Expected<std::string> Compilation::compile(const InputFile &Source) {
  const std::string Stem = chooseStem(Source.Name);
  if (Error E =
          Jobs.run(Source.Name, [&] { return runFrontends(Source, Stem); }))
    return E;
  // Several sources may share a file of rules.
  if (Inv.Rule) {
    Expected<std::string> Rule = readFile(Jobs.getTempPath("rule"));
    if (!Rule)
      return Rule.takeError();
    Outputs[Inv.getRuleFileFor(Source.Name)].Bytes += *Rule;
  }
  if (!Inv.writesCode())
    return "";

  std::string IR = Stem + ".host.bc", Object = Stem + ".host.o";
  if (Source.isOffload()) {
    // Text is slower, so it is only for a reader.
    if (Inv.SavesTemps)
      IR = Stem + ".host.ll";
    if (Error E = joinSides(Source, Stem, IR))
      return E;
  }
  if (toolchain::hasHostIRStage(Inv, Source))
    if (Error E = run(toolchain::getHostBackend(Inv, Source, IR, Object))) {
      // Clang has only the IR, so its own message names no source.
      errs() << Source.Name
             << ": note: while compiling this file's host code\n";
      return E;
    }
  if (Inv.Last == Action::Compile)
    if (Error E = keep(Object, Inv.getOutputFor(Source.Name)))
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
  // The runtime links device code, so -dlink's object has nothing to add.
  const std::string Empty = Jobs.getTempPath("empty");
  if (Error E = run(toolchain::getEmptyObject(Empty)))
    return E;
  return keep(Empty, Output);
}

Error Compilation::build(const Invocation &Inv) {
  OutputMap Outputs;
  if (Error E = Compilation(Inv, Outputs).runJobs())
    return E;
  std::vector<OutputFile> Files;
  for (const auto &[Path, Contents] : Outputs)
    Files.push_back({Path, {Contents.Bytes}, Contents.IsProgram});
  return writeFiles(Files);
}
