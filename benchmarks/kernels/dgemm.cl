// C = A * B in FP64, row-major: 32x64 a block and 4x4 a thread.
// Stresses a loop that loads its own tiles, with no double buffering.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ROWS 32
#define COLUMNS 64
#define DEPTH 8

__kernel __attribute__((reqd_work_group_size(16, 8, 1))) void
dgemm(__global const double *restrict a, __global const double *restrict b,
      __global double *restrict c, int n) {
  __local double a_tile[DEPTH][ROWS], b_tile[DEPTH][COLUMNS];
  int tx = get_local_id(0), ty = get_local_id(1), tid = ty * 16 + tx;
  int row0 = get_group_id(1) * ROWS, col0 = get_group_id(0) * COLUMNS;

  double sums[4][4] = {{0}};
  for (int base = 0; base < n; base += DEPTH) {
#pragma unroll
    for (int i = 0; i < ROWS; i += 16)
      a_tile[tid % DEPTH][tid / DEPTH + i] =
          a[(row0 + tid / DEPTH + i) * n + base + tid % DEPTH];
#pragma unroll
    for (int i = 0; i < COLUMNS; i += 16)
      b_tile[ty][tx + i] = b[(base + ty) * n + col0 + tx + i];
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (int d = 0; d < DEPTH; d++)
#pragma unroll
      for (int i = 0; i < 4; i++)
#pragma unroll
        for (int j = 0; j < 4; j++)
          sums[i][j] += a_tile[d][ty * 4 + i] * b_tile[d][tx + j * 16];
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int i = 0; i < 4; i++)
#pragma unroll
    for (int j = 0; j < 4; j++)
      c[(row0 + ty * 4 + i) * n + col0 + tx + j * 16] = sums[i][j];
}
