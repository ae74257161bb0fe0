// Lanes of one warp wait for each other, and the warp operations round them still see all lanes.
// RUN: export MYGPU_MAX_INSTRUCTIONS=10000000
// DEFINE: %{cpu} = mg100
// DEFINE: %{cc} = mygpu-cc -I %S/Inputs -mcpu=%{cpu} -mllvm -mygpu-verify %s -o %t
// DEFINE: %{run} = env MYGPU_PROCESSOR=%{cpu} %t && env MYGPU_PROCESSOR=%{cpu} MYGPU_SHUFFLE=1 %t
// RUN: %{cc} -O2 && %{run}
// REDEFINE: %{cpu} = mg16
// RUN: %{cc} -O0 && %{run}
// RUN: %{cc} -O3 && %{run}
// REDEFINE: %{cpu} = mg64
// RUN: %{cc} -O1 && %{run}

#include "expect.h"
#include <hip/hip_runtime.h>

constexpr int Threads = 128;
__managed__ int locks[Threads + 1], cells[Threads], results[Threads], width;
__managed__ volatile int flags[Threads + 1];

__device__ void take(int *lock) {
  while (atomicCAS(lock, 0, 1)) {}
  __threadfence();
}
__device__ void give(int *lock) {
  __threadfence();
  atomicExch(lock, 0);
}
__device__ __noinline__ void takeApart(int *lock) { take(lock); }
__device__ __noinline__ void giveApart(int *lock) { give(lock); }
__device__ __noinline__ bool tryToTake(int *lock) { return !atomicExch(lock, 1); }
struct Guard {
  int *lock;
  __device__ Guard(int *lock) : lock(lock) { take(lock); }
  __device__ ~Guard() { give(lock); }
};
__device__ void count(int cell) { *(volatile int *)&cells[cell] += 1; }
__device__ int lanes() { return __popcll(__ballot(1)); }

__device__ void raiseFlags(int lane) {
  for (int t = 0; t < Threads; ++t) {
    if (t % warpSize == lane)
      flags[t] = 1;
    __nanosleep(20);
  }
}

__device__ int sumSixteen(int t) {
  __shared__ volatile int sums[Threads];
  sums[t] = 1;
  for (int step = 8; step; step /= 2)
    sums[t] += sums[t ^ step];
  return sums[t];
}

template <class Body> __global__ void kernel(Body body) {
  width = warpSize;
  int value = body(threadIdx.x);
  results[threadIdx.x] = 1000 * value + lanes();
}

template <class Body, class Wanted> void check(int total, Body body, Wanted wanted, int line) {
  for (int t = 0; t <= Threads; ++t)
    locks[t] = cells[t % Threads] = flags[t] = 0;
  kernel<<<1, Threads>>>(body);
  expectEqual("the launch", hipDeviceSynchronize(), 0, line);
  for (int t = 0; t < Threads; ++t) {
    expectEqual("a result", results[t], 1000 * wanted(t) + width, line);
    total -= cells[t];
  }
  expectEqual("what the cells lack", total, 0, line);
}
#define CHECK(total, wanted, ...)                                                                  \
  check(total, [] __device__(int t) -> int { __VA_ARGS__ }, [](int t) { return wanted; }, __LINE__)

int main() {
  CHECK(Threads, 0, take(locks + t % 3); count(t % 3); give(locks + t % 3); return 0;);
  CHECK(Threads, 0, takeApart(locks); count(0); giveApart(locks); return 0;);
  CHECK(Threads, 0, while (!tryToTake(locks)) {} count(0); give(locks); return 0;);

  // A plain store releases the lock.
  CHECK(Threads, 0, take(locks); count(0); __threadfence(); locks[0] = 0; return 0;);

  // A ticket lock, whose order is fixed before anybody waits.
  CHECK(Threads, 0, int ticket = atomicAdd(locks, 1); while (flags[0] != ticket) {} count(0);
        flags[0] = ticket + 1; return 0;);

  // Two locks at once, and a walk along a chain of them.
  CHECK(2 * Threads, 0, int a = t % 2, b = 2 + t % 3; take(locks + a); take(locks + b); count(a);
        count(b); give(locks + b); give(locks + a); return 0;);
  CHECK(3 * Threads, 0, take(locks); for (int at = 0; at < 3; ++at) {
    count(at);
    take(locks + at + 1);
    give(locks + at);
  } give(locks + 3); return 0;);

  // The same lock on both sides of a branch, and between barriers.
  CHECK(Threads * 3 / 2, 0, if (t % 2) {
    take(locks), count(0), give(locks);
  } else for (int round = 0; round < width / warpSize + 1; ++round) {
    take(locks), count(0), give(locks);
  } return 0;);
  CHECK(2 * Threads, 3 * Threads, int seen = 0; for (int round = 0; round < 2; ++round) {
    take(locks), count(0), give(locks);
    __syncthreads();
    seen += cells[0];
    __syncthreads();
  } return seen;);

  // What is awaited is a plain value, under the lock.
  CHECK(Threads, 0, for (bool done = false; !done;) {
    take(locks);
    done = cells[0] % 4 == t % 4;
    cells[0] += done;
    give(locks);
  } return 0;);

  // Each lane waits for its neighbour, in either direction, or for the other arm of a branch.
  CHECK(0, t + 1, while (t && !flags[t - 1]) {} return flags[t] = t ? flags[t - 1] + 1 : 1;);
  CHECK(0, 8 - t % 8, if (t % 8 != 7) while (!flags[t + 1]) {}
        return flags[t] = t % 8 == 7 ? 1 : flags[t + 1] + 1;);
  CHECK(0, 5, if (t % 4 == 3) flags[t] = 5; else while (!flags[t | 3]) {} return flags[t | 3];);

  // A queue lock: the holder may have to wait until its successor has joined the queue.
  CHECK(Threads, 0, volatile int *next = locks; int ahead = atomicExch(cells + 1, t + 1);
        if (ahead) {
          next[ahead] = t + 1;
          while (!flags[t + 1]) {}
        } count(0); if (next[t + 1] || atomicCAS(cells + 1, t + 1, 0) != t + 1) {
          while (!next[t + 1]) {}
          flags[next[t + 1]] = 1;
        } return 0;);

  // Rivals for a lock come to a warp operation under it one by one. Others come together.
  CHECK(Threads, 1, take(locks); int seen = lanes(); count(0); give(locks); return seen;);
  CHECK(Threads, 1, takeApart(locks); int seen = lanes(); count(0); give(locks); return seen;);
  CHECK(Threads, 1, Guard held(locks); count(0); return lanes(););
  CHECK(Threads, width, take(locks + t); int seen = lanes(); count(t); give(locks + t); return seen;);

  CHECK(Threads, width, take(locks + t); take(locks + Threads); count(0); give(locks + Threads);
        int seen = lanes(); give(locks + t); return seen;);
  CHECK(Threads, 1, take(locks + t % 2); take(locks + 2); int seen = lanes(); count(0);
        give(locks + 2); give(locks + t % 2); return seen;);
  CHECK(Threads, 0, take(locks + t % 2); take(locks + 2); void *volatile block = malloc(8); count(0);
        give(locks + 2); give(locks + t % 2); return 0;);
  CHECK(0, 1, take(locks); *(volatile int *)&locks[1] += 1; int seen = lanes(); give(locks);
        return seen;);

  // Lanes talk through memory once they have the lock behind them, or the flag.
  CHECK(0, 16, take(locks); give(locks); return sumSixteen(t););
  CHECK(0, 16, if (t >= warpSize) while (!flags[t]) {} else raiseFlags(t); return sumSixteen(t););

  // One lane waits for the other warps, twice, and the rest of its warp for that lane.
  CHECK(0, 2, int behind = 0; for (int round = 1; round <= 2; ++round) {
    if (t % warpSize == 0) {
      atomicAdd((int *)flags, warpSize);
      while (flags[0] < round * Threads) {}
    }
    __syncwarp();
    behind += flags[0] >= round * Threads;
  } return behind;);

  // A flag is no lock, though it is written after the warp operation.
  CHECK(0, width, if (t >= warpSize) while (!flags[t]) {} else raiseFlags(t);
        int seen = lanes(); flags[t] = 0; return seen;);
}
