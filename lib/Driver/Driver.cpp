//===-- Driver.cpp - The stages in order, and their errors ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compilation.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace mygpu;

char ReportedError::ID;

void ReportedError::log(raw_ostream &OS) const { OS << "compilation failed"; }

std::error_code ReportedError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

Error mygpu::makeError(const Twine &Place, const Twine &Message) {
  return createStringError(Place + ": error: " + Message);
}

std::string mygpu::getExtension(StringRef Path) {
  return sys::path::extension(Path).lower();
}

Expected<std::unique_ptr<MemoryBuffer>> mygpu::readInput(StringRef Path) {
  auto File = MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return makeError(Path, "cannot read: " + File.getError().message());
  if (StringRef Text = (*File)->getBuffer(); Text.consume_front("\xEF\xBB\xBF"))
    return MemoryBuffer::getMemBufferCopy(Text, (*File)->getBufferIdentifier());
  return std::move(*File);
}

Compilation::Compilation(ArrayRef<std::string> Inputs, StringRef Output,
                         const CompileOptions &Options)
    : Inputs(Inputs), Output(Output), Options(Options) {
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Self) {
        static_cast<Compilation *>(Self)->handleDiagnostic(*Info);
      },
      this, /*RespectFilters=*/true);
}

void Compilation::handleDiagnostic(const DiagnosticInfo &Info) {
  std::string Place = join(Inputs, ", "), Message;
  raw_string_ostream OS(Message);
  if (const auto *Refusal = dyn_cast<DiagnosticInfoUnsupported>(&Info)) {
    if (Refusal->isLocationAvailable())
      Place = Refusal->getLocationStr();
    OS << "in function '" << demangle(Refusal->getFunction().getName())
       << "': " << Refusal->getMessage();
  } else if (const auto *Asm = dyn_cast<DiagnosticInfoInlineAsm>(&Info);
             Asm && Asm->getInstruction()) {
    OS << "in function '"
       << demangle(Asm->getInstruction()->getFunction()->getName())
       << "': " << Asm->getMsgStr();
  } else {
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
  }

  std::string Line =
      (Place + ": " +
       LLVMContext::getDiagnosticMessagePrefix(Info.getSeverity()) + ": " +
       StringRef(Message).rtrim())
          .str();
  if (Info.getSeverity() != DS_Error)
    errs() << Line << '\n';
  else if (FirstError.empty())
    FirstError = Line;
}

Error Compilation::takeDiagnosedError() {
  return FirstError.empty() ? Error::success()
                            : createStringError(std::exchange(FirstError, ""));
}

std::string Compilation::getStepFile(const Twine &Suffix) const {
  return ((Output == "-" ? "out" : Output) + "." + Suffix + ".bc").str();
}

Compilation::Command Compilation::startCommand(StringRef Tool) const {
  Command Words = {(Options.Prefix + "/bin/" + Tool + "-mygpu").str(),
                   "-mcpu=" + Options.Processor};
  append_range(Words, Options.LLVMOptions);
  return Words;
}

void Compilation::printStep(const Command &Words) const {
  if (!Options.Steps)
    return;
  auto Quote = [](StringRef Word) {
    bool IsPlain = !Word.empty() && all_of(Word, [](char C) {
      return isAlnum(C) || StringRef("+,-./:=_").contains(C);
    });
    return IsPlain ? Word.str() : "'" + join(split(Word, '\''), "'\\''") + "'";
  };
  *Options.Steps << join(map_range(Words, Quote), " ") << '\n';
}

Error Compilation::createTargetMachine() {
  if (!MyGPU::lookupProcessor(Options.Processor))
    return makeError("-mcpu",
                     MyGPU::describeUnknownProcessor(Options.Processor));
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::getLevel(Options.OptLevel);
  if (!Level)
    return makeError("-O", "the level must be 0 to 3");

  registerTarget();
  const Triple TT(TargetTriple);
  std::string Why;
  const Target *T = TargetRegistry::lookupTarget(TT, Why);
  if (!T)
    return makeError(TargetTriple, Why);
  TargetOptions Settings;
  Settings.MCOptions.AsmVerbose = true;
  TM.reset(T->createTargetMachine(TT, Options.Processor, "", Settings,
                                  std::nullopt, std::nullopt, *Level));
  return Error::success();
}

Error Compilation::run(raw_pwrite_stream &OS) {
  if (Error E = createTargetMachine())
    return E;

  for (const std::string &Path : Inputs) {
    if (getExtension(Path) != ".s")
      continue;
    if (Inputs.size() > 1)
      return makeError(Path, "assembly cannot be linked with other inputs");
    if (Options.Output != OutputKind::Object)
      return makeError(Path, "assembly can only become a code object");
    return assemble(Path, OS);
  }

  SmallVector<Unit> Units;
  for (auto [Number, Path] : enumerate(Inputs))
    if (Error E = load(Path, Number).moveInto(Units.emplace_back()))
      return E;
  Unit Program;
  if (Error E = linkUnits(Units).moveInto(Program))
    return E;
  if (Error E = linkLibraries(std::move(Program)).moveInto(Program))
    return E;
  if (Error E = optimize(Program))
    return E;

  if (Options.Output == OutputKind::Bitcode)
    WriteBitcodeToFile(*Program.IR, OS, /*ShouldPreserveUseListOrder=*/true);
  else if (Options.Output == OutputKind::TextualIR)
    OS << *Program.IR;
  else
    return generateCode(Program, OS);
  return Error::success();
}

static Error replaceFile(StringRef Path, StringRef Bytes) {
  // A pipe or a device cannot be renamed over.
  if (bool IsSpecial = false;
      !sys::fs::is_other(Path, IsSpecial) && IsSpecial) {
    std::error_code EC;
    raw_fd_ostream OS(Path, EC);
    if (EC)
      return errorCodeToError(EC);
    OS << Bytes;
    OS.close();
    EC = OS.error();
    OS.clear_error();
    return errorCodeToError(EC);
  }
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Bytes;
    return Error::success();
  });
}

Error mygpu::compile(ArrayRef<std::string> Inputs, StringRef Output,
                     const CompileOptions &Options) {
  if (Inputs.empty())
    return makeError(Output, "there is no input to make it from");
  for (const std::string &Path : Inputs)
    if (Path != "-" && sys::fs::equivalent(Path, Output))
      return makeError(Path, "the output would overwrite this input");

  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  if (Error E = Compilation(Inputs, Output, Options).run(OS))
    return E;
  if (Error E = replaceFile(Output, Bytes))
    return makeError(Output, "cannot write: " +
                                 errorToErrorCode(std::move(E)).message());
  return Error::success();
}
