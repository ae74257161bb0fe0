//===-- mygpu_device.h - CUDA's and HIP's device language -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-cc includes this before each .cu and .hip file. It uses only what
/// clang knows without a toolkit.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_DEVICE_H
#define MYGPU_DEVICE_H

#include <stddef.h>

#define __CUDACC__ 1

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __device__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(N) __attribute__((aligned(N)))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#define __MYGPU_DEVICE static __device__ __forceinline__
#define __MYGPU_ANYWHERE static __host__ __device__ __forceinline__

//===----------------------------------------------------------------------===//
// Vectors and indices
//===----------------------------------------------------------------------===//

#define __MYGPU_VECTORS(Name, T)                                               \
  struct Name##1 { T x; };                                                     \
  struct __align__(2 * sizeof(T)) Name##2 { T x, y; };                         \
  struct Name##3 { T x, y, z; };                                               \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Name##4 {               \
    T x, y, z, w;                                                              \
  };                                                                           \
  __MYGPU_ANYWHERE Name##1 make_##Name##1(T X) { return {X}; }                 \
  __MYGPU_ANYWHERE Name##2 make_##Name##2(T X, T Y) { return {X, Y}; }         \
  __MYGPU_ANYWHERE Name##3 make_##Name##3(T X, T Y, T Z) { return {X, Y, Z}; } \
  __MYGPU_ANYWHERE Name##4 make_##Name##4(T X, T Y, T Z, T W) {                \
    return {X, Y, Z, W};                                                       \
  }

__MYGPU_VECTORS(char, signed char)
__MYGPU_VECTORS(uchar, unsigned char)
__MYGPU_VECTORS(short, short)
__MYGPU_VECTORS(ushort, unsigned short)
__MYGPU_VECTORS(int, int)
__MYGPU_VECTORS(uint, unsigned)
__MYGPU_VECTORS(long, long)
__MYGPU_VECTORS(ulong, unsigned long)
__MYGPU_VECTORS(longlong, long long)
__MYGPU_VECTORS(ulonglong, unsigned long long)
__MYGPU_VECTORS(float, float)
__MYGPU_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;

  constexpr dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1)
      : x(X), y(Y), z(Z) {}
  constexpr dim3(uint3 V) : x(V.x), y(V.y), z(V.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

#include <__clang_cuda_builtin_vars.h>

#define __MYGPU_INDEX(Name)                                                    \
  __device__ inline __cuda_builtin_##Name##_t::operator dim3() const {         \
    return {x, y, z};                                                          \
  }                                                                            \
  __device__ inline __cuda_builtin_##Name##_t::operator uint3() const {        \
    return {x, y, z};                                                          \
  }

__MYGPU_INDEX(threadIdx)
__MYGPU_INDEX(blockIdx)
__MYGPU_INDEX(blockDim)
__MYGPU_INDEX(gridDim)

//===----------------------------------------------------------------------===//
// Names that clang, or its wrappers of the C++ library, expect to find
//===----------------------------------------------------------------------===//

extern "C" {
int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = nullptr);
int __hipPushCallConfiguration(dim3, dim3, size_t = 0, void * = nullptr);
int cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);

// Nothing defines these two.
__device__ void *malloc(size_t);
__device__ int printf(const char *, ...);

/// The table of an abstract class names this.
__device__ __attribute__((weak)) void __cxa_pure_virtual() { __builtin_trap(); }
}

/// With no heap, only null can be freed. Each virtual destructor mentions it.
__MYGPU_DEVICE void free(void *) {}

__MYGPU_DEVICE void *memcpy(void *To, const void *From, size_t Bytes) {
  return __builtin_memcpy(To, From, Bytes);
}

__MYGPU_DEVICE void *memset(void *To, int Byte, size_t Bytes) {
  return __builtin_memset(To, Byte, Bytes);
}

__MYGPU_DEVICE void __trap() { __builtin_trap(); }

/// What the C library's assert calls.
__MYGPU_DEVICE void __assert_fail(const char *, const char *, unsigned,
                                  const char *) {
  __builtin_trap();
}

#include "mygpu_math.h"
#include "mygpu_threads.h"

// Clang's wrapper of it has the device's new and delete.
#include <new>

#endif // MYGPU_DEVICE_H
