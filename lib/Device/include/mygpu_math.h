//===-- mygpu_math.h - Arithmetic that IR can express ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h. These overload the C library's host functions.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_MATH_H
#define MYGPU_MATH_H

#define __MYGPU_REAL(Name, Parameters, Arguments)                              \
  __MYGPU_DEVICE float Name##f Parameters(float) {                             \
    return __builtin_##Name##f Arguments;                                      \
  }                                                                            \
  __MYGPU_DEVICE double Name Parameters(double) {                              \
    return __builtin_##Name Arguments;                                         \
  }

#define __MYGPU_X(T) (T X)
#define __MYGPU_XY(T) (T X, T Y)
#define __MYGPU_XYZ(T) (T X, T Y, T Z)
#define __MYGPU_XN(T) (T X, int N)
#define __MYGPU_UNARY(Name) __MYGPU_REAL(Name, __MYGPU_X, (X))
#define __MYGPU_BINARY(Name) __MYGPU_REAL(Name, __MYGPU_XY, (X, Y))

__MYGPU_UNARY(acos)
__MYGPU_UNARY(asin)
__MYGPU_UNARY(atan)
__MYGPU_UNARY(ceil)
__MYGPU_UNARY(cos)
__MYGPU_UNARY(cosh)
__MYGPU_UNARY(exp)
__MYGPU_UNARY(exp10)
__MYGPU_UNARY(exp2)
__MYGPU_UNARY(fabs)
__MYGPU_UNARY(floor)
__MYGPU_UNARY(log)
__MYGPU_UNARY(log10)
__MYGPU_UNARY(log2)
__MYGPU_UNARY(nearbyint)
__MYGPU_UNARY(rint)
__MYGPU_UNARY(round)
__MYGPU_UNARY(sin)
__MYGPU_UNARY(sinh)
__MYGPU_UNARY(sqrt)
__MYGPU_UNARY(tan)
__MYGPU_UNARY(tanh)
__MYGPU_UNARY(trunc)
__MYGPU_BINARY(atan2)
__MYGPU_BINARY(copysign)
__MYGPU_BINARY(fmax)
__MYGPU_BINARY(fmin)
__MYGPU_BINARY(fmod)
__MYGPU_BINARY(pow)
__MYGPU_REAL(fma, __MYGPU_XYZ, (X, Y, Z))
__MYGPU_REAL(ldexp, __MYGPU_XN, (X, N))

__MYGPU_DEVICE float rsqrtf(float X) { return __nvvm_rsqrt_approx_f(X); }
__MYGPU_DEVICE double rsqrt(double X) { return 1 / __builtin_sqrt(X); }

#define __MYGPU_ORDER(T, A, B, Least, Most)                                    \
  __MYGPU_ANYWHERE T min(A X, B Y) {                                           \
    return __builtin_elementwise_##Least(static_cast<T>(X),                    \
                                         static_cast<T>(Y));                   \
  }                                                                            \
  __MYGPU_ANYWHERE T max(A X, B Y) {                                           \
    return __builtin_elementwise_##Most(static_cast<T>(X), static_cast<T>(Y)); \
  }

/// Two types, of which the second wins where they mix.
#define __MYGPU_ORDERS(A, B, Least, Most)                                      \
  __MYGPU_ORDER(A, A, A, Least, Most)                                          \
  __MYGPU_ORDER(B, A, B, Least, Most)                                          \
  __MYGPU_ORDER(B, B, A, Least, Most)                                          \
  __MYGPU_ORDER(B, B, B, Least, Most)

__MYGPU_ORDERS(int, unsigned, min, max)
__MYGPU_ORDERS(long, unsigned long, min, max)
__MYGPU_ORDERS(long long, unsigned long long, min, max)
__MYGPU_ORDERS(float, double, minnum, maxnum)

__MYGPU_DEVICE int abs(int X) { return __builtin_abs(X); }
__MYGPU_DEVICE long labs(long X) { return __builtin_labs(X); }
__MYGPU_DEVICE long long llabs(long long X) { return __builtin_llabs(X); }

#define __MYGPU_BITS(Suffix, T, Width)                                         \
  __MYGPU_DEVICE int __popc##Suffix(T X) { return __builtin_popcountg(X); }    \
  __MYGPU_DEVICE int __clz##Suffix(T X) { return __builtin_clzg(X, Width); }   \
  __MYGPU_DEVICE int __ffs##Suffix(T X) { return __builtin_ctzg(X, -1) + 1; }  \
  __MYGPU_DEVICE T __brev##Suffix(T X) {                                       \
    return __builtin_bitreverse##Width(X);                                     \
  }

__MYGPU_BITS(, unsigned, 32)
__MYGPU_BITS(ll, unsigned long long, 64)

__MYGPU_DEVICE int __mulhi(int X, int Y) { return __nvvm_mulhi_i(X, Y); }
__MYGPU_DEVICE unsigned __umulhi(unsigned X, unsigned Y) {
  return __nvvm_mulhi_ui(X, Y);
}
__MYGPU_DEVICE unsigned __byte_perm(unsigned X, unsigned Y, unsigned Picks) {
  return __nvvm_prmt(X, Y, Picks & 0x7777);
}

#define __MYGPU_REINTERPRET(Name, From, To)                                    \
  __MYGPU_DEVICE To Name(From X) { return __builtin_bit_cast(To, X); }

__MYGPU_REINTERPRET(__float_as_int, float, int)
__MYGPU_REINTERPRET(__float_as_uint, float, unsigned)
__MYGPU_REINTERPRET(__int_as_float, int, float)
__MYGPU_REINTERPRET(__uint_as_float, unsigned, float)
__MYGPU_REINTERPRET(__double_as_longlong, double, long long)
__MYGPU_REINTERPRET(__longlong_as_double, long long, double)

#endif // MYGPU_MATH_H
