"""damage.py CAPTURE: replays damaged copies, and prints what mygpu-run says of each."""

import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

MAGIC = b"MYGPUCAP"
good = Path(sys.argv[1]).read_bytes()
_, size = struct.unpack_from("<II", good, len(MAGIC))
rest = good[len(MAGIC) + 8 : -4]
text, pieces = rest[:size], rest[size:]
manifest = json.loads(text)


def seal(text=text, pieces=pieces, version=1):
    body = MAGIC + struct.pack("<II", version, len(text)) + text + pieces
    return body + struct.pack("<I", zlib.crc32(body))


assert seal() == good
files = {
    "empty": b"",
    "truncated": good[:-100],
    "flipped": good[:-50] + bytes([good[-50] ^ 1]) + good[-49:],
    "text": b"hello, this is some other file",
    "newer": seal(version=2),
    "short": seal(pieces=pieces[:-3]),
    "long": seal(pieces=pieces + b"more"),
    "piece": seal(pieces=pieces[:4] + b"junk" + pieces[8:]),
    "nested": seal(text=b"[" * 1000000),
}
for key, value in {
    "grid": [1, 1, 2**32],
    "kernel": "gone",
    "processor": "mg7",
    "arguments": [],
    "object_bytes": 2**60,
    "stores": manifest["stores"][:-1],
    "regions": manifest["regions"] * 2,
    "sections": [16] * len(manifest["sections"]),
    "source": {"extension": "bc", "bytes": 0, "options": ["-fplugin=x.so"]},
}.items():
    files[key] = seal(text=json.dumps(manifest | {key: value}).encode())

for name, contents in files.items():
    Path("bad.mgc").write_bytes(contents)
    result = subprocess.run(["mygpu-run", "bad.mgc"], capture_output=True, text=True, check=False)
    assert result.returncode == 1, result
    print(f"{name}: {result.stderr}", end="")
