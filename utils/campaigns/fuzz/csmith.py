"""Runs Csmith's programs as kernels of one thread, and compares their checksums with the host's.

Csmith is described by Yang, Chen, Eide and Regehr, "Finding and Understanding Bugs in C Compilers",
PLDI 2011.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from kernel_runner import Out

from . import campaign, device, machine
from .tools import Failure, Tools

# Our csmith.h comes before the package's, which has the safe arithmetic.
HEADERS = [f"-I{Path(__file__).parent}", "-I/usr/include/csmith", "-w", "-ffreestanding"]
CARRIER = ["--target=nvptx64--", "-march=sm_80", "--cuda-feature=+ptx80", "-nogpulib"]


def generate(tools: Tools, seed: int, folder: Path) -> Path:
    # Csmith leaves a file where it runs.
    text = tools.run("host", "env", "-C", folder, "csmith", "--seed", str(seed), "--no-argc")
    source = folder / "program.c"
    source.write_bytes(text)
    return source


def compilers_for(seed: int) -> list[str]:
    """Unoptimized IR goes straight to llc, and also to one of the campaign's configurations."""
    bare = device.compiler_command("llc-mygpu", ["-O2"], device.VERIFIERS)
    return [bare, device.choose_configuration(seed, machine.every(), verify=True).compiler]


def checksum_on_device(tools: Tools, code: Path) -> int:
    try:
        data = device.simulate(tools, code, "kernel", 1, 1, [Out(np.zeros(8, np.uint8))])
    except Failure as failure:
        if str(device.MOST_INSTRUCTIONS) in failure.message:
            raise Failure("host", "the program is too long for the simulator") from None
        raise
    return int.from_bytes(data, "little")


def check(tools: Tools, seed: int) -> None:
    with tools.scratch() as folder:
        source, program = generate(tools, seed, folder), folder / "program"
        tools.run("host", "clang", *HEADERS, source, "-o", program)
        expected = int(tools.run("host", program), 16)
        unoptimized = "-O2", "-Xclang=-disable-llvm-passes", "-S", "-emit-llvm"
        module = tools.run("host", "clang", *CARRIER, *HEADERS, *unoptimized, source, "-o", "-")
        for compiler in compilers_for(seed):
            try:
                code = device.compile_module(tools, module.decode(), compiler, folder)
                if (actual := checksum_on_device(tools, code)) != expected:
                    raise Failure("result", f"the checksum is {actual:x}, not {expected:x}")
            except Failure as failure:
                raise Failure(failure.stage, f"{failure.message}, by {compiler}") from None


def check_batch(tools: Tools, seeds: list[int]) -> campaign.Outcomes:
    outcomes: campaign.Outcomes = []
    for seed in seeds:
        try:
            check(tools, seed)
            outcomes.append((seed, None))
        except Failure as failure:
            outcomes.append((seed, failure))
    return outcomes


def run(tools: Tools, seeds: range, jobs: int) -> Iterator[tuple[int, Failure | None]]:
    return campaign.in_batches(partial(check_batch, tools), seeds, jobs)
