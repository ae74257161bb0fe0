//===-- hip_complex.h - Complex numbers in HIP ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_HIP_COMPLEX_H
#define MYGPU_HIP_HIP_COMPLEX_H

#include "../mygpu_hip_complex.h"

#endif // MYGPU_HIP_HIP_COMPLEX_H
