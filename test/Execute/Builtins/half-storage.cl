// Without cl_khr_fp16, programs keep halves in variables of other types.

// RUN: %npy make %t.zero.npy 'zeros(3, uint32)'
// RUN: mygpu-cc -O3 %s -o %t.mgo
// RUN: mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy f32:1.5
// RUN: %npy check %t.npy 'uint32([0x3e003e00, 0x3e00, 0x3e00])'

kernel void k(global uint *words, float x) {
  words[1] = 7;
  vstore_half3_rtz((float3)x, get_global_id(0), (global half *)words);
  words[2] = words[1];
}
