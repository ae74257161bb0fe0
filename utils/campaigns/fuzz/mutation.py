"""Measures the fuzzer: plants faults in the compiler, and counts the kernels that find each.

The work is done in a copy of the sources, with the verifiers off. This is mutation testing:
DeMillo, Lipton and Sayward, "Hints on Test Data Selection", IEEE Computer, 1978.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from build_tree import ROOT
from source_copy import SourceCopy

from . import campaign
from .tools import Failure, Tools

TARGET_FOLDER = "lib/Target/MyGPU"


class Fault(NamedTuple):
    name: str
    summary: str
    file: str
    right: str
    wrong: str

    def planted_in(self, text: str) -> str:
        if text.count(self.right) != 1:
            raise Failure("planting", f"{self.file} must hold {self.right!r} exactly once")
        return text.replace(self.right, self.wrong)


def load_faults() -> list[Fault]:
    """Raises a failure if any no longer fits the sources."""
    table = tomllib.loads(Path(__file__).with_name("faults.toml").read_text())
    faults = [Fault(name, **fields) for name, fields in table.items()]
    for fault in faults:
        fault.planted_in((ROOT / TARGET_FOLDER / fault.file).read_text())
    return faults


@contextmanager
def planted(copy: SourceCopy, fault: Fault) -> Iterator[Path]:
    """Yields a build tree that has the fault."""
    path = copy.folder / TARGET_FOLDER / fault.file
    text = path.read_text()
    path.write_text(fault.planted_in(text))
    try:
        yield copy.build()
    finally:
        path.write_text(text)


def find(
    sound: Tools, faulty: Tools, seeds: range, jobs: int, plan: campaign.Plan
) -> tuple[int, Failure] | None:
    """How many kernels it takes until one fails that the sound compiler gets right."""
    for seed, failure in campaign.run(faulty, seeds, jobs, plan):
        if failure and campaign.check_batch(sound, plan, [seed]) == [(seed, None)]:
            return seeds.index(seed) + 1, failure
    return None
