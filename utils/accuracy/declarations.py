"""Reads the functions that each language declares, from the headers that clang compiles."""

import re
import subprocess
from dataclasses import dataclass
from typing import Any

from build_tree import BuildTree

from .formats import FORMATS

ATTRIBUTE = r"__attribute__\(\(\w+\)\)"
OPENCL_EXTENSIONS = "fp16 fp64 int64_base_atomics int64_extended_atomics".split() + [
    f"{space}_int32_{set}_atomics" for space in ("global", "local") for set in ("base", "extended")
]


@dataclass(frozen=True)
class Type:
    """For a pointer, this is what it points to, and `space` is not empty."""

    name: str
    space: str = ""
    const: bool = False

    @staticmethod
    def parse(text: str) -> "Type":
        spaces = re.findall(r"\b_*(global|local|constant)\b", text) or ["private"]
        name = re.sub(r"\b_*(global|local|constant|private|const|volatile)\b|\*", "", text)
        return Type(" ".join(name.split()), spaces[0] if "*" in text else "", "const" in text)

    @property
    def scalar(self) -> str:
        return self.name if self.name in FORMATS else re.sub(r"(16|[2348])$", "", self.name)

    @property
    def format(self) -> Any:
        return FORMATS[self.scalar]

    @property
    def width(self) -> int:
        return int(self.name.removeprefix(self.scalar) or 1)

    @property
    def stride(self) -> int:
        return 4 if self.width == 3 else self.width

    def __str__(self) -> str:
        return f"{self.space} {self.name} *" if self.space else self.name


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[Type, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.parameters))})"


def preprocess(build: BuildTree, options: list[str], source: str) -> str:
    command = [f"{build.setting('llvm_tools_dir')}/clang", "-E", "-P", *options, "-"]
    done = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True)
    return " ".join(re.sub(r"(?m)^\s*#.*", "", done.stdout).split())


def parse(result: str, name: str, parameters: str) -> Function:
    def without_name(text: str) -> str:
        typed = Type.parse(text).name in FORMATS or " " not in Type.parse(text).name
        return text if typed else re.sub(r"\w+\s*$", "", text)

    texts = [text for text in parameters.split(",") if text.strip() not in ("", "void")]
    return Function(name, Type.parse(result), tuple(Type.parse(without_name(t)) for t in texts))


def opencl(build: BuildTree) -> list[Function]:
    """Every overload of OpenCL 1.2, but for images and printf."""
    extensions = ",".join(f"+cl_khr_{name}" for name in OPENCL_EXTENSIONS)
    options = ["-xcl", "--target=nvptx64--", "-cl-std=CL1.2", "-cl-no-stdinc"]
    text = preprocess(
        build, [*options, f"-Xclang=-cl-ext=-all,{extensions}"], "#include <opencl-c.h>"
    )
    lines = (re.sub(ATTRIBUTE, "", line) for line in text.split(";") if "overloadable" in line)
    matches = (re.fullmatch(r"\s*(.*?)\s+(\w+)\s*\((.*)\)\s*", line) for line in lines)
    return [parse(*match.groups()) for match in matches if match and "image" not in match[0]]


def cuda(build: BuildTree) -> list[Function]:
    """The device's functions that are not templates, and all of libdevice."""
    options = ["-xcuda", "--offload-device-only", "--cuda-path=/nonexistent", "-nogpuinc"]
    options += ["-nogpulib", "-isystem", f"{build.path}/lib/mygpu/include"]
    text = preprocess(build, options, "#include <cuda_bf16.h>")
    signature = r"((?:\w+ )+)(\w+) ?\(([\w ,*]*)\)"
    device = r"__attribute__\(\(device\)\)"
    inline = rf"(?<!> )static (?:{ATTRIBUTE} )?{device} __inline__ {ATTRIBUTE} {signature} \{{"
    matches = re.findall(inline, text)
    matches += [m for m in re.findall(rf"{device} {signature};", text) if m[1].startswith("__nv_")]
    return [parse(*match) for match in matches if "constexpr" not in match[0]]
