#include "parts.h"

extern "C" __global__ void k(int n) {
  __shared__ int own[8];
  own[threadIdx.x] = 100 + threadIdx.x;
  tile[threadIdx.x] = 10 * threadIdx.x;
  int turned = rotate(threadIdx.x);
  if (threadIdx.x == 0) {
    Shape *shape = makeSquare(n);
    printf("%d %d %d %d %d\n", own[7], turned, shape->area(), count<int>(), countThere());
    delete shape;
    report("%s %.1f\n", "variadic", 2.5);
  }
}

template __global__ void fill<3>();
