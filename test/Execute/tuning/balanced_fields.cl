// Bytes, signed shifts and 64-bit sums give the same bits on the FMA pipe.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s

// CHECK-DAG: dp4a.u8.u8
// CHECK-DAG: dp4a.s8.u8
// CHECK-DAG: imul.hi.s32
// CHECK-DAG: imad.wide.u32 r{{[0-9]+}}, r{{[0-9]+}}, 0x7fffffff, r
// CHECK-DAG: imad.wide.s32 r{{[0-9]+}}, r{{[0-9]+}}, -77, r

kernel void balanced_fields(global const int *words, global long *data) {
  int id = get_local_id(0), a = words[id], b = words[id + 32];
  long up = data[id], down = data[id + 32];
#pragma unroll
  for (int i = 0; i < 32; i++) {
    uint byte = (uint)a >> i % 4 * 8;
    b = max(b ^ (i & 4 ? (uchar)byte : (char)byte), a) ^ min(a, b >> i);
    a = max(a ^ b, ~b) ^ min(a, b) ^ words[i];
    a = min(a, ~b) ^ max(b, a ^ 0x55555555);
  }
  data[id] = up + 0x7fffffff ^ a;
  data[id + 32] = down - 77 ^ b;
}
