# No amount of stalling stands in for a wait, and each lane needs its own.
# RUN: %run-kernels %s | FileCheck %s --check-prefixes=CHECK,MG100
# RUN: %run-kernels %s --mcpu=mg10 | FileCheck %s --check-prefixes=CHECK,MG10

.include "kernels.inc"

# CHECK: {{^}}lucky_timing: {{.*}} r8 is read while its result may be on its way: this lane has not waited for scoreboard 2
# CHECK-NEXT: at    {{.*}} mov r9, r8
# CHECK-NEXT: after {{.*}} popc r8, r0
kernel lucky_timing
  popc r8, r0 {stall=15 wr=2}
  nop {stall=15}
  mov r9, r8 {stall=1 wait=0,1,3,4,5}
  exit

# CHECK: {{^}}no_scoreboard: {{.*}} r9 is read while {{.*}}: that instruction signals no scoreboard
kernel no_scoreboard
  ldg.b64 r8, [r2] {stall=1}
  mov r10, r9
  exit

# CHECK: {{^}}read_scoreboard_only: {{.*}} r8 is written while its result may be on its way
kernel read_scoreboard_only
  ldg.b32 r8, [r2] {stall=1 wr=0 rd=1}
  mov r8, 0 {stall=1 wait=1}
  exit

# CHECK: {{^}}address_overwritten: {{.*}} r3 is written while an earlier instruction may have yet to read it: this lane has not waited for scoreboard 1 or 0
kernel address_overwritten
  ldg.b32 r8, [r2] {stall=15 wr=0 rd=1}
  mov r3, 0 {stall=1}
  exit

# Waiting for the later reader says nothing of the earlier.
# CHECK: {{^}}two_readers: {{.*}} r0 is written while an earlier instruction may have yet to read it: this lane has not waited for scoreboard 0
kernel two_readers
  stg.b32 [r4], r0 {stall=1 rd=0}
  stg.b32 [r4], r0 {stall=1 rd=1}
  mov r0, 0 {stall=1 wait=1}
  exit

# CHECK: {{^}}wait_in_one_arm: {{.*}} lane 3: r8 is read while
kernel wait_in_one_arm
  isetp.ge.u32 p0, r0, 3
  bssy b0
  ldg.b32 r8, [r4] {stall=1 wr=0}
  @p0 bra 1f {stall=1}
  nop {stall=1 wait=0}
1:
  bsync b0 {stall=1}
  mov r9, r8 {stall=1}
  exit

# CHECK: {{^}}around_a_loop: {{.*}} r8 is written while its result may be on its way
kernel around_a_loop
1:
  ldg.b32 r8, [r4] {stall=1 wr=0}
  bra 1b {stall=1}

# CHECK: {{^}}shuffle: {{.*}} r8 is read while
kernel shuffle
  shfl.idx r8, r0, rz, -1 {stall=15 wr=0}
  mov r9, r8 {stall=1}
  exit

# MG100: {{^}}f64: 0{{$}}
# MG10: {{^}}f64: {{.*}} r8 is read while
kernel f64
  dadd r8, rz, rz {stall=15}
  mov r9, r8
  exit

# MG100: {{^}}f64_guard: 0{{$}}
# MG10: {{^}}f64_guard: {{.*}} p0 is read while
kernel f64_guard
  dsetp.eq p0, rz, rz {stall=15 wr=0}
  @p0 exit {stall=1}
  exit

# CHECK: {{^}}all_covered: 5*3 2*29{{$}}
kernel all_covered
  isetp.ge.u32 p0, r0, 3
  mov r8, 3
  # It may overwrite its own source, and lanes that it skips are free.
  @p0 popc r8, r8 {stall=1 wr=0}
  @!p0 mov r8, 5 {stall=7}
  # A wait counts whatever the guard, and either scoreboard frees a source.
  @!pt nop {stall=1 wait=0}
  stg.b32 [r4], r8 {stall=1 wr=1}
  mov r8, 0 {stall=1 wait=1}
  # Nothing need be waited for at the end.
  ldg.b32 r9, [r4] {stall=1 wr=2}
  exit {stall=1}
