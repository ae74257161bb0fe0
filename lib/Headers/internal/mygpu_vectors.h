//===-- mygpu_vectors.h - Vector types and indices ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Part of mygpu_device.h. CUDA's vectors are plain structs, for which programs
/// define their own operators. HIP's have constructors and operators.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_VECTORS_H
#define MYGPU_VECTORS_H

#ifdef __HIP__
#define __MYGPU_VECTOR_MEMBERS(Name, T, Size)                                  \
  typedef T value_type;                                                        \
  static constexpr int __mygpu_size = Size;                                    \
  Name() = default;                                                            \
  __MYGPU_MEMBER T &operator[](size_t __i) { return ((T *)this)[__i]; }        \
  __MYGPU_MEMBER const T &operator[](size_t __i) const {                       \
    return ((const T *)this)[__i];                                             \
  }                                                                            \
  __MYGPU_CONSTRUCTORS##Size(Name, T)
#else
#define __MYGPU_VECTOR_MEMBERS(Name, T, Size)
#endif

// One operand fills every element. Templates let any number narrow in braces.
#define __MYGPU_CONSTRUCTORS1(Name, T)                                         \
  constexpr Name(T __x) : x(__x) {}
#define __MYGPU_CONSTRUCTORS2(Name, T)                                         \
  constexpr explicit Name(T __x) : x(__x), y(__x) {}                           \
  template <class _Xt, class _Yt>                                              \
  constexpr Name(_Xt __x, _Yt __y) : x(__x), y(__y) {}
#define __MYGPU_CONSTRUCTORS3(Name, T)                                         \
  constexpr explicit Name(T __x) : x(__x), y(__x), z(__x) {}                   \
  template <class _Xt, class _Yt, class _Zt>                                   \
  constexpr Name(_Xt __x, _Yt __y, _Zt __z) : x(__x), y(__y), z(__z) {}
#define __MYGPU_CONSTRUCTORS4(Name, T)                                         \
  constexpr explicit Name(T __x) : x(__x), y(__x), z(__x), w(__x) {}           \
  template <class _Xt, class _Yt, class _Zt, class _Wt>                        \
  constexpr Name(_Xt __x, _Yt __y, _Zt __z, _Wt __w)                           \
      : x(__x), y(__y), z(__z), w(__w) {}

#ifdef __cplusplus
#define __MYGPU_MAKE(Name, Parameters, ...)                                    \
  __MYGPU_ANYWHERE constexpr Name make_##Name Parameters {                     \
    return {__VA_ARGS__};                                                      \
  }
#else
#define __MYGPU_MAKE(Name, Parameters, ...)                                    \
  __MYGPU_ANYWHERE Name make_##Name Parameters { return (Name){__VA_ARGS__}; }
#endif

#define __MYGPU_VECTOR(Name, T, Size, Alignment, ...)                          \
  typedef struct __align__(Alignment) Name {                                   \
    T __VA_ARGS__;                                                             \
    __MYGPU_VECTOR_MEMBERS(Name, T, Size)                                      \
  } Name;

#define __MYGPU_VECTOR4(Name, T, Alignment)                                    \
  __MYGPU_VECTOR(Name, T, 4, Alignment, x, y, z, w)                            \
  __MYGPU_MAKE(Name, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)

#define __MYGPU_VECTORS(Name, T)                                               \
  __MYGPU_VECTOR(Name##1, T, 1, sizeof(T), x)                                  \
  __MYGPU_VECTOR(Name##2, T, 2, 2 * sizeof(T), x, y)                           \
  __MYGPU_VECTOR(Name##3, T, 3, sizeof(T), x, y, z)                            \
  __MYGPU_MAKE(Name##1, (T __x), __x)                                          \
  __MYGPU_MAKE(Name##2, (T __x, T __y), __x, __y)                              \
  __MYGPU_MAKE(Name##3, (T __x, T __y, T __z), __x, __y, __z)                  \
  __MYGPU_VECTOR4(Name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define __MYGPU_WIDE_VECTORS(Name, T)                                          \
  __MYGPU_VECTORS(Name, T)                                                     \
  __MYGPU_VECTOR4(Name##4_16a, T, 16)                                          \
  __MYGPU_VECTOR4(Name##4_32a, T, 32)

__MYGPU_VECTORS(char, signed char)
__MYGPU_VECTORS(uchar, unsigned char)
__MYGPU_VECTORS(short, short)
__MYGPU_VECTORS(ushort, unsigned short)
__MYGPU_VECTORS(int, int)
__MYGPU_VECTORS(uint, unsigned)
__MYGPU_WIDE_VECTORS(long, long)
__MYGPU_WIDE_VECTORS(ulong, unsigned long)
__MYGPU_WIDE_VECTORS(longlong, long long)
__MYGPU_WIDE_VECTORS(ulonglong, unsigned long long)
__MYGPU_VECTORS(float, float)
__MYGPU_WIDE_VECTORS(double, double)

//===----------------------------------------------------------------------===//
// HIP's operators. As templates, they yield to a program's own.
//===----------------------------------------------------------------------===//

#ifdef __HIP__

#define __MYGPU_FOR_VECTOR                                                     \
  template <class _Vt, int _Size = _Vt::__mygpu_size> __MYGPU_ANYWHERE
#define __MYGPU_SCALAR typename _Vt::value_type
#define __MYGPU_EACH for (int __i = 0; __i < _Size; ++__i)

// Operands are copied whole, so that memory is accessed with their alignment.
#define __MYGPU_VECTOR_OPERATOR(Op, Assign)                                    \
  __MYGPU_FOR_VECTOR _Vt operator Op(_Vt __a, _Vt __b) {                       \
    __MYGPU_EACH __a[__i] Assign __b[__i];                                     \
    return __a;                                                                \
  }                                                                            \
  __MYGPU_FOR_VECTOR _Vt operator Op(_Vt __a, __MYGPU_SCALAR __b) {            \
    return __a Op _Vt(__b);                                                    \
  }                                                                            \
  __MYGPU_FOR_VECTOR _Vt operator Op(__MYGPU_SCALAR __a, _Vt __b) {            \
    return _Vt(__a) Op __b;                                                    \
  }                                                                            \
  __MYGPU_FOR_VECTOR _Vt &operator Assign(_Vt &__a, _Vt __b) {                 \
    _Vt __c = __a;                                                             \
    __MYGPU_EACH __c[__i] Assign __b[__i];                                     \
    return __a = __c;                                                          \
  }                                                                            \
  __MYGPU_FOR_VECTOR _Vt &operator Assign(_Vt &__a, __MYGPU_SCALAR __b) {      \
    return __a Assign _Vt(__b);                                                \
  }

__MYGPU_VECTOR_OPERATOR(+, +=)
__MYGPU_VECTOR_OPERATOR(-, -=)
__MYGPU_VECTOR_OPERATOR(*, *=)
__MYGPU_VECTOR_OPERATOR(/, /=)
__MYGPU_VECTOR_OPERATOR(%, %=)
__MYGPU_VECTOR_OPERATOR(&, &=)
__MYGPU_VECTOR_OPERATOR(|, |=)
__MYGPU_VECTOR_OPERATOR(^, ^=)
__MYGPU_VECTOR_OPERATOR(<<, <<=)
__MYGPU_VECTOR_OPERATOR(>>, >>=)

#define __MYGPU_VECTOR_PREFIX(Op)                                              \
  __MYGPU_FOR_VECTOR _Vt operator Op(_Vt __a) {                                \
    __MYGPU_EACH __a[__i] = Op __a[__i];                                       \
    return __a;                                                                \
  }

__MYGPU_VECTOR_PREFIX(+)
__MYGPU_VECTOR_PREFIX(-)
__MYGPU_VECTOR_PREFIX(~)

#define __MYGPU_VECTOR_STEP(Op)                                                \
  __MYGPU_FOR_VECTOR _Vt &operator Op(_Vt &__a) {                              \
    __MYGPU_EACH Op __a[__i];                                                  \
    return __a;                                                                \
  }                                                                            \
  __MYGPU_FOR_VECTOR _Vt operator Op(_Vt &__a, int) {                          \
    _Vt __old = __a;                                                           \
    Op __a;                                                                    \
    return __old;                                                              \
  }

__MYGPU_VECTOR_STEP(++)
__MYGPU_VECTOR_STEP(--)

__MYGPU_FOR_VECTOR bool operator==(const _Vt &__a, const _Vt &__b) {
  bool __equal = true;
  __MYGPU_EACH __equal &= __a[__i] == __b[__i];
  return __equal;
}
__MYGPU_FOR_VECTOR bool operator!=(const _Vt &__a, const _Vt &__b) {
  return !(__a == __b);
}

#define __MYGPU_COMPARE_TO_SCALAR(Op)                                          \
  __MYGPU_FOR_VECTOR bool operator Op(const _Vt &__a, __MYGPU_SCALAR __b) {    \
    return __a Op _Vt(__b);                                                    \
  }                                                                            \
  __MYGPU_FOR_VECTOR bool operator Op(__MYGPU_SCALAR __a, const _Vt &__b) {    \
    return _Vt(__a) Op __b;                                                    \
  }

__MYGPU_COMPARE_TO_SCALAR(==)
__MYGPU_COMPARE_TO_SCALAR(!=)

#endif // __HIP__

//===----------------------------------------------------------------------===//
// Indices
//===----------------------------------------------------------------------===//

typedef struct dim3 {
  unsigned x, y, z;

#ifdef __cplusplus
  constexpr dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1)
      : x(__x), y(__y), z(__z) {}
  constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  template <class _Index, class = typename _Index::__is_index>
  constexpr dim3(const _Index &__v) : x(__v.x), y(__v.y), z(__v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#if defined(__CUDA__) || defined(__HIP__)
#define __MYGPU_AXIS(Register, Axis)                                           \
  __declspec(property(get = __get_##Axis)) unsigned Axis;                      \
  __MYGPU_DEVICE unsigned __get_##Axis() {                                     \
    return __nvvm_read_ptx_sreg_##Register##_##Axis();                         \
  }

/// An index holds nothing, so another thread would find its own in a copy.
struct __mygpu_index {
  void operator&() const = delete;
};

/// Unlike clang's, it can be copied, to an `auto` or to a template's parameter.
#define __MYGPU_INDEX(Name, Register)                                          \
  struct __mygpu_##Name : __mygpu_index {                                      \
    __MYGPU_AXIS(Register, x)                                                  \
    __MYGPU_AXIS(Register, y)                                                  \
    __MYGPU_AXIS(Register, z)                                                  \
    typedef void __is_index;                                                   \
    __device__ __forceinline__ operator uint3() const { return {x, y, z}; }    \
    __mygpu_##Name(const __mygpu_##Name &) = default;                          \
    void operator=(const __mygpu_##Name &) = delete;                           \
  };                                                                           \
  extern const __device__ __attribute__((weak)) __mygpu_##Name Name;

__MYGPU_INDEX(threadIdx, tid)
__MYGPU_INDEX(blockIdx, ctaid)
__MYGPU_INDEX(blockDim, ntid)
__MYGPU_INDEX(gridDim, nctaid)

__device__ const int warpSize = __MYGPU_WARP_SIZE__;
#endif

#endif // MYGPU_VECTORS_H
