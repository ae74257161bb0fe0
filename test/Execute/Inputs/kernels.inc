# Macros for hand-written kernels, which run_kernels.py finds and runs.

# Starts a kernel whose one argument is a buffer, and leaves
#   r0 = thread.x   r1 = block.x   r2 = the buffer   r4 = its word r0
.macro kernel name, registers=32, uniform=0, shared=0, stack=0, depth=0
  .kernel \name
    .registers \registers
    .uniform_registers \uniform
    .shared_bytes \shared
    .stack_bytes \stack
    .mask_stack_depth \depth
    .argument global, offset=256, size=8
  .end_kernel
\name:
  s2r r0, thread.x
  s2r r1, block.x
  mov r2, c[256]
  mov r3, c[260]
  imad.wide.u32 r4, r0, 4, r2
.endm

# Ends a kernel, with a register as the thread's word of the buffer.
.macro result register
  stg.b32 [r4], \register
  exit
.endm

# An instruction with a lane mask, in the form that the processor has.
.macro masked mnemonic, operands:vararg
  .ifdef mg64
    \mnemonic\().w64 \operands
  .else
    \mnemonic \operands
  .endif
.endm

# A microbenchmark is: bench, set-up, start, the code to time, stop. Its result
# is the cycles from the first timed issue until another instruction can issue.
# It runs twice and keeps the second figure, so that its code is in the cache.
# r6 points to data, which each pass moves on by `step` bytes. It owns r0-r7,
# r28-r31, p6 and scoreboard 5.
.macro bench name, step=0, uniform=0, stack=0, depth=0
  kernel \name, uniform=\uniform, shared=8192, stack=\stack, depth=\depth
  mov r28, 0
9:
  mov r6, 4096
  imad r6, r28, \step, r6
  iadd r6, r6, r2
  mov r7, r3
.endm

# LEAD is the cycles from the first clock to the timed code. On mg16 and mg64 a
# stall count cannot cover that clock, so they wait for its result.
.macro start
  fence.device
  .ifdef mg16
    clock r30
    mov r29, r30
    .set LEAD, 19
  .else
    .ifdef mg64
      clock r30 {stall=1 wr=5}
      nop {stall=2 wait=5}
      .set LEAD, 20
    .else
      clock r30 {stall=8 wr=5}
      .set LEAD, 8
    .endif
  .endif
.endm

.macro stop waits:vararg
  .ifdef mg16
    clock r31
  .else
    .ifb \waits
      clock r31 {stall=1 wr=5}
    .else
      clock r31 {stall=1 wr=5 wait=\waits}
    .endif
  .endif
  isub r31, r31, r30
  isub r31, r31, LEAD
  iadd r28, r28, 1
  isetp.eq p6, r28, 1
  @p6 bra 9b
  stg.b32 [r2], r31
  exit
.endm
