"""The machine's number types, as bits, with exact arithmetic to judge them by."""

import math
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np


@dataclass(frozen=True)
class Integer:
    bits: int
    signed: bool = False

    def decode(self, word: int) -> int:
        word %= 1 << self.bits
        return word - (word >> (self.bits - 1) << self.bits) if self.signed else word

    def encode(self, value: int) -> int:
        return value % (1 << self.bits)

    def saturate(self, value: float) -> int:
        least = -(1 << (self.bits - 1)) if self.signed else 0
        return 0 if math.isnan(value) else int(min(max(value, least), least + (1 << self.bits) - 1))

    def edges(self) -> list[int]:
        top = 1 << (self.bits - 1)
        # Just above a tie for bf16 or f32, by less than an f64 can see.
        ties = [(top >> 1) + (top >> shift) + extra for shift in (9, 25) for extra in (0, 1)]
        values = [0, 1, 2, 31, 32, 33, 0x80, 0xFF, 2049, 65519, 65520, top - 1, top, *ties]
        return sorted({self.encode(value) for value in [*values, -1, -2, -32, -top + 1, -ties[3]]})

    def random(self, rng: Random) -> int:
        return self.encode(rng.choice((1, -1)) * rng.getrandbits(rng.randint(1, self.bits)))


@dataclass(frozen=True)
class Float:
    bits: int
    fraction_bits: int

    @property
    def bias(self) -> int:
        return (1 << (self.bits - self.fraction_bits - 2)) - 1

    @property
    def infinity(self) -> int:
        return (2 * self.bias + 1) << self.fraction_bits

    def decode(self, word: int) -> float:
        word %= 1 << self.bits
        if self == BF16:
            return F32.decode(word << 16)
        return float(np.array(word, f"u{self.bits // 8}").view(f"f{self.bits // 8}"))

    def encode(self, value: float | Fraction) -> int:
        """Rounds once, to nearest even. A NaN becomes the canonical one."""
        if value != value:
            return (1 << (self.bits - 1)) - 1
        negative = value < 0 or (value == 0 and math.copysign(1, value) < 0)
        sign = int(negative) << (self.bits - 1)
        if value == 0 or abs(value) == math.inf:
            return sign | (self.infinity if value else 0)
        size = abs(Fraction(value))  # Its denominator is a power of two.
        exponent = max(size.numerator.bit_length() - size.denominator.bit_length(), 1 - self.bias)
        steps = round(size / Fraction(2) ** (exponent - self.fraction_bits))
        return sign | min(((exponent + self.bias - 1) << self.fraction_bits) + steps, self.infinity)

    def edges(self) -> list[int]:
        words = [self.encode(value) for value in (0, 0.5, 1, 2.5, 65520, 2**31, 2**32, 2**63)]
        # The second is just above a tie for f16.
        words += [self.encode(1) + 1, self.encode(1 + 2**-11) + 1]
        words += [1, (1 << self.fraction_bits) - 1, self.infinity - 1, self.infinity]
        return [*words, *(word | 1 << (self.bits - 1) for word in words), self.infinity + 1]

    def random(self, rng: Random) -> int:
        if rng.random() < 0.3:
            return rng.getrandbits(self.bits)
        return self.encode(rng.uniform(-4, 4) * 2 ** rng.randint(-6, 6))


U32, S32, U64, S64 = Integer(32), Integer(32, True), Integer(64), Integer(64, True)
F16, BF16, F32, F64 = Float(16, 10), Float(16, 7), Float(32, 23), Float(64, 52)
INTEGERS = {"u32": U32, "s32": S32, "u64": U64, "s64": S64}
FLOATS = {"f16": F16, "bf16": BF16, "f32": F32, "f64": F64}


def fused(a: float, b: float, c: float) -> float | Fraction:
    if not (math.isfinite(a) and math.isfinite(b)):
        return a * b + c
    if not math.isfinite(c):
        return c
    return Fraction(a) * Fraction(b) + Fraction(c) or a * b + c
