# A reuse bit must not hand a stale value to the lane's next banked instruction.
# RUN: %run-kernels %s | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}own_result: {{.*}} r0 is reused in slot a, but has been written since the reuse bit kept it
# CHECK-NEXT: at    {{.*}} iadd r8, r0, r1
# CHECK-NEXT: after {{.*}} iadd r0, r0, r1 {stall=4 reuse=a}
kernel own_result
  iadd r0, r0, r1 {stall=4 reuse=a}
  iadd r8, r0, r1
  exit

# CHECK: {{^}}load_between: {{.*}} lane 7: r1 is reused in slot c
kernel load_between
  isetp.eq p0, r0, 7
  iadd3 r8, r0, r0, r1 {stall=1 reuse=c}
  @p0 ldg.b32 r1, [r4]
  ffma r9, r0, r0, r1
  exit

# CHECK: {{^}}other_slot: 4*32{{$}}
kernel other_slot
  iadd r1, r1, 4 {stall=4 reuse=a}
  iadd r8, rz, r1
  result r8

# CHECK: {{^}}latch_replaced: 4*32{{$}}
kernel latch_replaced
  iadd r1, r1, 4 {stall=4 reuse=a}
  mov r9, 0
  iadd r8, r1, rz
  result r8

# CHECK: {{^}}unwritten: 2*32{{$}}
kernel unwritten
  iadd r8, r1, 1 {stall=1 reuse=a}
  iadd r9, r1, 2
  result r9
