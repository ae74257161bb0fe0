// CUDA's barriers by number, where lanes arrive apart and where the optimizer
// might move an access past one.

// RUN: %npy make %t.npy 'zeros(128, int32)'
// DEFINE: %{run} = mygpu-run %t.mgo pairs --grid 1 --block 128 --check-races --shuffle=1 inout:%t.npy:%t.out.npy i32:1 && \
// DEFINE:   %npy check %t.out.npy '(arange(128, dtype=int32) ^ 33) + 1000'
// RUN: mygpu-cc -DAPART %s -o %t.mgo && %{run}
// RUN: mygpu-cc -DAPART -O0 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -mcpu=mg16 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -mcpu=mg64 -xhip %s -o %t.mgo && %{run}

// RUN: not mygpu-cc -DBAD -g %s -o %t.mgo 2>&1 | FileCheck %s

__device__ __noinline__ void meet(unsigned number) { __barrier_sync_count(number, 64); }

extern "C" __global__ void pairs(int *__restrict__ cells, unsigned first) {
  __shared__ int board[128];
  const unsigned me = threadIdx.x, number = first + me / 64;
  board[me] = me;
#ifdef APART
  if (me % 3)
    __barrier_sync_count(number, 64);
  else
#endif
    meet(number);
  cells[me ^ 32] = board[me ^ 1];
  meet(number);
  cells[me] += 1000;
  __barrier_sync(first - 1);
  __barrier_sync(first);
#ifdef BAD
  // CHECK: named-barriers.cu:[[#@LINE+1]]:{{.*}} a barrier cannot wait for 40 threads
  __barrier_sync_count(1, 40);
#endif
}
