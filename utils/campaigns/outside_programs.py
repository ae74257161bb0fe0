"""What the campaigns that build and run other people's programs have in common."""

import argparse
import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from build_tree import BuildTree
from processes import Word, call_logged

# Events then measure nothing, but the simulator is three times as fast.
UNTIMED = {"MYGPU_TIMING": os.environ.get("MYGPU_TIMING", "0")}
FINDING = re.compile(r"mygpu-check: (?!note|warning|error)(\w+): ")


class Verdict(Exception):
    """Ends a trial early, with its result."""


@dataclass
class Trial:
    """One program. It has a folder of its own, so that several can be built at once."""

    name: str
    source: Path
    root: Path
    build: BuildTree
    seconds: int
    check: bool

    def copy(self, part: Word) -> Path:
        """Copies a folder of the source to the same place under the root."""
        return Path(shutil.copytree(self.source / part, self.root / part, symlinks=True))

    def attempt(
        self, step: str, command: Sequence[Word], folder: Path, variables: Mapping[str, str] = {}
    ) -> tuple[int, str]:
        """Returns the status and the output. Only the step `run` has a limit on its time."""
        limit = self.seconds if step == "run" else None
        log = self.root / f"{step}.log"
        if self.check and step == "run":
            command = [self.build.tools / "mygpu-check", *command]
        status, output = call_logged(command, log, folder, {**UNTIMED, **variables}, limit)
        if kinds := sorted(set(FINDING.findall(output))):
            raise Verdict(f"reported: {', '.join(kinds)}")
        if status is None:
            raise Verdict("out of time")
        return status, output

    def require(
        self, step: str, command: Sequence[Word], folder: Path, variables: Mapping[str, str] = {}
    ) -> str:
        """The same for a step that must succeed."""
        status, output = self.attempt(step, command, folder, variables)
        if status:
            raise Verdict("fail")
        return output


def on_path(*toolkits: Path) -> dict[str, str]:
    """The variables of a user who has chosen these toolkits."""
    return {"PATH": "".join(f"{toolkit}/bin:" for toolkit in toolkits) + os.environ["PATH"]}


def run_campaign(
    description: str,
    landmark: str,
    list_names: Callable[[Path], Iterable[str]],
    try_program: Callable[[Trial], str],
    reasons: Mapping[str, str],
) -> int:
    """Reads the command line, and returns the status. `reasons` excuses the known failures."""
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("folder", type=Path, help=f"the folder that holds {landmark}")
    add("--only", default="", metavar="REGEX", help="the names to try")
    add("--seconds", type=int, default=120, help="the time that each may run")
    add("--check", action="store_true", help="run each under mygpu-check")
    add("--strict", action="store_true", help="anything but a pass gives status 1")
    add("--build", type=BuildTree, default=BuildTree(), help="the build tree")
    arguments = parser.parse_args()
    source = arguments.folder.resolve()
    if not (source / landmark).is_dir():
        parser.error(f"{arguments.folder} has no folder {landmark}")
    try:
        wanted = re.compile(arguments.only)
    except re.error as error:
        parser.error(f"--only: {error}")

    counts: Counter[str] = Counter()
    for name in filter(wanted.search, list_names(source)):
        root = arguments.build.path / parser.prog / name
        shutil.rmtree(root, ignore_errors=True)
        root.mkdir(parents=True)
        try:
            trial = Trial(name, source, root, arguments.build, arguments.seconds, arguments.check)
            result = try_program(trial)
        except Verdict as verdict:
            result = str(verdict)
        reason = reasons.get(name) if result == "fail" else None
        result = "left out" if reason else result
        counts[result] += 1
        note = f"; see {root}/*.log" if result == "fail" else f"; {reason}" if reason else ""
        print(f"{name}: {result}{note}", flush=True)
    if not counts:
        parser.error("no program matches")
    print("\n" + ", ".join(f"{count} {result}" for result, count in counts.most_common()))
    return int(set(counts) != {"pass"} if arguments.strict else "fail" in counts)
