# Intervals, the SFU's and the branch unit's latencies, and register banks. The
# fixed latencies are pinned in ../faults/stall-counts.s.
# RUN: %run-kernels %s --timed | FileCheck %s --check-prefixes=CHECK,MG100
# RUN: %run-kernels %s --timed --mcpu=mg10 | FileCheck %s --check-prefixes=CHECK,MG10

.include "kernels.inc"

# Eleven instructions take ten intervals, and a cycle for the last to issue.
.macro eleven instruction:vararg
  start
  .rept 11
    \instruction {stall=1}
  .endr
  stop
.endm

# CHECK: {{^}}alu: 21;
bench alu
  eleven iadd rz, r0, r1

# CHECK: {{^}}fma: 21;
bench fma
  eleven fmul rz, r0, r1

# CHECK: {{^}}wide: 41;
bench wide
  eleven imul.hi.u32 rz, r0, r1

# MG100: {{^}}f64: 41;
# MG10: {{^}}f64: 321;
bench f64
  eleven dadd rz, rz, rz

# The closing clock needs this pipe too.
# CHECK: {{^}}sfu: 88;
bench sfu
  eleven popc rz, rz

# CHECK: {{^}}branch: 21;
bench branch
  eleven @!pt bra 9b

# CHECK: {{^}}memory: 41;
bench memory
  eleven lds.b32 rz, [rz]

# CHECK: {{^}}two_pipes: 20;
bench two_pipes
  start
  .rept 10
    mov rz, r0 {stall=1}
    fmul rz, r0, r1 {stall=1}
  .endr
  stop

# CHECK: {{^}}stall_count: 15;
bench stall_count
  start
  nop {stall=15}
  stop

# CHECK: {{^}}sfu_latency: 18;
bench sfu_latency
  start
  rcp.f32 r8, r0 {stall=1 wr=0}
  stop 0

# CHECK: {{^}}sources_read: 10;
bench sources_read
  start
  ldg.b32 r8, [r6] {stall=1 wr=0 rd=1}
  stop 1

# The counter is zero only once both have signalled.
# CHECK: {{^}}shared_scoreboard: 24;
bench shared_scoreboard
  start
  lds.b32 r8, [rz] {stall=1 wr=0}
  popc r9, rz {stall=1 wr=0}
  stop 0

# It takes its pipe, but signals at once.
# CHECK: {{^}}false_guard: 5;
bench false_guard
  start
  @!pt ldg.b32 r8, [r6] {stall=1 wr=0}
  @!pt ldg.b32 r9, [r6] {stall=1 wr=0}
  stop 0

# MG100: {{^}}f64_latency: 8;
# MG10: {{^}}f64_latency: 48;
bench f64_latency
  start
  dadd r8, rz, rz {stall=1 wr=0}
  stop 0

# CHECK: {{^}}taken_branch: 8;
bench taken_branch
  start
  bra 1f {stall=1}
  trap
1:
  stop

# CHECK: {{^}}call_and_return: 24;
bench call_and_return
  start
  call r8, 1f {stall=1}
  bra 2f {stall=1}
1:
  ret r8 {stall=1}
2:
  stop

# CHECK: {{^}}converged_waits: 5;
bench converged_waits
  start
  bssy b0 {stall=1}
  bsync b0 {stall=1}
  bar.sync {stall=1}
  stop

# The group changes at the split, at the first arrival, and at the join.
# CHECK: {{^}}divergent_waits: 25;
bench divergent_waits
  isetp.eq p0, r0, 0
  bssy b0
  start
  @p0 bra 1f {stall=1}
  mov r8, 0 {stall=1}
1:
  bsync b0 {stall=1}
  stop

# CHECK: {{^}}one_bank: 7;
bench one_bank
  start
  ffma r8, r10, r12, r14 {stall=5}
  stop

# CHECK: {{^}}both_banks: 6;
bench both_banks
  start
  ffma r8, r10, r11, r12 {stall=5}
  stop

# CHECK: {{^}}same_register: 5;
bench same_register
  start
  ffma r8, r10, r10, r11 {stall=5}
  stop

# CHECK: {{^}}pairs: 7;
bench pairs
  start
  dfma r8, r10, r12, r14 {stall=5 wr=0}
  stop

# Three cycles, and then one.
# CHECK: {{^}}reuse: 4;
bench reuse
  start
  ffma r8, r10, r12, r14 {stall=1 reuse=a,b}
  iadd3 r9, r10, r12, r16 {stall=1}
  stop

# CHECK: {{^}}reuse_in_other_slots: 6;
bench reuse_in_other_slots
  start
  ffma r8, r10, r12, r14 {stall=1 reuse=a,b}
  iadd3 r9, r12, r10, r16 {stall=1}
  stop
