"""The launch of each kernel here. See run_case.py."""

import numpy as np
from reference import Case, In, Out


def noise(*shape):
    return np.random.default_rng(1).integers(0, 2**32, shape, np.uint32)


def guards(source):
    data = noise(21)
    value = np.concatenate([data * np.uint32(3), np.full(43, 7, np.uint32)])
    args = [In(data), Out(noise(21)), Out(noise(64)), np.uint32(21)]
    return Case((1,), (64,), args, lambda: [value[:21] + np.uint32(1), value])


def dot_products(source):
    data = noise(64, 2)
    signed, unsigned = (data.view(t).reshape(64, 2, 4).astype(int) for t in (np.int8, np.uint8))
    a, b, c, d = signed[:, 0], signed[:, 1], unsigned[:, 0], unsigned[:, 1]
    sums = [(a * b).sum(1) + np.arange(64), (c * b).sum(1), (c * d).sum(1)]
    sums += [(a * b)[:, :3].sum(1), (a * b[:, [1, 0, 2, 3]]).sum(1)]
    args = [In(data), Out(np.zeros((64, 5), np.int32))]
    return Case((1,), (64,), args, lambda: [np.stack(sums, axis=1)])


def pipelined_loads(source):
    rows = 5
    data = noise(rows, 32)

    def expect():
        chain, state = noise(rows + 1, 32), np.zeros(32, np.uint32)
        for row in range(rows):
            stirred = state + data[row] + chain[row]
            for _ in range(24):
                stirred = (stirred ^ stirred >> 7) * np.uint32(5)
            started = np.arange(32) % 3 <= row
            state[started] = chain[row + 1, started] = stirred[started]
        return [chain, state]

    args = [In(data), Out(noise(rows + 1, 32)), Out(noise(32)), np.int32(rows)]
    return Case((1,), (32,), args, expect)


def uniform_values(source):
    turns = 9

    def thread(index):
        total, key = index, turns
        for i in [*range(turns), *range(index + 1)]:
            key = (key * 5 + i) ^ 0x55
            total = total * 3 ^ key
        return (total + key) % 2**32

    args = [Out(noise(40)), np.uint32(turns)]
    return Case((1,), (40,), args, lambda: [[thread(index) for index in range(40)]])


def recompute(source):
    def expect():
        state = noise(12, 32)
        for _ in range(4):
            for i in range(12):
                state[i] = state[i] * np.uint32(3) + state[(i + 1) % 12]
        return [state]

    return Case((1,), (32,), [Out(noise(12, 32)), np.int32(32), np.int32(4)], expect)
