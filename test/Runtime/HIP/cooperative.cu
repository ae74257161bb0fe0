// A cooperative launch holds the whole grid at once, and lets it synchronize.

// DEFINE: %{cc} = mygpu-cc -Wall -Werror -I %S/Inputs -g %s -o %t
// DEFINE: %{run} = %t 2>&1 | FileCheck %s
// RUN: %{cc} && %{run}
// RUN: env MYGPU_TIMING=1 %{run}
// RUN: env MYGPU_SHUFFLE=1 %{run}
// RUN: %{cc} -xhip -mcpu=mg16 && env MYGPU_PROCESSOR=mg16 %{run}
// RUN: %{cc} -O0 -mcpu=mg64 && env MYGPU_PROCESSOR=mg64 %{run}

// RUN: mygpu-cc -I %S/Inputs -mcpu=mg10 %s -o %t.mgo
// RUN: %npy make %t.npy 'arange(256, dtype=int32)'
// DEFINE: %{alone} = mygpu-run %t.mgo rotate --block 64 --dynamic-shared-bytes 256 inout:%t.npy:%t.out.npy i32:3
// RUN: %{alone} --grid 4 --cooperative --check-races
// RUN: %npy check %t.out.npy '(arange(256, dtype=int32) + 3 * 64 ^ 63) % 256'
// RUN: not %{alone} --grid 33 --cooperative 2>&1 | grep 'has 33 blocks, but mg10 holds only 32 of them at once'
// RUN: not %{alone} --grid 4 2>&1 | grep 'the grid synchronizes, but the launch is not cooperative'

#include "expect.h"
#include <cooperative_groups.h>
#include <cuda_runtime.h>

namespace cg = cooperative_groups;

__device__ __noinline__ void meet(const cg::thread_group &group) { group.sync(); }

// In each round, a block takes the next one's cells, in reverse.
extern "C" __global__ void rotate(int *__restrict__ cells, int rounds) {
  extern __shared__ int held[];
  cg::grid_group grid = cg::this_grid();
  const cg::thread_group &any = grid;
  for (int round = 0; round < rounds; ++round) {
    held[threadIdx.x] = cells[(any.thread_rank() + blockDim.x) % any.size()];
    // CHECK: a cooperative launch has {{[0-9]+}} blocks, but the device holds only {{[0-9]+}} of them at once
    // CHECK: cooperative.cu:[[#@LINE+1]]: {{.*}} the grid synchronizes, but the launch is not cooperative
    grid.sync();
    cells[grid.thread_rank()] = held[blockDim.x - 1 - threadIdx.x];
    if (round % 2)
      meet(grid);
    else
      grid.barrier_wait(grid.barrier_arrive());
  }
}

// It leaves one block counted.
__global__ void ask(int *isValid) {
  *isValid = cg::this_grid().is_valid();
  if (*isValid && blockIdx.x == 0)
    cg::this_grid().barrier_arrive();
}

__global__ void desert() {
  // CHECK: cooperative.cu:[[#@LINE+2]]: {{.*}} deadlock
  if (blockIdx.x)
    cg::this_grid().sync();
}

int main() {
  const int threads = 64, shared = 12000;
  int has, sms, each, rounds = 3, *cells;
  OK(cudaDeviceGetAttribute(&has, cudaDevAttrCooperativeLaunch, 0));
  OK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, rotate, threads, shared));
  const int blocks = sms * each, size = blocks * threads;
  TRUE(has && each > 1);
  OK(cudaMallocManaged(&cells, 2 * size * sizeof(int)));

  cudaLaunchAttribute attribute = {cudaLaunchAttributeProgrammaticStreamSerialization};
  cudaLaunchConfig_t how = {2, 1, 0, 0, &attribute, 1};
  attribute.val.programmaticStreamSerializationAllowed = 1;
  OK(cudaLaunchKernelEx(&how, ask, cells));
  attribute.id = cudaLaunchAttributeCooperative;
  for (int wanted = 0; wanted < 2; ++wanted) {
    attribute.val.cooperative = wanted;
    OK(cudaLaunchKernelEx(&how, ask, cells));
    OK(cudaDeviceSynchronize());
    EQUAL(*cells, wanted);
  }

  // Two grids run side by side, each with a barrier of its own.
  for (int i = 0; i < 2 * size; ++i)
    cells[i] = i % size;
  cudaStream_t other;
  OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  void *arguments[] = {&cells, &rounds};
  OK(cudaLaunchCooperativeKernel(rotate, dim3(sms, each), threads, arguments, shared));
  how = {blocks, threads, shared, other, &attribute, 1};
  OK(cudaLaunchKernelEx(&how, rotate, cells + size, rounds));
  OK(cudaDeviceSynchronize());
  for (int i = 0; i < 2 * size; ++i)
    EQUAL(cells[i], ((i + rounds * threads) ^ (threads - 1)) % size);

  EQUAL(cudaLaunchCooperativeKernel(rotate, blocks + 1, threads, arguments, shared), 720);
  rotate<<<1, threads, shared>>>(cells, 1);
  EQUAL(cudaDeviceSynchronize(), 719);
  OK(cudaDeviceReset());
  OK(cudaLaunchCooperativeKernel(desert, 2, threads, nullptr));
  EQUAL(cudaDeviceSynchronize(), 719);
}
