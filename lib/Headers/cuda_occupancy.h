//===-- cuda_occupancy.h - Occupancy without a device ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Thrust includes this, and then asks the runtime. NVIDIA's header of this
/// name computes with the figures of NVIDIA's GPUs.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_OCCUPANCY_H
#define MYGPU_CUDA_OCCUPANCY_H

#pragma GCC system_header

#include "cuda_runtime.h"

#ifdef __cplusplus
#define __MYGPU_CALCULATOR "calculator of occupancy but the runtime's"
__MYGPU_NO_STRUCT(cudaOccDeviceProp, __MYGPU_CALCULATOR)
__MYGPU_NO_STRUCT(cudaOccFuncAttributes, __MYGPU_CALCULATOR)
__MYGPU_NO_CALL(cudaOccMaxActiveBlocksPerMultiprocessor, __MYGPU_CALCULATOR)
__MYGPU_NO_CALL(cudaOccMaxPotentialOccupancyBlockSize, __MYGPU_CALCULATOR)
#undef __MYGPU_CALCULATOR
#endif

#endif // MYGPU_CUDA_OCCUPANCY_H
