# Addresses are relocated. Distances are not, even to a global symbol.

# RUN: llvm-mc-mygpu -filetype=obj %s -o %t.o
# RUN: llvm-readobj -r --expand-relocs %t.o | FileCheck %s --implicit-check-not=Offset:
# RUN: llvm-objdump-mygpu -d %t.o | FileCheck %s --check-prefix=CODE
# RUN: llvm-mc-mygpu %s | llvm-mc-mygpu -filetype=obj | cmp %t.o -

.globl callee
start:
  mov r2, lo(table+8)
  mov r3, hi(table+8)
# A symbol with a register's name.
  iadd r4, r4, (r1)
  call r0, callee
  mov r0, callee - start
  mov r0, hi(later)
.p2align 7
callee:
r1:
  @p0 bra start
.set later, 5 << 32

.data
table:
  .quad table + 16
  .long callee

# CHECK:      .rela.text {
# CHECK:      Offset: 0x8
# CHECK-NEXT: Type: Unknown (3)
# CHECK-NEXT: Symbol: table
# CHECK-NEXT: Addend: 0x8
# CHECK:      Offset: 0x18
# CHECK-NEXT: Type: Unknown (4)
# CHECK-NEXT: Symbol: table
# CHECK-NEXT: Addend: 0x8
# CHECK:      Offset: 0x28
# CHECK-NEXT: Type: Unknown (2)
# CHECK-NEXT: Symbol: r1
# CHECK:      .rela.data {
# CHECK:      Offset: 0x0
# CHECK-NEXT: Type: Unknown (1)
# CHECK-NEXT: Symbol: table
# CHECK-NEXT: Addend: 0x10
# CHECK:      Offset: 0x8
# CHECK-NEXT: Type: Unknown (2)
# CHECK-NEXT: Symbol: callee

# CODE:      call r0, .+80
# CODE-NEXT: mov r0, 128
# CODE-NEXT: mov r0, 5
# CODE-NEXT: nop {stall=1}
# CODE-NEXT: nop {stall=1}
# CODE:      80: {{.*}} @p0 bra .-128 {{.*}} <start>
