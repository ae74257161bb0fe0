# Convergence barriers and warp operations, in the narrowest warps.
# RUN: %run-kernels %s --mcpu=mg10:WarpSize=4:WarpsPerSM=256 \
# RUN:   | FileCheck %s --match-full-lines --check-prefix=FOUR
# RUN: %run-kernels %s --mcpu=mg10:WarpSize=8:WarpsPerSM=128:HasInterlocks=1 \
# RUN:   | FileCheck %s --match-full-lines --check-prefix=EIGHT

.include "kernels.inc"

# The lanes of its arm times 256, plus those after the join.
# FOUR: join: 783*2 3087*2 3855*4
# EIGHT: join: 1023*2 64767*6
kernel join # --block 8
  isetp.lt.u32 p0, r0, 2
  bssy b0
  @p0 bra 1f
  nop
1:
  activemask r8
  bsync b0
  activemask r9
  imad r8, r8, 256, r9
  result r8

# The arms meet, although their masks differ beyond the width.
# FOUR: shuffle_across_arms: 3 2 1 0 7 6 5 4
# EIGHT: shuffle_across_arms: 7 6 5 4 3 2 1
kernel shuffle_across_arms # --block 8
  isetp.lt.u32 p0, r0, 2
  mov r12, 0xffff
  @p0 bra 1f
  shfl.bfly r10, r0, r12, -1
  result r10
1:
  shfl.bfly r11, r0, r12, 0xff
  result r11

# FOUR: stacks_and_barrier: 1000*1000
# EIGHT: stacks_and_barrier: 1000*1000
kernel stacks_and_barrier, registers=16, stack=4 # --block 1000
  stp.b32 [rz], r0
  ldp.b32 r8, [rz]
  isetp.eq p0, r8, r0
  bar.count r8, p0
  result r8
