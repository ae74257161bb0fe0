# With interlocks, the control code is zero, in padding too. The directive counts
# for that, and not the default processor.

# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.o
# RUN: llvm-objdump-mygpu -d --no-addresses %t.o | FileCheck %s --match-full-lines

# CHECK:      18 74 00 00 00 00 00 00 00 00 00 00 00 00 00 00 mask.push
# CHECK-NEXT: {{.*}} 00 00 00 nop
# CHECK-NEXT: {{.*}} 00 00 00 nop
# CHECK-NEXT: {{.*}} 00 00 00 nop
# CHECK-NEXT: {{.*}} 00 00 00 lds.b32 r4, [r8]
# CHECK-NEXT: 19 74 00 00 00 00 00 00 00 00 00 00 00 00 00 00 mask.pop

# The assembler's own output assembles to the same object.
# RUN: llvm-mc-mygpu %s | llvm-mc-mygpu -filetype=obj | cmp - %t.o

# The disassembler refuses a code, and an instruction of another processor.
# RUN: llvm-mc-mygpu -filetype=obj --defsym=BAD=1 %s -o %t.bad.o
# RUN: llvm-objdump-mygpu -d %t.bad.o | FileCheck %s --check-prefix=BAD

# BAD:         mask.pop
# BAD-COUNT-2: <unknown>

.processor mg16
mask.push
.p2align 6
lds.b32 r4, [r8]
mask.pop
.ifdef BAD
  .quad 0x7419, 1 << 44 # mask.pop {stall=1}
  .quad 0x7410, 0       # bssy b0
.endif
