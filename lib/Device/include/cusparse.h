//===-- cusparse.h - cuSPARSE is left out ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUSPARSE_H
#define MYGPU_CUSPARSE_H

#include "cuda_runtime.h"
#include "mygpu_lacks.h"

// Programs include it and use nothing. Any other is told why it fails.
__MYGPU_NO_TYPE(cusparseHandle_t, "cuSPARSE")
__MYGPU_NO_TYPE(cusparseStatus_t, "cuSPARSE")
__MYGPU_NO_CALL(cusparseCreate, "cuSPARSE")

#endif // MYGPU_CUSPARSE_H
