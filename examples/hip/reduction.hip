// Sums an array: within a warp by shuffles, within a block through shared
// memory, and between blocks by an atomic addition. As HIP it suits warps of 16
// to 64 lanes, and as CUDA it needs 32.

#include "common.h"

constexpr int kThreads = 256;
constexpr int kFewestLanes = 16;

__device__ float sumOverWarp(float value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    value += __shfl_down_sync(-1, value, distance);
  return value;
}

__global__ void __launch_bounds__(kThreads)
    sum(const float *values, int count, float *total) {
  __shared__ float ofWarp[kThreads / kFewestLanes];
  float mine = 0;
  for (int i = blockIdx.x * kThreads + threadIdx.x; i < count;
       i += gridDim.x * kThreads)
    mine += values[i];

  mine = sumOverWarp(mine);
  if (threadIdx.x % warpSize == 0)
    ofWarp[threadIdx.x / warpSize] = mine;
  __syncthreads();

  if (threadIdx.x < warpSize) {
    int warps = kThreads / warpSize;
    mine = sumOverWarp(threadIdx.x < warps ? ofWarp[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      atomicAdd(total, mine);
  }
}

int main() {
  const int count = 100003;
  std::vector<float> values = randomFloats(count);
  DeviceArray input(values), total({0.0f});
  float time = timeOnDevice(
      [&] { sum<<<16, kThreads>>>(input.data, count, total.data); });

  double expected = 0;
  for (float value : values)
    expected += value;
  return report("reduction", total.read(), {expected}, 2e-3, time);
}
