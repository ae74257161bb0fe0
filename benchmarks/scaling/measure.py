#!/usr/bin/python3
"""Measures how llc's CPU time and memory grow when its input grows tenfold.

The cost of compiling an empty module is taken out. The status is 1 if either
grows more than 15 times.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from shapes import SHAPES, write_module

GROWTH = 10
LIMIT = 15
DEFAULT_TOOLS = Path(__file__).resolve().parents[2] / "build" / "bin"
ROW = "{:12}{:>6}{:>10}{:>10}{:>8}{:>9}{:>9}{:>8}"


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def compile_once(llc: Path, level: str, source: Path) -> Cost:
    command = [str(llc), f"-O{level}", "-filetype=obj", str(source), "-o", os.devnull]
    _, status, usage = os.wait4(os.posix_spawn(llc, command, os.environ), 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure(options: argparse.Namespace, level: str, module: str, count: int) -> Cost:
    """The mean cost. A small input runs more often, and so meets as much noise."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "module.ll")
        source.write_text(module)
        llc = options.bin / "llc-mygpu"
        runs = [compile_once(llc, level, source) for _ in range(count * options.runs)]
    return Cost(mean(run.seconds for run in runs), mean(run.mebibytes for run in runs))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help="any of: " + ", ".join(SHAPES))
    parser.add_argument("--bin", type=Path, default=DEFAULT_TOOLS, help="where the tools are")
    parser.add_argument("--size", type=int, default=5000, help="instructions in the smaller input")
    parser.add_argument("--levels", default="03", help="the optimization levels, as digits")
    parser.add_argument("--runs", type=int, default=1, help="of the larger input")
    parser.add_argument("--print", action="store_true", help="print the smaller inputs instead")
    options = parser.parse_args()
    if unknown := [name for name in options.shapes if name not in SHAPES]:
        parser.error(f"there is no shape named {unknown[0]}")
    if options.runs < 1 or options.size < 1:
        parser.error("--runs and --size must be positive")
    return options


def main() -> int:
    options = parse_options()
    shapes = options.shapes or SHAPES
    if options.print:
        print(*(write_module(shape, options.size) for shape in shapes))
        return 0

    print(ROW.format("shape", "level", "seconds", "tenfold", "ratio", "MiB", "tenfold", "ratio"))
    worst = 0.0
    for level in options.levels:
        empty = measure(options, level, "define spir_kernel void @k() { ret void }", GROWTH)
        for shape in shapes:
            small = measure(options, level, write_module(shape, options.size), GROWTH)
            large = measure(options, level, write_module(shape, GROWTH * options.size), 1)
            cells = []
            for base, before, after, digits in zip(empty, small, large, (3, 1), strict=True):
                ratio = (after - base) / max(before - base, 10**-digits)
                cells += [f"{before - base:.{digits}f}", f"{after - base:.{digits}f}"]
                cells += [f"{ratio:.1f}"]
                worst = max(worst, ratio)
            print(ROW.format(shape, f"-O{level}", *cells), flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
