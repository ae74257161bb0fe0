// RUN: mygpu-cc %s -o %t && %t | FileCheck %s --match-full-lines

#include <cuComplex.h>
#include <hip/hip_complex.h>

// CHECK-COUNT-2: 5 -5+10i 2.2-0.4i -3+12i 1
__host__ __device__ void show(float x) {
  cuComplex a = make_cuComplex(x, 4), b = make_cuFloatComplex(1, 2);
  cuComplex product = cuCmulf(a, b), quotient = cuCdivf(a, b);
  hipDoubleComplex sum = hipComplexFloatToDouble(cuCfmaf(a, b, cuCsubf(a, b)));
  hipComplex huge = hipComplexDoubleToFloat(hipConj(make_hipDoubleComplex(x * 1e30, 1e30)));
  printf("%g %g%+gi %.3g%+.3gi %g%+gi %.3g\n", cuCabsf(a), cuCrealf(product), cuCimagf(product),
         quotient.x, quotient.y, hipCreal(sum), hipCimag(sum), hipCdivf(huge, huge).x);
}

__global__ void kernel(float x) { show(x); }

int main() {
  show(3);
  kernel<<<1, 1>>>(3);
}
