// --check-races names both ends of a race, whichever order the warps ran in.

// RUN: rm -rf %t && mkdir %t && cd %t && mygpu-cc -g %s -o k.mgo
// RUN: %npy make a.npy 'arange(1, 129, dtype=int32)'
// DEFINE: %{k} =
// DEFINE: %{blocks} = 1
// DEFINE: %{run} = mygpu-run k.mgo %{k} --grid %{blocks} --block 64 in:a.npy
// DEFINE: %{found} = not %{run} --check-races 2>&1 | FileCheck %s --check-prefix=%{k} && \
// DEFINE:   not %{run} --check-races --shuffle=1 2>&1 | FileCheck %s --check-prefix=%{k}

#define KERNEL(name) extern "C" __global__ void name(int *a)
#define t threadIdx.x
__shared__ int s[64];

// The first warp reads before the second has written.
// REDEFINE: %{k} = missing_barrier
// RUN: %{found} && %{run}
// missing_barrier: race: nothing orders the 4-byte {{store|load}} at shared address 0x{{[0-9a-f]+}} after the {{load|store}} by thread ({{[0-9]+}},0,0)
KERNEL(missing_barrier) {
  s[t] = a[t];          // missing_barrier-DAG: races.cu:[[#@LINE]]:
  a[t] = s[t ^ 32];     // missing_barrier-DAG: races.cu:[[#@LINE]]:
}

// REDEFINE: %{k} = overwritten
// RUN: %{found}
// overwritten: race:
KERNEL(overwritten) {
  s[t] = a[t];
  __syncthreads();
  a[t] = s[t ^ 32];     // overwritten-DAG: races.cu:[[#@LINE]]:
  s[t] = 0;             // overwritten-DAG: races.cu:[[#@LINE]]:
  __syncthreads();
  a[t + 64] = s[t ^ 1];
}

// REDEFINE: %{k} = two_writers
// RUN: %{found}
// two_writers: race: nothing orders the 4-byte store at shared address 0x0 after the store
KERNEL(two_writers) {
  s[0] = a[t];          // two_writers-COUNT-2: races.cu:[[#@LINE]]:
  __syncthreads();
  a[t] = s[0];
}

// Lanes of one warp need __syncwarp, and it does nothing for other lanes.
// REDEFINE: %{k} = half_a_warp
// RUN: %{found}
// half_a_warp: race:
KERNEL(half_a_warp) {
  s[t] = a[t];          // half_a_warp-DAG: races.cu:[[#@LINE]]:
  __syncwarp(0xffffu << (t & 16));
  a[t] = s[t ^ 16];     // half_a_warp-DAG: races.cu:[[#@LINE]]:
}

// REDEFINE: %{k} = only_a_fence
// RUN: %{found}
// only_a_fence: race:
KERNEL(only_a_fence) {
  s[t] = a[t];          // only_a_fence-DAG: races.cu:[[#@LINE]]:
  __threadfence_block();
  a[t] = s[t ^ 1];      // only_a_fence-DAG: races.cu:[[#@LINE]]:
}

// REDEFINE: %{k} = early_total
// RUN: %{found}
// early_total: race: nothing orders the 4-byte load {{.*}} after the atomic
KERNEL(early_total) {
  s[t] = 0;
  __syncthreads();
  atomicAdd(s + a[t] % 4, 1); // early_total-DAG: races.cu:[[#@LINE]]:
  a[t] = s[t];                // early_total-DAG: races.cu:[[#@LINE]]:
}

// The first block's write does not count for the second.
// REDEFINE: %{k} = unwritten
// REDEFINE: %{blocks} = 2
// RUN: %{found}
// REDEFINE: %{blocks} = 1
// unwritten: block (1,0,0), thread (23,0,0){{.*}} load at shared address 0xa0 reads uninitialized memory
KERNEL(unwritten) {
  a += 64 * blockIdx.x;
  if (t != 40 || blockIdx.x == 0)
    s[t] = a[t];
  __syncthreads();
  a[t] = 3 * s[63 - t] + 1; // unwritten: races.cu:[[#@LINE]]:
}

// The cause is reported, and not the stray store that it leads to.
// REDEFINE: %{k} = unwritten_index
// RUN: %{found}
// unwritten_index: reads uninitialized memory
KERNEL(unwritten_index) {
  if (t < 32)
    s[t] = t;
  a[s[t]] = 0;          // unwritten_index: races.cu:[[#@LINE]]:
}

// REDEFINE: %{k} = unwritten_counter
// RUN: %{found}
// unwritten_counter: atomic at shared address 0x0 reads uninitialized memory
KERNEL(unwritten_counter) {
  a[t] = atomicAdd(s, 1); // unwritten_counter: races.cu:[[#@LINE]]:
}

// The value is used only after the store that it raced with.
// REDEFINE: %{k} = used_later
// RUN: %{found}
// used_later: race:
KERNEL(used_later) {
  s[t] = a[t];
  __syncthreads();
  int kept = t < 32 ? s[t + 32] : 0; // used_later-DAG: races.cu:[[#@LINE]]:
  s[t] = 0;                          // used_later-DAG: races.cu:[[#@LINE]]:
  __syncthreads();
  a[t] = kept + s[t ^ 1];
}

// One wide load has three written words, and a fourth that is added to them.
// REDEFINE: %{k} = partly_written
// RUN: %{found}
// partly_written: 16-byte load {{.*}} reads uninitialized memory
KERNEL(partly_written) {
  __shared__ int4 quad;
  if (t < 3)
    ((int *)&quad)[t] = a[t];
  __syncthreads();
  a[t] = quad.x + quad.y + quad.z + quad.w;
}
