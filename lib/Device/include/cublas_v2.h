//===-- cublas_v2.h - cuBLAS is left out ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUBLAS_V2_H
#define MYGPU_CUBLAS_V2_H

#include "cuda_runtime.h"
#include "mygpu_lacks.h"

// Programs include it and use nothing. Any other is told why it fails.
__MYGPU_NO_TYPE(cublasHandle_t, "cuBLAS")
__MYGPU_NO_TYPE(cublasStatus_t, "cuBLAS")
__MYGPU_NO_CALL(cublasCreate, "cuBLAS")

#endif // MYGPU_CUBLAS_V2_H
