// C = A * B for row-major matrices of any size, through tiles in shared memory.

#include "common.h"

template <int Tile>
__global__ void gemm(const float *a, const float *b, float *c, int m, int n,
                     int k) {
  __shared__ float aTile[Tile][Tile], bTile[Tile][Tile];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * Tile + y, column = blockIdx.x * Tile + x;

  float sum = 0;
  for (int start = 0; start < k; start += Tile) {
    aTile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    bTile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();
#pragma unroll
    for (int i = 0; i < Tile; i++)
      sum += aTile[y][i] * bTile[i][x];
    __syncthreads();
  }
  if (row < m && column < n)
    c[row * n + column] = sum;
}

int main() {
  constexpr int m = 70, n = 90, k = 100, tile = 16;
  std::vector<float> a = randomFloats(m * k), b = randomFloats(k * n);
  DeviceArray left(a), right(b), product(std::vector<float>(m * n));
  dim3 grid((n + tile - 1) / tile, (m + tile - 1) / tile), block(tile, tile);
  float time = timeOnDevice([&] {
    gemm<tile><<<grid, block>>>(left.data, right.data, product.data, m, n, k);
  });

  std::vector<double> expected(m * n);
  for (int row = 0; row < m; row++)
    for (int column = 0; column < n; column++)
      for (int i = 0; i < k; i++)
        expected[row * n + column] += double(a[row * k + i]) * b[i * n + column];
  return report("gemm", product.read(), expected, 1e-4, time);
}
