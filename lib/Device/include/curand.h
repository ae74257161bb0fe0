//===-- curand.h - cuRAND is left out -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CURAND_H
#define MYGPU_CURAND_H

#include "cuda_runtime.h"
#include "mygpu_lacks.h"

// Programs include it and use nothing. Any other is told why it fails.
__MYGPU_NO_TYPE(curandGenerator_t, "cuRAND")
__MYGPU_NO_TYPE(curandStatus_t, "cuRAND")
__MYGPU_NO_CALL(curandCreateGenerator, "cuRAND")

#endif // MYGPU_CURAND_H
