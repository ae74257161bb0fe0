//===-- Float.h - What floating-point instructions do -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each function gives one lane's result. The caller applies the sources'
/// modifiers, and replaces a NaN result by the canonical one.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_SEMANTICS_FLOAT_H
#define MYGPU_LIB_SIMULATOR_SEMANTICS_FLOAT_H

#include "Suffixes.h"

namespace mygpu::sim::semantics {

inline F32 fadd(F32 A, F32 B) { return A + B; }
inline F32 fmul(F32 A, F32 B) { return A * B; }
inline F32 ffma(F32 A, F32 B, F32 C) { return std::fma(A, B, C); }

inline F64 dadd(F64 A, F64 B) { return A + B; }
inline F64 dmul(F64 A, F64 B) { return A * B; }
inline F64 dfma(F64 A, F64 B, F64 C) { return std::fma(A, B, C); }

/// Applies an f64 operation to each half. Its result is exact, except where a
/// product is too small beside the addend to reach a tie, so only one rounding
/// counts.
template <typename Fn, typename... Ts>
F16x2 inEachHalf(Fn Operation, Ts... Sources) {
  F16 Low(Operation(F64(Sources.low())...));
  F16 High(Operation(F64(Sources.high())...));
  return {U32(High.bits()) << 16 | Low.bits()};
}

inline F16x2 hadd2(F16x2 A, F16x2 B) { return inEachHalf(std::plus(), A, B); }
inline F16x2 hmul2(F16x2 A, F16x2 B) {
  return inEachHalf(std::multiplies(), A, B);
}
inline F16x2 hfma2(F16x2 A, F16x2 B, F16x2 C) {
  return inEachHalf([](F64 X, F64 Y, F64 Z) { return X * Y + Z; }, A, B, C);
}

inline F32 fmin(F32 A, F32 B) {
  return std::isnan(B) || A < B || (A == B && std::signbit(A)) ? A : B;
}
inline F32 fmax(F32 A, F32 B) { return -fmin(-A, -B); }

template <typename Condition> bool fsetp(F32 A, F32 B) {
  return Condition()(A, B);
}
template <typename Condition> bool fsetpAnd(F32 A, F32 B, Precondition P) {
  return P.Holds && Condition()(A, B);
}
template <typename Condition> bool dsetp(F64 A, F64 B) {
  return Condition()(A, B);
}
template <typename Condition> bool hsetp(F16 A, F16 B) {
  return Condition()(F64(A), F64(B));
}

template <typename T> T rcp(T A) { return approximateReciprocal(A); }
template <typename T> T rsq(T A) { return approximateReciprocalRoot(A); }
template <typename T> T exp2(T A) { return approximateExp2(A); }
template <typename T> T log2(T A) { return approximateLog2(A); }
template <typename T> T sin(T A) { return approximateSine(A); }
template <typename T> T cos(T A) { return approximateCosine(A); }

template <typename T> T rint(T A) { return std::nearbyint(A); }
template <typename T> T trunc(T A) { return std::trunc(A); }
template <typename T> T floor(T A) { return std::floor(A); }
template <typename T> T ceil(T A) { return std::ceil(A); }

template <typename To> To saturate(F64 A) {
  using Limits = std::numeric_limits<To>;
  if (std::isnan(A))
    return 0;
  if (A >= F64(Limits::max()))
    return Limits::max();
  return A <= F64(Limits::min()) ? Limits::min() : To(A);
}

/// An f64 that rounds to a narrower type as \p A itself would. Bits that do not
/// fit are folded into one that does, so that no false tie arises.
template <typename From> F64 widenForRounding(From A) {
  if constexpr (std::is_integral_v<From> && sizeof(From) == 8) {
    constexpr From Excess = (1 << 11) - 1;
    if (std::fabs(F64(A)) >= 0x1p53 && (A & Excess))
      return F64((A & ~Excess) | (Excess + 1));
  }
  return F64(A);
}

template <typename To, typename From> To cvt(From A) {
  if constexpr (std::is_integral_v<To>)
    return saturate<To>(F64(A));
  else if constexpr (std::is_arithmetic_v<To> && std::is_arithmetic_v<From>)
    return To(A);
  else
    return To(widenForRounding(A));
}

} // namespace mygpu::sim::semantics

#endif // MYGPU_LIB_SIMULATOR_SEMANTICS_FLOAT_H
