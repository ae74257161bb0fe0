# Each reason that --profile gives, with the cycles that machine.md implies.
# RUN: %run-kernels %s --timed --profile | FileCheck %s --match-full-lines

.include "kernels.inc"

# The code after this lies in one line, and waits for nothing before it.
.macro settle
  .p2align 7
  nop {stall=15 wait=0,1,2,3,4,5}
.endm

# CHECK-LABEL: stall: {{.*}}
# CHECK:      mov r8, 1: issue=1 stall=8
# CHECK-NEXT: exit: issue=1
kernel stall
  settle
  mov r8, 1 {stall=9}
  exit {stall=1}

# Three even registers take three cycles, of which two are lost. With one kept
# and one odd, none is.
# CHECK-LABEL: bank: {{.*}}
# CHECK:      ffma r8, r10, r12, r14: bank=2 issue=1
# CHECK-NEXT: ffma r9, r10, r12, r15: issue=1
kernel bank
  settle
  ffma r8, r10, r12, r14 {stall=1 reuse=a}
  ffma r9, r10, r12, r15 {stall=1}
  exit {stall=1}

# The pipe's interval is 8. A stall count that it covers costs nothing.
# CHECK-LABEL: pipe: {{.*}}
# CHECK:      popc r8, r0: issue=1
# CHECK-NEXT: popc r9, r0: issue=1 pipe=7
kernel pipe
  settle
  popc r8, r0 {stall=5 wr=0}
  popc r9, r0 {stall=1 wr=1}
  exit {stall=1}

# CHECK-LABEL: scoreboard: {{.*}}
# CHECK:      mov r9, r8: issue=1 scoreboard=17
kernel scoreboard
  settle
  popc r8, r0 {stall=1 wr=0}
  mov r9, r8 {stall=1 wait=0}
  exit {stall=1}

# Waiting for the source to be read is not waiting for memory.
# CHECK-LABEL: memory: {{.*}}
# CHECK:      mov r10, 0: issue=1 scoreboard=9
# CHECK-NEXT: mov r9, r8: issue=1 memory=12 pipe=1
kernel memory, shared=4
  mov r10, 0
  settle
  lds.b32 r8, [r10] {stall=1 wr=0 rd=1}
  mov r10, 0 {stall=1 wait=1}
  mov r9, r8 {stall=1 wait=0}
  exit {stall=1}

# The load's 450 cycles, less its own, the pipe's three, and the fence's.
# CHECK-LABEL: fence: {{.*}}
# CHECK:      fence.device: issue=1 memory=445 pipe=3
kernel fence
  settle
  ldg.b32 r8, [r2] {stall=1 wr=0}
  fence.device {stall=1}
  exit {stall=1}

# The link takes 32 cycles for 32 sectors. All 16 sub-cores wait for 30 of them.
# CHECK-LABEL: drain: {{.*}}
# CHECK:      stg.b32 [r4], rz: issue=1 memory=480 L2=480
# CHECK-NEXT: exit: issue=1
kernel drain
  imad.wide.u32 r4, r0, 32, r2
  settle
  stg.b32 [r4], rz {stall=1}
  exit {stall=1}

# The first load takes 32 passes, and the second waits behind it for its one.
# The move is charged the latency of 24, less the load's own cycle. The
# last 28 cycles go to the first load, whose passes they were.
# CHECK-LABEL: port: {{.*}}
# CHECK:      lds.b32 r8, [r10]: issue=1 memory=28 port=28
# CHECK-NEXT: lds.b32 r9, [rz]: issue=1 pipe=3
# CHECK-NEXT: mov r11, r9: issue=1 memory=23
kernel port, shared=4096
  shl r10, r0, 7
  settle
  lds.b32 r8, [r10] {stall=1 wr=0}
  lds.b32 r9, [rz] {stall=1 wr=1}
  mov r11, r9 {stall=1 wait=1}
  exit {stall=1}

# A branch shares its pipe with the nop before it.
# CHECK-LABEL: branch: {{.*}}
# CHECK:      bra {{.*}}: branch=5 issue=1 pipe=1 stall=2
kernel branch
  settle
  bra 1f {stall=3}
  nop {stall=1}
1:
  mov r8, 1 {stall=1}
  exit {stall=1}

# The group changes at the split, and again when its first part exits.
# CHECK-LABEL: divergence: {{.*}}
# CHECK:      @p0 bra {{.*}}: divergence=7 issue=1 pipe=1
# CHECK-NEXT: mov r8, 1: issue=1
# CHECK-NEXT: exit: divergence=7 issue=1
kernel divergence
  isetp.lt.u32 p0, r0, 8
  settle
  @p0 bra 1f {stall=1}
  mov r8, 1 {stall=1}
  exit {stall=1}
1:
  mov r8, 2 {stall=1}
  exit {stall=1}

# The second warp alone waits for a load, so the first gets there 22 cycles
# before it. One of those is the barrier's own issue.
# CHECK-LABEL: barrier: {{.*}}
# CHECK:      bar.sync: barrier=21 {{.*}}
kernel barrier, shared=4 # --block 64
  isetp.lt.u32 p0, r0, 32
  settle
  @!p0 lds.b32 r8, [rz] {stall=2 wr=0}
  bar.sync {stall=1 wait=0}
  mov r8, 1 {stall=1}
  exit {stall=1}

# CHECK-LABEL: fetch: {{.*}}
# CHECK:      mov r8, 1: fetch=200 issue=1
kernel fetch
  settle
  bra 1f {stall=1}
  .fill 14 * 16
1:
  mov r8, 1 {stall=1}
  exit {stall=1}

# One warp leaves 15 of the 16 sub-cores idle throughout.
# CHECK: idle: {{.*}} cycles=[[#CYCLES:]]
# CHECK:      all: {{.*}} idle=[[#mul(CYCLES, 15)]] {{.*}}
kernel idle
  exit
