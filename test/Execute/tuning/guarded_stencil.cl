// The three neighbours in a row share an address, though the first may lie
// before the buffer.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s

// CHECK-DAG: ldg.b32 r{{[0-9]+}}, [[[ROW:r[0-9]+]]+4]
// CHECK-DAG: ldg.b32 r{{[0-9]+}}, [[[ROW]]+8]

kernel void guarded_stencil(global const uint *restrict in,
                            global uint *restrict out, int width, int height) {
  int x = get_global_id(0), y = get_global_id(1);
  uint sum = 0;
  for (int row = y - 1; row <= y + 1; row++)
#pragma unroll
    for (int step = -1; step <= 1; step++)
      if (x + step >= 0 && x + step < width && row >= 0 && row < height)
        sum += in[row * width + (x + step)];
  out[y * width + x] = sum;
}
