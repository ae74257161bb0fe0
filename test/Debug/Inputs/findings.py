"""findings.py PROCESSOR KERNEL...: holds the findings for slow.cl against its mended twins.

A kernel's first finding must be what a comment names, on that comment's line. The cycles
at stake must be near what the twin saves.
"""

import sys
from pathlib import Path

import numpy as np
from kernel_runner import In, Out, compile_kernel, run_kernel

SOURCE = Path(__file__).with_name("slow.cl")
# As a share of the slow launch's cycles. More registers change more than the spills.
TOLERANCE, TOLERANCE_OF_SPILLS = 0.1, 0.3
WORDS = 1 << 18

FLOATS = np.zeros(WORDS, np.float32)
# Blocks, threads, and the input.
LAUNCHES = {
    "columns": (32, 256, FLOATS),
    "strided": (64, 256, FLOATS),
    "crowded": (16, 256, FLOATS),
    "hoarding": (512, 64, FLOATS),
    "forking": (32, 256, FLOATS),
    "chasing": (4, 64, np.arange(256, WORDS + 256, dtype=np.int32)),
    "indexed": (32, 256, np.random.default_rng(1).integers(16, size=WORDS, dtype=np.int32)),
}


def main(processor: str, *kernels: str) -> None:
    def build(name: str, *flags: str) -> Path:
        command = ["mygpu-cc", "-O3", "-g", f"--offload-arch={processor}", *flags]
        return compile_kernel(command, SOURCE, Path(f"{name}-{processor}.mgo"))

    codes = build("slow", "-maxrregcount=32"), build("mended", "-DMENDED")
    lines = SOURCE.read_text().splitlines()
    for kernel in kernels or LAUNCHES:
        grid, block, data = LAUNCHES[kernel]
        arguments = [In(data), Out(np.zeros(grid * block, data.dtype))]
        slow, mended = (
            run_kernel(code, kernel, grid, block, arguments, ["--profile"]).report for code in codes
        )
        first = slow["profile"]["findings"][0]
        stake, saved = first["cycles_at_stake"], slow["cycles"] - mended["cycles"]
        print(f"{kernel}: {first['kind']}: {stake} of {slow['cycles']} at stake, {saved} saved")
        print(f"  {first['evidence']}", flush=True)
        assert lines[first["places"][0]["line"] - 1].endswith(f"// {first['kind']}"), first
        tolerance = TOLERANCE_OF_SPILLS if first["kind"] == "spills" else TOLERANCE
        assert abs(stake - saved) <= tolerance * slow["cycles"]
        print("  mended:", [each["kind"] for each in mended["profile"]["findings"]])


if __name__ == "__main__":
    main(*sys.argv[1:])
