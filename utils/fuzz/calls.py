"""Device functions, and the statements that call them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from . import memory
from .expressions import below, leaf, operand
from .ir import (
    DOUBLE,
    GENERIC,
    GLOBAL,
    I32,
    I64,
    VOID,
    Builder,
    Type,
    Value,
    Variable,
    listed,
    structure,
)
from .scope import Area, Scope
from .statements import condition, label, statements

AREA_BYTES = 32


@dataclass
class Family:
    """Functions of one signature, any of which a call may reach.

    Each takes the input, the thread, a depth of recursion, an area, and then the parameters, of
    which the first few come in a structure. It returns its checksum and then the results.
    """

    names: list[str]
    parameters: list[Type]
    packed: int
    results: list[Type]
    by_value: bool  # The callee has its own copy of the area.
    variadic: list[Type]  # These come last, as variable arguments.

    @property
    def return_type(self) -> Type:
        return structure([I32, *self.results]) if self.results else I32

    @property
    def call_type(self) -> str:
        if not self.variadic:
            return str(self.return_type)
        packed, loose = self.parameters[: self.packed], self.parameters[self.packed :]
        fixed = listed([GLOBAL, I32, I32, GENERIC, structure(packed), *loose])
        return f"{self.return_type} ({fixed}, ...)"

    def area(self, name: str) -> str:
        return f"ptr {f'byval([{AREA_BYTES} x i8]) ' if self.by_value else ''}align 16 {name}"


def pack(s: Scope, values: Sequence[Value]) -> Value:
    whole = Value(structure(value.type for value in values), "zeroinitializer")
    for position, value in enumerate(values):
        whole = s.b.let(whole.type, f"insertvalue {whole}, {value}, {position}")
    return whole


def unpack(b: Builder, whole: Value, types: Sequence[Type]) -> list[Value]:
    return [b.let(ty, f"extractvalue {whole}, {position}") for position, ty in enumerate(types)]


def call(s: Scope, family: Family, depth: Value | None = None) -> None:
    callee = Value(GENERIC, s.rng.choice(family.names))
    if len(family.names) > 1 and s.chance(0.8):
        choices = (Value(GENERIC, name) for name in family.names)
        callee = s.b.select(condition(s.uniformly(s.chance(0.3))), *choices)
    area = s.b.cast("addrspacecast", s.rng.choice(s.areas).base, GENERIC)
    arguments = [operand(s, ty, 0) for ty in family.parameters + family.variadic]
    arguments[: family.packed] = [pack(s, arguments[: family.packed])]
    fixed = s.input, s.thread, depth or below(s, 4), family.area(area.name)
    result = s.b.let(
        family.return_type, f"call {family.call_type} {callee.name}({listed([*fixed, *arguments])})"
    )
    for value in unpack(s.b, result, [I32, *family.results]) if family.results else [result]:
        memory.deliver(s, value)


def recurse(s: Scope, family: Family, depth: Value) -> None:
    deeper, join = label(s), label(s)
    s.b.branch(s.b.compare("ne", depth, 0), deeper, join)
    s.b.place(deeper)
    call(s, family, s.b.op("sub", depth, 1))
    s.b.jump(join)
    s.b.place(join)


def read_variadic(b: Builder, types: Sequence[Type]) -> list[Value]:
    if not types:
        return []
    cursor = b.alloca(32)  # Large enough for the host.
    b.call(VOID, "@llvm.va_start.p0", cursor)
    values = [b.let(ty, f"va_arg {cursor}, {ty}") for ty in types]
    b.call(VOID, "@llvm.va_end.p0", cursor)
    return values


def define(caller: Scope, family: Family, name: str, callees: Sequence[Family]) -> None:
    b = Builder()
    source, thread, depth, area = (b.fresh(ty) for ty in (GLOBAL, I32, I32, GENERIC))
    packed_types = family.parameters[: family.packed]
    packed = b.fresh(structure(packed_types))
    loose = [b.fresh(ty) for ty in family.parameters[family.packed :]]
    received = [*unpack(b, packed, packed_types), *loose, *read_variadic(b, family.variadic)]
    variables = [Variable(value) for value in received]

    def leave(s: Scope) -> None:
        results = [leaf(s, ty) for ty in family.results]
        b.do(f"ret {pack(s, [s.checksum.value, *results]) if results else s.checksum.value}")

    rng = random.Random(caller.rng.getrandbits(48))
    s = Scope(caller.program, rng, b, source, thread, Variable(depth), leave, [depth])
    s = replace(s, variables=variables, writable=variables, areas=[Area(area, AREA_BYTES)], depth=2)
    if s.chance(0.3):
        s.areas = [*s.areas, memory.private_array(s)]
    s.actions = [partial(call, family=callee) for callee in callees]
    statements(s, rng.randint(1, 3))
    if s.chance(0.3):
        recurse(s, family, depth)
    statements(s, rng.randint(0, 2))
    for variable in rng.sample(variables, min(len(variables), 6)):
        memory.deliver(replace(s, writable=()), variable.value)
    leave(s)

    parameters = listed([source, thread, depth, family.area(area.name), packed, *loose])
    parameters += ", ..." if family.variadic else ""
    header = f"{s.pick('internal ', '')}{family.return_type} {name}({parameters})"
    s.program.definitions.append(
        f"define {header} {s.pick('', 'noinline ', 'noinline ')}{b.text()}"
    )


def define_families(s: Scope, count: int) -> list[Family]:
    families: list[Family] = []
    for number in range(count):
        members = "ab" if s.chance(0.35) else "a"
        parameters = [s.any_type() for _ in range(s.pick(1, 2, 3, 4, 6, 24))]
        family = Family(
            [f"@{s.program.name}_f{number}{member}" for member in members],
            parameters,
            packed=s.rng.randint(0, min(len(parameters), 3)),
            results=[s.any_type() for _ in range(s.pick(0, 0, 1, 2, 3, 10))],
            by_value=s.chance(0.3),
            variadic=[s.pick(I32, I64, DOUBLE) for _ in range(s.pick(0, 0, 0, 0, 0, 1, 4))],
        )
        for name in family.names:
            define(s, family, name, families)
        families.append(family)
    return families
