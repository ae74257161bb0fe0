"""Shrinks a failing kernel into a lit test.

First the generator omits statements, which is quick and keeps the kernel defined. Then llvm-reduce
works on what is left, and the host's second opinion rejects steps that lose that property.

Omitting ever shorter runs is delta debugging: Zeller and Hildebrandt, "Simplifying and Isolating
Failure-Inducing Input", IEEE TSE, 2002.
"""

import re
import sys
from pathlib import Path

from build_tree import ROOT
from kernel_runner import object_command

from . import campaign, compare, device, kernel, machine, stress
from .compare import Case
from .device import Configuration
from .tools import Failure, Tools

# These put zero for a value, or remove code. Others could bypass the mask on a shift or an index.
SAFE_PASSES = (
    "functions,simplify-conditionals-true,simplify-conditionals-false,unreachable-basic-blocks,"
    "simplify-cfg,instructions,simplify-instructions,global-variables"
)


def still_fails(tools: Tools, case: Case, configuration: Configuration, kind: str) -> bool:
    if kind.startswith("compiler"):
        failure = stress.check_module(tools, case.module, configuration.compiler)
    elif re.search(r"\bpoison\b|(?<!x i8\] )\bundef\b", case.module):
        return False
    else:
        failure = compare.check(tools, case, configuration)
    return failure is not None and failure.kind == kind


def omit_statements(tools: Tools, seed: int, configuration: Configuration, kind: str) -> Case:
    def case_without(keys: frozenset[int]) -> Case:
        case = campaign.case_of(seed, configuration.machine, keys)
        return case._replace(module=device.declared(case.module))

    omitted: frozenset[int] = frozenset()
    for run_length in (8, 3, 1):
        depths = kernel.generate(seed, configuration.machine, omitted).statements
        keys = sorted(reversed(depths), key=depths.__getitem__)
        for first in range(0, len(keys), run_length):
            trial = omitted.union(keys[first : first + run_length])
            case = case_without(trial)
            if case == case_without(omitted) or still_fails(tools, case, configuration, kind):
                omitted = trial
    return case_without(omitted)


def replay_options(case: Case, configuration: Configuration) -> list[str]:
    shuffle = [f"--shuffle={configuration.shuffle}"] if configuration.shuffle else []
    return [f"--threads={case.threads}", *shuffle]


def lit_test(case: Case, configuration: Configuration, module: str) -> str:
    options = " ".join(replay_options(case, configuration))
    return f"; RUN: %fuzz replay %s {options} --compiler='{configuration.compiler}'\n\n{module}"


def compile_test(compiler: str, module: str) -> str:
    command = " ".join(map(str, object_command(compiler.split())))
    return f"; RUN: {command} %s -o %t\n\n{module}"


def reduce(tools: Tools, case: Case, configuration: Configuration, kind: str, runs: bool) -> str:
    with tools.scratch() as folder:
        source, result = folder / "failing.ll", folder / "reduced.ll"
        source.write_text(case.module)
        test = [
            *(ROOT / "utils/campaigns/run-fuzzer", f"--build={tools.tree.path}", "replay"),
            *([f"--cpu-seconds={tools.cpu_seconds}"] if tools.cpu_seconds else []),
            f"--expect={kind}",
            *(f"--compiler={configuration.compiler}", *replay_options(case, configuration)),
        ]
        passes = [f"--delta-passes={SAFE_PASSES}", "--max-pass-iterations=2"] if runs else []
        Tools(tools.tree.path, cpu_seconds=3600).run(
            *("llvm-reduce", "llvm-reduce", f"--test={sys.executable}", *passes),
            *(f"--test-arg={word}" for word in test),
            *(source, "-o", result),
        )
        text = re.sub(r"^(;|source_filename).*\n| +; preds.*", "", result.read_text(), flags=re.M)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def shrink_kernel(
    tools: Tools, seed: int, failure: Failure, plan: campaign.Plan, quick: bool
) -> str:
    configuration = plan.configuration_of(seed)
    case = omit_statements(tools, seed, configuration, failure.kind)
    module = case.module if quick else reduce(tools, case, configuration, failure.kind, runs=True)
    # A fault of the compiler's needs no kernel, so llvm-reduce may have left none to replay.
    if failure.kind.startswith("compiler") and not quick:
        return f"; {failure}\n{compile_test(configuration.compiler, module)}"
    return f"; {failure}\n{lit_test(case, configuration, module)}"


def shrink_stress(tools: Tools, seed: int, size: int) -> str:
    module = stress.function_of(tools, seed, size)
    for compiler in stress.COMPILERS:
        if failure := stress.check_module(tools, module, compiler):
            case = Case(module, "", 1)
            configuration = Configuration(compiler, 0, machine.of_command(compiler))
            module = reduce(tools, case, configuration, failure.kind, runs=False)
            return f"; {failure}\n{compile_test(compiler, module)}"
    return module


def save(folder: Path, name: str, test: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(test)
    return folder / name
