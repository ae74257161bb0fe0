//===-- mygpu_rounding.h - Conversions in every mode ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine rounds to nearest. Another mode starts from that result, and
/// moves to its neighbour if it lies on the wrong side. This is C++ that both
/// OpenCL's library and CUDA's headers use.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_ROUNDING_H
#define MYGPU_ROUNDING_H

// These are constexpr so that CUDA may call them on either side.
namespace __mygpu {

enum class Rounding { Nearest, TowardZero, Up, Down };

template <int Bytes> struct SignedOfSize;
template <> struct SignedOfSize<2> {
  typedef short Type;
};
template <> struct SignedOfSize<4> {
  typedef int Type;
};
template <> struct SignedOfSize<8> {
  typedef long Type;
};

/// \p Excess has the sign of \p Nearest less the exact value.
template <typename T>
constexpr T redirect(Rounding Mode, T Nearest, int Excess) {
  typedef typename SignedOfSize<sizeof(T)>::Type Bits;
  Bits Pattern = __builtin_bit_cast(Bits, Nearest);
  int Outward = Pattern < 0 ? -1 : 1;
  int Wanted = Mode == Rounding::Up           ? 1
               : Mode == Rounding::Down       ? -1
               : Mode == Rounding::TowardZero ? -Outward
                                              : 0;
  int Step = Excess * Wanted < 0 ? Wanted * Outward : 0;
  return __builtin_bit_cast(T, Bits(Pattern + Step));
}

template <typename T> constexpr int compare(T X, T Y) {
  return (X > Y) - (X < Y);
}

template <typename Int> constexpr Int lowest() {
  return Int(-1) < 0 ? Int(~0UL << (8 * sizeof(Int) - 1)) : 0;
}

/// One more than the highest value, which any float can hold.
template <typename Int> constexpr float limit() {
  return float(Int(~lowest<Int>()) / 2 + 1) * 2;
}

/// From an integer or a floating-point type, to a floating-point type.
template <typename To, typename From>
constexpr To convertToReal(Rounding Mode, From X) {
  To Nearest = To(X);
  if constexpr (__is_integral(From)) {
    // The result may be too large to convert back.
    int Excess = Nearest >= limit<From>()          ? 1
                 : Nearest < float(lowest<From>()) ? -1
                                                   : compare(From(Nearest), X);
    return redirect(Mode, Nearest, Excess);
  } else if constexpr (sizeof(From) > sizeof(To)) {
    return redirect(Mode, Nearest, compare(From(Nearest), X));
  } else {
    return Nearest;
  }
}

template <typename T> constexpr T roundToWhole(Rounding Mode, T X) {
  return Mode == Rounding::Nearest ? __builtin_elementwise_roundeven(X)
         : Mode == Rounding::Up    ? __builtin_elementwise_ceil(X)
         : Mode == Rounding::Down  ? __builtin_elementwise_floor(X)
                                   : __builtin_elementwise_trunc(X);
}

} // namespace __mygpu

#endif // MYGPU_ROUNDING_H
