"""Prints a HIP program of random control flow, which checks its ballots against a warp that runs
in lockstep.

    lockstep.py FIRST_SEED COUNT [LANES]
"""

import random
import sys

first, count, width, *_ = map(int, [*sys.argv[1:], 32])
LANES = frozenset(range(width))
WORD = 2**64


class Warp:
    """Runs a statement for a set of lanes, and notes those that leave it another way."""

    def __init__(self, bits):
        self.bits = bits
        self.sums = dict.fromkeys(LANES, 1)
        self.round = 0
        self.left = {"break": set(), "continue": set(), "return": set()}

    def mix(self, lanes, value):
        for lane in lanes:
            self.sums[lane] = (self.sums[lane] * 31 + value) % WORD
        return lanes


class Generator:
    """Each method returns a statement's text, and a function from its lanes to those that go on."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.seed = seed
        self.functions = []

    def condition(self, depth=0):
        if depth < 2 and self.random.random() < 0.4:
            (a, left), (b, right) = self.condition(depth + 1), self.condition(depth + 1)
            if self.random.random() < 0.5:
                return f"({a} && {b})", lambda warp: left(warp) & right(warp)
            return f"({a} || {b})", lambda warp: left(warp) | right(warp)
        index = self.random.randrange(64)
        return f"(bits[({index} + round) % 64] >> lane & 1)", lambda warp: {
            lane for lane in LANES if warp.bits[(index + warp.round) % 64] >> lane & 1
        }

    def block(self, depth, exits):
        kinds = [self.ballot, self.ballot, self.work, self.retry, self.lock, self.leave]
        if depth < 3:
            kinds += [self.branch, self.branch, self.loop, self.switch, self.call]
        parts = [self.random.choice(kinds)(depth, exits) for _ in range(self.random.randint(1, 3))]

        def run(warp, lanes):
            for _, part in parts:
                lanes = part(warp, lanes)
            return lanes

        return "{\n" + "\n".join(text for text, _ in parts) + "\n}", run

    def ballot(self, depth, exits):
        return "sum = sum * 31 + __ballot(1);", lambda warp, lanes: warp.mix(
            lanes, sum(1 << lane for lane in lanes)
        )

    def work(self, depth, exits):
        value = self.random.randrange(1000)
        return f"sum = sum * 31 + {value};", lambda warp, lanes: warp.mix(lanes, value)

    def retry(self, depth, exits):
        return "while (atomicAdd(&tickets, 1) % 3) {}", lambda warp, lanes: lanes

    def lock(self, depth, exits):
        """A lane passes through a lock that it shares, or holds one of its own at a ballot."""
        is_own = self.random.random() < 0.3
        text, body = (self.ballot if is_own else self.work)(depth, exits)
        lock = "&own[lane]" if is_own else f"&shared[lane % {self.random.choice([1, 3, 8])}]"
        return f"while (atomicCAS({lock}, 0, 1)) {{}} {text} atomicExch({lock}, 0);", body

    def leave(self, depth, exits):
        text, holds = self.condition()
        way = self.random.choice(exits)

        def run(warp, lanes):
            warp.left[way] |= warp.mix(lanes & holds(warp), 7)
            return lanes - holds(warp)

        return f"if {text} {{ sum = sum * 31 + 7; {way}; }}", run

    def branch(self, depth, exits):
        text, holds = self.condition()
        a, then = self.block(depth + 1, exits)
        b, otherwise = self.random.choice([self.block(depth + 1, exits), ("{}", None)])

        def run(warp, lanes):
            rest = lanes - holds(warp)
            return then(warp, lanes - rest) | (otherwise(warp, rest) if otherwise else rest)

        return f"if {text} {a} else {b}", run

    def switch(self, depth, exits):
        others = [way for way in exits if way != "break"]
        (a, first), (b, second) = self.block(depth + 1, others), self.block(depth + 1, others)

        def run(warp, lanes):
            ones = {lane for lane in lanes if lane % 7 in (0, 2, 5)}
            rest = {lane for lane in lanes if lane % 7 in (1, 3, 6)}
            return first(warp, ones) | second(warp, rest) | (lanes - ones - rest)

        cases = f"case 0: case 2: case 5: {a} break; case 4: break; default: {b}"
        return f"switch (lane % 7) {{ {cases} }}", run

    def loop(self, depth, exits):
        text, body = self.block(depth + 1, ["break", "continue"] * 2 + ["return"])
        modulus = self.random.choice([1, 3, 4])

        def run(warp, lanes):
            outer = warp.round, warp.left["break"], warp.left["continue"]
            done = warp.left["break"] = set()
            warp.round = 0
            while lanes:
                done |= {lane for lane in lanes if warp.round >= lane % modulus + 2}
                warp.left["continue"] = set()
                lanes = body(warp, lanes - done) | warp.left["continue"]
                warp.round += 1
            warp.round, warp.left["break"], warp.left["continue"] = outer
            return done

        return f"for (int round = 0; round < lane % {modulus} + two; ++round) {text}", run

    def call(self, depth, exits):
        text, body = self.block(depth + 1, ["return"])
        name = f"f{self.seed}_{len(self.functions)}"
        inlining = self.random.choice(["__noinline__", "__forceinline__"])
        self.functions.append(f"__device__ {inlining} void {name}(PARAMETERS) {text}")

        def run(warp, lanes):
            outer, warp.left["return"] = warp.left["return"], set()
            body(warp, lanes)
            warp.left["return"] = outer
            return lanes

        return f"{name}(bits, sum, lane, round, two);", run


print(f"#define LANES {width}")
print("""#include "expect.h"
#include <hip/hip_runtime.h>
typedef unsigned long long Word;
#define PARAMETERS const Word *bits, Word &sum, int lane, int round, int two
__device__ unsigned tickets, own[LANES], shared[8];
__managed__ Word table[64], sums[LANES];
typedef void Kernel(const Word *, Word *, int);
void check(int seed, Kernel *kernel, const Word (&wanted)[LANES]) {
  kernel<<<1, LANES>>>(table, sums, 2);
  OK(hipDeviceSynchronize());
  for (int lane = 0; lane < LANES; ++lane)
    expectEqual("this seed's sum", sums[lane], wanted[lane], seed);
}""")
bits = [random.Random(index).getrandbits(64) for index in range(64)]
checks = [f"table[{index}] = {word}u;" for index, word in enumerate(bits)]
for seed in range(first, first + count):
    generator = Generator(seed)
    parts = [generator.block(0, ["return"]), generator.ballot(0, [])]
    warp = Warp(bits)
    parts[1][1](warp, parts[0][1](warp, LANES))
    print(*generator.functions, sep="\n")
    print(f"__global__ void k{seed}(const Word *bits, Word *sums, int two) {{")
    print("int lane = threadIdx.x, round = 0;\nWord &sum = sums[lane] = 1;")
    print(*(text for text, _ in parts), "}", sep="\n")
    wanted = ", ".join(f"{warp.sums[lane]}u" for lane in range(width))
    checks.append(f"check({seed}, k{seed}, {{{wanted}}});")
print("int main() {", *checks, "}", sep="\n")
