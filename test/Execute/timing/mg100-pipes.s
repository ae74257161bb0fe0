# The two pipes that mg10 lacks. Eleven instructions take ten intervals and a
# cycle.
# RUN: %run-kernels %s --timed | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}matrix: 81;
bench matrix
  start
  .rept 11
    mma.m16n8k16.f16 rz, rz, rz, rz {stall=1}
  .endr
  stop

# CHECK: {{^}}uniform: 21;
bench uniform, uniform=1
  start
  .rept 11
    umov ur0, c[0] {stall=1}
  .endr
  stop
