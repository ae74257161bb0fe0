"""What the generator knows at one point of a kernel."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from .ir import BFLOAT, DOUBLE, FLOAT, HALF, I1, I32, Builder, Label, Type, Value, Variable, integer
from .machine import Machine

T = TypeVar("T")


class Area(NamedTuple):
    """Initialized memory, aligned to 16, that no other thread writes."""

    base: Value
    size: int


class Target(NamedTuple):
    """Where a break or a continue may go. A converged loop takes all threads or none."""

    label: Label
    converged: bool


@dataclass
class Program:
    """A kernel, with its functions and variables."""

    name: str
    machine: Machine
    threads: int
    scalar_types: list[Type]
    vector_share: float
    omitted: frozenset[int]
    has_tickets: bool = False  # Its locks are ticket locks.
    definitions: list[str] = field(default_factory=list)
    # Each statement that can be omitted, with how deeply it is nested.
    statements: dict[int, int] = field(default_factory=dict)

    def text(self) -> str:
        return "\n\n".join(self.definitions) + "\n"


def choose_types(rng: random.Random) -> list[Type]:
    """A kernel keeps to a few types, so that its operations feed one another."""
    types = [I1, I32, I32, I32]
    for share, choices in (
        (0.7, [integer(64)]),
        (0.5, [integer(8), integer(16)]),
        (0.25, [integer(rng.randint(2, 63)), integer(rng.choice([24, 33, 48]))]),
        (0.1, [integer(rng.choice([65, 96, 128, 128, 160]))]),
        (0.5, [FLOAT, FLOAT]),
        (0.25, [DOUBLE]),
        (0.25, [HALF]),
        (0.15, [BFLOAT]),
    ):
        if rng.random() < share:
            types += choices
    return types


@dataclass
class Scope:
    program: Program
    rng: random.Random
    b: Builder
    input: Value
    thread: Value  # Its number in the grid.
    checksum: Variable
    leave: Callable[[Scope], None] | None  # Returns from the function, if it may.
    uniforms: Sequence[Value] = ()  # Where converged, these are the same in the whole block.
    variables: Sequence[Variable] = ()
    writable: Sequence[Variable] = ()
    areas: Sequence[Area] = ()
    targets: Sequence[Target] = ()
    actions: Sequence[Callable[[Scope], None]] = ()  # Statements peculiar to this function.
    converged: bool = False  # Every thread of the block that has not returned comes here.
    only_uniform: bool = False  # Expressions read nothing that differs between threads.
    depth: int = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, *choices: T) -> T:
        return self.rng.choice(choices)

    def weighted(self, choices: dict[T, float]) -> T:
        return self.rng.choices(list(choices), list(choices.values()))[0]

    def uniformly(self, uniform: bool = True) -> Scope:
        return replace(self, only_uniform=uniform)

    def any_type(self, lanes: int | None = None) -> Type:
        scalar = self.rng.choice(self.program.scalar_types)
        if lanes is None:
            is_vector = scalar.bits <= 64 and self.chance(self.program.vector_share)
            longest = 8 if scalar.bits <= 16 else 4
            # The host can leave junk above the element of a <1 x i24>, and then shift it in.
            has_odd_width = any(ty.bits.bit_count() > 1 for ty in self.program.scalar_types)
            shortest = 2 if has_odd_width else 1
            lanes = self.pick(shortest, 2, 2, 2, 3, 4, 4, 5, longest) if is_vector else 0
        return scalar.times(lanes)

    def integer_type(self, lanes: int = 0) -> Type:
        return self.any_type(lanes).as_integer
