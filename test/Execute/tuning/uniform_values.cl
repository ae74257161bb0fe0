// A counter moves to a uniform register only if the warp counts together. In the
// second loop, lanes that have left would have no say, and the simulator faults.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s

// CHECK:     {{uiadd|uimad|ulea}} ur
// CHECK:     bssy
// CHECK-NOT: {{^[[:space:]]*(u[a-z]+|r2ur)}}{{[^ ]*}} ur
// CHECK:     bsync

kernel void uniform_values(global uint *out, uint turns) {
  uint id = get_local_id(0), sum = id, key = turns;
#pragma nounroll
  for (uint i = 0; i < turns; i++) {
    key = (key * 5 + i) ^ 0x55;
    sum = sum * 3 ^ key;
  }
#pragma nounroll
  for (uint i = 0; i <= id; i++) {
    key = (key * 5 + i) ^ 0x55;
    sum = sum * 3 ^ key;
  }
  out[id] = sum + key;
}
