// The implicit header, as CUDA and as HIP, beside host code and the C++ library.
// Each thread checks itself, and leaves the line of a check that failed.

// RUN: %npy make %t.zero.npy 'zeros(64, int32)' %t.cells.npy 'zeros(8, uint64)'
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 64 inout:%t.zero.npy:%t.npy in:%t.cells.npy \
// DEFINE:   && %npy check %t.npy '0 - 1'
// RUN: mygpu-cc -O0 %s -o %t.mgo && %{run}
// RUN: cp %s %t.hip && mygpu-cc -O3 %t.hip -o %t.mgo && %{run}

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#else
#include <cuda_runtime.h>
#endif

#define EXPECT(Condition) failed = (Condition) ? failed : __LINE__

__constant__ float4 corner = {1, 2, 3, 4};

extern "C" __global__ void __launch_bounds__(64) k(int *out, unsigned long long *cells) {
  const dim3 shape = blockDim;
  const int me = threadIdx.x, lane = me % warpSize;
  int failed = -1;
  assert(shape.x == 64 && gridDim.z == 1);

  EXPECT(__syncthreads_count(me % 4 == 0) == 16);
  EXPECT(__syncthreads_or(me == 40) && !__syncthreads_and(me != 40));
  EXPECT(__any_sync(~0u, me == 40) == (me >= 32) && __all_sync(~0u, me < 40) == (me < 32));
  EXPECT(__uni_sync(~0u, me < 32) && __lane_id() == lane);
  EXPECT(__shfl_down_sync(~0u, 1.5 * me, 2, 8) == 1.5 * (me % 8 < 6 ? me + 2 : me));
  EXPECT(__shfl_up_sync(~0u, (long long)me << 40, 1, 4) >> 40 == (me % 4 ? me - 1 : me));
  EXPECT(__shfl_sync(~0u, char(me), 19, 16) == me / 16 * 16 + 3);
  EXPECT(__match_any_sync(~0u, me % 2) == 0x55555555u << me % 2);
  int same;
  EXPECT(__match_all_sync(~0u, 1.0 * (me / 32), &same) == ~0u && same);
  EXPECT(__reduce_add_sync(~0u, lane) == 496 && __reduce_min_sync(~0u, -lane) == -31);
  EXPECT(__reduce_max_sync(~0u, 0u - lane) == ~0u && __reduce_or_sync(~0u, lane) == 31);

  __shared__ struct {
    unsigned up, down, bits;
    int least;
    float real;
    double wide;
    unsigned short narrow;
  } totals;
  if (me == 0)
    memset(&totals, 0, sizeof totals);
  __syncthreads();
  atomicInc(&totals.up, 9);
  atomicDec_block(&totals.down, 9);
  atomicXor(&totals.bits, me + 1);
  atomicMin(&totals.least, -me);
  atomicAdd(&totals.real, 0.5);
  atomicAdd(&totals.wide, me);
  atomicAdd_system(cells, 1ull << 32);
  atomicMax(cells + 1, me);
  EXPECT(__syncthreads_count(atomicCAS(&totals.narrow, 0, me + 1) == 0) == 1);
  EXPECT(totals.up == 4 && totals.down == 6 && totals.bits == 64 && totals.least == -63);
  EXPECT(totals.real == 32 && totals.wide == 2016 && cells[0] == 64ull << 32 && cells[1] == 63);

  EXPECT(sqrtf(me * me) == me && std::sqrt(4.0 * me * me) == 2 * me && floor(me + 0.5) == me);
  EXPECT(fabsf(logf(expf(lane)) - lane) < 1e-4f && fmaf(me, corner.y, corner.w) == 2 * me + 4);
  EXPECT(min(me, 3u) == std::min(me, 3) && max(-1.0f, -1.0 * me) == -(me != 0) && abs(-me) == me);
  EXPECT(__popcll(~0ull << me) == 64 - me && __ffsll(1ull << me) == me + 1);
  EXPECT(__clz(me / 64) == 32 && __ffs(me / 64) == 0 && __brev(1 << lane) == 0x80000000 >> lane);
  EXPECT(__byte_perm(me, 0x7700, 0x2250) == 0x7700 + me && __umulhi(me, 1u << 31) == me / 2);
  EXPECT(__uint_as_float((127 + me) << 23) == ldexpf(1, me) && make_int2(me, 1).x == me);
  out[me] = failed;
}

int main() {
  k<<<1, 64>>>(nullptr, nullptr);
  std::printf("%f\n", std::exp(1.0));
}
