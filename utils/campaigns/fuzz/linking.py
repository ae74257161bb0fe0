"""Spreads generated kernels over several files, and links those as objects and as bitcode."""

import random
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from . import campaign, compare, device, kernel
from .campaign import Outcomes, Plan
from .device import VERIFIERS, Configuration, compiler_command
from .tools import Failure, Tools

LAUNCH_BOUNDS = re.compile(r'"mygpu-(block-size|max-threads)"="[^"]*" ')
KERNEL_OR_LOCK = re.compile(r"define (?:spir_kernel )?void @k(\d+)(?:_lock\d+)?\(")
VARIABLE = re.compile(r"(@\S+) = (addrspace\(\d\) \w+ \[\d+ x \w+\]).*(, align \d+)")


def declaration(definition: str) -> str:
    if variable := VARIABLE.fullmatch(definition):
        return f"{variable[1]} = external {variable[2]}{variable[3]}"
    header = definition.partition("\n")[0].removesuffix("{")
    return header.replace("define", "declare", 1)


def split(definitions: Sequence[str], rng: random.Random) -> list[str]:
    """The kernels go to the first two files, with their locks, and the rest to any."""
    exported = [definition.replace("internal ", "", 1) for definition in definitions]
    count = rng.randint(2, 5)

    def choose_home(definition: str) -> int:
        tied = KERNEL_OR_LOCK.match(definition)
        return int(tied[1]) % 2 if tied else rng.randrange(count)

    homes = [choose_home(each) for each in exported]
    return [
        device.declared(
            "\n".join(
                each if home == file else declaration(each)
                for each, home in zip(exported, homes, strict=True)
            )
            + "\n"
        )
        for file in range(count)
    ]


def compile_part(tools: Tools, source: Path, cpu: str, cap: int, rng: random.Random) -> Path:
    """Each file gets a tool and a level of its own."""
    run, output = partial(tools.run, "compiler"), source.with_suffix(".o")
    options = [f"-O{rng.choice('0123')}", f"-mcpu={cpu}"]
    llc = ["llc-mygpu", *options, *VERIFIERS, "-mygpu-relocatable", f"-mygpu-max-registers={cap}"]
    tool = rng.choice(["mygpu-cc", "llc", "llvm-mc"])
    if tool == "mygpu-cc":
        command = compiler_command(tool, [*options, "-c", f"--max-registers={cap}"], VERIFIERS)
        run(*command.split(), source, "-o", output)
    elif tool == "llc":
        run(*llc, "-filetype=obj", source, "-o", output)
    else:
        run(*llc, source, "-o", source.with_suffix(".s"))
        run("llvm-mc-mygpu", "-filetype=obj", source.with_suffix(".s"), "-o", output)
    return output


def compare_links(tools: Tools, seeds: Sequence[int], configuration: Configuration) -> None:
    rng, machine = random.Random(f"linking {seeds[0]}"), configuration.machine
    programs = [kernel.generate(seed, machine) for seed in seeds]
    definitions = [each for program in programs for each in program.definitions]
    # A callee must keep to the cap that its kernel's launch bounds set.
    cap = rng.choice([16, 20, 24, 32])
    if all(machine.fits_any_kernel(each.threads) for each in programs) and rng.random() < 0.5:
        cap, definitions = 255, [LAUNCH_BOUNDS.sub("", each) for each in definitions]

    with tools.scratch() as folder:
        sources = []
        for number, text in enumerate(split(definitions, rng)):
            sources.append(folder / f"part{number}.ll")
            sources[-1].write_text(text)
        objects = [compile_part(tools, source, machine.name, cap, rng) for source in sources]
        if objects[2:] and rng.random() < 0.5:
            tools.run("compiler", "llvm-ar", "rc", folder / "parts.a", *objects[2:])
            objects[2:] = [folder / "parts.a"]
        rng.shuffle(objects)
        linked, whole = folder / "objects.mgo", folder / "bitcode.mgo"
        tools.run("compiler", "mygpu-cc", *objects, "-o", linked)
        tools.run("compiler", "mygpu-cc", f"-mcpu={machine.name}", *sources, "-o", whole)
        for program in programs:
            actual, expected = (
                device.run(tools, code, program.name, program.threads, configuration.shuffle)
                for code in (linked, whole)
            )
            compare.require_same("result", actual, expected, "linked as bitcode")


def check_batch(tools: Tools, plan: Plan, seeds: list[int]) -> Outcomes:
    def check(some: list[int]) -> Failure | None:
        try:
            compare_links(tools, some, plan.configuration_of(seeds[0]))
        except Failure as failure:
            return failure
        return None

    together = check(seeds)
    alone = [check([seed]) if together else None for seed in seeds]
    if together and not any(alone):
        alone[0] = Failure(together.stage, f"only with its whole batch: {together.message}")
    return list(zip(seeds, alone, strict=True))


def run(tools: Tools, seeds: range, jobs: int, plan: Plan) -> Iterator[tuple[int, Failure | None]]:
    return campaign.in_batches(partial(check_batch, tools, plan), seeds, jobs)
