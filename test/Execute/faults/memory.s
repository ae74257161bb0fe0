# Each space ends exactly where it is declared to, and every access is aligned.
# RUN: %run-kernels %s | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}misaligned: {{.*}} lane 1: the 8-byte load at global address 0x100000004 is misaligned
kernel misaligned
  ldg.b64 r8, [r4]
  exit

# CHECK: {{^}}misaligned_shared: {{.*}} lane 1: the 2-byte store at shared address 0x1 is misaligned
kernel misaligned_shared, shared=128
  sts.b16 [r0], r0
  exit

# CHECK: {{^}}past_the_end: {{.*}} lane 31: the 4-byte store at global address 0x100100000 is unmapped; the memory before it is 1048576 bytes at 0x100000000
kernel past_the_end
  stg.b32 [r4+1048452], r0
  exit

# CHECK: {{^}}before_the_start: {{.*}} the 1-byte load at global address 0xffffffff is unmapped
kernel before_the_start
  ldg.u8 r8, [r2-1]
  exit

# CHECK: {{^}}null: {{.*}} the 4-byte atomic at global address 0x0 is unmapped{{$}}
kernel null
  atom.add.u32 r8, [rz], r0
  exit

# CHECK: {{^}}shared: {{.*}} lane 30: the 1-byte load at shared address 0x1e is beyond the block's 30 bytes
kernel shared, shared=30
  lds.u8 r8, [r0]
  exit

# CHECK: {{^}}shared_straddled: {{.*}} the 16-byte load at shared address 0x10 is beyond the block's 24 bytes
kernel shared_straddled, shared=24
  lds.b128 r8, [rz+16]
  exit

# CHECK: {{^}}stack: {{.*}} lane 16: the 1-byte store at private address 0x10 is beyond the thread's 16 bytes: stack overflow
kernel stack, stack=16
  stp.b8 [r0], r0
  exit

# CHECK: {{^}}stack_overridden: 0{{$}}
kernel stack_overridden, stack=16 # --stack-bytes 32
  stp.b8 [r0], r0
  exit

# CHECK: {{^}}generic_stack: {{.*}} the 4-byte load at private address 0x10 is beyond
kernel generic_stack, stack=16
  mov r8, 16
  mov r9, 0x02000000
  ld.b32 r8, [r8]
  exit

# CHECK: {{^}}window_as_global: {{.*}} at global address 0x100000000000000 is unmapped
kernel window_as_global, shared=16
  mov r8, 0
  mov r9, 0x01000000
  ldg.b32 r8, [r8]
  exit

# CHECK: {{^}}bank_load: {{.*}} lane 16: the 1-byte load at constant address 0x110 is beyond the bank's 272 bytes
kernel bank_load
  ldc.u8 r8, [r0+256]
  exit

# CHECK: {{^}}bank_operand: {{.*}} the operand is beyond the 272 bytes of the constant bank
kernel bank_operand
  mov r8, c[272]
  exit

# CHECK: {{^}}register: {{.*}} r10 is beyond the 10 registers that the kernel declares
kernel register, registers=10
  mov r9, 0
  mov r10, 0
  exit

# CHECK: {{^}}tuple: {{.*}} r11 is beyond the 10 registers
kernel tuple, registers=10
  stg.b128 [r2], r8
  exit

# CHECK: {{^}}guarded_off: 0{{$}}
kernel guarded_off, registers=10
  isetp.eq p0, r0, 0
  @p0 ldg.b64 r8, [r4+1048568]
  @!pt ldg.b128 r12, [rz]
  exit

# CHECK: {{^}}place: {{.*}} kernel 'place', block (2,1,0), thread (3,1,2), warp 1, lane 7:
kernel place # --grid 3,2 --block 4,4,4
  s2r r8, block.y
  s2r r9, thread.y
  s2r r10, thread.z
  imul r0, r0, r1
  imul r0, r0, r8
  lea r0, r9, r0, 4
  lea r0, r10, r0, 8
  isetp.eq p0, r0, 0x216
  @p0 ldg.b32 r8, [rz]
  exit
