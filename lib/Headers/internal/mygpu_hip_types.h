//===-- mygpu_hip_types.h - The runtime's types ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The build derives the other language's header from this one, by renaming.
/// Both have one layout, so one library serves them.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_TYPES_H
#define MYGPU_HIP_TYPES_H

#pragma GCC system_header

typedef struct CUstream_st *hipStream_t;
typedef struct CUevent_st *hipEvent_t;
typedef struct CUmemPoolHandle_st *hipMemPool_t;

typedef void (*hipHostFn_t)(void *);
typedef void (*hipStreamCallback_t)(hipStream_t, hipError_t, void *);

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define hipStreamDefault 0
#define hipStreamNonBlocking 1

#define hipEventDefault 0
#define hipEventBlockingSync 1
#define hipEventDisableTiming 2
#define hipEventRecordDefault 0
#define hipEventRecordExternal 1
#define hipEventWaitDefault 0
#define hipEventWaitExternal 1

#define hipHostAllocDefault 0
#define hipHostAllocPortable 1
#define hipHostAllocMapped 2
#define hipHostAllocWriteCombined 4

#define hipHostRegisterDefault 0
#define hipHostRegisterPortable 1
#define hipHostRegisterMapped 2
#define hipHostRegisterReadOnly 8

#define hipMemAttachGlobal 1
#define hipMemAttachHost 2
#define hipMemAttachSingle 4

#define hipDeviceScheduleAuto 0
#define hipDeviceScheduleSpin 1
#define hipDeviceScheduleYield 2
#define hipDeviceScheduleBlockingSync 4
#define hipDeviceBlockingSync 4
#define hipDeviceScheduleMask 7
#define hipDeviceMapHost 8
#define hipDeviceLmemResizeToMax 16

#define hipOccupancyDefault 0
#define hipOccupancyDisableCachingOverride 1

#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)

typedef enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
} hipMemcpyKind;

typedef enum hipMemoryType {
  hipMemoryTypeUnregistered,
  hipMemoryTypeHost,
  hipMemoryTypeDevice,
  hipMemoryTypeManaged
} hipMemoryType;

typedef enum hipMemoryAdvise {
  hipMemAdviseSetReadMostly = 1,
  hipMemAdviseUnsetReadMostly,
  hipMemAdviseSetPreferredLocation,
  hipMemAdviseUnsetPreferredLocation,
  hipMemAdviseSetAccessedBy,
  hipMemAdviseUnsetAccessedBy
} hipMemoryAdvise;

typedef enum hipMemLocationType {
  hipMemLocationTypeInvalid,
  hipMemLocationTypeDevice,
  hipMemLocationTypeHost
} hipMemLocationType;

typedef enum hipMemPoolAttr {
  hipMemPoolReuseFollowEventDependencies = 1,
  hipMemPoolReuseAllowOpportunistic,
  hipMemPoolReuseAllowInternalDependencies,
  hipMemPoolAttrReleaseThreshold,
  hipMemPoolAttrReservedMemCurrent,
  hipMemPoolAttrReservedMemHigh,
  hipMemPoolAttrUsedMemCurrent,
  hipMemPoolAttrUsedMemHigh
} hipMemPoolAttr;

typedef enum hipMemAllocationType {
  hipMemAllocationTypeInvalid,
  hipMemAllocationTypePinned
} hipMemAllocationType;

typedef enum hipMemAllocationHandleType {
  hipMemHandleTypeNone,
  hipMemHandleTypePosixFileDescriptor
} hipMemAllocationHandleType;

typedef enum hipMemRangeAttribute {
  hipMemRangeAttributeReadMostly = 1,
  hipMemRangeAttributePreferredLocation,
  hipMemRangeAttributeAccessedBy,
  hipMemRangeAttributeLastPrefetchLocation
} hipMemRangeAttribute;

typedef enum hipDeviceP2PAttr {
  hipDevP2PAttrPerformanceRank = 1,
  hipDevP2PAttrAccessSupported,
  hipDevP2PAttrNativeAtomicSupported
} hipDeviceP2PAttr;

typedef enum hipLimit_t {
  hipLimitStackSize,
  hipLimitPrintfFifoSize,
  hipLimitMallocHeapSize,
  hipLimitDevRuntimeSyncDepth,
  hipLimitDevRuntimePendingLaunchCount,
  hipLimitMaxL2FetchGranularity,
  hipLimitPersistingL2CacheSize
} hipLimit_t;

typedef enum hipComputeMode {
  hipComputeModeDefault,
  hipComputeModeExclusive,
  hipComputeModeProhibited,
  hipComputeModeExclusiveProcess
} hipComputeMode;

typedef enum hipFuncCache_t {
  hipFuncCachePreferNone,
  hipFuncCachePreferShared,
  hipFuncCachePreferL1,
  hipFuncCachePreferEqual
} hipFuncCache_t;

typedef enum hipSharedMemConfig {
  hipSharedMemBankSizeDefault,
  hipSharedMemBankSizeFourByte,
  hipSharedMemBankSizeEightByte
} hipSharedMemConfig;

typedef enum hipFuncAttribute {
  hipFuncAttributeMaxDynamicSharedMemorySize = 8,
  hipFuncAttributePreferredSharedMemoryCarveout
} hipFuncAttribute;

enum hipSharedCarveout {
  hipSharedmemCarveoutDefault = -1,
  hipSharedmemCarveoutMaxL1 = 0,
  hipSharedmemCarveoutMaxShared = 100
};

typedef struct hipMemLocation {
  hipMemLocationType type;
  int id;
} hipMemLocation;

typedef struct hipMemPoolProps {
  hipMemAllocationType allocType;
  hipMemAllocationHandleType handleTypes;
  hipMemLocation location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned char reserved[56];
} hipMemPoolProps;

typedef enum hipAccessProperty {
  hipAccessPropertyNormal,
  hipAccessPropertyStreaming,
  hipAccessPropertyPersisting
} hipAccessProperty;

typedef enum hipLaunchAttributeID {
  hipLaunchAttributeIgnore = 0,
  hipLaunchAttributeCooperative = 2,
  hipLaunchAttributeProgrammaticStreamSerialization = 6,
  hipLaunchAttributePriority = 8
} hipLaunchAttributeID;

typedef union hipLaunchAttributeValue {
  int cooperative, priority, programmaticStreamSerializationAllowed;
} hipLaunchAttributeValue;

typedef struct hipLaunchAttribute {
  hipLaunchAttributeID id;
  hipLaunchAttributeValue val;
} hipLaunchAttribute;

typedef struct hipLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute *attrs;
  unsigned numAttrs;
} hipLaunchConfig_t;

typedef struct hipExtent {
  size_t width, height, depth;
} hipExtent;

typedef struct hipPos {
  size_t x, y, z;
} hipPos;

typedef struct hipPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
} hipPitchedPtr;

/// The arrays must be null.
typedef struct hipMemcpy3DParms {
  void *srcArray;
  hipPos srcPos;
  hipPitchedPtr srcPtr;
  void *dstArray;
  hipPos dstPos;
  hipPitchedPtr dstPtr;
  hipExtent extent;
  hipMemcpyKind kind;
} hipMemcpy3DParms;

typedef struct hipPointerAttribute_t {
  union {
    hipMemoryType type, memoryType;
  };
  int device;
  void *devicePointer, *hostPointer;
  int isManaged;
  unsigned allocationFlags;
  long __spare[8];
} hipPointerAttribute_t;

typedef struct hipFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
  int __spare[17];
} hipFuncAttributes;

typedef struct hipUUID_t {
  char bytes[16];
} hipUUID_t;

/// It has the members that either vendor has had.
typedef struct hipDeviceProp_t {
  char name[256], gcnArchName[256];
  hipUUID_t uuid;
  int major, minor, multiProcessorCount, warpSize;
  int clockRate, clockInstructionRate, memoryClockRate, memoryBusWidth;
  int singleToDoublePrecisionPerfRatio;

  size_t totalGlobalMem, totalConstMem, memPitch;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, reservedSharedMemPerBlock;
  size_t sharedMemPerMultiprocessor, maxSharedMemoryPerMultiProcessor;
  int l2CacheSize, regsPerBlock, regsPerMultiprocessor;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;

  int canMapHostMemory, canUseHostPointerForRegisteredMem;
  int hostRegisterSupported, unifiedAddressing, memoryPoolsSupported;
  int managedMemory, concurrentManagedAccess, directManagedMemAccessFromHost;
  int globalL1CacheSupported, localL1CacheSupported;
  int deviceOverlap, asyncEngineCount, streamPrioritiesSupported;
  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  struct {
    unsigned hasGlobalInt32Atomics : 1, hasGlobalInt64Atomics : 1;
    unsigned hasSharedInt32Atomics : 1, hasSharedInt64Atomics : 1;
    unsigned hasGlobalFloatAtomicExch : 1, hasSharedFloatAtomicExch : 1;
    unsigned hasFloatAtomicAdd : 1, hasDoubles : 1, has3dGrid : 1;
    unsigned hasWarpVote : 1, hasWarpBallot : 1, hasWarpShuffle : 1;
    unsigned hasFunnelShift : 1, hasThreadFenceSystem : 1;
    unsigned hasSyncThreadsExt : 1;
    unsigned hasSurfaceFuncs : 1, hasDynamicParallelism : 1;
  } arch;

  // These are zero, except concurrentKernels.
  int computeMode, concurrentKernels, kernelExecTimeoutEnabled, integrated;
  int ECCEnabled, tccDriver, pciBusID, pciDeviceID, pciDomainID;
  int isMultiGpuBoard, multiGpuBoardGroupID, isLargeBar, asicRevision, gcnArch;
  int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;
  int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
  int hostNativeAtomicSupported, computePreemptionSupported;
  int persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  int maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3];
  int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTexture2DLinear[3];
  int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
  int __spare[64];
} hipDeviceProp_t;

static __inline__ hipExtent make_hipExtent(size_t __w, size_t __h, size_t __d) {
  hipExtent __made = {__w, __h, __d};
  return __made;
}

static __inline__ hipPos make_hipPos(size_t __x, size_t __y, size_t __z) {
  hipPos __made = {__x, __y, __z};
  return __made;
}

static __inline__ hipPitchedPtr make_hipPitchedPtr(void *__ptr, size_t __pitch,
                                                   size_t __x, size_t __y) {
  hipPitchedPtr __made = {__ptr, __pitch, __x, __y};
  return __made;
}

#endif // MYGPU_HIP_TYPES_H
