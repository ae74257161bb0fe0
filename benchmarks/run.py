#!/usr/bin/python3
"""Runs the benchmarks, checks their results, and prints cycles tuned beside untuned."""

import argparse
import shlex
import sys
from pathlib import Path
from statistics import geometric_mean

import compute
import memory
import ml
import pressure
import traversal
from launch import DEFAULT_TOOLS, UNTUNED, Failure, launch

KERNELS = Path(__file__).parent / "kernels"
CASES = {
    make.__name__: make
    for group in (memory, compute, ml, pressure, traversal)
    for make in group.CASES
}
ROW = "{:16}{:>10}{:>7}{:>7}{:>10}{:>10}{:>7}"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernels", nargs="*", help="any of: " + ", ".join(CASES))
    parser.add_argument("--bin", type=Path, default=DEFAULT_TOOLS, help="where the tools are")
    parser.add_argument("--cc", type=shlex.split, default=[], help="as in --cc='-mcpu=mg10'")
    parser.add_argument("--check", action="store_true", help="check results; time nothing")
    options = parser.parse_args()
    if unknown := [name for name in options.kernels if name not in CASES]:
        parser.error(f"there is no kernel named {unknown[0]}")
    return options


def main() -> int:
    options = parse_options()
    if not options.check:
        print(ROW.format("kernel", "registers", "spills", "warps", "untuned", "tuned", "gain"))

    cycles: list[tuple[int, int]] = []
    status = 0
    for name in options.kernels or CASES:
        source, case = KERNELS / f"{name}.cl", CASES[name]()
        try:
            tuned = launch(source, case, options.bin, options.cc, timed=not options.check)
            if options.check:
                print(f"{name}: correct", flush=True)
                continue
            untuned = launch(source, case, options.bin, [*options.cc, *UNTUNED], timed=True)
        except Failure as failure:
            print(f"{name}: {failure}", file=sys.stderr)
            status = 1
            continue
        cycles.append((untuned.cycles, tuned.cycles))
        resources = tuned.registers, tuned.spill_bytes, tuned.warps_per_sm
        gain = f"{untuned.cycles / tuned.cycles:.2f}"
        print(ROW.format(name, *resources, *cycles[-1], gain), flush=True)

    if len(cycles) > 1:
        before, after = map(geometric_mean, zip(*cycles, strict=True))
        gain = f"{before / after:.2f}"
        print(ROW.format("geometric mean", "", "", "", round(before), round(after), gain))
    return status


if __name__ == "__main__":
    sys.exit(main())
