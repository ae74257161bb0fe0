"""Flips each bit of each instruction in turn. Whatever still decodes must print
as text that assembles to the very same bytes."""

import re
import subprocess
import sys


def run(*command, data, check=True):
    return subprocess.run(command, input=data, capture_output=True, check=check).stdout


def assemble(text):
    elf = run("llvm-mc-mygpu", "-filetype=obj", data=text)
    code = run("llvm-objcopy", "-O", "binary", "-j", ".text", "-", "-", data=elf)
    return [code[i : i + 16] for i in range(0, len(code), 16)]


with open(sys.argv[1], "rb") as source:
    originals = assemble(source.read())
flipped = {
    (int.from_bytes(word, "little") ^ 1 << bit).to_bytes(16, "little")
    for word in originals
    for bit in range(128)
}
listing = "".join(" ".join(map(hex, word)) + "\n" for word in sorted(flipped))
text = run("llvm-mc-mygpu", "-disassemble", "-show-encoding", data=listing.encode(), check=False)

decoded = [
    bytes(int(byte, 16) for byte in found.split(b","))
    for found in re.findall(rb"encoding: \[(.*)\]", text)
]
assert len(originals) < len(decoded) < len(flipped), "some flips must decode, and some not"
assert flipped.issuperset(decoded), "a bit was ignored"
for line, before, after in zip(text.splitlines(), decoded, assemble(text), strict=True):
    assert before == after, line
