// What C++ leaves undefined or clang refuses, but programs that nvcc builds rely on.
// RUN: mygpu-cc -I %S/Inputs %s -o %t 2> %t.log && %t
// RUN: not grep unrolled %t.log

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

// A register's name needs one percent sign, with operands or without.
__global__ void nameRegisters() {
  asm volatile(".reg .u32 %lane;");
  asm volatile("mov.u32 %lane, %%laneid;"
               "add.u32 %0, %lane, %tid.x;"
               : "=r"(seen[threadIdx.x]));
}

template <class T> __host__ __device__ T leaveTheHostOut(T value) {
  if (false)
    OK(cudaDeviceSynchronize());
  return value;
}

// Nor does the pragma get a warning, though the loop's length is unknown.
__global__ void count(int last) {
#pragma unroll
  for (int i = 1; i < last; i += i / 2 + 1)
    tickets += leaveTheHostOut(i);
}

// A string that only comes after an `asm` stays as it is.
#define ASSEMBLE asm volatile
#define PAUSE asm("")
static_assert(sizeof("%lu") == 4 ? true : false);

int main(int argc, char **) {
  tickets = 100;
  shuffleWhatOneLaneSet<<<1, 32>>>();
  dropTheResult<<<1, 32>>>();
  OK(cudaDeviceSynchronize());
  EQUAL(tickets, 132);
  for (int lane = 0; lane < 32; ++lane)
    EQUAL(seen[lane], 101 + lane);

  nameRegisters<<<1, 32>>>();
  OK(cudaDeviceSynchronize());
  EQUAL(seen[21], 42);

  count<<<1, 1>>>(8);
  OK(cudaDeviceSynchronize());
  EQUAL(tickets, 132 + 1 + 2 + 4 + 7);

  int side = 46340 + argc;
  TRUE(side * side < 0);
}
