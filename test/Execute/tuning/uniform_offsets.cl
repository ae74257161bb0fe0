// The access adds an address's uniform part. That part may be negative.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s

// CHECK: uimad.wide.s32 [[OFFSET:ur[0-9]+]],
// CHECK: ldg.b32 r{{[0-9]+}}, [r{{[0-9]+}}+[[OFFSET]]+256]

kernel void uniform_offsets(global const uint *in, global uint *out, int step,
                            int turns) {
  int id = get_local_id(0);
  global const uint *own = in + 64 + id * id;
  uint sum = 0;
#pragma nounroll
  for (int turn = 0, at = 40; turn < turns; turn++, at = step - at)
    sum = sum * 3 + own[at];
  out[id] = sum;
}
