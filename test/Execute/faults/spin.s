# A loop that waits for lanes which are held, or gone, is a deadlock. One that
# anything can still end is not.
# RUN: %run-kernels %s --mcpu=mg10 | FileCheck %s --check-prefixes=CHECK,BARRIERS
# RUN: %run-kernels %s --mcpu=mg16 | FileCheck %s --check-prefixes=CHECK,STACK
# RUN: %run-kernels %s --mcpu=mg64 | FileCheck %s --check-prefixes=CHECK,STACK

.include "kernels.inc"

.macro open
  .ifdef mg10
    bssy b0
  .else
    mask.push
  .endif
.endm

.macro close
  .ifdef mg10
    bsync b0
  .else
    mask.pop
  .endif
.endm

# r9 = 1, and r10, the stack and shared memory are zero. A region is open.
.macro prepare
  sts.b64 [rz], rz
  stp.b32 [rz], rz
  bar.sync
  mov r9, 1
  mov r10, 0
  open
.endm

# Goes back to 1 unless it takes the lock. The winner then waits for the losers
# before it unlocks.
.macro retry space, address
  atom\space\().cas.b32 r8, [\address], rz, r9
  isetp.ne p0, r8, 0
  @p0 bra 1b
2:
  close
  st\space\().b32 [\address], rz
  exit
.endm

# CHECK: {{^}}shared_lock: {{.*}} lane 1: deadlock: the loop waits for memory that no running thread will change, while the lanes 0x{{0*}}1 of warp 0 are held
# BARRIERS-SAME: until the others arrive
# STACK-SAME: on the mask stack
# CHECK-NEXT: at {{.*}} @p0 bra
# CHECK-NEXT: held {{.*}}: {{bsync b0|mask.pop}}
kernel shared_lock, shared=8, stack=4, depth=1 # --block 16 --max-instructions 600000
  prepare
1:
  retry s, rz

# Tries are counted in a register, on the stack, and in both memories.
# CHECK: {{^}}counts_tries: {{.*}} deadlock: the loop
kernel counts_tries, shared=8, stack=4, depth=1 # --block 16 --max-instructions 600000
  prepare
1:
  iadd r10, r10, 1
  ldp.b32 r11, [rz]
  iadd r11, r11, r10
  stp.b32 [rz], r11
  atoms.add.u32 rz, [rz+4], r9
  stg.b32 [r4+4], r11
  retry g, r2

# A function watches the clock for longer each time. Its loop is not to blame.
# CHECK: {{^}}backs_off: {{.*}} deadlock: the loop
# CHECK-NEXT: at {{.*}} @p0 bra
# CHECK-NOT: from
# CHECK: held
kernel backs_off, shared=8, stack=4, depth=2 # --block 16 --max-instructions 600000
  prepare
1:
  iadd r10, r10, 100
  call r12, 3f
  retry s, rz
3:
  stp.b32 [rz], r12
  clock r12
4:
  clock r13
  isub r13, r13, r12
  isetp.lt.u32 p1, r13, r10
  @p1 bra 4b
  ldp.b32 r12, [rz]
  ret r12

# Thread 0 would set the flag. The rest spin until it does.
.macro await_flag space, address
  isetp.eq p1, r0, 0
  @p1 bra 2f
1:
  ld\space\().b32 r8, [\address]
  isetp.eq p0, r8, 0
  @p0 bra 1b
2:
  close
  st\space\().b32 [\address], r9
  exit
.endm

# CHECK: {{^}}all_blocks_spin: {{.*}} block (0,0,0), {{.*}} deadlock: the loop
kernel all_blocks_spin, shared=8, stack=4, depth=1 # --grid 2 --block 80 --host-threads=2 --max-instructions 1200000
  prepare
  await_flag g, r2

# CHECK: {{^}}held_at_the_barrier: {{.*}} warp 0, lane 0: deadlock: {{.*}} of warp {{[124]}} are held at the block barrier
kernel held_at_the_barrier, shared=8, stack=4, depth=1 # --block 64,2 --max-instructions 600000
  prepare
  s2r r11, thread.y
  isetp.ne p1, r11, 0
  @p1 bra 2f
1:
  lds.b32 r8, [rz]
  isetp.eq p0, r8, 0
  @p0 bra 1b
2:
  bar.sync
  sts.b32 [rz], r9
  exit

# The winner exits with the lock, so no lane is held.
# CHECK: {{^}}never_unlocked: {{.*}} deadlock: the loop waits for memory that no running thread will change{{$}}
# CHECK-NEXT: at {{.*}} bra
# CHECK-NOT: held
kernel never_unlocked, shared=8, stack=4, depth=1 # --block 16 --max-instructions 600000
  prepare
1:
  atoms.exch.b32 r8, [rz], r9
  isetp.eq p0, r8, 0
  @p0 exit
  bra 1b

# CHECK: {{^}}global_lock: {{.*}} lock.cl:7: {{.*}} deadlock: the loop
# CHECK-NEXT: at {{.*}} @p0 bra
# CHECK-NEXT: lock.cl:7
# CHECK-NEXT: held
# CHECK-NEXT: lock.cl:9
.file 1 "lock.cl"
kernel global_lock, shared=8, stack=4, depth=1 # --block 16 --max-instructions 600000
  prepare
1:
  .loc 1 7
  atomg.exch.b32 r8, [r2], r9
  isetp.ne p0, r8, 0
  @p0 bra 1b
  .loc 1 9
  close
  stg.b32 [r2], rz
  exit

# The rest spin for long enough to be examined, and finish.

# CHECK: {{^}}gives_up: 0{{$}}
kernel gives_up, shared=8, stack=4, depth=1 # --block 16
  prepare
1:
  ldp.b32 r10, [rz]
  iadd r10, r10, 1
  stp.b32 [rz], r10
  isetp.eq p1, r10, 40000
  @p1 bra 2f
  retry s, rz

# CHECK: {{^}}gives_up_by_a_shared_count: 0{{$}}
kernel gives_up_by_a_shared_count, shared=8, stack=4, depth=1 # --block 2
  prepare
1:
  atoms.add.u32 r10, [rz+4], r9
  isetp.eq p1, r10, 50000
  @p1 bra 2f
  retry s, rz

# CHECK: {{^}}times_out: 0{{$}}
kernel times_out, shared=8, stack=4, depth=1 # --block 16
  prepare
1:
  clock r10
  isetp.gt.u32 p1, r10, 300000
  @p1 bra 2f
  retry s, rz

# Where p2 holds, sets the flag after a long time, and does not exit before that is
# answered. So only its store can show that the others will get away.
.macro rescue space, address
  @!p2 bra 4f
3:
  iadd r10, r10, 1
  isetp.eq p0, r10, 50000
  @p0 st\space\().b32 [\address], r9
  ld\space\().b32 r8, [\address+4]
  isetp.eq p0, r8, 0
  @p0 bra 3b
  exit
4:
  isetp.eq p1, r0, 0
  @p1 bra 2f
1:
  ld\space\().b32 r8, [\address]
  isetp.eq p0, r8, 0
  @p0 bra 1b
2:
  close
  st\space\().b32 [\address+4], r9
  exit
.endm

# CHECK: {{^}}another_warp: 0{{$}}
kernel another_warp, shared=8, stack=4, depth=1 # --block 65
  prepare
  isetp.eq p2, r0, 64
  rescue s, rz

# CHECK: {{^}}another_block: 1*2{{$}}
kernel another_block, shared=8, stack=4, depth=1 # --grid 2 --block 16
  prepare
  isetp.eq p2, r1, 1
  rescue g, r2

# Two blocks fill the machine. The third starts when the second has finished.
# CHECK: {{^}}a_later_block: 1{{$}}
kernel a_later_block, shared=49152, stack=4, depth=1 # --grid 3 --block 16
  prepare
  isetp.eq p2, r1, 2
  @p2 stg.b32 [r2], r9
  isetp.ne p2, r1, 0
  @p2 exit
  await_flag g, r2
