# A line table with a form that does not exist is ignored. LLVM's reader would crash on it.

# RUN: llvm-mc-mygpu -filetype=obj --defsym FORM=0x08 %s -o %t.mgo
# RUN: not mygpu-run %t.mgo k --grid 1 --block 1 2>&1 | FileCheck %s --check-prefix=SOUND
# RUN: llvm-mc-mygpu -filetype=obj --defsym FORM=0x7f %s -o %t.mgo
# RUN: not mygpu-run %t.mgo k --grid 1 --block 1 2>&1 | FileCheck %s --check-prefix=DAMAGED
# SOUND:   error: k.c:1: kernel 'k', {{.*}} trapped
# DAMAGED: error: kernel 'k', {{.*}} trapped

.kernel k
  .registers 1
.end_kernel
k:
  trap

.section .debug_line
  .long 2f - 0f
0:
  .short 5                      # The version,
  .byte 8, 0                    # and the sizes of an address and a segment.
  .long 1f - . - 4
  .byte 16, 1, 1, -5, 14, 10    # The table's parameters,
  .byte 0, 1, 1, 1, 1, 0, 0, 0, 1 # and its opcodes' operands.
  .byte 1, 1, 0x08, 1           # One folder.
  .asciz "."
  .byte 1, 1, FORM, 1           # One file.
  .asciz "k.c"
1:
  .byte 4, 0, 1, 2, 1, 0, 1, 1  # One row, of one instruction.
2:
