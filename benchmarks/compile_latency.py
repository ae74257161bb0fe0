#!/usr/bin/python3
"""Times the compilation of one small OpenCL kernel, by the C API and by mygpu-cc."""

import argparse
import ctypes
import subprocess
import timeit
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = (ROOT / "benchmarks/kernels/saxpy.cl").read_bytes()
OPENCL = 1


class Input(ctypes.Structure):
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("language", ctypes.c_uint32),
        ("name", ctypes.c_char_p),
        ("data", ctypes.c_char_p),
        ("size", ctypes.c_size_t),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a build tree or prefix")
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    kit = ctypes.CDLL(str(options.build.resolve() / "lib/libMyGPUKit.so"))

    def by_library() -> None:
        source = Input(ctypes.sizeof(Input), OPENCL, b"saxpy.cl", SOURCE, len(SOURCE))
        result = ctypes.c_void_p()
        if kit.MyGPUCompile(ctypes.byref(source), ctypes.c_size_t(1), None, ctypes.byref(result)):
            raise SystemExit("error: the kernel does not compile")
        kit.MyGPUDisposeCompilation(result)

    def by_program() -> None:
        command = [options.build / "bin/mygpu-cc", "-xcl", "-", "-o", "-"]
        subprocess.run(command, input=SOURCE, stdout=subprocess.DEVNULL, check=True)

    for name, work, runs in [
        ("MyGPUCompile, the first time", by_library, 1),
        ("MyGPUCompile", by_library, options.runs),
        ("mygpu-cc", by_program, options.runs),
    ]:
        least = min(timeit.repeat(work, number=1, repeat=runs))
        print(f"{name:30}{1000 * least:5.0f} ms")


if __name__ == "__main__":
    main()
