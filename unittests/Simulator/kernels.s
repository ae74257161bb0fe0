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

.data
launches:
  .long 0
