//===-- mygpu-cc.cpp - The compiler driver --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The command line is a C compiler's, which cl::opt does not fit: LLVM's own
/// options must stay behind -mllvm.
///
//===----------------------------------------------------------------------===//

#include "mygpu/Driver.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;

static constexpr char Usage[] = R"(usage: mygpu-cc [OPTION...] FILE... [-o OUT]

Compiles OpenCL C (.cl), the device code of CUDA (.cu) or HIP (.hip), LLVM IR
(.ll, .bc, or - for standard input) or assembly (.s) to a code object. Several
inputs are linked as bitcode.

  -o OUT               The output, or - (default: the first FILE's stem, .mgo)
  -O0 .. -O3           How much to optimize (default: -O2)
  -mcpu=NAME           The processor
  --max-registers=N    The most registers that a thread may use
  --dynamic-stack=N    Each thread's bytes for recursion and dynamic allocas
  -g                   Emit line tables
  -S                   Write assembly
  -emit-llvm           Write optimized bitcode, or with -S its text
  -D, -U, -I, -include, -W, -w, -std=, -cl-*, -ffast-math, -ffp-contract=
                       As for clang
  -mllvm OPTION        An option of LLVM or of the backend
  -v                   Print commands that do the same by hand
  --version, --help
)";

/// What the calling convention needs.
static constexpr unsigned LeastRegisters = 16;

namespace {
struct CommandLine {
  CompileOptions Options;
  std::vector<std::string> Inputs;
  std::string Output;
  bool WantsText = false, WantsIR = false;
  /// What to print instead of compiling.
  StringRef Answer;

  Error parse(ArrayRef<char *> Words);
  void chooseOutput();
};
} // namespace

static Error makeUsageError(const Twine &Message) {
  return createStringError("mygpu-cc: error: " + Message);
}

static bool isFrontendOption(StringRef Word) {
  return Word == "-w" || Word == "-ffast-math" ||
         any_of(ArrayRef<StringRef>{"-D", "-U", "-I", "-include", "-W", "-cl-",
                                    "-std=", "-ffp-contract="},
                [&](StringRef Start) { return Word.starts_with(Start); });
}

Error CommandLine::parse(ArrayRef<char *> Words) {
  while (!Words.empty()) {
    StringRef Word = Words.consume_front(), Value;
    if (is_contained({"-o", "-mllvm", "-D", "-U", "-I", "-include"}, Word)) {
      if (Words.empty())
        return makeUsageError("'" + Word + "' needs a value");
      Value = Words.consume_front();
    }

    if (Word == "-" || !Word.starts_with("-")) {
      Inputs.emplace_back(Word);
    } else if (Word == "-o") {
      Output = Value;
    } else if (Word == "-mllvm") {
      Options.LLVMOptions.emplace_back(Value);
    } else if (isFrontendOption(Word)) {
      Options.FrontendOptions.push_back((Word + Value).str());
    } else if (is_contained({"-O0", "-O1", "-O2", "-O3"}, Word)) {
      Options.OptLevel = Word.back() - '0';
    } else if (Word.consume_front("-mcpu=")) {
      Options.Processor = Word;
    } else if (Word.consume_front("--max-registers=")) {
      if (Word.getAsInteger(10, Options.MaxRegisters.emplace()) ||
          *Options.MaxRegisters < LeastRegisters)
        return makeUsageError("--max-registers takes a number from " +
                              Twine(LeastRegisters) + " up, not '" + Word +
                              "'");
    } else if (Word.consume_front("--dynamic-stack=")) {
      if (Word.getAsInteger(10, Options.DynamicStackBytes.emplace()) ||
          !*Options.DynamicStackBytes)
        return makeUsageError("--dynamic-stack takes a positive number of "
                              "bytes, not '" +
                              Word + "'");
    } else if (Word == "-g") {
      Options.LineTables = true;
    } else if (Word == "-S") {
      WantsText = true;
    } else if (Word == "-emit-llvm") {
      WantsIR = true;
    } else if (Word == "-v") {
      Options.Steps = &errs();
    } else if (Word == "--help" || Word == "-h") {
      Answer = Usage;
    } else if (Word == "--version") {
      Answer = "mygpu-cc " MYGPU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    } else if (Word != "-c") {
      return makeUsageError("unknown option '" + Word + "'; see --help");
    }
  }
  if (Inputs.empty() && Answer.empty())
    return makeUsageError("no input files; see --help");
  return Error::success();
}

void CommandLine::chooseOutput() {
  StringRef Extension;
  if (WantsIR) {
    Options.Output = WantsText ? OutputKind::TextualIR : OutputKind::Bitcode;
    Extension = WantsText ? ".ll" : ".bc";
  } else {
    Options.Output = WantsText ? OutputKind::Assembly : OutputKind::Object;
    Extension = WantsText ? ".s" : ".mgo";
  }
  if (Output.empty())
    Output =
        (Inputs.front() == "-" ? "a" : sys::path::stem(Inputs.front())).str() +
        Extension.str();
}

static Error run(ArrayRef<char *> Words) {
  CommandLine Line;
  if (Error E = Line.parse(Words.drop_front()))
    return E;
  if (!Line.Answer.empty()) {
    outs() << Line.Answer;
    return Error::success();
  }
  Line.chooseOutput();

  registerTarget();
  SmallVector<const char *> LLVMWords = {"mygpu-cc -mllvm"};
  for (const std::string &Word : Line.Options.LLVMOptions)
    LLVMWords.push_back(Word.c_str());
  if (!cl::ParseCommandLineOptions(LLVMWords.size(), LLVMWords.data(), "",
                                   &errs()))
    return make_error<ReportedError>();

  std::string Self =
      sys::fs::getMainExecutable(Words.front(), reinterpret_cast<void *>(&run));
  Line.Options.Prefix = sys::path::parent_path(sys::path::parent_path(Self));
  return compile(Line.Inputs, Line.Output, Line.Options);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  Error E = run(ArrayRef(Argv, Argc));
  if (!E)
    return 0;
  handleAllErrors(
      std::move(E), [](const ReportedError &) {},
      [](const ErrorInfoBase &Info) { errs() << Info.message() << '\n'; });
  return 1;
}
