// The functions that HIP and CUDA's runtime share.

#include "expect.h"
#include <atomic>
#include <hip/hip_runtime.h>
#include <thread>
#include <vector>

__device__ int counters[4] = {1, 2, 3, 4};
__constant__ int step;
__managed__ int shared = 7;

__global__ void add(int *data, int amount) { data[threadIdx.x] += amount; }
__global__ void count() { counters[threadIdx.x] += step; }
__global__ void twice(int *alias) {
  *alias += 1;
  shared *= 2;
}
__global__ void __launch_bounds__(128) bounded(int *data) {
  __shared__ int fixed[256];
  extern __shared__ int more[];
  fixed[threadIdx.x] = more[20000 + threadIdx.x] = 3;
  __syncthreads();
  *data = fixed[0] + more[20000];
}
__global__ void insist(int value) { assert(value == 1); }
__global__ void trap() { abort(); }

__device__ __noinline__ int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return (depth ? descend(depth - 1) : 0) + frame[depth % 64];
}
__global__ void recurse(int *data) { *data = descend(*data); }

static int fetch(const int *pointer) {
  int value;
  OK(hipMemcpy(&value, pointer, 4, hipMemcpyDeviceToHost));
  return value;
}

// Holds a stream back until it is opened.
struct Gate {
  std::atomic<bool> isOpen{false};

  explicit Gate(hipStream_t stream) {
    auto hold = [](void *self) {
      while (!static_cast<Gate *>(self)->isOpen)
        std::this_thread::yield();
    };
    OK(hipLaunchHostFunc(stream, hold, this));
  }
};

static void devices() {
  int count, number;
  OK(hipGetDeviceCount(&count));
  EQUAL(count, 1);
  OK(hipSetDevice(0));
  OK(hipGetDevice(&number));
  EQUAL(number, 0);
  OK(hipRuntimeGetVersion(&number));
  OK(hipDriverGetVersion(&count));
  TRUE(count >= number && number >= 12000);

  hipDeviceProp_t p;
  EQUAL(hipGetDeviceProperties(&p, 1), 101);
  OK(hipGetDeviceProperties(&p, 0));
  EQUAL(strcmp(p.name, "MyGPU mg100"), 0);
  TRUE(p.warpSize == 32 && p.multiProcessorCount == 4 && p.major == 8 && p.clockRate == 1000000);
  TRUE(p.maxThreadsPerMultiProcessor == 2048 && p.sharedMemPerBlock == 98304 && p.managedMemory);
  OK(hipChooseDevice(&number, &p));
  EQUAL(number, 0);
  OK(hipDeviceGetAttribute(&number, hipDeviceAttributeMaxBlockDimZ, 0));
  EQUAL(number, 64);
  EQUAL(hipDeviceGetAttribute(&number, hipDeviceAttribute_t(0), 0), 1);
  char id[16];
  OK(hipDeviceGetPCIBusId(id, sizeof(id), 0));
  EQUAL(strlen(id), 12);

  unsigned flags;
  EQUAL(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield), 1);
  OK(hipSetDeviceFlags(hipDeviceScheduleBlockingSync));
  OK(hipGetDeviceFlags(&flags));
  EQUAL(flags, 4 | 8);
  hipFuncCache_t cache;
  OK(hipDeviceSetCacheConfig(hipFuncCachePreferL1));
  OK(hipDeviceGetCacheConfig(&cache));
  EQUAL(cache, 2);
  hipSharedMemConfig banks;
  OK(hipDeviceSetSharedMemConfig(hipSharedMemBankSizeEightByte));
  OK(hipDeviceGetSharedMemConfig(&banks));
  EQUAL(banks, hipSharedMemBankSizeFourByte);
  OK(hipDeviceCanAccessPeer(&number, 0, 0));
  EQUAL(number, 0);
  EQUAL(hipDeviceEnablePeerAccess(0, 0), 101);
  EQUAL(hipDeviceDisablePeerAccess(0), 705);
  EQUAL(hipDeviceGetP2PAttribute(&number, hipDevP2PAttrAccessSupported, 0, 0), 101);
  OK(hipProfilerStart());
  OK(hipProfilerStop());
}

static void errors() {
  EQUAL(hipSetDevice(-1), 101);
  OK(hipSetDevice(0));
  std::thread([] { OK(hipPeekAtLastError()); }).join();
  EQUAL(hipPeekAtLastError(), 101);
  EQUAL(hipGetLastError(), 101);
  OK(hipGetLastError());
  EQUAL(strcmp(hipGetErrorName(hipErrorNotReady), "hipErrorNotReady"), 0);
  EQUAL(strcmp(hipGetErrorString(hipSuccess), "no error"), 0);
  EQUAL(strcmp(hipGetErrorString(hipError_t(998)), "unrecognized error code"), 0);
}

static void allocations() {
  size_t before, after, total;
  int *device, *pinned, *managed, *alias, own[4] = {};
  OK(hipMemGetInfo(&before, &total));
  OK(hipMalloc(&device, 1 << 20));
  OK(hipMemGetInfo(&after, &total));
  TRUE(before - after == 1 << 20 && (size_t)device % 256 == 0);
  EQUAL(hipMalloc(&alias, total + 1), 2);
  EQUAL(hipMalloc(&alias, SIZE_MAX), 2);
  EQUAL(hipMallocManaged(&alias, SIZE_MAX), 2);
  EQUAL(hipMalloc(nullptr, 4), 1);
  OK(hipMalloc(&alias, 0));
  TRUE(!alias);
  EQUAL(hipMallocManaged(&managed, 0), 1);
  EQUAL(hipMallocManaged(&managed, 4, 0), 1);
  OK(hipMallocManaged(&managed, 16));
  OK(hipHostAlloc(&pinned, 4, hipHostAllocMapped));
  unsigned flags;
  OK(hipHostGetFlags(&flags, pinned));
  EQUAL(flags, 2);
  EQUAL(hipHostGetDevicePointer(&alias, own, 0), 1);
  OK(hipHostGetDevicePointer(&alias, pinned, 0));

  hipPointerAttribute_t a;
  void *ofEachType[] = {own, pinned, device + 1, managed + 3};
  for (int type = 0; type < 4; type++) {
    OK(hipPointerGetAttributes(&a, ofEachType[type]));
    EQUAL(a.type, type);
    TRUE(a.devicePointer == (type ? ofEachType[type] : nullptr));
    TRUE(a.hostPointer == (type != 2 ? ofEachType[type] : nullptr));
  }
  OK(hipHostRegister(own, sizeof(own), hipHostRegisterMapped));
  EQUAL(hipHostRegister(own + 1, 4, 0), 712);

  OK(hipMemPrefetchAsync(managed, 16, hipCpuDeviceId));
  OK(hipMemPrefetchAsync(managed, 16, hipMemLocation{hipMemLocationTypeDevice, 0}, 0));
  EQUAL(hipMemPrefetchAsync(managed, 16, 1), 101);
  EQUAL(hipMemPrefetchAsync(device, 16, 0), 1);
  OK(hipMemAdvise(managed, 16, hipMemAdviseSetReadMostly, 5));
  EQUAL(hipMemAdvise(managed, 16, hipMemAdviseSetAccessedBy, 5), 101);
  OK(hipStreamAttachMemAsync(0, managed, 0, hipMemAttachGlobal));
  EQUAL(hipStreamAttachMemAsync(0, pinned), 1);

  *pinned = *managed = *own = 1;
  for (int *reached : {alias, managed, own})
    add<<<1, 1>>>(reached, 2);
  OK(hipDeviceSynchronize());
  TRUE(*pinned == 3 && *managed == 3 && *own == 3);

  OK(hipHostUnregister(own));
  EQUAL(hipHostUnregister(own), 713);
  EQUAL(hipFree(device + 1), 1);
  EQUAL(hipFree(pinned), 1);
  EQUAL(hipFreeHost(device), 1);
  OK(hipFree(nullptr));
  OK(hipFreeHost(pinned));
  OK(hipFree(managed));
  add<<<1, 32>>>(device, 1);
  OK(hipFree(device));
  EQUAL(hipFree(device), 1);
  OK(hipMemGetInfo(&after, &total));
  EQUAL(after, before);
}

static uint64_t amount(hipMemPool_t pool, hipMemPoolAttr which) {
  uint64_t bytes;
  OK(hipMemPoolGetAttribute(pool, which, &bytes));
  return bytes;
}

static void pools() {
  hipMemPool_t usual, pool, current;
  uint64_t five = 5, zero = 0;
  int *a, *b, *c, allowed = 0;
  OK(hipDeviceGetDefaultMemPool(&usual, 0));
  OK(hipMemPoolSetAttribute(usual, hipMemPoolAttrReleaseThreshold, &five));
  EQUAL(amount(usual, hipMemPoolAttrReleaseThreshold), 5);
  OK(hipMemPoolSetAttribute(usual, hipMemPoolReuseAllowOpportunistic, &allowed));
  OK(hipMemPoolGetAttribute(usual, hipMemPoolReuseFollowEventDependencies, &allowed));
  EQUAL(allowed, 1);
  OK(hipMemPoolGetAttribute(usual, hipMemPoolReuseAllowOpportunistic, &allowed));
  EQUAL(allowed, 0);
  EQUAL(hipMemPoolDestroy(usual), 1);

  hipMemPoolProps wanted = {};
  EQUAL(hipMemPoolCreate(&pool, &wanted), 1);
  wanted.allocType = hipMemAllocationTypePinned;
  wanted.location = {hipMemLocationTypeDevice, 0};
  wanted.maxSize = 1000;
  OK(hipMemPoolCreate(&pool, &wanted));
  OK(hipMallocAsync(&a, 400, pool, 0));
  OK(hipDeviceSetMemPool(0, pool));
  OK(hipMallocAsync(&b, 500, 0));
  EQUAL(hipMallocFromPoolAsync(&c, 200, pool, 0), 2);
  OK(hipFreeAsync(b, 0));
  OK(hipMemPoolTrimTo(pool, 0));
  EQUAL(amount(pool, hipMemPoolAttrUsedMemCurrent), 400);
  EQUAL(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &zero), 1);
  EQUAL(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &five), 1);
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &zero));
  EQUAL(amount(pool, hipMemPoolAttrUsedMemHigh), 400);
  EQUAL(amount(pool, hipMemPoolAttrReservedMemHigh), 900);

  OK(hipMemPoolDestroy(pool));
  EQUAL(hipMemPoolTrimTo(pool, 0), 1);
  OK(hipDeviceGetMemPool(&current, 0));
  TRUE(current == usual);
  OK(hipMemset(a, 0, 400));
  add<<<1, 100>>>(a, 3);
  EQUAL(fetch(a + 99), 3);
  OK(hipFree(a));
}

static void hints() {
  const size_t page = 4096;
  char *managed;
  int found[3];
  OK(hipMallocManaged(&managed, 2 * page));
  auto ask = [&](hipMemRangeAttribute which, size_t size) {
    OK(hipMemRangeGetAttribute(found, 4, which, managed, size));
    return *found;
  };
  EQUAL(ask(hipMemRangeAttributeLastPrefetchLocation, 1), -2);
  OK(hipMemPrefetchAsync(managed, 2 * page, hipCpuDeviceId));
  OK(hipMemAdvise(managed, 1, hipMemAdviseSetReadMostly, 0));
  OK(hipMemAdvise(managed, page, hipMemAdviseSetPreferredLocation, 0));
  OK(hipMemAdvise(managed, page + 1, hipMemAdviseSetAccessedBy, 0));
  EQUAL(ask(hipMemRangeAttributeLastPrefetchLocation, 2 * page), -1);
  EQUAL(ask(hipMemRangeAttributeReadMostly, page), 1);
  EQUAL(ask(hipMemRangeAttributeReadMostly, page + 1), 0);
  EQUAL(ask(hipMemRangeAttributePreferredLocation, page), 0);
  EQUAL(ask(hipMemRangeAttributePreferredLocation, page + 1), -2);
  OK(hipMemRangeGetAttribute(found, 12, hipMemRangeAttributeAccessedBy, managed, 2 * page));
  TRUE(found[0] == 0 && found[1] == -2 && found[2] == -2);
  EQUAL(hipMemRangeGetAttribute(found, 8, hipMemRangeAttributeReadMostly, managed, 1), 1);
  EQUAL(hipMemRangeGetAttribute(found, 4, hipMemRangeAttributeReadMostly, managed + 1, 2 * page), 1);
  OK(hipFree(managed));
}

static void copies() {
  int *a, *b, host[2] = {5, 6};
  OK(hipMalloc(&a, 8));
  OK(hipMalloc(&b, 8));
  OK(hipMemcpy(a, host, 8, hipMemcpyDefault));
  OK(hipMemcpyPeer(b, 0, a, 0, 8));
  OK(hipMemset(a, 0x101, 3));
  OK(hipMemcpyPeerAsync(b, 0, a, 0, 4));
  TRUE(fetch(b) == 0x010101 && fetch(b + 1) == 6);
  EQUAL(hipMemcpyPeer(b, 1, a, 0, 8), 101);
  EQUAL(hipMemcpy(a + 1, host, 8, hipMemcpyHostToDevice), 1);
  EQUAL(hipMemcpy(host, a, 8, hipMemcpyHostToDevice), 1);
  EQUAL(hipMemcpy(nullptr, a, 8, hipMemcpyDeviceToHost), 1);
  EQUAL(hipMemcpy(a, host, 8, hipMemcpyKind(7)), 21);
  EQUAL(hipMemset(a, 0, 9), 1);
  EQUAL(hipMemset(host, 0, 4), 1);
  OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyDefault));
  OK(hipFree(b));
  EQUAL(hipMemcpy(host, b, 4, hipMemcpyDefault), 1);

  char *rows, text[] = "abcdefghi";
  size_t pitch;
  OK(hipMallocPitch(&rows, &pitch, 3, 3));
  EQUAL(pitch, 256);
  OK(hipMemcpy2DAsync(rows, pitch, text, 3, 3, 3, hipMemcpyHostToDevice));
  OK(hipMemset2D(rows + 1, pitch, '-', 1, 3));
  OK(hipMemset2DAsync(rows + pitch + 1, pitch, '+', 2, 1));
  OK(hipMemcpy2D(text, 3, rows, pitch, 3, 3, hipMemcpyDeviceToHost));
  EQUAL(strcmp(text, "a-cd++g-i"), 0);
  EQUAL(hipMemcpy2D(text, 2, rows, pitch, 3, 3, hipMemcpyDeviceToHost), 12);
  EQUAL(hipMemcpy2D(text, 1, rows, pitch, 1, 4, hipMemcpyDeviceToHost), 1);

  hipPitchedPtr cube;
  char flat[] = "12345678";
  OK(hipMalloc3D(&cube, make_hipExtent(2, 2, 2)));
  OK(hipMemset3D(cube, '.', make_hipExtent(2, 2, 2)));
  OK(hipMemset3DAsync(cube, '*', make_hipExtent(1, 1, 2)));
  hipMemcpy3DParms copy = {};
  copy.srcPtr = make_hipPitchedPtr(flat, 2, 2, 2);
  copy.dstPtr = cube;
  copy.dstPos = make_hipPos(1, 1, 0);
  copy.extent = make_hipExtent(1, 1, 2);
  copy.kind = hipMemcpyDefault;
  OK(hipMemcpy3DAsync(&copy));
  std::swap(copy.srcPtr, copy.dstPtr);
  copy.extent = make_hipExtent(2, 2, 2);
  EQUAL(hipMemcpy3D(&copy), 1);
  copy.dstPos = {};
  OK(hipMemcpy3D(&copy));
  EQUAL(strcmp(flat, "*..1*..5"), 0);
}

static void symbols() {
  int host[4] = {10}, *address;
  size_t size;
  OK(hipMemcpyToSymbol(step, host, 4));
  OK(hipMemcpyToSymbolAsync(counters, host, 4, 12));
  count<<<1, 4>>>();
  OK(hipMemcpyFromSymbol(host, counters, 16));
  TRUE(host[0] == 11 && host[2] == 13 && host[3] == 20);
  OK(hipMemcpyFromSymbolAsync(host, counters, 4, 4));
  EQUAL(host[0], 12);
  OK(hipGetSymbolSize(&size, counters));
  EQUAL(size, 16);
  OK(hipGetSymbolAddress((void **)&address, counters));
  EQUAL(fetch(address + 3), 20);
  EQUAL(hipFree(address), 1);
  EQUAL(hipMemcpyToSymbol(counters, host, 16, 4), 1);
  EQUAL(hipMemcpyToSymbol(counters, host, 4, 0, hipMemcpyDeviceToHost), 21);
  EQUAL(hipGetSymbolSize(&size, host), 13);

  shared += 1;
  twice<<<1, 1>>>(&shared);
  OK(hipMemcpyFromSymbol(host, shared, 4));
  TRUE(shared == 18 && host[0] == 18);
}

static void streams() {
  hipStream_t held, free, urgent;
  int least, greatest, priority, *data, *seen;
  unsigned flags;
  OK(hipStreamCreate(&held));
  EQUAL(hipStreamCreateWithFlags(&free, 2), 1);
  OK(hipStreamCreateWithFlags(&free, hipStreamNonBlocking));
  OK(hipStreamGetFlags(free, &flags));
  EQUAL(flags, 1);
  OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
  OK(hipStreamCreateWithPriority(&urgent, hipStreamNonBlocking, -99));
  OK(hipStreamGetPriority(urgent, &priority));
  TRUE(priority == greatest && greatest < least);
  hipEvent_t copied, start, stop;
  OK(hipEventCreateWithFlags(&copied, hipEventDisableTiming));
  OK(hipEventCreate(&start));
  OK(hipEventCreate(&stop));
  OK(hipMallocHost((void **)&seen, 8));
  float time;
  OK(hipEventQuery(start));
  EQUAL(hipEventElapsedTime(&time, start, stop), 400);
  EQUAL(hipEventRecordWithFlags(start, held, 2), 1);
  hipGetLastError();

  Gate gate(held);
  int pageable = 40;
  OK(hipEventRecord(start, held));
  OK(hipMallocAsync(&data, 4, held));
  OK(hipMemcpyAsync(data, &pageable, 4, hipMemcpyHostToDevice, held));
  pageable = 0;
  OK(hipEventRecordWithFlags(copied, held, hipEventRecordExternal));
  OK(hipStreamWaitEvent(urgent, copied, hipEventWaitExternal));
  add<<<1, 1, 0, urgent>>>(data, 2);
  OK(hipMemcpyAsync(seen, data, 4, hipMemcpyDeviceToHost, urgent));
  OK(hipFreeAsync(data, urgent));
  auto note = [](hipStream_t, hipError_t status, void *seen) {
    *(int *)seen += 100 + status;
    EQUAL(hipDeviceSynchronize(), 800);
  };
  OK(hipStreamAddCallback(urgent, note, seen, 0));
  OK(hipEventRecord(stop, urgent));

  // Only a stream that does not block gets past the legacy stream and the gate.
  OK(hipMemsetAsync(seen + 1, 2, 4));
  OK(hipMemsetAsync(seen + 1, 1, 4, hipStreamPerThread));
  OK(hipMemsetAsync(seen + 1, 0, 4, free));
  OK(hipStreamSynchronize(free));
  EQUAL(seen[1], 0);
  for (hipStream_t waiting : {held, urgent, hipStream_t(0), hipStreamPerThread})
    EQUAL(hipStreamQuery(waiting), 600);
  EQUAL(hipEventQuery(copied), 600);
  EQUAL(hipEventElapsedTime(&time, start, stop), 600);
  OK(hipGetLastError());
  OK(hipStreamDestroy(held));
  EQUAL(hipStreamQuery(held), 400);
  EQUAL(hipStreamDestroy(0), 400);

  gate.isOpen = true;
  OK(hipEventSynchronize(stop));
  EQUAL(seen[0], 142);
  OK(hipDeviceSynchronize());
  EQUAL(seen[1], 0x01010101);
  OK(hipEventElapsedTime(&time, start, stop));
  TRUE(time > 0 && time < 0.01);
  EQUAL(hipEventElapsedTime(&time, start, copied), 400);
  OK(hipEventDestroy(start));
  OK(hipEventDestroy(stop));
  EQUAL(hipEventDestroy(stop), 400);
}

static void launches() {
  int *data, amount = 5, blocks, threads;
  OK(hipMallocManaged(&data, 4));
  *data = 0;
  void *arguments[] = {&data, &amount};
  OK(hipLaunchKernel(add, 1, 1, arguments));
  EQUAL(fetch(data), 5);
  hipLaunchConfig_t how = {1, 1};
  OK(hipLaunchKernelEx(&how, add, data, 2.5));
  EQUAL(fetch(data), 7);
  OK(hipLaunchCooperativeKernel(add, 1, 1, arguments));
  EQUAL(fetch(data), 12);
  EQUAL(hipLaunchKernel(fetch, 1, 1, arguments), 98);
  add<<<1, 2048>>>(data, 1);
  EQUAL(hipGetLastError(), 9);
  EQUAL(hipLaunchKernel(add, 0, 1, arguments), 9);
  EQUAL(hipLaunchKernel(add, dim3(1, 65536), 1, arguments), 9);
  EQUAL(hipLaunchKernel(add, 1, dim3(1, 1, 65), arguments), 9);
  EQUAL(hipLaunchKernel(add, 1, 1, arguments, 1 << 20), 1);
  EQUAL(hipLaunchKernel(bounded, 1, 256, arguments), 701);

  hipFuncAttributes a;
  const auto most = hipFuncAttributeMaxDynamicSharedMemorySize;
  EQUAL(hipFuncSetAttribute(bounded, most, 98304), 1);
  OK(hipFuncSetAttribute(bounded, most, 90000));
  OK(hipFuncSetAttribute(bounded, hipFuncAttributePreferredSharedMemoryCarveout, 50));
  OK(hipFuncSetCacheConfig(bounded, hipFuncCachePreferShared));
  OK(hipFuncSetSharedMemConfig(bounded, hipSharedMemBankSizeFourByte));
  OK(hipFuncGetAttributes(&a, bounded));
  TRUE(a.maxThreadsPerBlock == 128 && a.sharedSizeBytes == 1024 && a.numRegs > 0);
  TRUE(a.maxDynamicSharedSizeBytes == 90000 && a.preferredShmemCarveout == 50);
  EQUAL(hipLaunchKernel(bounded, 1, 32, arguments, 90001), 1);
  OK(hipLaunchKernel(bounded, 1, 32, arguments, 90000));
  EQUAL(fetch(data), 6);

  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 256, 0));
  EQUAL(blocks, 8);
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, add, 256, 40000, 0));
  EQUAL(blocks, 2);
  OK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded));
  TRUE(blocks == 64 && threads == 128);
  OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, add, [](int n) { return n * 1024; }));
  TRUE(blocks == 4 && threads == 96);

  OK(hipOccupancyMaxPotentialBlockSizeWithFlags(&blocks, &threads, add, 0, 512, hipOccupancyDefault));
  TRUE(blocks == 16 && threads == 512);

  size_t limit;
  OK(hipOccupancyAvailableDynamicSMemPerBlock(&limit, bounded, 2, 128));
  EQUAL(limit, 49152 - 1024);
  EQUAL(hipOccupancyAvailableDynamicSMemPerBlock(&limit, add, 3, 1024), 1);
  EQUAL(hipDeviceSetLimit(hipLimitDevRuntimeSyncDepth, 2), 215);
  OK(hipDeviceGetLimit(&limit, hipLimitPrintfFifoSize));
  EQUAL(limit, 4 << 20);
  OK(hipDeviceSetLimit(hipLimitStackSize, 100000));
  OK(hipDeviceGetLimit(&limit, hipLimitStackSize));
  EQUAL(limit, 100000);
  *data = 200;
  recurse<<<1, 1>>>(data);
  EQUAL(fetch(data), 20100);
}

static void threads() {
  std::vector<std::thread> all;
  for (int number = 0; number < 4; number++)
    all.emplace_back([number] {
      for (int round = 0; round < 20; round++) {
        int *data;
        OK(hipMalloc(&data, 4));
        OK(hipMemsetAsync(data, 0, 4, hipStreamPerThread));
        add<<<1, 1, 0, hipStreamPerThread>>>(data, number + round);
        EQUAL(fetch(data), number + round);
        OK(hipFree(data));
      }
    });
  for (std::thread &one : all)
    one.join();
}

// A fault shows at the next synchronizing call, and stays until a reset.
template <typename Launch> static void fault(int code, Launch launch) {
  int *data, status = -1;
  OK(hipDeviceReset());
  OK(hipMalloc(&data, 8));
  launch(data);
  OK(hipGetLastError());
  OK(hipStreamAddCallback(0, [](hipStream_t, hipError_t e, void *p) { *(int *)p = e; }, &status, 0));
  OK(hipLaunchHostFunc(0, [](void *) { abort(); }, nullptr));
  EQUAL(hipStreamSynchronize(0), code);
  EQUAL(status, code);
  EQUAL(hipGetLastError(), code);
  EQUAL(hipGetLastError(), code);
  EQUAL(hipMalloc(&data, 8), code);
}

int main() {
  devices();
  errors();
  allocations();
  pools();
  hints();
  copies();
  symbols();
  streams();
  launches();
  threads();
  fault(700, [](int *data) { add<<<1, 3>>>(data, 1); });
  fault(716, [](int *data) { add<<<1, 1>>>((int *)((char *)data + 1), 1); });
  fault(710, [](int *) { insist<<<1, 1>>>(0); });
  fault(719, [](int *) { trap<<<1, 1>>>(); });
#ifndef __HIP__
  EQUAL(cudaThreadSynchronize(), 719);
  OK(cudaThreadExit());
  size_t limit;
  cudaFuncCache cache;
  OK(cudaThreadSetLimit(cudaLimitStackSize, 2048));
  OK(cudaThreadGetLimit(&limit, cudaLimitStackSize));
  OK(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
  OK(cudaThreadGetCacheConfig(&cache));
  TRUE(limit == 2048 && cache == 1);
#endif

  int first;
  OK(hipDeviceReset());
  OK(hipMemcpyFromSymbol(&first, counters, 4));
  EQUAL(first, 1);
}
