/^#if 1 .. HIP only/s/1/0/
s,hip/hip_runtime_api.h,cuda.h,
s/hipCtx_t/CUcontext/g
s/hipUUID/CUuuid/g
s/hipDeviceptr_t/CUdeviceptr/g
s/hip(Device|Module|Function|Stream|Event)_t/CU\L\1/g
s/hipDeviceAttributeWarpSize/CU_DEVICE_ATTRIBUTE_WARP_SIZE/g
s/HIP_(FUNC|LAUNCH)_/CU_\1_/g
s/hipGetDeviceCount/cuDeviceGetCount/g
s/hipModule(Launch|Occupancy)/cu\1/g
s/hipMallocHost/cuMemAllocHost/g
s/hipMalloc/cuMemAlloc/g
s/hipFree/cuMemFree/g
s/CreateWithFlags/Create/g
s/hip([A-Z])/cu\1/g
