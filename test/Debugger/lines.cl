// Stopping and stepping need only lines. They work on both families of machine.

// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// RUN: %npy make a.npy 'zeros(128, int32)'
// RUN: mygpu-cc -gline-tables-only -O0 k.cl -o k.mgo
// RUN: mygpu-cc -gline-tables-only -O0 -mcpu=mg16 k.cl -o mg16.mgo
// DEFINE: %{launch} = --debug turn --grid 2 --block 40 inout:a.npy:b.npy
// RUN: mygpu-run k.mgo %{launch} -x steps.gdb | FileCheck %s
// RUN: %npy check b.npy 'r_[tile(roll(where(arange(40) %% 2, 3, 2), -1), 2), zeros(48)]'
// RUN: mygpu-run mg16.mgo %{launch} < steps.gdb | FileCheck %s

//--- k.cl
__attribute__((noinline)) int odd(void) {
  return 3;
}
__attribute__((always_inline)) int even(void) {
  return 2 * get_work_dim();
}
kernel void turn(global int *out) {
  local int ring[40];
  int t = get_local_id(0), v;
  if (t % 2)
    v = odd();
  else
    v = even();
  ring[t] = v;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = ring[(t + 1) % 40];
}

//--- steps.gdb
tbreak turn
run
# CHECK:      Breakpoint 1 at k.cl:21
# CHECK-NEXT: Breakpoint 1, block (0,0,0), thread (0,0,0), lanes 0-{{31|15}} of warp 0
# CHECK-NEXT: turn () at k.cl:21
# CHECK-NEXT: 21 int t = get_local_id(0), v;

# A step passes over the arm that only other lanes take.
next 2
step
backtrace
finish
# CHECK-NEXT: 22 if (t % 2)
# CHECK-NEXT: 25 v = even();
# CHECK-NEXT: even () at k.cl:17, inlined
# CHECK-NEXT: 17 return 2 *
# CHECK-NEXT: #0 even () at k.cl:17, inlined
# CHECK-NEXT: #1 turn () at k.cl:25
# CHECK-NEXT: turn () at k.cl:2{{5|6}}

# Another block has not moved meanwhile.
block 1
thread 33
break odd
next 3
# CHECK:      At block (1,0,0), thread (33,0,0), lane 1 of warp {{1|2}}
# CHECK:      Breakpoint 2 at k.cl:14
# CHECK:      22 if (t % 2)
# CHECK-NEXT: 23 v = odd();
next
# CHECK:      Breakpoint 2, block (1,0,0), thread (33,0,0), lane 1 of warp
# CHECK-NEXT: odd () at k.cl:14
delete 2

# The rest of the block runs when it is needed at the barrier.
break 28 if blockIdx.x == 1 && threadIdx.x >= 38
continue
info threads
# CHECK:      Breakpoint 3, block (1,0,0), thread (38,0,0), lanes 6-7 of warp
# CHECK:      * warp {{1|2}}, threads 32-39: running, at k.cl:28
list even
# CHECK:      16 __attribute__((always_inline)) int even(void) {
continue
# CHECK:      The kernel has ended
# CHECK-NEXT: turn on mg
