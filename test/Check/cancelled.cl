// The compiler may test an unwritten value before it knows that the test is
// needed. That counts only if the other half of the condition leaves it open.

// RUN: rm -rf %t && mkdir %t && cd %t && %npy make a.npy 'zeros(64, int32)'
// RUN: mygpu-cc -O2 -S %s -o - | FileCheck %s --check-prefix=CODE
// RUN: mygpu-cc -g -O2 %s -o k.mgo
// DEFINE: %{check} = --grid 1 --block 64 in:a.npy --check-races
// RUN: mygpu-run k.mgo value_first %{check} i32:40 i32:40
// RUN: mygpu-run k.mgo value_last %{check} i32:40 i32:40
// RUN: not mygpu-run k.mgo value_first %{check} i32:40 i32:41 2>&1 | FileCheck %s
// RUN: not mygpu-run k.mgo value_last %{check} i32:40 i32:41 2>&1 | FileCheck %s

// CHECK: thread (40,0,0), {{.*}} reads uninitialized memory
// CODE-COUNT-2: setp.{{.*}}.and

#define KERNEL(Name, Condition)                                                \
  kernel void Name(global int *a, int written, int used) {                     \
    local int tile[64];                                                        \
    int self = get_local_id(0);                                                \
    if (self < written)                                                        \
      tile[self] = a[self];                                                    \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    int value = tile[self];                                                    \
    if (Condition)                                                             \
      a[self] = self;                                                          \
  }

KERNEL(value_first, (value == 0) & (self < used))
KERNEL(value_last, (self < used) & (value == 0))
