// Recursion gets a default stack, which the user can set. To run out is a fault.

// RUN: %npy make %t.zero.npy 'zeros(1, uint32)'
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy
// RUN: mygpu-cc %s -o %t.mgo
// RUN: %{run} u32:100 && %npy check %t.npy 5050
// RUN: not %{run} u32:2000 2>&1 | FileCheck %s
// RUN: mygpu-cc --dynamic-stack=200000 %s -o %t.mgo
// RUN: %{run} u32:2000 && %npy check %t.npy 2001000
// CHECK: stack overflow

// RUN: not mygpu-cc --dynamic-stack=lots %s -o %t.mgo 2>&1 | FileCheck %s --check-prefix=WORD
// WORD: --dynamic-stack takes a positive number of bytes, not 'lots'
// RUN: not mygpu-cc --dynamic-stack=600000 %s -o %t.mgo 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: {{.*}}524288

__device__ unsigned sum(unsigned n) {
  volatile unsigned kept = n;
  return n ? sum(n - 1) + kept : 0;
}

extern "C" __global__ void k(unsigned *out, unsigned n) { *out = sum(n); }
