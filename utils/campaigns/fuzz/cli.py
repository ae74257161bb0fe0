"""Fuzzes the compiler. docs/how-to/fuzzing.md explains each command."""

import argparse
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import processes
from build_tree import ROOT
from source_copy import SourceCopy

from . import campaign, compare, csmith, device, linking, machine, mutation, shrink, stress
from .tools import Failure, Tools


def report(
    options: argparse.Namespace,
    outcomes: Iterator[tuple[int, Failure | None]],
    make_test: Callable[[int, Failure], str] | None = None,
    suffix: str = ".ll",
) -> int:
    """Prints every failure, and shrinks the first of each kind."""
    first_of_kind: dict[str, tuple[int, Failure]] = {}
    passed = failed = unjudged = 0
    for seed, failure in outcomes:
        if not failure:
            passed += 1
            continue
        print(f"seed {seed}: {failure}", flush=True)
        if failure.stage == "host":
            unjudged += 1
        else:
            failed += 1
            first_of_kind.setdefault(failure.kind, (seed, failure))
    seconds = sum(os.times()[:4]) / options.count
    print(f"{passed} passed, {failed} failed, {unjudged} without a reference", end="")
    print(f" ({seconds:.3f} CPU seconds each)", flush=True)
    if make_test and options.shrink != "none":
        for seed, failure in first_of_kind.values():
            folder = options.output or options.build / "fuzz-failures"
            name = f"{options.command}-{seed}{suffix}"
            test = shrink.save(folder, name, make_test(seed, failure))
            print(f"seed {seed}: wrote {test}", flush=True)
    return 1 if failed or not passed else 0


def seeds(options: argparse.Namespace) -> range:
    return range(options.first_seed, options.first_seed + options.count)


def plan_of(options: argparse.Namespace, verify: bool) -> campaign.Plan:
    chosen = [machine.named(name) for name in options.mcpu]
    return campaign.Plan(chosen or machine.every(), verify)


def run_campaign(tools: Tools, options: argparse.Namespace) -> int:
    plan, quick = plan_of(options, not options.no_verifiers), options.shrink == "statements"
    return report(
        options,
        campaign.run(tools, seeds(options), options.jobs, plan),
        lambda seed, failure: shrink.shrink_kernel(tools, seed, failure, plan, quick),
    )


def run_linking(tools: Tools, options: argparse.Namespace) -> int:
    plan = plan_of(options, verify=True)
    return report(options, linking.run(tools, seeds(options), options.jobs, plan))


def run_ptx(tools: Tools, options: argparse.Namespace) -> int:
    machines = [each for each in plan_of(options, verify=True).machines if each.WarpSize == 32]
    if not machines:
        sys.exit("error: PTX needs a processor with warps of 32 lanes")
    plan = campaign.Plan(machines, through_ptx=True)
    return report(options, campaign.run(tools, seeds(options), options.jobs, plan))


def run_stress(tools: Tools, options: argparse.Namespace) -> int:
    return report(
        options,
        stress.run(tools, seeds(options), options.jobs, options.size),
        lambda seed, _: shrink.shrink_stress(tools, seed, options.size),
    )


def run_csmith(tools: Tools, options: argparse.Namespace) -> int:
    def source_of(seed: int, _: Failure) -> str:
        with tools.scratch() as folder:
            return csmith.generate(tools, seed, folder).read_text()

    if not shutil.which("csmith"):
        sys.exit("error: there is no csmith; run utils/install-packages csmith libcsmith-dev")
    return report(options, csmith.run(tools, seeds(options), options.jobs), source_of, ".c")


def plant(tools: Tools, options: argparse.Namespace) -> int:
    faults = {fault.name: fault for fault in mutation.load_faults()}
    if unknown := set(options.faults) - set(faults):
        sys.exit(f"error: there is no fault {min(unknown)}; see --list")
    if options.list:
        print("\n".join(f"{fault.name}: {fault.summary}" for fault in faults.values()))
        return 0
    copy, missed = SourceCopy(tools.tree.path / "fuzz-planted", options.jobs), 0
    print("| Kind | Fault | Kernels | Seen by |\n|---|---|---|---|")
    for name in options.faults or faults:
        with mutation.planted(copy, faults[name]) as build:
            faulty = Tools(build, options.cpu_seconds)
            plan = plan_of(options, verify=False)
            found = mutation.find(tools, faulty, seeds(options), options.jobs, plan)
        outcome = f"{found[0]} | {found[1].stage}" if found else f"over {options.count} | nothing"
        print(f"| {name} | {faults[name].summary} | {outcome} |", flush=True)
        missed += not found
    return 1 if missed else 0


def show(_: Tools, options: argparse.Namespace) -> int:
    configuration = plan_of(options, verify=True).configuration_of(options.seed)
    case = campaign.case_of(options.seed, configuration.machine)
    print(shrink.lit_test(case, configuration, device.declared(case.module)), end="")
    return 0


def replay(tools: Tools, options: argparse.Namespace) -> int:
    module = options.file.read_text()
    kernels = re.findall(r"^define .*spir_kernel void @(\w+)", module, re.M)
    cases = [compare.Case(module, name, options.threads) for name in kernels or [""]]
    if not kernels and not options.expect:
        sys.exit(f"error: {options.file} has no kernel")
    for compiler in options.compiler or stress.COMPILERS:
        processor = machine.of_command(compiler)
        configuration = device.Configuration(compiler, options.shuffle, processor)
        if options.expect:
            return 0 if shrink.still_fails(tools, cases[0], configuration, options.expect) else 1
        for case in cases:
            if failure := compare.check(tools, case, configuration):
                print(f"{case.kernel}, by {compiler}: {failure}")
                return 1
    return 0


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build tree")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, action: object, summary: str, count: int = 0) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(action=action)
        sub.add_argument("--cpu-seconds", type=positive, help="one limit for every tool")
        if name in ("campaign", "link", "ptx", "plant", "show"):
            sub.add_argument("--mcpu", action="append", default=[], help="the default is all")
        if count:
            sub.add_argument("--first-seed", type=int, default=0)
            sub.add_argument("--count", type=positive, default=count)
            sub.add_argument("--jobs", type=positive, default=1)
        return sub

    sub = command("campaign", run_campaign, "compare generated kernels with the host", 1000)
    sub.add_argument("--no-verifiers", action="store_true")
    sub.add_argument("--shrink", choices=["none", "statements", "full"], default="full")
    sub.add_argument("--output", type=Path, help="the folder for shrunken tests")

    command("link", run_linking, "compare kernels linked from objects and from bitcode", 1000)
    command("ptx", run_ptx, "compare kernels that went through PTX with the host", 1000)

    sub = command("stress", run_stress, "compile llvm-stress's functions at -O0 and -O3", 1000)
    sub.add_argument("--size", type=positive, default=200)
    sub.add_argument("--shrink", choices=["none", "full"], default="full")
    sub.add_argument("--output", type=Path, help="the folder for shrunken tests")

    sub = command("csmith", run_csmith, "compare Csmith's C programs with the host", 100)
    sub.set_defaults(shrink="full")
    sub.add_argument("--output", type=Path, help="the folder for programs that fail")

    sub = command("plant", plant, "count the kernels that it takes to find planted faults", 3000)
    sub.add_argument("faults", nargs="*", help="the default is all of them")
    sub.add_argument("--list", action="store_true", help="check that they fit, and print them")

    command("show", show, "print a seed's kernel as a lit test").add_argument("seed", type=int)

    sub = command("replay", replay, "compare the kernels of a file with the host")
    sub.add_argument("file", type=Path)
    sub.add_argument("--compiler", action="append", help="the default is llc at -O0 and at -O3")
    sub.add_argument("--threads", type=positive, default=64, help="in each block")
    sub.add_argument("--shuffle", type=int, default=0)
    sub.add_argument("--expect", metavar="KIND", help="succeed only on such a failure")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        return int(options.action(Tools(options.build, options.cpu_seconds), options))
    except (processes.Failure, Failure, OSError) as error:
        sys.exit(f"error: {error}")
