//===-- Wide.h - A number as the sum of two doubles -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEVICE_WIDE_H
#define MYGPU_LIB_DEVICE_WIDE_H

/// About 104 bits, for finite numbers only. High is the nearest double.
struct Wide {
  double High, Low = 0;
};

inline Wide exactSum(double A, double B) {
  double Sum = A + B, Taken = Sum - A;
  return {Sum, (A - (Sum - Taken)) + (B - Taken)};
}

inline Wide operator+(Wide A, Wide B) {
  Wide Sum = exactSum(A.High, B.High);
  return exactSum(Sum.High, Sum.Low + (A.Low + B.Low));
}

inline Wide operator*(Wide A, Wide B) {
  double Product = A.High * B.High, Lost = fma(A.High, B.High, -Product);
  return exactSum(Product, fma(A.High, B.Low, fma(A.Low, B.High, Lost)));
}

inline Wide operator/(Wide A, Wide B) {
  double Quotient = A.High / B.High;
  return exactSum(Quotient, (A + B * Wide{-Quotient}).High / B.High);
}

/// Of a positive number, by the series for the inverse hyperbolic tangent.
inline Wide logarithm(double X) {
  int Exponent;
  double Fraction = frexp(X, &Exponent);
  Wide Ratio = Wide{Fraction - 1} / exactSum(Fraction, 1);
  Wide Square = Ratio * Ratio, Sum = {0};
  for (double K = 65; K > 0; K -= 2)
    Sum = Sum * Square + Wide{2} / Wide{K};
  constexpr Wide Ln2 = {M_LN2, 0x1.abc9e3b39803fp-56};
  return Sum * Ratio + Ln2 * Wide{1.0 * Exponent};
}

#endif // MYGPU_LIB_DEVICE_WIDE_H
