// RUN: mygpu-cc %s -o %t.mgo && %npy make %t.npy 'zeros(4, int32)'
// RUN: mygpu-run %t.mgo k --grid 1 --block 4 inout:%t.npy:%t.out.npy
// RUN: %npy check %t.out.npy 'arange(4)'

kernel void k(global int *out) { out[get_global_id(0)] = get_global_id(0); }
