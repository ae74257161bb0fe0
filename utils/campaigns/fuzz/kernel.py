"""Turns a seed into a kernel."""

import random
from functools import partial

from . import calls, launch, locks, memory, rare, warp
from .expressions import constant, expression, from_input, observe
from .ir import I1, I8, I16, I32, I64, SHARED, Builder, Type, Value, Variable, listed, pointer
from .machine import Machine
from .scope import Area, Program, Scope, choose_types
from .statements import statements

OWN_BYTES = 64  # Of a thread's row of the output. Its checksum follows.
SHARED_ROW_BYTES = 32
CELLS = 4
DYNAMIC_STACK_BYTES = 16 * 1024  # What the compiler adds for recursion, unless told.


def shared_array(s: Scope, name: str, size: int) -> Value:
    name = f"@{s.program.name}_{name}"
    s.program.definitions.append(
        f"{name} = internal addrspace(3) global [{size} x i8] undef, align 16"
    )
    return Value(SHARED, name)


def constant_table(s: Scope) -> Area:
    name, ty, space = f"@{s.program.name}_table", s.pick(I8, I16, I32, I64), s.pick(0, 1, 4)
    items = [constant(s, ty) for _ in range(512 // ty.bits)]
    contents = f"[{len(items)} x {ty}] [{listed(items)}]"
    s.program.definitions.append(
        f"{name} = internal addrspace({space}) constant {contents}, align 16"
    )
    return Area(Value(pointer(space), name), 64)


def cell_operations(s: Scope) -> list[tuple[str, Type]]:
    return [
        (s.rng.choice(memory.COMMUTATIVE_ATOMICS), s.pick(I8, I16, I32, I32, I32, I64))
        for _ in range(CELLS)
    ]


def add_memory(s: Scope, thread_in_block: Value) -> None:
    if s.chance(0.4):
        s.areas = [*s.areas, memory.private_array(s)]
    if s.chance(0.45):
        rows = shared_array(s, "rows", s.program.threads * SHARED_ROW_BYTES)
        own = Area(s.b.offset(rows, thread_in_block, SHARED_ROW_BYTES), SHARED_ROW_BYTES)
        s.areas = [*s.areas, memory.fill(s, own)]
        s.actions = [*s.actions, partial(memory.exchange, rows=rows, row_bytes=SHARED_ROW_BYTES)]
    if s.chance(0.2):
        s.actions = [*s.actions, partial(memory.look_up, table=constant_table(s))]
    if s.chance(0.25):
        add = partial(memory.contended_atomic, cells=launch.OUTPUT, operations=cell_operations(s))
        s.actions = [*s.actions, add]


def add_shared_cells(s: Scope, thread_in_block: Value) -> Value:
    """Returns a cell, which may be read once a barrier has ended the atomics."""
    cells = shared_array(s, "cells", max(s.program.threads, CELLS) * 8)
    s.b.store(from_input(s, I64), s.b.offset(cells, thread_in_block, 8), 8)
    memory.barrier(s)
    add = partial(memory.contended_atomic, cells=cells, operations=cell_operations(s))
    s.actions = [*s.actions, add]
    return s.b.offset(cells, s.b.op("and", thread_in_block, CELLS - 1), 8)


def add_variables(s: Scope) -> None:
    """All are live to the end, so their number sets the pressure."""
    types = [s.any_type() for _ in range(s.pick(3, 4, 5, 6, 8))]
    types += s.pick([], [], [], [], [I32] * 12, [I1] * 10, [I64] * 6)
    uniform_share = s.pick(0.0, 0.2, 0.2, 0.7)
    for ty in types:
        uniform = s.chance(uniform_share)
        value = (
            expression(s.uniformly(uniform), ty, 1) if ty == I1 or uniform else from_input(s, ty)
        )
        s.variables = s.writable = [*s.variables, Variable(value, uniform)]


def generate(seed: int, machine: Machine, omitted: frozenset[int] = frozenset()) -> Program:
    rng, b = random.Random(seed), Builder()
    lanes = max(machine.WarpSize, 32)
    threads = min(
        rng.choice([7, lanes, lanes + 8, lanes + 8, 2 * lanes]),
        machine.ThreadsPerBlock,
        machine.SharedBytesPerSM // (SHARED_ROW_BYTES + 16),
    )
    program = Program(
        f"k{seed}", machine, threads, choose_types(rng), rng.choice([0, 0, 0.1, 0.35]), omitted
    )

    block, in_block = (b.call(I32, f"@llvm.mygpu.{name}.id.x") for name in ("block", "thread"))
    thread = b.op("add", b.op("mul", block, b.call(I32, "@llvm.mygpu.block.size.x")), in_block)
    row = b.offset(launch.OUTPUT, b.op("add", thread, 1), launch.ROW_BYTES)

    def leave(s: Scope) -> None:
        b.store(s.checksum.value, b.offset(row, OWN_BYTES), 4)
        b.do("ret void")

    s = Scope(program, rng, b, launch.INPUT, thread, Variable(thread), leave, converged=True)
    s.uniforms, s.areas = [block, *launch.SCALARS], [Area(row, OWN_BYTES)]
    add_memory(s, in_block)
    cell = add_shared_cells(s, in_block) if s.chance(0.1) else None
    if s.chance(0.3):
        s.actions = [*s.actions, warp.cooperate]
    add_variables(s)
    callee_sets = calls.define_callee_sets(s, s.pick(0, 0, 0, 1, 1, 2))
    s.actions = [*s.actions, *(partial(calls.call, targets=targets) for targets in callee_sets)]

    # These are slow to run, so few kernels have them.
    if (shapes := random.Random(f"rare {seed}")).random() < 0.15:
        s.actions = [*s.actions, *shapes.choices(rare.ACTIONS, k=len(s.actions) + 1)]
    elif shapes.random() < 0.15:
        s.actions, program.has_tickets = [*s.actions, locks.hold], shapes.random() < 0.25

    statements(s, rng.randint(8, 26))

    if cell:
        memory.barrier(s)
        observe(s, b.load(I64, cell, 8))
    results = [variable.value for variable in s.variables]
    results += [b.load(I32.times(4), area.base, 16) for area in s.areas[1:]]
    for number, value in enumerate(results):
        if number not in omitted:
            program.statements[number] = 0
            observe(s, value)
    leave(s)

    source = f"{launch.INPUT.type} {s.pick('', 'noalias readonly ')}{launch.INPUT.name}"
    parameters = listed([source, launch.OUTPUT, *launch.SCALARS])
    bounds = [
        f'"mygpu-block-size"="{threads},1,1" ',
        f'"mygpu-max-threads"="{machine.ThreadsPerBlock}" ',
    ]
    bound = s.pick(*["", ""] * machine.fits_any_kernel(threads), *bounds)
    if machine.PrivateBytesPerThread < 2 * DYNAMIC_STACK_BYTES:
        bound += f'"mygpu-dynamic-stack-bytes"="{machine.PrivateBytesPerThread // 2}" '
    program.definitions.append(
        f"define spir_kernel void @{program.name}({parameters}) {bound}{b.text()}"
    )
    return program
