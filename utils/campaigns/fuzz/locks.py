"""Statements that hold a lock, for which the lanes of a warp contend.

A thread on the host runs until it meets others, so there it always finds the lock free.
"""

from collections.abc import Callable
from dataclasses import replace

from . import launch
from .expressions import below, expression
from .ir import GLOBAL, I1, I32, VOID, Builder, Value, constant, structure
from .scope import Scope
from .statements import condition, label, statements

# The common row has four locks from here. Each has a word of tickets, and one that it protects.
FIRST_LOCK, LOCK_BYTES = 64, 16

Try = Callable[[Builder, Value], Value]


def compare_and_swap(b: Builder, lock: Value) -> Value:
    pair = b.let(structure([I32, I1]), f"cmpxchg {lock}, i32 0, i32 1 acquire monotonic")
    return b.let(I1, f"extractvalue {pair}, 1")


def exchange(b: Builder, lock: Value) -> Value:
    return b.compare("eq", b.let(I32, f"atomicrmw xchg {lock}, i32 1 acquire"), 0)


def test_first(b: Builder, lock: Value) -> Value:
    spin(b, lock, lambda b, _: b.compare("eq", b.let(I32, f"load volatile i32, {lock}"), 0))
    return exchange(b, lock)


def spin(b: Builder, lock: Value, attempt: Try) -> None:
    head, held = b.label([]), b.label([])
    b.jump(head)
    b.place(head, more_edges=True)
    b.branch(attempt(b, lock), held, head)
    b.place(held)


def take_ticket(b: Builder, lock: Value) -> None:
    ticket = b.let(I32, f"atomicrmw add {b.offset(lock, 4)}, i32 1 monotonic")
    load = f"load atomic i32, {lock} acquire, align 4"
    spin(b, lock, lambda b, _: b.compare("eq", b.let(I32, load), ticket))


def perform(s: Scope, lock: Value, step: Callable[[Builder, Value], object]) -> None:
    """Takes the step here, or in a function that is not to be inlined."""
    if s.chance(0.8):
        step(s.b, lock)
        return
    name, b = f"@{s.program.name}_lock{s.rng.getrandbits(32)}", Builder()
    step(b, Value(GLOBAL, "%lock"))
    b.do("ret void")
    s.program.definitions.append(f"define internal void {name}({GLOBAL} %lock) noinline {b.text()}")
    s.b.call(VOID, name, lock)


def acquire(s: Scope, lock: Value) -> None:
    attempt: Try = s.pick(compare_and_swap, exchange, test_first)
    has_tickets = s.program.has_tickets
    perform(s, lock, take_ticket if has_tickets else lambda b, lock: spin(b, lock, attempt))


def release(s: Scope, lock: Value) -> None:
    texts = ["atomicrmw xchg {}, i32 0 release", "store atomic i32 0, {} release, align 4"]
    text = "atomicrmw add {}, i32 1 release" if s.program.has_tickets else s.rng.choice(texts)
    perform(s, lock, lambda b, lock: b.let(VOID if "store" in text else I32, text.format(lock)))


def hold(s: Scope, first: int = 0) -> None:
    """The locks come in two pairs. A thread that holds one may take one of the next pair."""
    number = s.b.op("add", below(s.uniformly(s.chance(0.4)), 2), first)
    lock = s.b.offset(s.b.offset(launch.OUTPUT, FIRST_LOCK), number, LOCK_BYTES)
    inner = replace(s, converged=False, targets=(), actions=(), leave=None, depth=s.depth + 2)
    acquire(s, lock)
    total = s.b.offset(lock, 8)
    old = s.b.load(I32, total, 4)
    statements(inner, s.pick(0, 0, 1, 3))
    if first == 0 and s.chance(0.2):
        hold(inner, 2)
    s.b.store(s.b.op("add", old, s.b.op("or", expression(s, I32, 1), constant(I32, 1))), total, 4)
    if s.chance(0.7):
        return release(s, lock)
    arms, join = [label(s), label(s)], label(s)
    s.b.branch(condition(s), *arms)
    for arm in arms:
        s.b.place(arm)
        release(s, lock)
        statements(inner, s.pick(0, 1))
        s.b.jump(join)
    s.b.place(join)
