"""Runs one operation at a time on edge values and seeded random ones, against NumPy.

    operations.py SCRATCH --types TYPE... --ops OP[:ULP]... [--form FORM] [--cc FLAGS]

With no ULP the bits must match, the sign of zero too; any NaN matches any other.
FORM is `opencl` for the built-in function, or else the IR's flags or !fpmath accuracy.
"""

import argparse
import math
import shlex
import sys
from pathlib import Path

import numpy as np
from kernel_runner import In, Out, compile_kernel, run_kernel

RANDOM, BLOCK = 8192, 64
rng = np.random.default_rng(1)


class Float:
    """Values are held as long doubles, and as the unsigned integers of their bits."""

    def __init__(self, fraction, exponent, host):
        self.fraction, self.bias = fraction, 2 ** (exponent - 1) - 1
        self.width = 1 + exponent + fraction
        self.bits = np.dtype(f"u{self.width // 8}")
        self.host = np.dtype(host)
        self.padding = self.host.itemsize * 8 - self.width

    def decode(self, bits):
        padded = bits.astype(f"u{self.host.itemsize}") << np.uint8(self.padding)
        return padded.view(self.host).astype(np.longdouble)

    def encode(self, values):
        padded = self.round(values).astype(self.host).view(f"u{self.host.itemsize}")
        return (padded >> np.uint8(self.padding)).astype(self.bits)

    def ulp(self, values):
        exponent = np.where(values == 0, -self.bias, np.frexp(values)[1] - 1)
        return np.ldexp(np.longdouble(1), np.maximum(exponent, 1 - self.bias) - self.fraction)

    def round(self, values):
        rounded = np.rint(values / self.ulp(values)) * self.ulp(values)
        return np.where(
            abs(rounded) >= np.longdouble(2) ** (self.bias + 1), rounded * np.inf, rounded
        )

    def edges(self):
        one, top = 1 << self.fraction, 2 * self.bias
        fields = 0, 1, 2, self.fraction, self.bias - 1, self.bias, self.bias + 1, top - 1, top
        bits = [f * one + low for f in fields for low in (0, 1, one // 2, one - 1)]
        bits += [(top + 1) * one, (top + 1) * one + one // 2]
        return np.array(bits + [b | 1 << self.width - 1 for b in bits], self.bits)

    def near_midpoints(self):
        """Operands whose roots and quotients are as hard to round as any can be."""
        precision = self.fraction + 1
        modulus, one = 2 ** (precision + 1), 2**self.fraction
        pairs = []
        for b in map(int, rng.integers(one, 2 * one, 512) | 1):
            for miss in (-1, 1):
                a = (b * (-miss * pow(b, -1, modulus) % modulus) + miss) // modulus
                pairs.append((a, b))
        for square in range(-255, 258, 8):
            root = 1
            for bit in range(3, precision + 3):
                root += ((root * root - square) >> bit & 1) << bit - 1
            for m in (root % modulus, -root % modulus):
                pairs += [((m * m - square) // modulus * k, 1) for k in (1, 2)]
        scaled = np.array(pairs, np.uint64).astype(np.longdouble) / one
        return self.encode(scaled[:, 0]), self.encode(scaled[:, 1])

    def operands(self):
        grid = [g.ravel() for g in np.meshgrid(self.edges(), self.edges())]
        anything = rng.integers(0, 2**self.width, (2, RANDOM), self.bits)
        sizes = 10.0 ** rng.uniform(-2, 2.5, (2, RANDOM))
        usual = self.encode(rng.standard_normal((2, RANDOM)).astype(np.longdouble) * sizes)
        return np.hstack([grid, self.near_midpoints(), anything, usual])


FLOATS = {
    "half": Float(10, 5, np.float16),
    "bfloat": Float(7, 8, np.float32),
    "float": Float(23, 8, np.float32),
    "double": Float(52, 11, np.float64),
}


def as_doubles(operation):
    """A double result must not be rounded twice; a narrower one may be."""
    return lambda *args: operation(*(a.astype(np.float64) for a in args)).astype(np.longdouble)


UNARY = {
    "sqrt": as_doubles(np.sqrt),
    "rsqrt": lambda a: 1 / np.sqrt(a),
    "rcp": as_doubles(np.reciprocal),
    "exp10": lambda a: 10**a,
    "erf": as_doubles(np.vectorize(math.erf)),
    "fraction": lambda a: np.frexp(a)[0],
    "exponent": lambda a: np.where(np.isfinite(a), np.frexp(a)[1], 0).astype(np.longdouble),
    "modf": lambda a: np.modf(a)[0],
    **{name: getattr(np, name) for name in "exp exp2 log log2 log10".split()},
    **{name: getattr(np, name) for name in "sin cos tan sinh cosh tanh".split()},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
}
BINARY = {
    "fdiv": as_doubles(np.divide),
    "frem": np.fmod,
    "fmod": np.fmod,
    "pow": np.power,
    "powr": lambda a, b: np.exp2(b * np.log2(a)),
    "atan2": np.arctan2,
}
# The second operand of these is an integer.
SCALING = {"ldexp": np.ldexp, "powi": lambda a, n: a ** n.astype(np.longdouble)}


def float_body(op, t, form):
    flags, tag = ("", ", !fpmath !{float " + form + "}") if form[:1].isdigit() else (form, "")
    root = f"call {flags} {t} @llvm.sqrt({t} %a){tag}"
    split = f"%p = call {{{t}, i32}} @llvm.frexp({t} %a)\n"
    special = {
        "fdiv": f"%r = fdiv {flags} {t} %a, %b{tag}",
        "frem": f"%r = frem {t} %a, %b",
        "rcp": f"%r = fdiv {flags} {t} 1.0, %a{tag}",
        "rsqrt": f"%s = {root}\n%r = fdiv {flags} {t} 1.0, %s{tag}",
        "fraction": f"{split}%r = extractvalue {{{t}, i32}} %p, 0",
        "exponent": f"{split}%e = extractvalue {{{t}, i32}} %p, 1\n%r = sitofp i32 %e to {t}",
        "modf": f"%p = call {{{t}, {t}}} @llvm.modf({t} %a)\n%r = extractvalue {{{t}, {t}}} %p, 0",
    }
    if op in SCALING:
        return f"%n = fptosi {t} %b to i32\n%r = call {t} @llvm.{op}({t} %a, i32 %n)"
    second = f", {t} %b" if op in BINARY else ""
    return special.get(op, f"%r = call {flags} {t} @llvm.{op}({t} %a{second}){tag}")


def ir_kernel(t, body):
    return f"""
define spir_kernel void @test(ptr %as, ptr %bs, ptr %rs) {{
  %block = call i32 @llvm.mygpu.block.id.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = mul i32 %block, {BLOCK}
  %i = add i32 %first, %thread
  %a.at = getelementptr {t}, ptr %as, i32 %i
  %b.at = getelementptr {t}, ptr %bs, i32 %i
  %r.at = getelementptr {t}, ptr %rs, i32 %i
  %a = load {t}, ptr %a.at
  %b = load {t}, ptr %b.at
  {body}
  store {t} %r, ptr %r.at
  ret void
}}
declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.thread.id.x()
"""


def opencl_kernel(op, t):
    second = ", b[i]" if op in BINARY else ", (int)b[i]" if op in SCALING else ""
    value = "a[i] / b[i]" if op == "fdiv" else f"{op}(a[i]{second})"
    return f"""
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void test(global {t} *a, global {t} *b, global {t} *r) {{
  size_t i = get_global_id(0);
  r[i] = {value};
}}
"""


def run(options, source, suffix, a, b):
    path, blocks = Path(options.scratch + suffix), -(-a.size // BLOCK)
    path.write_text(source)
    code = compile_kernel(["mygpu-cc", *options.cc], path)
    x, y = (np.resize(operand, blocks * BLOCK) for operand in (a, b))
    return run_kernel(code, "test", blocks, BLOCK, [In(x), In(y), Out(x)]).outputs[0][: a.size]


def try_float(options, op, t, bound):
    kind = FLOATS[t]
    a_bits, b_bits = kind.operands()
    if op in SCALING:
        reach = 3 * kind.bias if op == "ldexp" else 16
        b_bits = kind.encode(rng.integers(-reach, reach, a_bits.size).astype(np.longdouble))
    if op == "pow" and t == "float":
        # A result near either end of the range magnifies the logarithm's error most.
        base = kind.round(2 ** rng.uniform(-1, 1, RANDOM).astype(np.longdouble))
        power = rng.uniform(-150, 129, RANDOM) / np.log2(base)
        a_bits, b_bits = np.hstack([[a_bits, b_bits], kind.encode(np.array([base, power]))])
    a, b = kind.decode(a_bits), kind.decode(b_bits)
    if options.form == "opencl":
        bits = run(options, opencl_kernel(op, t), ".cl", a_bits, b_bits)
    else:
        bits = run(options, ir_kernel(t, float_body(op, t, options.form)), ".ll", a_bits, b_bits)

    if op in SCALING:
        exact = SCALING[op](a, b.astype(np.int32))
    else:
        exact = BINARY[op](a, b) if op in BINARY else UNARY[op](a)
    got, wanted = kind.decode(bits), kind.round(exact)
    right = (got == wanted) & (np.signbit(got) == np.signbit(wanted))
    right |= np.isnan(got) & np.isnan(wanted)
    if bound:
        # Infinity counts as the number after the largest.
        beyond = np.longdouble(2) ** (kind.bias + 1)
        error = abs(np.clip(got, -beyond, beyond) - exact) / kind.ulp(exact)
        right |= (error <= float(bound)) & (exact != 0)
    if options.domain:
        right |= ~((options.domain[0] <= abs(a)) & (abs(a) <= options.domain[1]))
        right |= ~((options.domain[0] <= abs(b)) & (abs(b) <= options.domain[1]))
    return [(a[i], b[i], got[i], wanted[i]) for i in np.flatnonzero(~right)]


def try_integer(options, op, t, divisor):
    """`divisor` is a constant, or empty."""
    width, signed = int(t[1:]), op.startswith("s")
    size = 2**width
    edges = [(2**k + d) % size for k in (0, 1, 7, 15, 23, 24, 31, 32, 62, 63) for d in (-1, 0, 1)]
    edges += [-e % size for e in edges]
    pairs = [(a, b) for a in edges for b in edges]
    for _ in range(RANDOM // 2):
        a, b = (int.from_bytes(rng.bytes(8)) % size >> int(rng.integers(width)) for _ in "ab")
        pairs += [(a, b), (-a % size, b), (a, -b % size), ((a - a % (b or 1) - 1) % size, b)]
    if divisor:
        pairs = [(a, int(divisor) % size) for a, _ in pairs]
    pairs = [(a, b) for a, b in pairs if b and not (signed and (a, b) == (size // 2, size - 1))]

    def wanted(a, b):
        a, b = (x - size if signed and x >= size // 2 else x for x in (a, b))
        quotient = abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)
        return (quotient if op.endswith("div") else a - quotient * b) % size

    source = ir_kernel(t, f"%r = {op} {t} %a, {divisor or '%b'}")
    storage = f"u{2 ** max((width - 1).bit_length() - 3, 0)}"
    got = run(options, source, ".ll", *np.array(pairs, storage).T).tolist()
    results = ((a, b, r % size, wanted(a, b)) for (a, b), r in zip(pairs, got, strict=True))
    return [result for result in results if result[2] != result[3]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch")
    parser.add_argument("--types", nargs="+", required=True)
    parser.add_argument("--ops", nargs="+", required=True, help="for integers, OP[:DIVISOR]")
    parser.add_argument("--form", default="")
    parser.add_argument("--domain", nargs=2, type=float, help="the magnitudes that count")
    parser.add_argument("--cc", type=shlex.split, default=["-O3"])
    options = parser.parse_args()
    np.seterr(all="ignore")

    status = 0
    for t in options.types:
        for op, _, detail in (text.partition(":") for text in options.ops):
            wrong = (try_float if t in FLOATS else try_integer)(options, op, t, detail)
            for a, b, got, wanted in wrong[:3]:
                print(f"{op} {t} {a!s}, {b!s} gives {got!s}, not {wanted!s} ({len(wrong)} wrong)")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
