//===-- CommandLine.cpp - The options of mygpu-cc -------------------------===//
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

#include "CommandLine.h"
#include "DiagnosticLog.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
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
  -x LANGUAGE          What the FILEs after it are: cl, cuda, hip, ir,
                       assembler, or none to go by their extensions again
  -D, -U, -I, -isystem, -iquote, -include, -std=, -cl-*, -ffast-math,
  -ffp-contract=, -W*, -w, -pedantic, -fdiagnostics-*, -fsyntax-only
                       As for clang
  -MD, -MMD            Also write a rule for make; -MMD omits system headers
  -M, -MM              Write only that rule
  -MF FILE, -MT TARGET, -MQ TARGET, -MP
                       As for clang
  @FILE                Read more options from FILE
  -mllvm OPTION        An option of LLVM or of the backend
  -v                   Print commands that do the same by hand
  --version, --help
)";

static Error makeUsageError(const Twine &Message) {
  return makeError("mygpu-cc", Message);
}

/// Their value is the rest of the word, or else the next word.
static constexpr StringLiteral ValueOptions[] = {
    "-o", "-mllvm", "-x", "-MF",      "-MT",      "-MQ",
    "-D", "-U",     "-I", "-include", "-isystem", "-iquote"};

static bool isFrontendOption(StringRef Word) {
  static constexpr StringLiteral Whole[] = {"-w",
                                            "-pedantic",
                                            "-pedantic-errors",
                                            "-ffast-math",
                                            "-fno-fast-math",
                                            "-fcolor-diagnostics",
                                            "-fno-color-diagnostics",
                                            "-fno-caret-diagnostics"};
  static constexpr StringLiteral Starts[] = {"-D",
                                             "-U",
                                             "-I",
                                             "-include",
                                             "-isystem",
                                             "-iquote",
                                             "-W",
                                             "-cl-",
                                             "-std=",
                                             "-ffp-contract=",
                                             "-fdiagnostics-",
                                             "-fno-diagnostics-",
                                             "-ferror-limit="};
  // -Wl, and its kin pass options to tools that never run here.
  bool IsForTool = Word.starts_with("-W") && Word.substr(3).starts_with(",");
  return is_contained(Whole, Word) ||
         (!IsForTool && any_of(Starts, [&](StringRef Start) {
           return Word.starts_with(Start);
         }));
}

static std::optional<Language> getLanguageByName(StringRef Name) {
  return StringSwitch<std::optional<Language>>(Name)
      .Case("cl", Language::OpenCL)
      .Case("cuda", Language::CUDA)
      .Case("hip", Language::HIP)
      .Case("ir", Language::IR)
      .Case("assembler", Language::Assembly)
      .Default(std::nullopt);
}

static std::optional<Language> getLanguageOfFile(StringRef Path) {
  if (Path == "-")
    return Language::IR;
  return StringSwitch<std::optional<Language>>(sys::path::extension(Path))
      .CaseLower(".cl", Language::OpenCL)
      .CaseLower(".cu", Language::CUDA)
      .CaseLower(".hip", Language::HIP)
      .CasesLower({".ll", ".bc"}, Language::IR)
      .CaseLower(".s", Language::Assembly)
      .Default(std::nullopt);
}

Error CommandLine::addInput(StringRef Path) {
  if (Path.empty())
    return makeUsageError("an input's name is empty");
  std::optional<Language> Lang =
      StatedLanguage ? StatedLanguage : getLanguageOfFile(Path);
  if (!Lang)
    return makeError(
        Path, "unknown kind of input; expected .cl, .cu, .hip, .ll, .bc or .s");
  Inputs.push_back({Path.str(), *Lang});
  return Error::success();
}

bool CommandLine::parseDependencyOption(StringRef Word, StringRef Value) {
  if (is_contained({"-M", "-MM", "-MD", "-MMD"}, Word)) {
    WantsRule = true;
    WantsOutput &= Word.ends_with("D");
    Rule.HasSystemHeaders = !Word.starts_with("-MM");
  } else if (Word == "-MF") {
    RuleFile = Value;
  } else if (Word == "-MT") {
    Rule.Targets.emplace_back(Value);
  } else if (Word == "-MQ") {
    Rule.Targets.push_back(quoteForMake(Value));
  } else if (Word == "-MP") {
    Rule.HasPhonyTargets = true;
  } else {
    return false;
  }
  return true;
}

Error CommandLine::parse(ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Memory;
  SmallVector<const char *> Expanded(Arguments);
  if (Error E = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Expanded))
    return makeUsageError(toString(std::move(E)));
  if (Error E = parseWords(Expanded))
    return E;
  if (!Answer.empty())
    return Error::success();
  if (Inputs.empty())
    return makeUsageError("no input files; see --help");
  chooseOutputs();
  return Error::success();
}

Error CommandLine::parseWords(ArrayRef<const char *> Words) {
  while (!Words.empty()) {
    StringRef Word = Words.consume_front(), Value;
    const StringLiteral *Option = find_if(
        ValueOptions, [&](StringRef Name) { return Word.starts_with(Name); });
    if (Option != std::end(ValueOptions)) {
      Value = Word.drop_front(Option->size());
      Word = *Option;
      if (Value.empty() && Words.empty())
        return makeUsageError("'" + Word + "' needs a value");
      if (Value.empty())
        Value = Words.consume_front();
      else if (Word == "-mllvm")
        Value.consume_front("=");
    }

    if (parseDependencyOption(Word, Value))
      continue;
    // LLVM leaves alone a response file that it does not find.
    if (Word.consume_front("@"))
      return makeError(Word, "cannot read: no such response file");

    if (Word == "-" || !Word.starts_with("-")) {
      if (Error E = addInput(Word))
        return E;
    } else if (Word == "-x") {
      StatedLanguage = getLanguageByName(Value);
      if (!StatedLanguage && Value != "none")
        return makeUsageError("unknown language '" + Value + "'; see --help");
    } else if (Word == "-o") {
      Output = Value;
    } else if (Word == "-mllvm") {
      Options.LLVMOptions.emplace_back(Value);
    } else if (isFrontendOption(Word)) {
      Options.FrontendOptions.emplace_back(Word);
      if (Option != std::end(ValueOptions))
        Options.FrontendOptions.emplace_back(Value);
    } else if (Word == "-fsyntax-only") {
      WantsOutput = false;
    } else if (is_contained({"-O0", "-O1", "-O2", "-O3"}, Word)) {
      Options.OptLevel = Word.back() - '0';
    } else if (Word.consume_front("-mcpu=")) {
      Options.Processor = Word;
    } else if (Word.consume_front("--max-registers=")) {
      if (Word.getAsInteger(10, Options.MaxRegisters.emplace()))
        return makeUsageError("--max-registers takes a number, not '" + Word +
                              "'");
    } else if (Word.consume_front("--dynamic-stack=")) {
      if (Word.getAsInteger(10, Options.DynamicStackBytes.emplace()) ||
          !*Options.DynamicStackBytes)
        return makeUsageError("--dynamic-stack takes a positive number of "
                              "bytes, not '" +
                              Word + "'");
    } else if (is_contained(
                   {"-g", "-g0", "-g1", "-g2", "-g3", "-gline-tables-only"},
                   Word)) {
      Options.LineTables = Word != "-g0";
    } else if (Word == "-S") {
      WantsText = true;
    } else if (Word == "-emit-llvm") {
      WantsIR = true;
    } else if (Word == "-v") {
      WantsSteps = true;
    } else if (Word == "--help" || Word == "-h") {
      Answer = Usage;
    } else if (Word == "--version") {
      Answer = "mygpu-cc " MYGPU_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    } else if (Word != "-c") {
      return makeUsageError("unknown option '" + Word + "'; see --help");
    }
  }
  return Error::success();
}

void CommandLine::chooseOutputs() {
  StringRef Extension;
  if (WantsIR) {
    Options.Output = WantsText ? OutputKind::TextualIR : OutputKind::Bitcode;
    Extension = WantsText ? ".ll" : ".bc";
  } else {
    Options.Output = WantsText ? OutputKind::Assembly : OutputKind::Object;
    Extension = WantsText ? ".s" : ".mgo";
  }
  // With -M, -o names the rule's file.
  if (WantsRule && !WantsOutput && RuleFile.empty())
    RuleFile = Output.empty() ? "-" : std::exchange(Output, "");

  StringRef First = Inputs.front().Name;
  std::string Stem = First == "-" ? "a" : sys::path::stem(First).str();
  if (Output.empty())
    Output = Stem + Extension.str();
  if (Rule.Targets.empty())
    Rule.Targets.push_back(quoteForMake(Output));
  if (RuleFile.empty()) {
    SmallString<128> Path(Output == "-" ? Stem + ".d" : Output);
    sys::path::replace_extension(Path, "d");
    RuleFile = Path.str();
  }
  if (!WantsOutput && Inputs.front().Lang != Language::Assembly)
    Options.Output = OutputKind::UnlinkedBitcode;
}
