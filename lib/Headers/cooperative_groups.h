//===-- cooperative_groups.h - Groups of threads --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// As with nvcc, plain C++ sees none of this.
#if !defined(MYGPU_COOPERATIVE_GROUPS_H) &&                                    \
    (defined(__CUDA__) || defined(__HIP__))
#define MYGPU_COOPERATIVE_GROUPS_H

#include "internal/mygpu_device.h"

namespace cooperative_groups {

#ifdef __HIP__
typedef unsigned __count_type;
#else
typedef unsigned long long __count_type;
#endif

typedef __mygpu_warp_bits __bits;

#if __MYGPU_WARP_SIZE__ > 32
#define __MYGPU_POPC __popcll
#define __MYGPU_FFS __ffsll
#else
#define __MYGPU_POPC __popc
#define __MYGPU_FFS __ffs
#endif

/// CUDA's groups within a block are laid out for warps of 32. This read has
/// the backend refuse them at another width, and otherwise costs nothing.
__MYGPU_DEVICE void __depend_on_warp_size() {
#ifndef __HIP__
  (void)__nvvm_read_ptx_sreg_warpsize();
#endif
}

/// The launch's word for the grid. Only in a cooperative launch is it positive,
/// and in any other the simulator explains the fault of an access to it.
__device__ long long __grid_barrier() __asm("llvm.mygpu.grid.barrier.address");

/// A block suits any width, so this keeps clear of NVVM's warp operations.
/// It may also be some lanes of one warp, a tile of several warps, or the grid.
class thread_group {
public:
  __device__ thread_group(__bits __lanes, unsigned __size,
                          unsigned *__arrivals = nullptr)
      : __lanes(__lanes), __size(__size), __arrivals(__arrivals) {}

  __device__ inline void sync() const;
  __device__ inline __count_type size() const;
  __device__ __count_type num_threads() const { return size(); }
  __device__ inline __count_type thread_rank() const;
  __device__ inline bool is_valid() const;

  __device__ static unsigned __rank_in_block() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  }

  /// Zero unless the group lies in one warp.
  __bits __lanes;

protected:
  /// The machine's one barrier is for the whole block, so a tile counts its
  /// warps in shared memory. The count only grows.
  __device__ void __sync_warps() const {
    unsigned __warps = __size / warpSize;
    __mygpu_warp_sync(__MYGPU_WHOLE_WARP);
    if (__mygpu_lane_id() == 0) {
      unsigned __goal =
          __atomic_fetch_add(__arrivals, 1, __ATOMIC_RELEASE) | (__warps - 1);
      while (int(__atomic_load_n(__arrivals, __ATOMIC_ACQUIRE) - __goal) <= 0) {
      }
    }
    __mygpu_warp_sync(__MYGPU_WHOLE_WARP);
  }

  unsigned __size;
  unsigned *__arrivals;
  bool __is_grid = false;
};

struct thread_block : thread_group {
  struct arrival_token {};

  __device__ thread_block() : thread_group(0, size()) {}

  __device__ static void sync() { __syncthreads(); }
  __device__ static arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token &&) { sync(); }
  __device__ static unsigned size() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  __device__ static unsigned num_threads() { return size(); }
  __device__ static unsigned thread_rank() { return __rank_in_block(); }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 group_dim() { return blockDim; }
  __device__ static dim3 dim_threads() { return blockDim; }
};

/// The low bits of the launch's word count the blocks that have arrived. The
/// last one carries them into the high bits, which count the meetings.
struct grid_group : thread_group {
  struct arrival_token {
    unsigned __seen;
  };

  __device__ grid_group() : thread_group(0, 0) { __is_grid = true; }

  __device__ static bool is_valid() { return __grid_barrier() > 0; }
  __device__ static void sync() { barrier_wait(barrier_arrive()); }
  __device__ static arrival_token barrier_arrive() {
    __syncthreads();
    if (__rank_in_block() != 0)
      return {};
    unsigned __blocks = num_blocks();
    unsigned __seen = __atomic_fetch_add(__word(), 1, __ATOMIC_RELEASE);
    if (__seen % __meeting == __blocks - 1)
      __atomic_fetch_add(__word(), __meeting - __blocks, __ATOMIC_RELAXED);
    return {__seen};
  }
  __device__ static void barrier_wait(arrival_token &&__token) {
    if (__rank_in_block() == 0) {
      while ((__atomic_load_n(__word(), __ATOMIC_RELAXED) ^ __token.__seen) <
             __meeting) {
      }
      __threadfence();
    }
    __syncthreads();
  }
  __device__ static dim3 block_index() { return blockIdx; }
  __device__ static dim3 dim_blocks() { return gridDim; }
  __device__ static dim3 group_dim() { return gridDim; }
  __device__ static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y,
            gridDim.z * blockDim.z};
  }
  __device__ static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x,
            blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  __device__ static unsigned long long num_blocks() {
    return 1ULL * gridDim.x * gridDim.y * gridDim.z;
  }
  __device__ static unsigned long long block_rank() {
    return blockIdx.x +
           gridDim.x * (blockIdx.y + 1ULL * gridDim.y * blockIdx.z);
  }
  __device__ static unsigned long long size() {
    return num_blocks() * thread_block::size();
  }
  __device__ static unsigned long long num_threads() { return size(); }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }

private:
  static constexpr unsigned __meeting = 1 << 24;

  __device__ static unsigned *__word() {
    return (unsigned *)(__attribute__((
        address_space(1))) unsigned *)__grid_barrier();
  }
};

__device__ inline void thread_group::sync() const {
  if (__lanes)
    __mygpu_warp_sync(__lanes);
  else if (__arrivals)
    __sync_warps();
  else if (__is_grid)
    grid_group::sync();
  else
    __syncthreads();
}
__device__ inline __count_type thread_group::size() const {
  return __is_grid ? grid_group::size() : __size;
}
__device__ inline __count_type thread_group::thread_rank() const {
  if (__is_grid)
    return grid_group::thread_rank();
  return __lanes ? __MYGPU_POPC(__lanes & ~(~__bits(0) << __mygpu_lane_id()))
                 : __rank_in_block() % __size;
}
__device__ inline bool thread_group::is_valid() const {
  return !__is_grid || grid_group::is_valid();
}

/// One of the groups into which a parent was cut.
class __part : public thread_group {
  unsigned __meta_rank, __meta_size;

public:
  __device__ __part(thread_group __members, unsigned __rank, unsigned __count)
      : thread_group(__members), __meta_rank(__rank), __meta_size(__count) {}

  __device__ unsigned size() const { return __size; }
  __device__ unsigned num_threads() const { return __size; }
  __device__ unsigned thread_rank() const {
    return thread_group::thread_rank();
  }
  __device__ unsigned meta_group_rank() const { return __meta_rank; }
  __device__ unsigned meta_group_size() const { return __meta_size; }
};

/// What groups within a warp share. \p _Self turns lanes into its ranks.
template <class _Self> struct __lane_group : __part {
  __device__ __lane_group(__part __base) : __part(__base) {}

  __device__ void sync() const { __syncwarp(__lanes); }
  __device__ int any(int __p) const { return __any_sync(__lanes, __p); }
  /// A lane that is missing from a tile counts against it.
  __device__ int all(int __p) const {
    return __ballot_sync(__lanes, __p) == __lanes;
  }
  __device__ __mygpu_lanes ballot(int __p) const {
    return __ranks(__ballot_sync(__lanes, __p));
  }
  template <class _Tp> __device__ __mygpu_lanes match_any(_Tp __value) const {
    return __ranks(__match_any_sync(__lanes, __value));
  }
  template <class _Tp>
  __device__ __mygpu_lanes match_all(_Tp __value, int &__same) const {
    return __ranks(__match_all_sync(__lanes, __value, &__same));
  }

private:
  __device__ __bits __ranks(__bits __mask) const {
    return static_cast<const _Self *>(this)->__to_ranks(__mask);
  }
};

struct coalesced_group : __lane_group<coalesced_group> {
  __device__ explicit coalesced_group(__bits __lanes, unsigned __rank = 0,
                                      unsigned __count = 1)
      : __lane_group(
            {{__lanes, unsigned(__MYGPU_POPC(__lanes))}, __rank, __count}) {}

  template <class _Tp> __device__ _Tp shfl(_Tp __value, unsigned __rank) const {
    return __shfl_sync(__lanes, __value,
                       __MYGPU_FFS(__from(__rank % size())) - 1);
  }
  template <class _Tp> __device__ _Tp shfl_up(_Tp __value, unsigned __n) const {
    __n = __distance(__n);
    return shfl(__value, thread_rank() - (__n <= thread_rank() ? __n : 0));
  }
  template <class _Tp>
  __device__ _Tp shfl_down(_Tp __value, unsigned __n) const {
    __n = __distance(__n);
    return shfl(__value,
                thread_rank() + (__n < size() - thread_rank() ? __n : 0));
  }

  /// A whole warp shuffles as the machine does, by the low bits of the
  /// distance.
  __device__ unsigned __distance(unsigned __n) const {
    return size() == warpSize ? __n % warpSize : __n;
  }
  /// The lanes of this rank and above.
  __device__ __bits __from(unsigned __rank) const {
    if (__rank == 0 || __rank >= size())
      return __rank ? 0 : __lanes;
    unsigned __lane = 0;
    for (unsigned __step = warpSize / 2; __step; __step /= 2)
      if (__MYGPU_POPC(__lanes >> (__lane + __step)) >= size() - __rank)
        __lane += __step;
    return __lanes & ~__bits(0) << __lane;
  }
  __device__ __bits __to_ranks(__bits __mask) const {
    __bits __ranks = 0, __bit = 1;
    for (__bits __rest = __lanes; __rest; __rest &= __rest - 1, __bit *= 2)
      __ranks |= __mask & __rest & -__rest ? __bit : 0;
    return __ranks;
  }
};

/// The lanes of this thread's tile, where a warp is cut into tiles of a size.
__MYGPU_DEVICE thread_group __cut_warp(unsigned __size) {
  return {__size == warpSize
              ? __MYGPU_WHOLE_WARP
              : ~(~__bits(0) << __size) << (__mygpu_lane_id() & -__size),
          __size};
}

template <unsigned _Size, bool = (_Size > warpSize)>
struct __tile : __lane_group<__tile<_Size>> {
  __device__ __tile(__part __base) : __lane_group<__tile>(__base) {}

  template <class _Parent>
  __device__ static thread_group __gather(const _Parent &) {
    return __cut_warp(_Size);
  }
  __device__ static void sync() { __syncwarp(__cut_warp(_Size).__lanes); }
  __device__ static __bits __to_ranks(__bits __mask) {
    return __mask >> (__lane_id() & -_Size);
  }

#define __MYGPU_TILE_SHUFFLE(Name)                                             \
  template <class _Tp> __device__ _Tp Name(_Tp __value, int __rank) const {    \
    return __##Name##_sync(this->__lanes, __value, __rank, _Size);             \
  }
  __MYGPU_TILE_SHUFFLE(shfl)
  __MYGPU_TILE_SHUFFLE(shfl_up)
  __MYGPU_TILE_SHUFFLE(shfl_down)
  __MYGPU_TILE_SHUFFLE(shfl_xor)
};

/// A tile of several warps, which talk through shared memory.
template <unsigned _Size> struct __tile<_Size, true> : __part {
  /// Where warps are narrow, these may outnumber the lanes of one.
  static constexpr unsigned __warps = _Size / warpSize;

  __device__ __tile(__part __base) : __part(__base) {}

  template <class _Parent>
  __device__ static thread_group __gather(const _Parent &__parent) {
    __shared__ unsigned __counts[1024 / _Size];
    unsigned *__own = __counts + __rank_in_block() / _Size;
    // An earlier tile of this size may still be waiting on the count.
    __parent.sync();
    if (__rank_in_block() % _Size == 0)
      *__own = 0;
    __parent.sync();
    return {0, _Size, __own};
  }

  /// Each warp tells the others the value of the lane that \p __speaks.
  template <class _Tp>
  __device__ const _Tp *__exchange(_Tp __value, bool __speaks) const {
    __shared__ __align__(
        alignof(_Tp)) char __bytes[1024 / warpSize * sizeof(_Tp)];
    _Tp *__slots = (_Tp *)__bytes;
    sync();
    if (__speaks)
      __slots[__rank_in_block() / warpSize] = __value;
    sync();
    return __slots + (__rank_in_block() & -_Size) / warpSize;
  }

  __device__ void sync() const { __sync_warps(); }
  template <class _Tp> __device__ _Tp shfl(_Tp __value, unsigned __rank) const {
    bool __speaks = __lane_id() == __rank % warpSize;
    return __exchange(__value, __speaks)[__rank % _Size / warpSize];
  }
  __device__ int any(int __p) const {
    const int *__votes =
        __exchange(__any_sync(__MYGPU_WHOLE_WARP, __p), __lane_id() == 0);
    int __vote = __votes[__lane_id() % __warps];
    for (unsigned __first = warpSize; __first < __warps; __first += warpSize)
      __vote |= __votes[__first + __lane_id()];
    return __any_sync(__MYGPU_WHOLE_WARP, __vote);
  }
  __device__ int all(int __p) const { return !any(!__p); }
};

template <unsigned _Size, class _Parent = void>
struct thread_block_tile : __tile<_Size> {
  static_assert(_Size && _Size <= 1024 && !(_Size & (_Size - 1)),
                "a tile's size is a power of two, up to 1024");

  __device__ thread_block_tile(__tile<_Size> __base) : __tile<_Size>(__base) {}
  template <class _Other>
  __device__ thread_block_tile(const thread_block_tile<_Size, _Other> &__other)
      : __tile<_Size>(__other) {}

  __device__ static constexpr unsigned size() { return _Size; }
  __device__ static constexpr unsigned num_threads() { return _Size; }
  __device__ static unsigned thread_rank() {
    return (_Size > warpSize ? thread_group::__rank_in_block()
                             : __mygpu_lane_id()) %
           _Size;
  }
};

//===----------------------------------------------------------------------===//
// Making groups
//===----------------------------------------------------------------------===//

/// Wide tiles bring their own memory.
template <unsigned = 1024> struct block_tile_memory {};

__MYGPU_DEVICE grid_group this_grid() { return {}; }
__MYGPU_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned _Most>
__MYGPU_DEVICE thread_block this_thread_block(block_tile_memory<_Most> &) {
  return {};
}
__MYGPU_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}
__MYGPU_DEVICE thread_block_tile<1> this_thread() {
  return __tile<1>({__cut_warp(1), 0, 1});
}

template <unsigned _Size, class _Parent>
__MYGPU_DEVICE thread_block_tile<_Size, _Parent>
tiled_partition(const _Parent &__parent) {
  static_assert(!__is_same(_Parent, coalesced_group),
                "a coalesced group takes the size as an argument");
  __depend_on_warp_size();
  return __tile<_Size>({__tile<_Size>::__gather(__parent),
                        __parent.thread_rank() / _Size,
                        (__parent.size() + _Size - 1) / _Size});
}

__MYGPU_DEVICE void __check_tile_size(unsigned __size) {
  __depend_on_warp_size();
  if (__size > warpSize || __popc(__size) != 1)
    __trap();
}

__MYGPU_DEVICE coalesced_group tiled_partition(const coalesced_group &__parent,
                                               unsigned __size) {
  __check_tile_size(__size);
  // It keeps its place among the parts of its own parent.
  if (__parent.size() <= __size)
    return __parent;
  unsigned __rank = __parent.thread_rank() / __size;
  return coalesced_group(__parent.__from(__rank * __size) &
                             ~__parent.__from((__rank + 1) * __size),
                         __rank, (__parent.size() + __size - 1) / __size);
}

__MYGPU_DEVICE thread_group tiled_partition(const thread_group &__parent,
                                            unsigned __size) {
  if (__parent.__lanes)
    return tiled_partition(coalesced_group(__parent.__lanes), __size);
  __check_tile_size(__size);
  // The last tile has the threads that are left.
  unsigned __before = __parent.thread_rank() & -__size;
  unsigned __own = min(unsigned(__parent.size()) - __before, __size);
  return {__MYGPU_WHOLE_WARP >> (warpSize - __own) << (__lane_id() & -__size),
          __own};
}

template <class _Self, class _Label>
__MYGPU_DEVICE coalesced_group
labeled_partition(const __lane_group<_Self> &__parent, _Label __label) {
  __bits __same = __match_any_sync(__parent.__lanes, __label);
  // The groups are in the order of their first lanes.
  __bits __first = __same & -__same;
  __bits __firsts =
      __ballot_sync(__parent.__lanes, __first == __bits(1) << __lane_id());
  return coalesced_group(__same, __MYGPU_POPC(__firsts & (__first - 1)),
                         __MYGPU_POPC(__firsts));
}

template <class _Self>
__MYGPU_DEVICE coalesced_group
binary_partition(const __lane_group<_Self> &__parent, bool __p) {
  __bits __yes = __ballot_sync(__parent.__lanes, __p);
  bool __splits = __yes && __yes != __parent.__lanes;
  return coalesced_group(__p ? __yes : __parent.__lanes & ~__yes,
                         __p && __splits, 1 + __splits);
}

/// These groups are in the order of their labels.
template <class _Self>
__MYGPU_DEVICE coalesced_group
labeled_partition(const __lane_group<_Self> &__parent, bool __label) {
  return binary_partition(__parent, __label);
}

/// CUDA 11 had wide tiles here.
namespace experimental {
template <unsigned = 8, unsigned _Most = 1024>
using block_tile_memory = cooperative_groups::block_tile_memory<_Most>;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

template <class _Group> __MYGPU_DEVICE void sync(const _Group &__group) {
  __group.sync();
}
template <class _Group>
__MYGPU_DEVICE auto thread_rank(const _Group &__group)
    -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <class _Group>
__MYGPU_DEVICE auto group_size(const _Group &__group)
    -> decltype(__group.size()) {
  return __group.size();
}

} // namespace cooperative_groups

#endif // MYGPU_COOPERATIVE_GROUPS_H
