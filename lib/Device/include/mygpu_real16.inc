//===-- mygpu_real16.inc - A 16-bit floating-point type -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Included once for __half and once for __nv_bfloat16, with these defined:
///
///   __MYGPU_ONE, __MYGPU_TWO  the type, and a pair of them
///   __MYGPU_NATIVE            clang's type of the same format
///   __MYGPU_NAME              puts `half` or `bfloat16` into a name
///   __MYGPU_SPLAT             the name of the function from one to a pair
///
//===----------------------------------------------------------------------===//

#include <type_traits>

#define __MYGPU_JOIN(A, B) A##B
#define __MYGPU_RAW(T) __MYGPU_JOIN(T, _raw)

struct __align__(2) __MYGPU_RAW(__MYGPU_ONE) {
  unsigned short x;
};
struct __align__(4) __MYGPU_RAW(__MYGPU_TWO) {
  unsigned short x, y;
};

struct __MYGPU_ONE {
  __MYGPU_NATIVE __value;

  __MYGPU_ONE() = default;
  template <class _Tp, class = typename std::enable_if<__is_arithmetic(_Tp) ||
                                                       __is_enum(_Tp)>::type>
  constexpr __MYGPU_ONE(_Tp __x) : __value(__MYGPU_NATIVE(__x)) {}
  constexpr __MYGPU_ONE(__MYGPU_RAW(__MYGPU_ONE) __x)
      : __value(__builtin_bit_cast(__MYGPU_NATIVE, __x)) {}

  constexpr operator float() const { return __value; }
  __MYGPU_MEMBER operator __MYGPU_RAW(__MYGPU_ONE)() const {
    return __builtin_bit_cast(__MYGPU_RAW(__MYGPU_ONE), __value);
  }

  // As templates, these leave the type trivial to copy.
  template <class = void>
  __MYGPU_MEMBER __MYGPU_ONE(const volatile __MYGPU_ONE &__x)
      : __value(__x.__value) {}
  template <class = void>
  __MYGPU_MEMBER void operator=(const __MYGPU_ONE &__x) volatile {
    __value = __x.__value;
  }
  __MYGPU_MEMBER operator float() const volatile { return __value; }
};

struct __align__(4) __MYGPU_TWO {
  typedef __MYGPU_NATIVE __vector_type __attribute__((ext_vector_type(2)));

  __MYGPU_ONE x, y;

  __MYGPU_TWO() = default;
  constexpr __MYGPU_TWO(__MYGPU_ONE __x, __MYGPU_ONE __y) : x(__x), y(__y) {}
  constexpr __MYGPU_TWO(__MYGPU_RAW(__MYGPU_TWO) __v)
      : x(__MYGPU_RAW(__MYGPU_ONE){__v.x}),
        y(__MYGPU_RAW(__MYGPU_ONE){__v.y}) {}
  __MYGPU_MEMBER operator __MYGPU_RAW(__MYGPU_TWO)() const {
    return __builtin_bit_cast(__MYGPU_RAW(__MYGPU_TWO), *this);
  }
};

__MYGPU_ANYWHERE __MYGPU_NATIVE __mygpu_open(__MYGPU_ONE __a) {
  return __a.__value;
}
__MYGPU_ANYWHERE __MYGPU_TWO::__vector_type __mygpu_open(__MYGPU_TWO __a) {
  return __builtin_bit_cast(__MYGPU_TWO::__vector_type, __a);
}

/// Each defines a function as \p Value, in which the operands __x, __y and __z
/// have clang's types.
#define __MYGPU_OF_X(T, Name, Value)                                           \
  __MYGPU_ANYWHERE T Name(T __a) {                                             \
    auto __x = __mygpu_open(__a);                                              \
    return __builtin_bit_cast(T, decltype(__x)(Value));                        \
  }
#define __MYGPU_OF_XY(T, Name, Value)                                          \
  __MYGPU_ANYWHERE T Name(T __a, T __b) {                                      \
    auto __x = __mygpu_open(__a), __y = __mygpu_open(__b);                     \
    return __builtin_bit_cast(T, decltype(__x)(Value));                        \
  }
#define __MYGPU_OF_XYZ(T, Name, Value)                                         \
  __MYGPU_DEVICE T Name(T __a, T __b, T __c) {                                 \
    auto __x = __mygpu_open(__a), __y = __mygpu_open(__b),                     \
         __z = __mygpu_open(__c);                                              \
    return __builtin_bit_cast(T, decltype(__x)(Value));                        \
  }
#define __MYGPU_BOTH(Define, Name, Suffix, Value)                              \
  Define(__MYGPU_ONE, Name##Suffix, Value)                                     \
  Define(__MYGPU_TWO, Name##2##Suffix, Value)

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

#define __MYGPU_FROM(Name, T, Mode)                                            \
  __MYGPU_ANYWHERE __MYGPU_ONE __MYGPU_NAME(__##Name##2, _##Mode)(T __x) {     \
    return __mygpu::__to_real<__MYGPU_NATIVE>(__mygpu::__##Mode, __x);         \
  }
#define __MYGPU_TO(Name, T, Mode)                                              \
  __MYGPU_ANYWHERE T __MYGPU_NAME(__, 2##Name##_##Mode)(__MYGPU_ONE __a) {     \
    float __x = __mygpu::__to_whole(__mygpu::__##Mode, float(__a));            \
    return __x >= __mygpu::__limit<T>()    ? (T)~__mygpu::__lowest<T>()        \
           : __x >= __mygpu::__lowest<T>() ? (T)__x                            \
           : __x < 0                       ? __mygpu::__lowest<T>()            \
                                           : (T)(1ULL << 63); /* A NaN */      \
  }
#define __MYGPU_EACH_MODE(Define, Name, T)                                     \
  Define(Name, T, rn) Define(Name, T, rz) Define(Name, T, ru)                  \
  Define(Name, T, rd)
#define __MYGPU_INTEGER(Name, T)                                               \
  __MYGPU_EACH_MODE(__MYGPU_FROM, Name, T)                                     \
  __MYGPU_EACH_MODE(__MYGPU_TO, Name, T)

__MYGPU_EACH_MODE(__MYGPU_FROM, float, float)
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

__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__float2, ), (float __x), __x)
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__double2, ), (double __x), __x)
__MYGPU_MOVE(float, __MYGPU_NAME(__, 2float), __MYGPU_A, __a)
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
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__float2, 2_rn), (float __x), {__x, __x})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__floats2, 2_rn), (float __x, float __y),
             {__x, __y})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__float22, 2_rn), (float2 __v),
             {__v.x, __v.y})
__MYGPU_MOVE(float2, __MYGPU_NAME(__, 22float2), __MYGPU_V, {__v.x, __v.y})
__MYGPU_MOVE(float, __low2float, __MYGPU_V, __v.x)
__MYGPU_MOVE(float, __high2float, __MYGPU_V, __v.y)
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__low2, ), __MYGPU_V, __v.x)
__MYGPU_MOVE(__MYGPU_ONE, __MYGPU_NAME(__high2, ), __MYGPU_V, __v.y)
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__low2, 2), __MYGPU_V, {__v.x, __v.x})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__high2, 2), __MYGPU_V, {__v.y, __v.y})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__lows2, 2), __MYGPU_VW, {__v.x, __w.x})
__MYGPU_MOVE(__MYGPU_TWO, __MYGPU_NAME(__highs2, 2), __MYGPU_VW, {__v.y, __w.y})
__MYGPU_MOVE(__MYGPU_TWO, __lowhigh2highlow, __MYGPU_V, {__v.y, __v.x})

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

#define __MYGPU_ALL(Number) decltype(__x)(__MYGPU_NATIVE(Number))
#define __MYGPU_ON_XY(Operation) __builtin_elementwise_##Operation(__x, __y)
#define __MYGPU_FMA __builtin_elementwise_fma(__x, __y, __z)
#define __MYGPU_POSITIVE(Value)                                                \
  __builtin_elementwise_maximum(Value, __MYGPU_ALL(0))
/// The maximum comes first, because a NaN must become zero.
#define __MYGPU_SATURATED(Value)                                               \
  __builtin_elementwise_minimumnum(                                            \
      __builtin_elementwise_maximumnum(decltype(__x)(Value), __MYGPU_ALL(0)),  \
      __MYGPU_ALL(1))

/// This never becomes part of a multiply-add.
#define __MYGPU_UNFUSED(T, Name, Op)                                           \
  __MYGPU_ANYWHERE T Name(T __a, T __b) {                                      \
    _Pragma("clang fp contract(off)") auto __x = __mygpu_open(__a);            \
    return __builtin_bit_cast(T, decltype(__x)(__x Op __mygpu_open(__b)));     \
  }

#define __MYGPU_ARITHMETIC(Name, Op)                                           \
  __MYGPU_BOTH(__MYGPU_OF_XY, Name, , __x Op __y)                              \
  __MYGPU_BOTH(__MYGPU_OF_XY, Name, _sat, __MYGPU_SATURATED(__x Op __y))       \
  __MYGPU_BOTH(__MYGPU_UNFUSED, Name, _rn, Op)

__MYGPU_ARITHMETIC(__hadd, +)
__MYGPU_ARITHMETIC(__hsub, -)
__MYGPU_ARITHMETIC(__hmul, *)
__MYGPU_OF_XY(__MYGPU_ONE, __hdiv, __x / __y)
__MYGPU_OF_XY(__MYGPU_TWO, __h2div, __x / __y)
__MYGPU_BOTH(__MYGPU_OF_X, __hneg, , -__x)
__MYGPU_BOTH(__MYGPU_OF_X, __habs, , __builtin_elementwise_abs(__x))
__MYGPU_BOTH(__MYGPU_OF_XY, __hmin, , __MYGPU_ON_XY(minimumnum))
__MYGPU_BOTH(__MYGPU_OF_XY, __hmax, , __MYGPU_ON_XY(maximumnum))
__MYGPU_BOTH(__MYGPU_OF_XY, __hmin, _nan, __MYGPU_ON_XY(minimum))
__MYGPU_BOTH(__MYGPU_OF_XY, __hmax, _nan, __MYGPU_ON_XY(maximum))
__MYGPU_BOTH(__MYGPU_OF_XYZ, __hfma, , __MYGPU_FMA)
__MYGPU_BOTH(__MYGPU_OF_XYZ, __hfma, _sat, __MYGPU_SATURATED(__MYGPU_FMA))
__MYGPU_BOTH(__MYGPU_OF_XYZ, __hfma, _relu, __MYGPU_POSITIVE(__MYGPU_FMA))

/// A template takes no other type by conversion. So it yields to a program's
/// own operator, and a mixture with another type is computed as floats.
#define __MYGPU_ONLY(T)                                                        \
  template <class _Tp,                                                         \
            typename std::enable_if<__is_same(_Tp, T), T *>::type = nullptr>   \
  __MYGPU_ANYWHERE

#define __MYGPU_OPERATOR(T, Op, Function)                                      \
  __MYGPU_ONLY(T) _Tp operator Op(_Tp __a, _Tp __b) {                          \
    return Function(__a, __b);                                                 \
  }                                                                            \
  __MYGPU_ONLY(T) _Tp &operator Op##=(_Tp &__a, T __b) {                       \
    return __a = Function(__a, __b);                                           \
  }
#define __MYGPU_STEP(T, Op, Step)                                              \
  __MYGPU_ONLY(T) _Tp &operator Op(_Tp &__a) {                                 \
    auto __x = __mygpu_open(__a);                                              \
    __x += __MYGPU_ALL(Step);                                                  \
    return __a = __builtin_bit_cast(T, __x);                                   \
  }                                                                            \
  __MYGPU_ONLY(T) _Tp operator Op(_Tp &__a, int) {                             \
    _Tp __old = __a;                                                           \
    Op __a;                                                                    \
    return __old;                                                              \
  }
#define __MYGPU_OPERATORS(T, Width, Divide)                                    \
  __MYGPU_OPERATOR(T, +, __hadd##Width)                                        \
  __MYGPU_OPERATOR(T, -, __hsub##Width)                                        \
  __MYGPU_OPERATOR(T, *, __hmul##Width)                                        \
  __MYGPU_OPERATOR(T, /, Divide)                                               \
  __MYGPU_STEP(T, ++, 1)                                                       \
  __MYGPU_STEP(T, --, -1)                                                      \
  __MYGPU_ONLY(T) _Tp operator+(_Tp __a) { return __a; }                       \
  __MYGPU_ONLY(T) _Tp operator-(_Tp __a) { return __hneg##Width(__a); }

__MYGPU_OPERATORS(__MYGPU_ONE, , __hdiv)
__MYGPU_OPERATORS(__MYGPU_TWO, 2, __h2div)

#define __MYGPU_FUNCTION(Name, Value)                                          \
  __MYGPU_DEVICE __MYGPU_ONE h##Name(__MYGPU_ONE __a) {                        \
    float __x = __a;                                                           \
    return Value;                                                              \
  }                                                                            \
  __MYGPU_DEVICE __MYGPU_TWO h2##Name(__MYGPU_TWO __v) {                       \
    return {h##Name(__v.x), h##Name(__v.y)};                                   \
  }
#define __MYGPU_AS_FLOAT(Name) __MYGPU_FUNCTION(Name, Name##f(__x))

__MYGPU_AS_FLOAT(ceil)
__MYGPU_AS_FLOAT(cos)
__MYGPU_AS_FLOAT(exp)
__MYGPU_AS_FLOAT(exp10)
__MYGPU_AS_FLOAT(exp2)
__MYGPU_AS_FLOAT(floor)
__MYGPU_AS_FLOAT(log)
__MYGPU_AS_FLOAT(log10)
__MYGPU_AS_FLOAT(log2)
__MYGPU_AS_FLOAT(rint)
__MYGPU_AS_FLOAT(rsqrt)
__MYGPU_AS_FLOAT(sin)
__MYGPU_AS_FLOAT(sqrt)
__MYGPU_AS_FLOAT(tanh)
__MYGPU_AS_FLOAT(trunc)
__MYGPU_FUNCTION(rcp, __fdividef(1, __x))

#define __MYGPU_ATOMIC_ADD(Name)                                               \
  __MYGPU_DEVICE __MYGPU_ONE Name(__MYGPU_ONE *__address, __MYGPU_ONE __a) {   \
    return __atomic_fetch_add(&__address->__value, __a.__value,                \
                              __ATOMIC_RELAXED);                               \
  }                                                                            \
  __MYGPU_DEVICE __MYGPU_TWO Name(__MYGPU_TWO *__address, __MYGPU_TWO __v) {   \
    return {Name(&__address->x, __v.x), Name(&__address->y, __v.y)};           \
  }

__MYGPU_ATOMIC_ADD(atomicAdd)
#ifdef __HIP__
__MYGPU_ATOMIC_ADD(unsafeAtomicAdd)
#endif

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

/// On a pair, `2` gives 1.0 or 0.0 for each, `2_mask` sets each one's bits, and
/// `b` asks whether it holds for both.
#define __MYGPU_COMPARISON(Name, Value)                                        \
  __MYGPU_ANYWHERE bool __h##Name(__MYGPU_ONE __a, __MYGPU_ONE __b) {          \
    float __x = __a, __y = __b;                                                \
    return Value;                                                              \
  }                                                                            \
  __MYGPU_MOVE(__MYGPU_TWO, __h##Name##2, __MYGPU_VW,                          \
               {__h##Name(__v.x, __w.x), __h##Name(__v.y, __w.y)})             \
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

// Single values compare as floats.
#define __MYGPU_RELATION(Op, Function)                                         \
  __MYGPU_ONLY(__MYGPU_TWO) bool operator Op(_Tp __v, _Tp __w) {               \
    return Function(__v, __w);                                                 \
  }

__MYGPU_RELATION(==, __hbeq2)
__MYGPU_RELATION(!=, __hbneu2)
__MYGPU_RELATION(<, __hblt2)
__MYGPU_RELATION(<=, __hble2)
__MYGPU_RELATION(>, __hbgt2)
__MYGPU_RELATION(>=, __hbge2)

__MYGPU_MOVE(bool, __hisnan, __MYGPU_A, __builtin_isnan(float(__a)))
__MYGPU_MOVE(int, __hisinf, __MYGPU_A, __builtin_isinf_sign(float(__a)))
__MYGPU_MOVE(__MYGPU_TWO, __hisnan2, __MYGPU_V,
             {__hisnan(__v.x), __hisnan(__v.y)})

#undef __MYGPU_ONE
#undef __MYGPU_TWO
#undef __MYGPU_NATIVE
#undef __MYGPU_NAME
#undef __MYGPU_SPLAT
