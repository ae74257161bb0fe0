// Cooperative groups. Each thread leaves the line of a check that failed.

// RUN: %npy make %t.zero.npy 'zeros(512, int32)' %t.count.npy 'arange(512, dtype=int32)'
// DEFINE: %{options} =
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1,2 --block 64,2,2 %{options} \
// DEFINE:   inout:%t.zero.npy:%t.npy in:%t.count.npy && %npy check %t.npy '0 - 1'
// RUN: mygpu-cc -std=c++11 %s -o %t.mgo && %{run}
// REDEFINE: %{options} = --shuffle=1
// RUN: %{run}
// REDEFINE: %{options} = --timing
// RUN: cp %s %t.hip && mygpu-cc -O0 -std=c++20 %t.hip -o %t.mgo && %{run} && mv %t.mgo %t.32.mgo
// REDEFINE: %{options} = --shuffle=1
// RUN: mygpu-cc -mcpu=mg16 %t.hip -o %t.mgo && %{run} && mv %t.mgo %t.16.mgo
// RUN: mygpu-cc -mcpu=mg64 %t.hip -o %t.mgo && %{run} && mv %t.mgo %t.64.mgo

#ifdef __HIP__
#include <hip/hip_cooperative_groups.h>
#else
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/scan.h>
#endif

namespace cg = cooperative_groups;

#define EXPECT(...) failed = (__VA_ARGS__) ? failed : __LINE__

__shared__ int board[256];

__device__ void talk(cg::thread_group group, int me, int step, int &failed) {
  int last = group.size() - 1, rank = group.thread_rank();
  for (int round = 0; round < 2; ++round) {
    board[me] = rank + round;
    cg::sync(group);
    EXPECT(board[me + (last - rank) * step] == group.num_threads() - 1 + round);
    group.sync();
  }
}

template <class Group> __device__ void combine(Group group, int &failed) {
  const int rank = cg::thread_rank(group), size = cg::group_size(group);
  EXPECT(group.is_valid() && group.shfl(rank * 0.5, size - 1) == (size - 1) * 0.5);
  EXPECT(group.any(rank == size - 1) && !group.any(0) && group.all(2) && !group.all(rank));
  EXPECT(cg::reduce(group, rank, cg::plus<int>()) == size * (size - 1) / 2);
  EXPECT(cg::reduce(group, 1, cg::plus<long>()) == size);
  EXPECT(cg::inclusive_scan(group, rank + 1) == (rank + 1) * (rank + 2) / 2);
  EXPECT(cg::exclusive_scan(group, 2.0) == 2 * rank);
  // As in CUDA, the higher ranks are the first operand.
  EXPECT(cg::inclusive_scan(group, rank + 5, [](int, int b) { return b; }) == 5);
  EXPECT(cg::exclusive_scan(group, rank + 5, [](int a, int) { return a; }) == (rank ? rank + 4 : 0));
}

__device__ void narrowTiles(cg::thread_block block, int me, int &failed) {
  cg::thread_block_tile<8> tile = cg::tiled_partition<8>(block);
  int rank = me % 8, first = me - rank, same;
  EXPECT(tile.thread_rank() == rank && tile.meta_group_rank() == me / 8);
  EXPECT(tile.meta_group_size() == 32 && cg::tiled_partition<2>(tile).meta_group_size() == 4);
  EXPECT(tile.shfl(me, 3) == first + 3 && tile.shfl_xor(me, 1) == (me ^ 1));
  EXPECT(tile.shfl_up(me, 1) == me - (rank > 0) && tile.shfl_down(me, 1) == me + (rank < 7));
  EXPECT(tile.ballot(me % 2) == 0xaa && tile.match_any(me / 4) == 15 << (me & 4));
  EXPECT(tile.match_all(first, same) == 255 && same && !tile.match_all(me, same) && !same);
  EXPECT(tile.any(me == 9) == (first == 8) && tile.all(me != 9) == (first != 8));
  EXPECT(cg::reduce(tile, 1.0 * me, cg::less<double>()) == first);
  EXPECT(cg::reduce(tile, me, cg::greater<int>()) == first + 7);
  EXPECT(cg::reduce(tile, me, cg::bit_and<int>()) == first);
  EXPECT(cg::reduce(tile, me, cg::bit_or<int>()) == first + 7);
  EXPECT(cg::reduce(tile, rank + 1, cg::bit_xor<int>()) == 8);
  EXPECT(cg::this_thread().size() == 1 && cg::this_thread().shfl(me, 0) == me);
  combine(tile, failed);
  talk(cg::tiled_partition(block, 4), me, 1, failed);
  talk(cg::tiled_partition(tile, 2), me, 1, failed);

  cg::coalesced_group third = cg::labeled_partition(tile, rank % 3);
  EXPECT(third.size() == 3 - rank % 3 / 2 && third.thread_rank() == rank / 3);
  EXPECT(third.meta_group_rank() == rank % 3 && third.meta_group_size() == 3);
  combine(third, failed);
  cg::coalesced_group side = cg::binary_partition(tile, rank > 2);
  EXPECT(side.size() == (rank > 2 ? 5 : 3) && side.meta_group_size() == 2);
  EXPECT(side.meta_group_rank() == (rank > 2) && cg::tiled_partition(side, 8).meta_group_size() == 2);
  EXPECT(cg::labeled_partition(tile, rank < 2).meta_group_rank() == (rank < 2));
  cg::coalesced_group whole = cg::binary_partition(tile, me & 8);
  EXPECT(whole.size() == 8 && whole.meta_group_rank() == 0 && whole.meta_group_size() == 1);

  // A butterfly adds the two large numbers first, and so loses no other.
  cg::coalesced_group warp = cg::binary_partition(cg::tiled_partition<warpSize>(block), true);
  float term = me % warpSize == 0 ? 1e30f : me % warpSize == warpSize / 2 ? -1e30f : 1;
  EXPECT(cg::reduce(warp, term, cg::plus<float>()) == warpSize - 2);
}

__device__ void wideTiles(int me, int &failed) {
  __shared__ cg::block_tile_memory<256> memory;
  auto half = cg::experimental::tiled_partition<128>(cg::this_thread_block(memory));
  EXPECT(half.size() == 128 && half.thread_rank() == me % 128 && half.meta_group_rank() == me / 128);
  // The halves do different things, so neither may wait for the other.
  if (me < 128) {
    combine(half, failed);
    // Each warp sums its own terms first.
    float term = me == 0 ? 1e30f : me == 64 ? -1e30f : me % 64 / 32;
    EXPECT(cg::reduce(half, term, cg::plus<float>()) == (warpSize < 64 ? 64 : 0));
  } else {
    cg::thread_block_tile<64> quarter = cg::tiled_partition<64>(half);
    combine(quarter, failed);
    talk(quarter, me, 1, failed);
    EXPECT(cg::tiled_partition<32>(quarter).meta_group_rank() == me / 32 % 2);
  }
}

__device__ void coalesced(int me, int &failed) {
  cg::coalesced_group some = cg::coalesced_threads();
  const int size = warpSize / 4, all = (1 << size) - 1;
  int rank = me % warpSize / 4, same;
  EXPECT(some.size() == size && some.thread_rank() == rank);
  EXPECT(some.meta_group_rank() == 0 && some.meta_group_size() == 1);
  EXPECT(some.shfl(me, 2) % warpSize == 9 && some.shfl_down(me, 1) == me + 4 * (rank < size - 1));
  EXPECT(some.shfl_up(me, 1) == me - 4 * (rank > 0) && some.ballot(rank > 2) == (all & ~7));
  EXPECT(some.match_any(rank % 2) == (all & 0x5555) << rank % 2 && some.match_all(1, same) == all);
  combine(some, failed);
  cg::coalesced_group pair = cg::tiled_partition(some, 2);
  EXPECT(pair.meta_group_rank() == rank / 2 && pair.meta_group_size() == size / 2);
  talk(pair, me, 4, failed);
  EXPECT(cg::binary_partition(some, rank == 3).size() == (rank == 3 ? 1 : size - 1));
}

extern "C" __global__ void k(int *out, const int *count) {
  const int me = threadIdx.x + 64 * threadIdx.y + 128 * threadIdx.z;
  int failed = -1;

  cg::thread_block block = cg::this_thread_block();
  EXPECT(block.thread_rank() == me && block.num_threads() == 256 && block.thread_index().x == me % 64);
  EXPECT(block.group_index().y == blockIdx.y && block.group_dim().x == 64 && block.dim_threads().y == 2);
  cg::grid_group grid = cg::this_grid();
  EXPECT(grid.thread_rank() == 256 * blockIdx.y + me && grid.num_threads() == 512 && !grid.is_valid());
  EXPECT(grid.block_rank() == blockIdx.y && grid.num_blocks() == 2 && grid.block_index().x == 0);
  EXPECT(grid.dim_blocks().y == 2 && grid.group_dim().z == 1);
  EXPECT(grid.dim_threads().y == 4 && grid.thread_index().y == 2 * blockIdx.y + threadIdx.y);

  talk(block, me, 1, failed);
  narrowTiles(block, me, failed);
  block.sync();
  wideTiles(me, failed);
  block.sync();
  if (me % 4 == 1)
    coalesced(me, failed);

  block.barrier_wait(block.barrier_arrive());
  cg::memcpy_async(block, board, count, sizeof board);
  cg::wait(block);
  cg::memcpy_async(block, board + 1, 3, count + 300, 100);
  cg::memcpy_async(block, (char *)(board + 8), (const char *)(count + 0x1ff), 1);
  cg::wait_prior<0>(block);
  EXPECT(board[me] == (me == 8 ? 0xff : me > 0 && me < 4 ? me + 299 : me));
  out[grid.thread_rank()] = failed;
}

// RUN: %npy make %t.few.npy 'zeros(43, int32)'
// DEFINE: %{partial} = partial --grid 1 --block 43 inout:%t.few.npy:%t.npy && %npy check %t.npy '0 - 1'
// RUN: mygpu-run %t.32.mgo %{partial}
// RUN: mygpu-run %t.16.mgo %{partial}
// RUN: mygpu-run %t.64.mgo %{partial}
extern "C" __global__ void partial(int *out) {
  const int me = threadIdx.x;
  int failed = -1;
  cg::thread_group tile = cg::tiled_partition(cg::this_thread_block(), 8);
  EXPECT(tile.size() == (me < 40 ? 8 : 3) && tile.thread_rank() == me % 8);
  EXPECT(cg::tiled_partition(tile, 2).size() == (me < 42 ? 2 : 1));
  talk(tile, me, 1, failed);
  auto warp = cg::tiled_partition<warpSize>(cg::this_thread_block());
  const int whole = 43 / warpSize;
  EXPECT(warp.size() == warpSize && warp.meta_group_size() == whole + 1);
  EXPECT(warp.all(1) == (me / warpSize < whole));
  EXPECT(cg::reduce(warp, 2, cg::plus<int>()) == 2 * (me / warpSize < whole ? warpSize : 43 % warpSize));
  out[me] = failed;
}
