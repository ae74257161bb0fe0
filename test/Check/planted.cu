// Each case has one fault, which mygpu-check must find at the marked lines and
// nowhere else. Its mended twin must pass.

// RUN: mygpu-cc -g -O3 -std=c++17 %s -o %t.O3 && mygpu-cc -g -G -O0 -std=c++17 %s -o %t.O0
// RUN: %python %S/Inputs/planted.py %s %t.O3 %t.O0
// RUN: env MYGPU_SHUFFLE=1 %python %S/Inputs/planted.py %s %t.O3

#include <cuda_runtime.h>
#include <map>
#include <string>
#include <vector>

static std::map<std::string, void (*)(bool)> cases;

#define CASE(name)                                                             \
  template <bool Mended> void name();                                          \
  static auto name##Entry = cases[#name] = [](bool mended) {                   \
    mended ? name<true>() : name<false>();                                     \
  };                                                                           \
  template <bool Mended> void name()
#define KERNEL template <bool Mended> __global__ void
// A case that is one launch, with 256 counting numbers and as many zeros.
#define LAUNCH(name, blocks, threads)                                          \
  KERNEL name##Kernel(int *a, int *z);                                         \
  CASE(name) { name##Kernel<Mended><<<blocks, threads>>>(filled(256, 1), filled(256, 0)); } \
  KERNEL name##Kernel(int *a, int *z)
#define t threadIdx.x
#define b blockIdx.x

template <typename T = int> static T *fresh(size_t count) {
  T *memory;
  cudaMalloc(&memory, count * sizeof(T));
  return memory;
}

static int *filled(size_t count, int step) {
  std::vector<int> values(count);
  for (size_t i = 0; i < count; ++i)
    values[i] = i * step;
  int *memory = fresh(count);
  cudaMemcpy(memory, values.data(), count * sizeof(int), cudaMemcpyHostToDevice);
  return memory;
}

// Bounds

// case: one_too_many
// says: the address is 0 bytes after an allocation of 400 bytes, which is the kernel's argument 1
KERNEL clear(int *out, unsigned n) {
  if (t < n + !Mended)
    out[t] = 0; // bounds
}
CASE(one_too_many) { clear<Mended><<<1, 128>>>(fresh(100), 100); }

// case: last_byte
KERNEL terminate(char *text, int length) {
  text[length] = 0; // bounds
}
CASE(last_byte) { terminate<Mended><<<1, 1>>>(fresh<char>(5 + Mended), 5); }

// case: before_the_start
// says: 4 bytes before an allocation of 1024 bytes
LAUNCH(before_the_start, 1, 64) {
  int i = t;
  if (!Mended || i)
    z[i] = a[i - 1]; // bounds
}

// case: into_the_neighbour
// says: bytes after an allocation of 1024 bytes, which is the kernel's argument 1
LAUNCH(into_the_neighbour, 1, 32) {
  a[t + (Mended ? 0 : 320)] = 1; // bounds
}

// case: managed_overflow
KERNEL count(int *out) {
  out[t] = t; // bounds
}
CASE(managed_overflow) {
  int *first, *second;
  cudaMallocManaged(&first, (Mended ? 129 : 128) * sizeof(int));
  cudaMallocManaged(&second, 4096);
  count<Mended><<<1, 129>>>(first);
}

// case: shared_overflow
KERNEL reverse(int *a) {
  extern __shared__ int tile[];
  tile[t] = a[t]; // bounds
  __syncthreads();
  a[t] = tile[63 - t];
}
CASE(shared_overflow) { reverse<Mended><<<1, 64, Mended ? 256 : 64>>>(filled(64, 1)); }

// Freed memory

// case: after_free
// says: it was allocated at {file}:{line:made}, called at {file}:
// says: it was freed at {file}:{line:gone}
KERNEL increment(int *a) {
  a[t] += 1; // freed
}
CASE(after_free) {
  int *memory;
  cudaMalloc(&memory, 128); // made
  cudaMemset(memory, 0, 128);
  if (!Mended)
    cudaFree(memory); // gone
  fresh(32);
  increment<Mended><<<1, 32>>>(memory);
}

// case: managed_after_free
KERNEL scribble(int *a) {
  a[t] = 1; // freed
}
CASE(managed_after_free) {
  int *old, *next;
  cudaMallocManaged(&old, 128);
  cudaFree(old);
  cudaMallocManaged(&next, 128);
  scribble<Mended><<<1, 32>>>(Mended ? next : old);
}

// Unwritten memory

// case: no_memset
KERNEL accumulate(int *sums) {
  sums[t] += t; // uninitialized
}
CASE(no_memset) { accumulate<Mended><<<1, 32>>>(Mended ? filled(32, 0) : fresh(32)); }

// case: short_copy
// says: thread (16,0,0)
KERNEL twice(int *out, const int *in) {
  out[t] = 2 * in[t]; // uninitialized
}
CASE(short_copy) {
  int values[64] = {}, *first = fresh(64), *second = fresh(64);
  cudaMemcpy(first, values, Mended ? sizeof(values) : 64, cudaMemcpyHostToDevice);
  cudaMemcpy(second, first, sizeof(values), cudaMemcpyDeviceToDevice);
  twice<Mended><<<1, 64>>>(fresh(64), second);
}

// case: skipped_element
KERNEL produce(int *out) {
  if (Mended || t != 9)
    out[t] = t;
}
KERNEL consume(int *out, const int *in) {
  if (in[t] > 3) // uninitialized
    out[t] = 1;
}
CASE(skipped_element) {
  int *between = fresh(32);
  produce<Mended><<<1, 32>>>(between);
  consume<Mended><<<1, 32>>>(fresh(32), between);
}

// case: fresh_histogram
KERNEL tally(int *bins) {
  atomicAdd(bins + t % 8, 1); // uninitialized
}
CASE(fresh_histogram) { tally<Mended><<<2, 32>>>(Mended ? filled(8, 0) : fresh(8)); }

// case: managed_unwritten
KERNEL halve(float *values) {
  values[t] *= 0.5f; // uninitialized
}
CASE(managed_unwritten) {
  float *values;
  cudaMallocManaged(&values, 32 * sizeof(float));
  for (int i = 0; i < 31 + Mended; ++i)
    values[i] = i;
  halve<Mended><<<1, 32>>>(values);
}

// case: no_halo
// says: at offset 256 of the shared variable 'tile' of 260 bytes
LAUNCH(no_halo, 1, 64) {
  __shared__ int tile[65];
  tile[t] = a[t];
  if (Mended && t == 0)
    tile[64] = 0;
  __syncthreads();
  z[t] = tile[t + 1]; // uninitialized
}

// case: through_a_shuffle
LAUNCH(through_a_shuffle, 1, 32) {
  __shared__ int sums[32];
  if (t < 8)
    sums[t] = a[t];
  __syncthreads();
  int sum = sums[t]; // uninitialized
  for (int step = Mended ? 4 : 8; step; step /= 2)
    sum += __shfl_down_sync(~0u, sum, step);
  if (t == 0)
    *z = sum;
}

// case: through_a_tile
KERNEL flip(char *out, const char *in) {
  __shared__ char tile[32];
  tile[t] = in[t]; // uninitialized
  __syncthreads();
  if (t < 30 + !Mended)
    out[t] = tile[t];
}
CASE(through_a_tile) {
  char *in = fresh<char>(32);
  cudaMemset(in, 1, 30);
  flip<Mended><<<1, 32>>>(fresh<char>(32), in);
}

// case: local_array
LAUNCH(local_array, 1, 32) {
  int own[64];
  for (int i = 0; i < a[Mended ? 32 : 31]; ++i)
    own[i] = a[i];
  z[t] = 3 * own[a[t]]; // uninitialized
}

// case: device_heap
LAUNCH(device_heap, 2, 32) {
  volatile int *own = static_cast<int *>(malloc(64));
  own[Mended ? 9 : 8] = t;
  z[32 * b + t] = own[9]; // uninitialized
  free(const_cast<int *>(own));
}

// Races

// case: no_barrier
// says: in one block; put a barrier between the two
LAUNCH(no_barrier, 1, 64) {
  __shared__ int tile[64];
  tile[t] = a[t]; // race
  if (Mended)
    __syncthreads();
  z[t] = tile[t ^ 32]; // race
}

// case: no_second_barrier
LAUNCH(no_second_barrier, 1, 64) {
  __shared__ int tile[64];
  int sum = 0;
  for (int first = 0; first < a[128]; first += 64) {
    tile[t] = a[first + t]; // race
    __syncthreads();
    for (int i = 0; i < 64; ++i)
      sum += tile[i]; // race
    if (Mended)
      __syncthreads();
  }
  z[t] = sum;
}

// case: warp_in_step
// says: its lanes need not run in step
LAUNCH(warp_in_step, 1, 32) {
  __shared__ volatile int sums[64];
  sums[t] = sums[t + 32] = 0;
  __syncthreads();
  for (int step = a[16]; step; step /= 2) {
    int other = sums[t + step]; // race
    if (Mended)
      __syncwarp();
    sums[t] = other + t; // race
    if (Mended)
      __syncwarp();
  }
}

// case: lost_updates
// says: of block (
LAUNCH(lost_updates, 4, 1) {
  if (Mended)
    atomicAdd(z, a[b + 1]);
  else
    *z += a[b + 1]; // race
}

// case: stencil_in_place
// says: no block barrier orders
LAUNCH(stencil_in_place, 4, 32) {
  int i = 32 * b + t;
  int next = a[i + 1]; // race
  __syncthreads();
  (Mended ? z : a)[i] = next; // race
}

// case: overlapping_rows
LAUNCH(overlapping_rows, 2, 33) {
  z[(32 + Mended) * b + t] = b + 1; // race
}

// case: global_within_a_block
LAUNCH(global_within_a_block, 1, 64) {
  z[t] = t; // race
  if (Mended)
    __syncthreads();
  a[t] = z[63 - t]; // race
}

// case: reset_among_atomics
LAUNCH(reset_among_atomics, 2, 32) {
  if (t == 0 && b == 0 && !Mended)
    *z = 0; // race
  __syncthreads();
  atomicAdd(z, 1); // race
}

// case: early_flush
LAUNCH(early_flush, 1, 64) {
  __shared__ int bins[64];
  bins[t] = 0;
  __syncthreads();
  atomicAdd(bins + a[t] % 7, 1); // race
  if (Mended)
    __syncthreads();
  atomicAdd(z + t, bins[t]); // race
}

// case: early_winner
LAUNCH(early_winner, 1, 64) {
  atomicMax(z, a[t]); // race
  if (Mended)
    __syncthreads();
  if (a[t] == *z) // race
    z[t + 1] = 1;
}

// The twin looks before it updates, and polls a flag, which are both allowed.
// case: plain_minimum
LAUNCH(plain_minimum, 2, 32) {
  int distance = -a[32 * b + t];
  if (*static_cast<volatile int *>(z + 2) == 0)
    z[3] = 1;
  *static_cast<volatile int *>(z + 2) = 1;
  if (distance < *z) { // race
    z[1] = 1;
    if (Mended)
      atomicMin(z, distance);
    else
      *z = distance; // race
  }
}

// Two threads compute each element, as in Triton, and only one may store it.
// case: replicas
LAUNCH(replicas, 1, 64) {
  int *element = a + t % 32;
  int value = *element * 3; // race
  asm("" : "+r"(value));
  if (t < 32)
    *element = value; // race
  else if (!Mended)
    z[t] = value;
}

// case: variable
// says: the variable 'winner' of 4 bytes
__device__ int winner;
LAUNCH(variable, 2, 1) {
  if (!Mended || b == 0)
    winner = b + 1; // race
}

// Fences

__device__ void await(int *flag) {
  while (atomicAdd(flag, 0) == 0) {
  }
}

// case: writer_has_no_fence
// says: missing fence: if the atomic at {file}:{line:signal} is the signal
LAUNCH(writer_has_no_fence, 2, 1) {
  if (b == 0) {
    *a = 42; // race
    if (Mended)
      __threadfence();
    atomicExch(z, 1); // signal
  } else {
    await(z);
    __threadfence();
    z[1] = *a; // race
  }
}

// case: reader_has_no_fence
// says: has no fence of device scope
LAUNCH(reader_has_no_fence, 2, 1) {
  if (b == 0) {
    *a = 42; // race
    __threadfence();
    atomicExch(z, 1);
  } else {
    await(z);
    if (Mended)
      __threadfence();
    z[1] = *a; // race
  }
}

// case: fence_of_a_block
// says: has only block scope
LAUNCH(fence_of_a_block, 2, 1) {
  if (b == 0) {
    *a = 42; // race
    Mended ? __threadfence() : __threadfence_block();
    atomicExch(z, 1);
  } else {
    await(z);
    __threadfence();
    z[1] = *a; // race
  }
}

// case: fence_too_early
LAUNCH(fence_too_early, 2, 1) {
  if (b == 0) {
    __threadfence();
    *a = 42; // race
    if (Mended)
      __threadfence();
    atomicExch(z, 1);
  } else {
    await(z);
    __threadfence();
    z[1] = *a; // race
  }
}

// case: atomic_of_a_block
// says: not atomic for another block
LAUNCH(atomic_of_a_block, 2, 32) {
  atomicAdd_block(z + (Mended ? b : 0), 1); // race
}

// case: volatile_message
LAUNCH(volatile_message, 2, 1) {
  volatile int *data = a, *flag = z;
  if (b == 0) {
    *data = 42; // race
    if (Mended)
      __threadfence();
    *flag = 1;
  } else {
    while (!*flag) {
    }
    z[1] = *data; // race
  }
}

// case: relaxed_flag
LAUNCH(relaxed_flag, 1, 64) {
  if (t == 63) {
    *a = 42; // race
    __atomic_store_n(z, 1, Mended ? __ATOMIC_RELEASE : __ATOMIC_RELAXED);
  } else if (t == 0) {
    while (!__atomic_load_n(z, __ATOMIC_ACQUIRE)) {
    }
    z[1] = *a; // race
  }
}

// case: bare_lock
LAUNCH(bare_lock, 3, 1) {
  while (atomicCAS(z, 0, 1)) {
  }
  if (Mended)
    __threadfence();
  *a += b + 1; // race
  if (Mended)
    __threadfence();
  atomicExch(z, 0);
}

// case: last_block
LAUNCH(last_block, 4, 32) {
  __shared__ bool isLast;
  a[32 * b + t] = b; // race
  if (Mended)
    __threadfence();
  __syncthreads();
  if (t == 0)
    isLast = atomicAdd(z, 1) == 3;
  __syncthreads();
  if (!isLast)
    return;
  __threadfence();
  for (int i = t; i < 128; i += 32)
    z[1 + i] = a[i]; // race
  if (t == 0)
    *z = 0;
}

// case: relay
LAUNCH(relay, 3, 1) {
  if (b == 0)
    *a = 42; // race
  else
    await(z + b - 1);
  if (Mended || b != 1)
    __threadfence();
  atomicExch(z + b, 1);
  if (b == 2)
    z[9] = *a; // race
}

// Barriers

// case: barrier_in_a_branch
// says: has exited
LAUNCH(barrier_in_a_branch, 1, 64) {
  if (Mended || t < 16) {
    a[t] = 1;
    __syncthreads(); // barrier
    z[t] = 1;
  }
}

// case: early_return
LAUNCH(early_return, 2, 64) {
  if (!Mended && 64 * b + t >= 100)
    return;
  z[64 * b + t] = 1;
  __syncthreads(); // barrier
  a[64 * b + t] = 1;
}

// case: two_calls
__device__ __noinline__ void put(int *out, int value) {
  *out = value;
  __syncthreads();
}
LAUNCH(two_calls, 1, 64) {
  if (Mended || t < 32) {
    put(z + t, 1); // barrier
    a[t] = 5;
  }
  put(z + t, 2);
}

// case: uneven_loop
// says: waits at another
LAUNCH(uneven_loop, 1, 64) {
  for (int i = Mended ? 0 : t; i < a[100]; i += 64) {
    z[t] += i;
    __syncthreads(); // barrier
  }
  z[t] *= 3;
  __syncthreads();
  z[t + 64] = z[t];
}

int main(int count, char **words) {
  cases.at(words[1])(count > 2);
  cudaDeviceSynchronize();
}
