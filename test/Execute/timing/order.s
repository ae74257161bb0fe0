# Which group and which warp goes first.
# RUN: %run-kernels %s --timed | FileCheck %s
# RUN: %run-kernels %s --timed --mcpu=mg10 | FileCheck %s

.include "kernels.inc"

# Groups take tickets from a counter.
.macro ticket register
  atoms.inc.u32 \register, [rz], r20 {stall=1 wr=0}
.endm

.macro begin
  mov r20, -1
  sts.b32 [rz], rz
  isetp.eq p6, r0, 0
.endm

# CHECK: {{^}}fall_through_first: 2 3 0 1;
kernel fall_through_first, shared=4 # --block 4
  begin
  isetp.lt.u32 p0, r0, 2
  @p0 bra 1f
  nop
1:
  ticket r8
  result r8

# CHECK: {{^}}longest_ready_next: 1 2;
kernel longest_ready_next, shared=4 # --block 3
  begin
  isetp.eq p0, r0, 0
  isetp.eq p1, r0, 1
  @p0 bra 1f
  @p1 bra 1f
  nop
1:
  ticket r8
  result r8

# Lane 0 takes a ticket each time round, until its turn ends.
# CHECK: {{^}}group_turn: 100 64;
kernel group_turn, shared=4 # --block 2
  begin
  @!p6 bra 2f
1:
  ticket r8
  isetp.lt.u32 p0, r8, 100
  @p0 bra 1b
  result r8
2:
  ticket r8
  result r8

# Warps 0 and 4 share a sub-core. They become ready together, at a barrier that
# warp 1 comes to last, and each runs some code and then reads the clock. The
# result is warp 0's reading less warp 4's, on a second pass with the code cached.
.macro race
  s2r r22, warp
  isetp.eq p5, r22, 1
  isetp.eq p4, r22, 4
  mov r28, 0
9:
  @p5 ldg.volatile.b32 r23, [r2]
  @p5 ldg.volatile.b32 r23, [r2]
  bar.sync {stall=8 wait=0}
.endm

.macro finish
  clock r8 {stall=15 wr=0}
  shl r9, r22, 2
  sts.b32 [r9], r8
  bar.sync
  iadd r28, r28, 1
  isetp.eq p0, r28, 1
  @p0 bra 9b
  lds.b32 r8, [rz]
  lds.b32 r9, [rz+16]
  isub r8, r8, r9
  stg.b32 [r2], r8
  exit
.endm

# Fills every cycle, so that the warp never stalls.
.macro busy pairs, flags
  .rept \pairs
    mov rz, rz {stall=1 \flags}
    fmul rz, rz, rz {stall=1 \flags}
  .endr
.endm

# CHECK: {{^}}youngest_first: 21;
kernel youngest_first, shared=32 # --block 160
  race
  busy 10
  finish

# Only warp 4 waits for the result, and does not get the sub-core back from warp 0.
# CHECK: {{^}}stays_with_a_warp: -22;
kernel stays_with_a_warp, shared=32 # --block 160
  race
  @p4 popc rz, rz {stall=1 wr=1}
  nop {stall=1 wait=1}
  busy 10
  finish

# They take turns, and so finish an SFU interval apart.
# CHECK: {{^}}yielding: 8;
kernel yielding, shared=32 # --block 160
  race
  busy 10, yield
  finish

# Each lets the other in after 1024 of its 1100 instructions.
# CHECK: {{^}}starvation: 77;
kernel starvation, shared=32 # --block 160
  race
  busy 550
  finish
