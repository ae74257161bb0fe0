# How lanes split, wait and join on a mask stack. Every mode and order gives the
# same answers.
# RUN: %run-kernels %s --mcpu=mg16 | FileCheck %s --match-full-lines
# RUN: %run-kernels %s --mcpu=mg64 | FileCheck %s --match-full-lines
# RUN: %run-kernels %s --mcpu=mg100:HasMaskStack=1 | FileCheck %s --match-full-lines

.include "kernels.inc"

# Each arm runs with its own lanes, and all go on after the second pop.
# CHECK: two_arms: 1048575*4 -983041*12
kernel two_arms, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mask.push
  @p0 bra 1f
  masked activemask, r8
  bra 2f
1:
  masked activemask, r8
2:
  mask.pop
  masked activemask, r10
  shl r8, r8, 16
  or r8, r8, r10
  result r8

# CHECK: no_join_before_the_pop: 15*4 65520*12
kernel no_join_before_the_pop, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mask.push
  @p0 bra 1f
  nop
1:
  masked activemask, r8
  mask.pop
  result r8

# CHECK: nested_regions: 255*8 -1*8
kernel nested_regions, depth=2 # --block 16
  isetp.ge.u32 p0, r0, 8
  isetp.ge.u32 p1, r0, 3
  mov r8, -1
  mask.push
  @p0 bra 2f
  mask.push
  @p1 bra 1f
  nop
1:
  mask.pop
  masked activemask, r8
2:
  mask.pop
  result r8

# Lane n leaves after n + 1 trips. Fifteen entries wait, in a depth of one.
# CHECK: loop: 65535*16
kernel loop, depth=1 # --block 16
  mov r8, 0
  mask.push
1:
  isetp.eq p0, r8, r0
  iadd r8, r8, 1
  @p0 bra 2f
  bra 1b
2:
  mask.pop
  masked activemask, r10
  isub r8, r8, r0
  imad r8, r8, r10, rz
  result r8

# A function splits its caller's region, and its lanes return apart.
# CHECK: split_in_a_callee: 15*4 65520*12
kernel split_in_a_callee, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mask.push
  call r12, 1f
  masked activemask, r8
  mask.pop
  result r8
1:
  @p0 bra 2f
  ret r12
2:
  ret r12

# CHECK: guarded_exit_needs_no_region: 0*4 65520*12
kernel guarded_exit_needs_no_region # --block 16
  isetp.lt.u32 p0, r0, 4
  @p0 exit
  masked activemask, r8
  result r8

# CHECK: next_instruction_is_no_split: 65535*16
kernel next_instruction_is_no_split # --block 16
  isetp.lt.u32 p0, r0, 4
  @p0 bra 1f
1:
  masked activemask, r8
  result r8

# All the lanes of the inner region exit, which closes the outer one too.
# CHECK: exit_unwinds: 15*4
kernel exit_unwinds, depth=2 # --block 16
  isetp.ge.u32 p0, r0, 4
  isetp.ge.u32 p1, r0, 8
  mask.push
  @p0 bra 1f
  mask.pop
  masked activemask, r8
  result r8
1:
  mask.push
  @p1 bra 2f
  exit
2:
  exit

# CHECK: never_closed: 2*4 1*12
kernel never_closed, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mov r8, 1
  mask.push
  @p0 bra 1f
  result r8
1:
  mov r8, 2
  result r8

# CHECK: false_guards_do_nothing: 65535*16
kernel false_guards_do_nothing # --block 16
  @!pt mask.push
  @!pt mask.pop
  masked activemask, r8
  result r8

# The mask names every lane, but the vote waits for none.
# CHECK: vote_of_the_running: 15*4 65520*12
kernel vote_of_the_running, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mask.push
  @p0 bra 1f
  nop
1:
  masked vote.ballot, r8, pt, -1
  mask.pop
  result r8

# CHECK: two_masks: 255*8 65280*8
kernel two_masks # --block 16
  isetp.lt.u32 p0, r0, 8
  mov r10, 0xff
  sel r10, r10, 0xff00, p0
  mov r11, 0
  masked vote.ballot, r8, pt, r10
  result r8

# CHECK: shuffle_from_a_waiting_lane: -559038737*8 8*8
kernel shuffle_from_a_waiting_lane, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 8
  mov r12, 0x0f08
  mask.push
  @p0 bra 1f
  nop
1:
  masked shfl.idx, r8, r0, r12, -1
  mask.pop
  result r8

# The barrier opens for the four running lanes of each sixteen, and counts them.
# CHECK: barrier_of_the_running: 20*4 0*12 20*4 0*12 20*4 0*12 20*4 0*12 20*4
kernel barrier_of_the_running, depth=1 # --block 80
  and r9, r0, 15
  isetp.ge.u32 p0, r9, 4
  mov r8, 0
  mask.push
  @p0 bra 1f
  bar.count r8, pt
1:
  mask.pop
  result r8

# Lanes whose guard is false wait with their warp, but take no part.
# CHECK: guarded_barrier: 65539*4 65535*12
kernel guarded_barrier # --block 16
  isetp.lt.u32 p0, r0, 4
  mov r8, 0
  @p0 bar.count r8, pt
  masked activemask, r10
  iadd r8, r8, r10
  result r8
