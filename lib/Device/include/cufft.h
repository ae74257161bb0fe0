//===-- cufft.h - cuFFT is left out ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUFFT_H
#define MYGPU_CUFFT_H

#include "cuda_runtime.h"
#include "mygpu_lacks.h"

// Programs include it and use nothing. Any other is told why it fails.
__MYGPU_NO_TYPE(cufftHandle, "cuFFT")
__MYGPU_NO_TYPE(cufftResult, "cuFFT")
__MYGPU_NO_TYPE(cufftComplex, "cuFFT")
__MYGPU_NO_TYPE(cufftDoubleComplex, "cuFFT")

#endif // MYGPU_CUFFT_H
