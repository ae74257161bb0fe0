// Each atomic function in each scope, and the shuffles at their edges, give what the
// programming guides say. Each thread leaves the line of a check that failed.

// RUN: %npy make %t.zero.npy 'zeros(32, int32)' %t.cells.npy 'zeros(32, uint64)'
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 32 inout:%t.zero.npy:%t.npy in:%t.cells.npy \
// DEFINE:   && %npy check %t.npy '0 - 1'
// RUN: mygpu-cc -x hip %s -o %t.mgo && %{run}

#define EXPECT(...) failed = (__VA_ARGS__) ? failed : __LINE__

#define ONE(T, function, before, after, ...)                                                       \
  *(T *)cell = before;                                                                             \
  EXPECT(function((T *)cell, __VA_ARGS__) == T(before) && *(T *)cell == T(after));
#define SCOPES(T, function, ...)                                                                   \
  ONE(T, function, __VA_ARGS__) ONE(T, function##_block, __VA_ARGS__) ONE(T, function##_system, __VA_ARGS__)

template <class T> __device__ void arithmetic(void *cell, int &failed) {
  SCOPES(T, atomicAdd, 5, 8, 3)
  SCOPES(T, atomicSub, 5, 2, 3)
  SCOPES(T, atomicMin, 5, T(-1) < 0 ? -1 : 5, -1)
  SCOPES(T, atomicMax, 5, T(-1) < 0 ? 5 : -1, -1)
  SCOPES(T, atomicExch, 5, 3, 3)
  SCOPES(T, atomicCAS, 5, 3, 5, 3)
  SCOPES(T, atomicCAS, 5, 5, 4, 3)
}

template <class T> __device__ void integers(void *cell, int &failed) {
  arithmetic<T>(cell, failed);
  SCOPES(T, atomicAnd, -6, 2, 3)
  SCOPES(T, atomicOr, -6, -5, 3)
  SCOPES(T, atomicXor, -6, -7, 3)
}

extern "C" __global__ void k(int *out, unsigned long long *cells) {
  const int lane = threadIdx.x;
  int failed = -1;

  __shared__ unsigned long long near[32];
  for (void *cell : (void *[]){cells + lane, near + lane}) {
    integers<int>(cell, failed);
    integers<unsigned>(cell, failed);
    integers<long long>(cell, failed);
    integers<unsigned long>(cell, failed);
    arithmetic<float>(cell, failed);
    arithmetic<double>(cell, failed);
    SCOPES(unsigned, atomicInc, 4, 5, 5)
    SCOPES(unsigned, atomicInc, 5, 0, 5)
    SCOPES(unsigned, atomicInc, 9, 0, 5)
    SCOPES(unsigned, atomicDec, 5, 4, 5)
    SCOPES(unsigned, atomicDec, 0, 5, 5)
    SCOPES(unsigned, atomicDec, 9, 5, 5)
    SCOPES(uint16_t, atomicCAS, 5, 3, 5, 3)
  }

  // A source wraps around its segment. A shift does not, and xor sees earlier segments alone.
  EXPECT(__shfl_sync(~0u, lane, -1, 8) == (lane | 7) && __shfl(lane, 33) == 1);
  EXPECT(__shfl_up_sync(~0u, lane, 3, 8) == (lane % 8 < 3 ? lane : lane - 3));
  EXPECT(__shfl_down_sync(~0u, lane, 8, 8) == lane);
  EXPECT(__shfl_xor_sync(~0u, lane, 8, 8) == (lane & ~8));
  EXPECT(__uni(lane < 32) && !__uni(lane < 31));

  // Lanes that have exited take no part.
  out[lane] = failed;
  if (lane >= 20)
    return;
  int same;
  EXPECT(__all_sync(~0u, lane < 20) && __ballot_sync(~0u, 1) == 0xfffff);
  EXPECT(__match_all_sync(0xfffff, 1.0, &same) == 0xfffff && same && __syncthreads_count(1) == 20);
  out[lane] = failed;
}
