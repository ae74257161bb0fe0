# How long interlocks hold an instruction. Each figure is the cycles from the
# first issue to the last, and one more for the last.
# RUN: %run-kernels %s --timed --mcpu=mg16 | FileCheck %s

.include "kernels.inc"

# CHECK: {{^}}independent: 3;
bench independent # --block 16
  start
  mov r8, 1
  mov r9, 1
  mov r10, 1
  stop

# CHECK: {{^}}same_pipe: 7;
bench same_pipe # --block 16
  start
  mov r8, 1
  mov r9, r8
  stop

# CHECK: {{^}}other_pipe: 8;
bench other_pipe # --block 16
  start
  mov r8, 1
  fmul r9, r8, r8
  stop

# CHECK: {{^}}high_word_of_a_pair: 9;
bench high_word_of_a_pair # --block 16
  start
  imad.wide.u32 r8, r0, 4, rz
  fmul r10, r9, r9
  stop

# CHECK: {{^}}guard: 14;
bench guard # --block 16
  start
  isetp.eq p0, r0, 0
  @p0 mov r8, 1
  stop

# CHECK: {{^}}predicate_as_a_source: 7;
bench predicate_as_a_source # --block 16
  start
  isetp.eq p0, r0, 0
  sel r8, r0, 1, p0
  stop

# CHECK: {{^}}sfu: 19;
bench sfu # --block 16
  start
  popc r8, r0
  mov r9, r8
  stop

# CHECK: {{^}}f64_guard: 49;
bench f64_guard # --block 16
  start
  dsetp.eq p0, rz, rz
  @p0 mov r8, 1
  stop

# CHECK: {{^}}shared_load: 25;
bench shared_load # --block 16
  start
  lds.b32 r8, [rz]
  mov r9, r8
  stop

# CHECK: {{^}}l1_hit: 33;
bench l1_hit # --block 16
  start
  ldg.b32 r8, [r6]
  mov r9, r8
  stop

# The last depends on nothing, but cannot overtake.
# CHECK: {{^}}in_order: 26;
bench in_order # --block 16
  start
  lds.b32 r8, [rz]
  mov r9, r8
  mov r10, 1
  stop

# A write waits for the earlier one to land, but not to cross pipes.
# CHECK: {{^}}write_after_write: 7;
bench write_after_write # --block 16
  start
  fmul r8, r0, r0
  mov r8, 1
  stop

# CHECK: {{^}}write_after_load: 25;
bench write_after_load # --block 16
  start
  lds.b32 r8, [rz]
  mov r8, 1
  stop

# CHECK: {{^}}write_after_late_read: 11;
bench write_after_late_read # --block 16
  start
  sts.b32 [rz], r8
  mov r8, 1
  stop

# CHECK: {{^}}write_after_read_at_issue: 2;
bench write_after_read_at_issue # --block 16
  start
  mov r9, r8
  mov r8, 1
  stop

# CHECK: {{^}}false_guard_leaves_nothing: 2;
bench false_guard_leaves_nothing # --block 16
  start
  @!pt lds.b32 r8, [rz]
  mov r9, r8
  stop

# CHECK: {{^}}false_guard_still_waits: 7;
bench false_guard_still_waits # --block 16
  start
  mov r8, 1
  @!pt mov r9, r8
  stop

# CHECK: {{^}}other_lanes_wait_too: 7;
bench other_lanes_wait_too # --block 16
  isetp.eq p0, r0, 0
  start
  @p0 mov r8, 1
  @!p0 mov r9, r8
  stop

# Each takes three cycles on its bank.
# CHECK: {{^}}no_reuse: 6;
bench no_reuse # --block 16
  start
  ffma r8, r10, r12, r14
  ffma r9, r10, r12, r14
  stop

# CHECK: {{^}}latency_starts_after_the_banks: 9;
bench latency_starts_after_the_banks # --block 16
  start
  ffma r8, r10, r12, r14
  fmul r9, r8, r8
  stop

# CHECK: {{^}}two_masks_in_one_pass: 25;
bench two_masks_in_one_pass # --block 16
  isetp.lt.u32 p0, r0, 8
  mov r10, 0xff
  sel r10, r10, 0xff00, p0
  start
  shfl.idx r8, r0, 0, r10
  mov r9, r8
  stop

# The second warp is 24 cycles late. The first, which alone goes on, has its
# count 8 cycles after that.
# CHECK: {{^}}count_starts_on_release: 33;
bench count_starts_on_release # --block 32
  isetp.ge.u32 p0, r0, 16
  @p0 iadd r2, r2, 4
  bar.sync
  start
  @p0 lds.b32 r8, [rz]
  mov r9, r8
  bar.count r10, p0
  mov r11, r10
  stop
