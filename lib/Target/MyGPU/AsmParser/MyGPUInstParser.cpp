//===-- MyGPUInstParser.cpp - Parse one instruction -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AsmParser/MyGPUInstParser.h"
#include "AsmParser/MyGPUNumberReader.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUInstPrinter.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInstrInfo.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

#include "MyGPUGenMnemonics.inc"

bool MyGPU::isMnemonic(StringRef Name) {
  return any_of(Mnemonics, [&](const Mnemonic &M) { return M.Name == Name; });
}

ArrayRef<MCRegister> MyGPU::findRegisters(StringRef Name) {
  static const auto ByName = [] {
    StringMap<SmallVector<MCRegister, 3>> Map;
    for (unsigned Reg = NoRegister + 1; Reg != NUM_TARGET_REGS; ++Reg)
      Map[MyGPUInstPrinter::getRegisterName(Reg)].push_back(Reg);
    return Map;
  }();
  auto Found = ByName.find(Name.lower());
  return Found == ByName.end() ? ArrayRef<MCRegister>() : Found->second;
}

bool MyGPU::looksLikeRegister(const AsmToken &Token) {
  if (Token.isNot(AsmToken::Identifier))
    return false;
  StringRef Name = Token.getString();
  StringRef Prefix = Name.rtrim("0123456789");
  return !findRegisters(Prefix == Name ? Name.str() : Prefix.str() + "0")
              .empty();
}

AsmToken InstParser::peek(bool SkipMinus) const {
  return SkipMinus && Parser.getTok().is(AsmToken::Minus)
             ? Parser.getLexer().peekTok()
             : Parser.getTok();
}

bool InstParser::startsWith(StringRef Word, AsmToken::TokenKind Next) const {
  return peek().is(AsmToken::Identifier) &&
         peek().getString().equals_insensitive(Word) &&
         Parser.getLexer().peekTok().is(Next);
}

void InstParser::add(MCOperand Op, SMLoc Loc) {
  Result.Inst.addOperand(Op);
  Result.Locations.push_back(Loc);
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

static StringRef describeClass(int ClassID) {
  switch (ClassID) {
  case PredRegClassID:
    return "a predicate";
  case BarrierRegClassID:
    return "a barrier register";
  case UReg32RegClassID:
  case UReg64RegClassID:
    return "a uniform register";
  case Any32RegClassID:
  case Any64RegClassID:
    return "a per-thread or uniform register";
  default:
    return "a per-thread register";
  }
}

bool InstParser::parseRegister(int ClassID, MCRegister &Reg) {
  const MCRegisterInfo &MRI = *Parser.getContext().getRegisterInfo();
  const MCRegisterClass &Class = MRI.getRegClass(ClassID);
  const StringRef Name = peek().getString();
  if (!looksLikeRegister(peek()))
    return Parser.TokError("expected " + describeClass(ClassID));
  ArrayRef<MCRegister> Candidates = findRegisters(Name);
  if (Candidates.empty())
    return Parser.TokError("there is no register " + Name);
  for (MCRegister Candidate : Candidates) {
    if (Class.contains(Candidate)) {
      Reg = Candidate;
      Parser.Lex();
      return false;
    }
  }

  // If register 0 of the same file would do, only the number is wrong.
  const unsigned Bits = Class.getSizeInBits();
  if (none_of(findRegisters(Name.rtrim("0123456789").str() + "0"),
              [&](MCRegister R) { return Class.contains(R); }))
    return Parser.TokError("expected " + describeClass(ClassID));
  if (getRegisterIndex(MRI, Candidates.front()) % (Bits / 32))
    return Parser.TokError("a " + Twine(Bits) +
                           "-bit operand must start at a multiple of " +
                           Twine(Bits / 32));
  return Parser.TokError("a " + Twine(Bits) + "-bit operand at " + Name +
                         " runs past the last register");
}

bool InstParser::parseRegisterOperand(int ClassID) {
  const SMLoc Loc = getLoc();
  MCRegister Reg;
  if (parseRegister(ClassID, Reg))
    return true;
  add(MCOperand::createReg(Reg), Loc);
  return false;
}

bool InstParser::parseBankReference() {
  const SMLoc Loc = getLoc();
  Parser.Lex(); // c
  Parser.Lex(); // [
  int64_t Offset;
  if (Parser.parseAbsoluteExpression(Offset) ||
      Parser.parseToken(AsmToken::RBrac, "expected ']'") ||
      Parser.check(!isUInt<32>(Offset), Loc,
                   "the offset is outside the constant bank"))
    return true;
  add(MCOperand::createImm(makeBankReference(Offset)), Loc);
  return false;
}

bool InstParser::parseFloatValue(const WrittenNumber &Written, APFloat &Value) {
  const SMLoc Loc = getLoc();
  // A lone number is rounded only once, and may exceed any integer.
  AsmToken Next[3] = {peek(), {AsmToken::Eof, ""}, {AsmToken::Eof, ""}};
  Parser.getLexer().peekTokens(MutableArrayRef(Next).drop_front());
  const bool IsNegative = Next[0].is(AsmToken::Minus);
  const AsmToken &Number = Next[IsNegative];
  if (is_contained({AsmToken::Real, AsmToken::Integer, AsmToken::BigNum},
                   Number.getKind()) &&
      endsOperand(Next[IsNegative + 1])) {
    if (errorToBool(Value
                        .convertFromString(Number.getString(),
                                           APFloat::rmNearestTiesToEven)
                        .takeError()))
      return Parser.Error(Number.getLoc(), "expected a decimal number");
    Parser.parseOptionalToken(AsmToken::Minus);
    Parser.Lex();
    if (IsNegative)
      Value.changeSign();
    return false;
  }

  double Result = Written.Value.value_or(NAN);
  if (Written.HasReal) {
    // LLVM's own evaluation is of no use, and could fail.
    while (!endsOperand(peek()))
      Parser.Lex();
    if (std::isnan(Result))
      return Parser.Error(Loc, "expected +, -, * and / of decimal numbers");
  } else {
    int64_t Integer;
    if (Parser.parseAbsoluteExpression(Integer))
      return true;
    if (!Written.Value)
      Result = Integer;
    else if (Result != Integer)
      return Parser.Error(Loc, "as an integer this is " + Twine(Integer) +
                                   "; for a float, write its numbers with a "
                                   "decimal point");
  }
  const fltSemantics &Type = Value.getSemantics();
  bool IsInexact;
  Value = APFloat(Result);
  Value.convert(Type, APFloat::rmNearestTiesToEven, &IsInexact);
  return false;
}

/// Decimal numbers, which stand for their value and not for their bits.
bool InstParser::parseFloatImmediate(const MCOperandInfo &Info,
                                     const WrittenNumber &Written) {
  const SMLoc Loc = getLoc();
  if (Info.OperandType == OPERAND_SOURCE_F16)
    return Parser.TokError("give the bits of a 16-bit float, in hexadecimal");
  if (Info.OperandType == OPERAND_SOURCE_B64)
    return Parser.TokError("expected an integer");

  const bool IsDouble = Info.OperandType == OPERAND_SOURCE_F64;
  APFloat Value(IsDouble ? APFloat::IEEEdouble() : APFloat::IEEEsingle());
  if (parseFloatValue(Written, Value))
    return true;
  if (Value.isInfinity())
    return Parser.Error(Loc, "the number is too large for its type");

  const uint64_t Bits = Value.bitcastToAPInt().getZExtValue();
  if (IsDouble && Lo_32(Bits))
    return Parser.Error(Loc,
                        "the low 32 bits of an f64 immediate must be zero");
  return addBits(IsDouble ? Hi_32(Bits) : Bits, Loc);
}

bool InstParser::addBits(int64_t Value, SMLoc Loc) {
  // Anything larger could be mistaken for a bank reference.
  if (!isInt<32>(Value) && !isUInt<32>(Value))
    return Parser.Error(Loc, "the immediate does not fit in 32 bits");
  add(MCOperand::createImm(Value), Loc);
  return false;
}

/// lo(...) or hi(...): a word of an address, of an integer or of an f64.
bool InstParser::parseHalf(bool IsLow) {
  const SMLoc Loc = getLoc();
  Parser.Lex();
  int64_t Value;
  if (const WrittenNumber Written = Numbers.peek(); Written.HasReal) {
    APFloat Real(APFloat::IEEEdouble());
    if (Parser.check(!Written.IsOneFactor, Loc,
                     "expected decimal numbers in the brackets, and nothing "
                     "after them") ||
        parseFloatValue(Written, Real))
      return true;
    Value = Real.bitcastToAPInt().getSExtValue();
  } else {
    const MCExpr *Expr;
    SMLoc End;
    if (Parser.parsePrimaryExpr(Expr, End, nullptr))
      return true;
    if (!Expr->evaluateAsAbsolute(Value)) {
      add(MCOperand::createExpr(MCSpecifierExpr::create(
              Expr, IsLow ? S_Lo : S_Hi, Parser.getContext(), Loc)),
          Loc);
      return false;
    }
  }
  return addBits(IsLow ? Lo_32(Value) : Hi_32(Value), Loc);
}

bool InstParser::parseImmediate(const MCOperandInfo &Info) {
  const bool IsLow = startsWith("lo", AsmToken::LParen);
  if (IsLow || startsWith("hi", AsmToken::LParen))
    return parseHalf(IsLow);

  const WrittenNumber Written = Numbers.peek();
  const bool IsFloat = hasModifiers(Info);
  if (Written.HasReal || (IsFloat && !Written.HasBits && !Written.HasUnknown))
    return parseFloatImmediate(Info, Written);

  const SMLoc Loc = getLoc(), First = peek(/*SkipMinus=*/true).getLoc();
  const MCExpr *Expr;
  if (Parser.parseExpression(Expr))
    return true;
  int64_t Value;
  if (!Expr->evaluateAsAbsolute(Value)) {
    add(MCOperand::createExpr(Expr), Loc);
    return false;
  }
  if (IsFloat && (Written.HasInteger || Written.HasUnknown))
    return Parser.Error(Loc, "this may be a value or bits; write only decimal "
                             "numbers for a value, or lo(...) for bits");
  if (IsFloat && Written.HasMinus)
    return Parser.Error(
        First, "expected a decimal number; bits in hexadecimal take no sign");
  return addBits(Value, Loc);
}

bool InstParser::parseSource(const MCOperandInfo &Info) {
  const SMLoc Loc = getLoc();
  unsigned Modifiers = 0;
  // Before a number, a minus is part of the number.
  const AsmToken Next = peek(/*SkipMinus=*/true);
  if ((looksLikeRegister(Next) || Next.is(AsmToken::Pipe) ||
       Next.getString().equals_insensitive("c")) &&
      Parser.parseOptionalToken(AsmToken::Minus))
    Modifiers |= Negate;
  if (Parser.parseOptionalToken(AsmToken::Pipe))
    Modifiers |= Absolute;
  if (Modifiers && !hasModifiers(Info))
    return Parser.Error(Loc, "only a floating-point source takes modifiers");

  bool Failed;
  if (looksLikeRegister(peek()))
    Failed = parseRegisterOperand(Info.RegClass);
  else if (startsWith("c", AsmToken::LBrac))
    Failed = parseBankReference();
  else if (Modifiers)
    Failed = Parser.Error(Loc, "an immediate takes no modifiers");
  else
    Failed = parseImmediate(Info);
  if (Failed || (Modifiers & Absolute &&
                 Parser.parseToken(AsmToken::Pipe, "expected '|'")))
    return true;
  if (hasModifiers(Info))
    add(MCOperand::createImm(Modifiers), Loc);
  return false;
}

/// [register + uniform + offset], of which any one is enough.
bool InstParser::parseAddress(const MCOperandInfo &Base,
                              const MCOperandInfo &Uniform) {
  if (Parser.parseToken(AsmToken::LBrac,
                        "expected an address, such as [r2+16]"))
    return true;

  const MCRegisterInfo &MRI = *Parser.getContext().getRegisterInfo();
  auto IsUniform = [](const AsmToken &Token) {
    return Token.getString().starts_with_insensitive("u");
  };
  bool IsFirstTerm = true;
  for (const MCOperandInfo *Info : {&Base, &Uniform}) {
    const bool AfterPlus = !IsFirstTerm && peek().is(AsmToken::Plus);
    const AsmToken Term = AfterPlus ? Parser.getLexer().peekTok() : peek();
    if ((IsFirstTerm || AfterPlus) && looksLikeRegister(Term) &&
        (Info == &Uniform || !IsUniform(Term))) {
      Parser.parseOptionalToken(AsmToken::Plus);
      if (parseRegisterOperand(Info->RegClass))
        return true;
      IsFirstTerm = false;
    } else {
      auto IsZero = [&](MCRegister Reg) { return MRI.isConstant(Reg); };
      add(MCOperand::createReg(
              *find_if(MRI.getRegClass(Info->RegClass), IsZero)),
          getLoc());
    }
  }

  const SMLoc Loc = getLoc();
  int64_t Offset = 0;
  if ((IsFirstTerm || peek().is(AsmToken::Plus) ||
       peek().is(AsmToken::Minus)) &&
      Parser.parseAbsoluteExpression(Offset))
    return true;
  add(MCOperand::createImm(Offset), Loc);
  return Parser.parseToken(AsmToken::RBrac, "expected ']'");
}

bool InstParser::parseSpecialRegister() {
  for (auto [Register, Name] : SpecialRegisterNames) {
    if (peek().getString().equals_insensitive(Name)) {
      add(MCOperand::createImm(Register), getLoc());
      Parser.Lex();
      return false;
    }
  }
  return Parser.TokError("expected one of " +
                         join(make_second_range(SpecialRegisterNames), ", "));
}

/// Parses one operand as it is written, which may be several in the MCInst.
bool InstParser::parseOperand() {
  const unsigned Opcode = Result.Inst.getOpcode();
  const int Index = Result.Inst.getNumOperands();
  const ArrayRef<MCOperandInfo> Infos = MII.get(Opcode).operands();
  const MCOperandInfo &Info = Infos[Index];
  if (Index == getNamedOperandIdx(Opcode, OpName::addr))
    return parseAddress(Info, Infos[Index + 1]);
  if (isSource(Info))
    return parseSource(Info);
  if (Info.RegClass >= 0)
    return parseRegisterOperand(Info.RegClass);
  if (Info.OperandType == OPERAND_SPECIAL_REGISTER)
    return parseSpecialRegister();

  const SMLoc Loc = getLoc();
  const MCExpr *Expr;
  if (Parser.parseExpression(Expr))
    return true;
  int64_t Value;
  const bool IsNumber = Expr->evaluateAsAbsolute(Value);
  if (Info.OperandType == MCOI::OPERAND_PCREL ? IsNumber : !IsNumber)
    return Parser.Error(
        Loc, IsNumber ? "expected a label, or a distance such as .+32"
                      : "expected a number");
  add(IsNumber ? MCOperand::createImm(Value) : MCOperand::createExpr(Expr),
      Loc);
  return false;
}

bool InstParser::parseOperands() {
  auto AtEnd = [&] {
    return peek().is(AsmToken::EndOfStatement) || peek().is(AsmToken::LCurly);
  };
  while (Result.Inst.getNumOperands() !=
         getGuardIndex(MII.get(Result.Inst.getOpcode()))) {
    if (!AtEnd() && Result.Inst.getNumOperands() &&
        Parser.parseToken(AsmToken::Comma, "expected ','"))
      return true;
    if (Parser.check(AtEnd(), "too few operands") || parseOperand())
      return true;
  }
  return Parser.check(!AtEnd(),
                      peek().is(AsmToken::Comma)
                          ? "too many operands"
                          : "expected a control code or the end of the line");
}

//===----------------------------------------------------------------------===//
// Control codes
//===----------------------------------------------------------------------===//

bool InstParser::parseNumber(const Twine &What, unsigned Min, unsigned Max,
                             unsigned &Value) {
  if (peek().isNot(AsmToken::Integer) || peek().getIntVal() < Min ||
      peek().getIntVal() > Max)
    return Parser.TokError(What + " must be from " + Twine(Min) + " to " +
                           Twine(Max));
  Value = peek().getIntVal();
  Parser.Lex();
  return false;
}

bool InstParser::parseControlField(StringRef Key, SMLoc KeyLoc,
                                   ControlCode &Code) {
  if (Key == "yield") {
    Code.Yield = true;
    return false;
  }
  if (!is_contained({"stall", "wr", "rd", "wait", "reuse"}, Key))
    return Parser.Error(KeyLoc,
                        "expected stall, yield, wr, rd, wait, reuse or '}'");
  if (Parser.parseToken(AsmToken::Equal, "expected '='"))
    return true;

  auto ParseScoreboard = [&](unsigned &Value) {
    return parseNumber("a scoreboard", 0, ControlCode::NumScoreboards - 1,
                       Value);
  };
  if (Key == "stall")
    return parseNumber("a stall count", 1, ControlCode::MaxStall, Code.Stall);
  if (Key == "wr")
    return ParseScoreboard(Code.WriteScoreboard.emplace());
  if (Key == "rd")
    return ParseScoreboard(Code.ReadScoreboard.emplace());

  do {
    unsigned Bit;
    if (Key == "wait") {
      if (ParseScoreboard(Bit))
        return true;
      Code.WaitMask |= 1U << Bit;
      continue;
    }
    const StringRef Slot = peek().getString();
    Bit = Slot.size() == 1 ? toLower(Slot.front()) - 'a' : UINT_MAX;
    if (Bit >= ControlCode::NumReuseSlots)
      return Parser.TokError("expected the slot a, b or c");
    Parser.Lex();
    Code.ReuseMask |= 1U << Bit;
  } while (Parser.parseOptionalToken(AsmToken::Comma));
  return false;
}

bool InstParser::parseControlCode(ControlCode &Code) {
  if (!Parser.parseOptionalToken(AsmToken::LCurly))
    return false;
  Code.Stall = 1;
  StringSet<> Seen;
  while (!Parser.parseOptionalToken(AsmToken::RCurly)) {
    const SMLoc Loc = getLoc();
    const std::string Key = peek().getString().lower();
    if (peek().is(AsmToken::Identifier))
      Parser.Lex();
    if (Parser.check(!Seen.insert(Key).second, Loc,
                     "'" + Key + "' is given twice") ||
        parseControlField(Key, Loc, Code))
      return true;
  }
  return false;
}

//===----------------------------------------------------------------------===//
// The statement
//===----------------------------------------------------------------------===//

bool InstParser::parseOpcode(StringRef Name, SMLoc Loc) {
  const Mnemonic *Next = partition_point(
      Mnemonics, [&](const Mnemonic &M) { return M.Name < Name; });
  if (Next != std::end(Mnemonics) && Next->Name == Name) {
    Result.Inst.setOpcode(Next->Opcode);
    Result.Inst.setLoc(Loc);
    return false;
  }

  // Suggest what lacks the fewest suffixes, or else the nearest spelling.
  StringRef Guess;
  for (;
       Next != std::end(Mnemonics) && Next->Name.starts_with(Name.str() + ".");
       ++Next)
    if (Guess.empty() || Next->Name.count('.') < Guess.count('.'))
      Guess = Next->Name;
  if (Guess.empty()) {
    unsigned Best = 3;
    for (const Mnemonic &M : Mnemonics) {
      if (unsigned Distance = Name.edit_distance(M.Name, true, Best);
          Distance < Best) {
        Best = Distance;
        Guess = M.Name;
      }
    }
  }
  return Parser.Error(
      Loc, "unknown instruction '" + Name + "'" +
               (Guess.empty() ? "" : "; did you mean '" + Guess.str() + "'?"));
}

bool InstParser::parse(StringRef First, SMLoc FirstLoc) {
  MCRegister Guard = PT;
  bool IsNegated = false;
  StringRef Name = First;
  SMLoc NameLoc = FirstLoc;
  if (First == "@") {
    IsNegated = Parser.parseOptionalToken(AsmToken::Exclaim);
    if (parseRegister(PredRegClassID, Guard))
      return true;
    NameLoc = getLoc();
    if (Parser.parseIdentifier(Name))
      return Parser.Error(NameLoc, "expected an instruction after the guard");
  }
  if (parseOpcode(Name.lower(), NameLoc) || parseOperands())
    return true;
  add(MCOperand::createReg(Guard), FirstLoc);
  add(MCOperand::createImm(IsNegated), FirstLoc);

  const SMLoc CodeLoc = getLoc();
  ControlCode Code;
  if (parseControlCode(Code))
    return true;
  add(MCOperand::createImm(Code.encode()), CodeLoc);
  return Parser.parseEOL();
}
