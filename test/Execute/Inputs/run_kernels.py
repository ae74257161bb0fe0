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
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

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
    resources = profile["resources"]
    assert resources[plain["bound_resource"]] == max(resources.values()) == plain["bound_cycles"]


def list_charges(profile: dict) -> str:
    rows = [(entry["text"].split(" {")[0], entry["charges"]) for entry in profile["instructions"]]
    return "".join(
        f"\n  {text}:" + "".join(f" {reason}={cycles}" for reason, cycles in charges.items())
        for text, charges in [*rows, ("all", profile["charges"])]
    )


def run(scratch: Path, kernel: str, options: list[str], wanted: argparse.Namespace) -> str:
    for option, default in ("--grid", "1"), ("--block", "32"):
        if option not in options:
            options = [*options, option, default]
    command = ["mygpu-run", "code.mgo", kernel, *options, "--json", "-", "inout:in.npy:out.npy"]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if done.returncode == 1:
        return done.stderr.strip()
    done.check_returncode()
    report = json.loads(done.stdout)
    figures = "".join(f"; {name}={report[name]}" for name in FIGURES) if wanted.timed else ""
    if "--timing" in options:
        profiled = json.loads(subprocess.check_output([*command, "--profile"], cwd=scratch))
        check_profile(report, profiled)
        figures += list_charges(profiled["profile"]) if wanted.profile else ""
    return describe(np.load(scratch / "out.npy")) + figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--mcpu", default="mg100")
    parser.add_argument("--timed", action="store_true")
    parser.add_argument("--profile", action="store_true")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        np.save(scratch / "in.npy", np.zeros(BUFFER_WORDS, np.int32))
        subprocess.run(
            ["llvm-mc-mygpu", f"-mcpu={options.mcpu}", f"--defsym={options.mcpu}=1"]
            + ["-I", Path(__file__).parent, "-filetype=obj", options.source]
            + ["-o", scratch / "code.mgo"],
            check=True,
        )
        for kernel, extra in KERNEL.findall(options.source.read_text()):
            modes = [["--timing"]] if options.timed else MODES
            answers = {run(scratch, kernel, mode + extra.split(), options) for mode in modes}
            if len(answers) != 1:
                sys.exit(f"the modes disagree on {kernel}:\n" + "\n".join(answers))
            print(f"{kernel}: {answers.pop()}")


if __name__ == "__main__":
    main()
