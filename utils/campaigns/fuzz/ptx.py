"""Turns generated kernels into PTX, with LLVM's own NVPTX backend."""

import re
from pathlib import Path

from .tools import Failure, Tools

# Each built-in's type, its parameters, and its counterpart in NVVM. A mask comes last.
COUNTERPARTS = {
    "thread.id.x": ("i32", "", "read.ptx.sreg.tid.x()"),
    "block.id.x": ("i32", "", "read.ptx.sreg.ctaid.x()"),
    "block.size.x": ("i32", "", "read.ptx.sreg.ntid.x()"),
    "barrier": ("void", "", "barrier.cta.sync.all(i32 0)"),
    "barrier.count": ("i32", "i1 %x", "barrier.cta.red.popc.all(i32 0, i1 %x)"),
    "vote.all": ("i1", "i1 %x, i32 %m", "vote.all.sync(i32 %m, i1 %x)"),
    "vote.any": ("i1", "i1 %x, i32 %m", "vote.any.sync(i32 %m, i1 %x)"),
    "vote.ballot": ("i32", "i1 %x, i32 %m", "vote.ballot.sync(i32 %m, i1 %x)"),
    "match.i32": ("i32", "i32 %x, i32 %m", "match.any.sync.i32(i32 %m, i32 %x)"),
    "shuffle.idx": (
        "i32",
        "i32 %x, i32 %control, i32 %m",
        "shfl.sync.idx.i32(i32 %m, i32 %x, i32 %control, i32 %bounds)",
    ),
}
# What LLVM 22's NVPTX gets wrong without a word, as it shows in the IR or in the PTX.
MISCOMPILED = {
    "a conversion of a float to i1": r"fpto[su]i .* to (<\d+ x )?i1\b|fpto[su]i\.sat\.(v\d+)?i1\.",
    "a vector of odd integers in a call": r"^define .*<\d+ x i(?!(8|16|32|64)>)",
    "ldexp of a half": r"ldexp\.(v\d+)?f16",
    "frem": r"\bfrem\b",
    "memmove between spaces": r"memmove\(ptr (\S+) [^,]*, ptr (?!\1)",
    "an atomic operation on the stack": r"\batom\S*\.local\.",
}


def define(name: str, wide: bool) -> str:
    result, parameters, call = COUNTERPARTS[name]
    body = ["%bounds = lshr i32 %control, 8"] if "%bounds" in call else []
    if wide:
        parameters = parameters.replace("i32 %m", "i64 %wide")
        body.append("%m = trunc i64 %wide to i32")
    if result == "void":
        body += [f"call void @llvm.nvvm.{call}", "ret void"]
    elif wide and name in ("vote.ballot", "match.i32"):
        body += [f"%r = call i32 @llvm.nvvm.{call}", "%w = zext i32 %r to i64", "ret i64 %w"]
        result = "i64"
    else:
        body += [f"%r = call {result} @llvm.nvvm.{call}", f"ret {result} %r"]
    header = f"{result} @builtin.{name}{'.w64' * wide}({parameters}) alwaysinline convergent"
    return "\n  ".join([f"define internal {header} {{", *body]) + "\n}\n"


def as_nvvm(module: str) -> str:
    module = re.sub(r"^declare .* @llvm\.mygpu\..*\n", "", module, flags=re.M)
    used = sorted(set(re.findall(r"@llvm\.mygpu\.([\w.]+)\(", module)))
    module = module.replace("@llvm.mygpu.", "@builtin.").replace("spir_kernel", "ptx_kernel")
    # NVPTX refuses a parameter that is empty.
    module = module.replace("{  }", "{ i8 }")
    module = module.replace('"mygpu-max-threads"', '"nvvm.maxntid"')
    module = module.replace('"mygpu-block-size"', '"nvvm.reqntid"')
    return module + "".join(define(n.removesuffix(".w64"), n.endswith(".w64")) for n in used)


def write(tools: Tools, module: str, level: str, folder: Path) -> Path:
    """If NVPTX fails, there is nothing to judge, as when the host does."""
    source, inlined, text = (folder / name for name in ("nvvm.ll", "nvvm.bc", "device.ptx"))
    source.write_text(as_nvvm(module))
    tools.run("host", "opt", "-mtriple=nvptx64", "-passes=always-inline", source, "-o", inlined)
    tools.run("host", "llc", "-mcpu=sm_80", "-mattr=+ptx87", level, inlined, "-o", text)
    for construct, pattern in MISCOMPILED.items():
        if re.search(pattern, module + text.read_text(), re.M):
            raise Failure("host", f"NVPTX miscompiles {construct}")
    return text
