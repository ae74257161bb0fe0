"""Runs a kernel in every way that it can be compiled, and IR on the host.

IR that runs on both defines `void @lane(i32 %id, ptr %in, ptr %out)`, which is
called once for each thread. Launching is shared with the benchmarks.
"""

import ctypes
import sys
import tempfile
from pathlib import Path

from kernel_runner import In, Out
from processes import Failure, call

sys.path.append(str(Path(__file__).resolve().parents[3] / "benchmarks"))

from case import Case
from launch import UNTUNED, launch

__all__ = ["Case", "lane_case", "run_everywhere", "run_on_host"]

BLOCK = 64
MODES_OF_32_LANES = [
    ["-O0"],
    ["-O0", "-mcpu=mg10", "--max-registers=16"],
    ["-O3"],
    ["-O3", "-mcpu=mg10"],
    ["-O3", "--max-registers=16"],
    ["-O1", *UNTUNED],
]
MODES = [
    *MODES_OF_32_LANES,
    ["-O2", "-mcpu=mg16", "--max-registers=16"],
    ["-O3", "-mcpu=mg64"],
]
KERNEL = """
define spir_kernel void @"NAME"(ptr %in, ptr %out) {
  %block = call i32 @llvm.mygpu.block.id.x()
  %size = call i32 @llvm.mygpu.block.size.x()
  %thread = call i32 @llvm.mygpu.thread.id.x()
  %first = mul i32 %block, %size
  %id = add i32 %first, %thread
  call void @lane(i32 %id, ptr %in, ptr %out)
  ret void
}
declare i32 @llvm.mygpu.block.id.x()
declare i32 @llvm.mygpu.block.size.x()
declare i32 @llvm.mygpu.thread.id.x()
"""


def run_on_host(source, threads, data, initial):
    """What @lane leaves in a buffer that held `initial`."""
    output = initial.copy()
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "lane.so")
        flags = "-O0", "-w", "-shared", "-fPIC", "-rtlib=compiler-rt"
        call("clang", *flags, source, "-lm", "-o", library)
        lane = ctypes.CDLL(str(library)).lane
    lane.argtypes = [ctypes.c_uint32, ctypes.c_void_p, ctypes.c_void_p]
    for thread in range(threads):
        lane(thread, data.ctypes.data, output.ctypes.data)
    return output


def lane_case(threads, data, initial, wanted):
    assert threads % BLOCK == 0
    return Case((threads // BLOCK,), (BLOCK,), [In(data), Out(initial)], lambda: wanted)


def run_everywhere(source, case, modes=MODES, **options):
    """Exits with a message if any mode fails. The kernel has its file's name."""
    failures = []
    with tempfile.TemporaryDirectory() as folder:
        if source.suffix == ".ll" and "@lane(" in (text := source.read_text()):
            source = Path(folder, source.name)
            source.write_text(text + KERNEL.replace("NAME", source.stem))
        for mode in modes:
            flags = [*mode, "-mllvm", "-verify-machineinstrs"]
            try:
                launch(source, case, Path(), flags, timed=False, **options)
            except Failure as failure:
                failures.append(f"with {' '.join(mode)}: {failure}")
    if failures:
        sys.exit("\n".join(failures))
