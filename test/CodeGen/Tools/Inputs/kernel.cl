// Has something for most passes: shared memory, a barrier, a divergent loop, a
// private array, a global table, and an atomic operation that needs a loop.

constant int steps[4] = {3, 1, 4, 1};

kernel void mixed(global const int *in, global int *out, global float *largest) {
  local int tile[64];
  int id = get_local_id(0), own[8];
  tile[id] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 8; ++i)
    own[i] = tile[63 - id] + i;
  int sum = 0;
  for (int i = 0; i < id % 8; ++i)
    sum += own[i] * steps[i % 4];
  out[id] = sum / (id + 1);
  __atomic_fetch_max(largest, (float)id, __ATOMIC_RELAXED);
}
