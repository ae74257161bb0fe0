//===-- Options.cpp - Parse the options of Options.td ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::opt;
using namespace mygpu;
using namespace mygpu::options;

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

static constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

namespace {

struct Table : GenericOptTable {
  Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, InfoTable) {}
};

class Parser {
public:
  Parser(InputArgList &Args, unsigned User) : Args(Args), User(User) {}

  /// Parses the option at \p Index, and moves past it.
  Error parseAt(unsigned &Index);
  /// Parses an option that stands for, or is a part of, another.
  Error parseWord(const Twine &Word) {
    unsigned Index = Args.MakeIndex(Word.str());
    return parseAt(Index);
  }

  /// Fails if the last option after -Xcompiler has had no value.
  Error finish() {
    return Unfinished.empty() ? Error::success() : parseWord(Unfinished);
  }

private:
  Error add(std::unique_ptr<Arg> A);
  Error addToolOptions(const Arg &A);
  Error addMacros(StringRef List);

  InputArgList &Args;
  Visibility User;
  /// An option after -Xcompiler whose value is the next word there.
  StringRef Unfinished;
};

} // namespace

static const OptTable &getTable() {
  // Never destroyed, because a program may compile while it exits.
  static const OptTable &Only = *new Table;
  return Only;
}

static const Arg *asWritten(const Arg *A) {
  return A->getAlias() ? A->getAlias() : A;
}

StringRef mygpu::getWrittenName(const Arg &A) {
  return asWritten(&A)->getSpelling().rtrim('=');
}

static bool isHarmlessValue(const Option &O, StringRef Value) {
  return any_of(split(InfoTable[O.getID() - 1].Values, ','), [&](StringRef V) {
    return V.consume_back("*") ? Value.starts_with(V)
                               : !V.empty() && Value == V;
  });
}

/// Whether an option after -Xcompiler is kept from the device. Macros and the
/// language must be the same on both sides, but the arithmetic need not be.
static bool isForHostAlone(StringRef Word) {
  static constexpr StringLiteral Arithmetic[] = {
      "fp-", "signed-zeros", "honor-",           "approx-func",
      "cx-", "trapv",        "excess-precision", "single-precision-constant"};
  if (Word.starts_with("-O") || Word.starts_with("-R") ||
      Word.starts_with("-mcpu="))
    return true;
  if (!Word.consume_front("-f"))
    return false;
  Word.consume_front("no-");
  return Word.contains("math") || Word.contains("optimization-record") ||
         any_of(Arithmetic, [&](StringRef S) { return Word.starts_with(S); });
}

static bool takesNextHostWord(StringRef Word) {
  return is_contained({"-D", "-U", "-I", "-L", "-l", "-isystem", "-iquote",
                       "-include", "-MF", "-MT", "-MQ"},
                      Word);
}

/// As with nvcc, a comma after a backslash is part of an element. The commas of
/// -Wl, are its own too.
static std::vector<std::string> splitAtCommas(StringRef List) {
  std::vector<std::string> Elements(1);
  for (StringRef Piece : split(List, ',')) {
    std::string &Last = Elements.back();
    bool IsEscaped = Piece.consume_back("\\");
    Last += Piece;
    if (IsEscaped || Last == "-Wl" || StringRef(Last).starts_with("-Wl,"))
      Last += ',';
    else
      Elements.emplace_back();
  }
  for (std::string &Element : Elements)
    Element.resize(StringRef(Element).rtrim(',').size());
  erase(Elements, "");
  return Elements;
}

static std::vector<std::string> splitList(const Arg &A) {
  // nvcc hands the host's options to a shell. Any other list has names, in
  // which a space is a character like any other.
  SmallVector<StringRef> Parts;
  SplitString(A.getValue(), Parts,
              A.getOption().matches(OPT_Xcompiler) ? " \"" : "");
  std::vector<std::string> Elements;
  for (StringRef Part : Parts)
    for (StringRef Element : splitAtCommas(Part))
      // A macro's value may be a string.
      Elements.emplace_back(Element.contains("=\"") ? Element
                                                    : Element.trim(" \""));
  return Elements;
}

Error Parser::addToolOptions(const Arg &A) {
  SmallVector<StringRef> Words;
  SplitString(A.getValue(), Words, ", \"=");
  for (auto [Index, Word] : enumerate(Words)) {
    StringRef Name = Word.ltrim('-');
    // A word without a dash is the value of an option before it.
    if (Name == Word || isHarmlessValue(A.getOption(), Name))
      continue;
    if (Name == "v" || Name == "verbose") {
      if (Error E = parseWord("-res-usage"))
        return E;
      continue;
    }
    if (!is_contained({"maxrregcount", "fmad"}, Name))
      return createStringError("unknown option '" + Word + "' after " +
                               getWrittenName(A));
    StringRef Value = Index + 1 == Words.size() ? "" : Words[Index + 1];
    // ptxas fuses only what nvcc's own -fmad has left it free to.
    if (Name != "fmad" || Value != "true")
      if (Error E = parseWord("-" + Name + "=" + Value))
        return E;
  }
  return Error::success();
}

Error Parser::addMacros(StringRef List) {
  for (StringRef Word : split(List, ',')) {
    if (Word.size() <= 2 ||
        (!Word.starts_with("-D") && !Word.starts_with("-U")))
      return createStringError("'-Wp," + Word +
                               "' cannot be met: there is no "
                               "separate preprocessor");
    if (Error E = parseWord(Word))
      return E;
  }
  return Error::success();
}

Error Parser::add(std::unique_ptr<Arg> A) {
  const Option &O = A->getOption();
  StringRef Value = A->getNumValues() ? A->getValue() : "";
  if (O.hasFlag(IsRefused))
    return createStringError("'" + A->getAsString(Args) + "' cannot be met: " +
                             getTable().getOptionHelpText(O.getID()));
  if (O.hasFlag(IsBoolean) && Value != "true" && Value != "false")
    return createStringError(getWrittenName(*A) +
                             " takes true or false, not '" + Value + "'");
  if (Value.empty() && is_contained<unsigned>(
                           {OPT_o, OPT_MF, OPT_l, OPT_L, OPT_mcpu, OPT_machine,
                            OPT_tuning_file, OPT_figures, OPT_optf},
                           O.getID()))
    return createStringError("'" + getWrittenName(*A) + "' needs a value");

  if (O.matches(OPT_stand_in) &&
      !is_contained({"nvcc", "hipcc", "clang++"}, Value))
    return createStringError("--stand-in is nvcc, hipcc or clang++, not '" +
                             Value + "'");

  if (O.matches(OPT_Xptxas))
    return addToolOptions(*A);
  if (O.matches(OPT_Wp))
    return addMacros(Value);
  if (O.matches(OPT_machine))
    return parseWord("-m" + Value);
  if (O.matches(OPT_Xcompiler) && !Unfinished.empty())
    return parseWord(std::exchange(Unfinished, "") + Value);
  if (O.matches(OPT_Xcompiler) && takesNextHostWord(Value)) {
    Unfinished = Value;
    return Error::success();
  }
  if (O.matches(OPT_Xcompiler) && !isForHostAlone(Value))
    return parseWord(Value);
  if (!isHarmlessValue(O, Value))
    Args.append(A.release());
  return Error::success();
}

Error Parser::parseAt(unsigned &Index) {
  StringRef Word = Args.getArgString(Index);
  std::unique_ptr<Arg> A = getTable().ParseOneArg(Args, Index, User);
  if (!A)
    return createStringError("'" + Word + "' needs a value");
  if (A->getOption().matches(OPT_UNKNOWN)) {
    std::string Nearest;
    bool IsNear = getTable().findNearest(Word, Nearest, User) <= 1;
    return createStringError(
        "unknown option '" + Word + "'" +
        (IsNear ? "; did you mean '" + Nearest + "'?" : ""));
  }
  if (!asWritten(A.get())->getOption().hasFlag(IsList))
    return add(std::move(A));

  for (StringRef Element : splitList(*A))
    if (Error E = add(std::make_unique<Arg>(A->getOption(), A->getSpelling(),
                                            A->getIndex(),
                                            Args.MakeArgString(Element))))
      return E;
  return Error::success();
}

/// nvcc's -Werror has such a value, and clang's has none.
static bool namesWarnings(StringRef List) {
  return is_contained({"all-warnings", "cross-execution-space-call",
                       "deprecated-declarations", "reorder"},
                      List.split(',').first);
}

Expected<InputArgList> mygpu::parseOptions(ArrayRef<const char *> Words,
                                           unsigned User) {
  InputArgList Args(Words.begin(), Words.end());
  Parser Reader(Args, User);
  for (unsigned Index = 0; Index < Words.size();) {
    StringRef Next = Index + 1 == Words.size() ? "" : Words[Index + 1];
    if (StringRef(Words[Index]).ltrim('-') != "Werror" ||
        !namesWarnings(Next)) {
      if (Error E = Reader.parseAt(Index))
        return E;
      continue;
    }
    for (StringRef Kind : split(Next, ','))
      if (Error E = Reader.parseWord("-Werror=" + Kind))
        return E;
    Index += 2;
  }
  if (Error E = Reader.finish())
    return E;
  return Args;
}

void mygpu::renderOption(const Arg &A, Command &Words) {
  const Option &Written = asWritten(&A)->getOption();
  const Option &O =
      A.getOption().hasFlag(IsForwarded) && !Written.getAliasArgs()
          ? Written
          : A.getOption();
  Words.emplace_back(O.getPrefixedName());
  if (O.getKind() == Option::JoinedOrSeparateClass)
    Words.emplace_back(A.getValue());
  else if (O.getKind() == Option::JoinedClass)
    Words.back() += A.getValue();
}

void mygpu::addDebugOptions(const ArgList &Args, Command &Words) {
  // A class whose constructors are all the host's would otherwise be left out.
  if (Args.hasFlag(OPT_g, OPT_g0, /*Default=*/false))
    Words.emplace_back("-Xclang=-debug-info-kind=standalone");
}

Error mygpu::readCodeGenOptions(const ArgList &Args, CompileOptions &Options) {
  for (const Arg *A : Args) {
    StringRef Value = A->getNumValues() ? A->getValue() : "";
    switch (A->getOption().getID()) {
    case OPT_O:
      if (!is_contained({"0", "1", "2", "3"}, Value))
        return createStringError("unknown option '" + A->getAsString(Args) +
                                 "'; the levels are 0 to 3");
      Options.OptLevel = Value.front() - '0';
      break;
    case OPT_Ofast:
      Options.OptLevel = 3;
      break;
    case OPT_g:
    case OPT_g1:
    case OPT_g0:
      Options.LineTables = !A->getOption().matches(OPT_g0);
      break;
    case OPT_mllvm:
      Options.LLVMOptions.emplace_back(Value);
      break;
    case OPT_max_registers:
      if (Value.getAsInteger(10, Options.MaxRegisters.emplace()))
        return createStringError(getWrittenName(*A) + " takes a number, not '" +
                                 Value + "'");
      break;
    case OPT_dynamic_stack:
      if (Value.getAsInteger(10, Options.DynamicStackBytes.emplace()) ||
          !*Options.DynamicStackBytes)
        return createStringError(
            "--dynamic-stack takes a positive number of bytes, not '" + Value +
            "'");
      break;
    default:
      break;
    }
  }
  return Error::success();
}
