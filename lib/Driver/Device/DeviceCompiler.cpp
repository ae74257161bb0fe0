//===-- DeviceCompiler.cpp - The stages in order, and their errors --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "DeviceCompiler.h"
#include "Driver/Workarounds/LargeStack.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPURegisterInfo.h"
#include "Pipeline/MyGPUWholeProgram.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include <csignal>

using namespace llvm;
using namespace mygpu;

MemoryBufferRef mygpu::getBuffer(const Input &Source) {
  StringRef Text = Source.Contents;
  Text.consume_front("\xEF\xBB\xBF");
  return MemoryBufferRef(Text, Source.Name);
}

DeviceCompiler::DeviceCompiler(ArrayRef<Input> Inputs,
                               const CompileOptions &Options)
    : Inputs(Inputs), Options(Options), Clang(Log, Options.Headers) {
  AllInputs =
      join(map_range(Inputs, [](const Input &I) { return StringRef(I.Name); }),
           ", ");
  Context.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Opaque) {
        auto *Self = static_cast<DeviceCompiler *>(Opaque);
        // CUDA programs ask to unroll loops of unknown length, of which nvcc
        // says nothing. Their device code comes here as IR.
        if (isa<DiagnosticInfoOptimizationFailure>(Info) &&
            none_of(Self->Inputs,
                    [](const Input &I) { return I.Lang == Language::OpenCL; }))
          return;
        Self->Log.report(*Info, Self->BeingRead.value_or(Self->AllInputs));
      },
      this, /*RespectFilters=*/true);
}

void DeviceCompiler::recordRemarks(StringRef Format, StringRef Passes) {
  Log.report(setupLLVMOptimizationRemarks(Context, RemarkStream, Passes, Format,
                                          /*RemarksWithHotness=*/false));
}

std::string DeviceCompiler::takeRemarks() {
  finalizeLLVMOptimizationRemarks(Context);
  return std::move(Remarks);
}

std::string DeviceCompiler::getStepFile(const Twine &Suffix) const {
  return ((Output == "-" ? "out" : Output) + "." + Suffix + ".bc").str();
}

Command DeviceCompiler::startCommand(StringRef Tool) const {
  Command Words = {(getPrefix() + "/bin/" + Tool + "-mygpu").str(),
                   "-mcpu=" + Options.Processor};
  append_range(Words, LinkingOptions);
  append_range(Words, Options.LLVMOptions);
  return Words;
}

void DeviceCompiler::printStep(const Command &Words) const {
  if (Steps)
    printCommand(*Steps, Words);
}

Error DeviceCompiler::createTargetMachine() {
  if (!MyGPU::lookupProcessor(Options.Processor))
    return makeError("-mcpu",
                     MyGPU::describeUnknownProcessor(Options.Processor));
  std::optional<CodeGenOptLevel> Level = CodeGenOpt::getLevel(Options.OptLevel);
  if (!Level)
    return makeError("-O", "the level must be 0 to 3");
  if (Options.MaxRegisters &&
      *Options.MaxRegisters < MyGPU::ConventionRegisters)
    return makeError("--max-registers", "it takes a number from " +
                                            Twine(MyGPU::ConventionRegisters) +
                                            " up, not " +
                                            Twine(*Options.MaxRegisters));

  TM = MyGPU::createTargetMachine(Options.Processor, *Level);
  return Error::success();
}

Error DeviceCompiler::runStages(raw_pwrite_stream &OS) {
  if (Inputs.empty())
    return makeError("", "there is no input");
  registerTarget();
  if (Error E = parseLLVMOptions(Options.LLVMOptions))
    return E;
  if (Error E = createTargetMachine())
    return E;

  bool HasMachineCode = false;
  for (const Input &Source : Inputs) {
    HasMachineCode |= Source.Lang >= Language::Assembly;
    // Without the mark, half of the first character is zero.
    if (StringRef Start = StringRef(Source.Contents).take_front(2);
        Source.Lang != Language::Object &&
        (hasUTF16ByteOrderMark(ArrayRef(Start.data(), Start.size())) ||
         Start.count('\0') == 1))
      return makeError(Source.Name, "the file is UTF-16; save it as UTF-8");
  }
  if (const Input &Source = Inputs.front();
      Inputs.size() == 1 && Source.Lang == Language::Assembly) {
    if (Options.Output != OutputKind::Object)
      return makeError(Source.Name, "assembly can only become a code object");
    if (Options.MaxRegisters || Options.DynamicStackBytes)
      return makeError(Source.Name, "assembly states its own registers and "
                                    "stack, so no option can set them");
    return assemble(Source, OS);
  }
  if (HasMachineCode)
    return link(OS);

  SmallVector<Unit> Units;
  for (auto [Number, Source] : enumerate(Inputs))
    if (Error E = load(Source, Number).moveInto(Units.emplace_back()))
      return E;
  return compile(Units, Options.Relocatable, OS);
}

/// As in C, a program may bring its own.
static constexpr StringLiteral ReplaceableRoutines[] = {"malloc", "free"};

/// This copy may serve the kernels of other objects, whatever their caps.
static void makeReplaceable(Function *F) {
  if (!F || F->isDeclaration())
    return;
  F->setLinkage(GlobalValue::LinkOnceAnyLinkage);
  F->addFnAttr(MyGPU::MaxRegistersAttr, utostr(MyGPU::ConventionRegisters));
}

Error DeviceCompiler::compile(MutableArrayRef<Unit> Units, bool IsRelocatable,
                              raw_pwrite_stream &OS) {
  Unit Program;
  if (Error E = linkUnits(Units).moveInto(Program))
    return E;
  if (Options.Output == OutputKind::UnlinkedBitcode) {
    printStep({"cp", Program.File, Output});
    applyLimits(*Program.IR);
  } else {
    const auto FromLibrary =
        filter_to_vector(ReplaceableRoutines, [&](StringRef Name) {
          const Function *F = Program.IR->getFunction(Name);
          return IsRelocatable && F && F->isDeclaration();
        });
    if (Error E = linkLibraries(std::move(Program)).moveInto(Program))
      return E;
    for (StringRef Name : FromLibrary)
      makeReplaceable(Program.IR->getFunction(Name));
    chooseLinking(*Program.IR, IsRelocatable);
    if (Error E = optimize(Program))
      return E;
  }

  if (is_contained({OutputKind::Object, OutputKind::Assembly}, Options.Output))
    return generateCode(Program, OS);
  if (Options.Output == OutputKind::TextualIR)
    OS << *Program.IR;
  else
    WriteBitcodeToFile(*Program.IR, OS, /*ShouldPreserveUseListOrder=*/true);
  return Error::success();
}

void DeviceCompiler::handleFatalError(StringRef Reason, bool IsInternal) {
  HasCrashed = IsInternal && !BeingRead;
  Log.report(makeError(BeingRead.value_or(AllInputs),
                       (HasCrashed ? "internal fault of the compiler: " : "") +
                           Reason.rtrim()));
  Recovery->DumpStackAndCleanupOnFailure = HasCrashed;
  Recovery->HandleExit(1);
}

CompileResult
DeviceCompiler::runSafely(function_ref<Error(raw_svector_ostream &)> Work) {
  CrashRecoveryContext::Enable();
  CrashRecoveryContext Guard;
  Guard.DumpStackAndCleanupOnFailure = true;
  Recovery = &Guard;
  ScopedFatalErrorHandler Handler(
      [](void *Self, const char *Reason, bool IsInternal) {
        static_cast<DeviceCompiler *>(Self)->handleFatalError(Reason,
                                                              IsInternal);
      },
      this);

  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  bool HasReturned = false;
  Log.report(runOnLargeStack(
      [&] { HasReturned = Guard.RunSafely([&] { Log.report(Work(OS)); }); },
      toString(makeError(AllInputs, TooDeepMessage)) + "\n"));
  Recovery = nullptr;
  // A pass that follows a refusal may well crash. The refusal is the news.
  if (!HasReturned && !Log.hasError()) {
    HasCrashed = !BeingRead;
    Log.report(BeingRead
                   ? makeError(*BeingRead, "the IR is corrupt")
                   : makeError(AllInputs, "internal fault of the compiler"));
  }

  Result.Succeeded = !Log.hasError();
  if (Result.Succeeded)
    Result.Output = Bytes.str();
  return std::exchange(Result, {});
}

CompileResult DeviceCompiler::run() {
  return runSafely([&](raw_svector_ostream &OS) {
    Error E = runStages(OS);
    return E ? std::move(E) : checkComplete(OS.str());
  });
}

CompileResult DeviceCompiler::runHostFrontend(const Command &Words) {
  return runSafely([&](raw_svector_ostream &OS) {
    return Clang.run(Words, Inputs.front(), OS.buffer());
  });
}

Expected<std::string> DeviceCompiler::report(CompileResult Done) const {
  errs() << Done.Log;
  if (HasCrashed) {
    std::signal(SIGABRT, SIG_DFL);
    std::abort();
  }
  if (!Done.Succeeded)
    return make_error<ReportedError>();
  return std::move(Done.Output);
}

DeviceCompiler &DeviceCompiler::create(ArrayRef<Input> Inputs,
                                       const CompileOptions &Options) {
  auto *Compiler = new DeviceCompiler(Inputs, Options);
  BuryPointer(Compiler);
  return *Compiler;
}
