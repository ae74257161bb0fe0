// What the examples share. They are written in HIP, and these few names make
// them CUDA: mygpu-cc -x cuda gemm.hip, or nvcc -x cu gemm.hip.

#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#else
#include <cuda_runtime.h>
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipError_t cudaError_t
#define hipEvent_t cudaEvent_t
#define hipEventCreate cudaEventCreate
#define hipEventDestroy cudaEventDestroy
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipFree cudaFree
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipMalloc cudaMalloc
#define hipMemcpy cudaMemcpy
#define hipMemcpyDefault cudaMemcpyDefault
#endif

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#define CHECK(call)                                                            \
  do {                                                                         \
    if (hipError_t error = (call)) {                                           \
      std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,                  \
                   hipGetErrorString(error));                                  \
      std::exit(1);                                                            \
    }                                                                          \
  } while (0)

inline std::vector<float> randomFloats(size_t count) {
  static std::mt19937 engine(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<float> values(count);
  for (float &value : values)
    value = uniform(engine);
  return values;
}

// A vector's copy in the device's memory.
class DeviceArray {
public:
  explicit DeviceArray(const std::vector<float> &values)
      : count(values.size()) {
    CHECK(hipMalloc(&data, bytes()));
    CHECK(hipMemcpy(data, values.data(), bytes(), hipMemcpyDefault));
  }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { CHECK(hipFree(data)); }

  std::vector<float> read() const {
    std::vector<float> values(count);
    CHECK(hipMemcpy(values.data(), data, bytes(), hipMemcpyDefault));
    return values;
  }

  float *data = nullptr;

private:
  size_t bytes() const { return count * sizeof(float); }

  size_t count;
};

// The microseconds that the device spends on what launch() gives it.
template <typename Launch> float timeOnDevice(Launch launch) {
  hipEvent_t start, stop;
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&stop));
  CHECK(hipEventRecord(start));
  launch();
  CHECK(hipGetLastError());
  CHECK(hipEventRecord(stop));
  CHECK(hipEventSynchronize(stop));
  float milliseconds;
  CHECK(hipEventElapsedTime(&milliseconds, start, stop));
  CHECK(hipEventDestroy(start));
  CHECK(hipEventDestroy(stop));
  return milliseconds * 1000;
}

// Prints the verdict, and returns the program's status.
inline int report(const char *name, const std::vector<float> &found,
                  const std::vector<double> &expected, double tolerance,
                  float microseconds) {
  size_t right = 0;
  for (size_t i = 0; i < expected.size(); i++)
    right += std::fabs(found[i] - expected[i]) <= tolerance;
  std::printf("%s: %zu of %zu right, in %.1f us\n", name, right,
              expected.size(), microseconds);
  return right != expected.size();
}
