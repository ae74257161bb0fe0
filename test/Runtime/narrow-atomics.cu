// An atomic operation on a half touches its whole word. That must not fault at
// the end of any memory whose size is no multiple of four.
// RUN: mygpu-cc %s -o %t && %t | FileCheck %s
// CHECK: no error: 64 64 64 64 64

#include <cuda_fp16.h>

__device__ __half Variable;

__device__ float countThreads(__half *Counter) {
  if (threadIdx.x == 0)
    *Counter = 0;
  __syncthreads();
  atomicAdd(Counter, __half(1));
  __syncthreads();
  return *Counter;
}

__global__ void inGlobal(__half *Own, __half *Managed, float *Counts) {
  Counts[0] = countThreads(Own + 2);
  Counts[1] = countThreads(Managed + 2);
  Counts[2] = countThreads(&Variable);
}

__global__ void inStatic(float *Counts) {
  __shared__ __half Static[3];
  Counts[3] = countThreads(Static + 1 + gridDim.x);
}

__global__ void inDynamic(float *Counts) {
  extern __shared__ __half Dynamic[];
  Counts[4] = countThreads(Dynamic + 2);
}

int main() {
  __half *Own, *Managed;
  float *Counts;
  cudaMalloc(&Own, 6);
  cudaMallocManaged(&Managed, 6);
  cudaMallocManaged(&Counts, 5 * sizeof(float));
  inGlobal<<<1, 64>>>(Own, Managed, Counts);
  inStatic<<<1, 64>>>(Counts);
  inDynamic<<<1, 64, 6>>>(Counts);
  printf("%s:", cudaGetErrorString(cudaDeviceSynchronize()));
  for (int I = 0; I != 5; ++I)
    printf(" %g", Counts[I]);
}
