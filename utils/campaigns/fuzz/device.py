"""Compiles kernels for MyGPU, and runs them in the simulator."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from kernel_runner import Argument, In, Out, compile_kernel, run_kernel

from . import launch, ptx
from .machine import Machine
from .tools import Tools

MOST_INSTRUCTIONS = 20_000_000
VERIFIERS = ["-verify-machineinstrs", "-mygpu-verify"]
BUILTINS = [
    "i32 @llvm.mygpu.thread.id.x()",
    "i32 @llvm.mygpu.block.id.x()",
    "i32 @llvm.mygpu.block.size.x()",
    "void @llvm.mygpu.barrier()",
    "i32 @llvm.mygpu.barrier.count(i1)",
] + [
    function.format(mask=mask, form=form)
    for mask, form in [("i32", ""), ("i64", ".w64")]
    for function in [
        "i1 @llvm.mygpu.vote.all{form}(i1, {mask})",
        "i1 @llvm.mygpu.vote.any{form}(i1, {mask})",
        "{mask} @llvm.mygpu.vote.ballot{form}(i1, {mask})",
        "{mask} @llvm.mygpu.match.i32{form}(i32, {mask})",
        "i32 @llvm.mygpu.shuffle.idx{form}(i32, i32, {mask})",
    ]
]


class Configuration(NamedTuple):
    compiler: str  # A command, less its files.
    shuffle: int  # The simulator's seed, or 0 for its usual order.
    machine: Machine
    ptx_level: str = ""  # NVPTX's, if the kernel goes through PTX.


def compiler_command(tool: str, options: list[str], llvm_options: list[str]) -> str:
    prefix = "-mllvm " if tool == "mygpu-cc" else ""
    return " ".join([tool, *options, *(prefix + option for option in llvm_options)])


def choose_configuration(
    number: int, machines: Sequence[Machine], verify: bool, through_ptx: bool = False
) -> Configuration:
    rng = random.Random(f"configuration {number}")
    # The optimizer hides much of the IR from the backend, so most kernels go straight to llc.
    tool = "mygpu-cc" if through_ptx else rng.choice(["mygpu-cc", "llc-mygpu", "llc-mygpu"])
    level, machine = rng.choice("001223333"), rng.choice(machines)
    options = [f"-O{level}", f"-mcpu={machine.name}"]
    llvm_options = list(VERIFIERS) if verify else ["-mygpu-verify=false"]
    if cap := rng.choice([0, 0, 0, 0, 16, 16, rng.randint(17, 24), rng.randint(25, 48)]):
        if tool == "mygpu-cc":
            options.append(f"--max-registers={cap}")
        else:
            options.append(f"-mygpu-max-registers={cap}")
    if rng.random() < 0.15:
        llvm_options.append("-mygpu-tuning=false")
    shuffle = rng.choice([0, rng.randint(1, 999)])
    ptx_level = rng.choice(["-O0", "-O3", "-O3"]) if through_ptx else ""
    return Configuration(compiler_command(tool, options, llvm_options), shuffle, machine, ptx_level)


def declared(module: str) -> str:
    """LLVM's parser declares only its own intrinsics."""
    for function in BUILTINS:
        if function[: function.index("(") + 1] in module and f"declare {function}" not in module:
            module += f"declare {function}\n"
    return module


def compile_module(
    tools: Tools, module: str, compiler: str, folder: Path, ptx_level: str = ""
) -> Path:
    if ptx_level:
        source = ptx.write(tools, module, ptx_level, folder)
    else:
        source = folder / "device.ll"
        source.write_text(module)
    return compile_kernel(compiler.split(), source, call=partial(tools.run, "compiler"))


def simulate(
    tools: Tools,
    code: Path,
    kernel: str,
    grid: int,
    block: int,
    arguments: Sequence[Argument],
    shuffle: int = 0,
) -> bytes:
    """Returns what the kernel leaves in its one output."""
    options = [f"--max-instructions={MOST_INSTRUCTIONS}"]
    options += [f"--shuffle={shuffle}"] if shuffle else []
    call = partial(tools.run, "simulator")
    return run_kernel(code, kernel, grid, block, arguments, options, call=call).outputs[0].tobytes()


def run(tools: Tools, code: Path, kernel: str, threads: int, shuffle: int) -> bytes:
    arguments: list[Argument] = [
        In(np.frombuffer(launch.input_data(), np.uint8)),
        Out(np.zeros(launch.output_bytes(threads), np.uint8)),
        *(f"u{value.type.bits}:{number}" for value, number in launch.SCALARS.items()),
    ]
    return simulate(tools, code, kernel, launch.BLOCKS, threads, arguments, shuffle)
