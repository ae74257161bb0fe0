// In C, a plain `inline` defines nothing unless each call is inlined. OpenCL
// programs count on it anyway.
// RUN: %npy make %t.in.npy 'int32([10, 5])'
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 2 inout:%t.in.npy:%t.out.npy \
// DEFINE:   && %npy check %t.out.npy '[55, 5]'
// RUN: mygpu-cc -O0 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

// Clang gives no body to one that is `noinline` too, unless it is `extern`.
// RUN: not mygpu-cc '-Dinline=__attribute__((noinline)) inline' %s -o %t.mgo 2>&1 \
// RUN:   | grep "undefined function 'fibonacci'"
// RUN: mygpu-cc '-Dinline=__attribute__((noinline)) extern inline' %s -o %t.mgo && %{run}

inline int fibonacci(int n);
static int sum(int n) { return fibonacci(n - 1) + fibonacci(n - 2); }
inline int fibonacci(int n) { return n < 2 ? n : sum(n); }

kernel void k(global int *p) { p[get_local_id(0)] = fibonacci(p[get_local_id(0)]); }
