// C = A * transpose(B) on the matrix unit, from f16 to f32: 128x256 at a time a
// block, and 64x64 a warp. All are row-major, and whole numbers of tiles.
// Stresses register tuples, and keeping DRAM busy behind 128 accumulators.

#define ROWS 128
#define COLS 256
#define DEPTH 64
#define CHUNKS (DEPTH / 8) // of 16 bytes, in a row of a tile
#define SLABS (DEPTH / 16)
#define INLINE static inline __attribute__((always_inline))

float4 mma(uint4 a, uint2 b, float4 c) __asm("llvm.mygpu.mma.m16n8k16.f16");

// As much of a tile as is one mma deep. A sum over k may go in any order, so
// each of the four lanes that share a row takes four neighbouring elements.
typedef struct {
  uint4 a[ROWS / 2][4]; // two rows 32 apart, interleaved as mma takes them
  union {
    uint2 parts[4];
    uint4 chunks[2];
  } b[COLS];
} Slab;

// A thread copies one chunk of every 32nd row.
typedef struct {
  uint4 a[4], b[8];
  uint row, chunk; // where the next tile starts
} Copier;

// Loads the next tile if there is one. After the last of a row comes the first
// of the block's next row, so that DRAM does not rest while a row is finished.
INLINE void load(Copier *held, __global const uint4 *a, __global const uint4 *b,
                 uint m, uint pitch) {
  if (held->row >= m)
    return;
  a += held->row * pitch + held->chunk;
  b += held->chunk;
#pragma unroll
  for (uint i = 0; i < 4; i++)
    held->a[i] = a[i * 32 * pitch];
#pragma unroll
  for (uint i = 0; i < 8; i++)
    held->b[i] = b[i * 32 * pitch];

  held->chunk += CHUNKS;
  if (held->chunk == pitch) {
    held->chunk = 0;
    held->row += get_num_groups(1) * ROWS;
  }
}

INLINE void store(__local Slab *tile, const Copier *held, uint tid) {
  __local Slab *slab = &tile[tid % 8 / 2];
#pragma unroll
  for (uint i = 0; i < 8; i++)
    slab->b[i * 32 + tid / 8].chunks[tid % 2] = held->b[i];
#pragma unroll
  for (uint i = 0; i < 2; i++) {
    uint4 top = held->a[2 * i], low = held->a[2 * i + 1];
    // Without this the rows are interleaved as they are loaded, which waits.
    __asm volatile("" : "+r"(top), "+r"(low));
    __local uint4 *to = &slab->a[i * 32 + tid / 8][tid % 2 * 2];
    to[0] = (uint4)(top.x, low.x, top.y, low.y);
    to[1] = (uint4)(top.z, low.z, top.w, low.w);
  }
}

INLINE void multiply(float4 acc[4][8], __local const uint4 *pairs,
                     __local const uint2 *cols) {
  uint4 a[4];
  uint2 b[8];
#pragma unroll
  for (uint i = 0; i < 4; i++)
    a[i] = pairs[i * 32];
#pragma unroll
  for (uint j = 0; j < 8; j++)
    b[j] = cols[j * 32];
#pragma unroll
  for (uint i = 0; i < 32; i++)
    acc[i % 4][i / 4] = mma(a[i % 4], b[i / 4], acc[i % 4][i / 4]);
}

__kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
gemm_f16(__global const uint4 *restrict a, __global const uint4 *restrict b,
         __global float2 *restrict c, uint m, uint n, uint k) {
  __local Slab tiles[2][SLABS];
  uint tid = get_local_id(0), warp = tid / 32, quad = tid % 32 / 4, part = tid % 4;
  uint row0 = get_group_id(1) * ROWS, col0 = get_group_id(0) * COLS;
  uint pair = warp / 4 * 32 + quad, col = warp % 4 * 64, pitch = k / 8;
  a += tid / 8 * pitch + tid % 8;
  b += (col0 + tid / 8) * pitch + tid % 8;

  Copier held = {.row = row0};
  load(&held, a, b, m, pitch);
  store(tiles[0], &held, tid);
  load(&held, a, b, m, pitch);

  // Warps take turns to copy, so that DRAM always has work, and so that of the
  // two on a sub-core, one is always multiplying.
  uint turn = (warp + warp / 4 * 2) % SLABS;
  for (uint side = 0; row0 < m; row0 += get_num_groups(1) * ROWS) {
    float4 acc[4][8] = {};
    for (uint k0 = 0; k0 < k; k0 += DEPTH, side ^= 1) {
      __local const uint4 *pairs = &tiles[side]->a[pair][part];
      __local const uint2 *cols = &tiles[side]->b[col + quad].parts[part];
      barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
      for (uint s = SLABS; s--;) {
        multiply(acc, pairs, cols);
        pairs += sizeof(Slab) / sizeof *pairs;
        cols += sizeof(Slab) / sizeof *cols;
        if (s == turn) {
          store(tiles[side ^ 1], &held, tid);
          load(&held, a, b, m, pitch);
        }
      }
    }

    uint row = row0 + warp / 4 * 64 + quad;
    __global float2 *out = c + (row * n + col0 + col) / 2 + part;
#pragma unroll
    for (uint i = 0; i < 4; i++, out += 4 * n) {
#pragma unroll
      for (uint j = 0; j < 8; j++) {
        out[j * 4] = acc[i][j].lo;
        (out + 16 * n)[j * 4] = acc[i][j].hi;
      }
    }
  }
}
