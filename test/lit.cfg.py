"""Configures lit. Run it on the build tree: lit build/test/MC."""

import os
import shlex

import lit.formats

source, build = config.mygpu_source_dir, config.mygpu_binary_dir

config.name = "MyGPU"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cl", ".cu", ".ll", ".mir", ".s", ".td", ".test", ".txt"]
config.excludes = ["CMakeLists.txt", "Inputs"]
config.test_source_root = os.path.join(source, "test")
config.test_exec_root = os.path.join(build, "test")

# Our tools, then the right LLVM's, ahead of any other version.
config.environment["PATH"] = os.pathsep.join(
    [os.path.join(build, "bin"), config.llvm_tools_dir, config.environment["PATH"]]
)
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
# Unlike an option, this reaches the compilers that a test's scripts start.
config.environment["MYGPU_VERIFY"] = "1"

config.substitutions.append(("%npy", "%python %root/test/Inputs/npy.py"))
config.substitutions.append(("%fuzz", "%python %root/utils/run-fuzzer --build=%build"))
config.substitutions += [
    (name, shlex.quote(path))
    for name, path in {
        "%python": config.python,
        "%plugin": os.path.join(build, "lib", "libMyGPU.so"),
        "%root": source,
        "%build": build,
        "%llvm_include": config.llvm_include_dir,
    }.items()
]
