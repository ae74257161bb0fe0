// One source gives the right answers at every width of warp.
// DEFINE: %{cc} = mygpu-cc -Werror -I %S/Inputs %s -o %t
// RUN: export MYGPU_MAX_INSTRUCTIONS=10000000
// RUN: %{cc} -DLANES=32 && %t
// RUN: %{cc} -DLANES=16 --offload-arch=mg16 && env MYGPU_PROCESSOR=mg16 %t
// RUN: %{cc} -DLANES=64 --offload-arch=mg64 -mwavefrontsize64 && env MYGPU_PROCESSOR=mg64 %t
// RUN: %{cc} -DLANES=64 -mcpu=mg64 -O0 && env MYGPU_PROCESSOR=mg64 %t
// DEFINE: %{narrowest} = mg10:WarpSize=4:WarpsPerSM=256
// RUN: %{cc} -DLANES=4 -mcpu=%{narrowest} && env MYGPU_PROCESSOR=%{narrowest} %t

// The runtime compiles relocatable code for any processor of the same width.
// RUN: %{cc} -DLANES=16 -mcpu=mg16 -O0 -fgpu-rdc && env MYGPU_PROCESSOR=mg16 %t
// RUN: env MYGPU_PROCESSOR=mg64 not %t 2>&1 | FileCheck %s
// CHECK: the code was compiled for warps of 16 lanes, but those of mg64 have 64

#include "expect.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;
typedef unsigned long long Mask;

static_assert(warpSize == LANES && __MYGPU_WARP_SIZE__ == LANES, "on both sides");
#if LANES != 32
static_assert(__AMDGCN_WAVEFRONT_SIZE__ == LANES, "");
#endif
#if defined(__HIP_PLATFORM_AMD__) != (LANES == 64) || defined(__HIP_PLATFORM_NVIDIA__) != (LANES < 64)
#error the platform does not suit the width
#endif

constexpr Mask all = ~0ull >> (64 - LANES), odd = all & 0xaaaaaaaaaaaaaaaa;
constexpr int last = LANES - 1, half = LANES / 2;

__managed__ int failed;
#define EXPECT(...) ((__VA_ARGS__) ? 0 : failed = __LINE__)

__device__ void shuffles(int me, int lane) {
  const int first = me - lane;
  EXPECT(__shfl(me, last) == first + last);
  EXPECT(__shfl(me, LANES + 1) == first + 1);
  EXPECT(__shfl_sync(~0ull, 0.5 * me, -1, 4) == 0.5 * (me | 3));
  EXPECT(__shfl_up(me, half) == (lane < half ? me : me - half));
  EXPECT(__shfl_up_sync(all, me, 3, 4) == (lane % 4 < 3 ? me : me - 3));
  EXPECT(__shfl_down(me, 1) == me + (lane < last));
  EXPECT(__shfl_down(me, 2, half) == (lane % half < half - 2 ? me + 2 : me));
  EXPECT(__shfl_xor(me, half) == (me ^ half));
  EXPECT(__shfl_xor(me, half, half) == (me & ~half));
}

__device__ void votes(int lane) {
  EXPECT(__activemask() == all);
  EXPECT(__ballot(lane % 2) == odd);
  EXPECT(__any(lane == last) && !__any(lane > last));
  EXPECT(__all(lane <= last) && !__all(lane < last));
  EXPECT(__uni(lane <= last) && __uni(0) && !__uni(lane < last));
  EXPECT(__match_any(lane % 2) == (lane % 2 ? odd : odd >> 1));
  EXPECT(__match_any(Mask(lane) << 40) == __lanemask_eq());
  int same;
  EXPECT(__match_all(7, &same) == all && same);
  EXPECT(!__match_all(lane == last, &same) && !same);
  EXPECT(__lanemask_eq() == 1ull << lane && __lanemask_lt() == (1ull << lane) - 1);
  EXPECT(__lanemask_gt() == (all & ~1ull << lane));
}

__device__ void oddLanes(int lane) {
  EXPECT(__activemask() == odd);
  EXPECT(__ballot_sync(odd, lane >= half) == odd >> half << half);
  EXPECT(__reduce_add_sync(odd, -lane) == -half * half);
  EXPECT(__reduce_min_sync(odd, 2 - lane) == 2 - last && __reduce_max_sync(odd, 2 - lane) == 1);
  EXPECT(__reduce_min_sync(odd, 2u - lane) == 1 && __reduce_max_sync(odd, 2u - lane) == -1u);
  EXPECT(__reduce_and_sync(odd, lane | 1u << 31) == 0x80000001 && __reduce_or_sync(odd, 0u + lane) == last);
  EXPECT(__reduce_xor_sync(odd, lane == last ? 6u : 3u) == 5);
}

__global__ void warps() {
  __shared__ int board[2][warpSize];
  const int me = threadIdx.x, lane = __lane_id();
  EXPECT(lane == me % LANES);
  shuffles(me, lane);
  votes(lane);
  if (lane % 2)
    oddLanes(lane);
  board[me / warpSize][lane] = me;
  __syncwarp();
  EXPECT(board[me / warpSize][last - lane] == (me ^ last));
}

// On mg16, this tile has more warps than a warp has lanes.
__global__ void __launch_bounds__(512) wideTile() {
  auto tile = cg::tiled_partition<512>(cg::this_thread_block());
  const int me = threadIdx.x;
  EXPECT(cg::reduce(tile, me, cg::plus<int>()) == 511 * 256);
  EXPECT(cg::exclusive_scan(tile, 2) == 2 * me);
  EXPECT(cg::inclusive_scan(tile, me + 5, [](int, int b) { return b; }) == 5);
  EXPECT(tile.shfl(me, 500) == 500);
  EXPECT(tile.any(me == 500));
  EXPECT(!tile.all(me != 300));
}

__global__ void idle() {}

int main() {
  warps<<<1, 2 * LANES>>>();
  wideTile<<<1, 512>>>();
  OK(hipDeviceSynchronize());
  EQUAL(failed, 0);

  hipDeviceProp_t device;
  int lanes, blocks, threads;
  OK(hipGetDeviceProperties(&device, 0));
  OK(cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0));
  TRUE(device.warpSize == LANES && lanes == LANES);
  // A block takes whole warps.
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, idle, 129, 0));
  EQUAL(blocks, device.maxThreadsPerMultiProcessor / (128 + LANES));
  OK(hipOccupancyMaxPotentialBlockSize(&blocks, &threads, idle, 0, 150));
  EQUAL(threads, 128);
}
