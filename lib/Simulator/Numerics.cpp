//===-- Numerics.cpp - The approximating instructions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each f32 function is computed in double precision, far more exactly than
/// needed, and then rounded with a bias. Code that takes an approximation for a
/// correctly rounded result is thereby caught in a test.
///
//===----------------------------------------------------------------------===//

#include "Numerics.h"
#include "llvm/Support/MathExtras.h"
#include <array>

using namespace llvm;
using namespace mygpu;

/// Rounds after moving \p X toward zero by at most a quarter of an ulp. The
/// error stays under 0.75 ulp, and a result that a float can hold stays exact.
static float roundWithBias(double X) {
  return static_cast<float>(X * (1 - 0x1p-26));
}

/// Sums the first \p NumTerms terms of a power series in \p X.
template <size_t NumTerms>
static double evaluate(const std::array<double, NumTerms> &Series, double X) {
  double Sum = 0;
  for (size_t I = NumTerms; I-- != 0;)
    Sum = Sum * X + Series[I];
  return Sum;
}

/// The series whose Nth coefficient is 1 / (First + N * Step)!.
template <size_t NumTerms>
static constexpr std::array<double, NumTerms> inverseFactorials(unsigned First,
                                                                unsigned Step) {
  std::array<double, NumTerms> Series = {};
  for (unsigned N = 0; N != NumTerms; ++N) {
    double Factorial = 1;
    for (unsigned Factor = 2; Factor <= First + N * Step; ++Factor)
      Factorial *= Factor;
    Series[N] = 1 / Factorial;
  }
  return Series;
}

float sim::approximateReciprocal(float X) { return roundWithBias(1.0 / X); }

float sim::approximateReciprocalRoot(float X) {
  return roundWithBias(1 / std::sqrt(double(X)));
}

float sim::approximateExp2(float X) {
  static constexpr auto Exp = inverseFactorials<10>(0, 1);
  if (std::isnan(X))
    return X;
  double Power = std::clamp<double>(X, -200, 200);
  double Whole = std::floor(Power + 0.5);
  auto Scale = bit_cast<double>(uint64_t(Whole + 1023) << 52);
  return roundWithBias(evaluate(Exp, (Power - Whole) * numbers::ln2) * Scale);
}

float sim::approximateLog2(float X) {
  static constexpr std::array<double, 7> Atanh = {
      1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13};
  if (X == 0)
    return -std::numeric_limits<float>::infinity();
  if (X < 0)
    return std::numeric_limits<float>::quiet_NaN();
  if (!std::isfinite(X))
    return X;

  // Centre the significand on 1, so that nothing cancels near log2(1).
  int Exponent = 0;
  double Significand = std::frexp(double(X), &Exponent);
  if (Significand < numbers::inv_sqrt2) {
    Significand *= 2;
    --Exponent;
  }
  double S = (Significand - 1) / (Significand + 1);
  return roundWithBias(Exponent +
                       2 * numbers::log2e * S * evaluate(Atanh, S * S));
}

/// The sine of an angle given in whole turns.
static float sineOfTurns(double Turns) {
  static constexpr auto Sine = inverseFactorials<7>(1, 2);
  Turns -= std::nearbyint(Turns);
  if (std::fabs(Turns) > 0.25)
    Turns = std::copysign(0.5, Turns) - Turns;
  double X = Turns * (2 * numbers::pi);
  return roundWithBias(X * evaluate(Sine, -X * X));
}

float sim::approximateSine(float X) {
  return X == 0 ? X : sineOfTurns(X * (numbers::inv_pi / 2));
}

float sim::approximateCosine(float X) {
  return sineOfTurns(X * (numbers::inv_pi / 2) + 0.25);
}

/// Cuts a normal number down to the 20 fraction bits of its high word.
static double keepHighWord(double X) {
  if (!std::isnormal(X))
    return X;
  return bit_cast<double>(bit_cast<uint64_t>(X) >> 32 << 32);
}

double sim::approximateReciprocal(double X) { return keepHighWord(1 / X); }

double sim::approximateReciprocalRoot(double X) {
  return keepHighWord(1 / std::sqrt(X));
}
