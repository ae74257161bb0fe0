// Shifts, rotations and additions go to the FMA pipe while it has less to do
// than the ALU, and give the same bits there.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s
// RUN: mygpu-cc -O3 -S -mllvm -mygpu-balance=false %s -o - | FileCheck %s --check-prefix=OFF

// CHECK-DAG: imad r{{[0-9]+}}, r{{[0-9]+}}, 1, r
// CHECK-DAG: imad r{{[0-9]+}}, r{{[0-9]+}}, -1, r
// CHECK-DAG: imul r{{[0-9]+}}, r{{[0-9]+}}, 0x80000000
// CHECK-DAG: imul.hi.u32 r{{[0-9]+}}, r{{[0-9]+}}, 0x80000000
// OFF-NOT:   imul.hi

kernel void balanced_pipes(global uint *data, int turns) {
  int id = get_local_id(0);
  uint a = data[id], b = data[id + 32];
#pragma nounroll
  for (int turn = 0; turn < turns; turn++) {
#pragma unroll
    for (uint i = 1; i < 32; i++) {
      a = max(a ^ b, b >> i) ^ rotate(a, i);
      b = min(b, a) ^ max(b, a);
      a = min(a, ~b) | (a & 0x10000);
      a = i % 3 == 1 ? max(a, b << (32 - i)) : i % 3 == 2 ? a + b : a - b;
      b = max(b, a ^ 0x80000001) ^ min(b, a);
    }
  }
  data[id] = a;
  data[id + 32] = b;
}
