//===-- mygpu_hip_complex.h - Complex numbers -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The build derives the other language's header from this one, by renaming.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_COMPLEX_H
#define MYGPU_HIP_COMPLEX_H

#pragma GCC system_header

#include "mygpu_host.h"
#include <math.h>

/// \p F is the suffix of the functions' names.
#define __MYGPU_COMPLEX(Name, T, F)                                            \
  typedef T##2 Name;                                                           \
  __MYGPU_ANYWHERE Name make_##Name(T __x, T __y) { return {__x, __y}; }       \
  __MYGPU_ANYWHERE T hipCreal##F(Name __a) { return __a.x; }                   \
  __MYGPU_ANYWHERE T hipCimag##F(Name __a) { return __a.y; }                   \
  __MYGPU_ANYWHERE T hipCabs##F(Name __a) { return hypot##F(__a.x, __a.y); }   \
  __MYGPU_ANYWHERE Name hipConj##F(Name __a) { return {__a.x, -__a.y}; }       \
  __MYGPU_ANYWHERE Name hipCadd##F(Name __a, Name __b) {                       \
    return {__a.x + __b.x, __a.y + __b.y};                                     \
  }                                                                            \
  __MYGPU_ANYWHERE Name hipCsub##F(Name __a, Name __b) {                       \
    return {__a.x - __b.x, __a.y - __b.y};                                     \
  }                                                                            \
  __MYGPU_ANYWHERE Name hipCmul##F(Name __a, Name __b) {                       \
    return {__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x};     \
  }                                                                            \
  __MYGPU_ANYWHERE Name hipCfma##F(Name __a, Name __b, Name __c) {             \
    return hipCadd##F(hipCmul##F(__a, __b), __c);                              \
  }                                                                            \
  /* Through the divisor's direction, so that no square overflows. */          \
  __MYGPU_ANYWHERE Name hipCdiv##F(Name __a, Name __b) {                       \
    T __length = hipCabs##F(__b);                                              \
    Name __turned = hipCmul##F(__a, {__b.x / __length, -__b.y / __length});    \
    return {__turned.x / __length, __turned.y / __length};                     \
  }

__MYGPU_COMPLEX(hipFloatComplex, float, f)
__MYGPU_COMPLEX(hipDoubleComplex, double, )
#undef __MYGPU_COMPLEX

typedef hipFloatComplex hipComplex;

__MYGPU_ANYWHERE hipComplex make_hipComplex(float __x, float __y) {
  return {__x, __y};
}
__MYGPU_ANYWHERE hipDoubleComplex hipComplexFloatToDouble(hipComplex __a) {
  return {__a.x, __a.y};
}
__MYGPU_ANYWHERE hipComplex hipComplexDoubleToFloat(hipDoubleComplex __a) {
  return {float(__a.x), float(__a.y)};
}

#endif // MYGPU_HIP_COMPLEX_H
