# A processor has the instructions of its own width and kind of divergence.

# RUN: not llvm-mc-mygpu -mcpu=mg100 %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error: -DCPU=mg100 --check-prefixes=BARRIERS,NARROW
# RUN: not llvm-mc-mygpu -mcpu=mg16 %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error: -DCPU=mg16 --check-prefixes=STACK,NARROW,INTERLOCKS
# RUN: not llvm-mc-mygpu -mcpu=mg64 %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error: -DCPU=mg64 --check-prefixes=STACK,WIDE

# BARRIERS: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
mask.push
# BARRIERS: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
mask.pop
# STACK: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
bssy b0
# STACK: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
bsync b0
# STACK: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
bmov b0, b1
# STACK: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
bmov.get r0, b0
# STACK: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
bmov.set b0, r0
# NARROW: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
activemask.w64 r0
# NARROW: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
shfl.idx.w64 r0, r1, r2, -1
# WIDE: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
activemask r0
# WIDE: :[[#@LINE+1]]:1: error: [[CPU]] does not have this instruction
shfl.idx r0, r1, r2, -1

# INTERLOCKS: :[[#@LINE+1]]:{{[0-9]+}}: error: mg16 has interlocks, and takes no control code or reuse bit
mov r0, r1 {stall=1}
# INTERLOCKS: :[[#@LINE+1]]:{{[0-9]+}}: error: mg16 has interlocks, and takes no control code or reuse bit
mov r0, r1 {reuse=a}
# INTERLOCKS: :[[#@LINE+1]]:{{[0-9]+}}: error: mg16 has interlocks, and takes no control code or reuse bit
lds.b32 r0, [r1] {wr=0}
