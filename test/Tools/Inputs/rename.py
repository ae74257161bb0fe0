"""Renames a checkout of the sources in place, and looks at the result. It builds nothing."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

root, scratch = map(Path, sys.argv[1:])
tree = scratch / "tree"
# The scripts of the copy must use its own modules.
del os.environ["PYTHONPATH"]
sys.path.append(str(root / "utils"))

from renaming.tree import VERBATIM, git, list_files  # noqa: E402


def run(*words: str | Path) -> str:
    return subprocess.check_output(words, cwd=tree, text=True)


def refuses(where: Path, cause: str, *words: str | Path) -> None:
    done = subprocess.run([where / "utils/rename-target", *words], capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr, (words, done.stderr)


if not (root / "lib/Target/MyGPU").exists():
    refuses(root, "only once", "Other", "--to", tree)
    sys.exit()

for path in list_files(root):
    (tree / path).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(root / path, tree / path)
refuses(tree, "not a git checkout", "Acme")
refuses(tree, "is not empty", "Acme", "--to", scratch)
git(tree, "init", "--quiet")
refuses(tree, "not committed", "Acme")
git(tree, "add", "--all")
git(tree, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start")

for name, cause in {
    "acme": "starts with a capital",
    "Acme-1": "letters or digits",
    "MyGPU2": "must not contain",
    "Device": "which the sources already use",
    "Haiku": "as another triple",
}.items():
    refuses(tree, cause, name)
assert not git(tree, "status", "--porcelain")

run("utils/rename-target", "AcmeVision")
assert not (tree / "lib/Target/MyGPU").exists()
refuses(tree, "only once", "Other", "--to", scratch / "again")

for path in list_files(tree):
    data = (tree / path).read_bytes()
    assert path.startswith(VERBATIM) or b"mygpu" not in (path.encode() + data).lower(), path
    banner = re.match(rb"//===-- (\S+) - .*-===//", data)
    assert not banner or banner[1].decode() == Path(path).name, path
assert len((tree / "lib/Target/AcmeVision/AcmeVision.td").read_text().partition("\n")[0]) == 80
assert "not an AcmeVision code object" in (tree / "lib/CodeObject/ObjectFile.cpp").read_text()
run("clang-format-22", "--dry-run", "--Werror", *tree.glob("lib/CodeObject/*.cpp"))
run("utils/campaigns/check-retargeting", "--list")

listing = run("llvm-readelf", "--notes", "--symbols", "test/Runtime/HIP/Inputs/release-0.1.0.mgo")
for expected in (".note.acmevision", "AcmeVision ", "__acmevision_heap"):
    assert expected in listing, expected
