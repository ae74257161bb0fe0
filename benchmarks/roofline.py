"""Draws the kernels that do multiply-adds under the machine's limits, as SVG."""

from collections.abc import Sequence
from math import atan2, degrees, log2

from suite import Benchmark

WIDTH, HEIGHT = 720, 480
LEFT, RIGHT, TOP, BOTTOM = 70, 700, 20, 425
# The axes' ends, as powers of two.
X_FROM, X_TO, Y_FROM, Y_TO = -4, 10, 0, 13
INK, GRID, ACCENT = "#333", "#e4e4e4", "#1f63b5"
LABEL_WIDTH, LINE_HEIGHT = 70, 14

Point = tuple[float, float]


def place(intensity: float, rate: float) -> Point:
    return (
        LEFT + (RIGHT - LEFT) * (log2(intensity) - X_FROM) / (X_TO - X_FROM),
        BOTTOM - (BOTTOM - TOP) * (log2(rate) - Y_FROM) / (Y_TO - Y_FROM),
    )


def line(start: Point, end: Point, color: str, width: float = 1) -> str:
    path = "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*start, *end)
    return f'<path d="{path}" stroke="{color}" stroke-width="{width}"/>'


def text(x: float, y: float, words: str, anchor: str = "start", turn: float = 0) -> str:
    where = f"translate({x:.1f} {y:.1f}) rotate({turn:.1f})"
    return f'<text transform="{where}" text-anchor="{anchor}">{words}</text>'


def axes() -> list[str]:
    parts = [
        text((LEFT + RIGHT) / 2, HEIGHT - 14, "Multiply-adds per byte of DRAM traffic", "middle"),
        text(20, (TOP + BOTTOM) / 2, "Multiply-adds per simulated cycle", "middle", -90),
    ]
    for power in range(X_FROM, X_TO + 1, 2):
        x, _ = place(2.0**power, 1)
        label = f"{2**power}" if power >= 0 else f"1/{2**-power}"
        parts += [line((x, TOP), (x, BOTTOM), GRID), text(x, BOTTOM + 18, label, "middle")]
    for power in range(Y_FROM, Y_TO + 1, 2):
        _, y = place(1, 2.0**power)
        parts += [line((LEFT, y), (RIGHT, y), GRID), text(LEFT - 8, y + 4, f"{2**power}", "end")]
    return parts


def roofs(peak: dict[str, int]) -> list[str]:
    bandwidth = peak["dram_bytes"]
    units = {"f32": peak["f32_multiply_adds"], "Matrix unit": peak["matrix_multiply_adds"]}
    parts = []
    for name, rate in units.items():
        if rate:
            x, y = place(rate / bandwidth, rate)
            label = text(RIGHT - 4, y - 7, f"{name}: {rate} a cycle", "end")
            parts += [line((x, y), (RIGHT, y), INK, 2), label]

    highest = max(units.values())
    start, end = place(2.0**X_FROM, 2.0**X_FROM * bandwidth), place(highest / bandwidth, highest)
    slope = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    x, y = place(1, bandwidth)
    label = text(x, y - 8, f"DRAM: {bandwidth} bytes a cycle", "middle", slope)
    return [*parts, line(start, end, INK, 2), label]


def kernels(suite: Sequence[Benchmark]) -> list[str]:
    points = {
        b.name: place(work / b.run().dram_bytes, work / b.run().cycles)
        for b in suite
        if (work := b.case.multiply_adds)
    }
    labels: list[Point] = []
    parts: list[str] = []
    for name, (x, y) in sorted(points.items(), key=lambda item: (item[1][1], -item[1][0])):
        # A label goes below and to the right, and further down until it is clear.
        left, middle = x + 24, y + 8
        taken = [*labels, *(point for point in points.values() if point[0] > left - 8)]
        while any(abs(left - a) < LABEL_WIDTH and abs(middle - b) < LINE_HEIGHT for a, b in taken):
            middle += 2
        labels.append((left, middle))
        parts += [
            line((x, y), (left - 2, middle), ACCENT, 0.5),
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{ACCENT}"/>',
            text(left, middle + 4, name),
        ]
    return parts


def draw(suite: Sequence[Benchmark]) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}"'
            f' font-family="sans-serif" font-size="12" fill="{INK}">',
            '<rect width="100%" height="100%" fill="white"/>',
            *axes(),
            *roofs(suite[0].run().peak),
            *kernels(suite),
            "</svg>\n",
        ]
    )
