# Adds its second argument to the f32 that its first points to, and counts its
# launches.
.kernel add
  .registers 4
  .argument global, offset=256, size=8
  .argument float, offset=264, size=4
.end_kernel
add:
  ldc.b64 r0, [rz+256]
  mov r2, c[264]
  atomg.add.f32 rz, [r0], r2
  mov r0, lo(launches)
  mov r1, hi(launches)
  mov r2, 1
  atomg.add.u32 rz, [r0], r2
  exit

# Lane 1 spins until the word that the argument points to is set. Lane 0 is held
# meanwhile.
.kernel spin
  .registers 4
  .argument global, offset=256, size=8
.end_kernel
spin:
  ldc.b64 r0, [rz+256]
  s2r r2, lane
  isetp.eq p0, r2, 0
  bssy b0
  @p0 bra 2f
1:
  ldg.volatile.b32 r2, [r0]
  isetp.eq p0, r2, 0
  @p0 bra 1b
2:
  bsync b0
  exit

.data
launches:
  .long 0
