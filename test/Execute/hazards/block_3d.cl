// A 5x3x3 work-group fills one warp and part of another, in a 2x1x2 grid.
// Every id must be right on every axis, and absent lanes must not count or block the barrier.

// RUN: %run-case %s

__kernel void block_3d(__global const uint *in, __global uint *mirrored, __global uint *totals) {
  __local uint tile[3][3][5];
  __local uint total;
  const uint x = get_local_id(0), y = get_local_id(1), z = get_local_id(2);
  const size_t line = get_global_id(2) * get_global_size(1) + get_global_id(1);
  const size_t place = line * get_global_size(0) + get_global_id(0);

  if (x + y + z == 0)
    total = 0;
  tile[z][y][x] = in[place];
  barrier(CLK_LOCAL_MEM_FENCE);

  mirrored[place] = tile[2 - z][2 - y][4 - x];
  atomic_add(&total, tile[z][y][x] | 1);
  barrier(CLK_LOCAL_MEM_FENCE);

  if (x == 4 && y == 2 && z == 2)
    totals[get_group_id(2) * get_num_groups(0) + get_group_id(0)] = total;
}
