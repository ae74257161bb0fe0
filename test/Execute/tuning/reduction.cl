// Each step of a reduction ends at a block barrier, which joins the lanes. The
// counter is uniform, and must not be written before they have joined.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s --implicit-check-not=bssy

// CHECK: bra
// CHECK: bar.sync
// CHECK: ushr.u32

kernel void reduction(global uint *data, uint size) {
  local uint sums[64];
  uint id = get_local_id(0);
  sums[id] = data[id];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
  for (uint upper = size / 2; upper; upper /= 2) {
    if (id < upper) {
      uint x = sums[id] + sums[id + upper];
#pragma unroll
      for (int i = 0; i < 8; i++)
        x = (x ^ x >> 7) * 5;
      sums[id] = x;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  data[id] = sums[id];
}
