//===-- Chevrons.cpp - Finds launches in a source -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chevrons.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
using namespace mygpu;

/// The tokens of \p Text, without its comments.
static std::vector<StringRef> lex(const std::string &Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Lexer({}, Language, Text.data(), Text.data(),
                     Text.data() + Text.size());
  std::vector<StringRef> Tokens;
  for (clang::Token Next;
       Lexer.LexFromRawLexer(Next), Next.isNot(clang::tok::eof);)
    Tokens.emplace_back(Lexer.getBufferLocation() - Next.getLength(),
                        Next.getLength());
  return Tokens;
}

/// The text of three chevrons \p Sign that start \p Tokens on one line.
static StringRef takeChevrons(ArrayRef<StringRef> &Tokens, char Sign) {
  size_t Count = 0, Used = 0;
  for (; Count < 3 && Used != Tokens.size() && Tokens[Used].ltrim(Sign).empty();
       ++Used)
    Count += Tokens[Used].size();
  if (Count != 3)
    return "";
  StringRef Found(Tokens.front().begin(),
                  Tokens[Used - 1].end() - Tokens.front().begin());
  if (Found.contains('\n') || Found.contains('/'))
    return "";
  Tokens = Tokens.drop_front(Used);
  return Found;
}

/// The opening and the closing chevrons of each launch.
static std::vector<StringRef> findChevrons(const std::string &Text) {
  std::vector<StringRef> Found;
  std::vector<StringRef> Tokens = lex(Text);
  StringRef Opening, Previous;
  for (ArrayRef<StringRef> Rest = Tokens; !Rest.empty();) {
    if (Opening.empty() && Previous != "operator")
      Opening = takeChevrons(Rest, '<');
    if (ArrayRef<StringRef> After = Rest; !Opening.empty()) {
      StringRef Closing = takeChevrons(After, '>');
      if (!Closing.empty() && !After.empty() && After.front() == "(")
        append_values(Found, std::exchange(Opening, ""), Closing);
    }
    Previous = Rest.empty() ? "" : Rest.consume_front();
    if (Previous == ";")
      Opening = "";
  }
  return Found;
}

bool mygpu::hasLaunch(const std::string &Text) {
  return !findChevrons(Text).empty();
}

std::optional<std::string> mygpu::joinChevrons(const std::string &Text) {
  std::string Joined = Text;
  for (StringRef Three : findChevrons(Text))
    Joined.replace(Three.data() - Text.data(), Three.size(),
                   std::string(3, Three.front()).append(Three.size() - 3, ' '));
  return Joined == Text ? std::nullopt : std::optional(Joined);
}
