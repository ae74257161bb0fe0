"""Checks that what the debugger shows of optimized code is what it shows at -O0.

At each mark, a variable must have the value that it has at -O0, or none. At every other
instruction, it must have a value that it takes at some time in that thread. At -O0, every variable
must have a value, and at neither level may -g change the code.
"""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from build_tree import BuildTree
from processes import Failure, call

from .program import THREADS, Program
from .session import Stop, disassemble, observe, write_inputs


def choose_options(seed: int) -> tuple[str, list[str]]:
    """A processor, and what the optimized build adds. The least registers make much spill."""
    choose = Random(seed).choice
    processor = choose(["mg100", "mg100", "mg100", "mg10", "mg16", "mg64"])
    limits: list[list[str]] = [[], [], ["--max-registers=16"], ["--max-registers=24"]]
    limit = choose(limits)
    return f"-mcpu={processor}", [choose(["-O1", "-O2", "-O3", "-O3"]), *limit]


def build(tools: Path, source: Path, name: str, options: list[str]) -> Path:
    code, plain = source.with_name(name), source.with_name("plain.mgo")
    call(tools / "mygpu-cc", "-w", "-g", *options, source, "-o", code)
    call(tools / "mygpu-cc", "-w", *options, source, "-o", plain)
    with_g, without = ([each.text for each in disassemble(tools, path)] for path in (code, plain))
    if with_g != without:
        raise Failure(f"-g changes the code of {name}")
    return code


def plant_fault(tools: Path, source: Path, code: Path, options: list[str]) -> None:
    """Builds the code again, with r3 in place of r2 in all its variables' locations."""
    assembly = code.with_suffix(".s")
    call(tools / "mygpu-cc", "-w", "-g", "-S", *options, source, "-o", assembly)
    assembly.write_text(
        re.sub(r"82(\s+\S+ DW_OP_reg2$)", r"83\1", assembly.read_text(), flags=re.M)
    )
    call(tools / "mygpu-cc", assembly, "-o", code)


def compare(plain: list[Stop], optimized: list[Stop], counts: Counter[str]) -> Iterator[str]:
    """Yields what is wrong."""
    marks = [[stop for stop in stops if stop.at.is_mark] for stops in (plain, optimized)]
    if len(marks[0]) != len(marks[1]) or not marks[0]:
        yield f"{len(marks[0])} marks are passed at -O0, and {len(marks[1])} when optimized"
    for expected, found in zip(*marks, strict=False):
        for name in sorted(expected.unknown - expected.unset):
            yield f"line {expected.at.line}: {name} has no value at -O0"
        for key, value in expected.values.items():
            if key[0] not in expected.unset:
                counts["values"] += 1
                counts["kept"] += key in found.values
                if found.values.get(key, value) != value:
                    yield f"{found.at}: {key[0]} is {found.values[key]}, but {value} at -O0"

    history = defaultdict(set)
    for stop in plain:
        for key, value in stop.values.items():
            history[key].add(value)
    for stop in optimized:
        for key, value in stop.values.items():
            if key[0] not in stop.unset:
                counts["elsewhere"] += 1
                if value not in history[key]:
                    yield f"{stop.at}: {key[0]} is {value}, which it never is at -O0"


def check(options: argparse.Namespace, seed: int, folder: Path, counts: Counter[str]) -> None:
    tools, program, source = BuildTree(options.build).tools, Program(seed), folder / "k.cl"
    source.write_text(program.text)
    write_inputs(folder, seed)
    processor, chosen = choose_options(seed)
    plain = build(tools, source, "O0.mgo", [processor, "-O0"])
    optimized = build(tools, source, "optimized.mgo", [processor, *chosen])
    if options.plant:
        plant_fault(tools, source, optimized, [processor, *chosen])

    stores = [each for each in disassemble(tools, plain) if each.is_mark or each.may_store]
    everywhere = disassemble(tools, optimized)
    for thread in Random(seed).sample(range(THREADS), options.threads):
        expected = observe(tools, plain, program, stores, thread)
        found = observe(tools, optimized, program, everywhere, thread)
        for fault in compare(expected, found, counts):
            raise Failure(f"{processor} {' '.join(chosen)}, thread {thread}: {fault}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=BuildTree().path, help="the build tree")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000, help="how many programs")
    parser.add_argument("--threads", type=int, default=2, help="how many of each to follow")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the last files there")
    parser.add_argument("--plant", action="store_true", help="damage the debug information")
    options = parser.parse_args()
    if not 1 <= options.threads <= THREADS:
        parser.error(f"--threads takes 1 to {THREADS}")

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for seed in range(options.first_seed, options.first_seed + options.count):
            try:
                check(options, seed, folder, counts)
                counts["passed"] += 1
            except Failure as failure:
                print(f"seed {seed}: {str(failure).splitlines()[-1]}", flush=True)
                counts["failed"] += 1
    print(f"{counts['passed']} passed, {counts['failed']} failed")
    print(f"At marks, optimized code kept {counts['kept']} of {counts['values']} values.")
    print(f"At all its instructions, it showed {counts['elsewhere']}.")
    return 1 if counts["failed"] or not counts["passed"] else 0
