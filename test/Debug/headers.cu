// The toolchain's headers are not the user's code, but the user's own are.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: printf '\n__device__ void count(int *at) { atomicAdd(at, 1); }\n' > count.h
// RUN: mygpu-cc -g -I. %s -o k.mgo && llvm-dwarfdump --verify k.mgo
// RUN: not mygpu-run k.mgo k --grid 1 --block 1 u64:0 2>&1 | FileCheck %s
// RUN: llvm-objdump-mygpu -d -l k.mgo | grep '^; /' | not grep -v 'count.h\|headers.cu'

#include "count.h"

// CHECK:      error: {{(\./)?}}count.h:2: kernel 'k'
// CHECK-NEXT: at 0x{{.*}}: atom
// CHECK-NEXT: count.h:2:34, in count
// CHECK-NEXT: inlined at {{.*}}headers.cu:[[#@LINE+1]]:{{[0-9]+}}, in k
extern "C" __global__ void k(int *a) { count(a + threadIdx.x); }
