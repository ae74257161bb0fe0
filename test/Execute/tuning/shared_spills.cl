// A kernel that must spill, and whose block is known, uses the shared memory
// that it has left. Its own array and each thread's row stay apart.

// RUN: %run-case %s -O3 '-O3 --max-registers=24' '-O3 --max-registers=31 -mcpu=mg10'
// RUN: mygpu-cc -O3 --max-registers=24 -S %s -o - | FileCheck %s
// RUN: mygpu-cc -O3 --max-registers=24 -S -mllvm -mygpu-shared-spills=false %s -o - \
// RUN:   | FileCheck %s --check-prefix=PRIVATE

// CHECK-COUNT-4: sts.b32
// CHECK:         .spill_bytes
// PRIVATE:       stp.b32
// PRIVATE:       .shared_bytes 260{{$}}

kernel __attribute__((reqd_work_group_size(8, 4, 2))) void
shared_spills(global uint *data, int turns) {
  local uint first[65];
  int id = (get_local_id(2) * 4 + get_local_id(1)) * 8 + get_local_id(0);
  uint state[30];
#pragma unroll
  for (int i = 0; i < 30; i++)
    state[i] = data[i * 64 + id];
  first[id + 1] = state[0];
#pragma nounroll
  for (int turn = 0; turn < turns; turn++)
#pragma unroll
    for (int i = 0; i < 30; i++)
      state[i] = state[i] * 3 + state[(i + 1) % 30];
  barrier(CLK_LOCAL_MEM_FENCE);
  state[0] ^= first[64 - id];
#pragma unroll
  for (int i = 0; i < 30; i++)
    data[i * 64 + id] = state[i];
}
