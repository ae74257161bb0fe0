//===-- mygpu_warps.h - Shuffles, votes and their kin ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h, after mygpu_math.h. CUDA's operations are NVVM's,
/// which the backend refuses unless a warp has 32 lanes. HIP's are too at that
/// width, and at any other they are our own built-ins.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_WARPS_H
#define MYGPU_WARPS_H

#include "mygpu_vectors.h"

/// A set of lanes. HIP's has room for a warp of 64.
#ifdef __HIP__
typedef unsigned long long __mygpu_lanes;
#else
typedef unsigned __mygpu_lanes;
#endif

/// The same, in no more bits than the warp needs.
#if __MYGPU_WARP_SIZE__ > 32
typedef unsigned long long __mygpu_warp_bits;
#else
typedef unsigned __mygpu_warp_bits;
#endif

#define __MYGPU_WHOLE_WARP __mygpu_warp_bits(~0ULL >> (64 - warpSize))

#if defined(__HIP__) && __MYGPU_WARP_SIZE__ > 32
/// A parameter that is a mask. CUDA's 0xffffffff would leave out half the warp.
struct __mygpu_mask {
  template <class _Tp>
  __device__ __forceinline__ __mygpu_mask(_Tp __given)
      __attribute__((diagnose_if(__is_same(_Tp, unsigned),
                                 "this mask has 32 bits, but a warp has 64 "
                                 "lanes; use ~0ull for all of them",
                                 "warning")))
      : __lanes(__given) {}
  __device__ __forceinline__ operator __mygpu_lanes() const { return __lanes; }

  __mygpu_lanes __lanes;
};
#else
typedef __mygpu_lanes __mygpu_mask;
#endif

//===----------------------------------------------------------------------===//
// The operations, under NVVM's names and with its operands
//===----------------------------------------------------------------------===//

#define __MYGPU_BUILTIN(Name) __asm("llvm.mygpu." Name)

// These suit any width, in either language.
__device__ unsigned __mygpu_lane_id() __MYGPU_BUILTIN("lane.id");
__device__ void __mygpu_warp_sync(unsigned long long)
    __MYGPU_BUILTIN("warp.sync.w64");

#if !defined(__HIP__) || __MYGPU_WARP_SIZE__ == 32

#define __MYGPU_WARP(Name) __nvvm_##Name

#else

#define __MYGPU_WARP(Name) __mygpu_warp::__##Name

namespace __mygpu_warp {

__device__ bool __all(bool, __mygpu_lanes) __MYGPU_BUILTIN("vote.all.w64");
__device__ bool __any(bool, __mygpu_lanes) __MYGPU_BUILTIN("vote.any.w64");
__device__ __mygpu_lanes __ballot(bool, __mygpu_lanes)
    __MYGPU_BUILTIN("vote.ballot.w64");

__MYGPU_DEVICE void __bar_warp_sync(__mygpu_lanes __mask) {
  __mygpu_warp_sync(__mask);
}

__MYGPU_DEVICE unsigned __read_ptx_sreg_laneid() { return __mygpu_lane_id(); }
__MYGPU_DEVICE __mygpu_warp_bits __read_ptx_sreg_lanemask_eq() {
  return __mygpu_warp_bits(1) << __mygpu_lane_id();
}
__MYGPU_DEVICE __mygpu_warp_bits __read_ptx_sreg_lanemask_lt() {
  return __read_ptx_sreg_lanemask_eq() - 1;
}
__MYGPU_DEVICE __mygpu_warp_bits __read_ptx_sreg_lanemask_gt() {
  return ~__mygpu_warp_bits(1) << __mygpu_lane_id() & __MYGPU_WHOLE_WARP;
}

#define __MYGPU_WIDE_VOTE(Result, Name)                                        \
  __MYGPU_DEVICE Result __vote_##Name##_sync(__mygpu_lanes __mask, bool __p) { \
    return __##Name(__p, __mask);                                              \
  }

__MYGPU_WIDE_VOTE(bool, all)
__MYGPU_WIDE_VOTE(bool, any)
__MYGPU_WIDE_VOTE(__mygpu_lanes, ballot)

__MYGPU_DEVICE bool __vote_uni_sync(__mygpu_lanes __mask, bool __p) {
  return __all(__p, __mask) == __any(__p, __mask);
}

#define __MYGPU_WIDE_SHUFFLE(Mode)                                             \
  __device__ int __##Mode(int, unsigned, __mygpu_lanes)                        \
      __MYGPU_BUILTIN("shuffle." #Mode ".w64");                                \
  __MYGPU_DEVICE int __shfl_sync_##Mode##_i32(                                 \
      __mygpu_lanes __mask, int __value, unsigned __n, unsigned __bounds) {    \
    return __##Mode(__value, __n % warpSize | __bounds << 8, __mask);          \
  }

__MYGPU_WIDE_SHUFFLE(idx)
__MYGPU_WIDE_SHUFFLE(up)
__MYGPU_WIDE_SHUFFLE(down)
__MYGPU_WIDE_SHUFFLE(bfly)

#define __MYGPU_WIDE_MATCH(_Tp, Type)                                          \
  __device__ __mygpu_lanes __match_##Type(_Tp, __mygpu_lanes)                  \
      __MYGPU_BUILTIN("match." #Type ".w64");                                  \
  __MYGPU_DEVICE __mygpu_lanes __match_any_sync_##Type(__mygpu_lanes __mask,   \
                                                       _Tp __value) {          \
    return __match_##Type(__value, __mask);                                    \
  }

__MYGPU_WIDE_MATCH(int, i32)
__MYGPU_WIDE_MATCH(long long, i64)

// A reduction takes a vote on each bit. Unlike a tree of shuffles, that works
// for any mask. With the bits of Flip inverted, every order is an unsigned
// maximum, on which only the lanes that have matched it so far have a say.
#define __MYGPU_WIDE_REDUCE(Name, Flip, Digit)                                 \
  __MYGPU_DEVICE unsigned __redux_sync_##Name(unsigned __value,                \
                                              __mygpu_lanes __mask) {          \
    unsigned __result = 0;                                                     \
    for (unsigned __bit = 32; __bit--;) {                                      \
      unsigned __prefix = (__value ^ (Flip)) >> __bit;                         \
      __result *= 2;                                                           \
      __result += Digit;                                                       \
    }                                                                          \
    return __result ^ (Flip);                                                  \
  }

__MYGPU_WIDE_REDUCE(add, 0, __popcll(__ballot(__prefix & 1, __mask)))
__MYGPU_WIDE_REDUCE(xor, 0, __popcll(__ballot(__prefix & 1, __mask)) & 1)
__MYGPU_WIDE_REDUCE(and, 0, __all(__prefix & 1, __mask))
__MYGPU_WIDE_REDUCE(or, 0, __any(__prefix & 1, __mask))
__MYGPU_WIDE_REDUCE(umax, 0, __any(__prefix > __result, __mask))
__MYGPU_WIDE_REDUCE(umin, ~0U, __any(__prefix > __result, __mask))
__MYGPU_WIDE_REDUCE(max, 1U << 31, __any(__prefix > __result, __mask))
__MYGPU_WIDE_REDUCE(min, ~0U >> 1, __any(__prefix > __result, __mask))

} // namespace __mygpu_warp

#endif

/// What takes no mask comes from GPUs whose warps always join again.
#if __MYGPU_WARP_SIZE__ > 32
__device__ __mygpu_warp_bits __mygpu_lockstep_mask()
    __MYGPU_BUILTIN("lockstep.mask.w64");
#else
__device__ __mygpu_warp_bits __mygpu_lockstep_mask()
    __MYGPU_BUILTIN("lockstep.mask");
#endif

#undef __MYGPU_BUILTIN

//===----------------------------------------------------------------------===//
// The languages' functions
//===----------------------------------------------------------------------===//

__MYGPU_DEVICE void __syncwarp(__mygpu_mask __mask = __MYGPU_WHOLE_WARP) {
  __MYGPU_WARP(bar_warp_sync)(__mask);
}

/// CUDA's is younger than lockstep, and promises nothing.
__MYGPU_DEVICE __mygpu_lanes __activemask() {
#ifdef __HIP__
  return __mygpu_lockstep_mask();
#else
  return __nvvm_activemask();
#endif
}
__MYGPU_DEVICE unsigned __lane_id() {
  return __MYGPU_WARP(read_ptx_sreg_laneid)();
}

#ifdef __HIP__
#define __MYGPU_LANE_MASK(Relation)                                            \
  __MYGPU_DEVICE __mygpu_lanes __lanemask_##Relation() {                       \
    return __mygpu_warp_bits(                                                  \
        __MYGPU_WARP(read_ptx_sreg_lanemask_##Relation)());                    \
  }

__MYGPU_LANE_MASK(eq)
__MYGPU_LANE_MASK(lt)
__MYGPU_LANE_MASK(gt)
#endif

#define __MYGPU_VOTE(Result, Name)                                             \
  __MYGPU_DEVICE Result __##Name##_sync(__mygpu_mask __mask, int __p) {        \
    return __MYGPU_WARP(vote_##Name##_sync)(__mask, __p);                      \
  }                                                                            \
  __MYGPU_DEVICE Result __##Name(int __p) {                                    \
    return __##Name##_sync(__mygpu_lockstep_mask(), __p);                      \
  }

__MYGPU_VOTE(int, all)
__MYGPU_VOTE(int, any)
__MYGPU_VOTE(int, uni)
__MYGPU_VOTE(__mygpu_lanes, ballot)

/// A value of any type moves a word at a time.
#define __MYGPU_SHUFFLE(Name, Mode, Clamp)                                     \
  template <class _Tp>                                                         \
  __MYGPU_DEVICE _Tp Name##_sync(__mygpu_mask __mask, _Tp __value, int __lane, \
                                 int __width = warpSize) {                     \
    static_assert(!std::is_base_of<__mygpu_index, _Tp>::value,                 \
                  "convert this index to a uint3 before it is shuffled");      \
    int __words[(sizeof(_Tp) + 3) / 4] = {};                                   \
    __builtin_memcpy(__words, __builtin_addressof(__value), sizeof(_Tp));      \
    for (int &__part : __words)                                                \
      __part = __MYGPU_WARP(shfl_sync_##Mode##_i32)(                           \
          __mask, __part, __lane,                                              \
          (warpSize - unsigned(__width)) << 8 | (Clamp));                      \
    __builtin_memcpy(__builtin_addressof(__value), __words, sizeof(_Tp));      \
    return __value;                                                            \
  }                                                                            \
  template <class _Tp>                                                         \
  __MYGPU_DEVICE _Tp Name(_Tp __value, int __lane, int __width = warpSize) {   \
    return Name##_sync(__mygpu_lockstep_mask(), __value, __lane, __width);     \
  }

__MYGPU_SHUFFLE(__shfl, idx, warpSize - 1)
__MYGPU_SHUFFLE(__shfl_up, up, 0)
__MYGPU_SHUFFLE(__shfl_down, down, warpSize - 1)
__MYGPU_SHUFFLE(__shfl_xor, bfly, warpSize - 1)

template <class _Tp>
__MYGPU_DEVICE __mygpu_lanes __match_any_sync(__mygpu_mask __mask,
                                              _Tp __value) {
  static_assert(sizeof(_Tp) <= 8, "only up to 64 bits can be matched");
  long long __bits = 0;
  __builtin_memcpy(&__bits, &__value, sizeof(_Tp));
  return sizeof(_Tp) > 4 ? __MYGPU_WARP(match_any_sync_i64)(__mask, __bits)
                         : __MYGPU_WARP(match_any_sync_i32)(__mask, __bits);
}

template <class _Tp>
__MYGPU_DEVICE __mygpu_lanes __match_all_sync(__mygpu_mask __mask, _Tp __value,
                                              int *__same) {
  __mygpu_warp_bits __equal = __match_any_sync(__mask, __value);
  *__same = __equal == __ballot_sync(__mask, 1);
  return *__same ? __mygpu_lanes(__mask) : 0;
}

template <class _Tp> __MYGPU_DEVICE __mygpu_lanes __match_any(_Tp __value) {
  return __match_any_sync(__mygpu_lockstep_mask(), __value);
}

template <class _Tp>
__MYGPU_DEVICE __mygpu_lanes __match_all(_Tp __value, int *__same) {
  return __match_all_sync(__mygpu_lockstep_mask(), __value, __same);
}

#define __MYGPU_REDUCE(_Tp, Name, Operation)                                   \
  __MYGPU_DEVICE _Tp __reduce_##Name##_sync(__mygpu_mask __mask,               \
                                            _Tp __value) {                     \
    return __MYGPU_WARP(redux_sync_##Operation)(__value, __mask);              \
  }

__MYGPU_REDUCE(int, add, add)
__MYGPU_REDUCE(int, min, min)
__MYGPU_REDUCE(int, max, max)
__MYGPU_REDUCE(unsigned, add, add)
__MYGPU_REDUCE(unsigned, min, umin)
__MYGPU_REDUCE(unsigned, max, umax)
__MYGPU_REDUCE(unsigned, and, and)
__MYGPU_REDUCE(unsigned, or, or)
__MYGPU_REDUCE(unsigned, xor, xor)

#endif // MYGPU_WARPS_H
