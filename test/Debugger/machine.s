# Registers, memory, watchpoints and faults need no debug information.

# RUN: rm -rf %t && split-file %s %t && cd %t
# RUN: llvm-mc-mygpu -filetype=obj k.s -o k.mgo
# RUN: %npy make a.npy 'arange(8, dtype=int32) * 10'
# DEFINE: %{debug} = mygpu-run --debug k.mgo k --grid 1 inout:a.npy:b.npy
# RUN: %{debug} --block 8 -x run.gdb | FileCheck run.gdb --match-full-lines
# RUN: %npy check b.npy 'arange(8) * 11' && rm b.npy

# A fault and a wrong command each give status 1. To leave early is no error. None of
# these saves anything.
# RUN: not %{debug} --block 9 -x fault.gdb > out 2> err
# RUN: cat out err | FileCheck fault.gdb
# RUN: not %{debug} --block 8 -x wrong.gdb 2>&1 | FileCheck wrong.gdb
# RUN: %{debug} --block 8 -ex stepi -x quit.gdb -ex run | count 1
# RUN: not ls b.npy

# RUN: not %{debug} --block 8 --timing 2>&1 | grep 'leave out --timing'
# RUN: not %{debug} --block 8 -x missing.gdb 2>&1 | grep "'missing.gdb': No such file"
# RUN: not %{debug} --block 8 -x k.mgo 2>&1 | grep 'expected commands'
# RUN: not mygpu-run k.mgo k --grid 1 --block 8 in:a.npy -ex run 2>&1 | grep 'only for --debug'

#--- k.s
.kernel k
  .registers 8
  .argument global, offset=256, size=8
.end_kernel
k:
  s2r r0, thread.x
  mov r2, c[0x100]
  mov r3, c[0x104]
  lea r2, r0, r2, 2
load:
  ldg.b32 r1, [r2]
  iadd r1, r1, r0
  stg.b32 [r2], r1
  exit

#--- quit.gdb
quit

#--- run.gdb
break load if $r0 % 4 == 1
run
# CHECK:      Breakpoint 1, block (0,0,0), thread (1,0,0), lanes 1,5 of warp 0
stepi
# CHECK:      0x0050: iadd r1, r1, r0 {{.*}}
print -lanes $r1 / 40
# CHECK-NEXT: lanes 0-3: $r1 / 40 = 0
# CHECK-NEXT: lanes 4-7: $r1 / 40 = 1
info registers r1 $r2
# CHECK-NEXT: r1 0xa 10
# CHECK-NEXT: r2 0x4 4
x/5dw 0x100000000
# CHECK-NEXT: 0x100000000: 0 10 20 30
# CHECK-NEXT: 0x100000010: 40
x/i $pc
# CHECK-NEXT: 0x0050: iadd r1, r1, r0 {{.*}}
print ((int *)((long)$r3 << 32))[2]@3
# CHECK-NEXT: {{.*}} = {20, 30, 40}

print 1 + 2 * 3 << 1 | 1
# CHECK-NEXT: {{.*}} = 15
print -7 / 2 + -7 % 2 * 10
# CHECK-NEXT: {{.*}} = -13
print -1 < 1u || !(0.1f + 0.2f > 0.3) ? 1 / 0 : (unsigned char)-1
# CHECK-NEXT: {{.*}} = 255
print (-2147483647 - 1) / -1
# CHECK-NEXT: {{.*}} = -2147483648
print 1 / 3.f
# CHECK-NEXT: {{.*}} = 0.33333334
print/x ~0 >> 4 ^ 'a'
# CHECK-NEXT: {{.*}} = 0xffffff9e
print/f 0x40490fdb
# CHECK-NEXT: {{.*}} = 3.1415927
print (short *)16 + 3 - (short *)4
# CHECK-NEXT: {{.*}} = 9
whatis get_global_id(0) + blockDim.x
# CHECK-NEXT: type = unsigned long

watch *(int *)0x10000000c
commands
  echo it has changed
end
continue
# CHECK:      Watchpoint 2, block (0,0,0), thread (3,0,0): {{.*}} was written at load+32
# CHECK-NEXT: Old value = 30
# CHECK-NEXT: New value = 33
# CHECK:      it has changed

# Memory starts afresh, and breakpoints stay.
disable 2
rwatch *(char *)0x100000018
ignore 1 1
display $r1
run
# CHECK:      Watchpoint 3, block (0,0,0), thread (6,0,0): {{.*}} was read at load+0
# CHECK-NEXT: Value = 60
# CHECK:      $r1 = 60
info breakpoints
# CHECK-NEXT: 1 break load+0 if $r0 % 4 == 1, hit 2 times
# CHECK-NEXT: 2 watch *(int *)0x10000000c, hit 1 time, disabled
# CHECK-NEXT: 3 rwatch *(char *)0x100000018, hit 1 time
continue
# CHECK-NEXT: The kernel has ended

#--- fault.gdb
run
# CHECK:      Fault: kernel 'k', block (0,0,0), thread (8,0,0), {{.*}} is unmapped
print/x $r2
x/i $pc
# CHECK:      $r2 = 0x20
# CHECK-NEXT: 0x0040: ldg.b32
continue
# CHECK:      error: fault.gdb:7: the kernel has faulted; 'run' starts it again
# CHECK:      error: kernel 'k', {{.*}} is unmapped

#--- wrong.gdb
frobnicate
# CHECK: error: wrong.gdb:1: unknown command 'frobnicate'; try 'help'
dis
# CHECK: expected one of disable, display, disassemble
break nowhere
# CHECK: the code has no function named 'nowhere'
break 3
# CHECK: the kernel has no lines; compile it with -g
break *0x44
# CHECK: no instruction starts at 0x44
break load if $r0 ==
# CHECK: expected a value at the end of the expression
delete 7
# CHECK: there is no breakpoint 7
print x
# CHECK: there is no 'x' in this scope
print $r8
# CHECK: the kernel has no register $r8
print 1 % 0
# CHECK: division by zero
print 1.5 & 1
# CHECK: cannot apply '&' to 'double'
print (1 2)
# CHECK: expected ')' before '2)'
print threadIdx[3]
# CHECK: has no element 3
print *(int *)0
# CHECK: <cannot access memory at address 0x0>
watch $r0
# CHECK: '$r0' is not in memory
x/2q 0
# CHECK: expected a count
thread 8
# CHECK: up to (7,0,0), not '8'
up
# CHECK: there is no such frame
finish
# CHECK: 'finish' needs a frame that has a caller
# CHECK: error: not all of the debugger's commands succeeded
