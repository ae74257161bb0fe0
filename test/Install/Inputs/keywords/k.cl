#include <made.h>

kernel void k(global float *out) {
  vstore4((float4)(SUM, sizeof TEXT, made(), TWO * THREE), 0, out);
}
