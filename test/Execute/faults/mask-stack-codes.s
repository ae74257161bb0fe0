# On a mask stack too, control codes are judged along each lane's own path.
# RUN: %run-kernels %s --mcpu=mg64 | FileCheck %s

.include "kernels.inc"

# Lanes from 40 up skip the nop. The others' stalls do not count for them.
.macro skip stall
  isetp.ge.u32 p0, r0, 40
  mask.push
  mov r8, 1 {stall=1}
  @p0 bra 1f {stall=1}
  nop {stall=15}
1:
  mask.pop {stall=\stall}
  mov r9, r8
  exit
.endm

# CHECK: {{^}}short_path: {{.*}} lane 40: r8 is read too early: stall counts cover 5 of the 6
kernel short_path, depth=1 # --block 64
  skip 3

# CHECK: {{^}}long_enough: 0{{$}}
kernel long_enough, depth=1 # --block 64
  skip 4

# CHECK: {{^}}others_waited: {{.*}} lane 40: r8 is read while its result may be on its way
kernel others_waited, depth=1 # --block 64
  isetp.ge.u32 p0, r0, 40
  mask.push
  ldg.b32 r8, [r4] {stall=1 wr=1}
  @p0 bra 1f {stall=1}
  nop {stall=1 wait=1}
1:
  mask.pop {stall=1}
  mov r9, r8 {stall=1}
  exit

# CHECK: {{^}}second_word_of_a_mask: {{.*}} r9 is read too early
kernel second_word_of_a_mask # --block 64
  vote.ballot.w64 r8, pt, -1 {stall=1}
  mov r10, r9
  exit
