# What the instructions of a mask stack cost, and the order in which lanes run.
# RUN: %run-kernels %s --timed --mcpu=mg16 | FileCheck %s
# RUN: %run-kernels %s --timed --mcpu=mg64 | FileCheck %s

.include "kernels.inc"

# The pipe's interval, and a cycle for the pop.
# CHECK: {{^}}converged: 3;
bench converged, depth=1 # --block 16
  start
  mask.push
  mask.pop
  stop

# Two cycles each for the push and the idle branch.
# The lanes change at the split and at each pop.
# CHECK: {{^}}divergent: 28;
bench divergent, depth=1 # --block 16
  isetp.eq p0, r0, 0
  start
  mask.push
  @p0 bra 1f
  @!pt bra 1f
1:
  mask.pop
  stop

# Each lane takes a ticket. Lane 3 falls through and gets 0, and then come those
# that waited last.
# CHECK: {{^}}order: 3 2 1;
kernel order, depth=1 # --block 4
  mov r9, 1
  mask.push
  .irp lane, 0, 1, 2
    isetp.eq p0, r0, \lane
    @p0 bra 1f
  .endr
  nop
1:
  atomg.add.u32 r8, [r2+16], r9
  mask.pop
  stg.b32 [r2+16], rz
  result r8

# Lane 0 would set the word, but gets no turn in a thousand trips.
# CHECK: {{^}}no_quantum: 1;
kernel no_quantum, depth=1 # --block 2
  isetp.eq p0, r0, 0
  mov r9, 1
  mov r10, 0
  mask.push
  @p0 bra 2f
1:
  iadd r10, r10, 1
  isetp.lt.u32 p1, r10, 1000
  @p1 bra 1b
  ldg.b32 r8, [r2]
  result r8
2:
  result r9

# CHECK: {{^}}two_pops: {{.*}} lane 0: the lanes 0x{{0*}}2 closed this region at another instruction
# CHECK-NEXT: at {{.*}} mask.pop
# CHECK-NEXT: after {{.*}} mask.pop
kernel two_pops, depth=1 # --block 2
  isetp.eq p0, r0, 0
  mask.push
  @p0 bra 1f
  mask.pop
  exit
1:
  mask.pop
  exit
