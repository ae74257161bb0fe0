"""Runs a program under the debugger, and reads what that prints."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import numpy
from processes import Failure, call

from .program import THREADS, WORDS_OF_DATA, Program

UNKNOWN = "<optimized out>"


@dataclass(frozen=True)
class Instruction:
    offset: int
    line: int
    text: str

    def __str__(self) -> str:
        return f"line {self.line}, at {self.offset:#x}: {self.text}"

    @property
    def is_mark(self) -> bool:
        return bool(re.search(r"\b(atom|red)", self.text))

    @property
    def may_store(self) -> bool:
        return bool(re.search(r"\b(stp?\.|call)", self.text))


@dataclass
class Stop:
    at: Instruction
    #: By the name of the variable and the number of a scalar in it.
    values: dict[tuple[str, int], str] = field(default_factory=dict)
    #: The variables that are unknown, at least in part.
    unknown: set[str] = field(default_factory=set)
    #: Those whose lifetime does not include the line. They may hold anything.
    unset: set[str] = field(default_factory=set)

    def add(self, name: str, text: str, is_set: bool) -> None:
        if not is_set:
            self.unset.add(name)
        for number, part in enumerate(re.sub(r"'.+?'|[{}]", "", text).split(", ")):
            if UNKNOWN in part:
                self.unknown.add(name)
            else:
                self.values[name, number] = part.strip()


def disassemble(tools: Path, code: Path) -> list[Instruction]:
    found, line = [], 0
    for row in call(tools / "llvm-objdump-mygpu", "-dl", "--no-show-raw-insn", code).splitlines():
        if place := re.fullmatch(r"; .*:(\d+)", row):
            line = int(place[1])
        elif instruction := re.fullmatch(r" +([0-9a-f]+):\s+(.*)", row):
            found.append(Instruction(int(instruction[1], 16), line, instruction[2]))
    return found


def write_script(places: list[Instruction], thread: int) -> str:
    show, lines = ["info args", "info locals"], []
    for number, place in enumerate(places):
        lines += [f"break *{place.offset} if threadIdx.x == {thread}", "commands"]
        lines += [f"echo stop {number}", *show, *(["up", *show] if place.is_mark else [])]
        lines += ["continue", "end"]
    return "\n".join([*lines, "run", ""])


def run_script(tools: Path, code: Path, script: str) -> str:
    path = code.with_suffix(".gdb")
    path.write_text(script)
    buffers = [f"in:{code.with_name(name)}" for name in ("counts.npy", "data.npy")]
    launch = ["--grid=1", f"--block={THREADS}", *buffers, "u32:2654435769", "u64:81985529216486895"]
    try:
        return call(tools / "mygpu-run", "--debug", "-x", path, code, "k", *launch)
    except Failure as failure:
        # In the kernel's own frame, "up" fails and the script goes on.
        errors = re.findall(r"error: (?!.*no such frame|not all of).*", str(failure))
        if errors or "The kernel has ended" not in str(failure):
            raise Failure(errors[0] if errors else "the kernel did not end") from None
        return str(failure)


def observe(
    tools: Path, code: Path, program: Program, places: list[Instruction], thread: int
) -> list[Stop]:
    """What the debugger shows each time that the thread comes to one of the places."""
    stops: list[Stop] = []
    line = 0
    for row in run_script(tools, code, write_script(places, thread)).splitlines():
        if frame := re.match(r"(?:#1 +)?\w+ \(.*\) at (?:.*\.cl:(\d+))?", row):
            line = int(frame[1] or 0)
        elif start := re.fullmatch(r"stop (\d+)", row):
            stops.append(Stop(places[int(start[1])]))
        elif shown := re.fullmatch(r"(v\d+) = (.*)", row):
            stops[-1].add(shown[1], shown[2], is_set=line in program.lifetimes[shown[1]])
    return stops


def write_inputs(folder: Path, seed: int) -> None:
    data = numpy.random.default_rng(seed).integers(1 << 32, size=WORDS_OF_DATA, dtype="u4")
    numpy.save(folder / "data.npy", data)
    numpy.save(folder / "counts.npy", numpy.zeros(2 * THREADS, "u4"))
