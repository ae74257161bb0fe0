//===-- Expression.h - Expressions in the manner of C ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_EXPRESSION_H
#define MYGPU_LIB_DEBUGGER_EXPRESSION_H

#include "Value.h"

namespace mygpu::debug {

/// It names types by their spelling, so it outlasts a run.
struct Expression {
  enum KindType : uint8_t {
    Number,
    Name,
    /// Text is the function's name.
    Call,
    /// Text is the member's name.
    Member,
    /// Text is the operator. An index has "[".
    Unary,
    Binary,
    Choice,
    /// Text is the type's name.
    Cast,
    SizeOfType,
  };

  KindType Kind;
  std::string Text;
  std::vector<Expression> Operands;

  /// \p IsType says whether a word starts the name of a type.
  static llvm::Expected<Expression>
  parse(llvm::StringRef Source,
        llvm::function_ref<bool(llvm::StringRef)> IsType);
};

/// Gives expressions their meaning in one frame.
class Evaluator {
public:
  Evaluator(Debuggee &Program, const Frame &In)
      : Program(Program), Types(Program.Types), In(In),
        Reader(Program, In.Thread) {}

  llvm::Expected<Expression> parse(llvm::StringRef Source);
  llvm::Expected<Value> evaluate(const Expression &Node);
  llvm::Expected<Value> evaluate(llvm::StringRef Source);
  llvm::Expected<bool> isTrue(const Expression &Node);
  /// The generic address that a pointer, an array or an integer stands for.
  llvm::Expected<uint64_t> toAddress(const Value &Given);
  const ValueReader &reader() const { return Reader; }

private:
  /// A number or a pointer, extended to 64 bits as its type says.
  struct Scalar {
    const Type *Of;
    uint64_t Bits = 0;
    double Real = 0;

    bool isTrue() const { return Of->Kind == Type::Float ? Real != 0 : Bits; }
  };

  llvm::Expected<Value> evaluateNode(const Expression &Node);
  llvm::Expected<Scalar> toScalar(llvm::Expected<Value> Given);
  llvm::Expected<Value> number(llvm::StringRef Text);
  llvm::DWARFDie findVariable(llvm::StringRef Name);
  llvm::Expected<Value> name(llvm::StringRef Text);
  std::optional<Value> builtIn(llvm::StringRef Name);
  llvm::Expected<Value> machineValue(llvm::StringRef Name);
  llvm::Expected<Value> call(const Expression &Node);
  llvm::Expected<Value> member(llvm::Expected<Value> Whole,
                               llvm::StringRef Name);
  llvm::Expected<Value> unary(llvm::StringRef Op, Value Operand);
  llvm::Expected<Value> binary(const Expression &Node);
  llvm::Expected<Value> index(llvm::StringRef Op, const Value &Base,
                              const Scalar &Position);
  llvm::Expected<Value> pointerArithmetic(llvm::StringRef Op, Scalar A,
                                          Scalar B);
  llvm::Expected<Value> arithmetic(llvm::StringRef Op, Scalar A, Scalar B);
  const Type *findType(llvm::StringRef Spelling);
  llvm::Expected<Value> cast(const Expression &Node);
  Value convert(const Scalar &From, const Type &To);

  Debuggee &Program;
  TypeTable &Types;
  const Frame In;
  const ValueReader Reader;
};

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_EXPRESSION_H
