// C = A * B for square, row-major matrices. A block computes 64 x 64 elements
// of C, from strips of A and B that it stages in local memory.

#define THREADS 16 // along each side of a block
#define EACH 4     // elements along each side of a thread's square
#define TILE (THREADS * EACH)

__kernel __attribute__((reqd_work_group_size(THREADS, THREADS, 1))) void
matmul(__global const float *restrict a, __global const float *restrict b,
       __global float *restrict c, int n) {
  __local float a_strip[TILE][THREADS], b_strip[THREADS][TILE];
  int x = get_local_id(0), y = get_local_id(1);
  int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

  float sums[EACH][EACH] = {0};
  for (int start = 0; start < n; start += THREADS) {
    for (int i = 0; i < TILE; i += THREADS) {
      a_strip[y + i][x] = a[(top + y + i) * n + start + x];
      b_strip[y][x + i] = b[(start + y) * n + left + x + i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (int k = 0; k < THREADS; k++)
      for (int i = 0; i < EACH; i++)
        for (int j = 0; j < EACH; j++)
          sums[i][j] += a_strip[y * EACH + i][k] * b_strip[k][x * EACH + j];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (int i = 0; i < EACH; i++)
    for (int j = 0; j < EACH; j++)
      c[(top + y * EACH + i) * n + left + x * EACH + j] = sums[i][j];
}
