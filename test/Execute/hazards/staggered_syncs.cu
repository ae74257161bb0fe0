// Two __syncwarp calls that name the full warp sit in two branches, one after the other.
// Lanes that skip the first must not be held at its join: the others wait for them in the second.

// RUN: %run-case %s --32-lanes

extern "C" __global__ void staggered_syncs(const unsigned *in, unsigned *out) {
  __shared__ unsigned posted[64];
  const unsigned me = threadIdx.x;
  const volatile unsigned *mine = in + me; // read anew, so that the branches are not merged

  posted[me] = *mine * 3;
  if (*mine & 1)
    __syncwarp();
  if (!(*mine & 1))
    __syncwarp();
  out[me] = posted[me ^ 7];
}
