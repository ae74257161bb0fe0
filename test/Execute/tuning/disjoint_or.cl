// The sum becomes an `or` of disjoint bits, and CSE merges it with the other
// `or`. That must not make both a sum on the FMA pipe.

// RUN: %run-case %s

kernel void disjoint_or(global const uint *in, global uint *out) {
  uint id = get_local_id(0), a = in[id], b = in[id + 32] << 4, c = in[id + 64];
  uint busy = a;
#pragma unroll
  for (int i = 0; i < 12; i++)
    busy = max(busy ^ b, c) ^ min(busy, ~c);
  out[id + 64] = busy;
  if (a < 16)
    out[id] = a + b;
  if (c & 1)
    out[id + 32] = a | b;
}
