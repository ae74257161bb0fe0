#!/usr/bin/python3
"""Runs the benchmarks, checks their results, and prints cycles, registers and compile time.

docs/reference/performance.md explains the tables.
"""

import argparse
import json
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "utils/dev"))

import roofline
import tables
from build_tree import DEFAULT_TOOLS
from processes import Failure
from suite import CASES, Benchmark

TABLES = {
    "cycles": tables.cycles,
    "processors": tables.processors,
    "registers": tables.registers,
    "compile-time": tables.compile_time,
    "worth": tables.worth,
    "regret": tables.regret,
}
USUAL_TABLES = ["cycles", "registers", "compile-time"]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kernels", nargs="*", help="any of: " + ", ".join(CASES))
    add("--bin", type=Path, default=DEFAULT_TOOLS, help="where the tools are")
    add("--cc", type=shlex.split, default=[], help="as in --cc='-mcpu=mg10'")
    add("--roofline", type=Path, metavar="SVG", help="where to draw it; else beside bin/")

    add = parser.add_mutually_exclusive_group().add_argument
    add("--table", choices=TABLES, action="append", help="print only this; may be repeated")
    add("--worth", action="store_true", help="add what each optimization is worth")
    add("--update", type=Path, metavar="PAGE", help="rewrite a page's tables and its roofline")
    add("--check", action="store_true", help="check results; time nothing")
    add("--record", type=Path, metavar="JSON", help="write each kernel's cycles")
    add("--compare", type=Path, metavar="JSON", help="fail if any are above the record")

    options = parser.parse_args()
    if unknown := [name for name in options.kernels if name not in CASES]:
        parser.error(f"there is no kernel named {unknown[0]}")
    return options


def read_record(path: Path) -> dict[str, int]:
    try:
        return {name: int(cycles) for name, cycles in json.loads(path.read_text()).items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise Failure(f"{path} is not a record of cycles: {error}") from error


def record(suite: Sequence[Benchmark], path: Path) -> None:
    """Kernels that were not run keep their figures."""
    figures = read_record(path) if path.exists() else {}
    figures |= {benchmark.name: benchmark.run().cycles for benchmark in suite}
    path.write_text(json.dumps(figures, indent=2) + "\n")


def compare(suite: Sequence[Benchmark], path: Path) -> None:
    figures, slower = read_record(path), []
    for benchmark in suite:
        name, now = benchmark.name, benchmark.run().cycles
        print(f"{name}: {now} cycles; the record has {figures.get(name, 'none')}", flush=True)
        if now > figures.get(name, 0):
            slower.append(name)
    if slower:
        raise Failure(
            f"above the record: {', '.join(slower)}\n"
            f"If that is intended, run benchmarks/run.py --record {path}"
        )


def print_table(suite: Sequence[Benchmark], name: str) -> str:
    table = TABLES[name](suite)
    print(f"{name.replace('-', ' ').capitalize()}\n\n{table}\n", flush=True)
    return table


def update(suite: Sequence[Benchmark], page: Path) -> None:
    def refill(match: re.Match[str]) -> str:
        if match[2] not in TABLES:
            raise Failure(f"{page}: there is no table named {match[2]}")
        return f"{match[1]}\n\n{print_table(suite, match[2])}\n\n{match[3]}"

    marked = r"(<!-- benchmarks/run\.py --table (\S+) -->).*?(<!-- end -->)"
    text, count = re.subn(marked, refill, page.read_text(), flags=re.DOTALL)
    if not count:
        raise Failure(f"{page} marks no table")
    page.write_text(text)


def act(suite: Sequence[Benchmark], options: argparse.Namespace) -> None:
    picture = options.roofline
    if options.check:
        for benchmark in suite:
            benchmark.check()
            print(f"{benchmark.name}: correct", flush=True)
    elif options.record:
        record(suite, options.record)
    elif options.compare:
        compare(suite, options.compare)
    elif options.update:
        update(suite, options.update)
        picture = picture or options.update.with_name("roofline.svg")
    else:
        for name in options.table or USUAL_TABLES + ["worth"] * options.worth:
            print_table(suite, name)
        if not options.table:
            picture = picture or options.bin.resolve().with_name("roofline.svg")

    if picture:
        picture.write_text(roofline.draw(suite))
        print(f"The roofline is in {picture}")


def main() -> None:
    options = parse_options()
    suite = [Benchmark(name, options.bin, options.cc) for name in options.kernels or CASES]
    try:
        if not options.kernels and not suite[0].run().peak["matrix_multiply_adds"]:
            suite = [benchmark for benchmark in suite if not benchmark.case.uses_matrix_unit]
        act(suite, options)
    except (Failure, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
