// What C++ leaves undefined, but programs that nvcc builds rely on.
// RUN: mygpu-cc -I %S/Inputs %s -o %t && %t

#include "expect.h"

__managed__ int tickets, seen[32];

__device__ __noinline__ int broadcast(int value) { return __shfl_sync(~0u, value, 0); }

__global__ void shuffleWhatOneLaneSet() {
  int first;
  if (threadIdx.x == 0)
    first = atomicAdd(&tickets, 32);
  seen[threadIdx.x] = broadcast(first) + threadIdx.x;
}

__device__ int forgetToReturn(int *cell) { *cell += 1; }

__global__ void dropTheResult() { forgetToReturn(seen + threadIdx.x); }

int main(int argc, char **) {
  tickets = 100;
  shuffleWhatOneLaneSet<<<1, 32>>>();
  dropTheResult<<<1, 32>>>();
  OK(cudaDeviceSynchronize());
  EQUAL(tickets, 132);
  for (int lane = 0; lane < 32; ++lane)
    EQUAL(seen[lane], 101 + lane);

  int side = 46340 + argc;
  TRUE(side * side < 0);
}
