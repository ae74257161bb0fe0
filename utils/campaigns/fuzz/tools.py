"""Finds and runs the programs of a build tree."""

import os
import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from build_tree import BuildTree

# The host's tools need a fraction of this, but on a rare kernel they never end.
HOST_SECONDS = 3
DEVICE_SECONDS = 30


class Failure(Exception):
    """A stage went wrong: the host, the compiler, the simulator, or the comparison."""

    def __init__(self, stage: str, message: str) -> None:
        super().__init__(stage, message)
        self.stage, self.message = stage, message

    def __str__(self) -> str:
        return f"{self.stage}: {self.message}"

    @property
    def kind(self) -> str:
        """What stays the same while a failing kernel shrinks."""
        cause = re.sub(r".*(lane \d+|in (function|kernel) \S+):? ", "", self.message)
        words = re.findall(r"\b[A-Za-z]{3,}\b", cause)
        return " ".join([self.stage, *([] if self.stage == "result" else words[:7])])


def first_complaint(stderr: str, status: int) -> str:
    """One line that tells this failure from others."""
    complaint = r"^.*(Assertion|UNREACHABLE|Bad machine code|error:|ERROR:).*$"
    if said := re.search(complaint, stderr, re.M):
        return said[0][:300]
    passes = re.findall(r"Running pass ['\"](.*?)['\"]", stderr)
    return f"ended with status {status}" + (f" in {passes[-1]}" if passes else "")


class Tools:
    def __init__(self, build: Path, cpu_seconds: int | None = None) -> None:
        self.tree = BuildTree(build)
        self.cpu_seconds = cpu_seconds
        folders = [str(self.tree.tools), self.tree.setting("llvm_tools_dir")]
        self.environment = {
            **os.environ,
            "PATH": os.pathsep.join([*folders, os.environ["PATH"]]),
            "LLVM_DISABLE_SYMBOLIZATION": "1",
        }

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="fuzz-", dir=self.tree.path) as name:
            yield Path(name)

    def run(self, stage: str, *command: str | Path) -> bytes:
        """Returns the standard output. A busy machine does not make the limit any tighter."""
        pipe = subprocess.PIPE
        limit = self.cpu_seconds or (HOST_SECONDS if stage == "host" else DEVICE_SECONDS)
        with subprocess.Popen(command, stdout=pipe, stderr=pipe, env=self.environment) as process:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
            resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
            stdout, stderr = process.communicate()
        if process.returncode != 0:
            said = stderr.decode(errors="replace")
            raise Failure(stage, first_complaint(said, process.returncode))
        return stdout
