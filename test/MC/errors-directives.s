# Each faulty directive gets one message, at the place of the fault.

# RUN: not llvm-mc-mygpu %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:12: error: unknown processor 'mg9'; choose from mg100, mg10
.processor mg9
# CHECK: :[[#@LINE+1]]:1: error: call frame information is not supported
.cfi_startproc
a: b: c: d: e: exit
# CHECK: :[[#@LINE+1]]:12: error: the processor cannot change after an instruction or a kernel
.processor mg10
# CHECK: :[[#@LINE+1]]:1: error: .registers needs a .kernel before it
.registers 8
# CHECK: :[[#@LINE+1]]:9: error: expected the label of the kernel's code
.kernel 5

.kernel a
.registers 8
# CHECK: :[[#@LINE+1]]:1: error: .registers is given twice
.registers 8
# CHECK: :[[#@LINE+1]]:14: error: .stack_bytes cannot be negative
.stack_bytes -4
# CHECK: :[[#@LINE+1]]:14: error: .max_threads is 1025, but mg100 allows at most 1024
.max_threads 1025
# CHECK: :[[#@LINE+1]]:20: error: .stack_is_estimate is 2, but mg100 allows at most 1
.stack_is_estimate 2
# CHECK: :[[#@LINE+1]]:11: error: expected one of integer, float, bytes, global, constant, shared
.argument pointer, offset=256, size=8
# CHECK: :[[#@LINE+1]]:19: error: expected ', offset='
.argument global, size=8
# CHECK: :[[#@LINE+1]]:11: error: the argument is at offset 0, but the free space starts at 256
.argument global, offset=0, size=8
# CHECK: :[[#@LINE+1]]:11: error: a global argument has 8 bytes, not 4
.argument global, offset=256, size=4
# CHECK: :[[#@LINE+1]]:11: error: the alignment must be a power of two
.argument shared, offset=256, size=4, align=3
# CHECK: :[[#@LINE+1]]:11: error: the arguments take more than 4096 bytes
.argument bytes, offset=256, size=4097
.argument global, offset=256, size=8
# CHECK: :[[#@LINE+1]]:11: error: the argument is at offset 260, but the free space starts at 264
.argument float, offset=260, size=4
.end_kernel

# CHECK: :[[#@LINE+1]]:9: error: 'a' is already a kernel
.kernel a
.registers 8
.end_kernel

.kernel b
# CHECK: :[[#@LINE+1]]:1: error: the kernel needs a .registers directive
.end_kernel

# CHECK: :[[#@LINE+1]]:9: error: in kernel 'c': 96 registers per thread do not fit a block of 1024 threads; use at most 64 registers, or at most 640 threads
.kernel c
.registers 96
.max_threads 1024
.end_kernel

# CHECK: :[[#@LINE+1]]:9: error: in kernel 'd': a block of 2048 threads is above the limit of 1024
.kernel d
.registers 8
.block_size_x 32
.block_size_y 32
.block_size_z 2
.end_kernel

.kernel nowhere
.registers 8
.end_kernel

# CHECK: :[[#@LINE+1]]:9: error: the kernel has no .end_kernel
.kernel e
# CHECK: :[[#@LINE-6]]:9: error: 'nowhere' is not a label in the code
