//===-- Respell.cpp - Spellings that only nvcc accepts --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Respell.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mygpu;

/// The tokens of \p Text, without its comments.
static std::vector<StringRef> lex(StringRef Text) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Lexer({}, Language, Text.begin(), Text.begin(), Text.end());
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
static std::vector<StringRef> findChevrons(StringRef Text) {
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

/// This is much faster than lexing, and few headers pass it.
static bool hasThreeOpeningSigns(StringRef Text) {
  while (!(Text = Text.substr(Text.find('<'))).empty()) {
    StringRef Run = Text.take_front(Text.find_first_not_of("< \t"));
    if (Run.count('<') >= 3)
      return true;
    Text = Text.drop_front(Run.size());
  }
  return false;
}

/// The template of the `asm` statement that \p Tokens continue, if it has
/// operands.
static ArrayRef<StringRef> getTemplate(ArrayRef<StringRef> Tokens) {
  Tokens = Tokens.drop_while([](StringRef Token) {
    return is_contained({"volatile", "inline", "goto"}, Token.trim('_'));
  });
  if (Tokens.empty() || Tokens.consume_front() != "(")
    return {};
  int Depth = 1;
  ArrayRef<StringRef> Template = Tokens.take_until([&](StringRef Token) {
    Depth += (Token == "(") - (Token == ")");
    return Depth == 0 || Token.starts_with(":");
  });
  return Depth == 1 ? Template : ArrayRef<StringRef>();
}

/// Whether a percent sign before \p Rest starts a name. In `%w0` and `%w[x]`,
/// the letter modifies an operand instead.
static bool startsRegister(StringRef Rest) {
  return Rest.size() > 1 && (isAlpha(Rest[0]) || Rest[0] == '_') &&
         !isDigit(Rest[1]) && Rest[1] != '[';
}

/// The offsets of the percent signs that must be doubled, in order.
static std::vector<size_t> findLoneSigns(StringRef Text) {
  std::vector<size_t> Found;
  const std::vector<StringRef> Tokens = lex(Text);
  for (ArrayRef<StringRef> Later = Tokens; !Later.empty();)
    if (is_contained({"asm", "__asm", "__asm__"}, Later.consume_front()))
      for (StringRef Rest : getTemplate(Later))
        while (!(Rest = Rest.split('%').second).empty())
          if (!Rest.consume_front("%") && startsRegister(Rest))
            Found.push_back(Rest.begin() - Text.begin());
  return Found;
}

std::string mygpu::respell(StringRef Text) {
  std::string Result = Text.str();
  if (hasThreeOpeningSigns(Text))
    for (StringRef Three : findChevrons(Text))
      Result.replace(
          Three.begin() - Text.begin(), Three.size(),
          std::string(3, Three.front()).append(Three.size() - 3, ' '));
  if (Text.contains('%') && Text.contains("asm")) {
    const std::vector<size_t> Offsets = findLoneSigns(Text);
    for (size_t Offset : reverse(Offsets))
      Result.insert(Offset, 1, '%');
  }
  return Result;
}

void mygpu::respellHeaders(clang::Preprocessor &PP) {
  struct Respeller final : clang::PPCallbacks {
    clang::SourceManager &Sources;
    DenseSet<clang::FileEntryRef> Seen;

    explicit Respeller(clang::SourceManager &Sources) : Sources(Sources) {}

    // This comes before the file is lexed.
    void InclusionDirective(clang::SourceLocation, const clang::Token &,
                            StringRef, bool, clang::CharSourceRange,
                            clang::OptionalFileEntryRef File, StringRef,
                            StringRef, const clang::Module *, bool,
                            clang::SrcMgr::CharacteristicKind) override {
      if (!File || !Seen.insert(*File).second)
        return;
      std::optional<MemoryBufferRef> Old =
          Sources.getMemoryBufferForFileOrNone(*File);
      if (!Old)
        return;
      if (std::string New = respell(Old->getBuffer()); New != Old->getBuffer())
        Sources.overrideFileContents(
            *File, MemoryBuffer::getMemBufferCopy(New, File->getName()));
    }
  };
  PP.addPPCallbacks(std::make_unique<Respeller>(PP.getSourceManager()));
}
