"""Random OpenCL kernels that have many variables, and no undefined behaviour.

Each variable has a name of its own. A *mark* is an atomic increment, which no compiler may add,
drop or reorder, so a thread passes the same marks at every level of optimization.
"""

import sys
from dataclasses import dataclass
from random import Random

THREADS = 16
WORDS_OF_DATA = 64
SCALARS = ["uint", "uint", "uint", "int", "ulong", "long", "ushort", "char", "bool", "float"]
PRELUDE = """\
#pragma OPENCL FP_CONTRACT OFF
typedef struct { uint a; ushort b; ulong c; } record;
__attribute__((noinline)) void bump(uint *where) { *where = *where * 3 + 1; }
"""


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    #: Counters and arguments that the kernel depends on are not assigned to.
    is_fixed: bool = False


class Program:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.lines = PRELUDE.splitlines()
        self.scope: list[Variable] = []
        self.helpers: list[str] = []
        #: For each variable, the lines from just after its declaration to the end of its scope.
        self.lifetimes: dict[str, range] = {}
        names = [f"helper{number}" for number in range(self.random.randint(1, 2))]
        for name in names:
            self.write_helper(name)
        self.helpers = names
        self.write_kernel()
        self.text = "\n".join(self.lines) + "\n"

    def add(self, line: str) -> None:
        self.lines.append(line)

    def declare(self, type: str, is_fixed: bool = False) -> str:
        name = f"v{len(self.lifetimes)}"
        self.lifetimes[name] = range(len(self.lines) + 2, sys.maxsize)
        self.scope.append(Variable(name, type, is_fixed))
        return name

    def part(self, variable: Variable, may_index: bool = True) -> tuple[str, str]:
        """A scalar that is in the variable, and its type."""
        name, choose = variable.name, self.random.choice
        match variable.type:
            case "record":
                member, type = choose([("a", "uint"), ("b", "ushort"), ("c", "ulong")])
                return f"{name}.{member}", type
            case "uint2" | "uchar4":
                return f"{name}.{choose('xy')}", variable.type[:-1]
            case "array" if may_index and self.random.random() < 0.3:
                return f"{name}[{self.word(0, may_index=False)} % 3]", "uint"
            case "array":
                return f"{name}[{choose('012')}]", "uint"
            case "pointer":
                return f"*{name}", "uint"
        return name, variable.type

    def word(self, depth: int, may_index: bool = True) -> str:
        """An expression of the type uint."""
        choose = self.random.choice
        if depth == 0:
            if self.random.random() < 0.15:
                return choose(["0u", "1u", "5u", "0xf0u", "0x80000001u"])
            text, type = self.part(choose(self.scope), may_index)
            if type == "float":
                return f"convert_uint_sat({text})"
            if type.endswith("long") and self.random.random() < 0.7:
                return f"(uint)({text} ^ {text} >> 32)"
            return f"(uint){text}"
        a, b = self.word(depth - 1), self.word(self.random.randrange(depth))
        return choose(
            [f"({a} {operator} {b})" for operator in "++-*^&|"]
            + [f"({a} {operator} {choose([1, 3, 7, 20])}u)" for operator in ("<<", ">>", "/", "+")]
            + [f"(uint)((int){a} >> 3)", f"({a} < {b} ? {a} : 9u)", f"data[{a} % {WORDS_OF_DATA}]"]
        )

    def condition(self) -> str:
        test = f"({self.word(1)} & {self.random.choice([1, 2, 6])}) == 0"
        if self.random.random() < 0.25:
            test += f" {self.random.choice(['&&', '||'])} {self.word(0)} < {self.word(0)}"
        return test

    def value(self, type: str) -> str:
        word = self.word(self.random.randint(0, 2))
        match type:
            case "bool":
                return self.condition()
            case "float":
                return f"(float)({word} & 0xfff) * 0.25f"
            case "ulong" | "long":
                return self.random.choice([f"(int){word}", f"{word} * 0x100000003ul"])
            case "uint2":
                return f"(uint2)({word}, {self.word(1)})"
            case "uchar4":
                return f"as_uchar4({word})"
            case "record" | "array":
                return f"{{{word}, {self.word(1)}, {self.word(0)}}}"
            case "pointer":
                return f"data + {word} % {WORDS_OF_DATA}"
        return word

    def write_declaration(self) -> None:
        type = self.random.choice(SCALARS * 2 + ["uint2", "uchar4", "record", "array", "pointer"])
        value = self.value(type)
        name = self.declare(type, is_fixed=type == "pointer")
        forms = {"array": f"uint {name}[3]", "pointer": f"global const uint *{name}"}
        self.add(f"{forms.get(type, f'{type} {name}')} = {value};")

    def write_assignment(self) -> None:
        variable = self.random.choice([each for each in self.scope if not each.is_fixed])
        target, type = self.part(variable)
        chance = self.random.random()
        if chance < 0.15 and self.helpers:
            callee = self.random.choice(self.helpers)
            self.add(f"{target} = {callee}(count, data, {self.word(1)}, {self.value('long')});")
        elif chance > 0.9 and variable.type in ("uint", "array"):
            self.add(f"bump(&{target});")
        else:
            self.add(f"{target} = {self.value(type)};")

    def write_loop(self, depth: int) -> None:
        limit = self.random.choice(["3", f"({self.word(0)} & 3)"])
        counter = self.declare("uint", is_fixed=True)
        self.add(f"uint {counter} = 0;")
        self.add(f"while ({counter} < {limit}) {{")
        self.write_block(depth, may_break=True)
        self.add(f"{counter} += 1;")
        self.add("}")

    def write_statement(self, depth: int, may_break: bool) -> None:
        chance = self.random.random()
        if chance < 0.2:
            self.write_declaration()
        elif chance < 0.4:
            self.add("atomic_inc(count);")
        elif chance < 0.55 and depth:
            self.add(f"if ({self.condition()}) {{")
            self.write_block(depth - 1, may_break)
            if may_break and self.random.random() < 0.3:
                self.add("break;")
            elif self.random.random() < 0.5:
                self.add("} else {")
                self.write_block(depth - 1, may_break)
            self.add("}")
        elif chance < 0.65 and depth:
            self.write_loop(depth - 1)
        else:
            self.write_assignment()

    def write_block(self, depth: int, may_break: bool) -> None:
        outer = len(self.scope)
        for _ in range(self.random.randint(1, 4)):
            self.write_statement(depth, may_break)
        # At -O0, the debugger stops at each store. This one shows the scope's last values.
        self.add("pause = 0;")
        for variable in self.scope[outer:]:
            start = self.lifetimes[variable.name].start
            self.lifetimes[variable.name] = range(start, len(self.lines) + 1)
        del self.scope[outer:]

    def write_body(self, size: int, depth: int) -> str:
        """Returns an expression that keeps most of the variables alive."""
        self.add("uint pause;")
        for _ in range(size // 2):
            self.write_declaration()
        for _ in range(size):
            self.write_statement(depth, may_break=False)
        self.add("atomic_inc(count);")
        self.add("pause = 0;")
        everything, terms = self.scope, ["0"]
        for variable in everything:
            self.scope = [variable]
            terms += [self.word(0) for _ in range(self.random.choice([0, 1, 1, 2]))]
        self.scope = []
        return " * 3u + ".join(terms)

    def write_helper(self, name: str) -> None:
        self.add(f"__attribute__(({self.random.choice(['always_inline', 'noinline'])}))")
        arguments = f"uint {self.declare('uint')}, long {self.declare('long')}"
        self.add(f"uint {name}(global uint *count, global const uint *data, {arguments}) {{")
        self.add(f"return {self.write_body(4, 1)};")
        self.add("}")

    def write_kernel(self) -> None:
        arguments = f"uint {self.declare('uint')}, ulong {self.declare('ulong')}"
        self.add(f"kernel void k(global uint *out, global const uint *data, {arguments}) {{")
        thread = self.declare("uint", is_fixed=True)
        self.add(f"uint {thread} = get_global_id(0);")
        self.add(f"global uint *count = out + {thread};")
        self.add(f"count[{THREADS}] = {self.write_body(self.random.randint(8, 20), 2)};")
        self.add("}")
