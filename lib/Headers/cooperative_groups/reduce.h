//===-- reduce.h - Reductions and scans over a group ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// As with nvcc, plain C++ sees none of this.
#if !defined(MYGPU_COOPERATIVE_GROUPS_REDUCE_H) &&                             \
    (defined(__CUDA__) || defined(__HIP__))
#define MYGPU_COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups.h>

namespace cooperative_groups {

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

/// The result has the type that \p __combine gives, and may be wider.
#define __MYGPU_COMBINED decltype(__combine(__value, __value))

// Values are combined in CUDA's order, which shows in sums of floats. A
// thread's own value is the first operand.

/// A tile of a warp whose lanes all take part.
template <unsigned _Size> struct __segment {
  __device__ static unsigned size() { return _Size; }
  __device__ static unsigned thread_rank() { return __lane_id() % _Size; }
  template <class _Tp> __device__ static _Tp shfl_up(_Tp __value, int __n) {
    return __shfl_up_sync(__MYGPU_WHOLE_WARP, __value, __n, _Size);
  }
};

template <class _Group, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __scan(const _Group &__group, _Tp __value,
                          _Combine &__combine) {
  for (unsigned __step = 1; __step < __group.size(); __step *= 2) {
    _Tp __before = __group.shfl_up(__value, __step);
    if (__step <= __group.thread_rank())
      __value = __combine(__value, __before);
  }
  return __value;
}

/// For the totals of more warps than one has lanes.
template <class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __fold(const _Tp *__totals, unsigned __count,
                          _Combine &__combine) {
  _Tp __all = __totals[0];
  for (unsigned __warp = 1; __warp < __count; ++__warp)
    __all = __combine(__totals[__warp], __all);
  return __all;
}

/// The first rank's exclusive result means nothing.
template <bool _Exclusive, class _Self, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __prefix(const __lane_group<_Self> &__base, _Tp __value,
                            _Combine &__combine) {
  const _Self &__group = static_cast<const _Self &>(__base);
  __value = __scan(__group, __value, __combine);
  return _Exclusive ? __group.shfl_up(__value, 1) : __value;
}

template <bool _Exclusive, unsigned _Size, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __prefix(const __tile<_Size, true> &__group, _Tp __value,
                            _Combine &__combine) {
  constexpr unsigned __warps = _Size / warpSize;
  __value = __scan(__segment<warpSize>(), __value, __combine);
  const _Tp *__totals =
      __group.__exchange(__value, __lane_id() == warpSize - 1);
  unsigned __warp = __group.thread_rank() / warpSize;
  _Tp __before =
      __warps > warpSize
          ? __fold(__totals, __warp, __combine)
          : __shfl_sync(__MYGPU_WHOLE_WARP,
                        __scan(__segment<__warps>(),
                               __totals[__lane_id() % __warps], __combine),
                        __warp - 1);
  if (_Exclusive) {
    __value = __shfl_up_sync(__MYGPU_WHOLE_WARP, __value, 1);
    if (__lane_id() == 0)
      return __before;
  }
  return __warp ? __combine(__value, __before) : __value;
}

template <class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __butterfly(__bits __lanes, unsigned __size, _Tp __value,
                               _Combine &__combine) {
  for (unsigned __step = __size / 2; __step; __step /= 2)
    __value = __combine(__value, __shfl_xor_sync(__lanes, __value, __step));
  return __value;
}

template <class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __reduce(const coalesced_group &__group, _Tp __value,
                            _Combine &__combine) {
  if (__group.size() == warpSize)
    return __butterfly(__MYGPU_WHOLE_WARP, warpSize, __value, __combine);
  return __group.shfl(__scan(__group, __value, __combine), __group.size() - 1);
}

template <unsigned _Size, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __reduce(const __tile<_Size, false> &__group, _Tp __value,
                            _Combine &__combine) {
  // For these, CUDA uses an instruction that skips the lanes that have exited.
  if (_Size >= 16 && std::is_integral<_Tp>::value && sizeof(_Tp) <= 4) {
    __bits __present = __ballot_sync(__group.__lanes, 1);
    if (__present != __group.__lanes) {
      _Tp __all = __shfl_sync(__present, __value, __MYGPU_FFS(__present) - 1);
      for (__bits __rest = __present; __rest &= __rest - 1;)
        __all = __combine(
            __all, __shfl_sync(__present, __value, __MYGPU_FFS(__rest) - 1));
      return __all;
    }
  }
  return __butterfly(__group.__lanes, _Size, __value, __combine);
}

template <unsigned _Size, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __reduce(const __tile<_Size, true> &__group, _Tp __value,
                            _Combine &__combine) {
  constexpr unsigned __warps = _Size / warpSize;
  __value = __butterfly(__MYGPU_WHOLE_WARP, warpSize, __value, __combine);
  const _Tp *__totals = __group.__exchange(__value, __lane_id() == 0);
  if (__warps > warpSize)
    return __fold(__totals, __warps, __combine);
  return __shfl_sync(__MYGPU_WHOLE_WARP,
                     __butterfly(__MYGPU_WHOLE_WARP, __warps,
                                 __totals[__lane_id() % __warps], __combine),
                     __group.thread_rank() / warpSize);
}

template <class _Group, class _Tp, class _Combine>
__MYGPU_DEVICE auto reduce(const _Group &__group, _Tp __value,
                           _Combine __combine) -> __MYGPU_COMBINED {
  return __reduce(__group, (__MYGPU_COMBINED)__value, __combine);
}

template <class _Group, class _Tp, class _Combine = plus<_Tp>>
__MYGPU_DEVICE auto inclusive_scan(const _Group &__group, _Tp __value,
                                   _Combine __combine = {})
    -> __MYGPU_COMBINED {
  return __prefix<false>(__group, (__MYGPU_COMBINED)__value, __combine);
}

template <class _Group, class _Tp, class _Combine = plus<_Tp>>
__MYGPU_DEVICE auto exclusive_scan(const _Group &__group, _Tp __value,
                                   _Combine __combine = {})
    -> __MYGPU_COMBINED {
  auto __before = __prefix<true>(__group, (__MYGPU_COMBINED)__value, __combine);
  return __group.thread_rank() ? __before : decltype(__before){};
}

} // namespace cooperative_groups

#endif // MYGPU_COOPERATIVE_GROUPS_REDUCE_H
