"""constants.py HEADER: prints a program that checks the bits of each number in it."""

import re
import struct
import sys
from decimal import Decimal, getcontext
from pathlib import Path

getcontext().prec = 60
PI = Decimal("3.14159265358979323846264338327950288419716939937510")
TWO = Decimal(2)
LN2, LNT = TWO.ln(), Decimal(10).ln()
VALUES = {
    "ZERO": Decimal(0),
    "NEG_ZERO": Decimal("-0"),
    "ONE": Decimal(1),
    "INF": Decimal("inf"),
    "THIRD": 1 / Decimal(3),
    "TWOTHIRD": TWO / 3,
    "SQRT_HALF": 1 / TWO.sqrt(),
    "SQRT_TWO": TWO.sqrt(),
    "PI": PI,
    "PIO2": PI / 2,
    "PIO4": PI / 4,
    "3PIO4": PI * 3 / 4,
    "2_OVER_PI": 2 / PI,
    "SQRT_2PI": (2 * PI).sqrt(),
    "SQRT_PIO2": (PI / 2).sqrt(),
    "SQRT_2OPI": (2 / PI).sqrt(),
    "SQRT_2_OVER_PI": (2 / PI).sqrt(),
    "L2E": 1 / LN2,
    "L2T": LNT / LN2,
    "LG2": LN2 / LNT,
    "LGE": 1 / LNT,
    "LN2": LN2,
    "LNT": LNT,
    "LNPI": PI.ln(),
    "DBL2INT_CVT": 3 * TWO**51,
    "TRIG_PLOSS": TWO**31,
    "TRIG_PLOSS_F": Decimal(105615),
}
BITS = {
    "NAN": 0xFFF8 << 48,
    "NAN_F": 0x7FFFFFFF,
    "MIN_DENORM": 1,
    "MIN_DENORM_F": 1,
    "MAX_NORMAL_F": 0x7F7FFFFF,
    "NORM_HUGE_F": 0x7F7FFFFF,
    "REMQUO_BITS_F": 3,
    "REMQUO_MASK_F": 7,
}


def value(name: str, form: str) -> Decimal:
    if name in VALUES:
        return VALUES[name]
    name = name.removesuffix("_F").removesuffix("_HI")
    if name.endswith("_LO"):
        whole = VALUES[name.removesuffix("_LO")]
        return whole - Decimal(struct.unpack(form, struct.pack(form, whole))[0])
    if name.startswith("TWO_TO_"):
        return TWO ** int(name.removeprefix("TWO_TO_").replace("M", "-"))
    stem, _, factor = name.partition("_X_")
    return VALUES[stem] * int(factor or 1)


header = Path(sys.argv[1])
print(f'#include "{header}"')
names = re.findall(r"#define (CUDART|HIP)_(\w+)", header.read_text())
for prefix, name in names:
    form, word = ("f", "unsigned") if name.endswith("_F") else ("d", "unsigned long")
    bits = BITS.get(name) or int.from_bytes(struct.pack(form, value(name, form)), "little")
    print(f"static_assert(__builtin_bit_cast({word}, {prefix}_{name}) == {bits:#x});")
sys.exit(not names)
