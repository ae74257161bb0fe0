// The built-ins that a whole work-group calls. Each work-item leaves the line of
// a check that failed.

// RUN: %npy make %t.zero.npy 'zeros(32, int32)' %t.room.npy 'zeros(4096, uint64)'
// RUN: mygpu-cc %s -o %t.mgo
// RUN: mygpu-run %t.mgo k --grid 1 --block 8,2,2 inout:%t.zero.npy:%t.npy in:%t.room.npy
// RUN: %npy check %t.npy '0 - 1'

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define EXPECT(Condition) failed = (Condition) ? failed : __LINE__

// There are more elements than work-items, and not a multiple of them.
#define COPIES(T, Element, First)                                              \
  {                                                                            \
    global T *far = room;                                                      \
    local T *near = (local T *)scratch;                                        \
    for (int i = me; i < 150; i += 32)                                         \
      far[i] = (Element)(i % 100);                                             \
    barrier(CLK_GLOBAL_MEM_FENCE);                                             \
    prefetch(far, 150);                                                        \
    event_t event = async_work_group_strided_copy(near, far, 45, 2, 0);        \
    event = async_work_group_copy(near + 45, far + 1, 5, event);               \
    wait_group_events(1, &event);                                              \
    EXPECT(near[me + 13] First == 2 * me + 26 && near[49] First == 5);         \
    event_t events[] = {async_work_group_strided_copy(far, near, 33, 3, 0),    \
                        async_work_group_copy(far + 100, near, 40, 0)};        \
    wait_group_events(2, events);                                              \
    EXPECT(far[3 * me + 3] First == 2 * me + 2 && far[1] First == 1);          \
    EXPECT(far[108 + me] First == 2 * me + 16 && far[140] First == 40);        \
    barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);                       \
  }

kernel void k(global int *out, global void *room) {
  local double16 scratch[50];
  int me = get_local_id(0) + 8 * get_local_id(1) + 16 * get_local_id(2);
  int failed = -1;
  COPIES(char, char, )
  COPIES(half, half, )
  COPIES(half3, half, .z)
  COPIES(half16, half, .sf)
  COPIES(uint2, uint, .y)
  COPIES(float3, float, .z)
  COPIES(double16, double, .sf)
  mem_fence(CLK_LOCAL_MEM_FENCE);
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  out[me] = failed;
}
