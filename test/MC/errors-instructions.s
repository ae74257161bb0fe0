# Each faulty instruction gets one message, at the place of the fault.

# RUN: not llvm-mc-mygpu %s -o /dev/null 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error:

# CHECK: :[[#@LINE+1]]:1: error: unknown instruction 'frobnicate'{{$}}
frobnicate r0
# CHECK: :[[#@LINE+1]]:1: error: unknown instruction 'ffmaa'; did you mean 'ffma'?
ffmaa r0
# CHECK: :[[#@LINE+1]]:1: error: unknown instruction 'ldg'; did you mean 'ldg.b128'?
ldg r0, [r2]
# CHECK: :[[#@LINE+1]]:12: error: too few operands
iadd r0, r1
# CHECK: :[[#@LINE+1]]:14: error: too few operands
iadd r0, r1, {stall=1}
# CHECK: :[[#@LINE+1]]:11: error: too many operands
mov r0, r1, r2
# CHECK: :[[#@LINE+1]]:9: error: expected ','
iadd r0 r1, r2
# CHECK: :[[#@LINE+1]]:6: error: expected a control code or the end of the line
exit now

# CHECK: :[[#@LINE+1]]:5: error: expected a per-thread register
mov 5, r0
# CHECK: :[[#@LINE+1]]:5: error: expected a per-thread register
mov ur0, r0
# CHECK: :[[#@LINE+1]]:9: error: expected a per-thread or uniform register
mov r0, p0
# CHECK: :[[#@LINE+1]]:11: error: expected a uniform register
umov ur0, r0
# CHECK: :[[#@LINE+1]]:17: error: expected a predicate
sel r0, r1, r2, r3
# CHECK: :[[#@LINE+1]]:7: error: expected a barrier register
bsync r0
# CHECK: :[[#@LINE+1]]:9: error: there is no register r255
mov r0, r255
# CHECK: :[[#@LINE+1]]:6: error: there is no register b16
bssy b16
# CHECK: :[[#@LINE+1]]:9: error: a 64-bit operand must start at a multiple of 2
ldg.b64 r3, [r4]
# CHECK: :[[#@LINE+1]]:10: error: a 128-bit operand must start at a multiple of 4
ldg.b128 r2, [r4]
# CHECK: :[[#@LINE+1]]:14: error: a 64-bit operand must start at a multiple of 2
dadd r0, r2, ur3
# CHECK: :[[#@LINE+1]]:9: error: a 64-bit operand at r254 runs past the last register
ldg.b64 r254, [r4]

# CHECK: :[[#@LINE+1]]:13: error: only one source may be an immediate, a bank reference or a uniform register
iadd r0, 1, 2
# CHECK: :[[#@LINE+1]]:19: error: only one source may be an immediate, a bank reference or a uniform register
ffma r0, ur1, r2, c[0]
# CHECK: :[[#@LINE+1]]:15: error: only one source may be an immediate, a bank reference or a uniform register
iadd r0, ur1, ur1
# CHECK: :[[#@LINE+1]]:15: error: only one source may be an immediate or a bank reference
uiadd ur0, 1, c[0]
# CHECK: :[[#@LINE+1]]:9: error: the immediate does not fit in 32 bits
mov r0, 0x100000000
# CHECK: :[[#@LINE+1]]:9: error: the immediate does not fit in 32 bits
mov r0, 0x10000000100
# CHECK: :[[#@LINE+1]]:27: error: this immediate must be from -2147483648 to 2147483647, not 2147483648
imad.wide.u32 r0, r1, r2, 0x80000000
# CHECK: :[[#@LINE+1]]:27: error: expected an integer
imad.wide.u32 r0, r1, r2, 1.5
# CHECK: :[[#@LINE+1]]:14: error: only a 32-bit integer source may name a symbol
fadd r0, r1, lo(x)
# CHECK: :[[#@LINE+1]]:10: error: only a floating-point source takes modifiers
iadd r0, -r1, r2
# CHECK: :[[#@LINE+1]]:14: error: an immediate takes no modifiers
fadd r0, r1, |1.0|
# CHECK: :[[#@LINE+1]]:13: error: expected '|'
fadd r0, |r1, r2
# CHECK: :[[#@LINE+1]]:14: error: the number is too large for its type
fadd r0, r1, 1e39
# CHECK: :[[#@LINE+1]]:15: error: expected a decimal number; bits in hexadecimal take no sign
fadd r0, r1, -0x3f800000
# CHECK: :[[#@LINE+1]]:14: error: the low 32 bits of an f64 immediate must be zero
dadd r0, r2, 0.1
# CHECK: :[[#@LINE+1]]:15: error: give the bits of a 16-bit float, in hexadecimal
hadd2 r0, r1, 1.0
# CHECK: :[[#@LINE+1]]:9: error: the constant bank ends at 0x1100
mov r0, c[0x1100]
# CHECK: :[[#@LINE+1]]:9: error: the offset is outside the constant bank
mov r0, c[-4]
# CHECK: :[[#@LINE+1]]:9: error: this bank offset must be a multiple of 4
mov r0, c[2]
# CHECK: :[[#@LINE+1]]:14: error: this bank offset must be a multiple of 8
dadd r0, r2, c[4]

# CHECK: :[[#@LINE+1]]:13: error: expected an address, such as [r2+16]
ldg.b32 r0, r2
# CHECK: :[[#@LINE+1]]:14: error: a 64-bit operand must start at a multiple of 2
ldg.b32 r0, [r3]
# CHECK: :[[#@LINE+1]]:17: error: expected a uniform register
ldg.b32 r0, [r2+r4]
# CHECK: :[[#@LINE+1]]:16: error: an address offset must be from -8388608 to 8388607, not 8388608
ldg.b32 r0, [r2+8388608]
# CHECK: :[[#@LINE+1]]:16: error: expected ']'
ldg.b32 r0, [r2
# CHECK: :[[#@LINE+1]]:17: error: a shift amount must be from 0 to 31, not 32
lea r0, r1, r2, 32
# CHECK: :[[#@LINE+1]]:22: error: a truth table must be from 0 to 255, not 256
lop3 r0, r1, r2, r3, 256
# CHECK: :[[#@LINE+1]]:17: error: expected a number
lea r0, r1, r2, r3
# CHECK: :[[#@LINE+1]]:9: error: expected one of thread.x,
s2r r0, thread.w
# CHECK: :[[#@LINE+1]]:5: error: expected a label, or a distance such as .+32
bra 32

# CHECK: :[[#@LINE+1]]:2: error: expected a predicate
@r0 exit
# CHECK: :[[#@LINE+1]]:4: error: expected an instruction after the guard
@p0
# CHECK: :[[#@LINE+1]]:1: error: a uniform instruction takes no guard
@p0 umov ur0, 1

# CHECK: :[[#@LINE+1]]:12: error: a stall count must be from 1 to 15
nop {stall=0}
# CHECK: :[[#@LINE+1]]:12: error: a stall count must be from 1 to 15
nop {stall=16}
# CHECK: :[[#@LINE+1]]:9: error: a scoreboard must be from 0 to 5
nop {wr=6}
# CHECK: :[[#@LINE+1]]:13: error: a scoreboard must be from 0 to 5
nop {wait=0,6}
# CHECK: :[[#@LINE+1]]:12: error: expected '='
nop {stall 1}
# CHECK: :[[#@LINE+1]]:12: error: 'yield' is given twice
nop {yield yield}
# CHECK: :[[#@LINE+1]]:6: error: expected stall, yield, wr, rd, wait, reuse or '}'
nop {sleep=1}
# CHECK: :[[#@LINE+1]]:13: error: expected stall, yield, wr, rd, wait, reuse or '}'
nop {stall=1
# CHECK: :[[#@LINE+1]]:24: error: expected the slot a, b or c
iadd r0, r1, r2 {reuse=d}
# CHECK: :[[#@LINE+1]]:16: error: slot b has no per-thread register to reuse
iadd r0, r1, 5 {reuse=b}
# CHECK: :[[#@LINE+1]]:17: error: slot c has no per-thread register to reuse
iadd r0, r1, r2 {reuse=c}
# CHECK: :[[#@LINE+1]]:8: error: expected newline
nop {} nop
