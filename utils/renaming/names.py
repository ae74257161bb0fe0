"""Decides whether a name can take the target's place."""

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from processes import Failure, call

from renaming.text import OLD, rename

# Chosen: with more, too many lines outgrow their limit.
LONGEST = 12
COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
SYSTEM_HEADERS = ["math.h", "signal.h", "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"]


def check_spelling(name: str) -> None:
    if not re.fullmatch(rf"[A-Z][A-Za-z0-9]{{1,{LONGEST - 1}}}", name):
        raise Failure(f"a name has 2 to {LONGEST} letters or digits, and starts with a capital")
    if OLD.lower() in name.lower():
        raise Failure(f"the name must not contain {OLD}")


def check_sources(name: str, sources: Iterable[Path]) -> None:
    code = "\n".join(COMMENT_OR_STRING.sub(" ", path.read_text()) for path in sources)
    words = set(re.findall(r"\w+", code))
    for word in sorted(words):
        if (new := rename(word, name)) != word and new in words:
            raise Failure(f"{word} would become {new}, which the sources already use")


def check_llvm(name: str) -> None:
    """The name becomes a namespace inside LLVM's, and a prefix as its targets' names are."""
    declares = rb"^(?:class|struct|namespace|enum(?: class)?|using) (?:LLVM_ABI )?(?:llvm::)?"
    taken = re.compile(declares + rf"(?:{name}|{name.lower()})\b".encode(), re.MULTILINE)
    headers = Path(call("llvm-config-22", "--includedir").strip(), "llvm")
    for header in sorted(headers.glob("**/*.h")):
        if name.lower().encode() in (text := header.read_bytes()).lower() and taken.search(text):
            raise Failure(f"LLVM already declares that name, in {header}")
    if name.lower() in call("llvm-config-22", "--targets-built").lower().split():
        raise Failure("LLVM already has a target of that name")
    triple = f"spir64-{name.lower()}"
    if call("clang-22", f"--target={triple}", "-print-target-triple").strip() != triple:
        raise Failure(f"LLVM would read {triple} as another triple")


def check_language(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "name.cpp")
        includes = "".join(f"#include <{header}>\n" for header in SYSTEM_HEADERS)
        source.write_text(f"{includes}namespace {name.lower()} {{}}\nnamespace {name} {{}}\n")
        try:
            call("clang-22", "-fsyntax-only", source)
        except Failure as failure:
            raise Failure("C++ or its library already uses that name") from failure


def check(name: str, sources: Iterable[Path]) -> None:
    try:
        check_spelling(name)
        check_sources(name, sources)
        check_llvm(name)
        check_language(name)
    except Failure as failure:
        raise Failure(f"cannot use '{name}': {failure}") from failure
