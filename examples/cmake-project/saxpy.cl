#include "saxpy.h"

kernel __attribute__((reqd_work_group_size(BLOCK_SIZE, 1, 1)))
void saxpy(global const float *x, global float *y, float a) {
  size_t i = get_global_id(0);
  y[i] = fma(a, x[i], y[i]);
}
