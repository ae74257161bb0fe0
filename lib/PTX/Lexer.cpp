//===-- Lexer.cpp - The tokens of PTX -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu::ptx;

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$';
}

static size_t findEndOfWord(StringRef Text, size_t From) {
  return std::min(Text.find_if_not(isWordCharacter, From), Text.size());
}

/// `.5` is a number, and `.2d` a modifier.
static bool startsWithNumber(StringRef Text) {
  if (!Text.consume_front("."))
    return isDigit(Text.front());
  StringRef Word = Text.take_while(isWordCharacter);
  return !Word.empty() && isDigit(Word.front()) &&
         Word.ltrim("0123456789eE").empty();
}

static size_t findEndOfNumber(StringRef Text) {
  size_t End = findEndOfWord(Text, 0);
  if (Text.substr(End).starts_with("."))
    End = findEndOfWord(Text, End + 1);
  // In 0x1e+2, the sign is an operator.
  bool IsDecimal = Text.find_first_not_of("0123456789.") == End - 1;
  if (IsDecimal && toLower(Text[End - 1]) == 'e' && End < Text.size() &&
      (Text[End] == '+' || Text[End] == '-'))
    End = findEndOfWord(Text, End + 1);
  return End;
}

Token Lexer::take(Token::KindType Kind, size_t Length) {
  Token Taken = {Kind, Rest.take_front(Length)};
  Rest = Rest.substr(Length);
  return Taken;
}

Token Lexer::fail(const Twine &Message) {
  Diags.fail(SMLoc::getFromPointer(Rest.begin()), Message);
  return take(Token::End, 0);
}

void Lexer::skipBlanks() {
  while (true) {
    Rest = Rest.drop_while(isSpace);
    if (Rest.starts_with("//")) {
      Rest = Rest.substr(Rest.find('\n'));
      continue;
    }
    if (!Rest.starts_with("/*"))
      return;
    size_t Close = Rest.find("*/", 2);
    if (Close == StringRef::npos) {
      fail("this comment never ends");
      return;
    }
    Rest = Rest.substr(Close + 2);
  }
}

Token Lexer::next() {
  skipBlanks();
  // Files that were made for a driver end as C's strings do.
  if (Rest.empty() || Rest == StringRef("", 1) || Diags.failed())
    return take(Token::End, 0);

  char First = Rest.front();
  if (startsWithNumber(Rest))
    return take(Token::Number, findEndOfNumber(Rest));
  size_t End = findEndOfWord(Rest, 1);
  if (isWordCharacter(First) || (First == '%' && End > 1))
    return take(Token::Word, End);
  if (First == '.' && End > 1) {
    while (Rest.substr(End).starts_with("::"))
      End = findEndOfWord(Rest, End + 2);
    return take(Token::Directive, End);
  }
  if (First == '"') {
    for (End = 1; End < Rest.size() && Rest[End] != '\n'; ++End) {
      if (Rest[End] == '"')
        return take(Token::String, End + 1);
      End += Rest[End] == '\\';
    }
    return fail("this string never ends");
  }
  if (First == '#')
    return fail("directives of the preprocessor are not supported");
  if (!StringRef(",;:()[]{}<>=!@|+-*/%&^~?").contains(First))
    return fail("unexpected character");
  bool IsPair = is_contained({"<<", ">>", "<=", ">=", "==", "!=", "&&", "||"},
                             Rest.take_front(2));
  return take(Token::Punctuation, IsPair ? 2 : 1);
}
