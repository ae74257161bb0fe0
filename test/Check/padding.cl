// A structure's padding may be packed into a word, by a shift on either pipe.

// RUN: rm -rf %t && mkdir %t && cd %t && %npy make a.npy 'zeros(64, int32)'
// RUN: mygpu-cc -g -O3 %s -o k.mgo
// RUN: mygpu-run k.mgo k --grid 1 --block 32 in:a.npy --check-races
// RUN: mygpu-cc -g -O3 -mllvm -mygpu-balance=false %s -o k.mgo
// RUN: mygpu-run k.mgo k --grid 1 --block 32 in:a.npy --check-races

typedef struct __attribute__((aligned(2))) {
  uchar tag;
} Padded;

typedef struct __attribute__((aligned(4))) {
  Padded first;
  ushort second;
} Both;

kernel void k(global Both *out) {
  local Padded tile[32];
  uint self = get_local_id(0), busy = out[self + 32].second;
  tile[self].tag = self;
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int i = 0; i < 12; i++)
    busy = max(busy ^ self, 77U) ^ min(busy, ~self);
  out[self] = (Both){tile[self ^ 1], busy};
}
