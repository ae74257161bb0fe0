# The source of version1.mgo. That file was assembled once and is never made
# again: it shows that objects of format version 1 stay readable.

.processor mg10

# out[thread] = **pointer + bias
helper:
  iadd r0, r0, c[0x108]
  ret r1

.globl fill
.type fill, @function
fill:
  mov r2, lo(pointer)
  mov r3, hi(pointer)
  ldg.b64 r2, [r2]
  ldg.b32 r0, [r2]
  call r1, helper
  s2r r1, thread.x
  mov r4, 4
  imad.wide.u32 r2, r1, r4, c[0x100]
  stg.b32 [r2], r0
  exit
.size fill, . - fill

.kernel fill
  .registers 6
  .shared_bytes 64
  .max_threads 128
  .argument global, offset=256, size=8
  .argument integer, offset=264, size=4
.end_kernel

.section .rodata
.p2align 2
table:
  .long 30, 40

.data
.p2align 3
pointer:
  .quad table + 4
  .long helper

.bss
  .zero 4096

.comm tentative, 24, 8
