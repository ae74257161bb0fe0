//===-- hip_complex.h - Complex numbers in HIP ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_HIP_COMPLEX_H
#define MYGPU_HIP_HIP_COMPLEX_H

#include "../mygpu_hip_complex.h"

__MYGPU_ANYWHERE float hipCsqabsf(hipFloatComplex __a) {
  return __a.x * __a.x + __a.y * __a.y;
}
__MYGPU_ANYWHERE double hipCsqabs(hipDoubleComplex __a) {
  return __a.x * __a.x + __a.y * __a.y;
}

#endif // MYGPU_HIP_HIP_COMPLEX_H
