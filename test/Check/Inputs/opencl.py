"""Planted faults in OpenCL C, for planted.py. The source starts at this file's first line."""

import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

KERNELS = """
// case: past_the_end
// says: 0 bytes after an allocation of 400 bytes, which is the kernel's argument 3
kernel void past_the_end(global int *zeros, global int *fresh, global int *short_one) {
  if (get_global_id(0) < 100 + !MENDED)
    short_one[get_global_id(0)] = 1; // bounds
}

// case: unwritten_buffer
kernel void unwritten_buffer(global int *zeros, global int *fresh, global int *short_one) {
  atomic_inc(MENDED ? zeros : fresh); // uninitialized
}

// case: local_sum
kernel void local_sum(global int *zeros, global int *fresh, global int *short_one) {
  local int sums[64];
  int self = get_local_id(0);
  sums[self] = self;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 32 + *zeros; step; step /= 2) {
    if (self < step)
      sums[self] += sums[self + step]; // race
    if (MENDED)
      barrier(CLK_LOCAL_MEM_FENCE);
  }
  fresh[get_global_id(0)] = sums[self];
}

// case: barrier_for_some
kernel void barrier_for_some(global int *zeros, global int *fresh, global int *short_one) {
  if (MENDED || get_local_id(0) % 2)
    barrier(CLK_GLOBAL_MEM_FENCE); // barrier
  fresh[get_global_id(0)] = 1;
}

// case: scope_of_a_group
// says: has only block scope
kernel void scope_of_a_group(global atomic_int *flag, global int *data, global int *out) {
  if (get_global_id(0) == 0) {
    *data = 42; // race
    atomic_store_explicit(flag, 1, memory_order_release,
                          MENDED ? memory_scope_device : memory_scope_work_group);
  } else if (get_global_id(0) == 64) {
    while (!atomic_load_explicit(flag, memory_order_acquire, memory_scope_device)) {}
    *out = *data; // race
  }
}
"""

lines_before = Path(__file__).read_text().partition("KERNELS =")[0].count("\n")
context = cl.Context(cl.get_platforms()[0].get_devices())
queue = cl.CommandQueue(context)
program = cl.Program(context, "\n" * lines_before + KERNELS)
program.build(["-cl-std=CL3.0", f"-DMENDED={len(sys.argv) - 2}"])
buffers = [
    cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.zeros(128, np.int32)),
    cl.Buffer(context, cl.mem_flags.READ_WRITE, 512),
    cl.Buffer(context, cl.mem_flags.READ_WRITE, 400),
]
getattr(program, sys.argv[1])(queue, (128,), (64,), *buffers)
queue.finish()
