//===-- reduce.h - Reductions and scans over a group ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_COOPERATIVE_GROUPS_REDUCE_H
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

__MYGPU_DEVICE thread_block_tile<32> __own_warp() {
  return tiled_partition<32>(this_thread_block());
}

template <class _Self, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __scan(const __lane_group<_Self> &__base, _Tp __value,
                          _Combine &__combine) {
  const _Self &__group = static_cast<const _Self &>(__base);
  for (unsigned __step = 1; __step < __group.size(); __step *= 2) {
    _Tp __before = __group.shfl_up(__value, __step);
    if (__step <= __group.thread_rank())
      __value = __combine(__before, __value);
  }
  return __value;
}

template <unsigned _Size, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __scan(const __tile<_Size, true> &__group, _Tp __value,
                          _Combine &__combine) {
  __value = __scan(__own_warp(), __value, __combine);
  const _Tp *__totals = __group.__exchange(__value, __lane_id() == 31);
  for (unsigned __warp = __group.thread_rank() / warpSize; __warp--;)
    __value = __combine(__totals[__warp], __value);
  return __value;
}

/// The value of the next lower rank.
template <class _Self, class _Tp>
__MYGPU_DEVICE _Tp __shift(const __lane_group<_Self> &__group, _Tp __value) {
  return static_cast<const _Self &>(__group).shfl_up(__value, 1);
}

template <unsigned _Size, class _Tp>
__MYGPU_DEVICE _Tp __shift(const __tile<_Size, true> &__group, _Tp __value) {
  const _Tp *__lasts = __group.__exchange(__value, __lane_id() == 31);
  __value = __shift(__own_warp(), __value);
  unsigned __warp = __group.thread_rank() / warpSize;
  return __warp && __lane_id() == 0 ? __lasts[__warp - 1] : __value;
}

template <class _Group, class _Tp, class _Combine>
__MYGPU_DEVICE _Tp __reduce(const _Group &__group, _Tp __value,
                            _Combine &__combine) {
  return __group.shfl(__scan(__group, __value, __combine), __group.size() - 1);
}

template <unsigned _Size, class _Parent, class _Tp, class _Combine,
          class = char[_Size <= 32 ? 1 : -1]>
__MYGPU_DEVICE _Tp __reduce(const thread_block_tile<_Size, _Parent> &__group,
                            _Tp __value, _Combine &__combine) {
  for (unsigned __step = _Size / 2; __step; __step /= 2)
    __value = __combine(__value, __group.shfl_xor(__value, __step));
  return __value;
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
  return __scan(__group, (__MYGPU_COMBINED)__value, __combine);
}

template <class _Group, class _Tp, class _Combine = plus<_Tp>>
__MYGPU_DEVICE auto exclusive_scan(const _Group &__group, _Tp __value,
                                   _Combine __combine = {})
    -> __MYGPU_COMBINED {
  auto __before = __shift(__group, inclusive_scan(__group, __value, __combine));
  return __group.thread_rank() ? __before : decltype(__before){};
}

} // namespace cooperative_groups

#endif // MYGPU_COOPERATIVE_GROUPS_REDUCE_H
