"""Compares --check-races with vector clocks on random programs: OBJECT FIRST_SEED COUNT.

A program grows one step at a time, and drops each access that would race. That one must pass.
With one of the dropped accesses put back, it must be reported.
"""

import copy
import random
import subprocess
import sys
from pathlib import Path

import numpy as np

IDLE, LOAD, STORE, BARRIER, WARP_SYNC, BLOCK_FENCE, FENCE, POST, AWAIT = range(9)
BLOCKS, THREADS, WARP = 3, 96, 32
SHARED_WORDS, WORDS, STEPS = 4, 7, 60
ALL = BLOCKS * THREADS


class Model:
    """Causality order, with a vector clock for every thread."""

    def __init__(self):
        self.script = []
        self.clocks = np.eye(ALL, dtype=np.int32)
        # By scope, block and then device: what a thread has fenced, and what it has seen.
        self.fenced = np.zeros((2, ALL, ALL), np.int32)
        self.seen = np.zeros((2, ALL, ALL), np.int32)
        self.flags = []
        self.accesses = {}

    def step(self, threads, action, operand=0):
        row = np.zeros((ALL, 2), np.uint32)
        row[threads] = action, operand
        self.script.append(row)

    def tick(self, threads):
        self.clocks[threads, threads] += 1

    def meet(self, threads, action, operand=0):
        self.step(threads, action, operand)
        self.clocks[threads] = self.clocks[threads].max(axis=0)
        self.tick(threads)

    def fence(self, thread, scope):
        self.step(thread, BLOCK_FENCE + scope)
        self.clocks[thread] = np.maximum(self.clocks[thread], self.seen[: scope + 1, thread].max(0))
        self.fenced[: scope + 1, thread] = self.clocks[thread]
        self.tick(thread)

    def signal(self, writer, reader):
        self.step(writer, POST, len(self.flags))
        self.step(reader, AWAIT, len(self.flags))
        self.flags.append(0)
        scope = int(writer // THREADS != reader // THREADS)
        self.seen[scope, reader] = np.maximum(self.seen[scope, reader], self.fenced[scope, writer])

    def history(self, thread, word):
        return self.accesses.setdefault((word, thread // THREADS * (word < SHARED_WORDS)), [])

    def races(self, thread, action, word):
        return any(
            STORE in (action, earlier) and self.clocks[thread, other] < time
            for other, earlier, time in self.history(thread, word)
        )

    def access(self, thread, action, word):
        self.step(thread, action, word)
        self.history(thread, word).append((thread, action, self.clocks[thread, thread]))


def generate(seed):
    """Returns the script of a sound program, and that of one with a race, if it met one."""
    rng = random.Random(seed)
    model, racy = Model(), None
    lanes = [0, 1, 2] if seed % 2 else [0]
    cast = [warp + lane for warp in rng.sample(range(0, ALL, WARP), 4) for lane in lanes]
    thread = cast[0]
    while len(model.script) < STEPS:
        choice = rng.random()
        if choice < 0.1:
            first = thread - thread % THREADS
            model.meet(list(range(first, first + THREADS)), BARRIER)
        elif choice < 0.35 and len(lanes) > 1:
            pair = rng.sample(lanes, 2)
            first = thread - thread % WARP
            model.meet([first + lane for lane in pair], WARP_SYNC, sum(1 << lane for lane in pair))
        elif choice < 0.35:
            reader = rng.choice([other for other in cast if other != thread])
            if scope := rng.choice([0, 1, 2, 2, 2]):
                model.fence(thread, scope - 1)
            model.signal(thread, reader)
            if scope := rng.choice([0, 1, 2, 2, 2]):
                model.fence(reader, scope - 1)
            thread = reader
        else:
            thread = rng.choice(cast) if rng.random() < 0.4 else thread
            access = thread, rng.choice([LOAD, STORE]), rng.randrange(WORDS)
            if not model.races(*access):
                model.access(*access)
            elif not racy or rng.random() < 0.3:
                twin = copy.deepcopy(model)
                twin.access(*access)
                racy = twin.script
    return model.script, racy


def is_reported(code, script, seed):
    np.save("script.npy", np.array(script))
    order = [f"--shuffle={seed}"] if seed % 3 else []
    done = subprocess.run(
        ["mygpu-run", code, "play", f"--grid={BLOCKS}", f"--block={THREADS}", "--check-races"]
        + [*order, "in:script.npy", f"i32:{len(script)}", *["in:zeros.npy"] * 3],
        capture_output=True,
        text=True,
        check=False,
    )
    assert not done.returncode or "race:" in done.stderr, done.stderr
    return bool(done.returncode)


def main():
    code, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    np.save("zeros.npy", np.zeros(ALL, np.int32))
    planted, missed = 0, []
    for seed in range(first, first + count):
        sound, racy = generate(seed)
        assert not is_reported(code, sound, seed), f"seed {seed}: a race was invented"
        planted += bool(racy)
        if racy and not is_reported(code, racy, seed):
            missed.append(seed)
    print(f"found {planted - len(missed)} of {planted} races; missed seeds {missed}")
    # A byte remembers only two loads, and a barrier passes a fence on to other threads.
    assert planted > count / 2 and len(missed) <= planted / 20


main()
