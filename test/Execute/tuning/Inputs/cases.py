"""The launch of each kernel here. See run_case.py."""

import numpy as np
from kernel_runner import In, Out
from reference import Case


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
            stirred = total = state + data[row] + chain[row]
            for _ in range(24):
                stirred = (stirred ^ stirred >> 7) * np.uint32(5)
            stirred = np.where(total & 1, stirred, total)
            started = np.arange(32) % 3 <= row
            state[started] = chain[row + 1, started] = stirred[started]
        return [chain, state]

    args = [In(data), Out(noise(rows + 1, 32)), Out(noise(32)), np.int32(rows)]
    return Case((1,), (32,), args, expect)


def aligned_buffers(source):
    data, table = noise(64, 4), noise(4)
    args = [In(data), In(table), Out(noise(64))]
    return Case((1,), (64,), args, lambda: [(data * table).sum(1, np.uint32)])


def uniform_across_calls(source):
    turns = 5

    def expect():
        total, key = np.arange(64, dtype=np.uint32), turns
        for i in range(turns):
            key = ((key * 5 + i) ^ 0x55) % 2**32
            total = np.where(total & 1, total * np.uint32(3), total >> 1) + np.uint32(1)
            total ^= np.uint32(key)
        return [total]

    return Case((1,), (64,), [Out(noise(64)), np.uint32(turns)], expect)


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


def rotate(x, amount):
    bits = x.dtype.type(8 * x.itemsize)
    amount = x.dtype.type(amount)
    return x << amount | x >> bits - amount


def balanced_pipes(source):
    def expect():
        a, b = noise(2, 32)
        for i in [*range(1, 32)] * 2:
            a = np.maximum(a ^ b, b >> np.uint32(i)) ^ rotate(a, i)
            b = np.minimum(b, a) ^ np.maximum(b, a)
            a = np.minimum(a, ~b) | a & np.uint32(0x10000)
            a = [a - b, np.maximum(a, b << np.uint32(32 - i)), a + b][i % 3]
            b = np.maximum(b, a ^ np.uint32(0x80000001)) ^ np.minimum(b, a)
        return [np.stack([a, b])]

    return Case((1,), (32,), [Out(noise(2, 32)), np.int32(2)], expect)


def balanced_fields(source):
    words, data = noise(64).view(np.int32), noise(128).view(np.int64)

    def expect():
        a, b = words[:32], words[32:]
        for i in range(32):
            byte = (a >> i % 4 * 8).astype(np.uint8 if i & 4 else np.int8)
            b = np.maximum(b ^ byte, a) ^ np.minimum(a, b >> i)
            a = np.maximum(a ^ b, ~b) ^ np.minimum(a, b) ^ words[i]
            a = np.minimum(a, ~b) ^ np.maximum(b, a ^ 0x55555555)
        return [np.concatenate([data[:32] + 0x7FFFFFFF ^ a, data[32:] - 77 ^ b])]

    return Case((1,), (32,), [In(words), Out(data)], expect)


def disjoint_or(source):
    data = noise(3, 32)
    data[0, ::4] %= 16
    a, b, c = data[0], data[1] << 4, data[2]

    def expect():
        busy = a
        for _ in range(12):
            busy = np.maximum(busy ^ b, c) ^ np.minimum(busy, ~c)
        return [np.stack([np.where(a < 16, a + b, 0), np.where(c & 1, a | b, 0), busy])]

    return Case((1,), (32,), [In(data), Out(np.zeros((3, 32), np.uint32))], expect)


def reduction(source):
    def expect():
        sums = noise(64)
        for upper in 32, 16, 8, 4, 2, 1:
            x = sums[:upper] + sums[upper : 2 * upper]
            for _ in range(8):
                x = (x ^ x >> 7) * np.uint32(5)
            sums[:upper] = x
        return [sums]

    return Case((1,), (64,), [Out(noise(64)), np.uint32(64)], expect)


def guarded_stencil(source):
    image = noise(4, 16)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 1), (3, 3))
    args = [In(image), Out(noise(4, 16)), np.int32(16), np.int32(4)]
    return Case((1, 1), (16, 4), args, lambda: [windows.sum((2, 3), np.uint32)])


def bounds_checks(source):
    size = 300
    padded = np.concatenate([noise(size), np.ones(12 * 32 - size, np.uint32)]).reshape(12, 32)
    result = (padded ^ padded.sum(0, np.uint32)).ravel()[:size]
    return Case((1,), (32,), [In(noise(size)), Out(noise(size)), np.int32(size)], lambda: [result])


def shared_spills(source):
    def expect():
        state = noise(30, 64)
        for i in [*range(30)] * 3:
            state[i] = state[i] * np.uint32(3) + state[(i + 1) % 30]
        state[0] ^= noise(30, 64)[0, ::-1]
        return [state]

    return Case((1,), (8, 4, 2), [Out(noise(30, 64)), np.int32(3)], expect)


def free_words(source):
    data = noise(4, 64).view(np.uint64)

    def expect():
        a, b, c, d = data
        d = d & np.uint64(0xFFFFFFFF)
        for _ in range(5):
            a, b, c, d = a ^ ~b & c, rotate(c, 7), rotate(a, 3), d ^ rotate(b, 9)
        return [np.stack([a, b, c, d])]

    return Case((1,), (32,), [Out(data), np.int32(5)], expect)


def uniform_offsets(source):
    data = noise(1100)

    def expect():
        total = np.zeros(32, np.uint32)
        for at in (40, -47, 40, -47, 40):
            total = total * np.uint32(3) + data[64 + np.arange(32) ** 2 + at]
        return [total]

    return Case((1,), (32,), [In(data), Out(noise(32)), np.int32(-7), np.int32(5)], expect)


def constraints(source):
    turns = 21

    def expect():
        x = noise(18, 32)
        for _ in range(turns):
            x[1] += x[0] + x[0]
            x[2] += np.uint32(7)
            high = x[3].astype(np.uint64)
            wide = high * np.uint64(5) + (high << np.uint64(32) | x[4])
            x[5] ^= wide.astype(np.uint32) + (wide >> np.uint64(32)).astype(np.uint32)
            x[6] = x[8] * np.uint32(3) + (x[7] ^ x[6])
            x = np.roll(x, -1, axis=0)
        return [x]

    return Case((1,), (32,), [Out(noise(18, 32)), np.int32(turns)], expect)
