// Each kind of memory that a kernel can reach, and pointers between them.
#include <cstdio>
#include <cstdlib>

struct Node {
  int value;
  Node *next;
};

__device__ Node variable = {1};
__device__ Node *allocated;
__constant__ int factor;

__global__ void build() {
  allocated = (Node *)malloc(sizeof(Node));
  *allocated = {20, &variable};
}

__global__ void walk(const Node *first, int *out, int round) {
  extern __shared__ int sums[];
  int sum = 0;
  for (const Node *node = first; node; node = node->next)
    sum += node->value;
  sums[threadIdx.x] = sum * factor + allocated->value + allocated->next->value;
#ifndef RACE
  __syncthreads();
#endif
  out[threadIdx.x] = sums[63 - threadIdx.x] + threadIdx.x;
  if (threadIdx.x == 0)
    printf("round %d gives %d\n", round, out[0]);
}

int main(int argc, char **) {
  Node *device, *managed, *mapped;
  int *out, two = 2;
  cudaMalloc(&device, sizeof(Node));
  cudaMalloc(&out, 64 * sizeof(int));
  cudaMallocManaged(&managed, sizeof(Node));
  cudaHostAlloc(&mapped, sizeof(Node), cudaHostAllocMapped);
  cudaMemcpyToSymbol(factor, &two, sizeof two);
  Node head = {300, managed};
  cudaMemcpy(device, &head, sizeof head, cudaMemcpyHostToDevice);
  *managed = {4000, mapped};
  mapped->value = 50000;
  cudaGetSymbolAddress((void **)&mapped->next, variable);

  build<<<1, 1>>>();
  for (int round = 1; round <= 3; ++round) {
    walk<<<1, 64, 64 * sizeof(int)>>>(device, out, round);
    cudaDeviceSynchronize();
    managed->value += 1000;
  }
  if (argc > 1)
    walk<<<1, 64, 64 * sizeof(int)>>>(device, nullptr, 4);
  return cudaDeviceSynchronize() != cudaSuccess;
}
