// A long run shows its progress on a terminal, and then erases it. Elsewhere it is silent.

// RUN: mygpu-cc %s -o %t.mgo
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 100 --block 32 u64:0
// DEFINE: %{terminal} = %python -c 'import pty, sys; pty.spawn(sys.argv[1:])'
// RUN: %{terminal} %{run} i32:12000 < /dev/null | tr '\r\033' '\n^' | FileCheck %s
// RUN: %{terminal} %{run} i32:10 < /dev/null | not grep million
// RUN: %{run} i32:12000 2>&1 | not grep million

// CHECK: ^[K{{[0-9]+}}%: {{[1-9][0-9]}} of 100 blocks, 4 million warp instructions
// CHECK: ^[Kk on mg100
kernel void k(global uint *never, int n) {
  uint x = get_local_id(0);
#pragma nounroll
  for (int i = 0; i < n; ++i)
    x = x * x + 1;
  if (never)
    *never = x;
}
