# Intervals and memory, for a full warp of each width.
# RUN: %run-kernels %s --timed --mcpu=mg16 | FileCheck %s --check-prefix=MG16
# RUN: %run-kernels %s --timed --mcpu=mg64 | FileCheck %s --check-prefix=MG64

.include "kernels.inc"

# The lanes of the first warp stay. They set r10 to their number times `stride`.
.macro one_warp stride=0
  s2r r10, warp
  isetp.ne p0, r10, 0
  @p0 exit
  imad r10, r0, \stride, rz
.endm

# Ten intervals, and a cycle for the last.
.macro eleven instruction:vararg
  one_warp
  start
  .rept 11
    .ifdef mg16
      \instruction
    .else
      \instruction {stall=1}
    .endif
  .endr
  stop
.endm

# The cycles until r8 has arrived, and one more.
.macro latency instruction:vararg
  start
  .ifdef mg16
    \instruction
    mov r12, r8
  .else
    \instruction {stall=1 wr=0}
    mov r12, r8 {stall=1 wait=0}
  .endif
  stop
.endm

# MG16: {{^}}alu: 11;
# MG64: {{^}}alu: 41;
bench alu # --block 64
  eleven mov rz, r0

# MG16: {{^}}wide: 21;
# MG64: {{^}}wide: 81;
bench wide # --block 64
  eleven imul.hi.u32 rz, r0, r1

# MG16: {{^}}f64: 161;
# MG64: {{^}}f64: 641;
bench f64 # --block 64
  eleven dadd rz, rz, rz

# The closing clock needs this pipe too.
# MG16: {{^}}sfu: 44;
# MG64: {{^}}sfu: 176;
bench sfu # --block 64
  eleven popc rz, rz

# MG16: {{^}}memory: 21;
# MG64: {{^}}memory: 81;
bench memory # --block 64
  eleven lds.b32 rz, [rz]

# 32 banks serve 64 words in two passes.
# MG16: {{^}}shared_words: 25;
# MG64: {{^}}shared_words: 26;
bench shared_words # --block 64
  one_warp 4
  latency lds.b32 r8, [r10]

# MG16: {{^}}broadcast: 25;
# MG64: {{^}}broadcast: 25;
bench broadcast # --block 64
  one_warp
  latency lds.b32 r8, [r10]

# MG16: {{^}}one_bank: 40;
# MG64: {{^}}one_bank: 88;
bench one_bank # --block 64
  one_warp 128
  latency lds.b32 r8, [r10]

# MG16: {{^}}shared_atomic: 56;
# MG64: {{^}}shared_atomic: 152;
bench shared_atomic # --block 64
  one_warp
  latency atoms.add.u32 r8, [r10], r0

# MG16: {{^}}shuffle: 25;
# MG64: {{^}}shuffle: 26;
bench shuffle # --block 64
  one_warp
  .ifdef mg16
    latency shfl.idx r8, r0, r10, -1
  .else
    latency shfl.idx.w64 r8, r0, r10, -1
  .endif

# MG16: {{^}}coalesced: 33;
# MG64: {{^}}coalesced: 34;
bench coalesced # --block 64
  one_warp
  latency ldg.b32 r8, [r4]

# MG16: {{^}}line_for_each_lane: 48;
# MG64: {{^}}line_for_each_lane: 96;
bench line_for_each_lane # --block 64
  one_warp
  imad.wide.u32 r10, r0, 128, r6
  latency ldg.b32 r8, [r10]

# Four words of every lane are two lines, or eight.
# MG16: {{^}}stack: 34;
# MG64: {{^}}stack: 40;
bench stack, stack=16 # --block 64
  one_warp
  latency ldp.b128 r8, [rz]
