// C = alpha * A * B + beta * C, row-major: 128x128 a block and 8x8 a thread.
// It is benchmarks/kernels/sgemm.cl, line for line. It has no host code:
// compile it to a .mgo file, and launch that with mygpu-run or as a module.

#include <hip/hip_runtime.h>

#define TILE 128
#define DEPTH 8
#define HALF (TILE / 2)

typedef union {
  float scalars[DEPTH][TILE + 4];
  float4 vectors[DEPTH][TILE / 4 + 1];
} Tile;

extern "C" __global__ void __launch_bounds__(256)
sgemm(const float4 *__restrict__ a, const float4 *__restrict__ b,
      float4 *__restrict__ c, int n, int k, float alpha, float beta) {
  __shared__ Tile a_tiles[2], b_tiles[2];
  int tx = threadIdx.x, ty = threadIdx.y;
  int tid = ty * 16 + tx;
  int col0 = blockIdx.x * TILE, row0 = blockIdx.y * TILE;
  int n4 = n / 4, k4 = k / 4;

  // Each thread copies one float4 of A (transposing it) and one of B a step.
  int a_row = tid / 2, a_col = tid % 2;
  int b_row = tid / 32, b_col = tid % 32;
  a += (row0 + a_row) * k4 + a_col;
  b += b_row * n4 + col0 / 4 + b_col;
  float4 a_next = *a, b_next = *b;

  // A thread owns four 4x4 squares, HALF rows and HALF columns apart.
  float4 acc[8][2];
#pragma unroll
  for (int i = 0; i < 8; i++)
    acc[i][0] = acc[i][1] = float4(0.0f);

  for (int k0 = 0, side = 0; k0 < k; k0 += DEPTH, side ^= 1) {
    Tile *a_tile = &a_tiles[side], *b_tile = &b_tiles[side];
    a_tile->scalars[a_col * 4 + 0][a_row] = a_next.x;
    a_tile->scalars[a_col * 4 + 1][a_row] = a_next.y;
    a_tile->scalars[a_col * 4 + 2][a_row] = a_next.z;
    a_tile->scalars[a_col * 4 + 3][a_row] = a_next.w;
    b_tile->vectors[b_row][b_col] = b_next;
    __syncthreads();

    if (k0 + DEPTH < k) {
      a += DEPTH / 4;
      b += DEPTH * n4;
      a_next = *a;
      b_next = *b;
    }

#pragma unroll
    for (int d = 0; d < DEPTH; d++) {
      float4 top = a_tile->vectors[d][ty];
      float4 bottom = a_tile->vectors[d][HALF / 4 + ty];
      float4 left = b_tile->vectors[d][tx];
      float4 right = b_tile->vectors[d][HALF / 4 + tx];
      float column[8] = {top.x,    top.y,    top.z,    top.w,
                         bottom.x, bottom.y, bottom.z, bottom.w};
#pragma unroll
      for (int i = 0; i < 8; i++) {
        acc[i][0] += column[i] * left;
        acc[i][1] += column[i] * right;
      }
    }
  }

#pragma unroll
  for (int i = 0; i < 8; i++) {
    int row = row0 + i / 4 * HALF + ty * 4 + i % 4;
    float4 *out = c + row * n4 + col0 / 4 + tx;
    out[0] = alpha * acc[i][0] + beta * out[0];
    out[HALF / 4] = alpha * acc[i][1] + beta * out[HALF / 4];
  }
}
