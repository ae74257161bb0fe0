// OpenCL's indices and atomics, and a libclc function that calls back into ours.
// RUN: %npy make %t.ids.npy 'zeros((2, 6, 8), int32)' %t.sums.npy 'zeros(4, int64)'
// DEFINE: %{run} = mygpu-run %t.mgo items --grid 2,3,1 --block 4,2,2 \
// DEFINE:   inout:%t.ids.npy:%t.ids.out.npy inout:%t.sums.npy:%t.sums.out.npy \
// DEFINE:   && %npy check %t.ids.out.npy 'arange(96)' && %npy print %t.sums.out.npy | FileCheck %s
// RUN: mygpu-cc -O0 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

// CHECK: -96 408021893120 96 4560
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void items(global int *ids, global long *sums) {
  local int own[16], copied[16];
  int id = 0, local_id = 0;
  // The fourth axis does not exist.
  for (int axis = 3; axis >= 0; axis--) {
    id = id * get_global_size(axis) + get_global_id(axis);
    local_id = local_id * get_local_size(axis) + get_local_id(axis);
  }
  ids[id] = id;
  atom_dec(&sums[0]);
  atom_max(&sums[1], (long)id << 32);
  atomic_inc((global int *)&sums[2]);

  own[local_id] = id;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  event_t done = async_work_group_copy(copied, ids + own[0], 1, 0);
  wait_group_events(1, &done);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atom_add(&sums[3], (long)(own[15 - local_id] + copied[0] - own[0]));
}
