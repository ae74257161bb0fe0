"""The figures of a processor that a kernel must respect."""

import functools
import re
from typing import NamedTuple

from build_tree import ROOT

from .tools import Failure

# Its table is generated from the records, and is far quicker to read than they are.
MANUAL = ROOT / "docs/reference/machine.md"


class Machine(NamedTuple):
    """Each field but the name is one of class Machine in MyGPUProcessors.td."""

    name: str
    WarpSize: int
    ThreadsPerBlock: int
    SubCores: int
    RegistersPerSM: int
    RegistersPerThread: int
    RegisterStep: int
    SharedBytesPerSM: int
    PrivateBytesPerThread: int

    def fits_any_kernel(self, threads: int) -> bool:
        """Whether a block fits an SM, however many registers the compiler uses."""
        warps_per_sub_core = -(-threads // (self.WarpSize * self.SubCores))
        registers = -(-self.RegistersPerThread // self.RegisterStep) * self.RegisterStep
        needed = warps_per_sub_core * self.WarpSize * registers
        return needed <= self.RegistersPerSM // self.SubCores


@functools.cache
def every() -> list[Machine]:
    table = MANUAL.read_text().partition("-gen-figure-docs")[2]

    def row(title: str) -> list[str]:
        line = re.findall(rf"^\| `?{title}`? \|(.*)\|$", table, re.M)[0]
        return [cell.strip().replace(",", "") for cell in line.split("|")]

    columns = zip(row("Figure"), *map(row, Machine._fields[1:]), strict=True)
    return [Machine(name, *map(int, figures)) for name, *figures in columns]


def named(name: str) -> Machine:
    """The name may override figures, as in mg16:WarpSize=8."""
    for record in every():
        if record.name == name.partition(":")[0]:
            changes = dict(re.findall(r"(\w+)=(\d+)", name))
            fields = Machine._fields[1:]
            return Machine(name, *(int(changes.get(key, getattr(record, key))) for key in fields))
    raise Failure(
        "compiler", f"there is no processor {name}; if it is new, run utils/dev/update-docs"
    )


def of_command(compiler: str) -> Machine:
    """The first record is the tools' default."""
    chosen = re.search(r"-mcpu=(\S+)", compiler)
    return named(chosen[1]) if chosen else every()[0]
