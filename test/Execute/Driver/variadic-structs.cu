// Clang passes a struct to a variadic function as its members, and reads it
// back with its padding and its alignment.

// RUN: %npy make %t.zero.npy 'zeros(16, int32)'
// DEFINE: %{run} = mygpu-run %t.mgo k --grid 1 --block 1 inout:%t.zero.npy:%t.npy i32:1 \
// DEFINE:   && %npy check %t.npy 'arange(1, 17)'
// RUN: mygpu-cc -O0 %s -o %t.mgo && %{run}
// RUN: mygpu-cc -O3 %s -o %t.mgo && %{run}

struct Padded {
  char First;
  double Second;
  short Third;
};
struct alignas(16) Aligned {
  int Only;
};
struct __attribute__((packed)) Packed {
  char First;
  int Second;
};
struct Nested {
  char First;
  Padded Inner;
};

__device__ __attribute__((noinline)) void unpack(int *Out, ...) {
  __builtin_va_list List;
  __builtin_va_start(List, Out);
  auto Put = [&](auto... Values) { ((*Out++ = Values), ...); };
  Put(__builtin_va_arg(List, int));
  for (int I = 0; I != 2; ++I) {
    Padded P = __builtin_va_arg(List, Padded);
    Put(P.First, P.Second, P.Third);
  }
  Put(__builtin_va_arg(List, Aligned).Only);
  Packed P = __builtin_va_arg(List, Packed);
  Put(P.First, int(P.Second));
  Nested N = __builtin_va_arg(List, Nested);
  Put(N.First, N.Inner.First, N.Inner.Second, N.Inner.Third);
  Put(__builtin_va_arg(List, int));
  Put(__builtin_va_arg(List, int));
  __builtin_va_end(List);
}

extern "C" __global__ void k(int *Out, int One) {
  Padded Named = {2, 3.0 * One, 4};
  // Members that are passed on their own are no struct.
  Packed Apart = {15, 16};
  unpack(Out, One, Named, Padded{5, 6, 7}, Aligned{8}, Packed{9, 10},
         Nested{11, {12, 13, 14}}, Apart.First, Apart.Second);
}
