# Deadlocks, endless loops, and lanes that leave the code.
# RUN: %run-kernels %s | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}two_joins: {{.*}} deadlock: it waits for the lanes 0xffffffff, but lane 4 waits at 0x
# CHECK-NEXT: bsync b0
kernel two_joins
  isetp.lt.u32 p0, r0, 4
  bssy b0
  @p0 bra 1f
  bsync b0
  exit
1:
  bsync b0
  exit

# CHECK: {{^}}join_and_barrier: {{.*}} lane 4: deadlock: it waits for the lanes 0xffffffff, but lane 0 waits at
kernel join_and_barrier # --block 64
  isetp.ge.u32 p0, r0, 4
  bssy b0
  @p0 bra 1f
  bar.sync
1:
  bsync b0
  exit

# CHECK: {{^}}masks_differ: {{.*}} lane 0: deadlock: it waits for the lanes 0x00000003, but lane 1 waits here with the mask 0xffffffff
kernel masks_differ
  isetp.eq p0, r0, 0
  mov r8, 3
  sel r8, r8, -1, p0
  warpsync r8
  exit

# CHECK: {{^}}operations_differ: {{.*}} deadlock
kernel operations_differ
  isetp.eq p0, r0, 0
  @p0 vote.any p1, pt, -1
  @!p0 vote.all p1, pt, -1
  exit

# CHECK: {{^}}outside_own_mask: {{.*}} lane 8: the lane is not in its own mask, 0x000000ff
kernel outside_own_mask
  vote.any p0, pt, 255
  exit

# CHECK: {{^}}endless: {{.*}} the kernel has not ended within the limit of 1000 warp instructions
kernel endless # --max-instructions 1000
1:
  bra 1b

# CHECK: {{^}}at_the_limit: 0{{$}}
kernel at_the_limit # --max-instructions 6
  exit

# CHECK: {{^}}trapped: {{.*}} lane 9: the kernel trapped
kernel trapped
  isetp.eq p0, r0, 9
  @p0 trap
  exit

# CHECK: {{^}}null_call: {{.*}} the target 0x0 is not an instruction of this code object
kernel null_call
  call.indirect r8, rz
  exit

# CHECK: {{^}}misaligned_return: {{.*}} lane 1: the target 0x{{.*}}1 is not an instruction
kernel misaligned_return
  call r8, 1f
  exit
1:
  iadd r8, r8, r0
  ret r8

# CHECK: {{^}}data: {{.*}} these bytes are not an instruction of mg100
# CHECK-NEXT: <ffffffffffffffffffffffffffffffff>
kernel data
  .quad -1, -1

# CHECK: {{^}}no_exit: {{.*}} the lane ran past the end of the code
kernel no_exit
