//===-- cuda.h - CUDA's driver API, for modules ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_H
#define MYGPU_CUDA_H

#pragma GCC system_header

#include "cuda_runtime.h"
#include "internal/mygpu_lacks.h"

#define CUDA_VERSION CUDART_VERSION
#define CUDAAPI
#define CUDA_CB
// Programs test the toolkit's own guard.
#define __cuda_cuda_h__

__MYGPU_NO_TYPE(CUarray, "textures")
__MYGPU_NO_TYPE(CUtexObject, "textures")
__MYGPU_NO_TYPE(CUgraph, "graphs")
__MYGPU_NO_TYPE(CUlinkState, "compiler of PTX")
__MYGPU_NO_TYPE(CUmemAllocationHandleType, "virtual memory management")
__MYGPU_NO_TYPE(CUmemAllocationProp, "virtual memory management")
__MYGPU_NO_TYPE(CUmemGenericAllocationHandle, "virtual memory management")

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef cudaStream_t CUstream;
typedef cudaEvent_t CUevent;
typedef cudaUUID_t CUuuid;
typedef size_t (*CUoccupancyB2DSize)(int __threads);

typedef enum CUcomputemode_enum {
  CU_COMPUTEMODE_DEFAULT,
  CU_COMPUTEMODE_PROHIBITED = 2,
  CU_COMPUTEMODE_EXCLUSIVE_PROCESS
} CUcomputemode;

typedef enum CUlimit_enum {
  CU_LIMIT_STACK_SIZE,
  CU_LIMIT_PRINTF_FIFO_SIZE,
  CU_LIMIT_MALLOC_HEAP_SIZE
} CUlimit;

typedef enum cudaError_enum {
#define __MYGPU_ERROR(Code, Cuda, Hip, Driver, Text) CUDA_##Driver = Code,
#include "internal/mygpu_errors.def"
} CUresult;

typedef enum CUdevice_attribute_enum {
#define __MYGPU_ATTRIBUTE(Number, Cuda, Hip, Driver, Member)                   \
  CU_DEVICE_ATTRIBUTE_##Driver = Number,
#include "internal/mygpu_attributes.def"
} CUdevice_attribute;

typedef enum CUfunction_attribute_enum {
  CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  CU_FUNC_ATTRIBUTE_NUM_REGS,
  CU_FUNC_ATTRIBUTE_PTX_VERSION,
  CU_FUNC_ATTRIBUTE_BINARY_VERSION,
  CU_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} CUfunction_attribute;

typedef enum CUjit_option_enum { CU_JIT_MAX_REGISTERS } CUjit_option;

#define CU_CTX_SCHED_AUTO cudaDeviceScheduleAuto
#define CU_CTX_SCHED_SPIN cudaDeviceScheduleSpin
#define CU_CTX_SCHED_YIELD cudaDeviceScheduleYield
#define CU_CTX_SCHED_BLOCKING_SYNC cudaDeviceScheduleBlockingSync
#define CU_CTX_MAP_HOST cudaDeviceMapHost
#define CU_STREAM_LEGACY cudaStreamLegacy
#define CU_STREAM_PER_THREAD cudaStreamPerThread
#define CU_STREAM_DEFAULT cudaStreamDefault
#define CU_STREAM_NON_BLOCKING cudaStreamNonBlocking
#define CU_EVENT_DEFAULT cudaEventDefault
#define CU_EVENT_BLOCKING_SYNC cudaEventBlockingSync
#define CU_EVENT_DISABLE_TIMING cudaEventDisableTiming
#define CU_MEM_ATTACH_GLOBAL cudaMemAttachGlobal
#define CU_MEM_ATTACH_HOST cudaMemAttachHost
#define CU_MEMHOSTALLOC_PORTABLE cudaHostAllocPortable
#define CU_MEMHOSTALLOC_DEVICEMAP cudaHostAllocMapped
#define CU_MEMHOSTALLOC_WRITECOMBINED cudaHostAllocWriteCombined
#define CU_MEMHOSTREGISTER_PORTABLE cudaHostRegisterPortable
#define CU_MEMHOSTREGISTER_DEVICEMAP cudaHostRegisterMapped
#define CU_LAUNCH_PARAM_END ((void *)0)
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)

#ifdef __cplusplus
extern "C" {
#endif

CUresult cuInit(unsigned __flags);
CUresult cuDriverGetVersion(int *);
CUresult cuGetErrorName(CUresult, const char **);
CUresult cuGetErrorString(CUresult, const char **);

CUresult cuDeviceGetCount(int *);
CUresult cuDeviceGet(CUdevice *, int __number);
CUresult cuDeviceGetName(char *, int __size, CUdevice);
CUresult cuDeviceGetAttribute(int *, CUdevice_attribute, CUdevice);
CUresult cuDeviceComputeCapability(int *__major, int *__minor, CUdevice);
CUresult cuDeviceCanAccessPeer(int *, CUdevice, CUdevice __peer);
CUresult cuDeviceGetUuid(CUuuid *, CUdevice);
CUresult cuDeviceTotalMem(size_t *, CUdevice);

CUresult cuCtxCreate(CUcontext *, unsigned __flags, CUdevice);
CUresult cuCtxDestroy(CUcontext);
CUresult cuCtxGetCurrent(CUcontext *);
CUresult cuCtxSetCurrent(CUcontext);
CUresult cuCtxPushCurrent(CUcontext);
CUresult cuCtxPopCurrent(CUcontext *);
CUresult cuCtxGetDevice(CUdevice *);
CUresult cuCtxGetLimit(size_t *, CUlimit);
CUresult cuCtxSetLimit(CUlimit, size_t);
CUresult cuCtxSynchronize(void);
CUresult cuDevicePrimaryCtxRetain(CUcontext *, CUdevice);
CUresult cuDevicePrimaryCtxRelease(CUdevice);
CUresult cuDevicePrimaryCtxReset(CUdevice);

CUresult cuModuleLoad(CUmodule *, const char *__path);
CUresult cuModuleLoadData(CUmodule *, const void *__image);
CUresult cuModuleLoadDataEx(CUmodule *, const void *__image, unsigned,
                            CUjit_option *, void **);
CUresult cuModuleUnload(CUmodule);
CUresult cuModuleGetFunction(CUfunction *, CUmodule, const char *);
CUresult cuModuleGetGlobal(CUdeviceptr *, size_t *, CUmodule, const char *);
CUresult cuFuncGetAttribute(int *, CUfunction_attribute, CUfunction);
CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute, int);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *, CUfunction,
                                                     int __threads,
                                                     size_t __shared);
CUresult cuOccupancyMaxPotentialBlockSize(int *__grid, int *__block, CUfunction,
                                          CUoccupancyB2DSize, size_t __shared,
                                          int __limit);
CUresult cuLaunchKernel(CUfunction, unsigned __grid_x, unsigned __grid_y,
                        unsigned __grid_z, unsigned __block_x,
                        unsigned __block_y, unsigned __block_z,
                        unsigned __shared, CUstream, void **__arguments,
                        void **__extra) __MYGPU_PER_THREAD(ModuleLaunchKernel);
CUresult cuLaunchCooperativeKernel(CUfunction, unsigned __grid_x,
                                   unsigned __grid_y, unsigned __grid_z,
                                   unsigned __block_x, unsigned __block_y,
                                   unsigned __block_z, unsigned __shared,
                                   CUstream, void **__arguments)
    __MYGPU_PER_THREAD(ModuleLaunchCooperativeKernel);

CUresult cuMemAlloc(CUdeviceptr *, size_t);
CUresult cuMemAllocManaged(CUdeviceptr *, size_t, unsigned __flags);
CUresult cuMemAllocHost(void **, size_t);
CUresult cuMemAllocPitch(CUdeviceptr *, size_t *__pitch, size_t __width,
                         size_t __height, unsigned __element_size);
CUresult cuMemHostAlloc(void **, size_t, unsigned __flags);
CUresult cuMemHostRegister(void *, size_t, unsigned __flags);
CUresult cuMemHostUnregister(void *);
CUresult cuMemHostGetDevicePointer(CUdeviceptr *, void *, unsigned __flags);
CUresult cuMemGetAddressRange(CUdeviceptr *, size_t *, CUdeviceptr);
CUresult cuMemFree(CUdeviceptr);
CUresult cuMemFreeHost(void *);
CUresult cuMemGetInfo(size_t *__free, size_t *__total);
CUresult cuMemcpy(CUdeviceptr, CUdeviceptr, size_t)
    __MYGPU_PER_THREAD(DriverMemcpy);
CUresult cuMemcpyAsync(CUdeviceptr, CUdeviceptr, size_t, CUstream)
    __MYGPU_PER_THREAD(DriverMemcpyAsync);
CUresult cuMemcpyHtoD(CUdeviceptr, const void *, size_t)
    __MYGPU_PER_THREAD(MemcpyHtoD);
CUresult cuMemcpyDtoH(void *, CUdeviceptr, size_t)
    __MYGPU_PER_THREAD(MemcpyDtoH);
CUresult cuMemcpyDtoD(CUdeviceptr, CUdeviceptr, size_t)
    __MYGPU_PER_THREAD(MemcpyDtoD);
CUresult cuMemcpyHtoDAsync(CUdeviceptr, const void *, size_t, CUstream)
    __MYGPU_PER_THREAD(MemcpyHtoDAsync);
CUresult cuMemcpyDtoHAsync(void *, CUdeviceptr, size_t, CUstream)
    __MYGPU_PER_THREAD(MemcpyDtoHAsync);
CUresult cuMemcpyDtoDAsync(CUdeviceptr, CUdeviceptr, size_t, CUstream)
    __MYGPU_PER_THREAD(MemcpyDtoDAsync);
CUresult cuMemsetD8(CUdeviceptr, unsigned char, size_t)
    __MYGPU_PER_THREAD(MemsetD8);
CUresult cuMemsetD16(CUdeviceptr, unsigned short, size_t)
    __MYGPU_PER_THREAD(MemsetD16);
CUresult cuMemsetD32(CUdeviceptr, unsigned, size_t)
    __MYGPU_PER_THREAD(MemsetD32);
CUresult cuMemsetD8Async(CUdeviceptr, unsigned char, size_t, CUstream)
    __MYGPU_PER_THREAD(MemsetD8Async);
CUresult cuMemsetD16Async(CUdeviceptr, unsigned short, size_t, CUstream)
    __MYGPU_PER_THREAD(MemsetD16Async);
CUresult cuMemsetD32Async(CUdeviceptr, unsigned, size_t, CUstream)
    __MYGPU_PER_THREAD(MemsetD32Async);

CUresult cuStreamCreate(CUstream *, unsigned __flags);
CUresult cuStreamDestroy(CUstream);
CUresult cuStreamQuery(CUstream) __MYGPU_PER_THREAD(StreamQuery);
CUresult cuStreamSynchronize(CUstream) __MYGPU_PER_THREAD(StreamSynchronize);
CUresult cuStreamWaitEvent(CUstream, CUevent, unsigned __flags)
    __MYGPU_PER_THREAD(StreamWaitEvent);
CUresult cuEventCreate(CUevent *, unsigned __flags);
CUresult cuEventDestroy(CUevent);
CUresult cuEventRecord(CUevent, CUstream) __MYGPU_PER_THREAD(EventRecord);
CUresult cuEventQuery(CUevent);
CUresult cuEventSynchronize(CUevent);
CUresult cuEventElapsedTime(float *, CUevent __start, CUevent __end);

#ifdef __cplusplus
}

/// CUDA 13's form.
extern "C++" inline CUresult cuCtxCreate(CUcontext *__made, decltype(nullptr),
                                         unsigned __flags, CUdevice __device) {
  return cuCtxCreate(__made, __flags, __device);
}
#endif

#endif // MYGPU_CUDA_H
