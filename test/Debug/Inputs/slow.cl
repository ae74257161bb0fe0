// Each kernel has one slowness, on the line that names it, and none with -DMENDED.

#ifdef MENDED
#define CHOOSE(slow, mended) mended
#else
#define CHOOSE(slow, mended) slow
#endif

kernel void columns(global const float *in, global float *out) {
  local float tile[32][CHOOSE(32, 33)];
  int x = get_local_id(0) % 32, y = get_local_id(0) / 32;
  for (int row = y; row < 32; row += 8)
    tile[row][x] = in[row * 32 + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int i = 0; i < 32; ++i) {
    float value = tile[x][(i + y) % 32]; // bank conflicts
    sum = fma(sum, 0.5f, value);
  }
  out[get_global_id(0)] = sum;
}

kernel void strided(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  float value = in[i * CHOOSE(16, 1)]; // scattered accesses
  out[i] = 2 * value;
}

// It is built with few registers, unless mended.
kernel void crowded(global const float *in, global float *out) {
  float v[40];
#pragma unroll
  for (int i = 0; i < 40; ++i)
    v[i] = in[get_local_id(0) + 256 * i];
#pragma unroll 1
  for (int round = 0; round < 12; ++round)
#pragma unroll
    for (int i = 0; i < 40; ++i)
      v[i] = fma(v[(i + 7) % 40], v[(i + 19) % 40], v[i]); // spills
  float sum = 0;
#pragma unroll
  for (int i = 0; i < 40; ++i)
    sum += v[i];
  out[get_global_id(0)] = sum;
}

kernel void hoarding(global const float *in, global float *out) {
  local float scratch[CHOOSE(12000, 64)]; // low occupancy
  int me = get_local_id(0);
  scratch[me] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = scratch[63 - me];
}

kernel void forking(global const float *in, global float *out) {
  size_t i = get_global_id(0);
  float x = in[i], y = x + 1;
  if (CHOOSE(i, i / 64) % 2) { // divergence
    for (int k = 0; k < 100; ++k)
      x = fma(x, x, 0.25f), y = fma(y, y, 0.125f);
  } else {
    for (int k = 0; k < 100; ++k)
      x = fma(x, 0.5f, y), y = fma(y, 0.75f, 2.0f);
  }
  out[i] = x + y;
}

// The mended kernel follows four lists at once, each a quarter as long.
kernel void chasing(global const int *next, global int *out) {
  enum { Lists = CHOOSE(1, 4) };
  int at[Lists], sum = 0;
  for (int list = 0; list < Lists; ++list)
    at[list] = get_global_id(0) + list * 16384;
  for (int step = 0; step < 64 / Lists; ++step)
    for (int list = 0; list < Lists; ++list)
      at[list] = next[at[list]]; // latency chain
  for (int list = 0; list < Lists; ++list)
    sum += at[list];
  out[get_global_id(0)] = sum;
}

kernel void indexed(global const int *in, global int *out) {
  int counts[16] = {0};
  for (int i = 0; i < 32; ++i) {
    int key = in[get_local_id(0) + 256 * i] % 16u;
#ifdef MENDED
    counts[0] += key == 3, counts[1] += key == 5;
#else
    ++counts[key]; // private array
#endif
  }
  out[get_global_id(0)] = counts[CHOOSE(3, 0)] - counts[CHOOSE(5, 1)];
}
