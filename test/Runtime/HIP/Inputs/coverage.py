"""coverage.py MANUAL LIBRARY PROGRAM...: compares three lists of functions."""

import re
import subprocess
import sys
from pathlib import Path

PREFIXES = {"Both": ("hip", "cuda"), "HIP": ("hip",), "CUDA": ("cuda",), "Driver": ("cu",)}


def symbols(path: str, option: str) -> set[str]:
    """Without their versions, and less those that only say that we lack them."""
    lines = subprocess.check_output(["llvm-nm", "-D", option, path], text=True).splitlines()
    lacking = next((line[:16] for line in lines if line.endswith("cuMyGPULacks")), "none")
    names = {line.split()[-1].split("_")[0] for line in lines if not line.startswith(lacking)}
    return {name for name in names if re.match("(hip|cuda|cu)(?!MyGPU)[A-Z]", name)}


manual, library, *programs = sys.argv[1:]
table = Path(manual).read_text().split("\n## Functions\n")[1].split("\n#")[0]
listed = {
    prefix + name
    for apis, names in re.findall(r"^\| ([\w, ]+) \| (`.*?) \|", table, re.M)
    for api in apis.split(", ")
    for prefix in PREFIXES[api]
    for name in re.findall(r"`(\w+)`", names)
}
exported = symbols(library, "--defined-only")
called = set().union(*(symbols(program, "--undefined-only") for program in programs))
faults = {
    "not in the manual": exported - listed,
    "not in the library": listed - exported,
    "not tested": exported - called,
}
for fault, names in faults.items():
    if names:
        print(fault + ":", *sorted(names))
sys.exit(not exported or any(faults.values()))
