"""Random statements, and control flow that always ends.

Each statement draws from a generator of its own, so omitting one leaves the others as they were.
"""

import random
from collections.abc import Callable
from dataclasses import replace

from . import memory
from .expressions import below, expression, from_input, observe
from .ir import GENERIC, I1, I16, I32, I64, VOID, Label, Value, Variable, constant
from .scope import Area, Scope, Target

MAX_DEPTH = 4


def statements(s: Scope, budget: int) -> None:
    """Writes about so many simple statements, some inside compound ones."""
    while budget > 0:
        is_compound = budget > 1 and s.depth < MAX_DEPTH and s.chance(0.4)
        share = s.rng.randint(2, budget) if is_compound else 1
        budget -= share
        key = s.rng.getrandbits(48)
        if key in s.program.omitted:
            continue
        s.program.statements[key] = s.depth
        own = replace(s, rng=random.Random(key))
        if is_compound:
            own.weighted(COMPOUND)(region(own), share - 1)
        else:
            own.weighted(SIMPLE)(own)


def region(s: Scope) -> Scope:
    """Few variables may change in a compound statement, so that it needs few phis."""
    count = min(len(s.writable), s.pick(2, 3, 4, 8))
    return replace(s, writable=s.rng.sample(s.writable, count), depth=s.depth + 1)


def label(s: Scope, *more: Variable) -> Label:
    return s.b.label([s.checksum, *s.writable, *more])


def decider(s: Scope) -> tuple[Scope, Scope]:
    """The scopes for the condition of a branch, and for what it controls."""
    uniform = s.chance(0.35)
    return s.uniformly(uniform), replace(s, converged=s.converged and uniform)


def condition(s: Scope) -> Value:
    """Random comparisons mostly go one way, so some are made to split."""
    if s.chance(0.5):
        return expression(s, I1, s.pick(0, 1, 1, 2))
    return s.b.compare(s.pick("eq", "ne", "ult", "sgt"), below(s, 4), s.pick(1, 2))


def assignment(s: Scope) -> None:
    candidates = [v for v in s.writable if s.converged or not v.uniform]
    if not candidates:
        return observation(s)
    variable = s.rng.choice(candidates)
    old = variable.value
    new = expression(s.uniformly(variable.uniform or s.chance(0.15)), old.type, s.pick(1, 2, 2, 3))
    if not old.type.is_float and s.chance(0.6):
        new = s.b.op(s.pick("add", "xor", "sub"), old, new)
    elif s.chance(0.5):
        observe(s, old)
    variable.value = new


def observation(s: Scope) -> None:
    observe(s, expression(s, s.any_type(), 2))


def departure(s: Scope) -> None:
    """A conditional break, continue or return."""
    deciding, inner = decider(s)
    targets = [t.label for t in s.targets if inner.converged or not t.converged]
    if not s.leave or not targets and s.chance(0.6):
        return assignment(s)
    taken, rest = condition(deciding), label(s)
    if targets and s.chance(0.85):
        s.b.branch(taken, s.rng.choice(targets), rest)
    else:
        leaving = label(s)
        rarely = s.b.compare("eq", s.b.op("and", s.thread, s.pick(1, 3, 5, 48)), 0)
        s.b.branch(s.b.op("and", taken, rarely), leaving, rest)
        s.b.place(leaving)
        s.leave(inner)
    s.b.place(rest)


def guarded_access(s: Scope) -> None:
    """A block so short that it may be predicated."""
    s = region(s)
    then, join = label(s), label(s)
    s.b.branch(condition(decider(s)[0]), then, join)
    s.b.place(then)
    for _ in range(s.pick(1, 1, 2)):
        if s.chance(0.3):
            memory.deliver(s, from_input(s, s.any_type()))
        else:
            s.pick(memory.load, memory.store)(s)
    s.b.jump(join)
    s.b.place(join)


def action(s: Scope) -> None:
    s.pick(*s.actions or [assignment])(s)


def arms(s: Scope, starts: list[Label], join: Label, budget: int, fall_through: float) -> None:
    for start, following in zip(starts, [*starts[1:], join], strict=True):
        s.b.place(start)
        statements(s, max(budget // len(starts), 1))
        s.b.jump(following if s.chance(fall_through) else join)
    s.b.place(join)


def conditional(s: Scope, budget: int) -> None:
    deciding, inner = decider(s)
    starts, join = [label(s) for _ in range(s.pick(1, 2))], label(s)
    s.b.branch(condition(deciding), starts[0], [*starts, join][1])
    arms(inner, starts, join, budget, fall_through=0.1)


def switch(s: Scope, budget: int) -> None:
    deciding, inner = decider(s)
    starts, join = [label(s) for _ in range(s.rng.randint(2, min(budget + 1, 5)))], label(s)
    value = s.b.resize(below(deciding, 8, 1), s.pick(I32, I32, I16, I64))
    scale = s.pick(1, 1, 1, 5, -1000)
    keys = s.rng.sample(range(8), s.rng.randint(len(starts), 7))
    cases = {key * scale: starts[i % len(starts)] for i, key in enumerate(keys)}
    s.b.switch(s.b.op("mul", value, scale), s.pick(join, starts[-1]), cases)
    arms(inner, starts, join, budget, fall_through=0.25)


def loop(s: Scope, budget: int) -> None:
    uniform = s.chance(0.55)
    converged = s.converged and uniform and s.chance(0.6)
    ty, step = s.pick(I32, I32, I32, I64, I16), s.pick(1, 1, 1, 4, -1)
    trips = constant(I32, s.rng.randint(1, 4))
    if s.chance(0.8):
        trips = s.b.op("add", below(s.uniformly(uniform), 4), 1)
    end = s.b.op("mul", s.b.resize(trips, ty), step)

    counter = Variable(constant(ty, 0))
    # A pointer walks through the input, as in most real loops.
    stride = s.b.op("mul", s.b.op("add", below(s.uniformly(), 4), 1), s.pick(4, 16, -8))
    first = s.b.op("add", below(s.uniformly(s.chance(0.5)), 32), 64)
    cursor = Variable(s.b.offset(s.input, first, 4))
    head, latch, after = label(s, counter, cursor), label(s), label(s, counter)
    s.b.jump(head)
    s.b.place(head, more_edges=True)
    for _ in range(s.pick(0, 0, 1, 2)):
        memory.deliver(s, s.b.load(I32, s.b.offset(cursor.value, s.rng.randint(-8, 8), 4), 4))
    targets = [*s.targets, Target(after, converged), Target(latch, converged)]
    uniforms = [*s.uniforms, *[counter.value] * 3]
    statements(replace(s, converged=converged, targets=targets, uniforms=uniforms), budget)
    s.b.jump(latch)
    s.b.place(latch)
    counter.value = s.b.op(s.pick("add", "add nsw"), counter.value, step)
    cursor.value = s.b.offset(cursor.value, stride)
    s.b.branch(
        s.b.compare(s.pick("ne", "slt" if step > 0 else "sgt"), counter.value, end), head, after
    )
    s.b.place(after)
    if s.chance(0.5):  # Uniform in the loop, and yet threads may leave with different values.
        memory.deliver(s, counter.value)


def tangle(s: Scope, budget: int) -> None:
    """Blocks that jump to each other at random, until the fuel is gone. Mostly irreducible."""
    deciding, inner = decider(s)
    fuel = Variable(s.b.op("add", below(deciding, 4), 2))
    nodes = [label(s, fuel) for _ in range(s.rng.randint(2, min(budget + 1, 4)))]
    after = label(s)
    inner = replace(inner, targets=[*s.targets, Target(after, inner.converged)])
    s.b.branch(condition(deciding), nodes[0], s.rng.choice(nodes[1:]))
    for node, following in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
        s.b.place(node, more_edges=True)
        statements(inner, max(budget // len(nodes), 1))
        fuel.value = s.b.op("sub", fuel.value, 1)
        onward = label(s)
        s.b.branch(s.b.compare("sgt", fuel.value, 0), onward, after)
        s.b.place(onward)
        s.b.branch(condition(deciding), following, s.rng.choice(nodes))
    s.b.place(after)


def dynamic_array(s: Scope, budget: int) -> None:
    """The statements use the end of an array of variable size, and cannot skip its release."""
    stack, spare = s.b.call(GENERIC, "@llvm.stacksave.p0"), below(s.uniformly(s.chance(0.3)), 4)
    count = s.b.op("add", spare, 2)
    array = s.b.let(GENERIC, f"alloca [16 x i8], {count}, align {s.pick(16, 16, 64)}")
    area = memory.fill(s, Area(s.b.offset(array, spare, 16), 32))
    statements(replace(s, areas=[*s.areas, area, area], targets=()), budget)
    memory.look_up(s, area)
    s.b.call(VOID, "@llvm.stackrestore.p0", stack)


SIMPLE: dict[Callable[[Scope], None], float] = {
    **{assignment: 9, observation: 2, departure: 2.5, guarded_access: 1.5, action: 3},
    **{memory.load: 2, memory.store: 2, memory.burst: 0.6, memory.round_trip: 0.3},
    **{memory.block_move: 0.3, memory.own_atomic: 0.5},
}
COMPOUND: dict[Callable[[Scope, int], None], float] = {
    conditional: 4,
    loop: 4,
    switch: 1,
    tangle: 1.2,
    dynamic_array: 0.2,
}
