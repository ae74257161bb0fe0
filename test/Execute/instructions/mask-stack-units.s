# Uniform registers and the matrix unit, on a mask stack.
# RUN: %run-kernels %s --mcpu=mg100:HasMaskStack=1 | FileCheck %s
# RUN: %run-kernels %s --mcpu=mg100:HasMaskStack=1:HasInterlocks=1 | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}uniform_in_a_region: 5*4 7*28{{$}}
kernel uniform_in_a_region, uniform=1, depth=1
  isetp.lt.u32 p0, r0, 4
  mask.push
  umov ur0, 5
  mov r8, ur0
  @p0 bra 1f
  iadd r8, r8, 2
1:
  mask.pop
  umov ur0, 6
  result r8

# CHECK: {{^}}uniform_while_lanes_wait: {{.*}} a uniform register is written while the live lanes 0x0000000f are outside
kernel uniform_while_lanes_wait, uniform=1, depth=1
  isetp.lt.u32 p0, r0, 4
  mask.push
  @p0 bra 1f
  umov ur0, 5
1:
  mask.pop
  exit

# Sixteen products of ones. The second mma does not wait for the other lanes.
# CHECK: {{^}}matrix: 16*32{{$}}
kernel matrix, depth=1
  .irp register, r8, r9, r10, r11
    mov \register, 0x3c003c00
  .endr
  isetp.lt.u32 p0, r0, 4
  mask.push
  mma.m16n8k16.f16 r12, r8, r8, rz
  @p0 bra 1f
  mma.m16n8k16.f16 r16, r8, r8, rz
1:
  mask.pop
  cvt.s32.f32 r8, r15
  result r8
