# The directive overrides -mcpu, for the safe codes and for the object.

# RUN: llvm-mc-mygpu -mcpu=mg100 %s | FileCheck %s
# RUN: llvm-mc-mygpu -filetype=obj %s | llvm-readelf -h - | FileCheck %s --check-prefix=ELF
# RUN: not llvm-mc-mygpu -mcpu=mg9 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

.processor mg10
mov r0, 1

# CHECK:   .processor mg10{{$}}
# CHECK:   mov r0, 1 {stall=7
# ELF:     Flags: 0x2
# UNKNOWN: unknown processor 'mg9'; choose from mg100, mg10, mg16, mg64
# UNKNOWN-NOT: {{.}}
