//===-- hip_runtime_api.h - HIP's runtime API -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What CUDA's runtime has too is in mygpu_hip_calls.h.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_HIP_RUNTIME_API_H
#define MYGPU_HIP_HIP_RUNTIME_API_H

#pragma GCC system_header

#include "../internal/mygpu_host.h"
#include "../internal/mygpu_platform.h"

#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60000000

typedef enum hipError_t {
#define __MYGPU_ERROR(Code, Cuda, Hip, Driver, Text) hip##Hip = Code,
#include "../internal/mygpu_errors.def"
  HIP_SUCCESS = hipSuccess,
  hipErrorMemoryAllocation = hipErrorOutOfMemory,
  hipErrorInitializationError = hipErrorNotInitialized,
  hipErrorInvalidResourceHandle = hipErrorInvalidHandle
} hipError_t;

typedef enum hipDeviceAttribute_t {
#define __MYGPU_ATTRIBUTE(Number, Cuda, Hip, Driver, Member)                   \
  hipDeviceAttribute##Hip = Number,
#include "../internal/mygpu_attributes.def"
  hipDeviceAttributeSharedMemPerMultiprocessor =
      hipDeviceAttributeMaxSharedMemoryPerMultiprocessor,
  hipDeviceAttributePhysicalMultiProcessorCount =
      hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeWallClockRate = hipDeviceAttributeClockRate,
  hipDeviceAttributeClockInstructionRate = hipDeviceAttributeClockRate
} hipDeviceAttribute_t;

#include "../internal/mygpu_hip_calls.h"

typedef hipUUID_t hipUUID;
typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct CUctx_st *hipCtx_t;
typedef struct CUmod_st *hipModule_t;
typedef struct CUfunc_st *hipFunction_t;

typedef enum hipFunction_attribute {
  HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_NUM_REGS,
  HIP_FUNC_ATTRIBUTE_PTX_VERSION,
  HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
  HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} hipFunction_attribute;

typedef enum hipJitOption { hipJitOptionMaxRegisters } hipJitOption;

#define hipHostMallocDefault hipHostAllocDefault
#define hipHostMallocPortable hipHostAllocPortable
#define hipHostMallocMapped hipHostAllocMapped
#define hipHostMallocWriteCombined hipHostAllocWriteCombined
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000

#define hipDeviceMallocDefault 0
#define hipDeviceMallocFinegrained 1
#define hipDeviceMallocUncached 3

// Memory is always coherent.
#define hipEventDisableSystemFence 0
#define hipEventReleaseToDevice 0
#define hipEventReleaseToSystem 0

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)

#ifdef __cplusplus
#define HIP_SYMBOL(Name) Name
extern "C" {
#else
#define HIP_SYMBOL(Name) (&(Name))
#endif

hipError_t hipInit(unsigned __flags);
hipError_t hipDrvGetErrorName(hipError_t, const char **);
hipError_t hipDrvGetErrorString(hipError_t, const char **);
hipError_t hipDeviceGet(hipDevice_t *, int __number);
hipError_t hipDeviceGetName(char *, int __size, hipDevice_t);
hipError_t hipDeviceComputeCapability(int *__major, int *__minor, hipDevice_t);
hipError_t hipDeviceGetUuid(hipUUID *, hipDevice_t);
hipError_t hipDeviceTotalMem(size_t *, hipDevice_t);

hipError_t hipCtxCreate(hipCtx_t *, unsigned __flags, hipDevice_t);
hipError_t hipCtxDestroy(hipCtx_t);
hipError_t hipCtxGetCurrent(hipCtx_t *);
hipError_t hipCtxSetCurrent(hipCtx_t);
hipError_t hipCtxPushCurrent(hipCtx_t);
hipError_t hipCtxPopCurrent(hipCtx_t *);
hipError_t hipCtxGetDevice(hipDevice_t *);
hipError_t hipCtxSynchronize(void);
hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *, hipDevice_t);
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t);
hipError_t hipDevicePrimaryCtxReset(hipDevice_t);

hipError_t hipHostMalloc(void **, size_t, unsigned __flags);
hipError_t hipHostFree(void *);
hipError_t hipExtMallocWithFlags(void **, size_t, unsigned __flags);
hipError_t hipMemAllocPitch(hipDeviceptr_t *, size_t *__pitch, size_t __width,
                            size_t __height, unsigned __element_size);
hipError_t hipMemGetAddressRange(hipDeviceptr_t *, size_t *, hipDeviceptr_t);
hipError_t hipMemcpyWithStream(void *__to, const void *__from, size_t,
                               hipMemcpyKind, hipStream_t)
    __MYGPU_PER_THREAD(MemcpyWithStream);
hipError_t hipMemcpyHtoD(hipDeviceptr_t, const void *, size_t)
    __MYGPU_PER_THREAD(MemcpyHtoD);
hipError_t hipMemcpyDtoH(void *, hipDeviceptr_t, size_t)
    __MYGPU_PER_THREAD(MemcpyDtoH);
hipError_t hipMemcpyDtoD(hipDeviceptr_t, hipDeviceptr_t, size_t)
    __MYGPU_PER_THREAD(MemcpyDtoD);
hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t, const void *, size_t, hipStream_t)
    __MYGPU_PER_THREAD(MemcpyHtoDAsync);
hipError_t hipMemcpyDtoHAsync(void *, hipDeviceptr_t, size_t, hipStream_t)
    __MYGPU_PER_THREAD(MemcpyDtoHAsync);
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t, hipDeviceptr_t, size_t,
                              hipStream_t) __MYGPU_PER_THREAD(MemcpyDtoDAsync);
hipError_t hipMemsetD8(hipDeviceptr_t, unsigned char, size_t)
    __MYGPU_PER_THREAD(MemsetD8);
hipError_t hipMemsetD16(hipDeviceptr_t, unsigned short, size_t)
    __MYGPU_PER_THREAD(MemsetD16);
hipError_t hipMemsetD32(hipDeviceptr_t, int, size_t)
    __MYGPU_PER_THREAD(MemsetD32);
hipError_t hipMemsetD8Async(hipDeviceptr_t, unsigned char, size_t,
                            hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemsetD8Async);
hipError_t hipMemsetD16Async(hipDeviceptr_t, unsigned short, size_t,
                             hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemsetD16Async);
hipError_t hipMemsetD32Async(hipDeviceptr_t, int, size_t,
                             hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemsetD32Async);

hipError_t hipModuleLoad(hipModule_t *, const char *__path);
hipError_t hipModuleLoadData(hipModule_t *, const void *__image);
hipError_t hipModuleLoadDataEx(hipModule_t *, const void *__image, unsigned,
                               hipJitOption *, void **);
hipError_t hipModuleUnload(hipModule_t);
hipError_t hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *, size_t *, hipModule_t,
                              const char *);
hipError_t hipFuncGetAttribute(int *, hipFunction_attribute, hipFunction_t);
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *,
                                                              hipFunction_t,
                                                              int __threads,
                                                              size_t __shared);
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *__grid, int *__block,
                                                   hipFunction_t,
                                                   size_t __shared,
                                                   int __limit);
hipError_t
hipModuleLaunchKernel(hipFunction_t, unsigned __grid_x, unsigned __grid_y,
                      unsigned __grid_z, unsigned __block_x, unsigned __block_y,
                      unsigned __block_z, unsigned __shared, hipStream_t,
                      void **__arguments, void **__extra)
    __MYGPU_PER_THREAD(ModuleLaunchKernel);
hipError_t hipModuleLaunchCooperativeKernel(
    hipFunction_t, unsigned __grid_x, unsigned __grid_y, unsigned __grid_z,
    unsigned __block_x, unsigned __block_y, unsigned __block_z,
    unsigned __shared, hipStream_t, void **__arguments)
    __MYGPU_PER_THREAD(ModuleLaunchCooperativeKernel);

#ifdef __cplusplus
}

extern "C++" template <class _Tp>
inline hipError_t hipHostMalloc(_Tp **__p, size_t __size,
                                unsigned __flags = 0) {
  return hipHostMalloc((void **)__p, __size, __flags);
}
#endif

// NVIDIA's platform has CUDA's names too, unless a ported program has taken
// them.
#if defined(__MYGPU_CUDA_NAMES) && !defined(cudaError_t) &&                    \
    !defined(cudaSuccess) && !defined(cudaMalloc)
#include "../cuda_runtime.h"
#endif

#endif // MYGPU_HIP_HIP_RUNTIME_API_H
