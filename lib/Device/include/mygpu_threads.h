//===-- mygpu_threads.h - Barriers, warps and atomics ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h. Clang has __syncthreads built in.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_THREADS_H
#define MYGPU_THREADS_H

__MYGPU_DEVICE int __syncthreads_count(int P) { return __nvvm_bar0_popc(P); }
__MYGPU_DEVICE int __syncthreads_and(int P) { return __nvvm_bar0_and(P); }
__MYGPU_DEVICE int __syncthreads_or(int P) { return __nvvm_bar0_or(P); }

__MYGPU_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
__MYGPU_DEVICE void __threadfence() { __nvvm_membar_gl(); }
__MYGPU_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

/// Any pause up to the one asked for will do, and a spinning lane already
/// yields to the others.
__MYGPU_DEVICE void __nanosleep(unsigned) {}

template <typename T> __MYGPU_DEVICE T __ldg(const T *Address) {
  return *Address;
}

//===----------------------------------------------------------------------===//
// Warps
//===----------------------------------------------------------------------===//

__MYGPU_DEVICE void __syncwarp(unsigned Mask = ~0U) {
  __nvvm_bar_warp_sync(Mask);
}
__MYGPU_DEVICE unsigned __activemask() { return __nvvm_activemask(); }
__MYGPU_DEVICE unsigned __lane_id() { return __nvvm_read_ptx_sreg_laneid(); }

#define __MYGPU_VOTE(Result, Name)                                             \
  __MYGPU_DEVICE Result __##Name##_sync(unsigned Mask, int P) {                \
    return __nvvm_vote_##Name##_sync(Mask, P);                                 \
  }                                                                            \
  __MYGPU_DEVICE Result __##Name(int P) {                                      \
    return __##Name##_sync(__activemask(), P);                                 \
  }

__MYGPU_VOTE(int, all)
__MYGPU_VOTE(int, any)
__MYGPU_VOTE(int, uni)
__MYGPU_VOTE(unsigned, ballot)

/// A value of any type moves a word at a time.
#define __MYGPU_SHUFFLE(Name, Mode, Clamp)                                     \
  template <typename T>                                                        \
  __MYGPU_DEVICE T Name##_sync(unsigned Mask, T Value, int Lane,               \
                               int Width = warpSize) {                         \
    int Words[(sizeof(T) + 3) / 4] = {};                                       \
    __builtin_memcpy(Words, &Value, sizeof(T));                                \
    for (int &Word : Words)                                                    \
      Word = __nvvm_shfl_sync_##Mode##_i32(Mask, Word, Lane,                   \
                                           (warpSize - Width) << 8 | (Clamp)); \
    __builtin_memcpy(&Value, Words, sizeof(T));                                \
    return Value;                                                              \
  }                                                                            \
  template <typename T>                                                        \
  __MYGPU_DEVICE T Name(T Value, int Lane, int Width = warpSize) {             \
    return Name##_sync(__activemask(), Value, Lane, Width);                    \
  }

__MYGPU_SHUFFLE(__shfl, idx, warpSize - 1)
__MYGPU_SHUFFLE(__shfl_up, up, 0)
__MYGPU_SHUFFLE(__shfl_down, down, warpSize - 1)
__MYGPU_SHUFFLE(__shfl_xor, bfly, warpSize - 1)

template <typename T>
__MYGPU_DEVICE unsigned __match_any_sync(unsigned Mask, T Value) {
  static_assert(sizeof(T) <= 8, "only up to 64 bits can be matched");
  long long Bits = 0;
  __builtin_memcpy(&Bits, &Value, sizeof(T));
  return sizeof(T) > 4 ? __nvvm_match_any_sync_i64(Mask, Bits)
                       : __nvvm_match_any_sync_i32(Mask, Bits);
}

template <typename T>
__MYGPU_DEVICE unsigned __match_all_sync(unsigned Mask, T Value, int *Same) {
  unsigned Equal = __match_any_sync(Mask, Value);
  *Same = Equal == __ballot_sync(Mask, 1);
  return *Same ? Mask : 0;
}

#define __MYGPU_REDUCE(T, Name, Operation)                                     \
  __MYGPU_DEVICE T __reduce_##Name##_sync(unsigned Mask, T Value) {            \
    return __nvvm_redux_sync_##Operation(Value, Mask);                         \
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

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

/// Keeps an operand from taking part in deduction, so that it converts.
template <typename T> struct __mygpu_operand {
  typedef T Type;
};

// They are relaxed, so every scope costs the same.
#define __MYGPU_ATOMICS(Scope)                                                 \
  __MYGPU_UPDATE(atomicAdd##Scope, __atomic_fetch_add)                         \
  __MYGPU_UPDATE(atomicSub##Scope, __atomic_fetch_sub)                         \
  __MYGPU_UPDATE(atomicMin##Scope, __atomic_fetch_min)                         \
  __MYGPU_UPDATE(atomicMax##Scope, __atomic_fetch_max)                         \
  __MYGPU_UPDATE(atomicAnd##Scope, __atomic_fetch_and)                         \
  __MYGPU_UPDATE(atomicOr##Scope, __atomic_fetch_or)                           \
  __MYGPU_UPDATE(atomicXor##Scope, __atomic_fetch_xor)                         \
  __MYGPU_COUNT(atomicInc##Scope, __scoped_atomic_fetch_uinc)                  \
  __MYGPU_COUNT(atomicDec##Scope, __scoped_atomic_fetch_udec)                  \
  template <typename T>                                                        \
  __MYGPU_DEVICE T atomicExch##Scope(T *Address, __MYGPU_OPERAND Value) {      \
    T Old;                                                                     \
    __atomic_exchange(Address, &Value, &Old, __ATOMIC_RELAXED);                \
    return Old;                                                                \
  }                                                                            \
  template <typename T>                                                        \
  __MYGPU_DEVICE T atomicCAS##Scope(T *Address, __MYGPU_OPERAND Old,           \
                                    __MYGPU_OPERAND New) {                     \
    __atomic_compare_exchange(Address, &Old, &New, false, __ATOMIC_RELAXED,    \
                              __ATOMIC_RELAXED);                               \
    return Old;                                                                \
  }

#define __MYGPU_OPERAND typename __mygpu_operand<T>::Type

#define __MYGPU_UPDATE(Name, Builtin)                                          \
  template <typename T>                                                        \
  __MYGPU_DEVICE T Name(T *Address, __MYGPU_OPERAND Value) {                   \
    return Builtin(Address, Value, __ATOMIC_RELAXED);                          \
  }

#define __MYGPU_COUNT(Name, Builtin)                                           \
  __MYGPU_DEVICE unsigned Name(unsigned *Address, unsigned Most) {             \
    return Builtin(Address, Most, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM);    \
  }

__MYGPU_ATOMICS()
__MYGPU_ATOMICS(_block)
__MYGPU_ATOMICS(_system)

#endif // MYGPU_THREADS_H
