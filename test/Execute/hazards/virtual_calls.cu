// C++ as clang lowers it: virtual calls that differ by lane, recursion through a
// table of methods, a shared variable in a callee, and clang's own va_arg.

// RUN: %run-case %s

#include <stdarg.h>

struct Node {
  __device__ virtual ~Node() {}
  __device__ virtual unsigned value(unsigned depth) const = 0;
};

__shared__ unsigned seeds[64];

template <unsigned Factor, unsigned Term> struct Leaf : Node {
  __device__ unsigned value(unsigned) const override { return seeds[threadIdx.x] * Factor + Term; }
};

struct Fork : Node {
  const Node *leaf;
  __device__ unsigned value(unsigned depth) const override {
    const Node *below = depth > 1 ? this : leaf;
    return depth ? below->value(depth - 1) + below->value(depth - 1) : leaf->value(0);
  }
};

struct Pair {
  long long large;
  int small;
};

__device__ __noinline__ unsigned read(bool is_real, va_list list) {
  if (is_real)
    return va_arg(list, double);
  const int first = va_arg(list, int);
  const Pair pair = va_arg(list, Pair);
  return first + pair.small + pair.large;
}

__device__ __noinline__ unsigned read_twice(int is_real, ...) {
  va_list list, again;
  va_start(list, is_real);
  va_copy(again, list);
  const unsigned result = read(is_real, list) & read(is_real, again);
  va_end(again);
  va_end(list);
  return result;
}

extern "C" __global__ void virtual_calls(const unsigned *in, unsigned *out) {
  const unsigned seed = seeds[threadIdx.x] = in[threadIdx.x];
  Leaf<3, 0> tripled;
  Leaf<1, 7> raised;
  Fork fork;
  fork.leaf = seed & 8 ? static_cast<Node *>(&tripled) : &raised;
  out[threadIdx.x] = fork.value(seed % 5) + (seed & 16 ? read_twice(1, double(seed >> 4))
                                                       : read_twice(0, seed & 255, Pair{seed & 255, 5}));
}
