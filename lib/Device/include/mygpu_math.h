//===-- mygpu_math.h - Math and the arithmetic intrinsics -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h. Clang's own headers define nearly all of CUDA's
/// functions as calls of libdevice, which lib/Device/Libdevice implements, and
/// add them to namespace std. This includes them, and supplies the rest.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_MATH_H
#define MYGPU_MATH_H

// Unless this is first, the C++ library's constexpr functions claim the device.
#include <__clang_cuda_math_forward_declares.h>

#include "mygpu_vectors.h"
#include <climits>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// They serve HIP as well. For any later version, they would use inline PTX.
#pragma push_macro("__CUDA__")
#pragma push_macro("CUDA_VERSION")
#undef __CUDA__
#undef CUDA_VERSION
#define __CUDA__ 1
#define CUDA_VERSION 9000
// mygpu_threads.h has these votes.
#define __all __mygpu_unused_all
#define __any __mygpu_unused_any
#define __ballot __mygpu_unused_ballot
// With a huge exponent, these mistake zeros, infinities and NaNs.
#define scalbln __mygpu_unused_scalbln
#define scalblnf __mygpu_unused_scalblnf

// Each needs those above it.
// clang-format off
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#undef scalbln
#undef scalblnf
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on

#undef __all
#undef __any
#undef __ballot
#pragma pop_macro("CUDA_VERSION")
#pragma pop_macro("__CUDA__")

//===----------------------------------------------------------------------===//
// Overloads
//===----------------------------------------------------------------------===//

#define __MYGPU_ORDER(Where, T, A, B, Least, Most)                             \
  static Where __forceinline__ T min(A __x, B __y) {                           \
    return __builtin_elementwise_##Least((T)__x, (T)__y);                      \
  }                                                                            \
  static Where __forceinline__ T max(A __x, B __y) {                           \
    return __builtin_elementwise_##Most((T)__x, (T)__y);                       \
  }

/// Two types, of which the second wins where they mix.
#define __MYGPU_ORDERS(WhereFirst, A, B, Least, Most)                          \
  __MYGPU_ORDER(WhereFirst, A, A, A, Least, Most)                              \
  __MYGPU_ORDER(__host__ __device__, B, A, B, Least, Most)                     \
  __MYGPU_ORDER(__host__ __device__, B, B, A, Least, Most)                     \
  __MYGPU_ORDER(__host__ __device__, B, B, B, Least, Most)

// Clang has the device's for two ints.
__MYGPU_ORDERS(__host__, int, unsigned, min, max)
__MYGPU_ORDERS(__host__ __device__, long, unsigned long, min, max)
__MYGPU_ORDERS(__host__ __device__, long long, unsigned long long, min, max)
__MYGPU_ORDERS(__host__ __device__, float, double, minnum, maxnum)

__MYGPU_DEVICE double scalbln(double __x, long __n) {
  return scalbn(__x, int(min(max(__n, long(INT_MIN)), long(INT_MAX))));
}
__MYGPU_DEVICE float scalblnf(float __x, long __n) {
  return scalbln(double(__x), __n);
}

/// Without these, a float would be widened, and so would the result.
#define __MYGPU_ON_FLOAT(Result, Name, Parameters, ...)                        \
  __MYGPU_DEVICE Result Name Parameters { return Name##f(__VA_ARGS__); }
#define __MYGPU_UNARY(Result, Name)                                            \
  __MYGPU_ON_FLOAT(Result, Name, (float __x), __x)
#define __MYGPU_BINARY(Name, Second)                                           \
  __MYGPU_ON_FLOAT(float, Name, (float __x, Second __y), __x, __y)
#define __MYGPU_TERNARY(Result, Name, Second, Third)                           \
  __MYGPU_ON_FLOAT(Result, Name, (float __x, Second __y, Third __z), __x, __y, \
                   __z)

__MYGPU_UNARY(float, acosh)
__MYGPU_UNARY(float, asinh)
__MYGPU_UNARY(float, atanh)
__MYGPU_UNARY(float, cbrt)
__MYGPU_UNARY(float, cospi)
__MYGPU_UNARY(float, erf)
__MYGPU_UNARY(float, erfc)
__MYGPU_UNARY(float, erfcinv)
__MYGPU_UNARY(float, erfcx)
__MYGPU_UNARY(float, erfinv)
__MYGPU_UNARY(float, exp10)
__MYGPU_UNARY(float, exp2)
__MYGPU_UNARY(float, expm1)
__MYGPU_UNARY(float, lgamma)
__MYGPU_UNARY(float, log1p)
__MYGPU_UNARY(float, log2)
__MYGPU_UNARY(float, logb)
__MYGPU_UNARY(float, nearbyint)
__MYGPU_UNARY(float, normcdf)
__MYGPU_UNARY(float, normcdfinv)
__MYGPU_UNARY(float, rcbrt)
__MYGPU_UNARY(float, rint)
__MYGPU_UNARY(float, round)
__MYGPU_UNARY(float, rsqrt)
__MYGPU_UNARY(float, sinpi)
__MYGPU_UNARY(float, tgamma)
__MYGPU_UNARY(float, trunc)
__MYGPU_UNARY(int, ilogb)
__MYGPU_UNARY(long, lrint)
__MYGPU_UNARY(long, lround)
__MYGPU_UNARY(long long, llrint)
__MYGPU_UNARY(long long, llround)
__MYGPU_BINARY(copysign, float)
__MYGPU_BINARY(fdim, float)
__MYGPU_BINARY(fmax, float)
__MYGPU_BINARY(fmin, float)
__MYGPU_BINARY(hypot, float)
__MYGPU_BINARY(nextafter, float)
__MYGPU_BINARY(remainder, float)
__MYGPU_BINARY(scalbn, int)
__MYGPU_BINARY(scalbln, long)
__MYGPU_TERNARY(float, fma, float, float)
__MYGPU_TERNARY(float, remquo, float, int *)
__MYGPU_TERNARY(void, sincos, float *, float *)
__MYGPU_TERNARY(void, sincospi, float *, float *)

__MYGPU_DEVICE double nan(const char *) { return __builtin_nan(""); }
__MYGPU_DEVICE float nanf(const char *) { return __builtin_nanf(""); }

/// Host code checks results with these. As templates, they yield to a
/// program's own, and to a C library's.
#define __MYGPU_ON_HOST(Name, Value)                                           \
  template <class = void> static inline double Name(double __x) {              \
    return Value;                                                              \
  }                                                                            \
  template <class = void> static inline float Name##f(float __x) {             \
    return Name(double(__x));                                                  \
  }

__MYGPU_ON_HOST(rsqrt, 1 / __builtin_sqrt(__x))
__MYGPU_ON_HOST(rcbrt, 1 / __builtin_cbrt(__x))
__MYGPU_ON_HOST(normcdf, __builtin_erfc(-__x / M_SQRT2) / 2)

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

__MYGPU_DEVICE unsigned __funnelshift_l(unsigned __low, unsigned __high,
                                        unsigned __shift) {
  return __builtin_elementwise_fshl(__high, __low, __shift);
}
__MYGPU_DEVICE unsigned __funnelshift_r(unsigned __low, unsigned __high,
                                        unsigned __shift) {
  return __builtin_elementwise_fshr(__high, __low, __shift);
}
__MYGPU_DEVICE unsigned __funnelshift_lc(unsigned __low, unsigned __high,
                                         unsigned __shift) {
  return __shift < 32 ? __funnelshift_l(__low, __high, __shift) : __low;
}
__MYGPU_DEVICE unsigned __funnelshift_rc(unsigned __low, unsigned __high,
                                         unsigned __shift) {
  return __shift < 32 ? __funnelshift_r(__low, __high, __shift) : __high;
}

#define __MYGPU_DOT_PRODUCTS(T, Bytes, Shorts, Suffix)                         \
  __device__ T __mygpu_dp4a(T, T, T) __asm("llvm.nvvm.idp4a." Suffix);         \
  __MYGPU_DEVICE T __dp4a(T __a, T __b, T __c) {                               \
    return __mygpu_dp4a(__a, __b, __c);                                        \
  }                                                                            \
  __MYGPU_DEVICE T __dp4a(Bytes __a, Bytes __b, T __c) {                       \
    return __dp4a(__builtin_bit_cast(T, __a), __builtin_bit_cast(T, __b),      \
                  __c);                                                        \
  }                                                                            \
  __MYGPU_DOT_OF_TWO(__dp2a_lo, x, y, T, Bytes, Shorts)                        \
  __MYGPU_DOT_OF_TWO(__dp2a_hi, z, w, T, Bytes, Shorts)
#define __MYGPU_DOT_OF_TWO(Name, First, Second, T, Bytes, Shorts)              \
  __MYGPU_DEVICE T Name(Shorts __a, Bytes __b, T __c) {                        \
    return unsigned(__c) + __a.x * __b.First + __a.y * __b.Second;             \
  }                                                                            \
  __MYGPU_DEVICE T Name(T __a, T __b, T __c) {                                 \
    return Name(__builtin_bit_cast(Shorts, __a),                               \
                __builtin_bit_cast(Bytes, __b), __c);                          \
  }

__MYGPU_DOT_PRODUCTS(int, char4, short2, "s.s")
__MYGPU_DOT_PRODUCTS(unsigned, uchar4, ushort2, "u.u")

#endif // MYGPU_MATH_H
