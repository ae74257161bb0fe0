//===-- Numerics.h - Floating point, the same on every host -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Results depend only on the operations that IEEE 754 defines exactly. A NaN's
/// payload and the host's math library are where hosts differ, so the first is
/// replaced and the second is not used.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_NUMERICS_H
#define MYGPU_LIB_SIMULATOR_NUMERICS_H

#include "llvm/ADT/bit.h"
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace mygpu::sim {

/// Replaces any NaN by the machine's own: positive, with every other bit set.
inline float canonical(float X) {
  return std::isnan(X) ? llvm::bit_cast<float>(~uint32_t(0) >> 1) : X;
}

inline double canonical(double X) {
  return std::isnan(X) ? llvm::bit_cast<double>(~uint64_t(0) >> 1) : X;
}

/// A 16-bit floating-point number.
template <unsigned FractionBits> class NarrowFloat {
public:
  NarrowFloat() = default;

  /// Rounds once, to nearest even.
  explicit NarrowFloat(double X) {
    if (std::isnan(X)) {
      Bits = SignBit - 1;
      return;
    }
    double Magnitude = std::min(std::fabs(X), powerOfTwo(Bias + 1));
    int Exponent = std::max(exponentOf(Magnitude), 1 - Bias);
    // The leading one of a normal number carries into the exponent field.
    auto Significand = static_cast<unsigned>(
        std::nearbyint(Magnitude * powerOfTwo(int(FractionBits) - Exponent)));
    Bits = ((Exponent + Bias - 1) << FractionBits) + Significand;
    if (std::signbit(X))
      Bits |= SignBit;
  }

  explicit operator double() const {
    int Field = (Bits & Infinity) >> FractionBits;
    unsigned Fraction = Bits & (LeadingOne - 1);
    double Magnitude = (Field ? Fraction | LeadingOne : Fraction) *
                       powerOfTwo(std::max(Field, 1) - Bias - FractionBits);
    if ((Bits & Infinity) == Infinity)
      Magnitude = Fraction ? std::numeric_limits<double>::quiet_NaN()
                           : std::numeric_limits<double>::infinity();
    return Bits & SignBit ? -Magnitude : Magnitude;
  }

  static NarrowFloat fromBits(uint16_t Bits) {
    NarrowFloat Result;
    Result.Bits = Bits;
    return Result;
  }

  uint16_t bits() const { return Bits; }

private:
  static constexpr unsigned SignBit = 0x8000;
  static constexpr unsigned LeadingOne = 1U << FractionBits;
  static constexpr unsigned Infinity = SignBit - LeadingOne;
  static constexpr int Bias = Infinity >> (FractionBits + 1);

  static double powerOfTwo(int Exponent) {
    return llvm::bit_cast<double>(uint64_t(Exponent + 1023) << 52);
  }

  static int exponentOf(double Magnitude) {
    return int(llvm::bit_cast<uint64_t>(Magnitude) >> 52) - 1023;
  }

  uint16_t Bits = 0;
};

using Half = NarrowFloat<10>;
using BFloat = NarrowFloat<7>;

float approximateReciprocal(float X);
float approximateReciprocalRoot(float X);
float approximateExp2(float X);
float approximateLog2(float X);
float approximateSine(float X);
float approximateCosine(float X);

/// These two are seeds, good to 20 bits.
double approximateReciprocal(double X);
double approximateReciprocalRoot(double X);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_NUMERICS_H
