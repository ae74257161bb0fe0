//===-- Operation.h - What the translator of an instruction is given ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_OPERATION_H
#define MYGPU_LIB_PTX_OPERATION_H

#include "FunctionBuilder.h"

namespace mygpu::ptx {

/// An instruction that fits a form. Its sources have been read, as values of
/// the types that the form gives them.
class Operation {
public:
  Operation(FunctionBuilder &Parent, const Inst &Syntax, const Opcode &Code)
      : Parent(Parent), B(Parent.B), Syntax(Syntax), Code(Code) {}

  llvm::Value *operator[](size_t Index) const { return Sources[Index]; }
  uint64_t getConstant(size_t Index) const {
    return llvm::cast<llvm::ConstantInt>(Sources[Index])->getZExtValue();
  }

  bool is(llvm::StringRef Mnemonic) const { return Code.Mnemonic == Mnemonic; }
  bool has(llvm::StringRef Modifier) const {
    return llvm::is_contained(Code.Modifiers, Modifier);
  }
  /// The first modifier that is one of \p Choices, or an empty string.
  llvm::StringRef pick(llvm::ArrayRef<llvm::StringRef> Choices) const;
  bool isSigned(size_t Index = 0) const { return Code.Types[Index].isSigned(); }
  /// The first of the opcode's types.
  llvm::Type *getType() const { return Code.Types[0].get(B.getContext()); }

  /// Calls `llvm.nvvm.<Name>`, and casts the bits of \p Args to its types.
  /// It fails if their number or their widths are wrong.
  llvm::Value *callNVVM(const llvm::Twine &Name,
                        llvm::ArrayRef<llvm::Value *> Args = {},
                        llvm::ArrayRef<llvm::Type *> Overloads = {});
  /// Reports \p What of the instruction, and returns null.
  llvm::Value *fail(const llvm::Twine &What);

  FunctionBuilder &Parent;
  llvm::IRBuilder<> &B;
  const Inst &Syntax;
  const Opcode &Code;
  llvm::SmallVector<llvm::Value *, 4> Sources;
  /// The predicate after the bar, in a form that may have one.
  llvm::Value *SecondResult = nullptr;
};

llvm::Intrinsic::ID findNVVMIntrinsic(const llvm::Twine &Name);

/// \p X, with zeros for its subnormals if \p Op has `.ftz`.
llvm::Value *flush(Operation &Op, llvm::Value *X);

/// \p X within the limits that `.sat`, `.relu` and `.satfinite` set.
llvm::Value *clamp(Operation &Op, llvm::Value *X);

/// \p X, which is a \p From, within the range of a \p To.
llvm::Value *clampInteger(llvm::IRBuilderBase &B, llvm::Value *X, DataType From,
                          DataType To);

/// Compares by the relation among the modifiers of \p Op.
llvm::Value *compareIntegers(Operation &Op, llvm::Value *X, llvm::Value *Y,
                             bool IsSigned);

/// \p Name is `and`, `or` or `xor`.
llvm::Value *createLogic(llvm::IRBuilderBase &B, llvm::StringRef Name,
                         llvm::Value *X, llvm::Value *Y);

} // namespace mygpu::ptx

#endif
