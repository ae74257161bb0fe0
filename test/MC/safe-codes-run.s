# The safe codes satisfy the simulator, which faults on any early use. Each
# instruction here needs the one before it, across pipes.

# RUN: %npy make %t.in.npy "zeros(32, float32)"
# RUN: llvm-mc-mygpu -filetype=obj --defsym LARGE=1 %s -o %t.mgo
# RUN: mygpu-run %t.mgo chain --grid 1 --block 32 inout:%t.in.npy:%t.large.npy
# RUN: %npy check %t.large.npy "where(arange(32) < 16, 2 * arange(32), 0).astype(float32)"
# RUN: llvm-mc-mygpu -filetype=obj -mcpu=mg10 %s -o %t.mgo
# RUN: mygpu-run %t.mgo chain --grid 1 --block 32 inout:%t.in.npy:%t.small.npy
# RUN: cmp %t.large.npy %t.small.npy

chain:
  s2r r0, thread.x
  mov r1, 4
  imad.wide.u32 r2, r0, r1, c[0x100]
  cvt.f64.s32 r4, r0
  dadd r4, r4, r4
  dsetp.lt p0, r4, 32.0
  @!p0 mov r5, 0
  cvt.f32.f64 r4, r4
.ifdef LARGE
  mov r5, 0
  mov r6, 0
  umov ur0, 0
  mov r7, ur0
  mma.m16n8k16.f16 r4, rz, rz, r4
.endif
  stg.b32 [r2], r4
  mov r4, 0
  exit

.kernel chain
  .registers 8
.ifdef LARGE
  .uniform_registers 1
.endif
  .argument global, offset=256, size=8
.end_kernel
