// A lock, a barrier and a shuffle each hide behind a real call, direct or not.
// A caller must neither hold lanes that its callee waits for, nor move accesses
// to a restrict buffer across the barrier.

// RUN: %run-case %s --32-lanes

__device__ __noinline__ bool try_lock(unsigned *lock) { return atomicCAS(lock, 0, 1) == 0; }
__device__ __noinline__ void meet() { __syncthreads(); }

__device__ unsigned triple(unsigned value) { return __shfl_xor_sync(~0u, value * 3, 1); }
__device__ unsigned step(unsigned value) { return __shfl_xor_sync(~0u, value + 1, 1); }
__device__ unsigned (*swaps[])(unsigned) = {step, triple};

extern "C" __global__ void waits_in_callees(const unsigned *in, unsigned *__restrict__ out,
                                            unsigned *account) {
  const unsigned me = threadIdx.x, value = in[me];
  while (!try_lock(account)) {
  }
  __threadfence();
  account[1] += value;
  __threadfence();
  atomicExch(account, 0);

  out[me] = value;
  meet();
  const unsigned passed = out[blockDim.x - 1 - me] + value;
  meet();
  out[me] = swaps[value & 1](passed);
}
