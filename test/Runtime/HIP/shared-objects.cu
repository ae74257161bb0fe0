// As with nvcc, a __shared__ variable may have a constructor, which is not run.

// RUN: mygpu-cc -I %S/Inputs -Wall %s -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %t
// RUN: mygpu-cc -I %S/Inputs -w %s -o %t.mgo 2>&1 | count 0
// RUN: not mygpu-cc -I %S/Inputs -Werror %s -o %t.mgo 2>&1 | grep 'error: no constructor or destructor runs'
// RUN: not mygpu-cc -I %S/Inputs -DBAD -xhip %s -o %t.mgo 2>&1 | FileCheck %s --check-prefix=BAD --implicit-check-not=error:

#include "expect.h"
#include <cuda_runtime.h>

__managed__ int calls, found;

struct Counted {
  int x;
  __device__ Counted(int x = 0) : x(x) { ++calls; }
  __device__ ~Counted() { ++calls; }
};
struct OfHost {
  int x;
  OfHost() {}
};
struct Preset {
  int x = 5;
};
struct Empty {
  int x;
  __device__ Empty() {}
};
template <class T> struct Box : T {};

namespace outer {
__shared__ Preset wide;
__shared__ Empty idle;
}

template <class T> __device__ int *cellOf() {
  // CHECK-DAG: [[#@LINE+1]]:21: warning: no constructor or destructor runs for the __shared__ variable 'box'
  __shared__ Box<T> box;
  return (int *)&box;
}

__global__ void share() {
  // CHECK-DAG: [[#@LINE+1]]:22: warning: {{.*}} 'row'
  __shared__ Counted row[4];
  __shared__ OfHost first, second;
  auto inner = [] {
    __shared__ Preset first;
    return &first.x;
  };
  int *cells[] = {&row[3].x, &first.x, &second.x, inner(), &outer::wide.x, cellOf<Counted>(), cellOf<Preset>()};
  if (threadIdx.x < 7)
    *cells[threadIdx.x] = 1 << threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 40)
    for (int *cell : cells)
      found += *cell * __isShared(cell);
}

#ifdef BAD
// BAD: [[#@LINE+1]]:20: error: dynamic initialization is not supported
__shared__ Counted outside;
// BAD: [[#@LINE+1]]:19: error: initialization is not supported for __shared__ variables
__shared__ Preset listed = {1};
__global__ void bad() {
  // BAD: [[#@LINE+1]]:22: error: initialization is not supported for __shared__ variables
  __shared__ Counted given(1);
}
#endif

int main() {
  share<<<1, 64>>>();
  OK(cudaDeviceSynchronize());
  EQUAL(found, 127);
  EQUAL(calls, 0);
}
