//===-- ClangRunner.cpp - Run clang in this process -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ClangRunner.h"
#include "Driver/Workarounds/ASTWorkarounds.h"
#include "Respell.h"
#include "VendorHeaders.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/Timer.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace mygpu;

using clang::DiagnosticsEngine;

namespace {

class DiagnosticRecorder final : public clang::DiagnosticConsumer {
public:
  DiagnosticRecorder(DiagnosticLog &Log, StringSet<> &EarlierWarnings,
                     clang::DiagnosticOptions &Options)
      : Log(Log), EarlierWarnings(EarlierWarnings), Printer(OS, Options) {
    OS.enable_colors(Options.ShowColors);
  }
  ~DiagnosticRecorder() override { EarlierWarnings.insert_range(Warnings); }

  void BeginSourceFile(const clang::LangOptions &Language,
                       const clang::Preprocessor *PP) override {
    Printer.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Printer.EndSourceFile(); }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);

    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Diagnostic Found = {translate(Level), "", 0, 0, std::string(Message)};
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const clang::SourceManager &Sources = Info.getSourceManager();
      clang::PresumedLoc Place =
          Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()));
      if (Place.isValid()) {
        Found.File = sys::path::remove_leading_dotslash(Place.getFilename());
        Found.Line = Place.getLine();
        Found.Column = Place.getColumn();
      }
    }
    if (isRepeat(Found))
      return;
    Printer.HandleDiagnostic(Level, Info);
    Log.report(std::move(Found), Text);
    Text.clear();
  }

private:
  /// A note goes the way of what it follows.
  bool isRepeat(const Diagnostic &Found) {
    if (Found.Severity == Diagnostic::Warning) {
      Warnings.push_back(formatv("{0}:{1}:{2}:{3}", Found.File, Found.Line,
                                 Found.Column, Found.Message));
      InRepeat = EarlierWarnings.contains(Warnings.back());
    } else if (Found.Severity != Diagnostic::Note) {
      InRepeat = false;
    }
    return InRepeat;
  }

  static Diagnostic::SeverityType translate(DiagnosticsEngine::Level Level) {
    if (Level >= DiagnosticsEngine::Error)
      return Diagnostic::Error;
    if (Level == DiagnosticsEngine::Warning)
      return Diagnostic::Warning;
    return Level == DiagnosticsEngine::Remark ? Diagnostic::Remark
                                              : Diagnostic::Note;
  }

  DiagnosticLog &Log;
  StringSet<> &EarlierWarnings;
  std::vector<std::string> Warnings;
  bool InRepeat = false;
  std::string Text;
  raw_string_ostream OS{Text};
  clang::TextDiagnosticPrinter Printer;
};

class DependencyRecorder final : public clang::DependencyCollector {
public:
  explicit DependencyRecorder(std::vector<Dependency> &Found) : Found(Found) {}

  bool needSystemDependencies() override { return true; }
  bool sawDependency(StringRef Path, bool FromModule, bool IsSystem,
                     bool IsModuleFile, bool IsMissing) override {
    if (!IsMissing && DependencyCollector::sawDependency(
                          Path, FromModule, IsSystem, IsModuleFile, IsMissing))
      Found.push_back({Path.str(), IsSystem});
    return false;
  }

private:
  std::vector<Dependency> &Found;
};

class CompileAction final : public clang::CodeGenAction {
public:
  explicit CompileAction(clang::BackendAction Kind) : CodeGenAction(Kind) {}

private:
  bool BeginSourceFileAction(clang::CompilerInstance &Clang) override {
    warnOfVendorTypes(Clang.getPreprocessor());
    if (Clang.getLangOpts().CUDA)
      respellHeaders(Clang.getPreprocessor());
    return CodeGenAction::BeginSourceFileAction(Clang);
  }

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, StringRef Path) override {
    auto Generator = CodeGenAction::CreateASTConsumer(Clang, Path);
    if (!Generator || !Clang.getLangOpts().CUDA)
      return Generator;
    std::vector<std::unique_ptr<clang::ASTConsumer>> All;
    All.push_back(createSharedObjectFinisher());
    if (Clang.getLangOpts().CUDAIsDevice) {
      All.push_back(createManagedAddressChecker());
      All.push_back(createConstantShiftRewriter());
      All.push_back(createDeadBranchRemover());
    }
    All.push_back(std::move(Generator));
    return std::make_unique<clang::MultiplexConsumer>(std::move(All));
  }
};

/// Clang's own action would write to a file.
class PreprocessAction final : public clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    clang::CompilerInstance &Clang = getCompilerInstance();
    clang::DoPrintPreprocessedInput(Clang.getPreprocessor(),
                                    Clang.takeOutputStream().get(),
                                    Clang.getPreprocessorOutputOpts());
  }
};

} // namespace

/// The real files, with the headers in memory laid over the current folder.
static IntrusiveRefCntPtr<vfs::FileSystem>
createFileSystem(const clang::CompilerInvocation &Invocation,
                 ArrayRef<Header> Headers) {
  IntrusiveRefCntPtr<vfs::FileSystem> Real =
      Invocation.getLangOpts().OpenCL
          ? vfs::getRealFileSystem()
          : hideVendorHeaders(Invocation.getHeaderSearchOpts());
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Real);
  auto InMemory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Files->pushOverlay(InMemory);
  // Of two with one name, the first stays.
  for (const Header &H : Headers)
    if (!H.Name.empty())
      InMemory->addFile(H.Name, 0, MemoryBuffer::getMemBuffer(H.Contents));
  return Files;
}

/// Code for a device is generated by our own pipeline, and never by clang's.
static bool emitsHostObject(const clang::CompilerInvocation &Invocation) {
  return Invocation.getFrontendOpts().ProgramAction ==
             clang::frontend::EmitObj &&
         !Invocation.getLangOpts().OpenCL && !Invocation.getLangOpts().CUDA;
}

Error mygpu::parseLLVMOptions(ArrayRef<std::string> Options) {
  if (Options.empty())
    return Error::success();
  SmallVector<const char *> Words = {"-mllvm"};
  for (const std::string &Word : Options)
    Words.push_back(Word.c_str());
  std::string Why;
  raw_string_ostream OS(Why);
  if (cl::ParseCommandLineOptions(Words.size(), Words.data(), "", &OS))
    return Error::success();
  // Of a bad value, LLVM has told standard error itself.
  StringRef Reason = StringRef(Why).rtrim();
  Reason.consume_front("-mllvm: ");
  return makeError("-mllvm",
                   Reason.empty() ? "an option has a bad value" : Reason);
}

/// Does the part of `clang -cc1` that is not in clang's library.
static Error execute(clang::CompilerInstance &Clang) {
  const clang::FrontendOptions &Options = Clang.getFrontendOpts();
  if (Options.ProgramAction == clang::frontend::PrintPreprocessedInput) {
    PreprocessAction Action;
    Clang.ExecuteAction(Action);
    return Error::success();
  }
  // Without passes, the module is only a stage of the build.
  if (!Clang.getCodeGenOpts().DisableLLVMPasses) {
    InitializeNativeTarget();
    InitializeNativeTargetAsmPrinter();
    InitializeNativeTargetAsmParser();
    if (Error E = parseLLVMOptions(Options.LLVMArgs))
      return E;
  }
  bool IsTimed = Clang.getCodeGenOpts().TimePasses;
  if (IsTimed)
    Clang.createFrontendTimer();
  TimeRegion Timing(IsTimed ? &Clang.getFrontendTimer() : nullptr);
  if (!Options.TimeTracePath.empty())
    timeTraceProfilerInitialize(Options.TimeTraceGranularity, "mygpu-cc",
                                Options.TimeTraceVerbose);

  CompileAction Action(emitsHostObject(Clang.getInvocation())
                           ? clang::Backend_EmitObj
                           : clang::Backend_EmitBC);
  Clang.ExecuteAction(Action);

  if (Options.TimeTracePath.empty())
    return Error::success();
  Error E = timeTraceProfilerWrite(Options.TimeTracePath, "");
  timeTraceProfilerCleanup();
  return E;
}

Expected<std::shared_ptr<clang::CompilerInvocation>>
ClangRunner::createInvocation(const Command &Words) {
  auto Arguments = map_to_vector(
      Words, [](const std::string &Word) { return Word.c_str(); });
  std::unique_ptr<clang::DiagnosticOptions> Options =
      clang::CreateAndPopulateDiagOpts(Arguments);
  DiagnosticRecorder Recorder(Log, Warnings, *Options);
  DiagnosticsEngine Engine(clang::DiagnosticIDs::create(), *Options, &Recorder,
                           /*ShouldOwnClient=*/false);
  clang::ProcessWarningOptions(Engine, *Options, *vfs::getRealFileSystem(),
                               /*ReportDiags=*/false);

  clang::driver::Driver Driver(Words.front(), sys::getDefaultTargetTriple(),
                               Engine);
  Driver.setCheckInputsExist(false);
  std::unique_ptr<clang::driver::Compilation> Plan(
      Driver.BuildCompilation(Arguments));
  if (Error E = Log.check())
    return E;

  auto Invocation = std::make_shared<clang::CompilerInvocation>();
  bool HasOneJob = Plan && Plan->getJobs().size() == 1;
  if (HasOneJob)
    clang::CompilerInvocation::CreateFromArgs(
        *Invocation, Plan->getJobs().begin()->getArguments(), Engine,
        Arguments.front());
  if (Error E = Log.check())
    return E;
  if (!HasOneJob ||
      (!is_contained(
           {clang::frontend::EmitBC, clang::frontend::PrintPreprocessedInput},
           Invocation->getFrontendOpts().ProgramAction) &&
       !emitsHostObject(*Invocation)))
    return makeError("", "clang's options must leave it compiling one input");
  return Invocation;
}

std::string mygpu::getPathForClang(StringRef Name) {
  if (Name.empty() || Name == "-")
    return "<input>";
  return (Name.starts_with("-") ? "./" + Name : Name).str();
}

Error ClangRunner::run(const Command &Words, const Input &Source,
                       SmallVectorImpl<char> &Output) {
  std::shared_ptr<clang::CompilerInvocation> Invocation;
  if (Error E = createInvocation(Words).moveInto(Invocation))
    return E;
  std::string Path = getPathForClang(Source.Name);
  const std::string Text = Invocation->getLangOpts().CUDA
                               ? respell(Source.Contents)
                               : Source.Contents;
  Invocation->getPreprocessorOpts().addRemappedFile(
      Path, MemoryBuffer::getMemBufferCopy(Text, Path).release());

  DiagnosticRecorder Recorder(Log, Warnings, Invocation->getDiagnosticOpts());
  clang::CompilerInstance Clang(Invocation);
  Clang.createVirtualFileSystem(createFileSystem(*Invocation, Headers),
                                &Recorder);
  Clang.createDiagnostics(&Recorder, /*ShouldOwnClient=*/false);
  Clang.LoadRequestedPlugins();
  Clang.setVerboseOutputStream(nulls());
  Clang.setOutputStream(std::make_unique<raw_svector_ostream>(Output));
  Clang.addDependencyCollector(
      std::make_shared<DependencyRecorder>(Dependencies));

  if (Error E = execute(Clang))
    return E;
  return Log.check();
}
