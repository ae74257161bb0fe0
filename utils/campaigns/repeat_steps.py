"""Stands in for mygpu-cc, which holds its own LLVM: repeat_steps.py TOOLS MYGPU_CC ARGUMENT...

It first repeats the steps that -v prints for device code, with opt-mygpu and llc-mygpu from the
folder TOOLS, and aborts if one crashes. Whether the input is valid is for the real driver to say.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def steps_of(command: list[str], output: Path) -> list[list[str]]:
    words = [word for word in command if word not in ("-c", "-dc")]
    if "-o" in words:
        del words[words.index("-o") : words.index("-o") + 2]
    words += ["-v", "--offload-device-only", "-o", str(output)]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    lines = [] if done.returncode else done.stderr.splitlines()
    return [shlex.split(line) for line in lines if f" -o {output}" in line]


def crashes(steps: list[list[str]], tools: Path) -> bool:
    for program, *arguments in steps:
        if program.endswith("-mygpu"):
            program = str(tools / Path(program).name)
        done = subprocess.run([program, *arguments], stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode < 0:
            sys.stderr.buffer.write(done.stderr)
            sys.stderr.flush()
        if done.returncode:
            return done.returncode < 0
    return False


def main() -> None:
    tools, *command = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        crashed = crashes(steps_of(command, Path(scratch) / "k.mgo"), Path(tools))
    if crashed:
        os.abort()
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
