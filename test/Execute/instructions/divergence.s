# How groups split, wait and join. Every mode and order gives the same answers.
# RUN: %run-kernels %s | FileCheck %s --match-full-lines
# RUN: %run-kernels %s --mcpu=mg10 | FileCheck %s --match-full-lines
# RUN: %run-kernels %s --mcpu=mg100:HasInterlocks=1 | FileCheck %s --match-full-lines

.include "kernels.inc"

# CHECK: no_join_without_bsync: 15*4 -16*28
kernel no_join_without_bsync
  isetp.lt.u32 p0, r0, 4
  @p0 bra 1f
  nop
1:
  activemask r8
  result r8

# The inner join's barrier register is saved in r9 and brought back.
# CHECK: nested_joins: 255*8 -1*24
kernel nested_joins
  isetp.ge.u32 p0, r0, 8
  isetp.ge.u32 p1, r0, 3
  mov r8, -1
  bssy b15
  @p0 bra 2f
  bmov.get r9, b15
  bssy b15
  bmov b0, b15
  @p1 bra 1f
  nop
1:
  bsync b0
  activemask r8
  bmov.set b15, r9
2:
  bsync b15
  activemask r9
  and r8, r8, r9
  result r8

# CHECK: exit_releases_join: 0*4 -16*28
kernel exit_releases_join
  isetp.lt.u32 p0, r0, 4
  bssy b0
  @p0 bra 1f
  bsync b0
  activemask r8
  result r8
1:
  exit

# CHECK: false_guard_goes_on_alone: 15*4 -16*28
kernel false_guard_goes_on_alone
  isetp.lt.u32 p0, r0, 4
  @p0 warpsync 15
  activemask r8
  result r8

# Each lane uses its own instruction's operands, and the arms stay apart.
# CHECK: shuffle_across_arms: 200*16 100*16
kernel shuffle_across_arms
  isetp.lt.u32 p0, r0, 16
  mov r8, 100
  mov r9, 200
  mov r12, 0x1f10
  @p0 bra 1f
  shfl.bfly r10, r9, r12, -1
  result r10
1:
  shfl.bfly r11, r8, r12, -1
  result r11

# CHECK: vote_joins_groups: -1*32
kernel vote_joins_groups
  isetp.lt.u32 p0, r0, 4
  @p0 bra 1f
  nop
1:
  vote.any p1, p0, -1
  activemask r8
  result r8

# Threads that have left are not waited for, and any barrier will do.
# CHECK: barrier_count: 40*40 10*10
kernel barrier_count # --block 100
  isetp.ge.u32 p0, r0, 50
  @p0 exit
  isetp.lt.u32 p0, r0, 40
  @p0 bra 1f
  bar.count r9, p0
  isub r9, r9, 30
  result r9
1:
  bar.count r8, p0
  result r8

# CHECK: barrier_orders_memory: 7*1024
kernel barrier_orders_memory, shared=4 # --block 1024
  isetp.eq p0, r0, 1023
  mov r8, 7
  @p0 sts.b32 [rz], r8
  bar.sync
  lds.b32 r9, [rz]
  result r9

# The losers spin while the winner, who has left the loop, has yet to run.
# CHECK: spin_lock: 0 128
kernel spin_lock # --grid 2 --block 64
  mov r9, 1
1:
  atomg.cas.b32 r8, [r2], rz, r9
  isetp.eq p0, r8, 0
  @p0 bra 2f
  bra 1b
2:
  ldg.volatile.b32 r8, [r2+4]
  iadd r8, r8, 1
  stg.volatile.b32 [r2+4], r8
  fence.device
  stg.volatile.b32 [r2], rz
  exit

# CHECK: block_waits_for_later_block: 2
kernel block_waits_for_later_block # --grid 3
  isetp.eq p0, r1, 2
  @p0 stg.volatile.b32 [r2], r1
1:
  ldg.volatile.b32 r8, [r2]
  isetp.eq p0, r8, 0
  @p0 bra 1b
  exit

# CHECK: divergent_calls: 10*2 20*2 0*2 20*26
kernel divergent_calls
  isetp.lt.u32 p0, r0, 2
  mov r8, lo(ten)
  sel r8, r8, lo(twenty), p0
  shr.u32 r9, r0, 1
  isetp.ne p1, r9, 2
  mov r9, 0
  @p1 call.indirect r8, r8
  result r9
ten:
  mov r9, 10
  ret r8
twenty:
  mov r9, 20
  ret r8

# Each thread sums 1 to its index by recursion, on its own stack.
# CHECK: recursion: 0 1 3 6 10 15
kernel recursion, stack=48 # --block 6
  mov r8, 0
  mov r10, 0
  call r9, sum
  result r8
sum:
  isetp.eq p0, r0, 0
  @p0 ret r9
  stp.b32 [r10], r9
  stp.b32 [r10+4], r0
  iadd r10, r10, 8
  isub r0, r0, 1
  call r9, sum
  ldp.b32 r9, [r10-8]
  ldp.b32 r0, [r10-4]
  isub r10, r10, 8
  iadd r8, r8, r0
  ret r9
