// Lanes that an indirect call sends different ways run together again after it.

// RUN: %npy make %t.zero.npy 'zeros(32, uint32)'
// RUN: mygpu-cc %s -o %t.mgo
// RUN: mygpu-run %t.mgo k --grid 1 --block 32 inout:%t.zero.npy:%t.npy
// RUN: %npy check %t.npy 'tile([0xfffffffe, 0xfffffffd], 16)'

__device__ unsigned one() { return 1; }
__device__ unsigned two() { return 2; }
__device__ unsigned (*table[])() = {one, two};

extern "C" __global__ void k(unsigned *out) {
  const unsigned number = table[threadIdx.x % 2]();
  out[threadIdx.x] = __activemask() - number;
}
