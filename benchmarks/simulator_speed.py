#!/usr/bin/python3
"""Prints the millions of warp instructions that mygpu-run does in a second of CPU time."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "utils/dev"))

from build_tree import DEFAULT_TOOLS
from launch import Report, build, simulate
from processes import Failure
from suite import CASES, KERNELS

ROW = "{:16}{:>14}{:>12}{:>8}{:>9}"
MODES: list[tuple[bool, list[str]]] = [(False, []), (True, []), (False, ["--check-races"])]


def print_row(name: str, runs: Sequence[Sequence[Report]]) -> None:
    """Each of `runs` is one kernel's functional, timed and checked reports."""
    counts, speeds = [], []
    for reports in zip(*runs, strict=True):
        counts.append(sum(report.warp_instructions for report in reports))
        speeds.append(f"{counts[-1] / sum(report.host_seconds for report in reports) / 1e6:.1f}")
    print(ROW.format(name, counts[0], *speeds), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=DEFAULT_TOOLS, help="where the tools are")
    tools = parser.parse_args().bin

    print(ROW.format("kernel", "instructions", "functional", "timed", "checked"))
    runs = []
    for name, make in CASES.items():
        source, case = KERNELS / f"{name}.cl", make()
        try:
            code = build(source, tools, [])
            runs.append(
                [simulate(code, name, case, tools, timed, options=words) for timed, words in MODES]
            )
        except Failure as failure:
            sys.exit(f"{name}: {failure}")
        print_row(name, runs[-1:])
    print_row("all", runs)


if __name__ == "__main__":
    main()
