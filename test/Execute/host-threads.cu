// The number of host threads changes no result, count or fault.

// RUN: rm -rf %t && mkdir %t && cd %t && mygpu-cc -g %s -o k.mgo
// RUN: %npy make zeros.npy 'zeros(1024, uint32)'
// DEFINE: %{what} =
// DEFINE: %{run} = mygpu-run k.mgo %{what} --block 64
// DEFINE: %{same} = %{run} inout:zeros.npy:one.npy > one.txt && \
// DEFINE:   %{run} --host-threads=4 inout:zeros.npy:four.npy > four.txt && \
// DEFINE:   cmp one.npy four.npy && cmp one.txt four.txt
// DEFINE: %{same_fault} = not %{run} in:zeros.npy 2> one.txt && \
// DEFINE:   not %{run} --host-threads=4 in:zeros.npy 2> four.txt && cmp one.txt four.txt

// Later blocks are quicker, so they would overtake earlier ones.
__device__ unsigned work(unsigned steps) {
  unsigned x = threadIdx.x + blockIdx.x;
  for (unsigned i = 0; i < steps / (blockIdx.x % 4 + 1); ++i)
    x = (x ^ x >> 7) * 2654435761u + i;
  return x;
}

// REDEFINE: %{what} = ordered --grid 200
// RUN: %{same} && %npy check four.npy 'r_[200, a[1], arange(200), a[202:]]' a=one.npy
extern "C" __global__ void ordered(unsigned *out) {
  unsigned x = work(2000);
  if (threadIdx.x == 63) {
    out[512 + blockIdx.x] = __nvvm_read_ptx_sreg_clock();
    out[2 + atomicAdd(out, 1)] = blockIdx.x;
    atomicAdd((float *)out + 1, x);
  }
}

// Each block outlasts its turn, and then waits for the next block.
// REDEFINE: %{what} = chain --grid 4
// RUN: %{same} && %npy check four.npy 'r_[4, 3, 2, 1, a[4:]]' a=one.npy
extern "C" __global__ void chain(volatile unsigned *out) {
  out[512 + blockIdx.x * 64 + threadIdx.x] = work(100000);
  if (threadIdx.x)
    return;
  while (blockIdx.x + 1 < gridDim.x && !out[blockIdx.x + 1]) {
  }
  out[blockIdx.x] = out[blockIdx.x + 1] + 1;
}

// REDEFINE: %{what} = faulty --grid 200
// RUN: %{same_fault} && FileCheck %s --check-prefix=FIRST < four.txt
// FIRST: kernel 'faulty', block (40,0,0)
extern "C" __global__ void faulty(unsigned *out) {
  unsigned x = work(blockIdx.x == 40 ? 10000 : 500);
  out[blockIdx.x < 40 ? blockIdx.x : 1 << 20] = x;
}

// REDEFINE: %{what} = ordered --grid 200 --max-instructions 654321
// RUN: %{same_fault} && FileCheck %s --check-prefix=LIMIT < four.txt
// LIMIT: has not ended within the limit of 654321
