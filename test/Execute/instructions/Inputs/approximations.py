"""Holds each approximation to its bound, and prints a checksum of its results."""

import sys
import zlib
from collections.abc import Callable
from pathlib import Path

import harness
import numpy as np

COUNT = 1 << 16

APPROXIMATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "rcp.f32": np.reciprocal,
    "rsq.f32": lambda x: 1 / np.sqrt(x),
    "exp2.f32": np.exp2,
    "log2.f32": np.log2,
    "sin.f32": np.sin,
    "cos.f32": np.cos,
    "rcp.f64": np.reciprocal,
    "rsq.f64": lambda x: 1 / np.sqrt(x),
}


def make_inputs(mnemonic: str) -> np.ndarray:
    """Bit patterns from the whole range, a ramp, the neighbours of 1, and edges."""
    size = int(mnemonic[-2:]) // 8
    kind = np.dtype(f"f{size}")
    scattered = np.arange(COUNT, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    values = (scattered >> np.uint64(64 - 8 * size)).astype(f"u{size}").view(kind)
    reach = 3.140625 if mnemonic[:3] in ("sin", "cos") else 160
    values[: COUNT // 2] = np.arange(-COUNT // 4, COUNT // 4) * (reach * 4 / COUNT)
    values[-512:] = 1 + np.arange(-256, 256) * np.finfo(kind).eps
    limits = np.finfo(kind)
    edges = [0, np.inf, np.nan, np.pi, 128, limits.max, limits.tiny, limits.smallest_subnormal]
    values[:16] = [sign * edge for edge in edges for sign in (1, -1)]
    return values


def check(mnemonic: str, inputs: np.ndarray, got: np.ndarray) -> None:
    exact = APPROXIMATIONS[mnemonic](inputs.astype(np.float64))
    rounded = exact.astype(got.dtype)
    if mnemonic[:3] in ("sin", "cos"):
        bound = np.where(abs(inputs) <= np.float32(np.pi), 2.0**-21, 2)
    elif mnemonic.endswith("f64"):
        bound = abs(exact) * 2.0**-20
    else:
        bound = np.spacing(abs(rounded)).astype(np.float64)
    is_same = (got == rounded) & (np.signbit(got) == np.signbit(rounded))
    is_same |= np.isnan(got) & np.isnan(rounded)
    is_right = is_same | ((abs(got - exact) <= bound) & np.isfinite(exact) & (exact != 0))
    if not is_right.all():
        at = np.argmin(is_right)
        sys.exit(f"{mnemonic} of {inputs[at]!r} gave {got[at]!r}, not {exact[at]!r}")
    if is_same.mean() > 0.99:
        sys.exit(f"{mnemonic} is too close to correctly rounded")


def main() -> None:
    np.seterr(all="ignore")
    inputs = [make_inputs(mnemonic) for mnemonic in APPROXIMATIONS]
    sources = np.zeros((len(inputs), COUNT, 3, 4), np.uint32)
    for words, values in zip(sources, inputs, strict=True):
        words[:, 0].view(values.dtype)[:, 0] = values
    results = harness.run(Path(sys.argv[1]), [f"{m} r20, r8" for m in APPROXIMATIONS], sources)
    for mnemonic, values, words in zip(APPROXIMATIONS, inputs, results, strict=True):
        check(mnemonic, values, words.view(values.dtype)[:, 0])
        print(f"{mnemonic} {zlib.crc32(words.tobytes()):08x}")


if __name__ == "__main__":
    main()
