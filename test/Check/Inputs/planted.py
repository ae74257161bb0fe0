"""Runs each case of a source of planted faults under mygpu-check: SOURCE COMMAND...

A case starts at "// case: NAME". Its lines that end in the name of a kind are
exactly those that findings must name. "// says: TEXT" must be in the report.
A command is given the case's name, and for the mended twin a second word.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

KINDS = ("bounds", "freed", "uninitialized", "race", "barrier")


def read_cases(source):
    cases = {}
    case = {"marks": [], "says": []}
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if found := re.match(r"\s*(?://|#) case: (\w+)", line):
            case = cases[found[1]] = {"marks": [], "says": []}
        elif found := re.match(r"\s*(?://|#) says: (.*)", line):
            case["says"].append(found[1])
        elif found := re.search(r"\S +(?://|#) (\w+)$", line):
            case["marks"].append((found[1], number))
    return cases


def findings(report):
    """The kind and line of each access that is blamed."""
    named = set()
    for kind, text in re.findall(r"^mygpu-check: (\w+): (.*?)\n\n", report, re.M | re.S):
        ends = "at|after" if kind == "race" else "at"
        lines = re.findall(rf"^  (?:{ends}) .*\n +(?:near )?.*?:(\d+)", text, re.M)
        named |= {(kind, int(line)) for line in lines or [0]}
    return named


def check(command, *words):
    done = subprocess.run(
        ["mygpu-check", *shlex.split(command), *words], capture_output=True, text=True, check=False
    )
    return done.returncode, done.stderr


def problems(source, command, name, case):
    status, report = check(command, name)
    wanted = {mark for mark in case["marks"] if mark[0] in KINDS}
    if status != 1 or findings(report) != wanted:
        yield f"expected {sorted(wanted)}, but got status {status} and:\n{report}"
    for text in case["says"]:
        text = text.replace("{file}", str(source))
        text = re.sub(r"{line:(\w+)}", lambda found: str(dict(case["marks"])[found[1]]), text)
        if text not in report:
            yield f"expected '{text}' in:\n{report}"
    status, report = check(command, name, "mended")
    if status != 0 or "no findings" not in report:
        yield f"the mended twin got status {status} and:\n{report}"


def main():
    source = Path(sys.argv[1])
    cases = read_cases(source)
    assert cases
    failures = [
        f"{command} {name}: {problem}"
        for command in sys.argv[2:]
        for name, case in cases.items()
        for problem in problems(source, command, name, case)
    ]
    sys.exit("\n".join(failures) or None)


main()
