//===-- cuda_runtime.h - CUDA's runtime API -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_RUNTIME_H
#define MYGPU_CUDA_RUNTIME_H

#pragma GCC system_header

#include "internal/mygpu_host.h"

#define CUDART_VERSION __MYGPU_CUDA_VERSION
#define CUDARTAPI
#define CUDART_CB
// Programs test the toolkit's own guards. They also keep its headers out.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __HOST_DEFINES_H__

#if defined(MYGPU_HIP_HIP_RUNTIME_API_H) && defined(__cplusplus)
// Ported programs say so themselves.
typedef hipError_t cudaError_t, cudaError;
#define __MYGPU_ERROR(Code, Cuda, Hip, Driver, Text)                           \
  static const cudaError_t cuda##Cuda = hip##Hip;
#include "internal/mygpu_errors.def"
#else
typedef enum cudaError {
#define __MYGPU_ERROR(Code, Cuda, Hip, Driver, Text) cuda##Cuda = Code,
#include "internal/mygpu_errors.def"
} cudaError_t;
#endif

typedef enum cudaDeviceAttr {
#define __MYGPU_ATTRIBUTE(Number, Cuda, Hip, Driver, Member)                   \
  cudaDevAttr##Cuda = Number,
#include "internal/mygpu_attributes.def"
} cudaDeviceAttr;

#include "internal/mygpu_cuda_calls.h"

#ifdef __cplusplus
extern "C" {
#endif

// Old names, for cudaDeviceSynchronize, cudaDeviceReset and their kin.
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadGetLimit(size_t *, cudaLimit);
cudaError_t cudaThreadSetLimit(cudaLimit, size_t);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache);

#if defined(__CUDACC__) && defined(__CUDA__)
// Thrust and CUB name these in code that a program need not reach. A kernel
// cannot launch others, so a call that remains is refused as undefined.
__host__ __device__ void *cudaGetParameterBuffer(size_t, size_t);
__host__ __device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3,
                                                 unsigned, cudaStream_t);
__host__ __device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();
#endif

#ifdef __cplusplus
}
#endif

#endif // MYGPU_CUDA_RUNTIME_H
