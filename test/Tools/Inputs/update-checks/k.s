# RUN: llvm-mc-mygpu -show-encoding %s | FileCheck %s
start:
  mov r0, 1234
# CHECK: stale
  @p0 exit
