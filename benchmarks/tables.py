"""The tables of figures. Each is Markdown that also lines up on a terminal."""

import tempfile
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import geometric_mean

import peers
from kernel_runner import Report
from launch import UNTUNED
from processes import call
from suite import Benchmark
from switches import SWITCHES, SWITCHES_WHEN_CAPPED

DRAM_BOUND = 0.8  # no schedule can much help a baseline that keeps DRAM busier than this
OTHER_PROCESSORS = "mg10", "mg16", "mg64"
FEWEST_REGISTERS = 16  # that mygpu-cc accepts as a cap

Cell = str | int | float | None
Row = dict[str, Cell]


def show(cell: Cell, digits: int) -> str:
    if isinstance(cell, str):
        return cell
    return "" if cell is None else f"{cell:,}" if isinstance(cell, int) else f"{cell:.{digits}f}"


def render(rows: Sequence[Row], digits: int = 2) -> str:
    """A column is left out if it has nothing in it. Numbers go to the right."""
    columns = []
    for title in dict.fromkeys(title for row in rows for title in row):
        cells = [row.get(title) for row in rows]
        if all(cell is None for cell in cells):
            continue
        texts = [title, *(show(cell, digits) for cell in cells)]
        width = max(3, *map(len, texts))
        is_text = any(isinstance(cell, str) for cell in cells)
        texts.insert(1, "-" * width if is_text else "-" * (width - 1) + ":")
        columns.append([text.ljust(width) if is_text else text.rjust(width) for text in texts])
    return "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))


def summarize(
    name: str, rows: Sequence[Row], titles: Sequence[str], how: Callable[[list[float]], float]
) -> Row:
    """A row that applies `how` to some columns. Whole numbers stay whole."""
    summary: Row = {"Kernel": name}
    for title in titles:
        if values := [cell for row in rows if isinstance(cell := row.get(title), int | float)]:
            summary[title] = round(how(values)) if isinstance(values[0], int) else how(values)
    return summary


def is_dram_bound(baseline: Report) -> bool:
    return bool(baseline.dram_bytes >= DRAM_BOUND * baseline.cycles * baseline.peak["dram_bytes"])


def processors(suite: Sequence[Benchmark]) -> str:
    """The gain on each, for the kernels that DRAM does not bound there."""
    rows: list[Row] = []
    for benchmark in (each for each in suite if not each.case.uses_matrix_unit):
        row: Row = {}
        for name in OTHER_PROCESSORS:
            baseline = benchmark.run(f"-mcpu={name}", *UNTUNED)
            gain = baseline.cycles / benchmark.run(f"-mcpu={name}").cycles
            row[name] = None if is_dram_bound(baseline) else gain
        if any(row.values()):
            rows.append({"Kernel": benchmark.name, **row})
    return render([*rows, summarize("Geometric mean", rows, OTHER_PROCESSORS, geometric_mean)])


def cycles(suite: Sequence[Benchmark]) -> str:
    rows: list[Row] = []
    steerable = []
    for benchmark in suite:
        ours, baseline = benchmark.run(), benchmark.baseline()
        rows.append(
            {
                "Kernel": benchmark.name,
                "Baseline": baseline.cycles,
                "Cycles": ours.cycles,
                "Gain": baseline.cycles / ours.cycles,
                "Of limit": benchmark.limit() / ours.cycles,
                "Bound": ours.bound_resource,
                "Busy": ours.bound_cycles / ours.cycles,
            }
        )
        if not is_dram_bound(baseline):
            steerable.append(rows[-1])

    titles = "Baseline", "Cycles", "Gain", "Busy"
    means = [summarize("Geometric mean", rows, titles, geometric_mean)]
    if steerable:
        name = f"The {len(steerable)} not DRAM-bound"
        means.append(summarize(name, steerable, titles, geometric_mean))
    return render([*rows, *means])


def peers_of(benchmark: Benchmark) -> dict[str, peers.Figures]:
    """Those that are installed. Neither can compile our matrix built-in."""
    measures = (
        ("ptxas", peers.NVIDIA, peers.measure_ptxas),
        ("AMDGPU", peers.AMDGPU, peers.measure_amdgpu),
    )
    return {
        name: measure(benchmark.source)
        for name, peer, measure in measures
        if peer.is_installed() and not benchmark.case.uses_matrix_unit
    }


def registers(suite: Sequence[Benchmark]) -> str:
    rows: list[Row] = []
    for benchmark in suite:
        ours, theirs = benchmark.run(), peers_of(benchmark)
        row: Row = {
            "Kernel": benchmark.name,
            "Baseline": benchmark.baseline().registers,
            "Registers": ours.registers,
            "Spilled": ours.spill_bytes,
            "Warps": ours.warps_per_sm,
            **{name: figures.registers for name, figures in theirs.items()},
        }
        if "ptxas" in theirs:
            cap = max(theirs["ptxas"].registers, FEWEST_REGISTERS)
            capped = benchmark.run(f"--max-registers={cap}")
            row |= {"Capped: spilled": capped.spill_bytes, "Slowdown": capped.cycles / ours.cycles}
        rows.append(row)
    return render(rows)


def compile_time(suite: Sequence[Benchmark]) -> str:
    rows: list[Row] = []
    for benchmark in suite:
        if benchmark.case.uses_matrix_unit:
            continue  # The totals must be of the same kernels.
        driver: peers.Command = benchmark.tools / "mygpu-cc", "-O3", *benchmark.flags
        # The bitcode holds what the other flags did.
        options = [word for flag, word in pairwise(benchmark.flags) if flag == "-mllvm"]
        options += [flag for flag in benchmark.flags if flag.startswith("-mcpu=")]
        llc: peers.Command = benchmark.tools / "llc-mygpu", "-O3", *options
        theirs = peers_of(benchmark)
        with tempfile.TemporaryDirectory() as folder:
            bitcode = Path(folder, "kernel.bc")
            call(*driver, "-emit-llvm", benchmark.source, "-o", bitcode)
            seconds: dict[str, float | None] = {
                "Baseline": peers.seconds_in_llc((*llc, UNTUNED[1]), bitcode),
                "llc": peers.seconds_in_llc(llc, bitcode),
                **{name: figures.back_end_seconds for name, figures in theirs.items()},
                "From source": peers.seconds_to_compile(driver, benchmark.source),
                **{f"{name} from source": t.source_seconds for name, t in theirs.items()},
            }
        times = {title: round(1000 * s) for title, s in seconds.items() if s is not None}
        rows.append({"Kernel": benchmark.name, **times})
    if not rows:
        return "No kernel was timed."
    return render([*rows, summarize("Total", rows, list(rows[0]), sum)])


def tight_cap(benchmark: Benchmark) -> str:
    return f"--max-registers={max(24, benchmark.run().registers // 2)}"


def worth(suite: Sequence[Benchmark]) -> str:
    rows: list[Row] = []
    for name, switch in (SWITCHES | SWITCHES_WHEN_CAPPED).items():
        is_capped = name in SWITCHES_WHEN_CAPPED
        on = {b.name: [tight_cap(b)] * is_capped for b in suite}
        off = {kernel: [*flags, "-mllvm", switch] for kernel, flags in on.items()}
        gains = {b.name: b.run(*off[b.name]).cycles / b.run(*on[b.name]).cycles for b in suite}
        best, worst = (choose(gains, key=gains.__getitem__) for choose in (max, min))
        rows.append(
            {
                "Optimization": name + ", capped" * is_capped,
                "Switch": f"`{switch}`",
                "Changes": sum(b.code(*off[b.name]) != b.code(*on[b.name]) for b in suite),
                "Mean": f"{geometric_mean(gains.values()):.3f}",
                "Best": f"{gains[best]:.3f} {best}" if gains[best] > 1 else "none",
                "Worst": f"{gains[worst]:.3f} {worst}" if gains[worst] < 1 else "none",
            }
        )
    return render(rows)


def regret(suite: Sequence[Benchmark]) -> str:
    """What a search gains over the compiler's own choices."""
    rows: list[Row] = []
    for benchmark in suite:
        search = benchmark.search().search
        rows.append(
            {
                "Kernel": benchmark.name,
                "Best": search["best_cycles"],
                "Regret": search["default_cycles"] / search["best_cycles"],
                "Trials": len(search["trials"]),
                "Choice": search["choice"],
            }
        )
    mean = summarize("Geometric mean", rows, ("Best", "Regret"), geometric_mean)
    return render([*rows, mean], digits=3)
