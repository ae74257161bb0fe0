// A value is followed in a warp of any width.

// RUN: rm -rf %t && mkdir %t && cd %t && %npy make a.npy 'zeros(64, int32)'
// DEFINE: %{cpu} =
// DEFINE: %{found} = mygpu-cc -g -O2 -mcpu=%{cpu} %s -o k.mgo && \
// DEFINE:   not mygpu-run k.mgo k --grid 1 --block 64 in:a.npy --check-races 2>&1 | FileCheck %s
// REDEFINE: %{cpu} = mg16:WarpSize=8
// RUN: %{found}
// REDEFINE: %{cpu} = mg16
// RUN: %{found}
// REDEFINE: %{cpu} = mg64
// RUN: %{found}

kernel void k(global int *a) {
  local int tile[64];
  int self = get_local_id(0);
  if (self != 61)
    tile[self] = a[self];
  barrier(CLK_LOCAL_MEM_FENCE);
  // CHECK: widths.cl:[[#@LINE+1]]: {{.*}} thread (60,0,0), {{.*}} reads uninitialized memory
  a[self] = tile[self ^ 1] * 3 + self;
}
