"""Renames the target in the stored objects that the tests load.

They stand for an earlier release, so they cannot be compiled again. Only the names in them change.
"""

import ctypes
import json
import struct
import zlib
from dataclasses import astuple, dataclass

from processes import Failure

from renaming.text import OLD, rename

ELF_MAGIC = b"\x7fELF"
FILE_HEADER_BYTES, SECTION_TABLE_AT, SECTION_COUNT_AT = 64, 0x28, 0x3C
SECTION = struct.Struct("<IIQQQQIIQQ")
NOTE = struct.Struct("<III")
SHT_SYMTAB, SHT_NOTE, SHT_NOBITS = 2, 7, 8

# See lib/Runtime/OpenCL/Binary.cpp.
PROGRAM_MAGIC = f"{OLD}-CL".encode()
PROGRAM = struct.Struct("<IIQQ")

# See docs/reference/capture.md.
CAPTURE_MAGIC = f"{OLD.upper()}CAP".encode()


@dataclass
class Section:
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


def rename_bytes(data: bytes, name: str) -> bytes:
    return rename(data.decode("latin-1"), name).encode("latin-1")


def padded(data: bytes, alignment: int) -> bytes:
    return data + bytes(-len(data) % max(alignment, 1))


def rename_notes(notes: bytes, name: str) -> tuple[bytes, dict[int, int]]:
    """Also returns where the start and the end of each note have gone."""
    new, moved, at = b"", {0: 0}, 0
    while at < len(notes):
        owner_size, size, kind = NOTE.unpack_from(notes, at)
        owner = notes[at + NOTE.size :][:owner_size]
        at += NOTE.size + len(padded(owner, 4)) + size
        owner = rename_bytes(owner, name)
        new += NOTE.pack(len(owner), size, kind) + padded(owner, 4) + notes[at - size : at]
        moved[at] = len(new)
    return new, moved


def rename_elf(data: bytes, name: str) -> bytes:
    """LLVM's assembler writes one table of strings, for both sections and symbols."""
    (table,) = struct.unpack_from("<Q", data, SECTION_TABLE_AT)
    count, strings_index = struct.unpack_from("<HH", data, SECTION_COUNT_AT)
    sections = [Section(*SECTION.unpack_from(data, table + i * SECTION.size)) for i in range(count)]
    contents = [data[s.offset :][: s.size * (s.kind != SHT_NOBITS)] for s in sections]
    strings = bytearray(1)

    def move_string(offset: int) -> int:
        string = contents[strings_index][offset:].partition(b"\0")[0]
        if not string:
            return 0
        start = len(strings)
        strings.extend(rename_bytes(string, name) + b"\0")
        return start

    moved = {}
    for index, section in enumerate(sections):
        section.name = move_string(section.name)
        if section.kind == SHT_NOTE:
            contents[index], moved[index] = rename_notes(contents[index], name)
    for index, section in enumerate(sections):
        if section.kind == SHT_SYMTAB:
            symbols = b""
            for string, info, home, start, size in struct.iter_unpack("<IHHQQ", contents[index]):
                if home in moved:
                    start, size = moved[home][start], moved[home][start + size] - moved[home][start]
                symbols += struct.pack("<IHHQQ", move_string(string), info, home, start, size)
            contents[index] = symbols
    contents[strings_index] = bytes(strings)

    new = data[:FILE_HEADER_BYTES]
    for section, content in sorted(zip(sections, contents, strict=True), key=lambda p: p[0].offset):
        if section.offset:
            new = padded(new, section.alignment)
            section.offset, section.size = len(new), len(content) or section.size
            new += content
    result = bytearray(padded(new, 8))
    struct.pack_into("<Q", result, SECTION_TABLE_AT, len(result))
    return bytes(result) + b"".join(SECTION.pack(*astuple(section)) for section in sections)


def xxh3(data: bytes) -> int:
    """apt itself needs this library, so Debian always has it."""
    function = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    function.argtypes, function.restype = [ctypes.c_char_p, ctypes.c_size_t], ctypes.c_uint64
    return int(function(data, len(data)))


def rename_program(data: bytes, name: str) -> bytes:
    version, kind, signatures_size, _ = PROGRAM.unpack_from(data, len(PROGRAM_MAGIC))
    body = data[len(PROGRAM_MAGIC) + PROGRAM.size :]
    body = body[:signatures_size] + rename_elf(body[signatures_size:], name)
    header = PROGRAM.pack(version, kind, signatures_size, xxh3(body))
    return rename_bytes(PROGRAM_MAGIC, name) + header + body


def zstd(verb: str, data: bytes, *level: int) -> bytes:
    """apt needs this library too. The result must fit one piece of a capture."""
    function = getattr(ctypes.CDLL("libzstd.so.1"), f"ZSTD_{verb}")
    function.restype = ctypes.c_ssize_t
    room = ctypes.create_string_buffer(1 << 20)
    size = function(room, ctypes.c_size_t(len(room)), data, ctypes.c_size_t(len(data)), *level)
    if size < 0:
        raise Failure(f"cannot {verb} its code object")
    return room.raw[:size]


def rename_capture(data: bytes, name: str) -> bytes:
    def take_field(rest: bytes) -> tuple[bytes, bytes]:
        end = 4 + int.from_bytes(rest[:4], "little")
        return rest[4:end], rest[end:]

    body = data[len(CAPTURE_MAGIC) : -4]
    text, rest = take_field(body[4:])
    piece, rest = take_field(rest)
    code = rename_elf(zstd("decompress", piece), name)
    text = json.dumps(json.loads(text) | {"object_bytes": len(code)}).encode()
    new = rename_bytes(CAPTURE_MAGIC, name) + body[:4]
    for field in (text, zstd("compress", code, 1)):
        new += struct.pack("<I", len(field)) + field
    return new + rest + struct.pack("<I", zlib.crc32(new + rest))


def rename_binary(data: bytes, name: str) -> bytes:
    if data.startswith(ELF_MAGIC):
        data = rename_elf(data, name)
    elif data.startswith(PROGRAM_MAGIC):
        data = rename_program(data, name)
    elif data.startswith(CAPTURE_MAGIC):
        data = rename_capture(data, name)
    if OLD.lower().encode() in data.lower():
        raise Failure("the name is in a part of this file that is not understood")
    return data
