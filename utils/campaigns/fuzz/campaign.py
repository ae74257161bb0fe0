"""Checks a range of seeds."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from . import compare, kernel
from .device import Configuration, choose_configuration
from .machine import Machine
from .tools import Failure, Tools

# So many seeds in a row share a configuration, and so can share a run of the compiler.
BATCH = 10

Outcomes = list[tuple[int, Failure | None]]


class Plan(NamedTuple):
    """What decides a seed's configuration."""

    machines: Sequence[Machine]
    verify: bool = True
    through_ptx: bool = False

    def configuration_of(self, seed: int) -> Configuration:
        return choose_configuration(seed // BATCH, self.machines, self.verify, self.through_ptx)


def case_of(seed: int, machine: Machine, omitted: frozenset[int] = frozenset()) -> compare.Case:
    program = kernel.generate(seed, machine, omitted)
    return compare.Case(program.text(), program.name, program.threads)


def check_batch(tools: Tools, plan: Plan, seeds: list[int]) -> Outcomes:
    configuration = plan.configuration_of(seeds[0])
    cases = [case_of(seed, configuration.machine) for seed in seeds]
    try:
        compare.check_all(tools, cases, configuration)
    except Failure as together:
        alone = [compare.check(tools, case, configuration) for case in cases]
        if not any(alone):
            alone[0] = Failure(together.stage, f"only with its whole batch: {together.message}")
        return list(zip(seeds, alone, strict=True))
    return [(seed, None) for seed in seeds]


def in_batches(
    check: Callable[[list[int]], Outcomes], seeds: range, jobs: int
) -> Iterator[tuple[int, Failure | None]]:
    """Yields each seed's outcome, in order. The caller may stop at any point."""
    batches = [list(batch) for _, batch in itertools.groupby(seeds, lambda seed: seed // BATCH)]
    pool = ProcessPoolExecutor(jobs)
    try:
        for outcomes in pool.map(check, batches) if jobs > 1 else map(check, batches):
            yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def run(tools: Tools, seeds: range, jobs: int, plan: Plan) -> Iterator[tuple[int, Failure | None]]:
    return in_batches(partial(check_batch, tools, plan), seeds, jobs)
