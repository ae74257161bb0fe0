// Freed memory serves any size again, whatever the order in which threads run.
// RUN: mygpu-cc -I %S/Inputs -O2 %s -o %t
// RUN: %t && env MYGPU_SHUFFLE=1 %t && env MYGPU_TIMING=1 %t
// RUN: mygpu-cc -I %S/Inputs -O0 %s -o %t && %t
// RUN: mygpu-cc -I %S/Inputs -mcpu=mg16 %s -o %t && env MYGPU_PROCESSOR=mg16 %t

#include "expect.h"
#include <hip/hip_runtime.h>

constexpr size_t KiB = 1 << 10, heap = 512 * KiB;
constexpr int blocks = 8, threads = 128, all = blocks * threads;

__managed__ int served, wrong;
__device__ int *kept[2][all];

__device__ int self() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void take(int row, size_t bytes) {
  int *block = kept[row][self()] = (int *)malloc(bytes);
  if (block) {
    block[0] = block[bytes / 4 - 1] = self();
    atomicAdd(&served, 1);
  }
}

__global__ void giveBack(int row, int step) {
  if (self() % step)
    return;
  int *&block = kept[row][self()];
  if (block && *block != self())
    wrong = __LINE__;
  free(block);
  block = nullptr;
}

// The shuffle puts all that is before it in lockstep.
__global__ void churn() {
  for (int round = 0; round < 4; ++round) {
    int words = 1 + (self() * 37 + round * 101) % 60;
    volatile int *block = nullptr;
    if ((self() + round) % 3)
      block = (int *)malloc(4 * words);
    for (int i = 0; block && i < words; ++i)
      block[i] = self();
    if (__shfl(int(threadIdx.x % warpSize), 5) != 5 || !block != !((self() + round) % 3))
      wrong = __LINE__;
    for (int i = 0; block && i < words; ++i)
      if (block[i] != self())
        wrong = __LINE__;
    free((void *)block);
  }
}

int granted(int row, int count, size_t bytes) {
  served = 0;
  take<<<(count + threads - 1) / threads, min(count, threads)>>>(row, bytes);
  OK(hipDeviceSynchronize());
  return served;
}

void release(int row, int step = 1) { giveBack<<<blocks, threads>>>(row, step); }

int main() {
  OK(hipDeviceSetLimit(hipLimitMallocHeapSize, heap));
  // Large blocks split, and small ones merge.
  EQUAL(granted(0, 32, heap / 2), 2);
  release(0);
  EQUAL(granted(0, all, 16), all);
  release(0);
  int most = granted(0, all, KiB);
  TRUE(most >= 512 && most < all);
  release(0);
  EQUAL(granted(0, 1, heap), 1);
  release(0);

  // What stays does not land in the middle.
  EQUAL(granted(1, 1, 16), 1);
  EQUAL(granted(0, 1, heap), 1);
  release(0);
  release(1);

  // Holes serve what fits them, and nothing larger.
  EQUAL(granted(0, all, KiB), most);
  release(0, 2);
  EQUAL(granted(1, 32, 8 * KiB), 0);
  EQUAL(granted(1, 512, 256), 512);
  release(0);
  release(1);

  churn<<<blocks, threads>>>();
  OK(hipDeviceSynchronize());
  EQUAL(granted(0, all, KiB), most);
  EQUAL(wrong, 0);
}
