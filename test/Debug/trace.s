# --trace follows one warp. Lines may come from .loc, with no other DWARF.

# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.mgo
# DEFINE: %{run} = mygpu-run %t.mgo k --grid 2,3 --block 40
# RUN: %{run} --trace=1,2:1 u32:0 | FileCheck %s --match-full-lines
# RUN: %{run} --trace=1,2:1 u32:0 --timing | FileCheck %s --match-full-lines
# RUN: %{run} --trace=1,2:1 u32:0 --json - 2> %t.trace | %python -m json.tool
# RUN: FileCheck %s --match-full-lines < %t.trace

.kernel k
  .registers 4
  .shared_bytes 256
  .argument integer, offset=256, size=4
.end_kernel
.file 1 "made-up.c"
k:
# CHECK:      made-up.c:3
# CHECK-NEXT: 0x0000 000000ff s2r r0, {{.*}} # r0 = 0x20 + 1 * lane
# CHECK-NEXT: 0x0010 000000ff s2r r1, {{.*}} # r1 = 0x2
  .loc 1 3
  s2r r0, thread.x
  s2r r1, block.y
# CHECK-NEXT: made-up.c:4
# CHECK-NEXT: 0x0020 000000ff isetp{{.*}} # p0 = 000000fc
# CHECK-NEXT: 0x0030 000000ff and {{.*}} # r2 = [0x0 0x0 0x0 0x0 0x4 0x4 0x4 0x4]
# CHECK-NEXT: 0x0040 000000fc @p0 lea {{.*}} # r2 = 0x88 + 4 * (lane - 2)
  .loc 1 4
  isetp.gt.s32 p0, r0, 33
  and r2, r0, 4
  @p0 lea r2, r0, c[256], 2
# CHECK-NEXT: made-up.c:9
# CHECK-NEXT: 0x0050 000000fc @p0 lds.b32 {{.*}} # shared 0x88 + 4 * (lane - 2), r3 = 0xdeadbeef
# CHECK-NEXT: 0x0060 000000ff vote.ballot {{.*}} # r3 = 0xfc
# CHECK-NEXT: 0x0070 000000ff exit {{.*}}
# CHECK-NOT:  {{.*}}0x0{{.*}}
  .loc 1 9
  @p0 lds.b32 r3, [r2]
  vote.ballot r3, p0, -1
  exit

# A trace ends with its fault.
# RUN: not %{run} --trace=0:1 u32:256 2>&1 | FileCheck %s --check-prefix=FAULT
# FAULT:      lds.b32 {{.*}} # shared 0x188 + 4 * (lane - 2), fault
# FAULT-NEXT: error: made-up.c:9: kernel 'k'

# RUN: %{run} --trace u32:0 | FileCheck %s --check-prefix=FIRST
# FIRST: 0x0000 ffffffff {{.*}} r0 = 0x0 + 1 * lane

# RUN: not %{run} --trace=0,3 u32:0 2>&1 | FileCheck %s --check-prefix=BLOCK
# BLOCK: error: cannot trace block 3 along y, where the last is 2
# RUN: not %{run} --trace=0:2 u32:0 2>&1 | FileCheck %s --check-prefix=WARP
# WARP: error: cannot trace warp 2: a block's last is 1
# RUN: not %{run} --trace=0,0,0,0 u32:0 2>&1 | FileCheck %s --check-prefix=FORM
# RUN: not %{run} --trace=0: u32:0 2>&1 | FileCheck %s --check-prefix=FORM
# RUN: not %{run} --trace=-1 u32:0 2>&1 | FileCheck %s --check-prefix=FORM
# FORM: error: --trace={{.*}}: expected a block as X[,Y[,Z]]
