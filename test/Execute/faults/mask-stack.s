# What a mask stack refuses.
# RUN: %run-kernels %s --mcpu=mg16 | FileCheck %s -DZ=
# RUN: %run-kernels %s --mcpu=mg64 | FileCheck %s -DZ=000000000000

.include "kernels.inc"

# CHECK: {{^}}no_region: {{.*}} lane 0: the lanes disagree outside any region: 0x[[Z]]000f of the running 0x[[Z]]ffff take the branch
kernel no_region, depth=1 # --block 16
  isetp.lt.u32 p0, r0, 4
  mask.push
  mask.pop
  @p0 bra 1f
  nop
1:
  exit

.macro half_guarded instruction:vararg
  isetp.lt.u32 p0, r0, 4
  mask.push
  call r8, 2f
2:
  @p0 \instruction
  exit
1:
  exit
.endm

# CHECK: {{^}}guard_of_call: {{.*}} lane 4: the lanes disagree on the guard of a call: it is true in 0x[[Z]]000f of the running 0x[[Z]]ffff
kernel guard_of_call, depth=2 # --block 16
  half_guarded call r9, 1f

# CHECK: {{^}}guard_of_indirect_call: {{.*}} disagree on the guard of a call
kernel guard_of_indirect_call, depth=2 # --block 16
  half_guarded call.indirect r9, r8

# CHECK: {{^}}guard_of_return: {{.*}} disagree on the guard of a return
kernel guard_of_return, depth=2 # --block 16
  half_guarded ret r8

# CHECK: {{^}}guard_of_push: {{.*}} disagree on the guard of mask.push
kernel guard_of_push, depth=2 # --block 16
  half_guarded mask.push

# CHECK: {{^}}guard_of_pop: {{.*}} disagree on the guard of mask.pop
kernel guard_of_pop, depth=2 # --block 16
  half_guarded mask.pop

# Even lanes aim at one exit, and odd lanes at the next.
.macro two_targets instruction:vararg
  mask.push
  call r8, 1f
  exit
  exit
1:
  and r9, r0, 1
  imad r8, r9, 16, r8
  \instruction
.endm

# CHECK: {{^}}target_of_call: {{.*}} lane 1: the lanes disagree on the target: only 0x[[Z]]5555 go to 0x
kernel target_of_call, depth=1 # --block 16
  two_targets call.indirect r9, r8

# CHECK: {{^}}target_of_return: {{.*}} lane 1: the lanes disagree on the target
kernel target_of_return, depth=1 # --block 16
  two_targets ret r8

# CHECK: {{^}}pop_without_region: {{.*}} lane 0: no region is open
kernel pop_without_region, depth=1 # --block 16
  mask.pop
  exit

# CHECK: {{^}}too_deep: {{.*}} the mask stack is deeper than the 2 regions that the kernel declares
kernel too_deep, depth=2 # --block 16
  mask.push
  mask.push
  mask.push
  exit

# CHECK: {{^}}deep_enough: 0{{$}}
kernel deep_enough, depth=2 # --block 16
  mask.push
  mask.push
  mask.pop
  mask.push
  exit

# CHECK: {{^}}outside_own_mask: {{.*}} lane 8: the lane is not in its own mask, 0x[[Z]]00ff
kernel outside_own_mask # --block 16
  masked vote.any, p0, pt, 255
  exit
