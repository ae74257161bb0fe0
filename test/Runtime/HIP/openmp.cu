// Each thread of a team launches a kernel. It links whichever libomp there is.
// REQUIRES: libomp
// RUN: mygpu-cc -c -Xcompiler -fopenmp -I %S/Inputs %s -o %t.o
// RUN: mygpu-cc %t.o -l:libomp.so.5 -o %t && %t

#include "expect.h"

// Both sides must see it.
#ifdef _OPENMP
extern "C" int omp_get_thread_num();
__global__ void mark(int *cells, int number) { cells[number] = number + 1; }
#endif

int main() {
  int *cells;
  OK(cudaMallocManaged(&cells, 12));
#pragma omp parallel num_threads(3)
  mark<<<1, 1, 0, cudaStreamPerThread>>>(cells, omp_get_thread_num());
  OK(cudaDeviceSynchronize());
  TRUE(cells[0] == 1 && cells[1] == 2 && cells[2] == 3);
}
