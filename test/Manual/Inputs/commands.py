"""Runs the `sh` blocks of pages of the manual, in order and in one shell.

A block that opens with a build or with one of the project's own scripts would
install packages or take minutes. Of such a block, only the scripts' names are checked.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```sh\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SCRIPT = re.compile(r"^(?:utils|benchmarks)/\S+", re.MULTILINE)


def quick_commands(page: Path, tree: Path) -> str:
    commands = ""
    for block in BLOCK.findall(page.read_text()):
        for script in SCRIPT.findall(block):
            if not os.access(tree / script, os.X_OK):
                sys.exit(f"{page.name}: {script} is not a program")
        if not SCRIPT.match(block) and not block.startswith("cmake "):
            commands += block
    return commands


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="a folder to make afresh, and to work in")
    parser.add_argument("prefix", type=Path, help="what the pages call build")
    parser.add_argument("tree", type=Path, help="the folder that holds examples and test")
    parser.add_argument("pages", type=Path, nargs="+")
    parser.add_argument("--skip", help="the name of a page to leave out")
    options = parser.parse_args()

    shutil.rmtree(options.scratch, ignore_errors=True)
    options.scratch.mkdir(parents=True)
    (options.scratch / "build").symlink_to(options.prefix)
    for folder in ("examples", "test"):
        (options.scratch / folder).symlink_to(options.tree / folder)
    pages = [page for page in options.pages if page.name != options.skip]
    commands = "".join(quick_commands(page, options.tree) for page in pages)
    shell = ["bash", "-eux", "-o", "pipefail", "-c", commands]
    return subprocess.run(shell, cwd=options.scratch, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
