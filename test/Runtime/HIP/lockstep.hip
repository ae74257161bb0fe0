// Warp operations without a mask see the whole warp, whatever split it before.
// DEFINE: %{cc} = mygpu-cc -I %S/Inputs -mllvm -verify-machineinstrs
// RUN: export MYGPU_MAX_INSTRUCTIONS=10000000
// RUN: %{cc} %s -o %t && %t
// RUN: %{cc} -O0 %s -o %t && %t
// RUN: %python %S/Inputs/lockstep.py 0 20 > %t.hip
// RUN: %{cc} -O0 %t.hip -o %t && %t
// RUN: %{cc} -O2 %t.hip -o %t && %t && env MYGPU_SHUFFLE=1 %t
// RUN: %python %S/Inputs/lockstep.py 20 15 16 > %t.hip
// RUN: %{cc} -O2 -mcpu=mg16 %t.hip -o %t && env MYGPU_PROCESSOR=mg16 MYGPU_SHUFFLE=1 %t
// RUN: %python %S/Inputs/lockstep.py 35 15 64 > %t.hip
// RUN: %{cc} -O0 -mcpu=mg64 %t.hip -o %t && env MYGPU_PROCESSOR=mg64 %t

#include "expect.h"
#include <hip/hip_runtime.h>

__managed__ int totals[32], cell, lock;

__device__ int countLanes() {
  int count = 1;
  for (int step = 16; step; step /= 2)
    count += __shfl_xor(count, step);
  return count;
}

__device__ __noinline__ int lanesHere() { return __popcll(__activemask()); }
__device__ int none() { return 0; }
__device__ int (*volatile functions[])() = {none, lanesHere};

template <class Split> __global__ void after(Split split) {
  int value = split(threadIdx.x);
  totals[threadIdx.x] = 100 * value + countLanes();
}

template <class Split, class Wanted> void check(Split split, Wanted wanted, int line) {
  after<<<1, 32>>>(split);
  OK(hipDeviceSynchronize());
  for (int lane = 0; lane < 32; ++lane)
    expectEqual("a total", totals[lane], 100 * wanted(lane) + 32, line);
}
#define CHECK(wanted, ...)                                                                         \
  check([] __device__(int lane) -> int { __VA_ARGS__ }, [](int lane) { return wanted; }, __LINE__)

// The lanes that return must get to the kernel's end, or the barrier waits for them.
__device__ __noinline__ void countSome() {
  if (threadIdx.x >= 20)
    return;
  __syncthreads();
  totals[threadIdx.x] = lanesHere();
}
__global__ void leaveEarly() { countSome(); }

// So must those that leave a loop, or the full mask waits for them.
__global__ void leaveLoop(int rounds) {
  int lane = threadIdx.x;
  totals[lane] = 0;
  for (int round = 0; round < rounds; ++round) {
    if (lane >= 32 - 8 * round)
      return;
    totals[lane] += 100 * __shfl_sync(~0u, 1, 0);
    if (lane < 3 || *(volatile int *)&lock + lane > 13)
      totals[lane] += __popcll(__ballot(1));
  }
}

// What follows the last loop is no early return: its lanes talk through memory.
__global__ void talkLast(int rounds) {
  __shared__ volatile int board[32];
  int lane = threadIdx.x, sum = 0;
  board[lane] = 0;
  if (lane < 3 || *(volatile int *)&lock + lane > 13)
    sum = __any(1);
  int round = 0;
  do
    sum += totals[round] + __any(1);
  while (++round < rounds + lane % 2);
  board[lane] = sum;
  totals[lane] = board[lane ^ 1];
}

__device__ __noinline__ void takeTickets() {
  static int tickets;
  while (atomicAdd(&tickets, 1) % 3) {}
}

// A branch round a call that spins is joined before the loop.
__global__ void loopAfterCall(int rounds) {
  int lane = threadIdx.x, sum = 0, round = 0;
  if (lane % 3)
    takeTickets();
#pragma unroll 1
  do
    sum += __popc(__ballot(1));
  while (++round < rounds + lane % 2);
  totals[lane] = sum + __popc(__ballot(1));
}

__host__ __device__ int one() {
#ifdef __HIP_DEVICE_COMPILE__
  return __any(1);
#else
  return 1;
#endif
}

// The last branch goes to two of the loop's entries.
__host__ __device__ int tangle(int lane) {
  int sum = lane, steps = 0;
  if (lane % 3 == 0)
    goto second;
  if (lane % 3 == 1)
    goto third;
first:
  sum = sum * 3 + one();
second:
  sum = sum * 5 % 1009 + one();
  if (++steps > 6)
    return sum;
third:
  sum += one();
  if (sum & 4)
    goto first;
  goto second;
}

__device__ __noinline__ void countDown() { assert(atomicSub(&cell, 1)); }
__global__ void loopUntilAssert() {
  int lane = threadIdx.x;
  while (true) {
    if (lane < 3 || *(volatile int *)&lock + lane > 20)
      totals[lane] = __popcll(__ballot(1));
    countDown();
  }
}

int main() {
  CHECK(lane < 5 ? 2 : 0, return lane < 5 ? __shfl_sync(31, lane, 2) : 0;);
  CHECK(0, if (lane == 3) printf("\n"); return 0;);
  CHECK(lane % 2 * 16, return functions[lane % 2](););
  CHECK(lane < 20 ? 20 : 0, if (lane >= 8) assert(lane < 40);
        return lane < 8 || *(volatile int *)&lock + lane < 20 ? lanesHere() : 0;);
  CHECK(1, for (bool done = false; !done;) if (!atomicCAS(&lock, 0, 1)) done = atomicExch(&lock, 0);
        return 1;);
  CHECK(0, for (int i = 0; i < lane % 2 + 1; ++i) {
          while (atomicCAS(&lock, 0, 1)) {}
          *(volatile int *)&cell += 1;
          atomicExch(&lock, 0);
        } return 0;);
  EQUAL(cell, 48);
  CHECK(tangle(lane), return tangle(lane););

  loopAfterCall<<<1, 32>>>(2);
  OK(hipDeviceSynchronize());
  for (int lane = 0; lane < 32; ++lane)
    EQUAL(totals[lane], 32 + 32 * 2 + lane % 2 * 16);

  leaveEarly<<<1, 32>>>();
  OK(hipDeviceSynchronize());
  EQUAL(totals[0], 20);

  leaveLoop<<<1, 32>>>(3);
  OK(hipDeviceSynchronize());
  EQUAL(totals[0], 300 + 21 + 13 + 5);
  EQUAL(totals[31], 100 + 21);

  memset(totals, 0, sizeof totals);
  talkLast<<<1, 32>>>(2);
  OK(hipDeviceSynchronize());
  TRUE(totals[0] == 4 && totals[1] == 3 && totals[4] == 3 && totals[5] == 2);

  loopUntilAssert<<<1, 32>>>();
  EQUAL(hipDeviceSynchronize(), 710);
  EQUAL(totals[0], 14);
}
