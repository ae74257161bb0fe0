//===-- MyGPUKernelParser.cpp - Parse .kernel blocks ----------------------===//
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

bool KernelParser::parseBegin() {
  const SMLoc Loc = Parser.getTok().getLoc();
  StringRef Name;
  if (Parser.parseIdentifier(Name) || Name.empty())
    return Parser.Error(Loc, "expected the label of the kernel's code");

  // The block opens even after an error, or each of its lines would be another.
  const bool WasOpen = Open.has_value();
  Open = Block{Parser.getContext().parseSymbol(Name), Loc};
  const bool IsNew = Declared.try_emplace(Open->Entry, Loc).second;
  return Parser.check(WasOpen, Loc,
                      "the kernel before this one has no .end_kernel") ||
         Parser.check(!IsNew, Loc, "'" + Name + "' is already a kernel") ||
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

bool KernelParser::parseEnd(SMLoc Loc, const Processor &CPU) {
  const Block Kernel = *std::exchange(Open, std::nullopt);
  for (const DescriptorField &Field : getDescriptorFields())
    if (Field.IsRequired && !Kernel.Given.contains(&Field))
      return Parser.Error(Loc, "the kernel needs a ." + Field.Directive +
                                   " directive");
  // A second block for one kernel has been reported already.
  if (Declared.lookup(Kernel.Entry) == Kernel.Loc)
    MyGPUTargetStreamer::get(Parser.getStreamer())
        .emitKernel(*Kernel.Entry, Kernel.Descriptor, Kernel.Arguments, CPU,
                    Kernel.Loc);
  return Parser.parseEOL();
}

ParseStatus KernelParser::parseDirective(StringRef Name, SMLoc Loc,
                                         const Processor &CPU) {
  if (Name == "kernel")
    return parseBegin();

  const ArrayRef<DescriptorField> Fields = getDescriptorFields();
  const auto *Field = find_if(
      Fields, [&](const DescriptorField &F) { return F.Directive == Name; });
  if (Field == Fields.end() && Name != "argument" && Name != "end_kernel")
    return ParseStatus::NoMatch;
  if (!Open)
    return Parser.Error(Loc, "." + Name + " needs a .kernel before it");
  if (Field != Fields.end())
    return parseField(*Field, Loc, CPU);
  return Name == "argument" ? parseArgument() : parseEnd(Loc, CPU);
}

void KernelParser::finish() {
  if (Open)
    Parser.Error(Open->Loc, "the kernel has no .end_kernel");
  for (auto [Entry, Loc] : Declared)
    if (!Entry->isInSection() || !Entry->getSection().isText())
      Parser.Error(Loc,
                   "'" + Entry->getName() + "' is not a label in the code");
}
