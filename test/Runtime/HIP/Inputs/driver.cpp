// Modules, and the rest of the driver API. It is plain C++.

#include "expect.h"
#include <hip/hip_runtime_api.h>
#include <string.h>

static void devices() {
  EQUAL(hipInit(1), 1);
  OK(hipInit(0));
  int number, minor;
  OK(hipDriverGetVersion(&number));
  TRUE(number >= 12000);
  OK(hipGetDeviceCount(&number));
  EQUAL(number, 1);
  hipDevice_t device;
  EQUAL(hipDeviceGet(&device, 1), 101);
  OK(hipDeviceGet(&device, 0));
  char name[sizeof "MyGPU"];
  OK(hipDeviceGetName(name, sizeof(name), device));
  EQUAL(strcmp(name, "MyGPU"), 0);
  OK(hipDeviceComputeCapability(&number, &minor, device));
  EQUAL(number * 10 + minor, 80);
  OK(hipDeviceGetAttribute(&number, hipDeviceAttributeWarpSize, device));
  EQUAL(number, 32);
  OK(hipDeviceCanAccessPeer(&number, device, device));
  EQUAL(number, 0);
  hipUUID id;
  OK(hipDeviceGetUuid(&id, device));
  EQUAL(strncmp(id.bytes, "MyGPU-mg100", sizeof id.bytes - 1), 0);
  size_t bytes, free, total;
  OK(hipDeviceTotalMem(&bytes, device));
  OK(hipMemGetInfo(&free, &total));
  TRUE(bytes == total && total == 4ull << 30);
}

static void contexts() {
  hipCtx_t primary, outer, inner, current;
  hipDevice_t device;
  OK(hipDevicePrimaryCtxRetain(&primary, 0));
  OK(hipCtxSetCurrent(primary));
  EQUAL(hipCtxSetCurrent((hipCtx_t)&device), 201);
  EQUAL(hipCtxDestroy(primary), 201);
  OK(hipCtxGetDevice(&device));
  EQUAL(device, 0);

  // Each takes with it what was made while it was current.
  hipDeviceptr_t kept, lost, freed;
  hipStream_t stream;
  hipEvent_t event;
  hipModule_t module;
  size_t before, after, total;
  OK(hipCtxCreate(&outer, 0, device));
  OK(hipMalloc(&kept, 8));
  OK(hipMemGetInfo(&before, &total));
  OK(hipCtxCreate(&inner, 0, device));
  OK(hipMalloc(&lost, 1 << 20));
  OK(hipMalloc(&freed, 8));
  OK(hipFree(freed));
  OK(hipStreamCreateWithFlags(&stream, 0));
  OK(hipEventCreateWithFlags(&event, 0));
  OK(hipModuleLoad(&module, "module.co"));
  OK(hipCtxPopCurrent(&current));
  TRUE(current == inner);
  OK(hipCtxPushCurrent(inner));
  OK(hipCtxDestroy(inner));
  OK(hipMemGetInfo(&after, &total));
  EQUAL(after, before);
  EQUAL(hipFree(lost), 1);
  EQUAL(hipStreamQuery(stream), 400);
  EQUAL(hipEventQuery(event), 400);
  EQUAL(hipModuleUnload(module), 1);
  EQUAL(hipCtxPushCurrent(inner), 201);
  OK(hipCtxGetCurrent(&current));
  TRUE(current == outer);
  OK(hipMemsetD8(kept, 0, 8));
  OK(hipCtxDestroy(outer));
  EQUAL(hipMemsetD8(kept, 0, 8), 1);

  OK(hipMalloc(&lost, 8));
  OK(hipDevicePrimaryCtxRelease(device));
  OK(hipDevicePrimaryCtxReset(device));
  EQUAL(hipFree(lost), 1);
  OK(hipCtxPopCurrent(nullptr));
  EQUAL(hipCtxPopCurrent(nullptr), 201);
}

static void memory() {
  hipDeviceptr_t a, b, managed;
  unsigned *pinned, host[2];
  OK(hipMalloc(&a, 8));
  OK(hipMalloc(&b, 8));
  OK(hipMallocManaged(&managed, 8, 1));
  OK(hipMallocHost((void **)&pinned, 8));
  OK(hipMemsetD32(a, 0x01020304, 2));
  OK(hipMemsetD16(a, 0x0506, 3));
  OK(hipMemsetD8(a, 7, 1));
  EQUAL(hipMemsetD32(a, 0, 3), 1);
  OK(hipMemcpyDtoD(b, a, 8));
  OK(hipMemcpyDtoH(host, b, 8));
  TRUE(host[0] == 0x05060507 && host[1] == 0x01020506);
  OK(hipMemcpyHtoD(managed, host + 1, 4));
  EQUAL(*(unsigned *)managed, host[1]);

  hipStream_t stream;
  hipEvent_t start, stop;
  OK(hipStreamCreateWithFlags(&stream, 1));
  OK(hipEventCreateWithFlags(&start, 0));
  OK(hipEventCreateWithFlags(&stop, 0));
  host[0] = 9;
  OK(hipEventRecord(start, 0));
  OK(hipStreamWaitEvent(stream, start, 0));
  OK(hipMemcpyHtoDAsync(a, host, 4, stream));
  OK(hipMemcpyDtoDAsync(b, a, 4, stream));
  OK(hipMemcpyDtoHAsync(pinned, b, 4, stream));
  OK(hipEventRecord(stop, stream));
  OK(hipEventSynchronize(stop));
  EQUAL(*pinned, 9);
  OK(hipEventQuery(stop));
  OK(hipMemsetD32Async(managed, 0x01020304, 1, stream));
  OK(hipMemsetD16Async(managed, 0x0506, 1, stream));
  OK(hipMemsetD8Async(managed, 7, 1, stream));
  OK(hipStreamSynchronize(stream));
  OK(hipStreamQuery(stream));
  EQUAL(*(unsigned *)managed, 0x01020507);
  float time;
  OK(hipEventElapsedTime(&time, start, stop));
  TRUE(time > 0);
  OK(hipEventDestroy(start));
  OK(hipStreamDestroy(stream));
  OK(hipFree(a));
  EQUAL(hipFree(a), 1);
  OK(hipFreeHost(pinned));

  hipDeviceptr_t first;
  size_t pitch, size;
  const char *text;
  EQUAL(hipMemAllocPitch(&a, &pitch, 10, 3, 2), 1);
  OK(hipMemAllocPitch(&a, &pitch, 10, 3, 4));
  OK(hipMemGetAddressRange(&first, &size, hipDeviceptr_t((char *)a + 300)));
  TRUE(first == a && pitch == 256 && size == 768);
  EQUAL(hipMemGetAddressRange(&first, &size, hipDeviceptr_t(host)), 500);

#if 1 // HIP only
  EQUAL(hipExtMallocWithFlags(&a, 4, 8), 1);
  OK(hipExtMallocWithFlags(&a, 4, hipDeviceMallocFinegrained));
  OK(hipMemsetD32(a, 0, 1));
  OK(hipDrvGetErrorName(HIP_SUCCESS, &text));
  EQUAL(strcmp(text, "hipSuccess"), 0);
  OK(hipDrvGetErrorString(hipErrorOutOfMemory, &text));
  EQUAL(strcmp(text, "out of memory"), 0);
  EQUAL(hipHostMalloc(&pinned, 4,
                      hipHostMallocCoherent | hipHostMallocNonCoherent),
        1);
  OK(hipHostMalloc(&pinned, 4, hipHostMallocMapped | hipHostMallocCoherent));
  OK(hipMemcpyWithStream(pinned, b, 4, hipMemcpyDeviceToHost,
                         hipStreamPerThread));
  EQUAL(*pinned, 9);
  OK(hipHostFree(pinned));
  EQUAL(hipHostFree(b), 1);
#else
  EQUAL(cuMemAlloc(&a, 0), CUDA_ERROR_INVALID_VALUE);
  OK(cuMemHostAlloc((void **)&pinned, 4, CU_MEMHOSTALLOC_DEVICEMAP));
  OK(cuMemHostRegister(host, 8, CU_MEMHOSTREGISTER_DEVICEMAP));
  OK(cuMemHostGetDevicePointer(&a, host, 0));
  OK(cuMemcpyAsync(a + 4, b, 4, 0));
  OK(cuMemcpy(CUdeviceptr(pinned), a + 4, 4));
  EQUAL(*pinned, 9);
  OK(cuMemHostUnregister(host));
  CUcontext context;
  OK(cuCtxCreate(&context, NULL, CU_CTX_SCHED_YIELD, 0));
  OK(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 4096));
  OK(cuCtxGetLimit(&size, CU_LIMIT_STACK_SIZE));
  EQUAL(size, 4096);
  OK(cuGetErrorName(CUDA_ERROR_NOT_FOUND, &text));
  EQUAL(strcmp(text, "CUDA_ERROR_NOT_FOUND"), 0);
  OK(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
  EQUAL(strcmp(text, "out of memory"), 0);
  EQUAL(cuGetErrorName(CUresult(998), &text), 1);
  TRUE(!text);
#endif
}

static void run(hipModule_t module) {
  hipFunction_t scale;
  EQUAL(hipModuleGetFunction(&scale, module, "absent"), 500);
  OK(hipModuleGetFunction(&scale, module, "scale"));
  hipDeviceptr_t bias, data;
  size_t size;
  EQUAL(hipModuleGetGlobal(&bias, &size, module, "absent"), 500);
  OK(hipModuleGetGlobal(&bias, &size, module, "bias"));
  EQUAL(size, 4);

  int host[] = {1, 2}, number;
  OK(hipMalloc(&data, 8));
  OK(hipMemcpyHtoD(data, host, 8));
  struct {
    char factor;
    hipDeviceptr_t data;
    double offset;
  } packed = {3, data, 10};
  void *each[] = {&packed.factor, &packed.data, &packed.offset};
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed,
                   HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  OK(hipModuleLaunchCooperativeKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, each));
  EQUAL(hipModuleLaunchCooperativeKernel(scale, 999, 1, 1, 2, 1, 1, 8, 0, each),
        720);
  OK(hipMemsetD32(bias, 0, 1));
  EQUAL(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, nullptr, extra),
        1);
  size = sizeof(packed);
  EQUAL(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, each, extra), 1);
  EQUAL(hipModuleLaunchKernel(scale, 0, 1, 1, 2, 1, 1, 8, 0, each, nullptr), 1);
  OK(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, nullptr, extra));
  OK(hipCtxSynchronize());
  OK(hipMemcpyDtoH(host, data, 8));
  TRUE(host[0] == 349 && host[1] == 358);

  OK(hipFuncGetAttribute(&number, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
                         scale));
  EQUAL(number, 1024);
  OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&number, scale, 512,
                                                        0));
  EQUAL(number, 4);
#if 1 // HIP only
  OK(hipModuleOccupancyMaxPotentialBlockSize(&host[0], &host[1], scale, 0, 0));
  TRUE(host[0] == 8 && host[1] == 1024);
#else
  auto perThread = [](int threads) { return size_t(threads) * 1024; };
  OK(cuOccupancyMaxPotentialBlockSize(&host[0], &host[1], scale, perThread, 0,
                                      0));
  TRUE(host[0] == 4 && host[1] == 96);
  EQUAL(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_NUM_REGS, nullptr), 400);
  OK(cuFuncSetAttribute(scale, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                        4));
  EQUAL(cuLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, each, nullptr), 1);
#endif
  OK(hipModuleUnload(module));
  EQUAL(hipModuleUnload(module), 1);
  EQUAL(hipModuleLaunchKernel(scale, 1, 1, 1, 2, 1, 1, 8, 0, each, nullptr),
        400);
}

int main() {
  devices();
  contexts();
  memory();

  hipModule_t module;
  EQUAL(hipModuleLoad(&module, "absent"), 301);
  EQUAL(hipModuleLoad(&module, "runtime.cu"), 200);
  EQUAL(hipModuleLoad(&module, "other.co"), 209);
  EQUAL(hipModuleLoadData(&module, "no image"), 200);
  EQUAL(hipModuleLoadData(&module, ".version 8.0"), 218);
  OK(hipModuleLoad(&module, "module.co"));
  run(module);
  static char image[1 << 16];
  TRUE(fread(image, 1, sizeof(image), fopen("module.co", "rb")));
  OK(hipModuleLoadData(&module, image));
  run(module);
  // A fault ends with its context.
  hipCtx_t context;
  hipFunction_t scale;
  long zero = 0;
  void *zeros[] = {&zero, &zero, &zero};
  OK(hipCtxCreate(&context, 0, 0));
  OK(hipModuleLoadData(&module, image));
  OK(hipModuleGetFunction(&scale, module, "scale"));
  OK(hipModuleLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 8, 0, zeros, nullptr));
  EQUAL(hipCtxSynchronize(), 700);
  OK(hipCtxDestroy(context));
  OK(hipCtxCreate(&context, 0, 0));
  OK(hipModuleLoadDataEx(&module, image, 0, nullptr, nullptr));
  run(module);
}
