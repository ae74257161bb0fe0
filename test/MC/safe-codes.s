# An instruction without a control code waits for every scoreboard, and stalls
# until anything may use its result.

# RUN: llvm-mc-mygpu %s | FileCheck %s --check-prefixes=CHECK,MG100
# RUN: llvm-mc-mygpu -mcpu=mg10 --defsym SMALL=1 %s | FileCheck %s --check-prefixes=CHECK,MG10

iadd r0, r1, r2
# MG100: iadd r0, r1, r2 {stall=5 wait=0,1,2,3,4,5}
# MG10:  iadd r0, r1, r2 {stall=7 wait=0,1,2,3,4,5}
isetp.eq p0, r0, 0
# CHECK-NEXT: {stall=13 wait=0,1,2,3,4,5}
ldg.b32 r0, [r2]
# CHECK-NEXT: {stall=1 wr=0 wait=0,1,2,3,4,5}
stg.b32 [r2], r0
# CHECK-NEXT: {stall=1 rd=0 wait=0,1,2,3,4,5}
dadd r0, r2, r4
# MG100-NEXT: {stall=9 wait=0,1,2,3,4,5}
# MG10-NEXT:  {stall=1 wr=0 wait=0,1,2,3,4,5}

.ifndef SMALL
umov ur0, 1
# MG100: umov ur0, 1 {stall=6 wait=0,1,2,3,4,5}
@p0 mma.m16n8k16.f16 r0, r4, r8, r12
# MG100-NEXT: @p0 mma{{.*}} {stall=15 wait=0,1,2,3,4,5}
# MG100-NEXT: {{^.nop}} {stall=10}

# A code that is written is left alone, safe or not.
mma.m16n8k16.f16 r0, r4, r8, r12 {stall=2}
# MG100: r12 {stall=2}
# MG100-NOT: nop
.endif
exit
# CHECK: exit {stall=1 wait=0,1,2,3,4,5}
