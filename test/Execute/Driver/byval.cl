// A struct argument, read in place and through a copy that is written.
// RUN: %npy make %t.zero.npy 'zeros(4, int32)'
// DEFINE: %{run} = mygpu-run %t.mgo pick --grid 1 --block 4 inout:%t.zero.npy:%t.out.npy \
// DEFINE:   i32:100 u64:0x0004000300020001 && %npy print %t.out.npy | FileCheck %s
// RUN: mygpu-cc -O0 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

// CHECK: 4001 3002 2003 1004
typedef struct {
  short values[4];
} Row;

static int scaled(Row row, int i, int by) {
  row.values[i] *= by;
  return row.values[i] + row.values[3 - i];
}

kernel void pick(global int *out, int by, Row row) {
  int i = get_local_id(0);
  out[i] = scaled(row, 3 - i, 10 * by);
}
