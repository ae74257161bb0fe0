// The two arms of a branch each hold a shuffle and a __syncwarp that name the full warp.
// From sm_70 on, such calls meet across the arms, so lanes must exchange values between them.

// RUN: %run-case %s --32-lanes

extern "C" __global__ void shuffle_in_both_arms(const unsigned *in, unsigned *out) {
  __shared__ unsigned posted[64];
  const unsigned me = threadIdx.x;
  const unsigned value = in[me];

  if (value & 1) {
    posted[me] = __shfl_xor_sync(~0u, value * 3, 1) + 7;
    __syncwarp();
    out[me] = posted[me ^ 16] + value;
  } else {
    posted[me] = __shfl_xor_sync(~0u, value >> 2, 1);
    __syncwarp();
    out[me] = posted[me ^ 5] ^ value;
  }
}
