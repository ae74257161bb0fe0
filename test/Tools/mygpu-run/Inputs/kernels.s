# Adds a word to the first 32 words of a buffer.
.kernel add
  .registers 5
  .spill_bytes 12
  .argument global, offset=256, size=8
  .argument integer, offset=264, size=4
.end_kernel
add:
  s2r r0, thread.x
  mov r1, 4
  imad.wide.u32 r2, r0, r1, c[256]
  ldg.b32 r4, [r2]
  iadd r4, r4, c[264]
  stg.b32 [r2], r4
  exit

# Copies its 64 bytes of arguments to its buffer.
.kernel echo
  .registers 8
  .shared_bytes 20
  .argument global, offset=256, size=8
  .argument constant, offset=264, size=8
  .argument integer, offset=272, size=8
  .argument float, offset=280, size=8
  .argument float, offset=288, size=4
  .argument float, offset=292, size=2
  .argument integer, offset=294, size=1
  .argument shared, offset=296, size=4
  .argument shared, offset=300, size=4, align=128
  .argument bytes, offset=304, size=16
.end_kernel
echo:
  ldc.b64 r0, [rz+256]
  .irp offset, 0, 16, 32, 48
    ldc.b128 r4, [rz+256+\offset]
    stg.b128 [r0+\offset], r4
  .endr
  exit

.kernel bounded
  .registers 1
  .max_threads 64
  .block_size_y 2
.end_kernel
.kernel large
  .registers 129
  .shared_bytes 98304
.end_kernel
bounded:
large:
  exit
