#!/usr/bin/python3
"""Compiles matmul.cl with the stock llc, runs it, and checks it against NumPy.

Each command is printed as it runs, and its files stay in the folder given.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIZE, TILE = 256, 64
HERE = Path(__file__).resolve().parent
FIGURES = {"registers": "registers", "warps_per_sm": "warps per SM", "cycles": "cycles"}


def run(command: str) -> None:
    print("$", command, flush=True)
    if subprocess.run(shlex.split(command), stdout=subprocess.DEVNULL).returncode:
        sys.exit(1)


def measure(name: str, flags: str, expected: NDArray[np.float64]) -> dict[str, int]:
    run(f"llc-mygpu -O3 {flags}-filetype=obj matmul.bc -o {name}.mgo")
    run(
        f"mygpu-run {name}.mgo matmul --grid {SIZE // TILE},{SIZE // TILE} --block 16,16"
        f" --timing --json {name}.json in:a.npy in:b.npy inout:zero.npy:c.npy i32:{SIZE}"
    )
    if not np.allclose(np.load("c.npy"), expected, rtol=1e-5):
        sys.exit("matmul.py: the product is not NumPy's")
    print("The product matches NumPy's.")
    report: dict[str, int] = json.loads(Path(f"{name}.json").read_text())
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not shutil.which("mygpu-cc"):
        sys.exit("matmul.py: put build/bin on PATH first")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "matmul.cl", folder)
    os.chdir(folder)

    a, b = np.random.default_rng(0).random((2, SIZE, SIZE), np.float32)
    for name, array in {"a": a, "b": b, "zero": np.zeros_like(a)}.items():
        np.save(name, array)
    expected = a.astype(np.float64) @ b

    run("mygpu-cc -O3 -emit-llvm matmul.cl -o matmul.bc")
    untuned = measure("untuned", "-mygpu-tuning=false ", expected)
    tuned = measure("tuned", "", expected)

    print(f"\n{'':14}{'untuned':>10}{'tuned':>10}")
    for key, label in FIGURES.items():
        print(f"{label:14}{untuned[key]:10}{tuned[key]:10}")


if __name__ == "__main__":
    main()
