//===-- mygpu-cc.cpp - The compiler driver --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"
#include "Program.h"
#include "Protocol.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>

using namespace llvm;
using namespace mygpu;

static Error readInput(Input &Source) {
  auto File = MemoryBuffer::getFileOrSTDIN(Source.Name);
  if (!File)
    return makeError(Source.Name, "cannot read: " + File.getError().message());
  Source.Contents = (*File)->getBuffer();
  return Error::success();
}

static std::error_code replaceFile(StringRef Path, StringRef Bytes) {
  // A pipe or a device cannot be renamed over.
  if (bool IsSpecial = false;
      !sys::fs::is_other(Path, IsSpecial) && IsSpecial) {
    std::error_code EC;
    raw_fd_ostream OS(Path, EC);
    if (EC)
      return EC;
    OS << Bytes;
    OS.close();
    EC = OS.error();
    OS.clear_error();
    return EC;
  }
  return errorToErrorCode(writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Bytes;
    return Error::success();
  }));
}

static Error writeOutput(StringRef Path, StringRef Bytes) {
  if (std::error_code EC = replaceFile(Path, Bytes))
    return makeError(Path, "cannot write: " + EC.message());
  return Error::success();
}

static Error checkNotOverwritten(StringRef Path, const CommandLine &Line) {
  if (Path != "-" &&
      ((Line.WantsOutput && sys::fs::equivalent(Path, Line.Output)) ||
       (Line.WantsRule && sys::fs::equivalent(Path, Line.RuleFile))))
    return makeError(Path, "the output would overwrite this input");
  return Error::success();
}

static Error compileFiles(CommandLine &Line) {
  for (Input &Source : Line.Inputs) {
    if (Error E = checkNotOverwritten(Source.Name, Line))
      return E;
    if (Error E = readInput(Source))
      return E;
  }

  // Freeing takes time, and after a crash it is not safe.
  Compilation &Compiler = *new Compilation(Line.Inputs, Line.Options);
  BuryPointer(&Compiler);
  if (Line.WantsSteps)
    Compiler.printStepsTo(errs(), Line.Output);
  CompileResult Result = Compiler.run();
  errs() << Result.Log;
  if (Compiler.hasCrashed()) {
    std::signal(SIGABRT, SIG_DFL);
    std::abort();
  }
  if (!Result.Succeeded)
    return make_error<ReportedError>();

  for (const Dependency &File : Compiler.dependencies())
    if (Error E = checkNotOverwritten(File.Path, Line))
      return E;
  if (Line.WantsRule)
    if (Error E =
            writeOutput(Line.RuleFile,
                        Line.Rule.print(Line.Inputs, Compiler.dependencies())))
      return E;
  return Line.WantsOutput ? writeOutput(Line.Output, Result.Output)
                          : Error::success();
}

static Error run(ArrayRef<const char *> Arguments) {
  CommandLine Line;
  if (errs().has_colors())
    Line.Options.FrontendOptions.emplace_back("-fcolor-diagnostics");
  if (Error E = Line.parse(Arguments))
    return E;
  if (!Line.Answer.empty()) {
    outs() << Line.Answer;
    return Error::success();
  }
  if (!Line.WantsProgram)
    return compileFiles(Line);

  Expected<bool> IsBuilt = buildProgram(Line);
  if (!IsBuilt || *IsBuilt)
    return IsBuilt.takeError();
  Line.chooseOutputs();
  // The first attempt has given the warnings.
  Line.Options.FrontendOptions.emplace_back("-w");
  errs() << "mygpu-cc: warning: there is no main(), so '" << Line.Output
         << "' is a code object and not a program\n";
  return compileFiles(Line);
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  if (Argc == 2 && StringRef(Argv[1]) == protocol::ServeOption)
    return protocol::serve();

  Error E = run(ArrayRef(Argv, Argc).drop_front());
  if (!E)
    return 0;
  handleAllErrors(
      std::move(E), [](const ReportedError &) {},
      [](const ErrorInfoBase &Info) { errs() << Info.message() << '\n'; });
  return 1;
}
