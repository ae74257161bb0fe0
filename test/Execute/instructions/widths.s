# What depends on the width of a warp.
# RUN: %run-kernels %s --mcpu=mg16 | FileCheck %s --match-full-lines --check-prefixes=CHECK,MG16
# RUN: %run-kernels %s --mcpu=mg64 | FileCheck %s --match-full-lines --check-prefixes=CHECK,MG64

.include "kernels.inc"

# MG16: warp_ids: 0*16 1*16 2*16 3*16 4*6
# MG64: warp_ids: 0*64 1*6
kernel warp_ids # --block 70
  s2r r8, warp
  result r8

# MG16: lane_ids: 0*16 16*16 32*16 48*16
# MG64: lane_ids: 0
kernel lane_ids # --block 64
  s2r r8, lane
  isub r8, r0, r8
  result r8

# A guard, a carry and a select, in every part of the warp.
# CHECK: predicates: 1*21 3*30 7*13
kernel predicates # --block 64
  mov r8, 1
  isetp.ge.u32 p0, r0, 21
  @p0 mov r8, 3
  iadd.co r9, p1, r0, -51
  mov r10, 7
  sel r8, r10, r8, p1
  result r8

# CHECK: stacks: 5*64
kernel stacks, stack=72 # --block 64
  iadd r9, r0, 5
  stp.b32 [rz+68], r9
  ldp.b32 r8, [rz+68]
  isub r8, r8, r0
  result r8

# The sum of both words. A narrow mask leaves the second as it was.
# MG16: ballot: 65535*32 255*16
# MG64: ballot: 254*64
kernel ballot # --block 64
  isetp.lt.u32 p0, r0, 40
  mov r9, 0
  masked vote.ballot, r8, p0, -1
  iadd r8, r8, r9
  result r8

# MG16: match: 65535*32 255*8 65280*8 65535*16
# MG64: match: 254*40 -256*24
kernel match # --block 64
  isetp.lt.u32 p0, r0, 40
  sel r10, rz, 1, p0
  mov r9, 0
  masked match.b32, r8, r10, -1
  iadd r8, r8, r9
  result r8

# MG16: active_mask: 65535*48 15*4
# MG64: active_mask: 1048574*52
kernel active_mask # --block 52
  mov r9, 0
  masked activemask, r8
  iadd r8, r8, r9
  result r8

# The masks differ only in their upper bits, which 16 lanes ignore.
# MG16: upper_bits_of_a_mask: 65535*64
# MG64: upper_bits_of_a_mask: 254*40 -256*24
kernel upper_bits_of_a_mask # --block 64
  isetp.lt.u32 p0, r0, 40
  mov r10, -1
  mov r11, 0xff
  sel r11, r11, -256, p0
  .ifdef mg16
    shl r10, r0, 16
    or r10, r10, 0xffff
  .endif
  mov r9, 0
  masked vote.ballot, r8, pt, r10
  iadd r8, r8, r9
  result r8

# Lane 0xe5, modulo the width.
# MG16: shuffle_fields: 5*16 21*16 37*16 53*16
# MG64: shuffle_fields: 37*64
kernel shuffle_fields # --block 64
  mov r12, 0xffe5
  masked shfl.idx, r8, r0, r12, -1
  result r8

# MG16: shuffle_down: 8*8 0*8 8*8 0*8 8*8 0*8 8*8
# MG64: shuffle_down: 40*24
kernel shuffle_down # --block 64
  mov r12, 0xff28
  masked shfl.down, r8, r0, r12, -1
  isub r8, r8, r0
  result r8

# MG16: shuffle_up: 0*8 8*8 0*8 8*8 0*8 8*8 0*8 8*8
# MG64: shuffle_up: 0*40 40*24
kernel shuffle_up # --block 64
  mov r12, 40
  masked shfl.up, r8, r0, r12, -1
  isub r8, r0, r8
  result r8

# MG16: shuffle_butterfly: 8*64
# MG64: shuffle_butterfly: 40*64
kernel shuffle_butterfly # --block 64
  mov r12, 0xff28
  masked shfl.bfly, r8, r0, r12, -1
  xor r8, r8, r0
  result r8

# 2 for any, and 1 for all.
# MG16: votes: 3*48 2*16
# MG64: votes: 2*64
kernel votes # --block 64
  isetp.ne p0, r0, 63
  masked warpsync, -1
  masked vote.all, p1, p0, -1
  masked vote.any, p2, p0, -1
  mov r8, 0
  @p1 iadd r8, r8, 1
  @p2 iadd r8, r8, 2
  result r8

# The values differ only in their second word.
# MG16: match_pairs: 65535*32 255*8 65280*8 65535*16
# MG64: match_pairs: 254*40 -256*24
kernel match_pairs # --block 64
  isetp.lt.u32 p0, r0, 40
  sel r11, rz, 1, p0
  mov r9, 0
  masked match.b64, r8, r10, -1
  iadd r8, r8, r9
  result r8
