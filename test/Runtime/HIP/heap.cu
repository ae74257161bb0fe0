// malloc, free, new and delete in kernels.
// RUN: mygpu-cc -I %S/Inputs %s -o %t
// RUN: %t && env MYGPU_SHUFFLE=1 %t && env MYGPU_TIMING=1 %t
// RUN: mygpu-cc -I %S/Inputs -O0 %s -o %t.mgo
// RUN: mygpu-run %t.mgo alone --grid 1 --block 1 | FileCheck %s
// CHECK: 9 MiB: 1, 11 MiB: 0
// RUN: mygpu-cc -I %S/Inputs -mcpu=mg16 %s -o %t && env MYGPU_PROCESSOR=mg16 %t
// RUN: mygpu-cc -I %S/Inputs -mcpu=mg64 %s -o %t && env MYGPU_PROCESSOR=mg64 %t

#include "expect.h"

constexpr size_t MiB = 1 << 20;
constexpr int blocks = 8, threads = 96, all = blocks * threads;

__managed__ int wrong, granted;
__device__ unsigned char *kept[all];

__device__ int self() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int sizeFor(int owner, int round) { return (owner * 37 + round * 101) % 211; }

// Each round frees what another thread got in the last, while others allocate.
__global__ void churn(int round) {
  int last = (self() + 33) % all;
  for (int parity = 0; parity < 2; ++parity) {
    unsigned char *brief = (unsigned char *)malloc(sizeFor(self(), parity));
    memset(brief, 0xff, sizeFor(self(), parity));
    free(brief);
  }
  unsigned char *&slot = kept[(self() + 33 * round) % all];
  for (int i = 0; round && i < sizeFor(last, round - 1); ++i)
    if (slot[i] != (unsigned char)last)
      wrong = __LINE__;
  free(slot);
  size_t alignment = size_t(1) << self() % 9;
  slot = (unsigned char *)__nv_aligned_device_malloc(sizeFor(self(), round), alignment);
  if (!slot || size_t(slot) % max(alignment, size_t(16)))
    wrong = __LINE__;
  memset(slot, self(), sizeFor(self(), round));
}

__device__ bool fits(size_t bytes) {
  volatile char *block = (char *)malloc(bytes);
  if (block)
    block[0] = block[bytes - 1] = 1;
  free((void *)block);
  return block;
}

__global__ void ask(size_t bytes) { granted = fits(bytes); }
extern "C" __global__ void alone() {
  printf("9 MiB: %d, 11 MiB: %d\n", fits(9 * MiB), fits(11 * MiB));
}

__global__ void take(size_t bytes) {
  kept[self()] = (unsigned char *)malloc(bytes);
  atomicAdd(&granted, kept[self()] != nullptr);
}
__global__ void giveBack() { free(kept[(self() + 1) % all]); }

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};
struct Strip : Shape {
  int length, *cells;
  __device__ Strip(int length) : length(length), cells(new int[length]()) { cells[0] = 1; }
  __device__ ~Strip() { delete[] cells, atomicAdd(&granted, 1); }
  __device__ int area() const { return length + cells[0] + cells[length - 1]; }
};
__device__ Shape *shapes[32];

__global__ void create() { shapes[threadIdx.x] = new Strip(threadIdx.x + 2); }
__global__ void destroy() {
  if (shapes[threadIdx.x]->area() != threadIdx.x + 3)
    wrong = __LINE__;
  delete shapes[threadIdx.x];
}

bool grants(size_t bytes) {
  ask<<<1, 1>>>(bytes);
  OK(cudaDeviceSynchronize());
  return granted;
}

int takeAll(size_t bytes) {
  granted = 0;
  take<<<blocks, threads>>>(bytes);
  giveBack<<<blocks, threads>>>();
  OK(cudaDeviceSynchronize());
  return granted;
}

int main() {
  size_t limit;
  OK(cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize));
  EQUAL(limit, 8 * MiB);
  TRUE(grants(5 * MiB) && grants(8 * MiB) && !grants(11 * MiB) && !grants(~size_t(0)));
  EQUAL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 * MiB), 1);

  for (int round = 0; round < 3; ++round)
    churn<<<blocks, threads>>>(round);
  OK(cudaDeviceSynchronize());
  granted = 0;
  create<<<1, 32>>>();
  destroy<<<1, 32>>>();
  OK(cudaDeviceSynchronize());
  EQUAL(wrong, 0);
  EQUAL(granted, 32);

  OK(cudaDeviceReset());
  EQUAL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, ~size_t(0)), 1);
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 * MiB));
  TRUE(grants(64 * MiB));
  // A heap that was used up serves as many again, and smaller blocks too.
  int most = takeAll(MiB);
  TRUE(most >= 64 && most < 80);
  EQUAL(takeAll(MiB), most);
  TRUE(takeAll(MiB / 2) >= 2 * most);

  // To free twice is a fault.
  giveBack<<<blocks, threads>>>();
  EQUAL(cudaDeviceSynchronize(), 719);
}
