//===-- mygpu_platform.h - HIP's macros -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// HIP promises one of two platforms, and programs take either for granted
/// when the other is absent. Their code for NVIDIA's expects a warp of 32, and
/// for AMD's often one of 64.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_PLATFORM_H
#define MYGPU_PLATFORM_H

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_HCC__) &&        \
    !defined(__HIP_PLATFORM_NVIDIA__)
#if defined(__MYGPU_WARP_SIZE__) && __MYGPU_WARP_SIZE__ == 64
#define __HIP_PLATFORM_AMD__ 1
// A program that builds for another width may use CUDA's names.
#define __MYGPU_CUDA_NAMES 1
#else
#define __HIP_PLATFORM_NVIDIA__ 1
#endif
#endif

#ifdef __HIP_PLATFORM_NVIDIA__
#define __MYGPU_CUDA_NAMES 1
#endif

// Programs that test these take a warp to have 32 lanes without them.
#if defined(__HIP__) && defined(__MYGPU_WARP_SIZE__) &&                        \
    __MYGPU_WARP_SIZE__ != 32
#define __AMDGCN_WAVEFRONT_SIZE__ __MYGPU_WARP_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE __MYGPU_WARP_SIZE__
#endif

#ifdef __CUDA_ARCH__
#define __MYGPU_ON_DEVICE 1
#else
#define __MYGPU_ON_DEVICE 0
#endif

#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_DOUBLES__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_VOTE__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_3DGRID__ __MYGPU_ON_DEVICE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ 0
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0

// A CUDA file gets these too, with HIP's runtime.
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#define HIP_DYNAMIC_SHARED(Type, Name) extern __shared__ Type Name[];

#endif // MYGPU_PLATFORM_H
