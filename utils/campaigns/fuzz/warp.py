"""Statements in which the lanes of a warp, or the threads of a block, meet."""

from dataclasses import replace

from . import memory
from .expressions import below, expression
from .ir import I1, I32, I64, Value, constant
from .scope import Scope
from .statements import condition, label, statements


def builtin(name: str, mask: Value) -> str:
    return f"@llvm.mygpu.{name}{'.w64' if mask.type == I64 else ''}"


def whole_warp(s: Scope) -> Value:
    """Masks of 64 bits serve at any width."""
    return constant(I64 if s.program.machine.WarpSize > 32 else s.pick(I32, I32, I64), -1)


def ballot(s: Scope, vote: Value, mask: Value) -> Value:
    return s.b.call(mask.type, builtin("vote.ballot", mask), vote, mask)


def meet(s: Scope, mask: Value) -> Value:
    """Every lane of the mask must come here, unless it returns."""
    name = s.pick("vote.all", "vote.any", "vote.ballot", "match.i32", "shuffle.idx", "shuffle.idx")
    callee, lanes = builtin(name, mask), s.program.machine.WarpSize
    if name.startswith("vote"):
        return s.b.call(mask.type if name == "vote.ballot" else I1, callee, condition(s), mask)
    if name == "match.i32":
        return s.b.call(mask.type, callee, below(s, 4), mask)
    value, lane = expression(s, I32, 1), below(s.uniformly(s.chance(0.4)), lanes)
    shuffled = s.b.call(I32, callee, value, s.b.op("or", lane, lanes - 1 << 8), mask)
    # A lane that takes no part gives junk.
    present = s.b.op("lshr", ballot(s, constant(I1, 1), mask), s.b.resize(lane, mask.type))
    return s.b.select(s.b.resize(present, I1), shuffled, value)


def meet_in_arms(s: Scope) -> None:
    """Splits the warp, and lets each part meet among itself."""
    taken = condition(s)
    mask = ballot(s, taken, whole_warp(s))
    arms, join = {label(s): mask, label(s): s.b.op("xor", mask, -1)}, label(s)
    s.b.branch(taken, *arms)
    inner = replace(s, converged=False, targets=(), depth=s.depth + 1)
    for start, lanes in arms.items():
        s.b.place(start)
        statements(inner, s.pick(0, 1, 2))
        memory.deliver(s, meet(s, lanes))
        s.b.jump(join)
    s.b.place(join)


def cooperate(s: Scope) -> None:
    if not s.converged:
        memory.store(s)
    elif s.chance(0.3):
        meet_in_arms(s)
    elif s.chance(0.2):
        memory.deliver(s, s.b.call(I32, "@llvm.mygpu.barrier.count", condition(s)))
    else:
        memory.deliver(s, meet(s, whole_warp(s)))
