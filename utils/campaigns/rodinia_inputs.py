"""Small inputs for Rodinia's programs. The suite's own are a separate download, and large."""

import struct
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.random import Generator

Files = dict[str, str | bytes]


def lines(*rows: Iterable[object]) -> str:
    return "".join(f"{value}\n" for row in rows for value in row)


def keys(rng: Generator) -> Files:
    return {"keys": lines([5000], rng.permutation(5000)), "commands": "j 50 100\nk 200\n"}


def graph(rng: Generator) -> Files:
    nodes, degree = 4096, 3
    starts = [f"{node * degree} {degree}" for node in range(nodes)]
    edges = [f"{target} 1" for target in rng.integers(nodes, size=nodes * degree)]
    return {"graph": lines([nodes], starts, [0, len(edges)], edges)}


def mesh(_: Generator) -> Files:
    """A ring of cells. Each has a wall, which the file calls 0, and an open side, -1."""
    size = 384
    cells = [
        f"1 {(i + 1) % size + 1} 1 0 0 {(i - 1) % size + 1} -1 0 0 "
        f"0 0 {0.5 + i / size} 0 -1 0 {-0.5 - i / size} 0"
        for i in range(size)
    ]
    return {"mesh": lines([size], cells)}


def picture(rng: Generator) -> Files:
    # So little contrast that the transform's result fits a byte.
    return {"gray": rng.integers(112, 144, 192 * 192, np.uint8).tobytes()}


def video(rng: Generator) -> Files:
    """An AVI file of two gray frames, the second a shift of the first."""

    def chunk(tag: bytes, *parts: bytes) -> bytes:
        return tag + struct.pack("<I", sum(map(len, parts))) + b"".join(parts)

    height, width = 656, 744
    first = rng.integers(256, size=(height, width), dtype=np.uint8)
    frames = [chunk(b"00db", np.roll(first, (i, 2 * i), (0, 1)).tobytes()) for i in range(2)]
    stream = chunk(b"strh", b"vidsDIB ", struct.pack("<12I", 0, 0, 0, 1, 30, 0, 2, *[0] * 5))
    bitmap = chunk(b"strf", struct.pack("<3I2H6I", 40, width, height, 1, 8, *[0] * 6))
    index = [
        b"00db" + struct.pack("<3I", 16, 4 + i * len(frame), first.size)
        for i, frame in enumerate(frames)
    ]
    header = chunk(b"LIST", b"hdrl", chunk(b"LIST", b"strl", stream, bitmap))
    body = chunk(b"LIST", b"movi", *frames) + chunk(b"idx1", *index)
    return {"video.avi": chunk(b"RIFF", b"AVI ", header, body)}


def chip(size: int) -> Callable[[Generator], Files]:
    return lambda rng: {
        "temp": lines(rng.uniform(320, 345, size)),
        "power": lines(rng.uniform(0, 0.002, size)),
    }


def text(rng: Generator) -> Files:
    return {"text": rng.geometric(0.5, 1 << 16).astype(np.uint8).tobytes()}


def cell(rng: Generator) -> Files:
    return {"y.txt": lines(rng.uniform(0.01, 0.1, 91)), "params.txt": lines([1000], [1] * 17)}


def scan(rng: Generator) -> Files:
    return {"image.pgm": "P2\n458 502\n255\n" + lines(rng.integers(30, 220, 502 * 458))}


MAKERS: dict[str, Callable[[Generator], Files]] = {
    "b+tree": keys,
    "bfs": graph,
    "cfd": mesh,
    "dwt2d": picture,
    "heartwall": video,
    "hotspot": chip(64 * 64),
    "hotspot3D": chip(64 * 64 * 4),
    "huffman": text,
    "myocyte": cell,
    "srad": scan,
}


def write_inputs(program: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    files = MAKERS[program](np.random.default_rng(1)) if program in MAKERS else {}
    for name, contents in files.items():
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
