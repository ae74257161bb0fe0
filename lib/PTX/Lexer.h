//===-- Lexer.h - The tokens of PTX ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_LEXER_H
#define MYGPU_LIB_PTX_LEXER_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/SMLoc.h"

namespace mygpu::ptx {

/// Keeps the first fault. Whoever reports one may carry on with a stand-in for
/// the result, so only loops need to ask whether there was one.
class Diagnostics {
public:
  void fail(llvm::SMLoc Where, const llvm::Twine &What) {
    if (failed())
      return;
    Loc = Where;
    Message = What.str();
  }
  bool failed() const { return !Message.empty(); }

  llvm::SMLoc Loc;
  std::string Message;
};

struct Token {
  /// A Directive is any word after a dot, so modifiers and types are too.
  enum KindType { End, Word, Directive, Number, String, Punctuation };

  KindType Kind = End;
  llvm::StringRef Text;

  llvm::SMLoc loc() const { return llvm::SMLoc::getFromPointer(Text.begin()); }
};

class Lexer {
public:
  Lexer(llvm::StringRef Text, Diagnostics &Diags) : Rest(Text), Diags(Diags) {}

  /// After a fault of any kind, the text seems to end.
  Token next();

private:
  void skipBlanks();
  Token take(Token::KindType Kind, size_t Length);
  Token fail(const llvm::Twine &Message);

  llvm::StringRef Rest;
  Diagnostics &Diags;
};

} // namespace mygpu::ptx

#endif
