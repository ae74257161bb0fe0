"""Configures lit. Run it on the build tree: lit build/test/MC."""

import ctypes.util
import os
import shlex
import shutil
import subprocess

source, build = config.mygpu_source_dir, config.mygpu_binary_dir

config.name = "MyGPU"
lit_config.load_config(config, os.path.join(build, "share/mygpu/lit.cfg.py"))
config.suffixes |= {".ptx", ".td", ".txt"}
config.excludes |= {"CMakeLists.txt"}
config.test_source_root = os.path.join(source, "test")
config.test_exec_root = os.path.join(build, "test")
config.environment["PYTHONPATH"] = os.path.join(source, "utils/dev")

config.substitutions.insert(0, ("%fuzz", "%python %root/utils/campaigns/run-fuzzer --build=%build"))
config.substitutions.insert(0, ("%run-manual", "%python %root/test/Manual/Inputs/commands.py"))
config.substitutions += [
    (name, shlex.quote(path))
    for name, path in {
        "%root": source,
        "%build": build,
        "%llvm_include": config.llvm_include_dir,
    }.items()
]

if shutil.which("mlir-runner-22"):
    config.available_features.add("mlir")
if shutil.which("ptxas"):
    config.available_features.add("ptxas")
if shutil.which("csmith"):
    config.available_features.add("csmith")
if ctypes.util.find_library("clblast"):
    config.available_features.add("clblast")
find_sphinx = "import importlib.util as u; exit(not all(map(u.find_spec, ['furo', 'myst_parser'])))"
if subprocess.call(["/usr/bin/python3", "-c", find_sphinx]) == 0:
    config.available_features.add("sphinx")
