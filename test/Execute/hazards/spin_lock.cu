// Lanes of one warp contend for the same locks, and the losers spin.
// The winner must get to run its critical section and release the lock.

// RUN: %run-case %s

extern "C" __global__ void spin_lock(const unsigned *in, unsigned *locks, unsigned *totals) {
  const unsigned value = in[blockIdx.x * blockDim.x + threadIdx.x];
  const unsigned account = value % 3;
  volatile unsigned *total = totals + account;

  while (atomicCAS(&locks[account], 0u, 1u) != 0u) {
  }
  __threadfence();
  *total = *total + value;
  __threadfence();
  atomicExch(&locks[account], 0u);
}
