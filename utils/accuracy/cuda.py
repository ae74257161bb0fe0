"""References for CUDA's arithmetic, under the language's names and under libdevice's.

Where OpenCL has the same function, its reference and its bound serve.
"""

import operator
import re
from typing import Any

import numpy as np

from . import functions as fn
from . import opencl
from .declarations import Function
from .formats import HALF, ROUND, Array, Integer, Real
from .reference import Expected, References, each, exact_root, exactly, real, whole

reference = References()

# test/Execute/Builtins runs these.
ELSEWHERE = r"__syncthreads_\w+|__threadfence\w*|clock(64)?|mem(cpy|set)|free|__trap|(__nv_)?nanf?"
ELSEWHERE += r"|__(all|any|uni|ballot|reduce_\w+|syncwarp|activemask|lane_id|nanosleep)(_sync)?"
ELSEWHERE += r"|atomic\w+|__assert\w+"
# Clang's headers have these for the inner workings of NVIDIA's.
PRIVATE = r"__\w{1,3}Atomic\w+|__mygpu\w+|__pm\d|__brkpt|__is[A-Z]\w+|__nv_rcp64h|__(mul|div)[sd]c3"
UNCOMPARED = f"{ELSEWHERE}|{PRIVATE}"

INTEGER = "(?:u?int|u?ll|u?short)"
REAL = "(?:float|double|half|bfloat16)"

SAME = {
    "nearbyint": "rint",
    "scalbn": "ldexp",
    "scalbln": "ldexp",
    "powi": "pown",
    "finite": "isfinite",
    "isfinited": "isfinite",
    "isinfd": "isinf",
    "isnand": "isnan",
    "signbitd": "signbit",
    "popc": "popcount",
    "popcll": "popcount",
    **dict.fromkeys(["mulhi", "umulhi", "mul64hi", "umul64hi"], "mul_hi"),
    **{f"u{name}": name for name in ("hadd", "rhadd")},
    **{prefix + name: name for name in ("min", "max", "abs") for prefix in ("u", "l", "ll", "ull")},
}

ARITHMETIC: dict[str, Any] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "rcp": lambda x: 1 / x,
    "fma": lambda x, y, z: x * y + z,
}


def norm(*parts: Array) -> Array:
    values = np.hstack(parts)
    infinite = np.isinf(values).any(axis=1, keepdims=True)
    return np.where(infinite, np.inf, np.sqrt(opencl.total(values**2)))


def norm_of_array(count: Array, values: Array) -> Array:
    return norm(np.where(np.arange(values.shape[1]) < count, values, 0))


opencl.add_math(
    reference,
    {
        "rcbrt": (3, lambda x: 1 / np.cbrt(x)),
        "norm": (3, norm_of_array),
        "norm3d": (3, norm),
        "norm4d": (3, norm),
        "rnorm": (3, lambda *operands: 1 / norm_of_array(*operands)),
        **dict.fromkeys(["rhypot", "rnorm3d", "rnorm4d"], (3, lambda *parts: 1 / norm(*parts))),
        "erfcx": (8, fn.erfcx),
        "erfinv": (8, lambda y: fn.invert_erf(y, 1 - abs(y))),
        "erfcinv": (8, fn.erfcinv),
        "normcdf": (8, lambda x: fn.erfc(-x / np.sqrt(2 * fn.ONE)) / 2),
        "normcdfinv": (8, lambda p: 0 - np.sqrt(2 * fn.ONE) * fn.erfcinv(2 * p)),
        "cyl_bessel_i0": (8, lambda x: fn.modified_bessel(0, x)),
        "cyl_bessel_i1": (8, lambda x: fn.modified_bessel(1, x)),
        "sqrt": (0, exact_root),
        "frsqrt_rn": (0, lambda x: 1 / np.sqrt(x)),
        "fdivide": (0, lambda x, y: exactly(operator.truediv, x, y)),
    },
)


@reference("([jy])([01n])")
def bessel(f: Function, kind: str, order: str, *operands: Array) -> Expected:
    value = fn.libm(kind + order)(*operands)
    ulps, absolute = (1, 1e-14) if f.result.name == "float" else (64, 1e-14)
    return Expected(value, ulps, absolute)


@reference("sincos(pi)?")
def sincos(f: Function, turns: str, x: Array, *_: Array) -> Any:
    values = (fn.sinpi(x), fn.cospi(x)) if turns else (np.sin(x), np.cos(x))
    return tuple(Expected(value, 4) for value in values)


@reference("ilogb")
def ilogb(f: Function, x: Array) -> Array:
    return np.where(np.isnan(x), f.result.format.low, opencl.ilogb(f, x))


@reference("fpclassify")
def fpclassify(f: Function, x: Array) -> Array:
    subnormal = abs(x) < f.parameters[0].format.least_normal
    return np.select([np.isnan(x), np.isinf(x), x == 0, subnormal], [0, 1, 2, 3], 4)


@reference("ll?(rint|round)")
def to_long(f: Function, name: str, x: Array) -> Expected:
    return Expected(f.result.format.clamp(whole(opencl.MATH[name][1](x))))


@reference("(min|max)")
def order(f: Function, which: str, *operands: Array) -> Any:
    if isinstance(f.result.format, Integer):
        operands = tuple(map(f.result.format.wrap, operands))
    return opencl.order(f, "f", which, *operands)


@reference("fast_(\\w+)")
def fast(f: Function, name: str, *operands: Array) -> Any:
    if name == "sincos":
        return tuple(opencl.native(f, part, operands[0]) for part in ("sin", "cos"))
    return opencl.native(f, {"fdivide": "divide", "pow": "powr"}.get(name, name), *operands)


@reference("[fd]?(add|sub|mul|div|rcp|sqrt|fma)f?(?:_ieee)?_r([nzud])")
def rounded(f: Function, name: str, mode: str, *operands: Array) -> Expected:
    if name == "sqrt":
        return Expected(exact_root(*operands), mode=mode)
    value = exactly(ARITHMETIC[name], *operands)
    if mode == "d" and name in ("add", "sub", "fma"):
        # A sum of zero is negative, unless both terms are positive.
        mirrored = (
            [-x for x in operands] if name != "fma" else [-operands[0], operands[1], -operands[2]]
        )
        value = np.where(value == 0, -ARITHMETIC[name](*mirrored), value)
    return Expected(value, mode=mode)


def saturate(x: Array) -> Array:
    return np.where(x > 0, np.minimum(x, 1), 0)


# Conversions


@reference("half2float")
def from_half(f: Function, x: Array) -> Array:
    return opencl.from_bits(HALF, x) if x.dtype == object else x


@reference(f"(?:{REAL}|{INTEGER})2?2(?:{REAL}|{INTEGER})2?(?:_r([nzud]))?")
def convert(f: Function, mode: str, x: Array) -> Any:
    if f.name == "__nv_float2half_rn":
        return Expected(opencl.bits_of(HALF, HALF.round(x)), where=x == x)
    if isinstance(f.result.format, Real):
        return Expected(real(x), mode=mode or "n")
    of_nan = 2**63 if f.parameters[0].format.bits == 16 else 0
    return f.result.format.clamp(whole(ROUND[mode](x))) + np.isnan(x).astype(object) * of_nan


@reference(r"\w+_as_\w+")
def reinterpret(f: Function, x: Array) -> Expected:
    bits = opencl.bits_of(f.parameters[0].format, x)
    return Expected(opencl.from_bits(f.result.format, bits), where=x == x)


@reference("double2(lo|hi)int")
def word(f: Function, which: str, x: Array) -> Expected:
    return Expected(opencl.bits_of(f.parameters[0].format, x) >> 32 * (which == "hi"))


@reference("hiloint2double")
def join(f: Function, high: Array, low: Array) -> Array:
    return opencl.from_bits(f.result.format, high << 32 | low % 2**32)


# Integers

WORD = Integer(32, False)


@reference("(brev|clz|ffs)(?:ll)?")
def scan(f: Function, name: str, x: Array) -> Array:
    size = f.parameters[0].format.bits
    compute: dict[str, Any] = {
        "brev": lambda bits: int(f"{bits:0{size}b}"[::-1], 2),
        "clz": lambda bits: size - bits.bit_length(),
        "ffs": lambda bits: (bits & -bits).bit_length(),
    }
    return each(compute[name], x % 2**size)


@reference("u?mul24")
def mul24(f: Function, x: Array, y: Array) -> Array:
    narrow = Integer(24, f.result.format.signed)
    return narrow.wrap(x) * narrow.wrap(y)


@reference("funnelshift_([lr])(c?)")
def funnel(f: Function, way: str, clamp: str, low: Array, high: Array, n: Array) -> Array:
    n = np.minimum(n, 32) if clamp else n % 32
    return (high << 32 | low) >> (32 - n if way == "l" else n)


def unpack(x: Array, part: Integer) -> Array:
    return part.wrap(x >> np.arange(0, 32, part.bits).astype(object)) if x.shape[1] == 1 else x


def pack(parts: Array) -> Array:
    size = 32 // parts.shape[1]
    return opencl.total(parts.astype(object) % 2**size << np.arange(0, 32, size).astype(object))


@reference("dp([24])a(?:_(lo|hi))?")
def dot_product(f: Function, count: str, half: str, x: Array, y: Array, z: Array) -> Array:
    signed, first = f.result.format.signed, 2 * (half == "hi")
    x, y = unpack(x, Integer(32 // int(count), signed)), unpack(y, Integer(8, signed))
    return opencl.total(x * y[:, first : first + int(count)]) + z


@reference("byte_perm")
def byte_perm(f: Function, x: Array, y: Array, picks: Array) -> Array:
    pool = WORD.wrap(y) << 32 | WORD.wrap(x)
    return pack(pool >> 8 * (picks >> np.arange(0, 16, 4).astype(object) & 7))


RELATIONS = "eq|ne|lt|le|gt|ge"
PACKED: dict[str, Any] = {
    **ARITHMETIC,
    "abs": abs,
    "neg": operator.neg,
    "min": np.minimum,
    "max": np.maximum,
    "absdiff": lambda x, y: abs(x - y),
    "hadd": lambda x, y: x + y >> 1,
    "avg": lambda x, y: x + y + (x + y >= 0) >> 1,
}


@reference(f"v(cmp|set)?(absdiff|sad|{RELATIONS}|{'|'.join(PACKED)})([su]?)(s?)([24])")
def packed(
    f: Function, test: str, name: str, sign: str, sat: str, count: str, *words: Array
) -> Any:
    part = Integer(32 // int(count), sign != "u")
    parts = [unpack(word, part) for word in words]
    if test:
        return pack(getattr(operator, name)(*parts) * (1 if test == "set" else -1))
    if name == "sad":
        return opencl.total(PACKED["absdiff"](*parts))
    return pack(part.clamp(PACKED[name](*parts)) if sat else PACKED[name](*parts))


# 16-bit floats


@reference("h2?(add|sub|mul|div|fma)2?(?:_(rn|sat|relu))?")
def arithmetic(f: Function, name: str, finish: str, *operands: Array) -> Any:
    if isinstance(f.result.format, Integer):
        return operands[0] + operands[1] >> 1
    value = exactly(ARITHMETIC[name], *operands)
    if finish in ("sat", "relu"):
        return Expected(
            saturate(value) if finish == "sat" else np.maximum(value, 0), signed_zero=False
        )
    return value


@reference("h(min|max)2?(_nan)?")
def half_order(f: Function, which: str, keeps_nan: str, x: Array, y: Array) -> Array:
    value = getattr(np, f"{which}imum" if keeps_nan else f"f{which}")(x, y)
    return np.where((x == 0) & (y == 0), np.where(np.signbit(x) == (which == "min"), x, y), value)


@reference(f"h(b?)({RELATIONS})(u?)2?(_mask)?")
def compare(
    f: Function, both: str, name: str, unordered: str, mask: str, x: Array, y: Array
) -> Any:
    holds = np.where(np.isnan(x) | np.isnan(y), bool(unordered), getattr(operator, name)(x, y))
    return holds.all(axis=1, keepdims=True) if both else pack(-1 * holds) if mask else holds


reference.plain(
    {
        "saturate": lambda x: Expected(saturate(x), signed_zero=False),
        "u?sad": lambda x, y, z: abs(x - y) + z,
        "hneg2?": operator.neg,
        "habs2?": abs,
        "hisnan2?": np.isnan,
        "hisinf": lambda x: np.isinf(x) * np.where(x < 0, -1, 1),
        "h2?rcp": lambda x: Expected(1 / x, 1),
        f"(?:make_|halves2|floats2){REAL}2(?:_rn)?": lambda x, y: np.hstack([x, y]),
        f"low2{REAL}2?": lambda v: v[:, :1],
        f"high2{REAL}2?": lambda v: v[:, 1:],
        f"lows2{REAL}2": lambda v, w: np.hstack([v[:, :1], w[:, :1]]),
        f"highs2{REAL}2": lambda v, w: np.hstack([v[:, 1:], w[:, 1:]]),
        "lowhigh2highlow": lambda v: v[:, ::-1],
    }
)


def find(f: Function) -> Any:
    """Tries the name without its prefix, and then without the letters that give its type."""
    name = re.sub("^__(nv_)?", "", f.name)
    if re.fullmatch("__(sin|cos|tan|sincos|exp|exp10|log|log2|log10|pow|fdivide)f", f.name):
        name = f"fast_{name}"
    if name == "pow" and f.parameters[1].name == "int":
        name = "pown"
    for stem in (name.removesuffix("f"), name, re.sub("^h2?", "", name)):
        stem = SAME.get(stem, stem)
        if found := reference.find(f, stem) or opencl.reference.find(f, stem):
            return found
    return None


def must_link(f: Function) -> bool:
    return f.name.startswith("__nv_") or not re.fullmatch(PRIVATE, f.name)
