//===-- Parser.cpp - Read an expression -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Expression.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mygpu::debug;

/// It bounds the depth of the tree, and so the stack that walking it needs.
constexpr unsigned MaxTokens = 500;

namespace {

/// After an error it finds no more tokens, so that all its loops end.
class Parser {
public:
  Parser(StringRef Source, function_ref<bool(StringRef)> IsType)
      : Rest(Source), IsType(IsType) {}

  Expected<Expression> run();

private:
  StringRef take();
  bool takeIf(StringRef Wanted) { return Token == Wanted && !take().empty(); }
  void expect(StringRef Wanted) {
    if (!takeIf(Wanted))
      fail("'" + Wanted + "'");
  }
  void fail(const Twine &Wanted);
  std::optional<std::string> takeType();
  Expression parseChoice();
  Expression parseBinary(unsigned Weakest);
  Expression parseUnary();
  Expression parsePostfix(Expression Base);
  Expression parsePrimary();

  StringRef Token, Rest;
  function_ref<bool(StringRef)> IsType;
  unsigned NumTokens = 0;
  std::string Problem;
};

} // namespace

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || C == '$'; }

static bool isNumber(StringRef Text) {
  Text.consume_front(".");
  return !Text.empty() && isDigit(Text.front());
}

static bool isWord(StringRef Text) {
  return !Text.empty() && isWordPart(Text.front()) && !isNumber(Text);
}

static size_t measureToken(StringRef Text) {
  size_t Size = 1;
  if (isNumber(Text)) {
    bool IsHex = Text.starts_with_insensitive("0x");
    while (Size != Text.size() && (isAlnum(Text[Size]) || Text[Size] == '.' ||
                                   (!IsHex && toLower(Text[Size - 1]) == 'e' &&
                                    StringRef("+-").contains(Text[Size]))))
      ++Size;
    return Size;
  }
  if (isWord(Text)) {
    for (;; Size += 2) {
      Size += Text.substr(Size).take_while(isWordPart).size();
      if (!Text.substr(Size).starts_with("::"))
        return Size;
    }
  }
  if (Text.size() > 2 && Text[0] == '\'' && Text[2] == '\'')
    return 3;
  return is_contained({"->", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||"},
                      Text.take_front(2))
             ? 2
             : 1;
}

StringRef Parser::take() {
  StringRef Taken = Token;
  Rest = Rest.ltrim();
  Token = Rest.take_front(Rest.empty() ? 0 : measureToken(Rest));
  Rest = Rest.drop_front(Token.size());
  if (++NumTokens == MaxTokens) {
    Problem = "the expression is too long";
    Token = Rest = "";
  }
  return Taken;
}

void Parser::fail(const Twine &Wanted) {
  if (Problem.empty())
    Problem = ("expected " + Wanted +
               (Token.empty() ? " at the end of the expression"
                              : " before '" + Token.str() + Rest.str() + "'"))
                  .str();
  Token = Rest = "";
}

/// Zero if \p Op is no binary operator.
static unsigned getPrecedence(StringRef Op) {
  return StringSwitch<unsigned>(Op)
      .Case("||", 1)
      .Case("&&", 2)
      .Case("|", 3)
      .Case("^", 4)
      .Case("&", 5)
      .Cases({"==", "!="}, 6)
      .Cases({"<", ">", "<=", ">="}, 7)
      .Cases({"<<", ">>"}, 8)
      .Case("@", 9)
      .Cases({"+", "-"}, 10)
      .Cases({"*", "/", "%"}, 11)
      .Default(0);
}

Expression Parser::parseChoice() {
  Expression Condition = parseBinary(1);
  if (!takeIf("?"))
    return Condition;
  Expression Yes = parseChoice();
  expect(":");
  return {Expression::Choice, "", {Condition, Yes, parseChoice()}};
}

Expression Parser::parseBinary(unsigned Weakest) {
  Expression Left = parseUnary();
  while (getPrecedence(Token) >= Weakest) {
    StringRef Op = take();
    Left = {Expression::Binary,
            Op.str(),
            {Left, parseBinary(getPrecedence(Op) + 1)}};
  }
  return Left;
}

/// Takes the name of a type in parentheses, if that comes next.
std::optional<std::string> Parser::takeType() {
  StringRef Next = Rest.ltrim();
  if (Token != "(" || !isWord(Next) ||
      !IsType(Next.take_front(measureToken(Next))))
    return std::nullopt;
  take();
  SmallVector<StringRef> Words;
  while (isWord(Token) || Token == "*")
    Words.push_back(take());
  expect(")");
  return join(Words, " ");
}

Expression Parser::parseUnary() {
  if (takeIf("sizeof")) {
    if (std::optional<std::string> Name = takeType())
      return {Expression::SizeOfType, *Name};
    return {Expression::Unary, "sizeof", {parseUnary()}};
  }
  if (is_contained({"-", "+", "!", "~", "*", "&"}, Token))
    return {Expression::Unary, take().str(), {parseUnary()}};
  if (std::optional<std::string> Name = takeType())
    return {Expression::Cast, *Name, {parseUnary()}};
  if (!takeIf("("))
    return parsePostfix(parsePrimary());
  Expression Inner = parseChoice();
  expect(")");
  return parsePostfix(Inner);
}

Expression Parser::parsePostfix(Expression Base) {
  for (;;) {
    if (takeIf("[")) {
      Base = {Expression::Binary, "[", {Base, parseChoice()}};
      expect("]");
    } else if (takeIf(".") || takeIf("->")) {
      if (!isWord(Token))
        fail("a member's name");
      Base = {Expression::Member, take().str(), {Base}};
    } else {
      return Base;
    }
  }
}

Expression Parser::parsePrimary() {
  if (isNumber(Token) || (Token.size() == 3 && Token.front() == '\''))
    return {Expression::Number, take().str()};
  if (!isWord(Token))
    fail("a value");
  Expression Named = {Expression::Name, take().str()};
  if (takeIf("(")) {
    Named = {Expression::Call, Named.Text, {parseChoice()}};
    expect(")");
  }
  return Named;
}

Expected<Expression> Parser::run() {
  take();
  Expression Whole = parseChoice();
  if (!Token.empty())
    fail("an operator");
  if (!Problem.empty())
    return createStringError(Problem);
  return Whole;
}

Expected<Expression> Expression::parse(StringRef Source,
                                       function_ref<bool(StringRef)> IsType) {
  return Parser(Source, IsType).run();
}
