"""layers.py SOURCE_TREE LIBRARY_FOLDER: prints each dependency that goes the wrong way.

It reads both the sources' includes and the static libraries' symbols.
"""

import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# All that each may use. What is not listed lies above these, and may use anything
# that makes no cycle.
FOLDERS = {
    "Support": set(),
    "Headers": set(),
    "Device": set(),
    "PTX": set(),
    "Target": {"Device", "PTX"},
    "CodeObject": {"Target"},
    "Simulator": {"CodeObject", "Target"},
    "Capture": {"CodeObject", "Simulator", "Target"},
    "Debugger": {"CodeObject", "Simulator", "Target"},
    "Driver": {"CodeObject", "Device", "PTX", "Support", "Target"},
}
# The folders of the target, from the bottom up. Each may use those of earlier rows.
# "." is the target's own folder, with the classes that every LLVM target has.
TARGET_LAYERS = [
    {"TargetInfo"},
    {"MCTargetDesc"},
    {"AsmParser", "Disassembler"},
    {"."},
    {"Utils"},
    {"Analysis", "Workarounds"},
    {"Import", "Transforms", "Optimize", "Tuning", "ISel", "Convergence"}
    | {"Schedule", "RegAlloc", "ControlCodes", "Verify", "Debug"},
    {"Pipeline"},
]
TARGET = Path("lib/Target/MyGPU")
LIBRARIES = {
    "MC": set(),
    "PTX": set(),
    "CodeGen": {"MC", "PTX"},
    "CodeObject": {"MC"},
    "Simulator": {"CodeObject", "MC"},
    "DriverClient": set(),
    "DriverOptions": set(),
    "Driver": {"CodeGen", "CodeObject", "DriverClient", "DriverOptions", "MC", "Output", "PTX"},
}
# Any other public header belongs to the folder of its own name.
HEADERS = {
    "Allocations": "Simulator",
    "Check": "Target",
    "DebugInfo": "CodeObject",
    "Profile": "Simulator",
    "Report": "Simulator",
    "SteppedLaunch": "Simulator",
}

# The user, what it uses, and the evidence.
Edge = tuple[str, str, str]


def folder_of(path: Path) -> str:
    top, second, third, *_ = *path.parts, ""
    if top == "include":
        return HEADERS.get(path.stem, path.stem)
    if top == "tools":
        return f"tools/{second}"
    return f"Runtime/{third}" if second == "Runtime" else second


def includes(root: Path) -> Iterator[tuple[Path, Path, str]]:
    tops = [root / top for top in ("include", "lib", "tools")]
    for source in (path for top in tops for path in top.rglob("*")):
        if source.suffix not in (".cpp", ".h"):
            continue
        user = source.relative_to(root)
        folders = [source.parent, *tops, *root.glob("lib/*"), root / TARGET]
        for name in re.findall(r'^#include "((?!llvm|clang).*)"', source.read_text(), re.M):
            # A header that is not found is a generated one.
            if found := next((f / name for f in folders if (f / name).is_file()), None):
                used = found.resolve().relative_to(root)
                yield user, used, f"{user} includes {name}"


def between_folders(root: Path) -> Iterator[Edge]:
    for user, used, evidence in includes(root):
        yield folder_of(user), folder_of(used), evidence


def target_faults(root: Path) -> Iterator[str]:
    rows = {name: row for row, names in enumerate(TARGET_LAYERS) for name in names}
    for *paths, evidence in includes(root):
        if all(path.is_relative_to(TARGET) for path in paths):
            user, used = (str(path.parent.relative_to(TARGET)) for path in paths)
            if unknown := {user, used} - rows.keys():
                yield f"{min(unknown)} is in no layer of the target: {evidence}"
            elif user != used and rows[user] <= rows[used]:
                yield f"{user} must not use {used}: {evidence}"


def symbols(library: Path, *options: str) -> set[str]:
    command = ["llvm-nm", "--extern-only", "--no-weak", "-j", "--quiet", *options, library]
    return set(subprocess.check_output(command, text=True).split())


def references(folder: Path) -> Iterator[Edge]:
    libraries = {path.stem.removeprefix("libMyGPU"): path for path in folder.glob("libMyGPU*.a")}
    defined = {name: symbols(path, "--defined-only") for name, path in libraries.items()}
    for user, path in libraries.items():
        needed = symbols(path, "--undefined-only") - defined[user]
        for used, names in defined.items():
            if found := {name for name in needed & names if not name.endswith(":")}:
                yield user, used, f"{path.name} needs {min(found)}"


def faults(edges: Iterator[Edge], allowed: dict[str, set[str]]) -> Iterator[str]:
    graph: dict[str, set[str]] = {}
    for user, used, evidence in edges:
        if user != used:
            graph.setdefault(user, set()).add(used)
            if user in allowed and used not in allowed[user]:
                yield f"{user} must not use {used}: {evidence}"
    if not graph:
        yield "nothing depends on anything, so the path must be wrong"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "a cycle: " + ", ".join(error.args[1])


root, libraries = (Path(word).resolve() for word in sys.argv[1:])
found = [
    *faults(between_folders(root), FOLDERS),
    *target_faults(root),
    *faults(references(libraries), LIBRARIES),
]
print(*found, sep="\n")
sys.exit(bool(found))
