// Causal attention, softmax(Q K' / sqrt(d)) V, without storing the scores. A
// thread owns a query, and rescales its sums whenever it meets a larger score.
// Keys and values pass through dynamic shared memory, a tile at a time.

#include "common.h"

constexpr int kDepth = 16;

__global__ void attention(const float *q, const float *k, const float *v,
                          float *out, int length) {
  extern __shared__ float tiles[];
  int tile = blockDim.x, row = blockIdx.x * tile + threadIdx.x;
  float *keys = tiles, *values = tiles + tile * kDepth;
  int head = blockIdx.y * length * kDepth;

  float query[kDepth], sum[kDepth] = {};
  for (int d = 0; d < kDepth; d++)
    query[d] = row < length ? q[head + row * kDepth + d] * rsqrtf(kDepth) : 0;
  float largest = -INFINITY, total = 0;

  for (int start = 0; start <= blockIdx.x * tile; start += tile) {
    int count = min(tile, length - start);
    for (int i = threadIdx.x; i < count * kDepth; i += tile) {
      keys[i] = k[head + start * kDepth + i];
      values[i] = v[head + start * kDepth + i];
    }
    __syncthreads();
    for (int j = 0; j < count && start + j <= row; j++) {
      float score = 0;
      for (int d = 0; d < kDepth; d++)
        score += query[d] * keys[j * kDepth + d];
      float next = fmaxf(largest, score);
      float decay = __expf(largest - next), weight = __expf(score - next);
      largest = next;
      total = total * decay + weight;
      for (int d = 0; d < kDepth; d++)
        sum[d] = sum[d] * decay + weight * values[j * kDepth + d];
    }
    __syncthreads();
  }
  if (row < length)
    for (int d = 0; d < kDepth; d++)
      out[head + row * kDepth + d] = sum[d] / total;
}

int main() {
  constexpr int heads = 2, length = 150, tile = 64;
  constexpr int size = heads * length * kDepth;
  std::vector<float> q = randomFloats(size), k = randomFloats(size),
                     v = randomFloats(size);
  DeviceArray queries(q), keys(k), values(v), out((std::vector<float>(size)));
  float time = timeOnDevice([&] {
    attention<<<dim3((length + tile - 1) / tile, heads), tile,
                2 * tile * kDepth * sizeof(float)>>>(
        queries.data, keys.data, values.data, out.data, length);
  });

  std::vector<double> expected(size);
  for (int row = 0; row < heads * length; row++) {
    double total = 0;
    for (int other = row - row % length; other <= row; other++) {
      double score = 0;
      for (int d = 0; d < kDepth; d++)
        score += double(q[row * kDepth + d]) * k[other * kDepth + d];
      double weight = std::exp(score / std::sqrt(double(kDepth)));
      total += weight;
      for (int d = 0; d < kDepth; d++)
        expected[row * kDepth + d] += weight * v[other * kDepth + d];
    }
    for (int d = 0; d < kDepth; d++)
      expected[row * kDepth + d] /= total;
  }
  return report("attention", out.read(), expected, 1e-5, time);
}
