// Each side of a branch shuffles or votes under its own mask, and the last warp has 16 lanes.
// After a loop that lanes leave at different times, the whole warp must shuffle together.

// RUN: %run-case %s --32-lanes

extern "C" __global__ void partial_masks(const unsigned *in, unsigned *out) {
  const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned lane = threadIdx.x % 32;
  const unsigned from_warp_start = blockDim.x - (threadIdx.x - lane);
  const unsigned present = from_warp_start >= 32 ? ~0u : (1u << from_warp_start) - 1;
  unsigned value = in[id];

  const unsigned odd = __ballot_sync(present, value & 1);
  if (value & 1) {
    unsigned next = (lane + 1) % 32;
    while (!(odd >> next & 1))
      next = (next + 1) % 32;
    out[2 * id] = __shfl_sync(odd, value, next);
  } else {
    out[2 * id] = __ballot_sync(present & ~odd, value & 2);
  }

  for (unsigned turns = value >> 29; turns > 0; --turns)
    value = value * 5 + turns;
  out[2 * id + 1] = __shfl_xor_sync(present, value, 9) - __shfl_up_sync(present, value, 3);
}
