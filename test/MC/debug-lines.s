# No stock tool can apply our relocations, so debug sections have none.

# RUN: llvm-mc-mygpu -g -dwarf-version=5 -filetype=obj %s -o %t.o
# RUN: llvm-readelf -r %t.o | FileCheck %s --check-prefix=NONE
# RUN: llvm-dwarfdump --verify %t.o
# RUN: llvm-symbolizer --obj=%t.o 0x10 | FileCheck %s

# NONE: There are no relocations
k:
  nop
# CHECK: debug-lines.s:[[#@LINE+1]]
  exit
