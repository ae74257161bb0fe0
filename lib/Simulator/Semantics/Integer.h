//===-- Integer.h - What integer instructions do ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each function gives one lane's results from its sources, in the order of the
/// syntax. A bool is a predicate. The uniform instructions share these.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_INTEGER_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_INTEGER_H

#include "Suffixes.h"
#include "llvm/Support/MathExtras.h"

namespace mygpu::sim::semantics {

inline U32 mov(U32 A) { return A; }
inline U32 sel(U32 A, U32 B, bool P) { return P ? A : B; }

inline U32 iadd(U32 A, U32 B) { return A + B; }
inline U32 isub(U32 A, U32 B) { return A - B; }
inline U32 iadd3(U32 A, U32 B, U32 C) { return A + B + C; }
inline U32 iaddCi(U32 A, U32 B, bool P) { return A + B + P; }
inline U32 isubCi(U32 A, U32 B, bool P) { return A - B - P; }

inline WithCarry iaddCio(U32 A, U32 B, bool P) {
  return {A + B + P, P ? A >= ~B : A > ~B};
}
inline WithCarry isubCio(U32 A, U32 B, bool P) {
  return {A - B - P, P ? A <= B : A < B};
}
inline WithCarry iaddCo(U32 A, U32 B) { return iaddCio(A, B, false); }
inline WithCarry isubCo(U32 A, U32 B) { return isubCio(A, B, false); }

inline U32 iabs(S32 A) { return A < 0 ? -U32(A) : A; }
template <typename T> T imin(T A, T B) { return std::min(A, B); }
template <typename T> T imax(T A, T B) { return std::max(A, B); }

inline U32 bitwiseAnd(U32 A, U32 B) { return A & B; }
inline U32 bitwiseOr(U32 A, U32 B) { return A | B; }
inline U32 bitwiseXor(U32 A, U32 B) { return A ^ B; }

inline U32 lop3(U32 A, U32 B, U32 C, U32 Table) {
  auto Choose = [](U32 If, U32 Then, U32 Else) {
    return (If & Then) | (~If & Else);
  };
  auto Row = [&](unsigned First) {
    return Choose(C, -(Table >> (First + 1) & 1), -(Table >> First & 1));
  };
  return Choose(A, Choose(B, Row(6), Row(4)), Choose(B, Row(2), Row(0)));
}

inline bool plop3(bool A, bool B, bool C, U32 Table) {
  return Table >> (4 * A + 2 * B + C) & 1;
}

inline U32 shl(U32 A, U32 B) { return B < 32 ? A << B : 0; }
inline U32 lea(U32 A, U32 B, U32 Amount) { return shl(A, Amount) + B; }

template <typename T> T shr(T A, U32 B) {
  if constexpr (std::is_signed_v<T>)
    return A >> std::min(B, 31U);
  else
    return B < 32 ? A >> B : 0;
}

struct L;
struct R;

template <typename Direction> U32 shf(U32 High, U32 Low, U32 Amount) {
  Amount &= 31;
  if constexpr (std::is_same_v<Direction, L>)
    return High << Amount | Low >> 1 >> (31 - Amount);
  else
    return Low >> Amount | High << 1 << (31 - Amount);
}

inline U32 prmt(U32 A, U32 B, U32 Selectors) {
  auto Pick = [&](unsigned Byte) {
    U32 Selector = Selectors >> (4 * Byte);
    U32 Value = (Selector & 4 ? B : A) >> (8 * (Selector & 3));
    return ((Selector & 8 ? -(Value >> 7 & 1) : Value) & 0xff) << (8 * Byte);
  };
  return Pick(0) | Pick(1) | Pick(2) | Pick(3);
}

inline U32 popc(U32 A) { return llvm::popcount(A); }
inline U32 clz(U32 A) { return llvm::countl_zero(A); }
inline U32 brev(U32 A) { return llvm::reverseBits(A); }

inline U32 imul(U32 A, U32 B) { return A * B; }
inline U32 imad(U32 A, U32 B, U32 C) { return A * B + C; }
inline U64 imadWideU32(U32 A, U32 B, U64 C) { return U64(A) * B + C; }
inline U64 imadWideS32(S32 A, S32 B, U64 C) { return U64(S64(A) * B) + C; }
inline U32 imulHiU32(U32 A, U32 B) { return imadWideU32(A, B, 0) >> 32; }
inline U32 imulHiS32(S32 A, S32 B) { return imadWideS32(A, B, 0) >> 32; }

template <typename ByteA, typename ByteB> U32 dp4a(U32 A, U32 B, U32 C) {
  auto Product = [&](unsigned Shift) -> U32 {
    return ByteA(A >> Shift) * ByteB(B >> Shift);
  };
  return C + Product(0) + Product(8) + Product(16) + Product(24);
}

template <typename Condition, typename T = U32> bool isetp(T A, T B) {
  return Condition()(A, B);
}

template <typename Condition, typename T = U32> bool isetpX(T A, T B, bool P) {
  return A == B ? P : Condition()(A, B);
}

template <typename Condition, typename T = U32>
bool isetpAnd(T A, T B, Precondition P) {
  return P.Holds && Condition()(A, B);
}

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_INTEGER_H
