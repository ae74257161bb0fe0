"""math_ops.py write | check: a kernel that prints each operation of the math dialect,
and the check of what it printed."""

import math
import sys
from collections.abc import Callable

X, Y = 0.625, 1.75
UNARY = "acos asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10"
UNARY += " log1p log2 sin sinh sqrt tan tanh trunc"
EXPECTED: dict[str, float] = {
    "acosh %y": math.acosh(Y),
    "absf %x": X,
    "round %y": 2,
    "roundeven %y": 2,
    "rsqrt %x": X**-0.5,
    "atan2 %x, %y": math.atan2(X, Y),
    "copysign %x, %y": X,
    "powf %x, %y": X**Y,
    "fma %x, %y, %x": X * Y + X,
}
for name in UNARY.split():
    function: Callable[[float], float] = getattr(math, name)
    EXPECTED[f"{name} %x"] = function(X)
# A type, the operations' flags, and the error that is allowed.
FORMS = [("f16", "", 2e-3), ("f32", "", 1e-6), ("f32", "fastmath<afn>", 1e-5), ("f64", "", 1e-14)]


def write() -> None:
    print("func.func @run(%x64: f64, %y64: f64) {\n%c1 = arith.constant 1 : index")
    for type_, flags, _ in FORMS:
        print("gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)")
        print("threads(%g, %h, %i) in (%j = %c1, %k = %c1, %l = %c1) {")
        for value in "xy":
            cast = "bitcast" if type_ == "f64" else "truncf"
            print(f"%{value} = arith.{cast} %{value}64 : f64 to {type_}")
        for number, operation in enumerate(EXPECTED):
            print(f"%r{number} = math.{operation} {flags} : {type_}")
            print(f'gpu.printf "%.17g\\n", %r{number} : {type_}')
        print("gpu.terminator\n}")
    print("return\n}\nfunc.func @main() {")
    print(f"%x = arith.constant {X} : f64\n%y = arith.constant {Y} : f64")
    print("call @run(%x, %y) : (f64, f64) -> ()\nreturn\n}")


def check() -> None:
    cases = [(form, *item) for form in FORMS for item in EXPECTED.items()]
    for ((type_, flags, error), operation, expected), line in zip(cases, sys.stdin, strict=True):
        if not math.isclose(float(line), expected, rel_tol=error):
            sys.exit(f"math.{operation} {flags} : {type_} gave {line.strip()}, not {expected}")


{"write": write, "check": check}[sys.argv[1]]()
