//===-- math_constants.h - CUDA's names for numbers -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_MATH_CONSTANTS_H
#define MYGPU_MATH_CONSTANTS_H

#include <math.h>

#define CUDART_INF __builtin_inf()
#define CUDART_NAN __builtin_nan("")
#define CUDART_NEG_ZERO (-0.0)
#define CUDART_ZERO 0.0
#define CUDART_ONE 1.0
#define CUDART_THIRD (1.0 / 3)
#define CUDART_SQRT_HALF M_SQRT1_2
#define CUDART_SQRT_TWO M_SQRT2
#define CUDART_PIO4 M_PI_4
#define CUDART_PIO2 M_PI_2
#define CUDART_3PIO4 (3 * M_PI_4)
#define CUDART_PI M_PI
#define CUDART_2_OVER_PI M_2_PI
#define CUDART_L2E M_LOG2E
#define CUDART_L2T 3.3219280948873623479
#define CUDART_LG2 0.30102999566398119521
#define CUDART_LGE M_LOG10E
#define CUDART_LN2 M_LN2
#define CUDART_LNT M_LN10
#define CUDART_LNPI 1.1447298858494001741
#define CUDART_MIN_DENORM __DBL_DENORM_MIN__
#define CUDART_SQRT_2PI 2.5066282746310005024
#define CUDART_SQRT_2OPI 0.79788456080286535588

#define CUDART_INF_F ((float)CUDART_INF)
#define CUDART_NAN_F ((float)CUDART_NAN)
#define CUDART_NEG_ZERO_F ((float)CUDART_NEG_ZERO)
#define CUDART_ZERO_F ((float)CUDART_ZERO)
#define CUDART_ONE_F ((float)CUDART_ONE)
#define CUDART_THIRD_F ((float)CUDART_THIRD)
#define CUDART_SQRT_HALF_F ((float)CUDART_SQRT_HALF)
#define CUDART_SQRT_TWO_F ((float)CUDART_SQRT_TWO)
#define CUDART_PIO4_F ((float)CUDART_PIO4)
#define CUDART_PIO2_F ((float)CUDART_PIO2)
#define CUDART_3PIO4_F ((float)CUDART_3PIO4)
#define CUDART_PI_F ((float)CUDART_PI)
#define CUDART_2_OVER_PI_F ((float)CUDART_2_OVER_PI)
#define CUDART_L2E_F ((float)CUDART_L2E)
#define CUDART_L2T_F ((float)CUDART_L2T)
#define CUDART_LG2_F ((float)CUDART_LG2)
#define CUDART_LGE_F ((float)CUDART_LGE)
#define CUDART_LN2_F ((float)CUDART_LN2)
#define CUDART_LNT_F ((float)CUDART_LNT)
#define CUDART_LNPI_F ((float)CUDART_LNPI)
#define CUDART_MIN_DENORM_F __FLT_DENORM_MIN__
#define CUDART_MAX_NORMAL_F __FLT_MAX__
#define CUDART_SQRT_2_OVER_PI_F ((float)CUDART_SQRT_2OPI)

#endif // MYGPU_MATH_CONSTANTS_H
