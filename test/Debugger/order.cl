// The debugger runs warps in the order of a plain run, so it shows the same race.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: mygpu-cc -O2 %s -o k.mgo && %npy make a.npy 'zeros(512, int32)'
// DEFINE: %{how} =
// DEFINE: %{run} = mygpu-run k.mgo tickets --grid 200 --block 64 %{how}
// DEFINE: %{compare} = %{run} inout:a.npy:plain.npy && \
// DEFINE:   %{run} inout:a.npy:debugged.npy --debug -ex run && cmp plain.npy debugged.npy
// RUN: %{compare} && mv plain.npy first.npy
// REDEFINE: %{how} = --shuffle=3
// RUN: %{compare} && not cmp plain.npy first.npy
kernel void tickets(global int *a) {
  // The first block outlasts its turn.
  for (int i = get_group_id(0) ? 3 : 20000; i; --i)
    if (get_local_id(0) % 32 == 0)
      a[1 + get_global_id(0) / 32] ^= atomic_inc(a) * i;
}

// RUN: not mygpu-run k.mgo tickets --grid 200 --block 64 in:a.npy --debug -ex 'block 199' \
// RUN:   2>&1 | grep 'has not started'

// It finds a deadlock too.
// RUN: not mygpu-run k.mgo wait --grid 2 --block 1 in:a.npy --debug -ex run | grep 'Fault: .*deadlock'
kernel void wait(volatile global int *flag) {
  while (!*flag)
    ;
}
