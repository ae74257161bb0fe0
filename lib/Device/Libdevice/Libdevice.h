//===-- Libdevice.h - A function on float and on double -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEVICE_LIBDEVICE_LIBDEVICE_H
#define MYGPU_LIB_DEVICE_LIBDEVICE_LIBDEVICE_H

namespace on_float {
using Real = float;
} // namespace on_float
namespace on_double {
using Real = double;
} // namespace on_double

#define DEFINE_AS(Space, Prefix, Suffix, Result, Name, Parameters, Value)      \
  namespace Space {                                                            \
  Result define##Prefix##Name Parameters __asm(#Prefix #Name Suffix);          \
  Result define##Prefix##Name Parameters { return Value; }                     \
  }

/// Defines `__nv_NAMEf` and `__nv_NAME`. In the arguments, `Real` is the type.
#define REAL(...)                                                              \
  DEFINE_AS(on_float, __nv_, "f", __VA_ARGS__)                                 \
  DEFINE_AS(on_double, __nv_, "", __VA_ARGS__)

/// Also defines `NAMEf` and `NAME`, for IR that was written for a C library.
#define IN_C(...)                                                              \
  REAL(__VA_ARGS__)                                                            \
  DEFINE_AS(on_float, , "f", __VA_ARGS__)                                      \
  DEFINE_AS(on_double, , "", __VA_ARGS__)

#endif // MYGPU_LIB_DEVICE_LIBDEVICE_LIBDEVICE_H
