"""Builds and runs a kernel that needs the built-in library."""

import numpy as np
import pyopencl as cl

context = cl.Context(cl.get_platforms()[0].get_devices())
assert context.devices[0].name == "mg100"
queue = cl.CommandQueue(context)
source = "kernel void k(global int *p) { p[get_global_id(0)] = popcount(get_global_id(0)); }"
counts = np.zeros(4, np.int32)
buffer = cl.Buffer(context, 0, counts.nbytes)
cl.Program(context, source).build(cache_dir=False).k(queue, counts.shape, None, buffer)
cl.enqueue_copy(queue, counts, buffer)
assert list(counts) == [0, 1, 1, 2]
