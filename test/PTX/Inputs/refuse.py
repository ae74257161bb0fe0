"""refuse.py FILE: compiles each line of FILE that starts with `kernel:` or `module:`."""

import subprocess
import sys
from pathlib import Path

from spell import HEADER

KERNEL = ".entry k(.param .u32 x) { .reg .pred p; .reg .b32 r<2>; .reg .b64 a;\n%s\n}\n"

for line in Path(sys.argv[1]).read_text().splitlines():
    place, _, text = line.partition(": ")
    if place in ("kernel", "module"):
        source = HEADER + (KERNEL % text if place == "kernel" else text)
        command = ["mygpu-cc", "-x", "ptx", "-", "-o", "/dev/null"]
        done = subprocess.run(command, input=source, text=True, stderr=subprocess.PIPE)
        print(done.stderr.partition("\n")[0])
        if done.returncode != 1:
            sys.exit(f"status {done.returncode} for {text}")
