"""Modules that grow in one way each. A shape takes the number of instructions."""

from collections.abc import Callable, Iterator

Lines = Iterator[str]
Shape = Callable[[int], Lines]
GLOBAL = "ptr addrspace(1)"


def start(name: str = "k") -> Lines:
    """Opens a kernel in which %at is the thread's own place, and %v0 differs by lane."""
    yield f"define spir_kernel void @{name}({GLOBAL} %all) {{"
    yield "b0:"
    yield "%id = call i32 @llvm.mygpu.thread.id.x()"
    yield f"%at = getelementptr i32, {GLOBAL} %all, i32 %id"
    yield f"%v0 = load i32, {GLOBAL} %at"


def finish(value: str) -> Lines:
    yield f"store i32 {value}, {GLOBAL} %at"
    yield "ret void"
    yield "}"


def stir(source: str, result: str, salt: int) -> Lines:
    """Four instructions that nothing can simplify."""
    yield f"{result}.a = mul i32 {source}, {2 * salt + 3}"
    yield f"{result}.b = lshr i32 {result}.a, {salt % 13 + 1}"
    yield f"{result}.c = xor i32 {result}.b, {source}"
    yield f"{result} = add i32 {result}.c, {salt}"


def arithmetic(size: int) -> Lines:
    """One block of dependent arithmetic."""
    yield from start()
    for i in range(size // 4):
        yield from stir(f"%v{i}", f"%v{i + 1}", i)
    yield from finish(f"%v{size // 4}")


def memory(size: int) -> Lines:
    """One block of loads and stores, as from an unrolled loop."""
    yield from start()
    for i in range(size // 8):
        yield f"%p{i} = getelementptr i32, {GLOBAL} %at, i32 {64 * (i + 1)}"
        yield f"%x{i} = load i32, {GLOBAL} %p{i}"
        yield f"%y{i} = add i32 %x{i}, %v{i}"
        yield from stir(f"%y{i}", f"%v{i + 1}", i)
        yield f"store i32 %v{i + 1}, {GLOBAL} %p{i}"
    yield from finish(f"%v{size // 8}")


def pressure(size: int) -> Lines:
    """One block with 300 values live, which is more than there are registers."""
    yield from start()
    for i in range(size // 8):
        yield from stir(f"%v{i}", f"%w{i}", i)
        old = f"%w{max(0, i - 75)}"
        yield f"%x{i} = sub i32 %w{i}, {old}.a"
        yield f"%y{i} = xor i32 %x{i}, {old}.b"
        yield f"%z{i} = mul i32 %y{i}, {old}.c"
        yield f"%v{i + 1} = add i32 %z{i}, {old}"
    yield from finish(f"%v{size // 8}")


def branches(size: int) -> Lines:
    """Divergent branches, one after another."""
    yield from start()
    for i in range(size // 10):
        yield f"%c{i} = icmp ult i32 %v{i}, {7919 * (i + 1)}"
        yield f"br i1 %c{i}, label %then{i}, label %b{i + 1}"
        yield f"then{i}:"
        yield f"%x{i} = load i32, {GLOBAL} %at"
        yield from stir(f"%x{i}", f"%y{i}", i)
        yield f"store i32 %v{i}, {GLOBAL} %at"
        yield f"br label %b{i + 1}"
        yield f"b{i + 1}:"
        yield f"%v{i + 1} = phi i32 [ %v{i}, %b{i} ], [ %y{i}, %then{i} ]"
    yield from finish(f"%v{size // 10}")


def loops(size: int) -> Lines:
    """Divergent loops, one after another."""
    yield from start()
    for i in range(size // 10):
        yield f"br label %loop{i}"
        yield f"loop{i}:"
        yield f"%n{i} = phi i32 [ 0, %b{i} ], [ %m{i}, %loop{i} ]"
        yield f"%x{i} = phi i32 [ %v{i}, %b{i} ], [ %v{i + 1}, %loop{i} ]"
        yield from stir(f"%x{i}", f"%v{i + 1}", i)
        yield f"%m{i} = add i32 %n{i}, 1"
        yield f"%c{i} = icmp ult i32 %m{i}, %id"
        yield f"br i1 %c{i}, label %loop{i}, label %b{i + 1}"
        yield f"b{i + 1}:"
    yield from finish(f"%v{size // 10}")


def exits(size: int) -> Lines:
    """Early returns, one after another."""
    yield from start()
    for i in range(size // 7):
        yield from stir(f"%v{i}", f"%v{i + 1}", i)
        yield f"store volatile i32 %v{i}, {GLOBAL} %at"
        yield f"%c{i} = icmp eq i32 %v{i + 1}, %id"
        yield f"br i1 %c{i}, label %done, label %b{i + 1}"
        yield f"b{i + 1}:"
    yield "br label %done"
    yield "done:"
    yield "ret void"
    yield "}"


def switch(size: int) -> Lines:
    """One switch, whose cases all meet again."""
    cases = range(size // 7)
    yield from start()
    targets = " ".join(f"i32 {i}, label %case{i}" for i in cases)
    yield f"switch i32 %v0, label %join [ {targets} ]"
    for i in cases:
        yield f"case{i}:"
        yield f"%x{i} = load volatile i32, {GLOBAL} %at"
        yield from stir(f"%x{i}", f"%y{i}", i)
        yield "br label %join"
    yield "join:"
    yield "%result = phi i32 [ 0, %b0 ], " + ", ".join(f"[ %y{i}, %case{i} ]" for i in cases)
    yield from finish("%result")


def kernels(size: int) -> Lines:
    """Small kernels."""
    for number in range(size // 45):
        yield from start(f"k{number}")
        for i in range(10):
            yield from stir(f"%v{i}", f"%v{i + 1}", number + i)
        yield from finish("%v10")


def functions(size: int, attributes: str = "") -> Lines:
    """Small functions, each called once by one kernel."""
    for number in range(size // 22):
        yield f"define internal i32 @f{number}(i32 %v0) {attributes} {{"
        for i in range(5):
            yield from stir(f"%v{i}", f"%v{i + 1}", number + i)
        yield "ret i32 %v5"
        yield "}"
    yield from start()
    for i in range(size // 22):
        yield f"%v{i + 1} = call i32 @f{i}(i32 %v{i})"
    yield from finish(f"%v{size // 22}")


def calls(size: int) -> Lines:
    """The same, never inlined."""
    return functions(size, "noinline")


GROUPS: list[list[Shape]] = [
    [arithmetic, memory, pressure],
    [branches, loops, exits, switch],
    [kernels, functions, calls],
]
SHAPES = {shape.__name__: shape for group in GROUPS for shape in group}


def write_module(shape: str, size: int) -> str:
    return "\n".join([*SHAPES[shape](size), "declare i32 @llvm.mygpu.thread.id.x()", ""])
