//===-- curand_kernel.h - cuRAND is left out ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CURAND_KERNEL_H
#define MYGPU_CURAND_KERNEL_H

#include "cuda_runtime.h"
#include "mygpu_lacks.h"

// Programs include it and use nothing. Any other is told why it fails.
__MYGPU_NO_TYPE(curandState, "cuRAND")
__MYGPU_NO_TYPE(curandState_t, "cuRAND")
__MYGPU_NO_TYPE(curandStatePhilox4_32_10_t, "cuRAND")
__MYGPU_NO_CALL(curand_init, "cuRAND")

#endif // MYGPU_CURAND_KERNEL_H
