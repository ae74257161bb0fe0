# The instruction cache: 512 lines of 8 instructions, empty at launch.
# RUN: %run-kernels %s --timed | FileCheck %s
# RUN: %run-kernels %s --timed --mcpu=mg10 | FileCheck %s

.include "kernels.inc"

.macro new_line
  .p2align 7
.endm

# CHECK: {{^}}in_sequence: 28*32;
kernel in_sequence
  new_line
  .rept 7
    nop
  .endr
  clock r8 {stall=8 wr=0}
  clock r9 {stall=1 wr=0}
  isub r8, r9, r8
  result r8

# CHECK: {{^}}after_a_jump: 209*32;
kernel after_a_jump
  new_line
  clock r8 {stall=1 wr=0}
  bra 1f {stall=1}
  .fill 14 * 16
1:
  clock r9 {stall=1 wr=0}
  isub r8, r9, r8
  result r8

# With the code around them, 508 lines of nops fit. Each takes 16 cycles.
# CHECK: {{^}}fits: 8127;
new_line
bench fits
  start
  .rept 508 * 8
    nop {stall=1}
  .endr
  stop

# LRU misses on every line of a loop that is too long: each of the 512 line ends
# costs 20 cycles, in which one of the pipe's passes.
# CHECK: {{^}}does_not_fit: 17919;
new_line
bench does_not_fit
  start
  .rept 512 * 8
    nop {stall=1}
  .endr
  stop
