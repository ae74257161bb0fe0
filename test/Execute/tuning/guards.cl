// Short branches become guards. The lanes past the end of the buffer would fault
// if their load or store lost its guard.

// RUN: %run-case %s
// RUN: mygpu-cc -O3 -S %s -o - | FileCheck %s --implicit-check-not=bssy --implicit-check-not=bra

// CHECK:     @{{!?p[0-6]}} ldg.b32
// CHECK:     @{{!?p[0-6]}} stg.b32

kernel void guards(global const uint *in, global uint *copy, global uint *out, uint count) {
  uint id = get_local_id(0);
  uint value = 7;
  if (id < count)
    value = in[id] * 3;
  out[id] = value;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (id < count)
    copy[id] = value + 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
}
