"""Assembles a file and runs each kernel in it. RUN lines call it `%run-kernels`.

A kernel starts with a macro of kernels.inc, and a comment on that line may add
options for mygpu-run. By default it runs as one warp, with a buffer of zeros.
The output is a line for each kernel: its name, and then its fault or the words
of its buffer, less the zeros at the end. `7*3` stands for `7 7 7`.

Every mode must give the same answer. With --timed, only that mode is run, and
the report's figures are added. With --profile, a line follows for each
instruction, with its charges.

Every timed run is repeated with a profile, which must change nothing and add up.
"""

import argparse
import itertools
import re
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from kernel_runner import Out, compile_kernel, run_kernel
from processes import Failure

MODES = [[], ["--timing"], ["--shuffle=1"], ["--timing", "--shuffle=2"]]
KERNEL = re.compile(r"^(?:kernel|bench) (\w+)[^#\n]*(?:#(.*))?", re.MULTILINE)
BUFFER_WORDS = 1 << 18
FIGURES = ["warps_per_sm", "dram_bytes", "bound_cycles", "bound_resource", "cycles"]


def describe(words: np.ndarray) -> str:
    end = int(np.flatnonzero(words).max(initial=0)) + 1
    runs = [(word, len(list(run))) for word, run in itertools.groupby(words[:end].tolist())]
    return " ".join(f"{word}*{count}" if count > 1 else f"{word}" for word, count in runs)


def check_profile(plain: dict, profiled: dict) -> None:
    profile = profiled["profile"]
    assert plain | {"profile": profile} == profiled
    charges = Counter(profile["charges"])
    assert charges.total() == plain["cycles"] * profile["sub_cores"]
    assert charges["issue"] == plain["warp_instructions"]
    parts = (Counter(entry["charges"]) for entry in profile["instructions"])
    assert sum(parts, Counter(idle=charges["idle"])) == charges
    queues = (Counter(entry.get("queues")) for entry in profile["instructions"])
    assert sum(queues, Counter()) == Counter(profile.get("queues"))
    accesses = (entry["access"] for entry in profile["instructions"] if "access" in entry)
    assert sum(access["dram_bytes"] for access in accesses) == plain["dram_bytes"]
    resources = profile["resources"]
    assert resources[plain["bound_resource"]] == max(resources.values()) == plain["bound_cycles"]


def list_charges(profile: dict) -> str:
    rows = [
        (entry["text"].split(" {")[0], entry["charges"] | entry.get("queues", {}))
        for entry in profile["instructions"]
    ]
    return "".join(
        f"\n  {text}:" + "".join(f" {reason}={cycles}" for reason, cycles in charges.items())
        for text, charges in [*rows, ("all", profile["charges"])]
    )


def run(code: Path, kernel: str, words: list[str], wanted: argparse.Namespace) -> str:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for option, default in ("--grid", [1]), ("--block", [32]):
        parser.add_argument(option, type=lambda text: text.split(","), default=default)
    shape, options = parser.parse_known_args(words)
    buffer = Out(np.zeros(BUFFER_WORDS, np.int32))
    launch = partial(run_kernel, code, kernel, shape.grid, shape.block, [buffer])
    try:
        (output,), report = launch(options)
    except Failure as failure:
        if failure.status != 1:
            raise
        return str(failure)
    figures = "".join(f"; {name}={report[name]}" for name in FIGURES) if wanted.timed else ""
    if "--timing" in options:
        (profiled_output,), profiled = launch([*options, "--profile"])
        assert (profiled_output == output).all()
        check_profile(report, profiled)
        figures += list_charges(profiled["profile"]) if wanted.profile else ""
    return describe(output) + figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--mcpu", default="mg100")
    parser.add_argument("--timed", action="store_true")
    parser.add_argument("--profile", action="store_true")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        record = options.mcpu.partition(":")[0]
        assembler = ["llvm-mc-mygpu", f"-mcpu={options.mcpu}", f"--defsym={record}=1"]
        assembler += ["-I", Path(__file__).parent]
        code = compile_kernel(assembler, options.source, Path(name, "code.mgo"))
        for kernel, extra in KERNEL.findall(options.source.read_text()):
            modes = [["--timing"]] if options.timed else MODES
            answers = {run(code, kernel, mode + extra.split(), options) for mode in modes}
            if len(answers) != 1:
                sys.exit(f"the modes disagree on {kernel}:\n" + "\n".join(answers))
            print(f"{kernel}: {answers.pop()}")


if __name__ == "__main__":
    main()
