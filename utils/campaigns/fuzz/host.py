"""Runs kernels on the host, for the reference results."""

import re
import zlib
from pathlib import Path

from . import launch
from .tools import Tools


def runner(tools: Tools) -> Path:
    """Builds host.c, unless the build tree has it already."""
    source = Path(__file__).with_name("host.c")
    program = tools.tree.path / f"fuzz-host-{zlib.crc32(source.read_bytes()):08x}"
    if not program.exists():
        with tools.scratch() as folder:
            # Kernels find the built-ins and the runtime libraries in this program.
            libraries = ["-rdynamic", "-Wl,--no-as-needed", "-lm", "-lgcc_s"]
            tools.run("host", "clang", "-O1", source, *libraries, "-o", folder / "host")
            (folder / "host").replace(program)
    return program


def for_host(module: str) -> str:
    """The host ignores address spaces, so little has to change."""
    module = module.replace("spir_kernel ", "").replace("@llvm.mygpu.", "@host.")
    return re.sub(r'syncscope\("\w+"\) ', "", module)


def perturbed(module: str) -> str:
    """Gives uninitialized memory other contents than it would happen to have."""
    module = re.sub(
        r"(addrspace\(3\) global \[(\d+) x i8\]) undef",
        lambda found: f'{found[1]} c"{"Z" * int(found[2])}"',
        module,
    )
    return re.sub(
        r"(%\S+) = alloca \[(\d+) x i8\], align.*",
        r"\g<0>\n  call void @llvm.memset(ptr \1, i8 90, i32 \2, i1 false)",
        module,
    )


def run(
    tools: Tools, module: str, kernels: dict[str, int], lanes: int, second_opinion: bool = False
) -> dict[str, bytes]:
    """The output of each kernel, given the threads of its blocks and the lanes of a warp.

    A second opinion changes all that a defined kernel cannot depend on: the optimization level,
    the order of threads, and uninitialized memory.
    """
    sizes = {name: launch.output_bytes(threads) for name, threads in kernels.items()}
    with tools.scratch() as folder:
        source, code, library = folder / "host.ll", folder / "host.o", folder / "host.so"
        source.write_text(for_host(perturbed(module) if second_opinion else module))
        (folder / "input").write_bytes(launch.input_data())
        if second_opinion:
            tools.run("host", "opt", "-O3", "-S", source, "-o", source)
        options = ["-O2" if second_opinion else "-O0", "-relocation-model=pic", "-filetype=obj"]
        tools.run("host", "llc", *options, source, "-o", code)
        tools.run("host", "ld", "-shared", code, "-o", library)
        words: list[object] = [int(second_opinion), lanes, launch.BLOCKS, *launch.SCALARS.values()]
        for name, threads in kernels.items():
            words += [name, threads, sizes[name]]
        data = tools.run("host", runner(tools), library, folder / "input", *map(str, words))
    outputs = {}
    for name, size in sizes.items():
        outputs[name], data = data[:size], data[size:]
    return outputs
