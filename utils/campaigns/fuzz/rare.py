"""Shapes that front ends seldom emit: large values, and pointers that start at null."""

from dataclasses import replace

from . import memory
from .expressions import below, expression, from_input, leaf, observe
from .ir import FLOAT, GENERIC, I1, I8, I16, I32, I64, Type, Value, Variable, constant, integer
from .scope import Scope
from .statements import condition, label


def with_types(s: Scope, *types: Type) -> Scope:
    return replace(s, program=replace(s.program, scalar_types=list(types), vector_share=0))


def through_call(s: Scope, value: Value, body: str = "") -> Value:
    """Passes the value to a function and back. The body may compute %r from %v."""
    name, ty = f"@{s.program.name}_pass{s.rng.getrandbits(32)}", value.type
    body = body or f"%r = freeze {ty} %v"
    s.program.definitions.append(
        f"define internal {ty} {name}({ty} %v) noinline {{\n  {body}\n  ret {ty} %r\n}}"
    )
    return s.b.call(ty, name, value)


def through_loop(s: Scope, first: Value, second: Value) -> Value:
    """Swaps two values a few times, and returns one."""
    a, b, trips = Variable(first), Variable(second), Variable(below(s, 4))
    head, after = label(s, a, b, trips), label(s, a)
    s.b.jump(head)
    s.b.place(head, more_edges=True)
    a.value, b.value, trips.value = b.value, a.value, s.b.op("sub", trips.value, 1)
    s.b.branch(s.b.compare("sgt", trips.value, 0), head, after)
    s.b.place(after)
    return a.value


def travel(s: Scope, value: Value, other: Value) -> Value:
    match s.pick("call", "loop", "select", "stay"):
        # The host passes some long vectors of i12 wrongly.
        case "call" if not (value.type.lanes and value.type.bits == 12):
            return through_call(s, value)
        case "loop":
            return through_loop(s, value, other)
        case "select":
            return s.b.select(condition(s), value, other)
    return value


def wide_integer(s: Scope) -> None:
    ty = integer(s.pick(1025, 1056, 1100, 1536, 2048))
    inner = with_types(s, ty, ty, I32, I1)
    observe(s, travel(s, expression(inner, ty, 2), leaf(inner, ty)))


def long_vector(s: Scope) -> None:
    element = s.pick(I1, I8, I16, I32, I64, FLOAT, integer(s.pick(4, 12, 24)))
    ty = element.times(s.pick(256, 257, 300))
    inner = with_types(s, element, element, I32, I1)
    vector = travel(s, expression(inner, ty, s.pick(1, 2)), leaf(inner, ty))
    observe(s, s.pick(vector, s.b.let(element, f"extractelement {vector}, {below(s, 256)}")))


def large_aggregate(s: Scope) -> None:
    count = s.pick(256, 300, 1000)
    array = Type(f"[{count} x i16]")
    ty = Type(f"{{ i8, {array}, i32 }}")
    places = [s.rng.randrange(count) for _ in range(3)]
    versions = [Value(ty, "zeroinitializer")]
    for place in places:
        old = s.rng.choice(versions)
        versions.append(s.b.let(ty, f"insertvalue {old}, {from_input(s, I16)}, 1, {place}"))
    whole = travel(s, versions[-1], s.rng.choice(versions))
    if s.chance(0.5):
        whole = through_call(s, whole, f"%r = insertvalue {ty} %v, i16 77, 1, {places[0]}")
    for each in (whole, s.rng.choice(versions[1:])):
        part = s.b.let(array, f"extractvalue {each}, 1")
        for place in places:
            observe(s, s.b.let(I16, f"extractvalue {part}, {place}"))


def null_joins(s: Scope) -> None:
    """Pointers meet at phis and selects, and many of them can only be null."""
    area = s.rng.choice(s.areas).base
    real, null = s.b.cast("addrspacecast", area, GENERIC), Value(GENERIC, "null")
    pointers = [null, null, real]
    for _ in range(s.rng.randint(1, 4)):
        first, second = s.pick(*pointers), s.pick(*pointers)
        if s.chance(0.3):
            first = s.b.let(GENERIC, f"getelementptr i8, {first}, {constant(I32, 0)}")
        joined = through_loop(s, first, second) if s.chance(0.6) else None
        pointers.append(joined or s.b.select(condition(s), first, second))
    is_null = s.b.compare("eq", pointers[-1], null)
    memory.deliver(s, is_null)
    memory.deliver(s, s.b.load(I32, s.b.select(is_null, real, pointers[-1]), 4))


ACTIONS = [wide_integer, long_vector, large_aggregate, null_joins, null_joins]
