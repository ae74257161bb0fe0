# What no linker or loader could resolve is refused where it is written.

# RUN: not llvm-mc-mygpu -filetype=obj %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:5: error: the target 'missing' is not defined
bra missing
# CHECK: :[[#@LINE+1]]:10: error: the target '.Lmissing' is not defined
call r0, .Lmissing
# CHECK: :[[#@LINE+1]]:5: error: the target must be a label in the same section
bra variable
# CHECK: :[[#@LINE+1]]:6: error: the target is not the start of an instruction
bra .+8
# CHECK: :[[#@LINE+1]]:6: error: the target is more than 2 GiB away
bra .+0x80000000
# CHECK: :[[#@LINE+1]]:9: error: the value 4294967296 does not fit in 32 bits
mov r0, huge
code: exit
.set huge, 1 << 32

.data
variable:
# CHECK: :[[#@LINE+1]]:8: error: an address needs 4 or 8 bytes
.short variable
# CHECK: :[[#@LINE+1]]:11: error: the distance between two sections is not known until they are loaded
.long code-.
