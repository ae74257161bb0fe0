//===-- Overloads.h - A function for every width --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each macro here defines the vector forms of a function, by applying its
/// scalar form to each element. The arguments after the name are the scalar
/// types of the result and of the parameters.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEVICE_OPENCL_OVERLOADS_H
#define MYGPU_LIB_DEVICE_OPENCL_OVERLOADS_H

// Clang's own table offers no overload of a name once a file has declared one.
#include <opencl-c.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define EACH_VECTOR(Define, ...)                                               \
  Define(2, __VA_ARGS__) Define(3, __VA_ARGS__) Define(4, __VA_ARGS__)         \
      Define(8, __VA_ARGS__) Define(16, __VA_ARGS__)
#define EACH_WIDTH(Define, ...)                                                \
  Define(, __VA_ARGS__) EACH_VECTOR(Define, __VA_ARGS__)

/// A generic pointer is mangled like OpenCL 1.2's private one.
#define EACH_SPACE(Define, ...)                                                \
  Define(generic, __VA_ARGS__) Define(global, __VA_ARGS__)                     \
      Define(local, __VA_ARGS__)

#define RETURN_EACH(N, R, Element)                                             \
  R##N Result;                                                                 \
  _Pragma("unroll") for (int I = 0; I < N; ++I) Result[I] = Element;           \
  return Result;

#define UNARY_VECTOR(N, Name, R, A)                                            \
  R##N Name(A##N X) { RETURN_EACH(N, R, Name(X[I])) }
#define BINARY_VECTOR(N, Name, R, A, B)                                        \
  R##N Name(A##N X, B##N Y) { RETURN_EACH(N, R, Name(X[I], Y[I])) }
#define TERNARY_VECTOR(N, Name, T)                                             \
  T##N Name(T##N X, T##N Y, T##N Z) {                                          \
    RETURN_EACH(N, T, Name(X[I], Y[I], Z[I]))                                  \
  }

#define UNARY_VECTORS(...) EACH_VECTOR(UNARY_VECTOR, __VA_ARGS__)
#define BINARY_VECTORS(...) EACH_VECTOR(BINARY_VECTOR, __VA_ARGS__)
#define TERNARY_VECTORS(...) EACH_VECTOR(TERNARY_VECTOR, __VA_ARGS__)

/// These also define the scalar form, as \p Value.
#define OF_X(T, Name, Value)                                                   \
  T Name(T X) { return Value; }                                                \
  UNARY_VECTORS(Name, T, T)
#define OF_X_AND_Y(T, Name, Value)                                             \
  T Name(T X, T Y) { return Value; }                                           \
  BINARY_VECTORS(Name, T, T, T)
#define OF_X_AND_N(T, Name, Value)                                             \
  T Name(T X, int N) { return Value; }                                         \
  BINARY_VECTORS(Name, T, T, int)

/// For a function that stores a second result, of type \p Out. Only the form
/// that takes scalars and a generic pointer is left to define.
#define UNARY_WITH_OUTPUT(Name, T, Out)                                        \
  OUTPUT_SCALAR(global, Name, T, Out, (T X, global Out * P), (X, &Second))     \
  OUTPUT_SCALAR(local, Name, T, Out, (T X, local Out * P), (X, &Second))       \
  EACH_SPACE(UNARY_OUTPUT_VECTORS, Name, T, Out)
#define BINARY_WITH_OUTPUT(Name, T, Out)                                       \
  OUTPUT_SCALAR(global, Name, T, Out, (T X, T Y, global Out * P),              \
                (X, Y, &Second))                                               \
  OUTPUT_SCALAR(local, Name, T, Out, (T X, T Y, local Out * P),                \
                (X, Y, &Second))                                               \
  EACH_SPACE(BINARY_OUTPUT_VECTORS, Name, T, Out)

#define OUTPUT_SCALAR(Space, Name, T, Out, Parameters, Arguments)              \
  T Name Parameters {                                                          \
    Out Second;                                                                \
    T First = Name Arguments;                                                  \
    *P = Second;                                                               \
    return First;                                                              \
  }
#define OUTPUT_VECTOR(N, T, Out, Call)                                         \
  T##N Firsts;                                                                 \
  Out##N Seconds;                                                              \
  _Pragma("unroll") for (int I = 0; I < N; ++I) {                              \
    Out Second;                                                                \
    Firsts[I] = Call;                                                          \
    Seconds[I] = Second;                                                       \
  }                                                                            \
  *P = Seconds;                                                                \
  return Firsts;
#define UNARY_OUTPUT_VECTOR(N, Space, Name, T, Out)                            \
  T##N Name(T##N X, Space Out##N *P) {                                         \
    OUTPUT_VECTOR(N, T, Out, Name(X[I], &Second))                              \
  }
#define BINARY_OUTPUT_VECTOR(N, Space, Name, T, Out)                           \
  T##N Name(T##N X, T##N Y, Space Out##N *P) {                                 \
    OUTPUT_VECTOR(N, T, Out, Name(X[I], Y[I], &Second))                        \
  }
#define UNARY_OUTPUT_VECTORS(...) EACH_VECTOR(UNARY_OUTPUT_VECTOR, __VA_ARGS__)
#define BINARY_OUTPUT_VECTORS(...)                                             \
  EACH_VECTOR(BINARY_OUTPUT_VECTOR, __VA_ARGS__)

#endif // MYGPU_LIB_DEVICE_OPENCL_OVERLOADS_H
