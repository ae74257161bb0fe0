//===-- Types.h - PTX's types and state spaces ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_TYPES_H
#define MYGPU_LIB_PTX_TYPES_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace llvm {
class LLVMContext;
class Type;
} // namespace llvm

namespace mygpu::ptx {

struct DataType {
  enum KindType : uint8_t { Untyped, Unsigned, Signed, Float, BFloat };

  KindType Kind = Untyped;
  /// In all. A predicate has one.
  uint8_t Bits = 32;
  /// Whether it holds two numbers, as f16x2 does.
  bool IsPacked = false;

  static DataType bits(unsigned Bits) { return {Untyped, uint8_t(Bits)}; }
  /// \p Name has no dot.
  static std::optional<DataType> parse(llvm::StringRef Name);

  bool isFloat() const { return Kind == Float || Kind == BFloat; }
  bool isSigned() const { return Kind == Signed; }
  bool isPredicate() const { return Bits == 1; }
  unsigned bytes() const { return Bits / 8; }
  llvm::Type *get(llvm::LLVMContext &Context) const;
};

enum class Space : uint8_t {
  Generic,
  Global,
  Shared,
  Const,
  Local,
  Param,
  Reg
};

/// \p Name has no dot.
std::optional<Space> parseSpace(llvm::StringRef Name);

/// NVVM's number for it. Parameters are ordinary objects, so theirs is generic.
unsigned getAddressSpace(Space S);

} // namespace mygpu::ptx

#endif
