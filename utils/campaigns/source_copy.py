"""A copy of the sources, for scripts that change the compiler and then build it."""

import filecmp
import shutil
from collections.abc import Sequence
from pathlib import Path

from build_tree import ROOT
from processes import Failure, call


def refresh(source: str, copy: str) -> None:
    """Leaves an equal file alone, so that the next run rebuilds little."""
    if not Path(copy).exists() or not filecmp.cmp(source, copy, shallow=False):
        shutil.copy(source, copy)


def run(folder: Path, *command: str | Path) -> str:
    # Inside another repository, git would take paths from that one's root.
    return call(*command, folder=folder, variables={"GIT_CEILING_DIRECTORIES": str(folder.parent)})


class SourceCopy:
    """Has a build tree of its own."""

    MARK = ".source-copy"

    def __init__(
        self, folder: Path, jobs: int, cmake_options: Sequence[str] = (), origin: Path = ROOT
    ) -> None:
        self.origin = origin
        self.folder, self.jobs, self.cmake_options = folder.resolve(), jobs, cmake_options
        if not (folder / self.MARK).exists() and folder.exists() and any(folder.iterdir()):
            raise Failure(f"{folder} is neither empty nor an earlier copy")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.MARK).touch()
        self.restore()

    def restore(self) -> None:
        def ignore(parent: str, names: list[str]) -> list[str]:
            patterns = [".git", "build", "build-*"] if Path(parent) == self.origin else []
            unwanted = shutil.ignore_patterns(*patterns)(parent, names)
            return [*unwanted, *(name for name in names if Path(parent, name) == self.folder)]

        # A patch may have added files.
        for top in (path for path in self.folder.iterdir() if not path.match("build*")):
            for file in [path for path in top.rglob("*") if path.is_file()]:
                if not (self.origin / file.relative_to(self.folder)).exists():
                    file.unlink()
        shutil.copytree(
            self.origin, self.folder, ignore=ignore, copy_function=refresh, dirs_exist_ok=True
        )

    def build(self, targets: Sequence[str] = ("llc-mygpu", "mygpu-cc", "mygpu-run")) -> Path:
        """Returns the build tree."""
        run(self.folder, "cmake", "--preset", "default", *self.cmake_options)
        run(self.folder, "cmake", "--build", "build", f"-j{self.jobs}", "--target", *targets)
        return self.folder / "build"
