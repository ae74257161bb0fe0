# llvm-mca reports the latencies and intervals that the simulator enforces.
# RUN: llvm-mca-mygpu -mcpu=mg100 --instruction-info %s \
# RUN:   | FileCheck %s --check-prefixes=MG100,CHECK
# RUN: head -n -3 %s | llvm-mca-mygpu -mcpu=mg10 --instruction-info \
# RUN:   | FileCheck %s --check-prefixes=MG10,CHECK

# MG100:      1 4 2.00 iadd
# MG100-NEXT: 1 4 2.00 ffma
# MG100-NEXT: 1 6 4.00 imad.wide.u32
# MG100-NEXT: 1 8 4.00 dfma
# MG10:       1 6 2.00 iadd
# MG10-NEXT:  1 6 2.00 ffma
# MG10-NEXT:  1 8 4.00 imad.wide.u32
# MG10-NEXT:  1 48 32.00 dfma
# CHECK-NEXT: 1 18 8.00 rcp.f32
# CHECK-NEXT: 1 1 2.00 U bssy
# CHECK-NEXT: 1 24 4.00 * lds.b32
# MG100-NEXT: 1 24 8.00 U mma.m16n8k16.f16
# MG100-NEXT: 1 4 2.00 uiadd

iadd r0, r0, r1
ffma r0, r0, r1, r2
imad.wide.u32 r0, r0, r1, r2
dfma r0, r0, r2, r4
rcp.f32 r0, r0
bssy b0
lds.b32 r0, [r0]
# Only mg100 has the last two.
mma.m16n8k16.f16 r0, r0, r4, r8 {stall=1}
uiadd ur0, ur0, 1
