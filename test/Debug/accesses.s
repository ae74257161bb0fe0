# What a profile says of each access, with the figures that machine.md implies.

# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.mgo && %npy make %t.npy 'zeros(4096, int32)'
# RUN: mygpu-run %t.mgo k --grid 1 --block 32 in:%t.npy --profile=all --json %t.json | FileCheck %s
# RUN: FileCheck %s --check-prefix=JSON < %t.json

# CHECK:      Every access
# CHECK-NEXT: requests conflicts sectors used L1 hits L2 hits

.kernel k
  .registers 16
  .shared_bytes 4096
  .argument global, offset=256, size=8
.end_kernel
k:
  s2r r0, lane
  mov r2, c[256]
  mov r3, c[260]

# A column of words, every other word, one word for all, and a row of wide ones.
  shl r1, r0, 7
  lds.b32 r8, [r1]                # CHECK-NEXT: 1 31.0 - - - - {{.*}} lds.b32
  shl r1, r0, 3
  sts.b32 [r1], r0                # CHECK-NEXT: 1 1.0 - - - - {{.*}} sts.b32
  lds.b32 r8, [rz]                # CHECK-NEXT: 1 0.0 - - - - {{.*}} lds.b32
  shl r1, r0, 4
  lds.b128 r8, [r1]               # CHECK-NEXT: 1 0.0 - - - - {{.*}} lds.b128

# A row from DRAM, and then from L1. A row that starts a word later has one
# sector that is new.
  imad.wide.u32 r4, r0, 4, r2
  ldg.b32 r8, [r4]                # CHECK-NEXT: 1 - 4.0 100% 0% 0% {{.*}} ldg.b32
  ldg.b32 r8, [r4]                # CHECK-NEXT: 1 - 4.0 100% 100% - {{.*}} ldg.b32
  ldg.b32 r8, [r4+4]              # CHECK-NEXT: 1 - 5.0 80% 80% 0% {{.*}} ldg.b32

# A store always crosses to L2, and costs DRAM only the first time.
  stg.b32 [r4], r0                # CHECK-NEXT: 1 - 4.0 100% 0% 0% {{.*}} stg.b32
  stg.b32 [r4], r0                # CHECK-NEXT: 1 - 4.0 100% 0% 100% {{.*}} stg.b32

# Two bytes of each of 32 lines.
  imad.wide.u32 r4, r0, 128, r2
  ldg.u16 r8, [r4+4096]           # CHECK-NEXT: 1 - 32.0 6% 0% 0% {{.*}} ldg.u16

# An access for no lane is no request.
  @!pt ldg.b32 r8, [r4]           # CHECK-NOT: ldg
  exit

# JSON:      "bank_conflicts": 31,
# JSON:      "shared_passes": 32
# JSON:      "bytes_used": 64,
# JSON-NEXT: "cache_lines": 32,
# JSON-NEXT: "dram_bytes": 1024,
# JSON-NEXT: "l1_hits": 0,
# JSON-NEXT: "l2_hits": 0,
# JSON-NEXT: "requests": 1,
# JSON-NEXT: "sector_bytes": 1024,
# JSON-NEXT: "sectors": 32,
