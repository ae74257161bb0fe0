//===-- Forms.h - Find an instruction in the table ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_FORMS_H
#define MYGPU_LIB_PTX_FORMS_H

#include "Syntax.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class Value;
} // namespace llvm

namespace mygpu::ptx {

class Operation;

/// Builds the IR of an instruction, and returns its result, if it has one.
using Translator = llvm::Value *(Operation &);

#define PTX_FORM(MNEMONIC, MODIFIERS, OPERANDS, TRANSLATOR)                    \
  Translator TRANSLATOR;
#include "Instructions.def"

/// One word of a form's operands. Instructions.def explains them.
struct OperandRule {
  enum KindType : uint8_t { Typed, Any, Constant, Address, Fragment, Unread };

  KindType Kind = Typed;
  /// What it says for a type, or for the space of an address.
  llvm::StringRef Name;
  bool IsWritten = false, MayBeWider = false, IsVector = false,
       MayBeParts = false, MayBePair = false, MayHaveSelector = false;
};

struct Form {
  struct Group {
    llvm::SmallVector<llvm::StringRef, 0> Choices;
    bool IsOptional;
  };

  llvm::SmallVector<Group, 0> Modifiers;
  llvm::SmallVector<OperandRule, 0> Operands;
  size_t FewestOperands = 0, MostOperands = 0;
  Translator *Translate;
};

/// A mnemonic and its modifiers, taken apart.
struct Opcode {
  llvm::StringRef Mnemonic;
  llvm::SmallVector<llvm::StringRef, 4> Modifiers;
  llvm::SmallVector<DataType, 2> Types;
  Space Where = Space::Generic;
  unsigned VectorSize = 1;
  /// Those that the modifiers fit.
  llvm::SmallVector<const Form *, 1> Forms;
};

/// Remembers each spelling, since a program has few.
class FormFinder {
public:
  /// The form is null if there is none, which is reported.
  std::pair<const Opcode &, const Form *> find(const Inst &I,
                                               Diagnostics &Diags);

private:
  llvm::StringMap<Opcode> Known;
};

} // namespace mygpu::ptx

#endif
