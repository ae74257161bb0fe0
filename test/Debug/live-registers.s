# A profile counts the registers that are live at each instruction.

# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.mgo
# RUN: mygpu-run %t.mgo k --grid 1 --block 32 --profile --json - | grep live_registers | FileCheck %s

.kernel k
  .registers 8
.end_kernel
k:
  s2r r0, lane                  # CHECK:      : 1,
  mov r1, 3                     # CHECK-NEXT: : 2,
  isetp.lt.s32 p0, r0, 7        # CHECK-NEXT: : 2,
# A value that is written and read under one guard is not live before.
1:
  @p0 mov r2, 1                 # CHECK-NEXT: : 3,
  @p0 iadd r0, r0, r2           # CHECK-NEXT: : 3,
  iadd r1, r1, -1               # CHECK-NEXT: : 2,
  isetp.gt.s32 p1, r1, 0        # CHECK-NEXT: : 2,
  @p1 bra 1b                    # CHECK-NEXT: : 2,
  imad.wide.u32 r4, r0, r0, rz  # CHECK-NEXT: : 2,
  iadd r0, r4, 1                # CHECK-NEXT: : 1,
  exit                          # CHECK-NEXT: : 0,
