# A fixed-latency result needs exactly its latency in stall counts, along each
# lane's own path. This pins the latency column of the timing table: a fault
# states the figure, and the kernels named *_covered show that it is enough.
# RUN: %run-kernels %s | FileCheck %s -D#ALU=4 -D#WIDE=6
# RUN: %run-kernels %s --mcpu=mg10 | FileCheck %s -D#ALU=6 -D#WIDE=8

.include "kernels.inc"

.ifdef mg100
  .set ALU, 4
  .set WIDE, 6
.else
  .set ALU, 6
  .set WIDE, 8
.endif

# Makes the instruction before it, whose stall count is 1, last so many cycles.
.macro until cycles
  .rept \cycles - 1
    nop {stall=1}
  .endr
.endm

# CHECK-LABEL: {{^}}alu: mygpu-run: error:
# CHECK-SAME: kernel 'alu', block (0,0,0), thread (0,0,0), warp 0, lane 0:
# CHECK-SAME: r8 is read too early: stall counts cover [[#ALU-1]] of the [[#ALU]] cycles
# CHECK-NEXT: at    0x00{{[89a]}}0: iadd r9, r8, 1 {stall=7}
# CHECK-NEXT: after 0x0050: mov r8, 1 {stall=1}
kernel alu
  mov r8, 1 {stall=1}
  until ALU-1
  iadd r9, r8, 1 {stall=7}
  result r9

# CHECK: {{^}}fma: {{.*}} r8 is read too early: stall counts cover 1 of the [[#ALU]] cycles
kernel fma
  imul r8, r0, r0 {stall=1}
  ffma r9, r8, r8, r8
  exit

# CHECK: {{^}}wide: {{.*}} r9 is read too early: stall counts cover 1 of the [[#WIDE]] cycles
kernel wide
  imad.wide.u32 r8, r0, r0, rz {stall=1}
  imul r10, r9, r9
  exit

# CHECK: {{^}}other_pipe: {{.*}} r8 is read too early: stall counts cover [[#ALU]] of the [[#ALU+1]] cycles
kernel other_pipe
  mov r8, 1 {stall=1}
  until ALU
  imul r9, r8, r8
  exit

# CHECK: {{^}}guard: {{.*}} p0 is read as a guard too early: stall counts cover 12 of the 13 cycles
kernel guard
  isetp.eq p0, r0, 99 {stall=12}
  @p0 exit
  exit

# CHECK: {{^}}carry: {{.*}} p0 is read too early: stall counts cover 1 of the [[#ALU]] cycles
kernel carry
  iadd.co r8, p0, r0, r0 {stall=1}
  iadd.ci r9, r0, r0, p0
  exit

# CHECK: {{^}}barrier_register: {{.*}} b1 is read too early
kernel barrier_register
  bmov.set b1, rz {stall=1}
  bsync b1
  exit

# CHECK: {{^}}all_covered: 10*32{{$}}
kernel all_covered
  mov r8, 1 {stall=1}
  until ALU
  iadd r8, r8, 1 {stall=1}
  until ALU+1
  imul r8, r8, r8 {stall=1}
  until ALU
  imad.wide.u32 r8, r8, 2, rz {stall=1}
  until WIDE
  imul r8, r8, 1 {stall=1}
  until ALU+1
  isetp.eq p0, r8, 8 {stall=1}
  until ALU
  iadd.ci r8, r8, 0, p0 {stall=1}
  until 13-ALU
  @p0 iadd r8, r8, 1 {stall=1}
  until ALU+1
  result r8

# Landing in the same cycle is not landing after.
# CHECK: {{^}}overtaken: {{.*}} r9 is written too early: stall counts cover 2 of the 3 cycles
kernel overtaken
  imad.wide.u32 r8, r0, r0, rz {stall=2}
  mov r9, 1
  exit

# CHECK: {{^}}overwrite_covered: 1*32{{$}}
kernel overwrite_covered
  imad.wide.u32 r8, r0, r0, rz {stall=3}
  mov r9, 2 {stall=1}
  mov r9, 1
  result r9

# A taken branch really lasts 8 cycles, but only its stall count is promised.
# CHECK: {{^}}no_credit_for_branches: {{.*}} cover 2 of the [[#ALU]] cycles
kernel no_credit_for_branches
  mov r8, 1 {stall=1}
  bra 1f {stall=1}
  trap
1:
  iadd r8, r8, 1
  exit

# Lanes 0-4 take the long way. The time that they spend does not cover the rest.
# CHECK: {{^}}short_path: {{.*}} lane 5: r8 is read too early: stall counts cover 3 of
kernel short_path
  isetp.ge.u32 p0, r0, 5
  bssy b0
  mov r8, 1 {stall=1}
  @p0 bra 1f {stall=1}
  nop {stall=15}
1:
  bsync b0 {stall=1}
  iadd r8, r8, 1
  exit

# CHECK: {{^}}disjoint_guards: 2*5 1*27{{$}}
kernel disjoint_guards
  isetp.ge.u32 p0, r0, 5
  mov r8, 1
  @p0 mov r8, 1 {stall=1}
  @!p0 iadd r8, r8, 1
  result r8
