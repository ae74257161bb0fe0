"""Makes, prints and compares .npy files for RUN lines, where it is `%npy`.

    %npy make FILE EXPRESSION [FILE EXPRESSION]...
    %npy print [--hex] [--per-line N] FILE...
    %npy check [--rtol R] [--atol A] FILE EXPRESSION [NAME=FILE]...

An expression is Python with NumPy's names in scope, such as
`arange(64, dtype=float32)`, and `rng`, a generator with a fixed seed. In
`check`, each NAME stands for the array in its file. `print` writes one line
for each file, or for each N elements.
"""

import argparse
import sys
from typing import Any

import numpy as np


def evaluate(expression: str, names: dict[str, Any]) -> np.ndarray:
    return np.asarray(eval(expression, {**vars(np), "np": np, **names}))


def make(options: argparse.Namespace) -> None:
    names = {"rng": np.random.default_rng(1)}
    for path, expression in zip(options.pairs[::2], options.pairs[1::2], strict=True):
        with open(path, "wb") as file:
            np.save(file, evaluate(expression, names))


def show(options: argparse.Namespace) -> None:
    for path in options.files:
        array = np.load(path).ravel()
        size = array.itemsize
        if options.hex:
            words = [f"{bits:0{2 * size}x}" for bits in array.view(f"u{size}").tolist()]
        else:
            words = [str(element) for element in array]
        step = options.per_line or max(len(words), 1)
        for start in range(0, len(words), step):
            print(*words[start : start + step])


def check(options: argparse.Namespace) -> None:
    pairs = (binding.split("=", 1) for binding in options.bindings)
    wanted = evaluate(options.expression, {name: np.load(path) for name, path in pairs})
    got = np.load(options.file).ravel()
    wanted = np.broadcast_to(wanted.ravel(), got.shape)
    if got.dtype.kind == "f":
        same = np.isclose(got, wanted, options.rtol, options.atol, equal_nan=True)
    else:
        same = got == wanted
    if not same.all():
        at = int(np.argmin(same))
        wrong = np.count_nonzero(~same)
        sys.exit(f"{options.file}[{at}] is {got[at]}, not {wanted[at]} ({wrong} wrong)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("make")
    command.add_argument("pairs", nargs="+")
    command.set_defaults(run=make)

    command = commands.add_parser("print")
    command.add_argument("--hex", action="store_true")
    command.add_argument("--per-line", type=int)
    command.add_argument("files", nargs="+")
    command.set_defaults(run=show)

    command = commands.add_parser("check")
    command.add_argument("--rtol", type=float, default=0.0)
    command.add_argument("--atol", type=float, default=0.0)
    command.add_argument("file")
    command.add_argument("expression")
    command.add_argument("bindings", nargs="*")
    command.set_defaults(run=check)

    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
