#!/usr/bin/python3
"""Times the linking of 100 objects and of 1,000, each of which calls into the one before it."""

import argparse
import subprocess
import tempfile
import timeit
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = """
int step_LAST(global int *, int);
constant int table_THIS[] = {1, 2, 3, 5, 8, 13, 21, 34};
int step_THIS(global int *p, int n) {
  for (int i = 0; i < n; ++i) p[i] = p[p[i]] * table_THIS[i % 8] / n;
  return step_LAST(p, n - 1) + 1;
}
int unused_THIS(int n) { return n * n; }
kernel void kernel_THIS(global int *p) { *p = step_THIS(p, get_global_id(0)); }
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a build tree or prefix")
    parser.add_argument("--runs", type=int, default=10)
    options = parser.parse_args()
    compiler = options.build.resolve() / "bin/mygpu-cc"

    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str) -> None:
            subprocess.run([compiler, *words], cwd=folder, check=True)

        Path(folder, "part.cl").write_text(SOURCE)
        Path(folder, "0.cl").write_text("int step_0000(global int *p, int n) { return n; }")
        run("-c", "-g", "part.cl", "0.cl")
        # The others differ from it only in their names.
        model = Path(folder, "part.o").read_bytes()
        for number in range(1, 1000):
            renamed = model.replace(b"THIS", b"%04d" % number)
            renamed = renamed.replace(b"LAST", b"%04d" % (number - 1))
            Path(folder, f"{number}.o").write_bytes(renamed)

        def measure(count: int) -> float:
            words = [*(f"{number}.o" for number in range(count)), "-o", "all.mgo"]
            return min(timeit.repeat(lambda: run(*words), number=1, repeat=options.runs))

        times = {count: measure(count) for count in (1, 100, 1000)}
    for count, seconds in times.items():
        print(f"{count:5} objects {1000 * seconds:6.0f} ms")
    net = (times[1000] - times[1]) / (times[100] - times[1])
    print(f"1,000 take {times[1000] / times[100]:.1f} times as long as 100", end="")
    print(f", or {net:.1f} without the time for one")


if __name__ == "__main__":
    main()
