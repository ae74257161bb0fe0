// Qualifiers, indices, vectors and macros, as the vendors document them.
// RUN: mygpu-cc -Wall -Werror -std=c++11 -I %S/Inputs %s -o %t && %t
// RUN: mygpu-cc -Wall -Werror -std=c++20 -I %S/Inputs -x hip %s -o %t && %t
// RUN: mygpu-cc -O1 -S -emit-llvm -I %S/Inputs %s -o - | FileCheck %s --implicit-check-not=inlined

#include "expect.h"
#include <type_traits>

#ifdef __HIP__
#if defined(__CUDACC__) || defined(__NVCC__) || !defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)
#error HIP has the wrong macros
#endif
#include <hip/hip_runtime.h>
#include <hip/cooperative_groups/hip_reduce.h>
#include <hip/cooperative_groups/hip_scan.h>
#include <hip/hip_ext.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_version.h>
static_assert(HIP_PI_F == float(M_PI), "");
#if !defined(__HIP_PLATFORM_NVIDIA__) || __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ ||                      \
    __HIP_ARCH_HAS_DOUBLES__ != defined(__HIP_DEVICE_COMPILE__) ||                                 \
    __HIP_ARCH_HAS_WARP_SHUFFLE__ != defined(__CUDA_ARCH__)
#error HIP has the wrong platform
#endif
#elif !defined(__NVCC__) || __CUDACC_VER_MAJOR__ * 1000 != CUDART_VERSION || defined(__HIP_DEVICE_COMPILE__)
#error CUDA has the wrong macros
#endif

__managed__ int failed;
#define EXPECT(condition) if (!(condition)) failed = __LINE__

// The alignments are those of CUDA's programming guide.
#define LAYOUT(V, T, count, alignment)                                                             \
  static_assert(sizeof(V) == count * sizeof(T) && alignof(V) == alignment &&                       \
                std::is_same<decltype(V::x), T>::value && std::is_trivial<V>::value, #V)
#define FOUR(V, T, alignment)                                                                      \
  LAYOUT(V, T, 4, alignment);                                                                      \
  EXPECT(make_##V(1, 2, 3, n).z == 3 && make_##V(1, 2, 3, n).w == (T)n)
#define FAMILY(V, T, one, two, four)                                                               \
  LAYOUT(V##1, T, 1, one);                                                                         \
  LAYOUT(V##2, T, 2, two);                                                                         \
  LAYOUT(V##3, T, 3, one);                                                                         \
  EXPECT(make_##V##1(n).x + make_##V##2(0, n).y + make_##V##3(0, 0, n).z == (T)(3 * n));             \
  FOUR(V##4, T, four)
#define WIDE(V, T)                                                                                 \
  FAMILY(V, T, 8, 16, 16);                                                                         \
  FOUR(V##4_16a, T, 16);                                                                           \
  FOUR(V##4_32a, T, 32)

__host__ __device__ void vectors(int n) {
  FAMILY(char, signed char, 1, 2, 4);
  FAMILY(uchar, unsigned char, 1, 2, 4);
  FAMILY(short, short, 2, 4, 8);
  FAMILY(ushort, unsigned short, 2, 4, 8);
  FAMILY(int, int, 4, 8, 16);
  FAMILY(uint, unsigned, 4, 8, 16);
  FAMILY(float, float, 4, 8, 16);
  WIDE(long, long);
  WIDE(ulong, unsigned long);
  WIDE(longlong, long long);
  WIDE(ulonglong, unsigned long long);
  WIDE(double, double);
#ifdef __HIP__
  int2 v(n, 12);
  EXPECT(v + 1 == int2(6, 13) && 1 - v == int2(-4, -11) && v * v / 5 == int2(5, 28));
  EXPECT(v % 5 == int2(0, 2) && (v & 4) == 4 && 13 == (v | 13) && (v ^ v) == 0);
  EXPECT((v << 1 >> int2(1, 2)) == int2(5, 6) && ~v == -v - 1 && v != 5 && 12 != +v);
  EXPECT(v++ == int2(5, 12) && (--v)[1] == 12 && (v *= 2).x == 10 && (v -= v) == 0);
#endif
}

__constant__ int base = 3;
__device__ int extra = 4;
struct __align__(32) Wide { int value; };
static_assert(alignof(Wide) == 32, "");

static __device__ __noinline__ int apart(int x) { return x + base; }
static __device__ __forceinline__ int inlined(int x) { return x + extra; }
static __device__ __inline_hint__ int hinted(int x) { return x; }

// A library's idiom. In each pass, the other side's calls are wrong.
#ifdef __CUDA_ARCH__
__device__
#endif
int twice(int x) { return 2 * x; }

// CHECK: define {{.*}}qualifiers{{.*}}noalias{{.*}} #[[BOUNDED:[0-9]+]]
// CHECK: define {{.*}}apart
__global__ void __launch_bounds__(64, 2) qualifiers(int *__restrict__ out, const __grid_constant__ Wide wide) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 0)
    *out = twice(hinted(inlined(apart(cells[63] + wide.value))));
  vectors(blockDim.x - 59);
}

template <class T> __device__ unsigned digits(T v) { return v.x * 100 + v.y * 10 + v.z; }

// A second bound that cannot be met is only a wish.
__global__ void __launch_bounds__(1024, 8) indices(int *sum) {
  auto thread = threadIdx;
  uint3 block = blockIdx;
  dim3 shape(blockDim);
  const dim3 &grid = gridDim;
  EXPECT(digits(shape) == 543 && digits(grid) == 234 && digits(gridDim) == 234);
  EXPECT(__lane_id() == (thread.x + 5 * thread.y + 20 * thread.z) % warpSize);
  atomicAdd(sum, digits(threadIdx) + 1000 * digits(block));
#ifdef __HIP__
  EXPECT(digits(dim3(hipThreadIdx_x, hipThreadIdx_y, hipThreadIdx_z)) == digits(thread));
  EXPECT(digits(dim3(hipBlockIdx_x, hipBlockIdx_y, hipBlockIdx_z)) == digits(block));
  EXPECT(digits(dim3(hipBlockDim_x, hipBlockDim_y, hipBlockDim_z)) == 543);
  EXPECT(digits(dim3(hipGridDim_x, hipGridDim_y, hipGridDim_z)) == 234);
#endif
}
// CHECK: attributes #[[BOUNDED]] = {{.*}}"mygpu-max-threads"="64"{{.*}}"mygpu-min-blocks"="2"

int main() {
  constexpr dim3 line(7);
  static_assert(line.x == 7 && line.y == 1 && uint3(line).z == 1 && warpSize == 32, "");
  vectors(5);

  // HIP has CUDA's names too.
  int *out;
  OK(cudaMallocManaged(&out, 8));
  out[1] = 0;
  qualifiers<<<1, 64>>>(out, {30});
#ifdef __HIP__
  hipEvent_t start, stop;
  OK(hipEventCreate(&start));
  OK(hipEventCreateWithFlags(&stop, hipEventDisableSystemFence));
  hipExtLaunchKernelGGL(indices, dim3(2, 3, 4), dim3(5, 4, 3), 0, 0, start, stop, 0, out + 1);
  OK(hipEventSynchronize(stop));
  float time;
  OK(hipEventElapsedTime(&time, start, stop));
  TRUE(time > 0);
#else
  indices<<<dim3(2, 3, 4), dim3(5, 4, 3)>>>(out + 1);
#endif
  OK(cudaDeviceSynchronize());
  EQUAL(failed, 0);
  EQUAL(out[0], twice(100));
  // The mean thread is (2, 1.5, 1), and the mean block (0.5, 1, 1.5).
  EQUAL(out[1], 24 * 60 * (216 + 61500));
}
