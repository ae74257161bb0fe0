//===-- cooperative_groups.h - Groups within a block ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_COOPERATIVE_GROUPS_H
#define MYGPU_COOPERATIVE_GROUPS_H

#include <mygpu_device.h>

namespace cooperative_groups {

/// A whole block, or some lanes of one warp.
class thread_group {
public:
  __device__ explicit thread_group(unsigned __lanes) : __lanes(__lanes) {}

  __device__ void sync() const {
    if (__lanes)
      __syncwarp(__lanes);
    else
      __syncthreads();
  }
  __device__ unsigned size() const {
    return __lanes ? __popc(__lanes) : blockDim.x * blockDim.y * blockDim.z;
  }
  __device__ unsigned num_threads() const { return size(); }
  __device__ unsigned thread_rank() const {
    return __lanes ? __popc(__lanes & __nvvm_read_ptx_sreg_lanemask_lt())
                   : __rank_in_block();
  }

protected:
  __device__ static unsigned __rank_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  }

  /// Zero for a block.
  unsigned __lanes;
};

struct thread_block : thread_group {
  __device__ thread_block() : thread_group(0) {}

  __device__ static void sync() { __syncthreads(); }
  __device__ static unsigned thread_rank() { return __rank_in_block(); }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 group_dim() { return blockDim; }
  __device__ static dim3 dim_threads() { return blockDim; }
};

/// The lanes of this thread's tile, where a warp is cut into tiles of a size.
__MYGPU_DEVICE unsigned __tile_lanes(unsigned __size) {
  return __size == warpSize ? ~0U : ~(~0U << __size) << (__lane_id() & -__size);
}

template <unsigned _Size, class _Parent = void>
class thread_block_tile : public thread_group {
  static_assert(_Size && _Size <= 32 && !(_Size & (_Size - 1)),
                "a tile has 1, 2, 4, 8, 16 or 32 threads");
  template <unsigned, class> friend class thread_block_tile;

  unsigned __meta_rank, __meta_size;

  __device__ __mygpu_lanes __to_ranks(unsigned __mask) const {
    return __mask >> (__lane_id() & -_Size);
  }

public:
  __device__ thread_block_tile(unsigned __parent_rank, unsigned __parent_size)
      : thread_group(__tile_lanes(_Size)), __meta_rank(__parent_rank / _Size),
        __meta_size((__parent_size + _Size - 1) / _Size) {}
  template <class _Other>
  __device__ thread_block_tile(const thread_block_tile<_Size, _Other> &__tile)
      : thread_group(__tile), __meta_rank(__tile.__meta_rank),
        __meta_size(__tile.__meta_size) {}

  __device__ void sync() const { __syncwarp(__lanes); }
  __device__ static constexpr unsigned size() { return _Size; }
  __device__ static constexpr unsigned num_threads() { return _Size; }
  __device__ static unsigned thread_rank() { return __lane_id() % _Size; }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }

#define __MYGPU_TILE_SHUFFLE(Name)                                             \
  template <class _Tp> __device__ _Tp Name(_Tp __value, int __rank) const {    \
    return __##Name##_sync(__lanes, __value, __rank, _Size);                   \
  }
  __MYGPU_TILE_SHUFFLE(shfl)
  __MYGPU_TILE_SHUFFLE(shfl_up)
  __MYGPU_TILE_SHUFFLE(shfl_down)
  __MYGPU_TILE_SHUFFLE(shfl_xor)

  __device__ int any(int __p) const { return __any_sync(__lanes, __p); }
  __device__ int all(int __p) const { return __all_sync(__lanes, __p); }
  __device__ __mygpu_lanes ballot(int __p) const {
    return __to_ranks(__ballot_sync(__lanes, __p));
  }
  template <class _Tp> __device__ __mygpu_lanes match_any(_Tp __value) const {
    return __to_ranks(__match_any_sync(__lanes, __value));
  }
};

class coalesced_group : public thread_group {
public:
  __device__ coalesced_group() : thread_group(__activemask()) {}

  __device__ void sync() const { __syncwarp(__lanes); }
  __device__ int any(int __p) const { return __any_sync(__lanes, __p); }
  __device__ int all(int __p) const { return __all_sync(__lanes, __p); }

  template <class _Tp> __device__ _Tp shfl(_Tp __value, unsigned __rank) const {
    unsigned __rest = __lanes;
    for (__rank %= size(); __rank; --__rank)
      __rest &= __rest - 1;
    return __shfl_sync(__lanes, __value, __ffs(__rest) - 1);
  }
  template <class _Tp> __device__ _Tp shfl_up(_Tp __value, unsigned __n) const {
    return shfl(__value, thread_rank() - (__n <= thread_rank() ? __n : 0));
  }
  template <class _Tp>
  __device__ _Tp shfl_down(_Tp __value, unsigned __n) const {
    return shfl(__value,
                thread_rank() + (__n < size() - thread_rank() ? __n : 0));
  }
};

struct grid_group {
  __device__ void sync() const __MYGPU_LACKS("cooperative launch");
  __device__ static unsigned long long size() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z * thread_block().size();
  }
  __device__ static unsigned long long num_threads() { return size(); }
  __device__ static unsigned long long thread_rank() {
    unsigned long long __row = blockIdx.y + 1ULL * gridDim.y * blockIdx.z;
    return (blockIdx.x + gridDim.x * __row) * thread_block().size() +
           thread_block::thread_rank();
  }
};

__MYGPU_DEVICE thread_block this_thread_block() { return {}; }
__MYGPU_DEVICE coalesced_group coalesced_threads() { return {}; }
__MYGPU_DEVICE grid_group this_grid() { return {}; }

template <unsigned _Size, class _Parent>
__MYGPU_DEVICE thread_block_tile<_Size, _Parent>
tiled_partition(const _Parent &__parent) {
  return {__parent.thread_rank(), __parent.size()};
}

/// The parent is a block or a tile.
__MYGPU_DEVICE thread_group tiled_partition(const thread_group &,
                                            unsigned __size) {
  return thread_group(__tile_lanes(__size));
}
__device__ thread_group tiled_partition(const coalesced_group &, unsigned)
    __MYGPU_LACKS("tiles of a coalesced group");

template <class _Group> __MYGPU_DEVICE void sync(const _Group &__group) {
  __group.sync();
}

#define __MYGPU_COMBINER(Name, Value)                                          \
  template <class _Tp> struct Name {                                           \
    __device__ _Tp operator()(_Tp __a, _Tp __b) const { return Value; }        \
  };

__MYGPU_COMBINER(plus, __a + __b)
__MYGPU_COMBINER(less, __b < __a ? __b : __a)
__MYGPU_COMBINER(greater, __a < __b ? __b : __a)
__MYGPU_COMBINER(bit_and, (__a & __b))
__MYGPU_COMBINER(bit_or, __a | __b)
__MYGPU_COMBINER(bit_xor, __a ^ __b)

template <unsigned _Size, class _Parent, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp reduce(const thread_block_tile<_Size, _Parent> &__tile,
                          _Tp __value, _Combine __combine) {
  for (unsigned __step = _Size / 2; __step; __step /= 2)
    __value = __combine(__value, __tile.shfl_xor(__value, __step));
  return __value;
}

} // namespace cooperative_groups

#endif // MYGPU_COOPERATIVE_GROUPS_H
