// What crosses from the host to a kernel, and what happens at a program's ends.
// RUN: mygpu-cc -O0 %s -o %t && %t | FileCheck %s --match-full-lines
// RUN: cp %s %t.cpp && mygpu-cc -O3 -std=c++20 -DAS_HIP %t.cpp -o %t && %t | FileCheck %s --match-full-lines

#ifdef AS_HIP
#include <hip/hip_runtime.h>
// Ported programs name the other API themselves.
typedef hipError_t cudaError_t;
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaFree hipFree
#define cudaMallocManaged hipMallocManaged
#define cudaMemcpyFromSymbol hipMemcpyFromSymbol
#elif defined(__HIP__) || defined(__HIPCC__) || !defined(__CUDACC__)
#error CUDA has the wrong macros
#endif
#include <algorithm>
#include <iostream>
#include <memory>
#include <string>

struct Empty {};
struct alignas(32) Wide {
  char tag;
  double values[5];
};

__global__ void show(bool flag, Empty, char letter, Wide wide, short small, float3 v, const int &far) {
  printf("%d %c %g %d %g %d\n", flag, letter, wide.values[4], small, v.z, far);
}

namespace {
template <typename F> __global__ void apply(F f) { f(threadIdx.x); }
} // namespace

template <int A, int B> static __global__ void pair(int c) { printf("pair %d\n", A * B + c); }

__device__ int negate(int x) { return -x; }
__device__ int (*negation)(int) = negate;
static __managed__ int table[3] = {1, 2, 3};

static int nested() {
  pair<1, 1><<<1, 1>>>(0);
  return 1;
}

struct Buffer {
  int *data;
  Buffer() {
    cudaMallocManaged(&data, sizeof(int));
    // CHECK: pair 3
    pair<0, 0><<<1, 1>>>(table[2]);
  }
  ~Buffer() {
    pair<9, 9><<<1, 1>>>(*data);
    std::cout << "freed " + std::to_string(cudaFree(data)) << std::endl;
  }
} global;

int main() {
  *global.data = 6;
  // CHECK-NEXT: 1 x 2.5 -4 3 6
  show<<<1, 1>>>(true, {}, 'x', {0, {0, 0, 0, 0, 2.5}}, -4, make_float3(1, 2, 3), *global.data);

  int (*callee)(int);
  cudaMemcpyFromSymbol(&callee, negation, sizeof(callee));
  apply<<<1, 3>>>([=] __device__(int i) { table[i] = callee(std::max(table[i], 2)); });
  apply<<<1, 1>>>([] __host__ __device__(int) { printf("no captures\n"); });
  cudaError_t status = cudaDeviceSynchronize();
  // CHECK-NEXT: no captures
  // CHECK-NEXT: 0: -2 -2 -3
  std::cout << status << ": " << table[0] << ' ' << table[1] << ' ' << table[2] << std::endl;

  // CHECK-NEXT: pair 1
  // CHECK-NEXT: pair 7
  // CHECK-NEXT: pair 7
  void (*volatile kernel)(int) = pair<2, 3>;
  kernel<<<1, 2>>>(nested());

  // Nothing in main waits for this one.
  // CHECK-NEXT: pair 21
#ifdef AS_HIP
  hipLaunchKernelGGL(HIP_KERNEL_NAME(pair<4, 5>), dim3(1), 1, 0, 0, 1);
#else
  pair<4, 5><<<1, 1, 0, NULL>>>(1);
#endif
  // CHECK-NEXT: pair 87
  // CHECK-NEXT: freed 0
}
