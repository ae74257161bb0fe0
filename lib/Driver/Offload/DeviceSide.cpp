//===-- DeviceSide.cpp - Put device code in the host's object -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "Driver/Basic/Files.h"
#include "Driver/Device/DeviceCompiler.h"
#include "Driver/DeviceInputs.h"
#include "Driver/Workarounds/IRWorkarounds.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "Relocatable.h"
#include "ToolChain.h"
#include "WrappedBitcode.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IRReader/IRReader.h"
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

/// Messages call \p Modules by \p Name. Only the run that makes the code object
/// reports on it.
Error Compilation::runDeviceBackend(StringRef Name, ArrayRef<Input> Modules,
                                    StringRef Processor, OutputKind Kind,
                                    StringRef Path) {
  const Reports Wanted = Kind == OutputKind::Object ? Inv.Wanted : Reports();
  const std::string Record = Jobs.getTempPath("record");
  auto Compile = [&]() -> Error {
    CompileOptions Options = Inv.Options;
    Options.Processor = Processor;
    Options.Output = Kind;
    append_range(Options.LLVMOptions, Wanted.RemarkOptions);
    if (!Inv.DeviceInputs.empty() &&
        any_of(Inv.Inputs, [](const InputFile &File) {
          return File.Type == InputType::HIP;
        }))
      Options.LLVMOptions.emplace_back("-mygpu-lockstep-callees");
    DeviceCompiler &Compiler = DeviceCompiler::create(Modules, Options);
    Compiler.nameInputsInDiagnostics(Name);
    if (Inv.PrintsSteps)
      Compiler.printStepsTo(errs(), Path);
    Wanted.requestRecord(Compiler);
    Expected<std::string> Code = Compiler.report(Compiler.run());
    if (!Code)
      return Code.takeError();
    if (Error E = Wanted.printResources({*Code, Name}))
      return E;
    return writeFiles({{Path, {*Code}}, {Record, {Compiler.takeRemarks()}}});
  };
  if (Error E = Jobs.run(Name, Compile); E || !Wanted.SavesRecord)
    return E;
  return append(Record,
                Wanted.getRecordFile(toolchain::getReportPath(Inv, Name),
                                     getSideName(Inv, Processor)));
}

Expected<Bundle::Entry> Compilation::makeImage(const InputFile &Source,
                                               const Stages &Files,
                                               StringRef Processor) {
  Input Device = {Files.getDevice(Inv.getFirstOfWidth(Processor), ".bc"),
                  Language::IR};
  if (Error E = readFile(Device.Name).moveInto(Device.Contents))
    return E;
  if (Inv.IsRelocatable)
    return Bundle::Entry{
        Bundle::getTargetOfBitcode(MyGPU::getProcessor(Processor).WarpSize),
        wrapBitcode(Device.Contents, Inv.Options)};

  if (Inv.SavesTemps)
    for (auto [Kind, Extension] : {std::pair(OutputKind::TextualIR, ".ll"),
                                   std::pair(OutputKind::Assembly, ".s")})
      if (Error E = runDeviceBackend(Source.Name, Device, Processor, Kind,
                                     Files.getDevice(Processor, Extension)))
        return E;
  Expected<std::vector<Input>> Linked = readDeviceInputs(Inv.DeviceInputs);
  if (!Linked)
    return Linked.takeError();
  Linked->insert(Linked->begin(), std::move(Device));
  if (Error E =
          runDeviceBackend(Source.Name, *Linked, Processor, OutputKind::Object,
                           Files.getDevice(Processor, ".mgo")))
    return E;
  Expected<std::string> Code = readFile(Files.getDevice(Processor, ".mgo"));
  if (!Code)
    return Code.takeError();
  return Bundle::Entry{Bundle::getTargetOfCode(Processor), std::move(*Code)};
}

/// Tells \p Host and the front end's bitcode at \p Path of each other.
static Error reconcile(const std::string &Path, Module &Host,
                       bool MirrorsSymbols) {
  // In the host's context, its types would be renamed.
  LLVMContext Context;
  std::unique_ptr<Module> Device;
  if (Error E = readModule(Path, Context).moveInto(Device))
    return E;
  exposeStaticVariables(*Device, Host);
  clearFlushFlag(*Device);
  if (MirrorsSymbols)
    mirrorSymbols(*Device, Host);
  return writeFile(Path, printModule(*Device, Path));
}

/// Finishes the device's side, and writes host IR that holds it to \p Path.
Error Compilation::joinSides(const InputFile &Source, const Stages &Files,
                             StringRef Path) {
  LLVMContext Context;
  std::unique_ptr<Module> Host;
  if (Error E = readModule(Files.getHost(".bc"), Context).moveInto(Host))
    return E;

  Bundle Images;
  for (StringRef Processor : Inv.Processors) {
    bool IsFirstOfWidth = Processor == Inv.getFirstOfWidth(Processor);
    if (Inv.IsHostOnly || (Inv.IsRelocatable && !IsFirstOfWidth))
      continue;
    if (IsFirstOfWidth)
      if (Error E = reconcile(Files.getDevice(Processor, ".bc"), *Host,
                              Inv.IsRelocatable && Images.Entries.empty()))
        return E;
    if (Error E = makeImage(Source, Files, Processor)
                      .moveInto(Images.Entries.emplace_back()))
      return E;
  }

  embedImage(*Host, Images.write());
  registerKernelsFirst(*Host);
  if (!Inv.IsRelocatable)
    separateTemplateInstances(*Host);
  return writeFile(Path, printModule(*Host, Path));
}

/// The text of each function and variable that the file \p Path defines.
static Expected<std::map<std::string, std::string>>
readDefinitions(const std::string &Path) {
  LLVMContext Context;
  std::unique_ptr<Module> M;
  if (Error E = readModule(Path, Context).moveInto(M))
    return E;
  StripDebugInfo(*M);
  ModuleSlotTracker Slots(M.get());
  std::map<std::string, std::string> Texts;
  for (const GlobalValue &Symbol : M->global_values()) {
    if (Symbol.isDeclaration() || !Symbol.hasName())
      continue;
    raw_string_ostream OS(Texts[demangle(Symbol.getName())]);
    Symbol.print(OS, Slots);
  }
  return Texts;
}

/// A program has one host side for all widths of warp, but warpSize is a
/// constant there too. Warns if the side at \p OtherPath is not the same.
Error Compilation::compareHostSides(const InputFile &Source,
                                    const Stages &Files,
                                    const std::string &OtherPath,
                                    StringRef OtherProcessor) const {
  if (is_contained(Inv.Options.FrontendOptions, "-w"))
    return Error::success();
  std::map<std::string, std::string> Kept, Other;
  if (Error E = readDefinitions(Files.getHost(".bc")).moveInto(Kept))
    return E;
  if (Error E = readDefinitions(OtherPath).moveInto(Other))
    return E;
  auto Differing = find_if(Kept, [&](const auto &Definition) {
    return Other[Definition.first] != Definition.second;
  });
  if (Differing != Kept.end())
    errs() << Source.Name << ": warning: '" << Differing->first
           << "' depends on the warp's width, but the host's code is built "
              "for "
           << Inv.Options.Processor << " alone, and not for " << OtherProcessor
           << "; take warpSize from the device's properties\n";
  return Error::success();
}
