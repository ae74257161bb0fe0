# The rules of f64, matrix and uniform results, which only mg100 covers by stall
# counts, and of uniform writes.
# RUN: %run-kernels %s | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}f64: {{.*}} r8 is read too early: stall counts cover 7 of the 8 cycles
kernel f64
  dadd r8, rz, rz {stall=7}
  mov r10, r8
  exit

# CHECK: {{^}}matrix: {{.*}} r11 is read too early: stall counts cover 23 of the 24 cycles
kernel matrix
  mma.m16n8k16.f16 r8, rz, rz, rz {stall=15}
  nop {stall=8}
  mov r12, r11
  exit

# A load lands no sooner than 10 cycles after it issues.
# CHECK: {{^}}load_overtakes_matrix: {{.*}} r8 is written too early: stall counts cover 14 of the 15 cycles
kernel load_overtakes_matrix
  mma.m16n8k16.f16 r8, rz, rz, rz {stall=14}
  ldg.b32 r8, [r4]
  exit

# CHECK: {{^}}uniform: {{.*}} ur0 is read too early: stall counts cover 3 of the 4 cycles
kernel uniform, uniform=2
  umov ur0, 1 {stall=3}
  uiadd ur1, ur0, 1
  exit

# CHECK: {{^}}uniform_elsewhere: {{.*}} ur0 is read too early: stall counts cover 5 of the 6 cycles
kernel uniform_elsewhere, uniform=2
  umov ur0, 1 {stall=5}
  mov r8, ur0
  exit

# A uniform operand is read at issue, even by a store.
# CHECK: {{^}}all_covered: 0 2*32{{$}}
kernel all_covered, uniform=2
  dadd r8, rz, rz {stall=8}
  mma.m16n8k16.f16 r8, r8, rz, rz {stall=15}
  nop {stall=9}
  r2ur ur1, r8 {stall=4}
  uiadd ur0, ur1, 4 {stall=6}
  shr.u32 r8, ur0, r8
  shr.u32 r8, r8, 1
  stg.b32 [r4+ur0], r8 {stall=1 rd=0}
  umov ur0, 0 {stall=1}
  exit

# CHECK: {{^}}divergent_write: {{.*}} lane 0: a uniform register is written while the live lanes 0xffffff00 are outside the running group
# CHECK-NEXT: umov ur0, 1
kernel divergent_write, uniform=1
  isetp.ge.u32 p0, r0, 8
  bssy b0
  @p0 bra 1f
  umov ur0, 1
1:
  bsync b0
  exit

# CHECK: {{^}}write_after_exits: 0*8 8*24{{$}}
kernel write_after_exits, uniform=1
  isetp.lt.u32 p0, r0, 8
  @p0 exit
  r2ur ur0, r0
  mov r8, ur0
  result r8

# CHECK: {{^}}divergent_read: 7*8{{$}}
kernel divergent_read, uniform=1
  umov ur0, 7
  isetp.ge.u32 p0, r0, 8
  @p0 bra 1f
  mov r8, ur0
  stg.b32 [r4], r8
1:
  exit

# CHECK: {{^}}undeclared: {{.*}} ur2 is beyond the 2 uniform registers that the kernel declares
kernel undeclared, uniform=2
  umov ur2, 1
  exit

# CHECK: {{^}}matrix_deadlock: {{.*}} deadlock: it waits for the lanes 0xffffffff, but lane 8 waits at
kernel matrix_deadlock
  isetp.lt.u32 p0, r0, 8
  @p0 mma.m16n8k16.f16 r8, rz, rz, rz
  bar.sync
  exit
