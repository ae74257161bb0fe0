// Every round of the loop has two barriers, with the same divergent test on both sides of one.
// All work-items must meet at each barrier, and see the local stores made before it.

// RUN: %run-case %s

__kernel void barrier_in_loop(__global const uint *in, __global uint *out, uint rounds) {
  __local uint ring[96];
  const uint me = get_local_id(0);
  uint value = in[get_global_id(0)];

  for (uint round = 0; round < rounds; ++round) {
    const bool odd = value & 1;
    if (odd)
      for (uint turns = value >> 29; turns > 0; --turns)
        value = value * 5 + turns;
    ring[me] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (odd)
      value += ring[(me + 33 + round) % 96];
    else
      value ^= ring[95 - me] >> 1;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = value;
}
