// Some lanes return before a block barrier, and LLVM gives both ways out one exit block.
// Were they held there for the others, the barrier would wait for them for ever.

// RUN: %run-case %s

extern "C" __global__ void early_return(const unsigned *in, unsigned *out, unsigned count) {
  __shared__ unsigned posted[64];
  const unsigned me = threadIdx.x;
  if (me >= count)
    return;

  unsigned value = in[me];
  for (unsigned turns = value >> 29; turns > 0; --turns)
    value = value * 5 + turns;
  posted[me] = value;
  __syncthreads();
  out[me] = posted[count - 1 - me];
}
