"""Checks each instruction against a model written from its manual entry.

    semantics.py SCRATCH DISPATCH_TABLE OTHER_TEST...

An instruction of the table that is in neither a case here nor another test is
an error.
"""

import itertools
import math
import operator
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import harness
import numpy as np
from approximations import APPROXIMATIONS
from number_types import BF16, F16, F32, F64, FLOATS, INTEGERS, S32, U32, U64, Float, Integer, fused

THREADS = 1024
Type = Integer | Float
Model = Callable[..., Any]
B128 = Integer(128)
PREDICATE = Integer(1)
CARRY_OUT = "\n iadd.ci r21, rz, rz, p3"
PREDICATE_OUT = "\n iadd.ci r20, rz, rz, p3"


@dataclass
class Case:
    """`model` maps one lane's sources to its result, or lists of a warp's."""

    code: str
    sources: Sequence[Type]
    result: Type
    model: Model
    per_warp: bool = False


def simple(mnemonic: str, sources: Sequence[Type], result: Type, model: Model) -> Case:
    names = [
        f"p{slot}" if kind == PREDICATE else f"r{8 + 4 * slot}" for slot, kind in enumerate(sources)
    ]
    if result == PREDICATE:
        return Case(f"{mnemonic} p3, {', '.join(names)}{PREDICATE_OUT}", sources, U32, model)
    return Case(f"{mnemonic} r20, {', '.join(names)}", sources, result, model)


def elements(kind: Type, count: int, word: int) -> list[Any]:
    return [kind.decode(word >> (kind.bits * index)) for index in range(count)]


def pack(kind: Type, values: Sequence[Any]) -> int:
    return sum(kind.encode(value) << (kind.bits * index) for index, value in enumerate(values))


def permute(a: int, b: int, selectors: int) -> int:
    pool = elements(Integer(8, True), 8, b << 32 | a)
    picks = elements(Integer(4), 4, selectors)
    return pack(Integer(8), [pool[pick & 7] >> (7 if pick & 8 else 0) for pick in picks])


def look_up(table: int, a: int, b: int, c: int) -> int:
    rows = (4 * (a >> bit & 1) + 2 * (b >> bit & 1) + (c >> bit & 1) for bit in range(32))
    return sum((table >> row & 1) << bit for bit, row in enumerate(rows))


def integer_cases() -> Iterator[Case]:
    table: list[tuple[str, list[Type], Model]] = [
        ("mov", [U32], lambda a: a),
        ("sel", [U32, U32, PREDICATE], lambda a, b, p: a if p else b),
        ("iadd", [U32] * 2, operator.add),
        ("isub", [U32] * 2, operator.sub),
        ("iadd3", [U32] * 3, lambda a, b, c: a + b + c),
        ("iadd.ci", [U32, U32, PREDICATE], lambda a, b, p: a + b + p),
        ("isub.ci", [U32, U32, PREDICATE], lambda a, b, p: a - b - p),
        ("iabs", [S32], abs),
        ("and", [U32] * 2, operator.and_),
        ("or", [U32] * 2, operator.or_),
        ("xor", [U32] * 2, operator.xor),
        ("shl", [U32] * 2, lambda a, b: a << min(b, 32)),
        ("shf.l", [U32] * 3, lambda a, b, c: (a << 32 | b) << c % 32 >> 32),
        ("shf.r", [U32] * 3, lambda a, b, c: (a << 32 | b) >> c % 32),
        ("prmt", [U32] * 3, permute),
        ("popc", [U32], int.bit_count),
        ("clz", [U32], lambda a: 32 - a.bit_length()),
        ("brev", [U32], lambda a: int(f"{a:032b}"[::-1], 2)),
        ("imul", [U32] * 2, operator.mul),
        ("imad", [U32] * 3, lambda a, b, c: a * b + c),
    ]
    for mnemonic, sources, model in table:
        yield simple(mnemonic, sources, U32, model)
    for name, kind in ("u32", U32), ("s32", S32):
        yield simple(f"imin.{name}", [kind] * 2, U32, min)
        yield simple(f"imax.{name}", [kind] * 2, U32, max)
        yield simple(f"shr.{name}", [kind, U32], U32, operator.rshift)
        yield simple(f"imul.hi.{name}", [kind] * 2, U32, lambda a, b: a * b >> 32)
        yield simple(f"imad.wide.{name}", [kind, kind, U64], U64, lambda a, b, c: a * b + c)
    yield Case("lea r20, r8, r12, 5", [U32] * 2, U32, lambda a, b: 32 * a + b)
    yield Case("imad.wide.u32 r20, r8, r12, -5", [U32] * 2, U64, lambda a, b: a * b - 5)
    for bits in 0xE2, 0x1D, 0x96:
        yield from logic_cases(bits)
    yield from carry_cases("iadd", operator.add)
    yield from carry_cases("isub", operator.sub)
    for a, b in itertools.product(("u8", "s8"), repeat=2):
        yield dot_product_case(a, b)
    for condition in "eq", "ne":
        yield from compare_cases(f"isetp.{condition}", U32, getattr(operator, condition))
    for condition, name in itertools.product(("lt", "le", "gt", "ge"), ("u32", "s32")):
        relation = getattr(operator, condition)
        yield from compare_cases(f"isetp.{condition}.{name}", INTEGERS[name], relation)


def logic_cases(bits: int) -> Iterator[Case]:
    yield Case(f"lop3 r20, r8, r12, r16, {bits}", [U32] * 3, U32, lambda *v: look_up(bits, *v))
    code = f"plop3 p3, p0, p1, p2, {bits}{PREDICATE_OUT}"
    yield Case(code, [PREDICATE] * 3, U32, lambda *v: look_up(bits, *v) & 1)


def carry_cases(stem: str, operation: Model) -> Iterator[Case]:
    def model(a: int, b: int, p: int = 0) -> Any:
        return operation(operation(a, b), p) % (1 << 33)

    yield Case(f"{stem}.co r20, p3, r8, r12{CARRY_OUT}", [U32] * 2, U64, model)
    yield Case(f"{stem}.cio r20, p3, r8, r12, p2{CARRY_OUT}", [U32, U32, PREDICATE], U64, model)


def dot_product_case(first: str, second: str) -> Case:
    def model(a: int, b: int, c: int) -> Any:
        x, y = (elements(Integer(8, name == "s8"), 4, v) for name, v in ((first, a), (second, b)))
        return c + sum(map(operator.mul, x, y))

    return simple(f"dp4a.{first}.{second}", [U32] * 3, U32, model)


def chained(mnemonic: str, kind: Type, relation: Model) -> Case:
    sources = [kind, kind, PREDICATE]
    return simple(f"{mnemonic}.and", sources, PREDICATE, lambda a, b, p: p and relation(a, b))


def compare_cases(mnemonic: str, kind: Type, relation: Model) -> Iterator[Case]:
    yield simple(mnemonic, [kind] * 2, PREDICATE, relation)
    yield chained(mnemonic, kind, relation)
    sources = [kind, kind, PREDICATE]
    yield simple(
        f"{mnemonic}.x", sources, PREDICATE, lambda a, b, p: p if a == b else relation(a, b)
    )


def float_comparison(name: str) -> Model:
    def model(a: float, b: float) -> Any:
        if math.isnan(a) or math.isnan(b):
            return name.endswith("u") or name == "nan"
        return name == "num" if name in ("num", "nan") else getattr(operator, name[:2])(a, b)

    return model


def extreme(choose: Model) -> Model:
    def model(*values: float) -> Any:
        numbers = [value for value in values if not math.isnan(value)]
        return choose(numbers, key=lambda v: (v, math.copysign(1, v)), default=math.nan)

    return model


def in_halves(model: Model) -> Model:
    return lambda *words: pack(F16, list(map(model, *(elements(F16, 2, w) for w in words))))


def float_cases() -> Iterator[Case]:
    # An f64 sum or product rounds to a narrower type as the exact one would.
    arithmetic: list[tuple[str, int, Model]] = [
        ("add", 2, operator.add),
        ("mul", 2, operator.mul),
        ("fma", 3, fused),
    ]
    for name, count, model in arithmetic:
        yield simple(f"f{name}", [F32] * count, F32, model)
        yield simple(f"d{name}", [F64] * count, F64, model)
        yield simple(f"h{name}2", [F16] * count, F16, model)
        yield simple(f"h{name}2", [U32] * count, U32, in_halves(model))
    for mnemonic, kind in ("fadd", F32), ("dadd", F64):
        yield Case(f"{mnemonic} r20, -|r8|, -r12", [kind] * 2, kind, lambda a, b: -abs(a) - b)
        yield Case(f"{mnemonic} r20, |r8|, 1.5", [kind], kind, lambda a: abs(a) + 1.5)
    yield Case("hadd2 r20, -|r8|, -r12", [U32] * 2, U32, in_halves(lambda a, b: -abs(a) - b))
    yield Case("fadd r20, r8, -rz", [F32], F32, lambda a: a)
    yield simple("fmin", [F32] * 2, F32, extreme(min))
    yield simple("fmax", [F32] * 2, F32, extreme(max))

    ordered = ["eq", "ne", "lt", "le", "gt", "ge"]
    for name in ["num", "nan", *ordered, *(f"{name}u" for name in ordered)]:
        for prefix, kind in ("h", F16), ("f", F32), ("d", F64):
            yield simple(f"{prefix}setp.{name}", [kind] * 2, PREDICATE, float_comparison(name))
        yield chained(f"fsetp.{name}", F32, float_comparison(name))
    for name, suffix in itertools.product(("rint", "trunc", "floor", "ceil"), ("f32", "f64")):
        yield simple(f"{name}.{suffix}", [FLOATS[suffix]], FLOATS[suffix], getattr(np, name))

    for name, kind in FLOATS.items():
        for other, integer in INTEGERS.items():
            yield simple(f"cvt.{name}.{other}", [integer], kind, lambda a: a)
            yield simple(f"cvt.{other}.{name}", [kind], integer, integer.saturate)
        for other, source in FLOATS.items():
            if source.bits != kind.bits:
                yield simple(f"cvt.{name}.{other}", [source], kind, float)


def uniform_case(case: Case) -> Case:
    """The same on the first lane's sources, in ur0, ur2 and ur4."""
    rename = {"r8": "ur0", "r12": "ur2", "r16": "ur4", "r20": "ur6"}
    lines = ["r2ur ur0, r8", "r2ur ur2, r12", "r2ur ur4, r16", "r2ur ur5, r17", "umov ur7, 0"]
    lines += ["u" + re.sub(r"\br\d+", lambda name: rename[name[0]], case.code)]
    lines += ["mov r20, ur6", "mov r21, ur7"]

    def model(*lanes: list[int]) -> list[Any]:
        return [case.model(*(values[0] for values in lanes))] * 32

    return Case("\n".join(lines), case.sources, case.result, model, per_warp=True)


def load_case(space: str, form: str, width: str) -> Case:
    kind = Integer(int(width[1:]), width[0] == "s")
    offset = 16 - kind.bits // 8
    base = harness.ADDRESSES[space]
    code = f"st{space}.b128 [{base}], r8\n ld{space}{form}.{width} r20, [{base}+{offset}]"
    return Case(code, [B128], Integer(max(kind.bits, 32)), lambda a: kind.decode(a >> 8 * offset))


def store_case(space: str, form: str, bits: int) -> Case:
    base = harness.ADDRESSES[space]
    code = f"st{space}.b128 [{base}], r8\n st{space}{form}.b{bits} [{base}], r12\n"
    code += f"ld{space}.b128 r20, [{base}]"
    return Case(code, [B128] * 2, B128, lambda a, b: a >> bits << bits | b % (1 << bits))


def bank_case(width: str) -> Case:
    """Reads the launch words that follow the block's size along x, 256."""
    kind = Integer(int(width[1:]), width[0] == "s")
    words = pack(U32, [harness.BLOCK, 1, 1, THREADS // harness.BLOCK])
    result = Integer(max(kind.bits, 32))
    if kind.bits == 8:
        return Case(f"ldc.{width} r20, [rz+1]", [U32], result, lambda _: 1)
    return Case(f"ldc.{width} r20, [rz]", [U32], result, lambda _: kind.decode(words))


def atomic_case(space: str, scope: str, name: str, suffix: str, update: Model) -> Case:
    kind: Type = FLOATS.get(suffix) or Integer(int(suffix[1:]), suffix[0] == "s")
    base = harness.ADDRESSES[space]
    sources = "r12, r16" if name == "cas" else "r12"
    code = f"st{space}.b{kind.bits} [{base}], r8\n"
    code += f"atom{space}{scope}.{name}.{suffix} r20, [{base}], {sources}\n"
    code += f"ld{space}.b{kind.bits} r22, [{base}]"
    raw = Integer(kind.bits)

    def model(*words: int) -> int:
        return words[0] | kind.encode(update(*map(kind.decode, words))) << 64

    return Case(code, [raw] * 3, B128, model)


def memory_cases() -> Iterator[Case]:
    widths = ["u8", "s8", "u16", "s16", "b32", "b64", "b128"]
    yield from map(bank_case, widths)
    forms = ["", ".volatile", ".atomic", ".block"]
    for space in harness.ADDRESSES:
        for form in {"s": forms[:3], "p": forms[:1]}.get(space, forms):
            yield from (load_case(space, form, width) for width in widths)
            yield from (store_case(space, form, bits) for bits in (8, 16, 32, 64, 128))

    atomics: list[tuple[str, str, Model]] = [
        ("add", "u32 u64 f32 f64", lambda old, b, c: old + b),
        ("min", "u32 u64 s32 s64", lambda old, b, c: min(old, b)),
        ("max", "u32 u64 s32 s64", lambda old, b, c: max(old, b)),
        ("and", "b32 b64", lambda old, b, c: old & b),
        ("or", "b32 b64", lambda old, b, c: old | b),
        ("xor", "b32 b64", lambda old, b, c: old ^ b),
        ("exch", "b32 b64", lambda old, b, c: b),
        ("cas", "b32 b64", lambda old, b, c: c if old == b else old),
        ("inc", "u32", lambda old, b, c: 0 if old >= b else old + 1),
        ("dec", "u32", lambda old, b, c: old - 1 if 0 < old <= b else b),
    ]
    places = [("", ""), ("g", ""), ("s", ""), ("", ".block"), ("g", ".block")]
    for place, (name, suffixes, update) in itertools.product(places, atomics):
        yield from (atomic_case(*place, name, suffix, update) for suffix in suffixes.split())
    yield Case("fence.block\n fence.system\n mov r20, r8", [U32], U32, lambda a: a)


def shuffle_case(mode: str, width: int) -> Case:
    """As CUDA's __shfl*_sync with this width."""

    def source(lane: int, n: int) -> int:
        first = lane - lane % width
        wanted = {"idx": first + n % width, "up": lane - n, "down": lane + n, "bfly": lane ^ n}[
            mode
        ]
        return wanted if (0 if mode == "bfly" else first) <= wanted < first + width else lane

    def model(values: list[int], counts: list[int]) -> list[int]:
        return [values[source(lane, n % 32)] for lane, n in enumerate(counts)]

    control = (32 - width) << 16 | (0 if mode == "up" else 31) << 8
    code = f"and r24, r12, 31\n or r24, r24, {control}\n shfl.{mode} r20, r8, r24, -1"
    return Case(code, [U32] * 2, U32, model, per_warp=True)


@dataclass(frozen=True)
class Fragment(Integer):
    """A lane's share of a matrix of small whole numbers, whose sums are exact."""

    element: Float = F32

    def edges(self) -> list[int]:
        return [0]

    def random(self, rng: Random) -> int:
        count = self.bits // self.element.bits
        return pack(self.element, [rng.randint(1, 50) - 25.5 for _ in range(count)])


def matrix_case(name: str, kind: Float) -> Case:
    def model(a: list[int], b: list[int], c: list[int]) -> list[int]:
        left, right = np.zeros((16, 16)), np.zeros((16, 8))
        for lane in range(32):
            group, pair = lane // 4, lane % 4 * 2
            for i, value in enumerate(elements(kind, 8, a[lane])):
                left[group + (8 if i in (2, 3, 6, 7) else 0), pair + i % 2 + 8 * (i >= 4)] = value
            for i, value in enumerate(elements(kind, 4, b[lane])):
                right[pair + i % 2 + 8 * (i >= 2), group] = value
        shares = (left @ right).reshape(2, 32, 2).transpose(1, 0, 2).reshape(32, 4)
        return [pack(F32, list(shares[lane] + elements(F32, 4, c[lane]))) for lane in range(32)]

    sources = [Fragment(128, element=kind), Fragment(64, element=kind), Fragment(128)]
    return Case(f"mma.m16n8k16.{name} r20, r8, r12, r16", sources, B128, model, per_warp=True)


def warp_cases() -> Iterator[Case]:
    def ballot(votes: Sequence[int]) -> int:
        return pack(PREDICATE, votes)

    def match(values: list[int]) -> list[int]:
        return [ballot([other == value for other in values]) for value in values]

    # Each four lanes vote among themselves.
    quad = "s2r r24, lane\n and r24, r24, 28\n shl r24, 15, r24\n"
    votes: list[tuple[str, Model]] = [
        (f"vote.all p3, p0, r24{PREDICATE_OUT}", lambda v, first: all(v[first : first + 4])),
        (f"vote.any p3, p0, r24{PREDICATE_OUT}", lambda v, first: any(v[first : first + 4])),
        ("vote.ballot r20, p0, r24", lambda v, first: ballot(v) & 15 << first),
    ]
    for code, tally in votes:

        def model(v: list[int], tally: Model = tally) -> list[int]:
            return [tally(v, lane & 28) for lane in range(32)]

        yield Case(quad + code, [PREDICATE], U32, model, per_warp=True)
    for kind in U32, U64:
        yield Case(f"match.b{kind.bits} r20, r8, -1", [kind], U32, match, per_warp=True)
    for mode, width in itertools.product(("idx", "up", "down", "bfly"), (8, 32)):
        yield shuffle_case(mode, width)
    yield matrix_case("f16", F16)
    yield matrix_case("bf16", BF16)


def make_operands(case: Case, rng: Random) -> list[tuple[int, ...]]:
    """Each pair of edges for the first two sources, and then random values."""
    edges = [kind.edges() for kind in case.sources]
    rows = [(*pair, *map(rng.choice, edges[2:])) for pair in itertools.product(*edges[:2])]
    while len(rows) < THREADS:
        mixed = zip(case.sources, edges, strict=True)
        rows.append(tuple(rng.choice(e) if rng.random() < 0.1 else k.random(rng) for k, e in mixed))
    rng.shuffle(rows)
    return rows


def expect(case: Case, rows: list[tuple[int, ...]]) -> list[int]:
    columns = [[kind.decode(row[i]) for row in rows] for i, kind in enumerate(case.sources)]
    if case.per_warp:
        warps = ([column[at : at + 32] for column in columns] for at in range(0, THREADS, 32))
        values = [value for warp in warps for value in case.model(*warp)]
    else:
        values = list(map(case.model, *columns))
    return [case.result.encode(value) for value in values]


def main() -> None:
    scratch, table, *other_tests = map(Path, sys.argv[1:])
    names = set(re.findall(r"^SEMANTICS\((\w+)", table.read_text(), re.MULTILINE))

    def name_of(mnemonic: str) -> str:
        return mnemonic.upper().replace(".", "_")

    cases = [*integer_cases(), *float_cases(), *memory_cases(), *warp_cases()]
    cases += [uniform_case(c) for c in integer_cases() if f"U{name_of(c.code.split()[0])}" in names]

    texts = [case.code for case in cases] + [test.read_text() for test in other_tests]
    used = re.findall(r"^\s*(?:@\S+ )?([a-z][\w.]*)", "\n".join(texts), re.MULTILINE)
    # This macro of kernels.inc gives the wide form on mg64.
    used += [f"{name}.w64" for name in re.findall(r"masked ([\w.]+),", "\n".join(texts))]
    if untested := names - set(map(name_of, [*used, *APPROXIMATIONS])):
        sys.exit(f"nothing tests {sorted(untested)}")

    rng = Random(1)
    operands = [make_operands(case, rng) for case in cases]
    padded = ((*row, 0, 0)[:3] for rows in operands for row in rows)
    data = b"".join(word.to_bytes(16, "little") for row in padded for word in row)
    sources = np.frombuffer(data, np.uint32).reshape(len(cases), THREADS, 3, 4)
    results = harness.run(scratch, [case.code for case in cases], sources)

    failures = []
    for case, rows, words in zip(cases, operands, results, strict=True):
        for row, wanted, lane in zip(rows, expect(case, rows), words, strict=True):
            if (got := int.from_bytes(lane.tobytes(), "little")) != wanted:
                failures.append(
                    f"{case.code}: {list(map(hex, row))} gave {got:#x}, not {wanted:#x}"
                )
                break
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
