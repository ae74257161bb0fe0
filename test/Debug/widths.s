# The tracer and the race checker follow the width of a warp.
# RUN: llvm-mc-mygpu -mcpu=mg16 -filetype=obj %s -o %t.16
# RUN: llvm-mc-mygpu -mcpu=mg64 -filetype=obj --defsym=WIDE=1 %s -o %t.64
# RUN: mygpu-run %t.16 k --grid 1 --block 64 --trace=0:2 | FileCheck %s --check-prefix=TRACE16
# RUN: mygpu-run %t.64 k --grid 1 --block 64 --trace | FileCheck %s --check-prefix=TRACE64

# TRACE16: ffff s2r r0, thread.x # r0 = 0x20 + 1 * lane
# TRACE16: ffff isetp.eq p0, r0, 40 # p0 = 0100
# TRACE16: 0100 @p0 sts.b32
# TRACE64: ffffffffffffffff isetp.eq p0, r0, 40 {{.*}} # p0 = 0000010000000000
# TRACE64: 0000010000000000 @p0 sts.b32

# A warpsync orders thread 40 before thread 63 only if they are in one warp.
# RUN: not mygpu-run %t.16 k --grid 1 --block 64 --check-races 2>&1 | FileCheck %s --check-prefix=RACE
# RUN: mygpu-run %t.64 k --grid 1 --block 64 --check-races

# RACE: thread (63,0,0), warp 3, lane 15: race: {{.*}} by thread (40,0,0)

.kernel k
  .registers 4
  .shared_bytes 4
.end_kernel
k:
  s2r r0, thread.x
  isetp.eq p0, r0, 40
  @p0 sts.b32 [rz], r0
.ifdef WIDE
  warpsync.w64 -1
.else
  warpsync -1
.endif
  isetp.eq p0, r0, 63
  @p0 sts.b32 [rz], r0
  exit
