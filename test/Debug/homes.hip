// At -O0, lockstep code has its variables in registers. They are still right where they are dead.
// RUN: mygpu-cc -g -O0 %s -o %t.mgo && llvm-dwarfdump --verify %t.mgo
// RUN: %npy make %t.npy 'zeros(8, int32)'
// RUN: mygpu-run --debug %t.mgo k --grid 1 --block 8 --dynamic-shared-bytes 32 in:%t.npy \
// RUN:   -ex 'break 32 if threadIdx.x == 5' -ex run -ex 'info locals' -ex 'print *where' \
// RUN:   -ex 'print launched[2]' -ex quit | FileCheck %s
// CHECK-DAG: first = 15
// CHECK-DAG: pair = {a = 16, b = 2.5}
// CHECK-DAG: other = 12
// CHECK-DAG: *where = 15
// CHECK-DAG: launched[2] = 1.5

#include <hip/hip_runtime.h>

struct Pair {
  int a;
  float b;
};

__device__ void increment(int &number) { ++number; }

extern "C" __global__ void k(int *out) {
  extern __shared__ float launched[];
  launched[threadIdx.x] = 1.5f;
  int first = 3 * threadIdx.x;
  int *where = &first;
  Pair pair = {*where, 2.5f};
  increment(pair.a);
  int other = __shfl_xor(first, 1);
  out[threadIdx.x] = other + pair.a;
  __syncthreads();
  out[0] = 0;
}
