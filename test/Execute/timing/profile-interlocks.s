# An interlock's wait is charged to the instruction that it holds, for the reason
# that a control code would have had.
# RUN: %run-kernels %s --timed --profile --mcpu=mg16 | FileCheck %s --match-full-lines

.include "kernels.inc"

# CHECK:      mov r9, r8: issue=1 stall=5
# CHECK:      mov r11, r10: issue=1 scoreboard=17
# CHECK:      mov r13, 0: issue=1 scoreboard=9
# CHECK-NEXT: mov r14, r12: issue=1 memory=13
kernel reasons, shared=4 # --block 16
  mov r13, 0
  .p2align 7
  mov r8, 1
  mov r9, r8
  popc r10, rz
  mov r11, r10
  lds.b32 r12, [r13]
  mov r13, 0
  mov r14, r12
  exit
