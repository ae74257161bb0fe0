# Each row of the memory table, from one warp on an idle machine.
# RUN: %run-kernels %s --timed | FileCheck %s --check-prefixes=CHECK,MG100
# RUN: %run-kernels %s --timed --mcpu=mg10 | FileCheck %s --check-prefixes=CHECK,MG10

.include "kernels.inc"

# Times one access at r8, where lanes are `stride` bytes apart. The result's own
# store adds a sector to every figure for DRAM.
.macro shared stride, access:vararg
  imul r8, r0, \stride
  start
  \access {stall=1 wr=0}
  stop 0
.endm

.macro global stride, access:vararg
  imad.wide.u32 r8, r0, \stride, r6
  start
  \access {stall=1 wr=0}
  stop 0
.endm

# CHECK: {{^}}shared_latency: 24;
bench shared_latency
  shared 4, lds.b32 r12, [r8]

# CHECK: {{^}}shared_broadcast: 24;
bench shared_broadcast
  shared 0, lds.b128 r12, [r8]

# CHECK: {{^}}shared_bytes: 24;
bench shared_bytes
  shared 1, sts.b8 [r8], r0

# CHECK: {{^}}shared_two_way: 25;
bench shared_two_way
  shared 8, lds.b32 r12, [r8]

# CHECK: {{^}}shared_one_bank: 55;
bench shared_one_bank
  shared 128, lds.b32 r12, [r8]

# CHECK: {{^}}shared_wide: 27;
bench shared_wide
  shared 16, lds.b128 r12, [r8]

# CHECK: {{^}}shared_atomic: 25;
bench shared_atomic
  shared 4, atoms.add.u32 r12, [r8], r0

# CHECK: {{^}}shared_atomic_one_word: 87;
bench shared_atomic_one_word
  shared 0, atoms.add.u32 r12, [r8], r0

# CHECK: {{^}}shuffle: 24;
bench shuffle
  shared 0, shfl.idx r12, r0, rz, -1

# CHECK: {{^}}match: 24;
bench match
  shared 0, match.b32 r12, r0, -1

# CHECK: {{^}}indexed_constant: 32;
bench indexed_constant
  shared 4, ldc.b32 r12, [r8]

# CHECK: {{^}}l1_hit: 32; {{.*}} dram_bytes=160;
bench l1_hit
  global 4, ldg.b32 r12, [r8]

# CHECK: {{^}}l1_32_lines: 63;
bench l1_32_lines
  global 128, ldg.b32 r12, [r8]

# The hit waits for the 32 passes of the shared load before it.
# CHECK: {{^}}one_port: 64;
bench one_port
  imul r8, r0, 128
  start
  lds.b32 r9, [r8] {stall=1 wr=1}
  ldg.b32 r12, [r6] {stall=1 wr=0}
  stop 0

# CHECK: {{^}}l2_hit: 200; {{.*}} dram_bytes=64;
bench l2_hit
  global 0, ldg.volatile.b32 r12, [r8]

# CHECK: {{^}}l2_16_sectors: 215;
bench l2_16_sectors
  global 16, ldg.volatile.b128 r12, [r8]

# Its sector is charged once for the fill, and once for turning dirty.
# CHECK: {{^}}atomic: 200; {{.*}} dram_bytes=96;
bench atomic
  global 0, atomg.add.u32 r12, [r8], rz

# CHECK: {{^}}dram: 450; {{.*}} dram_bytes=96;
bench dram, step=4096
  global 0, ldg.b32 r12, [r8]

# 31 sectors go before the last. On mg100 the link to L2 is the slower.
# MG100: {{^}}dram_32_sectors: 481;
# MG10: {{^}}dram_32_sectors: 499;
bench dram_32_sectors, step=4096
  global 32, ldg.b32 r12, [r8]

# CHECK: {{^}}on_its_way: 450; {{.*}} dram_bytes=96;
bench on_its_way, step=4096
  start
  ldg.b32 r12, [r6] {stall=15 wr=1}
  ldg.b32 r13, [r6+4] {stall=1 wr=0}
  stop 0

# CHECK: {{^}}stored_bytes_hit: 32; {{.*}} dram_bytes=96;
bench stored_bytes_hit, step=4096
  stg.b32 [r6], rz
  global 0, ldg.b32 r12, [r8]

# CHECK: {{^}}store_does_not_fill: 450; {{.*}} dram_bytes=160;
bench store_does_not_fill, step=4096
  stg.b32 [r6], rz
  global 0, ldg.b32 r12, [r8+4]

# CHECK: {{^}}fence_after_store: 200;
bench fence_after_store
  start
  stg.b32 [r6], rz {stall=1 rd=0}
  fence.device {stall=1}
  stop

# Stacks are interleaved, so each word of the lanes' 16 bytes is one line.
# CHECK: {{^}}private_store: 35; {{.*}} dram_bytes=544;
bench private_store, stack=16
  shared 0, stp.b128 [r8], r12

# CHECK: {{^}}private_scattered: 63;
bench private_scattered, stack=128
  shared 4, ldp.b32 r12, [r8]

# Loads `count` lines of one set, and then times the first again. A line's
# number is i * (sets + 1), whose two index-wide fields cancel.
.macro conflict count, sets, load
  .set line, 0
  .rept \count
    \load r12, [r2 + line * (\sets + 1) * 128]
    .set line, line + 1
  .endr
  start
  \load r12, [r2] {stall=1 wr=0}
  stop 0
.endm

# CHECK: {{^}}l1_four_ways: 32;
bench l1_four_ways
  conflict 4, 128, ldg.b32

# CHECK: {{^}}l1_five_ways: 200;
bench l1_five_ways
  conflict 5, 128, ldg.b32

# CHECK: {{^}}l2_16_ways: 200;
bench l2_16_ways
  conflict 16, 256, ldg.volatile.b32

# CHECK: {{^}}l2_17_ways: 450;
bench l2_17_ways
  conflict 17, 256, ldg.volatile.b32

# Loads a sector of each line of so many KiB, and then times the first again.
.macro sweep kibibytes, load
  imad.wide.u32 r8, r0, 128, r2
  mov r10, \kibibytes / 4
1:
  \load r12, [r8]
  iadd r8, r8, 4096
  isub r10, r10, 1
  isetp.ne p0, r10, 0
  @p0 bra 1b
  start
  \load r12, [r2] {stall=1 wr=0}
  stop 0
.endm

# CHECK: {{^}}l1_full: 32;
bench l1_full
  sweep 64, ldg.b32

# CHECK: {{^}}l1_overfull: 200;
bench l1_overfull
  sweep 80, ldg.b32

# CHECK: {{^}}l2_full: 200;
bench l2_full
  sweep 512, ldg.volatile.b32

# CHECK: {{^}}l2_overfull: 450;
bench l2_overfull
  sweep 544, ldg.volatile.b32
