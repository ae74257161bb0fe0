// Thrust's algorithms agree with the standard library's, over several blocks.
// RUN: %build/cuda/bin/nvcc -I %S/../HIP/Inputs %s -o %t && %t

#include "expect.h"
#include <algorithm>
#include <numeric>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <vector>

// Thrust has included driver_types.h, which must not keep out the types of this.
#include <cuda.h>

static std::vector<int> fetch(const thrust::device_vector<int> &device) {
  std::vector<int> host(device.size());
  thrust::copy(device.begin(), device.end(), host.begin());
  return host;
}

__global__ void sumInOneThread(int *values) { *values = thrust::reduce(thrust::device, values, values + 3); }

int main() {
  std::vector<int> host(10000);
  std::iota(host.begin(), host.end(), 0);
  thrust::device_vector<int> device = host;

  auto scatter = [] __host__ __device__(int x) { return x * 7919 % 10007 - 5000; };
  thrust::transform(device.begin(), device.end(), device.begin(), scatter);
  std::transform(host.begin(), host.end(), host.begin(), scatter);
  TRUE(thrust::reduce(device.begin(), device.end()) == std::reduce(host.begin(), host.end()));

  thrust::sort(device.begin(), device.end());
  std::sort(host.begin(), host.end());
  TRUE(fetch(device) == host);

  thrust::inclusive_scan(device.begin(), device.end(), device.begin());
  std::partial_sum(host.begin(), host.end(), host.begin());
  TRUE(fetch(device) == host);

  sumInOneThread<<<1, 1>>>(device.data().get());
  EQUAL(device[0], host[0] + host[1] + host[2]);
}
