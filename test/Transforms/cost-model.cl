// What the optimizer makes of ordinary source, given our cost model.
// RUN: mygpu-cc -O3 -S -emit-llvm %s -o - | FileCheck %s \
// RUN:   --implicit-check-not=alloca --implicit-check-not=switch.table --implicit-check-not='x float>'

// Far beyond the usual size for unrolling, but it frees the array.
// CHECK-LABEL: define {{.*}} @array_in_registers(
kernel void array_in_registers(global float *data, int steps) {
  float window[64];
  for (int i = 0; i < 64; i++)
    window[i] = data[i * steps] / data[i];
  for (int i = 0; i < 64; i++)
    data[i] = window[63 - i] * window[i / 2] + exp(window[i]);
}

// CHECK-LABEL: define {{.*}} @no_table(
kernel void no_table(global int *data) {
  switch (data[0]) {
  case 0: data[1] = 17; break;
  case 1: data[1] = 4; break;
  case 2: data[1] = 99; break;
  case 3: data[1] = 23; break;
  default: data[1] = 8;
  }
}
