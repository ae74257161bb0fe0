//===-- mygpu_hip_calls.h - The runtime's functions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The build derives the other language's header from this one, by renaming.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_CALLS_H
#define MYGPU_HIP_CALLS_H

#pragma GCC system_header

#include "mygpu_hip_types.h"

#ifdef __cplusplus
extern "C" {
#endif

hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);
const char *hipGetErrorName(hipError_t);
const char *hipGetErrorString(hipError_t);

hipError_t hipDriverGetVersion(int *);
hipError_t hipRuntimeGetVersion(int *);
hipError_t hipGetDeviceCount(int *);
hipError_t hipGetDevice(int *);
hipError_t hipSetDevice(int);
hipError_t hipChooseDevice(int *, const hipDeviceProp_t *);
hipError_t hipGetDeviceProperties(hipDeviceProp_t *, int __device);
hipError_t hipDeviceGetAttribute(int *, hipDeviceAttribute_t, int __device);
hipError_t hipDeviceGetPCIBusId(char *, int __size, int __device);
hipError_t hipGetDeviceFlags(unsigned *);
hipError_t hipSetDeviceFlags(unsigned);
hipError_t hipDeviceGetLimit(size_t *, hipLimit_t);
hipError_t hipDeviceSetLimit(hipLimit_t, size_t);
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *);
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t);
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *);
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig);
hipError_t hipDeviceCanAccessPeer(int *, int __device, int __peer);
hipError_t hipDeviceEnablePeerAccess(int __peer, unsigned __flags);
hipError_t hipDeviceDisablePeerAccess(int __peer);
hipError_t hipDeviceGetP2PAttribute(int *, hipDeviceP2PAttr, int __device,
                                    int __peer);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);
hipError_t hipProfilerStart(void);
hipError_t hipProfilerStop(void);

hipError_t hipMalloc(void **, size_t);
hipError_t hipMallocPitch(void **, size_t *__pitch, size_t __width,
                          size_t __height);
hipError_t hipMalloc3D(hipPitchedPtr *, hipExtent);
hipError_t
hipMallocManaged(void **, size_t,
                 unsigned __flags __MYGPU_DEFAULT(hipMemAttachGlobal));
hipError_t hipMallocAsync(void **, size_t, hipStream_t)
    __MYGPU_PER_THREAD(MallocAsync);
hipError_t hipFree(void *);
hipError_t hipFreeAsync(void *, hipStream_t) __MYGPU_PER_THREAD(FreeAsync);
hipError_t hipMallocHost(void **, size_t);
hipError_t hipHostAlloc(void **, size_t, unsigned __flags);
hipError_t hipFreeHost(void *);
hipError_t hipHostRegister(void *, size_t, unsigned __flags);
hipError_t hipHostUnregister(void *);
hipError_t hipHostGetDevicePointer(void **, void *__host, unsigned __flags);
hipError_t hipHostGetFlags(unsigned *, void *__host);
hipError_t hipMemGetInfo(size_t *__free, size_t *__total);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *, const void *);
hipError_t hipMemPrefetchAsync(const void *, size_t, int __device,
                               hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemPrefetchAsync);
hipError_t hipMemAdvise(const void *, size_t, hipMemoryAdvise, int __device);
hipError_t
hipStreamAttachMemAsync(hipStream_t, void *, size_t __MYGPU_DEFAULT(0),
                        unsigned __flags __MYGPU_DEFAULT(hipMemAttachSingle))
    __MYGPU_PER_THREAD(StreamAttachMemAsync);
hipError_t hipMemRangeGetAttribute(void *__result, size_t __result_size,
                                   hipMemRangeAttribute, const void *, size_t);

hipError_t hipMemPoolCreate(hipMemPool_t *, const hipMemPoolProps *);
hipError_t hipMemPoolDestroy(hipMemPool_t);
hipError_t hipMemPoolTrimTo(hipMemPool_t, size_t);
hipError_t hipMallocFromPoolAsync(void **, size_t, hipMemPool_t, hipStream_t)
    __MYGPU_PER_THREAD(MallocFromPoolAsync);
hipError_t hipDeviceGetMemPool(hipMemPool_t *, int __device);
hipError_t hipDeviceSetMemPool(int __device, hipMemPool_t);
hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *, int __device);
hipError_t hipMemPoolGetAttribute(hipMemPool_t, hipMemPoolAttr, void *);
hipError_t hipMemPoolSetAttribute(hipMemPool_t, hipMemPoolAttr, void *);

hipError_t hipMemcpy(void *__to, const void *__from, size_t, hipMemcpyKind)
    __MYGPU_PER_THREAD(Memcpy);
hipError_t hipMemcpyAsync(void *__to, const void *__from, size_t, hipMemcpyKind,
                          hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemcpyAsync);
hipError_t hipMemcpy2D(void *__to, size_t __to_pitch, const void *__from,
                       size_t __from_pitch, size_t __width, size_t __height,
                       hipMemcpyKind) __MYGPU_PER_THREAD(Memcpy2D);
hipError_t hipMemcpy2DAsync(void *__to, size_t __to_pitch, const void *__from,
                            size_t __from_pitch, size_t __width,
                            size_t __height, hipMemcpyKind,
                            hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(Memcpy2DAsync);
hipError_t hipMemcpy3D(const hipMemcpy3DParms *) __MYGPU_PER_THREAD(Memcpy3D);
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *,
                            hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(Memcpy3DAsync);
hipError_t hipMemcpyPeer(void *__to, int, const void *__from, int, size_t)
    __MYGPU_PER_THREAD(MemcpyPeer);
hipError_t hipMemcpyPeerAsync(void *__to, int, const void *__from, int, size_t,
                              hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemcpyPeerAsync);
hipError_t hipMemset(void *, int, size_t) __MYGPU_PER_THREAD(Memset);
hipError_t hipMemsetAsync(void *, int, size_t, hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemsetAsync);
hipError_t hipMemset2D(void *, size_t __pitch, int, size_t __width,
                       size_t __height) __MYGPU_PER_THREAD(Memset2D);
hipError_t hipMemset2DAsync(void *, size_t __pitch, int, size_t __width,
                            size_t __height, hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(Memset2DAsync);
hipError_t hipMemset3D(hipPitchedPtr, int, hipExtent)
    __MYGPU_PER_THREAD(Memset3D);
hipError_t hipMemset3DAsync(hipPitchedPtr, int, hipExtent,
                            hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(Memset3DAsync);

hipError_t hipGetSymbolAddress(void **, const void *__symbol);
hipError_t hipGetSymbolSize(size_t *, const void *__symbol);
hipError_t
hipMemcpyToSymbol(const void *__symbol, const void *__from, size_t,
                  size_t __offset __MYGPU_DEFAULT(0),
                  hipMemcpyKind __MYGPU_DEFAULT(hipMemcpyHostToDevice))
    __MYGPU_PER_THREAD(MemcpyToSymbol);
hipError_t
hipMemcpyFromSymbol(void *__to, const void *__symbol, size_t,
                    size_t __offset __MYGPU_DEFAULT(0),
                    hipMemcpyKind __MYGPU_DEFAULT(hipMemcpyDeviceToHost))
    __MYGPU_PER_THREAD(MemcpyFromSymbol);
hipError_t hipMemcpyToSymbolAsync(const void *__symbol, const void *__from,
                                  size_t, size_t __offset, hipMemcpyKind,
                                  hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemcpyToSymbolAsync);
hipError_t hipMemcpyFromSymbolAsync(void *__to, const void *__symbol, size_t,
                                    size_t __offset, hipMemcpyKind,
                                    hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(MemcpyFromSymbolAsync);

hipError_t hipStreamCreate(hipStream_t *);
hipError_t hipStreamCreateWithFlags(hipStream_t *, unsigned __flags);
hipError_t hipStreamCreateWithPriority(hipStream_t *, unsigned __flags, int);
hipError_t hipDeviceGetStreamPriorityRange(int *__least, int *__greatest);
hipError_t hipStreamGetFlags(hipStream_t, unsigned *)
    __MYGPU_PER_THREAD(StreamGetFlags);
hipError_t hipStreamGetPriority(hipStream_t, int *)
    __MYGPU_PER_THREAD(StreamGetPriority);
hipError_t hipStreamDestroy(hipStream_t);
hipError_t hipStreamQuery(hipStream_t) __MYGPU_PER_THREAD(StreamQuery);
hipError_t hipStreamSynchronize(hipStream_t)
    __MYGPU_PER_THREAD(StreamSynchronize);
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t,
                              unsigned __flags __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(StreamWaitEvent);
hipError_t hipStreamAddCallback(hipStream_t, hipStreamCallback_t, void *,
                                unsigned __flags)
    __MYGPU_PER_THREAD(StreamAddCallback);
hipError_t hipLaunchHostFunc(hipStream_t, hipHostFn_t, void *)
    __MYGPU_PER_THREAD(LaunchHostFunc);

hipError_t hipEventCreate(hipEvent_t *);
hipError_t hipEventCreateWithFlags(hipEvent_t *, unsigned __flags);
hipError_t hipEventDestroy(hipEvent_t);
hipError_t hipEventRecord(hipEvent_t, hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(EventRecord);
hipError_t hipEventRecordWithFlags(hipEvent_t, hipStream_t __MYGPU_DEFAULT(0),
                                   unsigned __flags __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(EventRecordWithFlags);
hipError_t hipEventQuery(hipEvent_t);
hipError_t hipEventSynchronize(hipEvent_t);
hipError_t hipEventElapsedTime(float *, hipEvent_t __start, hipEvent_t __end);

hipError_t hipLaunchKernel(const void *, dim3 __grid, dim3 __block, void **,
                           size_t __shared __MYGPU_DEFAULT(0),
                           hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(LaunchKernel);
hipError_t hipLaunchCooperativeKernel(const void *, dim3 __grid, dim3 __block,
                                      void **,
                                      size_t __shared __MYGPU_DEFAULT(0),
                                      hipStream_t __MYGPU_DEFAULT(0))
    __MYGPU_PER_THREAD(LaunchCooperativeKernel);
hipError_t hipFuncGetAttributes(hipFuncAttributes *, const void *);
hipError_t hipFuncSetAttribute(const void *, hipFuncAttribute, int);
hipError_t hipFuncSetCacheConfig(const void *, hipFuncCache_t);
hipError_t hipFuncSetSharedMemConfig(const void *, hipSharedMemConfig);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *,
                                                        int __threads,
                                                        size_t __shared);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *, const void *, int __threads, size_t __shared, unsigned __flags);
hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t *, const void *,
                                                    int __blocks,
                                                    int __threads);
/// Serves the templates that choose a block's size.
hipError_t hipMyGPUChooseBlock(int *__grid, int *__block, const void *,
                               size_t (*__shared)(int, void *), void *,
                               int __limit);

#ifdef __cplusplus
} // extern "C"

#include "mygpu_hip_absent.h"
#include "mygpu_hip_overloads.h"
#endif

#endif // MYGPU_HIP_CALLS_H
