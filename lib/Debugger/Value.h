//===-- Value.h - A value of the program's, and how it is printed ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_VALUE_H
#define MYGPU_LIB_DEBUGGER_VALUE_H

#include "Debuggee.h"
#include "llvm/ADT/APInt.h"

namespace mygpu::debug {

struct Value {
  /// A byte has no value if the compiler has not kept it.
  using ByteList = llvm::SmallVector<std::optional<uint8_t>, 8>;

  const Type *Of = nullptr;
  /// A generic address. Without one, it is in Bytes, and what they lack at the
  /// end was not kept either.
  std::optional<uint64_t> Address;
  ByteList Bytes;

  static Value number(const Type &Of, uint64_t Bits);
  /// The part that starts \p Offset bytes in.
  Value slice(const Type &Part, uint64_t Offset) const;
};

/// Reads values as one thread sees them.
class ValueReader {
public:
  ValueReader(Debuggee &Program, ThreadId Thread)
      : Program(Program), Thread(Thread) {}

  /// Nothing if it was optimized out. The value must be a number or a pointer.
  llvm::Expected<std::optional<llvm::APInt>> read(const Value &Scalar) const;
  llvm::Expected<Value> member(const Value &Whole,
                               const Type::Member &Part) const;
  /// What a pointer or a reference refers to.
  llvm::Expected<Value> dereference(const Value &Pointer) const;
  /// The same as read(), but it is an error if there is nothing.
  llvm::Expected<llvm::APInt> require(const Value &Scalar) const;

  /// \p Letter is that of gdb's format, or 0. Errors are shown in the text.
  std::string format(const Value &Shown, char Letter = 0) const;

private:
  class Printer;

  Debuggee &Program;
  ThreadId Thread;
};

/// The number that \p Bits are in the floating-point type \p Of.
double toDouble(const Type &Of, const llvm::APInt &Bits);
Value fromDouble(const Type &Of, double Number);

/// The letters that format() knows.
inline constexpr llvm::StringLiteral FormatLetters = "xduotcf";

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_VALUE_H
