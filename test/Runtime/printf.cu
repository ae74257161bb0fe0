// CUDA's printf takes any string, even one on a thread's stack.
// RUN: mygpu-cc -O2 %s -o %t.mgo
// RUN: mygpu-run %t.mgo print --grid 1 --block 2 u64:0 | FileCheck %s
// RUN: not mygpu-run %t.mgo check --grid 2 --block 4 2>&1 | FileCheck %s --check-prefix=ASSERT

#include <cassert>

// CHECK:      a0 a0 (null) 0x10 -1 2.5 7
// CHECK-NEXT: b1 b1 (null) 0x10 -1 2.5 7
// CHECK-NEXT: 7 arguments
extern "C" __global__ void print(const char *null) {
  char name[] = {char('a' + threadIdx.x), char('0' + threadIdx.x), 0};
  char unended[] = {name[0], name[1]};
  int count = printf("%s %.2s %s %p %lld %g %zu\n", name, unended, null, null + 16, -1LL, 2.5f, size_t(7));
  __syncthreads();
  if (threadIdx.x == 0)
    printf("%d arguments\n", count);
}

extern "C" __global__ void check() {
  // ASSERT: printf.cu:[[#@LINE+2]]: void check(): block: [1,0,0], thread: [2,0,0] Assertion `blockIdx.x * 4 + threadIdx.x != 6` failed.
  // ASSERT: the kernel trapped
  assert(blockIdx.x * 4 + threadIdx.x != 6);
}
