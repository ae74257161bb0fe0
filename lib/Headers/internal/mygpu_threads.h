//===-- mygpu_threads.h - Clocks, accesses and atomics --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h, after mygpu_math.h. The block's barriers and the
/// fences are clang's.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_THREADS_H
#define MYGPU_THREADS_H

#include "mygpu_rounding.h"
#include "mygpu_vectors.h"

__MYGPU_DEVICE clock_t clock() { return clock64(); }

/// A cycle is a nanosecond. PTX ends every pause after a millisecond.
__MYGPU_DEVICE void __nanosleep(unsigned __pause) {
  unsigned __start = __nvvm_read_ptx_sreg_clock();
  while (__nvvm_read_ptx_sreg_clock() - __start < min(__pause, 1000000U)) {
  }
}

#ifdef __HIP__
__MYGPU_DEVICE long long wall_clock64() { return clock64(); }
#endif

// Without lines of their own, these are refused at their callers'.
__MYGPU_DEVICE __attribute__((nodebug)) void __barrier_sync(unsigned __number) {
  __nvvm_barrier_sync(__number);
}
__MYGPU_DEVICE __attribute__((nodebug)) void
__barrier_sync_count(unsigned __number, unsigned __threads) {
  __nvvm_barrier_sync_cnt(__number, __threads);
}

/// Keeps an operand from taking part in deduction, so that it converts.
template <class _Tp> struct __mygpu_operand {
  typedef _Tp __type;
};
#define __MYGPU_OPERAND typename __mygpu_operand<_Tp>::__type

//===----------------------------------------------------------------------===//
// Accesses with a hint for the caches
//===----------------------------------------------------------------------===//

#define __MYGPU_LOAD(Name)                                                     \
  template <class _Tp> __MYGPU_DEVICE _Tp Name(const _Tp *__address) {         \
    return *__address;                                                         \
  }
#define __MYGPU_STORE(Name)                                                    \
  template <class _Tp>                                                         \
  __MYGPU_DEVICE void Name(_Tp *__address, __MYGPU_OPERAND __value) {          \
    *__address = __value;                                                      \
  }

__MYGPU_LOAD(__ldg)
__MYGPU_LOAD(__ldca)
__MYGPU_LOAD(__ldcs)
__MYGPU_LOAD(__ldlu)
__MYGPU_STORE(__stwb)
__MYGPU_STORE(__stcg)
__MYGPU_STORE(__stcs)
__MYGPU_STORE(__stwt)

/// Programs use these two to see what other blocks have written.
template <class _Tp> __MYGPU_DEVICE _Tp __ldcv(const _Tp *__address) {
  typedef
      typename __mygpu::__word<(alignof(_Tp) < 8 ? alignof(_Tp) : 8)>::__type
      __attribute__((may_alias)) _Word;
  _Tp __value;
  for (size_t __i = 0; __i < sizeof(_Tp) / sizeof(_Word); ++__i)
    ((_Word *)&__value)[__i] = ((const volatile _Word *)__address)[__i];
  return __value;
}
template <class _Tp> __MYGPU_DEVICE _Tp __ldcg(const _Tp *__address) {
  return __ldcv(__address);
}

//===----------------------------------------------------------------------===//
// Address spaces
//===----------------------------------------------------------------------===//

#define __MYGPU_IN(Space) __nvvm_isspacep_##Space(__address)
#define __MYGPU_SPACE(Name, Predicate, Number, Test)                           \
  __MYGPU_DEVICE unsigned Predicate(const void *__address) { return Test; }    \
  __MYGPU_DEVICE size_t __cvta_generic_to_##Name(const void *__address) {      \
    return (size_t)(__attribute__((address_space(Number))) void *)__address;   \
  }                                                                            \
  __MYGPU_DEVICE void *__cvta_##Name##_to_generic(size_t __address) {          \
    return (void *)(__attribute__((address_space(Number))) void *)__address;   \
  }

// The machine's global memory holds the constant memory too.
__MYGPU_SPACE(global, __isGlobal, 1, __MYGPU_IN(global) && !__MYGPU_IN(const))
__MYGPU_SPACE(shared, __isShared, 3, __MYGPU_IN(shared))
__MYGPU_SPACE(constant, __isConstant, 4, __MYGPU_IN(const))
__MYGPU_SPACE(local, __isLocal, 5, __MYGPU_IN(local))

/// For cuda::annotated_ptr. The machine's caches take no hints.
__MYGPU_DEVICE void *__nv_associate_access_property(const void *__address,
                                                    unsigned long long) {
  return const_cast<void *>(__address);
}

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

// They are relaxed, so every scope costs the same. Only a race check cares.
#define __MYGPU_ATOMICS(Scope, Mark)                                           \
  __MYGPU_UPDATE(Mark, atomicAdd##Scope, __atomic_fetch_add)                   \
  __MYGPU_UPDATE(Mark, atomicSub##Scope, __atomic_fetch_sub)                   \
  __MYGPU_UPDATE(Mark, atomicMin##Scope, __atomic_fetch_min)                   \
  __MYGPU_UPDATE(Mark, atomicMax##Scope, __atomic_fetch_max)                   \
  __MYGPU_UPDATE(Mark, atomicAnd##Scope, __atomic_fetch_and)                   \
  __MYGPU_UPDATE(Mark, atomicOr##Scope, __atomic_fetch_or)                     \
  __MYGPU_UPDATE(Mark, atomicXor##Scope, __atomic_fetch_xor)                   \
  __MYGPU_COUNT(Mark, atomicInc##Scope, __scoped_atomic_fetch_uinc)            \
  __MYGPU_COUNT(Mark, atomicDec##Scope, __scoped_atomic_fetch_udec)            \
  template <class _Tp>                                                         \
  Mark __MYGPU_DEVICE _Tp atomicExch##Scope(_Tp *__address,                    \
                                            __MYGPU_OPERAND __value) {         \
    _Tp __old;                                                                 \
    __atomic_exchange(__address, &__value, &__old, __ATOMIC_RELAXED);          \
    return __old;                                                              \
  }                                                                            \
  template <class _Tp>                                                         \
  Mark __MYGPU_DEVICE _Tp atomicCAS##Scope(                                    \
      _Tp *__address, __MYGPU_OPERAND __old, __MYGPU_OPERAND __desired) {      \
    __atomic_compare_exchange(__address, &__old, &__desired, false,            \
                              __ATOMIC_RELAXED, __ATOMIC_RELAXED);             \
    return __old;                                                              \
  }

#define __MYGPU_UPDATE(Mark, Name, Builtin)                                    \
  template <class _Tp>                                                         \
  Mark __MYGPU_DEVICE _Tp Name(_Tp *__address, __MYGPU_OPERAND __value) {      \
    return Builtin(__address, __value, __ATOMIC_RELAXED);                      \
  }

#define __MYGPU_COUNT(Mark, Name, Builtin)                                     \
  Mark __MYGPU_DEVICE unsigned Name(unsigned *__address, unsigned __most) {    \
    return Builtin(__address, __most, __ATOMIC_RELAXED,                        \
                   __MEMORY_SCOPE_SYSTEM);                                     \
  }

__MYGPU_ATOMICS(, )
__MYGPU_ATOMICS(_block, __attribute__((annotate("mygpu-block-scope"))))
__MYGPU_ATOMICS(_system, )

#ifdef __HIP__
__MYGPU_UPDATE(, safeAtomicAdd, __atomic_fetch_add)
__MYGPU_UPDATE(, safeAtomicMin, __atomic_fetch_min)
__MYGPU_UPDATE(, safeAtomicMax, __atomic_fetch_max)
__MYGPU_UPDATE(, unsafeAtomicAdd, __atomic_fetch_add)
__MYGPU_UPDATE(, unsafeAtomicMin, __atomic_fetch_min)
__MYGPU_UPDATE(, unsafeAtomicMax, __atomic_fetch_max)
#endif

#endif // MYGPU_THREADS_H
