# What the small processor lacks is refused, and the large one takes it all.

# RUN: not llvm-mc-mygpu -mcpu=mg10 %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error:
# RUN: llvm-mc-mygpu -mcpu=mg100 %s -o /dev/null

mov r126, rz
# CHECK: :[[#@LINE+1]]:5: error: mg10 has no r127: its registers end at r126
mov r127, rz
# CHECK: :[[#@LINE+1]]:9: error: mg10 has no r127: its registers end at r126
ldg.b64 r126, [r2]
# CHECK: :[[#@LINE+1]]:9: error: mg10 has no uniform registers
mov r0, ur0
# CHECK: :[[#@LINE+1]]:9: error: mg10 has no uniform registers
mov r0, urz
# CHECK: :[[#@LINE+1]]:17: error: mg10 has no uniform registers
ldg.b32 r0, [r2+ur2]
# CHECK: :[[#@LINE+1]]:1: error: mg10 does not have this instruction
umov ur0, 1
# CHECK: :[[#@LINE+1]]:1: error: mg10 does not have this instruction
mma.m16n8k16.f16 r0, r4, r8, r12

k: exit
.kernel k
# CHECK: :[[#@LINE+1]]:14: error: .registers is 128, but mg10 allows at most 127
  .registers 128
# CHECK: :[[#@LINE+1]]:17: error: .shared_bytes is 49153, but mg10 allows at most 49152
  .shared_bytes 49153
.end_kernel
