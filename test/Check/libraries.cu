// What the toolchain itself puts into kernels raises no alarm: the heap, printf,
// grid barriers, narrow atomics and copies of padded structures.

// RUN: mygpu-cc -O3 -std=c++17 %s -o %t.O3 && mygpu-check %t.O3 2>&1 | FileCheck %s
// RUN: mygpu-cc -O0 -G -std=c++17 %s -o %t.O0 && env MYGPU_SHUFFLE=1 mygpu-check %t.O0 2>&1 | FileCheck %s
// CHECK: sums 6528 384 15
// CHECK: no findings in 5 kernels

#include <cooperative_groups.h>
#include <cstdio>

// Threads of different blocks get each other's memory.
__global__ void churn(int *total) {
  for (int round = 1; round <= 16; ++round) {
    volatile int *own = static_cast<int *>(malloc(round % 3 ? 16 : 3000));
    own[0] = round;
    atomicAdd(total, own[0]);
    free(const_cast<int *>(own));
  }
  printf("%c", threadIdx.x ? '.' : '\n');
}

__global__ void rotate(int *ring, int *total) {
  auto grid = cooperative_groups::this_grid();
  ring[grid.thread_rank()] = 0;
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    int next = ring[(grid.thread_rank() + 37) % grid.size()];
    grid.sync();
    ring[grid.thread_rank()] = next + 1;
  }
  atomicAdd(total, ring[grid.thread_rank()]);
}

// The word of the last byte reaches past the allocation.
__global__ void narrow(unsigned char *bytes) {
  __atomic_fetch_add(bytes + 4, 1, __ATOMIC_RELAXED);
}

struct Padded {
  char tag;
  double value;
  short last;
};

__global__ void fill(Padded *out) {
  out[threadIdx.x].tag = 1;
  out[threadIdx.x].value = 2;
  out[threadIdx.x].last = 12;
}

__global__ void copy(Padded *out, const Padded *in, int *total) {
  __shared__ Padded tile[32];
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  Padded own = out[threadIdx.x] = tile[31 - threadIdx.x];
  *total = own.tag + own.value + own.last;
}

int main() {
  int *totals, *ring;
  unsigned char *bytes;
  Padded *first, *second;
  cudaMallocManaged(&totals, 3 * sizeof(int));
  cudaMemset(totals, 0, 3 * sizeof(int));
  cudaMalloc(&ring, 128 * sizeof(int));
  cudaMalloc(&bytes, 5);
  cudaMemset(bytes, 0, 5);
  cudaMalloc(&first, 32 * sizeof(Padded));
  cudaMalloc(&second, 32 * sizeof(Padded));

  churn<<<6, 8>>>(totals);
  int *total = totals + 1;
  void *arguments[] = {&ring, &total};
  cudaLaunchCooperativeKernel(reinterpret_cast<void *>(rotate), 2, 64, arguments);
  narrow<<<2, 32>>>(bytes);
  fill<<<1, 32>>>(first);
  copy<<<1, 32>>>(second, first, totals + 2);
  cudaDeviceSynchronize();
  printf("\nsums %d %d %d\n", totals[0], totals[1], totals[2]);
}
