#!/usr/bin/python3
"""Sweeps two of a processor's figures over some benchmarks, and plots their cycles.

Each kernel is compiled for each pair of values, and its results are checked.
docs/how-to/exploring.md has an example.
"""

import argparse
import json
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "utils/dev"))

from build_tree import DEFAULT_TOOLS
from processes import Failure
from roofline import GRID, INK, line, text
from suite import CASES, Benchmark

USUAL_KERNELS = ["black_scholes", "flux_f64", "gemm_int8"]
# One panel, and the plot inside it.
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 260, 230, 50, 240, 30, 180
PANELS_IN_ROW, LEGEND_HEIGHT = 3, 30
COLORS = ["#1f63b5", "#d1600f", "#2a8a4a", "#8a3fa8", "#b52a3a", "#666"]

# One kernel's cycles: a list for each line, with an entry for each value along x.
Cycles = list[list[int]]


@dataclass(frozen=True)
class Axis:
    figure: str
    values: list[int]

    @staticmethod
    def parse(word: str) -> "Axis":
        figure, _, values = word.partition("=")
        try:
            return Axis(figure, sorted({int(value) for value in values.split(",")}))
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"expected FIGURE=N,N,..., not '{word}'") from error


def measure(benchmark: Benchmark, figures: dict[str, int], folder: Path) -> int:
    """The object names its figures, so the simulator needs no file."""
    file = folder / ("_".join(map(str, figures.values())) + ".json")
    file.write_text(json.dumps(figures))
    try:
        return benchmark.run(f"--figures={file}").cycles
    except Failure as failure:
        raise Failure(f"with {json.dumps(figures)}: {failure}") from failure


def sweep(benchmark: Benchmark, x: Axis, lines: Axis) -> Cycles:
    print(f"{benchmark.name}\n{x.figure:>30}", *(f"{value:>9}" for value in x.values))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for other in lines.values:
            points = [{x.figure: value, lines.figure: other} for value in x.values]
            rows.append([measure(benchmark, point, Path(folder)) for point in points])
            print(f"{lines.figure}={other}".rjust(30), *(f"{n:>9}" for n in rows[-1]), flush=True)
    return rows


def panel(name: str, rows: Cycles, x: Axis) -> list[str]:
    """The values along x are evenly spaced, and y starts at zero."""
    most = max(cycles for row in rows for cycles in row)
    step = next(m * 10**e for e in range(20) for m in (1, 2, 5) if 5 * m * 10**e >= most)
    top = -(-most // step) * step

    def place(index: float, cycles: int) -> tuple[float, float]:
        across = (index + 0.5) / len(x.values)
        return LEFT + (RIGHT - LEFT) * across, BOTTOM - (BOTTOM - TOP) * cycles / top

    parts = [text((LEFT + RIGHT) / 2, TOP - 12, name, "middle")]
    parts += [text((LEFT + RIGHT) / 2, BOTTOM + 36, x.figure, "middle")]
    parts += [text(12, (TOP + BOTTOM) / 2, "Thousands of cycles", "middle", -90)]
    for tick in range(0, top + 1, step):
        _, y = place(0, tick)
        parts += [
            line((LEFT, y), (RIGHT, y), GRID),
            text(LEFT - 5, y + 4, f"{tick / 1000:g}", "end"),
        ]
    for index, value in enumerate(x.values):
        parts.append(text(place(index, 0)[0], BOTTOM + 18, str(value), "middle"))
    for row, color in zip(rows, COLORS, strict=False):
        points = [place(index, cycles) for index, cycles in enumerate(row)]
        parts += [line(a, b, color, 2) for a, b in zip(points, points[1:], strict=False)]
        parts += [f'<circle cx="{a:.1f}" cy="{b:.1f}" r="3" fill="{color}"/>' for a, b in points]
    return parts


def draw(results: dict[str, Cycles], x: Axis, lines: Axis) -> str:
    height = HEIGHT * -(-len(results) // PANELS_IN_ROW) + LEGEND_HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH * PANELS_IN_ROW}"'
        f' height="{height}" font-family="sans-serif" font-size="12" fill="{INK}">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(WIDTH - 10, height - 12, lines.figure, "end"),
    ]
    for index, (value, color) in enumerate(zip(lines.values, COLORS, strict=False)):
        left, y = WIDTH + 85 * index, height - 16
        parts += [line((left, y), (left + 20, y), color, 2), text(left + 25, y + 4, str(value))]
    for index, (name, rows) in enumerate(results.items()):
        row, column = divmod(index, PANELS_IN_ROW)
        start = f'<g transform="translate({column * WIDTH} {row * HEIGHT})">'
        parts += [start, *panel(name, rows, x), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("kernels", nargs="*", default=USUAL_KERNELS, help="any of: " + ", ".join(CASES))
    axis = "FIGURE=N,N,..."
    add("--x", type=Axis.parse, metavar=axis, default="DRAMBytesPerCyclePerSM=5,10,20,40")
    add("--lines", type=Axis.parse, metavar=axis, default="Multiprocessors=2,4,8")
    add("--bin", type=Path, default=DEFAULT_TOOLS, help="where the tools are")
    add("--cc", type=shlex.split, default=[], help="as in --cc='-mcpu=mg10'")
    add("--plot", type=Path, metavar="SVG", help="where to draw it; else beside bin/")
    options = parser.parse_args()
    if unknown := [name for name in options.kernels if name not in CASES]:
        parser.error(f"there is no kernel named {unknown[0]}")
    if options.x.figure == options.lines.figure:
        parser.error("--x and --lines must name different figures")
    if len(options.lines.values) > len(COLORS):
        parser.error(f"--lines takes at most {len(COLORS)} values")
    return options


def main() -> None:
    options = parse_options()
    results = {
        name: sweep(Benchmark(name, options.bin, options.cc), options.x, options.lines)
        for name in options.kernels
    }
    picture = options.plot or options.bin.resolve().with_name("sweep.svg")
    picture.write_text(draw(results, options.x, options.lines))
    print(f"The plot is in {picture}")


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"error: {error}")
