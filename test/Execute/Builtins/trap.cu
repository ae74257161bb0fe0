// RUN: mygpu-cc %s -o %t.mgo
// RUN: mygpu-run %t.mgo k --grid 1 --block 3
// RUN: not mygpu-run %t.mgo k --grid 1 --block 4 2>&1 | FileCheck %s
// CHECK: error: {{.*}}trap

extern "C" __global__ void k() {
  if (threadIdx.x == 3)
    __trap();
}
