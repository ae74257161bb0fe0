// Code that is properly synchronized raises no alarm, in any order of warps.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: mygpu-cc -O0 %s -o O0.mgo && mygpu-cc -O3 %s -o O3.mgo
// RUN: %npy make a.npy 'arange(96, dtype=int32)'
// DEFINE: %{k} =
// DEFINE: %{launch} = %{k} --check-races --grid 1 --block 96 inout:a.npy:b.npy
// DEFINE: %{gives} = mygpu-run O0.mgo %{launch} --shuffle=1 && \
// DEFINE:   mygpu-run O3.mgo %{launch} --timing && mygpu-run O3.mgo %{launch} && %npy check b.npy

#define KERNEL(name) extern "C" __global__ void name(int *a)
#define t threadIdx.x
__shared__ int s[96];
__shared__ int flag;

__device__ void clear() {
  s[t] = flag = 0; // All threads store the same flag.
  __syncthreads();
}

// REDEFINE: %{k} = within_warps
// RUN: %{gives} 'arange(96).reshape(3, 32).sum(1).repeat(32)'
KERNEL(within_warps) {
  s[t] = a[t];
  for (int step = 16; step; step /= 2) {
    __syncwarp();
    if (t % 32 < step)
      s[t] += s[t + step];
  }
  __syncwarp();
  a[t] = s[t & ~31];
}

// Order passes from lane 0 to lane 2 by way of lane 1.
// REDEFINE: %{k} = relay
// RUN: %{gives} 'r_[0, 1, 7, 3:96]'
KERNEL(relay) {
  if (t == 0)
    s[0] = a[7];
  if (t < 2)
    __syncwarp(3);
  if (t == 1 || t == 2)
    __syncwarp(6);
  if (t == 2)
    a[t] = s[0];
}

__device__ void addUnder(int *lock, int *a) {
  clear();
  while (atomicCAS(lock, 0, 1)) {
  }
  __threadfence_block();
  s[0] += t;
  __threadfence_block();
  if (t % 2)
    atomicExch(lock, 0);
  else
    *(volatile int *)lock = 0;
  __syncthreads();
  a[t] = s[0];
}

// REDEFINE: %{k} = shared_lock
// RUN: %{gives} 'full(96, 4560)'
KERNEL(shared_lock) { addUnder(&flag, a); }

// REDEFINE: %{k} = global_lock
// RUN: %{gives} 'full(96, 4560)'
KERNEL(global_lock) { addUnder(a, a); }

// REDEFINE: %{k} = released_flag
// RUN: %{gives} 'full(96, 96)'
KERNEL(released_flag) {
  clear();
  if (t == 95) {
    s[0] = a[t];
    __atomic_store_n(&flag, 1, __ATOMIC_RELEASE);
  }
  int seen;
  while (!(seen = __atomic_load_n(&flag, __ATOMIC_ACQUIRE))) {
  }
  a[t] = s[0] + seen;
}

// REDEFINE: %{k} = polled_counter
// RUN: %{gives} 'arange(96)[::-1]'
KERNEL(polled_counter) {
  clear();
  s[t] = a[t];
  __threadfence_block();
  atomicAdd(&flag, 1);
  while (*(volatile int *)&flag != 96) {
  }
  __threadfence_block();
  a[t] = s[95 - t];
}

// REDEFINE: %{k} = swap_loop
// RUN: %{gives} 'full(96, 4560)'
KERNEL(swap_loop) {
  clear();
  for (int old = flag, seen; (seen = atomicCAS(&flag, old, old + t)) != old;)
    old = seen;
  __syncthreads();
  a[t] = flag;
}

// Neighbours have different bytes of one word.
// REDEFINE: %{k} = bytes
// RUN: %{gives} 'arange(96) ^ 1'
KERNEL(bytes) {
  ((char *)s)[t] = a[t];
  __syncthreads();
  a[t] = ((char *)s)[t ^ 1];
}

// The optimizer loads s[40] in every thread. The last warp's loads come after
// the store, and the first warp's before it.
// REDEFINE: %{k} = discarded_load
// RUN: %{gives} 'where(arange(96) == 40, 41, 7)'
// RUN: llvm-objdump-mygpu -d --disassemble-symbols=%{k} O3.mgo | grep -P '\tlds.*160'
KERNEL(discarded_load) {
  clear();
  int *out = a + t;
  if (t == 40)
    s[40] = *out + 1;
  __syncwarp();
  *out = t == 40 ? s[40] : 7;
}

// The optimizer keeps the sum in a register, which every thread loads.
// REDEFINE: %{k} = hoisted_load
// RUN: %{gives} 'full(96, 10)'
KERNEL(hoisted_load) {
  clear();
  for (int i = 0; i < a[5]; ++i)
    if (t == 63)
      flag += a[i];
  __syncthreads();
  a[t] = flag;
}

// REDEFINE: %{k} = padding
// RUN: %{gives} 'where(arange(96) % 2, a, arange(96) // 2 ^ 1)' a=b.npy
struct alignas(8) Padded {
  int value;
};
KERNEL(padding) {
  __shared__ Padded all[96];
  all[t].value = t;
  __syncthreads();
  if (t < 48)
    ((Padded *)a)[t] = all[t ^ 1];
}
