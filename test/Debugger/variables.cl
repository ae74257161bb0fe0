// Variables have the right values in a divergent loop and through an inlined call.
// The lanes start at 1 to 8, and follow Collatz's sequence.

// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: %npy make a.npy 'zeros(8, int32)'
// DEFINE: %{debug} = mygpu-run --debug k.mgo collatz --grid 1 --block 8 in:a.npy
// RUN: mygpu-cc -g -O0 k.cl -o k.mgo && %{debug} -x plain.gdb | FileCheck plain.gdb
// RUN: mygpu-cc -g -O0 -mcpu=mg64 k.cl -o k.mgo && %{debug} -x plain.gdb | FileCheck plain.gdb
// RUN: mygpu-cc -g -O2 k.cl -o k.mgo && %{debug} -x optimized.gdb | FileCheck optimized.gdb

//--- k.cl
__attribute__((always_inline)) int follow(int from, global int *calls) {
  int to = from % 2 ? 3 * from + 1 : from / 2;
  atomic_add(calls, to);
  return to;
}
kernel void collatz(global int *lengths) {
  int n = get_global_id(0) + 1;
  int steps = 0;
  while (n != 1) {
    n = follow(n, lengths);
    ++steps;
  }
  lengths[get_global_id(0)] = steps;
}

//--- plain.gdb
break 21 if steps == 3
run
# CHECK:      Breakpoint 1, block (0,0,0), thread (2,0,0), lanes 2,4-6 of warp 0
# CHECK-NEXT: collatz (lengths=0x100000000) at k.cl:21
# CHECK-NEXT: 21 n = follow(n, lengths);

# The lanes that have left the loop keep their own values.
print -lanes n
print -lanes steps
# CHECK-NEXT: lanes 0-1,3,7: n = 1
# CHECK-NEXT: lane 2: n = 16
# CHECK-NEXT: lane 4: n = 4
# CHECK-NEXT: lane 5: n = 5
# CHECK-NEXT: lane 6: n = 34
# CHECK-NEXT: lane 0: steps = 0
# CHECK-NEXT: lane 1: steps = 1
# CHECK-NEXT: lanes 2,4-7: steps = 3
# CHECK-NEXT: lane 3: steps = 2

thread 5
step
next
backtrace
info locals
print -lanes to
# CHECK:      #0 follow (from=5, calls=0x100000000) at k.cl:14, inlined
# CHECK-NEXT: #1 collatz (lengths=0x100000000) at k.cl:21
# CHECK-NEXT: to = 16
# CHECK-NEXT: lanes 0-1,3,7: to = <in another function>
# CHECK-NEXT: lane 2: to = 8
# CHECK-NEXT: lane 4: to = 2
# CHECK-NEXT: lane 5: to = 16
# CHECK-NEXT: lane 6: to = 17
up
info locals
# CHECK:      n = 5
# CHECK-NEXT: steps = 3

watch steps
continue
# CHECK:      Watchpoint 2, block (0,0,0), thread (5,0,0): steps was written at k.cl:22
# CHECK-NEXT: Old value = 3
# CHECK-NEXT: New value = 4
print n
# CHECK:      n = 16

//--- optimized.gdb
break 14 if threadIdx.x == 6
ignore 1 3
run
backtrace
print -lanes to
up
print steps
# CHECK:      #0 follow ({{.*}}) at k.cl:14, inlined
# CHECK-NEXT: #1 collatz ({{.*}}) at k.cl:21
# CHECK:      lane 2: to = 8
# CHECK-NEXT: lane 4: to = 2
# CHECK-NEXT: lane 5: to = 16
# CHECK-NEXT: lane 6: to = 17
# CHECK:      steps = {{3|<optimized out>}}

//--- hidden.cl
// An outer variable is never shown in place of an inner one that is gone.
// RUN: mygpu-cc -g -O2 hidden.cl -o k.mgo && mygpu-run --debug k.mgo k --grid 1 --block 1 \
// RUN:   in:a.npy -ex 'break %(line+6)' -ex run -ex 'print i' | grep 'i = <optimized out>'
kernel void k(volatile global int *a) {
  int i = 7;
  {
    int i = get_global_id(0) * get_num_groups(1);
    a[0] = 1;
  }
  a[1] = i;
}
