//===-- MyGPUKernelParser.cpp - Parse .kernel and .function blocks --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AsmParser/MyGPUKernelParser.h"
#include "MCTargetDesc/MyGPUTargetStreamer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace llvm::MyGPU;

bool KernelParser::report(SMLoc Loc, Error E) {
  return E && Parser.Error(Loc, toString(std::move(E)));
}

bool KernelParser::parseBegin(StringRef Kind) {
  const SMLoc Loc = Parser.getTok().getLoc();
  StringRef Name;
  if (Parser.parseIdentifier(Name) || Name.empty())
    return Parser.Error(Loc, "expected the label of the " + Kind + "'s code");

  // The block opens even after an error, or each of its lines would be another.
  const std::optional<Block> Last = std::exchange(
      Open, Block{Kind, Parser.getContext().parseSymbol(Name), Loc});
  const bool IsNew = Declared.try_emplace(Open->Entry, Loc).second;
  if (Last)
    return Parser.Error(Loc, "the " + Last->Kind +
                                 " before this one has no .end_" + Last->Kind);
  return Parser.check(!IsNew, Loc,
                      "'" + Name + "' is already a kernel or a function") ||
         Parser.parseEOL();
}

bool KernelParser::parseField(const DescriptorField &Field, SMLoc Loc,
                              const Processor &CPU) {
  const SMLoc ValueLoc = Parser.getTok().getLoc();
  int64_t Value;
  if (Parser.check(!Open->Given.insert(&Field).second, Loc,
                   "." + Field.Directive + " is given twice") ||
      Parser.parseAbsoluteExpression(Value) ||
      Parser.check(Value < 0, ValueLoc,
                   "." + Field.Directive + " cannot be negative") ||
      report(ValueLoc, Field.check(Value, CPU)))
    return true;
  Field.Set(Open->Descriptor, Value);
  return Parser.parseEOL();
}

bool KernelParser::parseKeyAndValue(StringRef Key, uint32_t &Value) {
  if (!Parser.parseOptionalToken(AsmToken::Comma) ||
      !Parser.getTok().getString().equals_insensitive(Key))
    return Parser.TokError("expected ', " + Key + "='");
  Parser.Lex();
  if (Parser.parseToken(AsmToken::Equal, "expected '='"))
    return true;
  const SMLoc Loc = Parser.getTok().getLoc();
  int64_t Written;
  if (Parser.parseAbsoluteExpression(Written) ||
      Parser.check(!isUInt<32>(Written), Loc,
                   "the " + Key + " is out of range"))
    return true;
  Value = Written;
  return false;
}

/// .argument KIND, offset=N, size=N[, align=N]
bool KernelParser::parseArgument() {
  const AsmToken Token = Parser.getTok();
  const ArrayRef<ArgumentKindName> Kinds = getArgumentKinds();
  const auto *Kind = find_if(Kinds, [&](const ArgumentKindName &K) {
    return Token.getString().equals_insensitive(K.Name);
  });
  if (Kind == Kinds.end())
    return Parser.TokError(
        "expected one of " +
        join(map_range(Kinds, [](const ArgumentKindName &K) { return K.Name; }),
             ", "));
  Parser.Lex();

  MyGPUArgument Argument = {Kind->Kind};
  if (parseKeyAndValue("offset", Argument.Offset) ||
      parseKeyAndValue("size", Argument.Size) ||
      (Parser.getTok().is(AsmToken::Comma) &&
       parseKeyAndValue("align", Argument.Alignment)) ||
      report(Token.getLoc(), checkArgument(Argument, Open->Arguments)))
    return true;
  Open->Arguments.push_back(Argument);
  return Parser.parseEOL();
}

bool KernelParser::parseEnd(StringRef Name, SMLoc Loc, const Processor &CPU) {
  const Block Done = *std::exchange(Open, std::nullopt);
  if (!Name.ends_with(Done.Kind))
    return Parser.Error(Loc, "expected .end_" + Done.Kind);
  for (const DescriptorField &Field : getDescriptorFields())
    if (Field.IsRequired && !Done.Given.contains(&Field))
      return Parser.Error(Loc, "the " + Done.Kind + " needs a ." +
                                   Field.Directive + " directive");
  // A second block for one label has been reported already.
  if (Declared.lookup(Done.Entry) == Done.Loc) {
    MyGPUTargetStreamer &Out = MyGPUTargetStreamer::get(Parser.getStreamer());
    if (Done.isKernel())
      Out.emitKernel(*Done.Entry, Done.Descriptor, Done.Arguments, CPU,
                     Done.Loc);
    else
      Out.emitFunction(*Done.Entry, Done.Descriptor, CPU);
  }
  return Parser.parseEOL();
}

ParseStatus KernelParser::parseDirective(StringRef Name, SMLoc Loc,
                                         const Processor &CPU) {
  for (StringRef Kind : {"kernel", "function"})
    if (Name == Kind)
      return parseBegin(Kind);

  const ArrayRef<DescriptorField> Fields = getDescriptorFields();
  const auto *Field = find_if(
      Fields, [&](const DescriptorField &F) { return F.Directive == Name; });
  const bool IsField = Field != Fields.end();
  const bool IsEnd = Name == "end_kernel" || Name == "end_function";
  if (!IsField && !IsEnd && Name != "argument")
    return ParseStatus::NoMatch;
  if (!Open)
    return Parser.Error(Loc,
                        "." + Name + " needs a ." +
                            (Name == "end_function" ? "function" : "kernel") +
                            " before it");
  if (IsEnd)
    return parseEnd(Name, Loc, CPU);
  if (!Open->isKernel() && (!IsField || Field->Gather == Gathering::KernelOnly))
    return Parser.Error(Loc, "only a kernel can have ." + Name);
  return IsField ? parseField(*Field, Loc, CPU) : parseArgument();
}

void KernelParser::finish() {
  if (Open)
    Parser.Error(Open->Loc, "the " + Open->Kind + " has no .end_" + Open->Kind);
  for (auto [Entry, Loc] : Declared)
    if (!Entry->isInSection() || !Entry->getSection().isText())
      Parser.Error(Loc,
                   "'" + Entry->getName() + "' is not a label in the code");
}
