# NOTE: The checks were written by utils/dev/update-checks.
# The instructions of a mask stack and of 64 lanes, with their bytes.

# RUN: llvm-mc-mygpu -mcpu=mg64 -filetype=obj %s -o %t.o
# RUN: llvm-objdump-mygpu -d --no-addresses %t.o | FileCheck %s

# The disassembly assembles to the same object.
# RUN: llvm-objdump-mygpu -d --no-addresses --no-show-raw-insn %t.o \
# RUN:   | grep -o '.*}' | llvm-mc-mygpu -mcpu=mg64 -filetype=obj -o %t.again.o
# RUN: cmp %t.o %t.again.o

# Each has a timing.
# RUN: llvm-mca-mygpu -mcpu=mg64 -iterations=1 %s -o %t.report

mask.push {stall=1}
# CHECK: 18 74 00 00 00 00 00 00 00 00 00 00 00 10 00 00 mask.push {stall=1}
mask.pop {stall=1}
# CHECK: 19 74 00 00 00 00 00 00 00 00 00 00 00 10 00 00 mask.pop {stall=1}
activemask.w64 r4 {stall=1}
# CHECK: c2 74 04 00 00 00 00 00 00 00 00 00 00 10 00 00 activemask.w64 r4 {stall=1}
warpsync.w64 r8 {stall=1}
# CHECK: d2 74 00 08 00 00 00 00 00 00 00 00 00 10 00 00 warpsync.w64 r8 {stall=1}
vote.all.w64 p1, p5, r8 {stall=1}
# CHECK: d8 74 00 08 00 00 00 10 00 00 00 00 05 10 00 00 vote.all.w64 p1, p5, r8 {stall=1}
vote.any.w64 p1, p5, r8 {stall=1}
# CHECK: d9 74 00 08 00 00 00 10 00 00 00 00 05 10 00 00 vote.any.w64 p1, p5, r8 {stall=1}
vote.ballot.w64 r4, p5, r8 {stall=1}
# CHECK: da 74 04 08 00 00 00 00 00 00 00 00 05 10 00 00 vote.ballot.w64 r4, p5, r8 {stall=1}
match.b32.w64 r4, r8, r12 {stall=1}
# CHECK: dc 74 04 08 c0 00 00 00 00 00 00 00 00 10 00 00 match.b32.w64 r4, r8, r12 {stall=1}
match.b64.w64 r4, r8, r12 {stall=1}
# CHECK: dd 74 04 08 c0 00 00 00 00 00 00 00 00 10 00 00 match.b64.w64 r4, r8, r12 {stall=1}
shfl.idx.w64 r4, r8, r12, r16 {stall=1}
# CHECK: e0 74 04 08 c0 00 10 00 00 00 00 00 00 10 00 00 shfl.idx.w64 r4, r8, r12, r16 {stall=1}
shfl.up.w64 r4, r8, r12, r16 {stall=1}
# CHECK: e1 74 04 08 c0 00 10 00 00 00 00 00 00 10 00 00 shfl.up.w64 r4, r8, r12, r16 {stall=1}
shfl.down.w64 r4, r8, r12, r16 {stall=1}
# CHECK: e2 74 04 08 c0 00 10 00 00 00 00 00 00 10 00 00 shfl.down.w64 r4, r8, r12, r16 {stall=1}
shfl.bfly.w64 r4, r8, r12, r16 {stall=1}
# CHECK: e3 74 04 08 c0 00 10 00 00 00 00 00 00 10 00 00 shfl.bfly.w64 r4, r8, r12, r16 {stall=1}
