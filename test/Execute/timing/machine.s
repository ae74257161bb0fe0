# Occupancy, and the limits of the whole machine.
# RUN: %run-kernels %s --timed | FileCheck %s --check-prefix=MG100
# RUN: %run-kernels %s --timed --mcpu=mg10 | FileCheck %s --check-prefix=MG10

.include "kernels.inc"

# MG100: {{^}}limited_by_warps: 0; warps_per_sm=64;
# MG10: {{^}}limited_by_warps: 0; warps_per_sm=32;
kernel limited_by_warps # --block 1024
  exit

# MG100: {{^}}limited_by_blocks: 0; warps_per_sm=32;
# MG10: {{^}}limited_by_blocks: 0; warps_per_sm=16;
kernel limited_by_blocks
  exit

# 65 registers cost 72, and a sub-core holds only whole warps.
# MG100: {{^}}limited_by_registers: 0; warps_per_sm=28;
# MG10: {{^}}limited_by_registers: 0; warps_per_sm=12;
kernel limited_by_registers, registers=65
  exit

# 9800 bytes cost 9856.
# MG100: {{^}}limited_by_shared: 0; warps_per_sm=9;
# MG10: {{^}}limited_by_shared: 0; warps_per_sm=4;
kernel limited_by_shared, shared=9800
  exit

# Each block counts itself, and notes how many have started a long while later.
# MG100: {{^}}resident_blocks: 12 8;
# MG10: {{^}}resident_blocks: 12 2;
kernel resident_blocks, shared=49152 # --grid 12 --block 1
  mov r9, 1
  atomg.add.u32 r8, [r2], r9
  ldg.volatile.b32 r8, [r2]
  isetp.eq p0, r1, 0
  @p0 stg.b32 [r2+4], r8
  fence.device
  exit

# 128 warps do 6400 multiply-adds each, at 256 a cycle, or 128 on mg10. The
# prologue's wide multiply adds 4 cycles a warp.
# MG100: {{^}}multiply_adds: {{.*}} bound_cycles=102432; bound_resource=FMA pipe; cycles=10{{[2-5]...$}}
# MG10: {{^}}multiply_adds: {{.*}} bound_cycles=204864; bound_resource=FMA pipe; cycles=20{{[4-8]...$}}
kernel multiply_adds # --grid 16 --block 256
  mov r8, 0
1:
  iadd r8, r8, 1
  isetp.lt.u32 p0, r8, 100
  .rept 64
    ffma rz, r0, r1, r0 {stall=1}
  .endr
  @p0 bra 1b
  exit

# A mebibyte, at 40 bytes a cycle, or 20. The warps are gone long before DRAM is
# idle.
# MG100: {{^}}dram: {{.*}} dram_bytes=1048576; bound_cycles=26215; bound_resource=DRAM; cycles=26{{...$}}
# MG10: {{^}}dram: {{.*}} dram_bytes=1048576; bound_cycles=52429; bound_resource=DRAM; cycles=5{{[23]...$}}
kernel dram # --grid 256 --block 256
  lea r0, r1, r0, 8
  imad.wide.u32 r4, r0, 16, r2
  stg.b128 [r4], rz
  exit

# 2048 warps write 16 sectors through, at one a cycle for each SM.
# MG100: {{^}}l2: {{.*}} dram_bytes=4096; bound_cycles=8192; bound_resource=L2;
# MG10: {{^}}l2: {{.*}} dram_bytes=4096; bound_cycles=16384; bound_resource=L2;
kernel l2 # --grid 256 --block 256
  imad.wide.u32 r4, r0, 16, r2
  stg.b128 [r4], rz
  exit

# MG100: {{^}}port: {{.*}} bound_cycles=1024; bound_resource=memory port;
# MG10: {{^}}port: {{.*}} bound_cycles=2048; bound_resource=memory port;
kernel port, shared=4096 # --grid 128
  shl r8, r0, 7
  sts.b32 [r8], rz
  exit

# 16 warps of 306 instructions, spread over three pipes.
# MG100: {{^}}issue: {{.*}} bound_cycles=306; bound_resource=issue;
# MG10: {{^}}issue: {{.*}} bound_cycles=612; bound_resource=issue;
kernel issue # --grid 16
  .rept 100
    nop
    mov rz, rz
    fmul rz, rz, rz
  .endr
  exit
