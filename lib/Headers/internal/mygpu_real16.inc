//===-- mygpu_real16.inc - A 16-bit floating-point type -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Included once for __half and once for __nv_bfloat16, with their raw types
/// and these defined:
///
///   __MYGPU_ONE, __MYGPU_TWO  the type, and a pair of them
///   __MYGPU_NATIVE            the compiler's type for it, or a stand-in
///   __MYGPU_NAME              puts `half` or `bfloat16` into a name
///   __MYGPU_SPLAT             the name of the function from one to a pair
///
/// A program may ask to be without some parts. Each of these is then defined:
///
///   __MYGPU_NO_CONVERSIONS, __MYGPU_NO_OPERATORS, __MYGPU_NO_PAIR_OPERATORS
///
//===----------------------------------------------------------------------===//

#define __MYGPU_JOIN(A, B) A##B
#define __MYGPU_RAW(T) __MYGPU_JOIN(T, _raw)

struct __MYGPU_ONE {
  union {
    __MYGPU_NATIVE __value;
    unsigned short __x; // libcu++ reaches the bits by this name.
  };

  __MYGPU_ONE() = default;
  constexpr __MYGPU_ONE(__MYGPU_RAW(__MYGPU_ONE) __x)
      : __value(__builtin_bit_cast(__MYGPU_NATIVE, __x.x)) {}
  __MYGPU_MEMBER operator __MYGPU_RAW(__MYGPU_ONE)() const {
    return __builtin_bit_cast(__MYGPU_RAW(__MYGPU_ONE), __value);
  }

  // As templates, these leave the type trivial to copy.
  template <class = void>
  __MYGPU_MEMBER __MYGPU_ONE(const volatile __MYGPU_ONE &__x)
      : __MYGPU_ONE(__MYGPU_RAW(__MYGPU_ONE){*(const volatile __bits *)&__x}) {}
  template <class = void>
  __MYGPU_MEMBER void operator=(const __MYGPU_ONE &__x) volatile {
    *(volatile __bits *)this = __builtin_bit_cast(unsigned short, __x.__value);
  }
  __MYGPU_MEMBER operator __MYGPU_RAW(__MYGPU_ONE)() const volatile {
    return {*(const volatile __bits *)this};
  }

#ifndef __MYGPU_NO_CONVERSIONS
  template <class _Tp, __mygpu::__if_number<_Tp> = 0>
  constexpr __MYGPU_ONE(_Tp __x)
      : __value(__mygpu::__narrow<__MYGPU_NATIVE>(__x)) {}
  /// From the other 16-bit type.
  template <class _Tp, class = decltype(_Tp::__value)>
  constexpr explicit __MYGPU_ONE(const _Tp &__x)
      : __MYGPU_ONE(float(__x.__value)) {}

  constexpr operator float() const { return __value; }
  __MYGPU_MEMBER operator float() const volatile { return __MYGPU_ONE(*this); }
  template <class _Tp, __mygpu::__if_integer<_Tp> = 0>
  constexpr operator _Tp() const {
    return __mygpu::__clamp_to<_Tp>(__value);
  }
  template <class _Tp, __mygpu::__if_integer<_Tp> = 0>
  __MYGPU_MEMBER operator _Tp() const volatile {
    return __MYGPU_ONE(*this);
  }
#endif

private:
  typedef unsigned short __bits __attribute__((may_alias));
};

#ifndef __MYGPU_NO_CONVERSIONS
template <> struct __mygpu::__converts<__MYGPU_ONE> : std::true_type {};
#endif

struct __align__(4) __MYGPU_TWO {
  __MYGPU_ONE x, y;

  __MYGPU_TWO() = default;
  constexpr __MYGPU_TWO(__MYGPU_ONE __x, __MYGPU_ONE __y) : x(__x), y(__y) {}
  constexpr __MYGPU_TWO(__MYGPU_RAW(__MYGPU_TWO) __v)
      : x(__MYGPU_RAW(__MYGPU_ONE){__v.x}), y(__MYGPU_RAW(__MYGPU_ONE){__v.y}) {
  }
  __MYGPU_MEMBER operator __MYGPU_RAW(__MYGPU_TWO)() const {
    return __builtin_bit_cast(__MYGPU_RAW(__MYGPU_TWO), *this);
  }
};

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

/// The functions here must do without the constructors from numbers.
#define __MYGPU_OF(...)                                                        \
  __builtin_bit_cast(__MYGPU_ONE,                                              \
                     __mygpu::__narrow<__MYGPU_NATIVE>(__VA_ARGS__))

#define __MYGPU_FROM(Name, T, Mode)                                            \
  __MYGPU_ANYWHERE __MYGPU_ONE __MYGPU_NAME(__##Name##2, _##Mode)(T __x) {     \
    if (__MYGPU_FOREIGN_NAN(__x))                                              \
      return __MYGPU_OF(__x);                                                  \
    return __builtin_bit_cast(__MYGPU_ONE, __mygpu::__to_real<__MYGPU_NATIVE>( \
                                               __mygpu::__##Mode, __x));       \
  }
#define __MYGPU_TO(Name, T, Mode)                                              \
  __MYGPU_ANYWHERE T __MYGPU_NAME(__, 2##Name##_##Mode)(__MYGPU_ONE __a) {     \
    return __mygpu::__clamp_to<T>(                                             \
        __mygpu::__to_whole(__mygpu::__##Mode, float(__a.__value)));           \
  }
#define __MYGPU_EACH_MODE(Define, Name, T)                                     \
  Define(Name, T, rn) Define(Name, T, rz) Define(Name, T, ru)                  \
      Define(Name, T, rd)
#define __MYGPU_INTEGER(Name, T)                                               \
  __MYGPU_EACH_MODE(__MYGPU_FROM, Name, T)                                     \
  __MYGPU_EACH_MODE(__MYGPU_TO, Name, T)

__MYGPU_EACH_MODE(__MYGPU_FROM, float, float)
__MYGPU_TO(char, signed char, rz)
__MYGPU_TO(uchar, unsigned char, rz)
__MYGPU_INTEGER(short, short)
__MYGPU_INTEGER(ushort, unsigned short)
__MYGPU_INTEGER(int, int)
__MYGPU_INTEGER(uint, unsigned)
__MYGPU_INTEGER(ll, long long)
__MYGPU_INTEGER(ull, unsigned long long)

#define __MYGPU_MOVE(Result, Name, Parameters, ...)                            \
  __MYGPU_ANYWHERE Result Name Parameters { return __VA_ARGS__; }
#define __MYGPU_A (__MYGPU_ONE __a)
#define __MYGPU_AB (__MYGPU_ONE __a, __MYGPU_ONE __b)
#define __MYGPU_V (__MYGPU_TWO __v)
#define __MYGPU_VW (__MYGPU_TWO __v, __MYGPU_TWO __w)

__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__float2, ), (float __x),
             __MYGPU_OF(__x))
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__double2, ), (double __x),
             __MYGPU_OF(__x))
__MYGPU_MOVE(float, __MYGPU_NAME(__, 2float), __MYGPU_A, __a.__value)
__MYGPU_MOVE(short, __MYGPU_NAME(__, _as_short), __MYGPU_A,
             __builtin_bit_cast(short, __a))
__MYGPU_MOVE(unsigned short, __MYGPU_NAME(__, _as_ushort), __MYGPU_A,
             __builtin_bit_cast(unsigned short, __a))
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__short_as_, ), (short __x),
             __builtin_bit_cast(__MYGPU_ONE, __x))
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__ushort_as_, ), (unsigned short __x),
             __builtin_bit_cast(__MYGPU_ONE, __x))

__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(make_, 2), __MYGPU_AB, {__a, __b})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__halves2, 2), __MYGPU_AB, {__a, __b})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_SPLAT, __MYGPU_A, {__a, __a})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__float2, 2_rn), (float __x),
             {__MYGPU_OF(__x), __MYGPU_OF(__x)})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__floats2, 2_rn), (float __x, float __y),
             {__MYGPU_OF(__x), __MYGPU_OF(__y)})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__float22, 2_rn), (float2 __v),
             {__MYGPU_OF(__v.x), __MYGPU_OF(__v.y)})
__MYGPU_MOVE(float2, __MYGPU_NAME(__, 22float2), __MYGPU_V,
             {float(__v.x.__value), float(__v.y.__value)})
__MYGPU_MOVE(float, __low2float, __MYGPU_V, __v.x.__value)
__MYGPU_MOVE(float, __high2float, __MYGPU_V, __v.y.__value)
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__low2, ), __MYGPU_V, __v.x)
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__high2, ), __MYGPU_V, __v.y)
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__low2, 2), __MYGPU_V, {__v.x, __v.x})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__high2, 2), __MYGPU_V, {__v.y, __v.y})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__lows2, 2), __MYGPU_VW, {__v.x, __w.x})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__highs2, 2), __MYGPU_VW, {__v.y, __w.y})
__MYGPU_MOVE(__MYGPU_TWO, __lowhigh2highlow, __MYGPU_V, {__v.y, __v.x})

#include "mygpu_real16_math.inc"

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

/// On a pair, `2` gives 1.0 or 0.0 for each, `2_mask` sets each one's bits, and
/// `b` asks whether it holds for both.
#define __MYGPU_COMPARISON(Name, Value)                                        \
  __MYGPU_ANYWHERE bool __h##Name(__MYGPU_ONE __a, __MYGPU_ONE __b) {          \
    float __x = __a.__value, __y = __b.__value;                                \
    return Value;                                                              \
  }                                                                            \
  __MYGPU_MOVE(__MYGPU_TWO, __h##Name##2, __MYGPU_VW,                          \
               {__MYGPU_OF(__h##Name(__v.x, __w.x)),                           \
                __MYGPU_OF(__h##Name(__v.y, __w.y))})                          \
  __MYGPU_MOVE(unsigned, __h##Name##2_mask, __MYGPU_VW,                        \
               __h##Name(__v.x, __w.x) * 0xffffU |                             \
                   __h##Name(__v.y, __w.y) * 0xffff0000U)                      \
  __MYGPU_MOVE(bool, __hb##Name##2, __MYGPU_VW,                                \
               __h##Name(__v.x, __w.x) && __h##Name(__v.y, __w.y))

/// The form with `u` also holds for a NaN.
#define __MYGPU_COMPARISONS(Name, Value)                                       \
  __MYGPU_COMPARISON(Name, Value)                                              \
  __MYGPU_COMPARISON(Name##u, (Value) || __builtin_isunordered(__x, __y))

__MYGPU_COMPARISONS(eq, __x == __y)
__MYGPU_COMPARISONS(ne, __builtin_islessgreater(__x, __y))
__MYGPU_COMPARISONS(lt, __x < __y)
__MYGPU_COMPARISONS(le, __x <= __y)
__MYGPU_COMPARISONS(gt, __x > __y)
__MYGPU_COMPARISONS(ge, __x >= __y)

#define __MYGPU_RELATIONS(Define)                                              \
  Define(==, eq) Define(!=, neu) Define(<, lt) Define(<=, le) Define(>, gt)    \
      Define(>=, ge)
#define __MYGPU_SINGLE_RELATION(Op, Name)                                      \
  __MYGPU_ONLY(__MYGPU_ONE) constexpr bool operator Op(_Tp __a, _Tp __b) {     \
    return float(__a.__value) Op float(__b.__value);                           \
  }
#define __MYGPU_PAIR_RELATION(Op, Name)                                        \
  __MYGPU_ONLY(__MYGPU_TWO) bool operator Op(_Tp __v, _Tp __w) {               \
    return __hb##Name##2(__v, __w);                                            \
  }

#ifndef __MYGPU_NO_OPERATORS
__MYGPU_RELATIONS(__MYGPU_SINGLE_RELATION)
#endif
#ifndef __MYGPU_NO_PAIR_OPERATORS
__MYGPU_RELATIONS(__MYGPU_PAIR_RELATION)
#endif

__MYGPU_MOVE(bool, __hisnan, __MYGPU_A, __builtin_isnan(float(__a.__value)))
__MYGPU_MOVE(__MYGPU_TWO, __hisnan2, __MYGPU_V,
             {__MYGPU_OF(__hisnan(__v.x)), __MYGPU_OF(__hisnan(__v.y))})
#ifdef __HIP__
__MYGPU_MOVE(bool, __hisinf, __MYGPU_A, __builtin_isinf(float(__a.__value)))
__MYGPU_MOVE(__MYGPU_TWO, __hisinf2, __MYGPU_V,
             {__MYGPU_OF(__hisinf(__v.x)), __MYGPU_OF(__hisinf(__v.y))})
#else
__MYGPU_MOVE(int, __hisinf, __MYGPU_A, __builtin_isinf_sign(float(__a.__value)))
#endif

#undef __MYGPU_ONE
#undef __MYGPU_TWO
#undef __MYGPU_NATIVE
#undef __MYGPU_NAME
#undef __MYGPU_SPLAT
#undef __MYGPU_NO_CONVERSIONS
#undef __MYGPU_NO_OPERATORS
#undef __MYGPU_NO_PAIR_OPERATORS
