//===-- cuda_bf16.h - The upper half of a float ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_BF16_H
#define MYGPU_CUDA_BF16_H

#include <cuda_fp16.h>

#ifndef __CUDA_ARCH__
// The host's compiler calls these to round, and GCC 12's library lacks them.
extern "C" inline __attribute__((used)) __bf16 __truncsfbf2(float __x) {
  unsigned __bits = __builtin_bit_cast(unsigned, __x);
  __bits = __builtin_isnan(__x) ? __bits | 0x400000
                                : __bits + 0x7fff + (__bits >> 16 & 1);
  return __builtin_bit_cast(__bf16, (unsigned short)(__bits >> 16));
}

/// Rounding to odd first makes the second rounding harmless.
extern "C" inline __attribute__((used)) __bf16 __truncdfbf2(double __x) {
  float __short = __mygpu::__to_real<float>(__mygpu::__rz, __x);
  unsigned __odd = __builtin_bit_cast(unsigned, __short) | (__short != __x);
  return __truncsfbf2(__builtin_bit_cast(float, __odd));
}
#endif

#define __MYGPU_ONE __nv_bfloat16
#define __MYGPU_TWO __nv_bfloat162
#define __MYGPU_NATIVE __bf16
#define __MYGPU_NAME(Before, After) Before##bfloat16##After
#define __MYGPU_SPLAT __bfloat162bfloat162
#include "mygpu_real16.inc"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif // MYGPU_CUDA_BF16_H
