//===-- RegisterSet.h - Sets of registers of every kind -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_REGISTERSET_H
#define MYGPU_LIB_SIMULATOR_REGISTERSET_H

#include "llvm/ADT/bit.h"
#include <array>
#include <cstdint>
#include <string>

namespace mygpu::sim {

/// A register of any file, numbered so that the files follow each other.
class RegisterId {
public:
  /// Each file's first number.
  enum File : uint16_t {
    General = 0,
    Uniform = 256,
    Predicate = 320,
    Barrier = 352,
    End = 384,
  };

  explicit RegisterId(unsigned Number) : Number(Number) {}
  RegisterId(File In, unsigned Index) : Number(In + Index) {}

  unsigned number() const { return Number; }

  std::string name() const {
    if (Number >= Barrier)
      return "b" + std::to_string(Number - Barrier);
    if (Number >= Predicate)
      return "p" + std::to_string(Number - Predicate);
    if (Number >= Uniform)
      return "ur" + std::to_string(Number - Uniform);
    return "r" + std::to_string(Number);
  }

private:
  unsigned Number;
};

/// The registers of one operand. A tuple is aligned, so it lies within one word
/// of a RegisterSet.
struct RegisterSpan {
  uint64_t Bits = 0;
  unsigned Word = 0;

  RegisterSpan() = default;
  RegisterSpan(RegisterId First, unsigned Size)
      : Bits(((uint64_t(1) << Size) - 1) << First.number() % 64),
        Word(First.number() / 64) {}

  explicit operator bool() const { return Bits != 0; }
  RegisterId first() const {
    return RegisterId(Word * 64 + llvm::countr_zero(Bits));
  }

  unsigned size() const { return llvm::popcount(Bits); }

  RegisterSpan operator&(RegisterSpan Other) const {
    Other.Bits &= Word == Other.Word ? Bits : 0;
    return Other;
  }

  bool operator==(RegisterSpan Other) const {
    return Bits == Other.Bits && Word == Other.Word;
  }
};

class RegisterSet {
public:
  void operator|=(RegisterSpan Span) { Words[Span.Word] |= Span.Bits; }

  void operator|=(const RegisterSet &Other) {
    for (unsigned I = 0; I != NumWords; ++I)
      Words[I] |= Other.Words[I];
  }

  void remove(const RegisterSet &Other) {
    for (unsigned I = 0; I != NumWords; ++I)
      Words[I] &= ~Other.Words[I];
  }

  RegisterSet operator&(RegisterSet Other) const {
    for (unsigned I = 0; I != NumWords; ++I)
      Other.Words[I] &= Words[I];
    return Other;
  }

  /// The part of \p Span that is in the set.
  RegisterSpan operator&(RegisterSpan Span) const {
    Span.Bits &= Words[Span.Word];
    return Span;
  }

  bool intersects(const RegisterSet &Other) const {
    uint64_t Common = 0;
    for (unsigned I = 0; I != NumWords; ++I)
      Common |= Words[I] & Other.Words[I];
    return Common != 0;
  }

  /// Calls \p Visit with the number of each register.
  template <typename Fn> void forEach(Fn Visit) const {
    for (unsigned I = 0; I != NumWords; ++I)
      for (uint64_t Rest = Words[I]; Rest; Rest &= Rest - 1)
        Visit(I * 64 + llvm::countr_zero(Rest));
  }

  bool empty() const { return !intersects(*this); }

private:
  static constexpr unsigned NumWords = RegisterId::End / 64;

  std::array<uint64_t, NumWords> Words = {};
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_REGISTERSET_H
