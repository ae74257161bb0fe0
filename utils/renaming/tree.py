"""Writes a renamed copy of the sources."""

import difflib
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from processes import Failure, call

from renaming import names
from renaming.objects import rename_binary
from renaming.text import OLD, rename, rename_contents

# These must go on knowing the old name.
VERBATIM = ("utils/renaming/", "test/Tools/Inputs/rename.py")


def git(folder: Path, *words: str | Path) -> str:
    # Inside another repository, git would take paths from that one's root.
    return call(
        "git", *words, folder=folder, variables={"GIT_CEILING_DIRECTORIES": str(folder.parent)}
    )


def list_files(root: Path) -> list[str]:
    """Those that git knows of, or would."""
    with tempfile.TemporaryDirectory() as folder:
        where = []
        if not (root / ".git").exists():
            git(Path(folder), "init", "--bare", "--quiet")
            where = [f"--git-dir={folder}", "--work-tree=."]
        listed = git(root, *where, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return sorted({path for path in listed.split("\0") if (root / path).is_file()})


def is_formatted(path: str) -> bool:
    """As in utils/dev/lint."""
    return path.endswith((".cpp", ".h")) and not path.startswith("test/")


def copy_file(source: Path, copy: Path, name: str) -> None:
    data = source.read_bytes()
    if b"\0" in data:
        data = rename_binary(data, name)
    else:
        text = rename_contents(data.decode(errors="surrogateescape"), name)
        data = text.encode(errors="surrogateescape")
    copy.write_bytes(data)


def copy_files(root: Path, paths: Sequence[str], folder: Path, name: str) -> None:
    for path in paths:
        copy = folder / rename(path, name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(root / path, copy)
        try:
            if not path.startswith(VERBATIM):
                copy_file(root / path, copy, name)
        except Failure as failure:
            raise Failure(f"{path}: {failure}") from failure

    # Lines have other lengths now, and includes another order.
    sources = [rename(path, name) for path in paths if is_formatted(path)]
    batches = [sources[start : start + 32] for start in range(0, len(sources), 32)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda b: call("clang-format-22", "-i", *b, folder=folder), batches))


def format_python(root: Path, folder: Path) -> None:
    """Only if utils/dev/lint has fetched ruff, which Debian lacks."""

    def is_python(path: Path) -> bool:
        return path.suffix == ".py" or bool(re.match(rb"#!.*python3", path.read_bytes()))

    scripts = [path for path in folder.rglob("*") if path.is_file() and is_python(path)]
    for ruff in sorted(root.glob("build/ruff-*/bin/ruff"))[-1:]:
        call(ruff, "format", "--no-cache", *scripts, folder=folder)


def remake_patch(root: Path, patch: str, folder: Path, name: str) -> None:
    """Formatting may have moved its context, so it is applied, renamed, and taken again."""
    text = (root / patch).read_text()
    paths = re.findall(r"^\+\+\+ b/(\S+)", text, re.MULTILINE)
    new = rename_contents(re.split(r"^(?:diff |--- )", text, flags=re.MULTILINE)[0], name)
    with tempfile.TemporaryDirectory() as scratch:
        patched, renamed = Path(scratch, "patched"), Path(scratch, "renamed")
        for path in [".clang-format", *paths]:
            (patched / path).parent.mkdir(parents=True, exist_ok=True)
            if (root / path).exists():
                shutil.copy(root / path, patched / path)
        git(patched, "apply", root / patch)
        copy_files(patched, [".clang-format", *paths], renamed, name)
        for path in (rename(path, name) for path in paths):
            is_new = not (folder / path).exists()
            before = [] if is_new else (folder / path).read_text().splitlines(keepends=True)
            after = (renamed / path).read_text().splitlines(keepends=True)
            origin = "/dev/null" if is_new else f"a/{path}"
            new += "".join(difflib.unified_diff(before, after, origin, f"b/{path}", n=1))
    (folder / rename(patch, name)).write_text(new)


def write_renamed(root: Path, folder: Path, name: str) -> list[str]:
    """Returns the paths of the files that it has read."""
    if not (root / "lib/Target" / OLD).is_dir():
        raise Failure(f"this tree has no target named {OLD}; it can be renamed only once")
    paths = list_files(root)
    code = [path for path in paths if is_formatted(path) or path.endswith(".td")]
    names.check(name, (root / path for path in code))
    copy_files(root, paths, folder, name)
    format_python(root, folder)
    for path in paths:
        if path.endswith(".patch"):
            remake_patch(root, path, folder, name)
    return paths
