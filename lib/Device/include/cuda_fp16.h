//===-- cuda_fp16.h - IEEE's 16-bit floating point ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_FP16_H
#define MYGPU_CUDA_FP16_H

#include <mygpu_device.h>

#define __MYGPU_ONE __half
#define __MYGPU_TWO __half2
#define __MYGPU_NATIVE _Float16
#define __MYGPU_NAME(Before, After) Before##half##After
#define __MYGPU_SPLAT __half2half2
#include "mygpu_real16.inc"

typedef __half half;
typedef __half2 half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif // MYGPU_CUDA_FP16_H
