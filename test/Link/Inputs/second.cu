#include "parts.h"
#include <stdarg.h>

struct Square : Shape {
  __device__ Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};

__device__ int rotate(int i) {
  __shared__ int copy[8];
  copy[i] = tile[i] + 1;
  __syncthreads();
  return copy[(i + 3) % 8];
}
__device__ Shape *makeSquare(int side) { return new Square(side); }
__device__ int countThere() { return count<int>(); }
__device__ void report(const char *format, ...) {
  va_list rest;
  va_start(rest, format);
  const char *word = va_arg(rest, const char *);
  printf(format, word, va_arg(rest, double));
  va_end(rest);
}

__device__ int missing();
__device__ int neverCalled() { return missing(); }

template __global__ void fill<3>();
