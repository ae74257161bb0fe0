//===-- Platform.h - The one platform, and its one device -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_OPENCL_PLATFORM_H
#define MYGPU_LIB_RUNTIME_OPENCL_PLATFORM_H

#include "Object.h"

namespace mygpu::opencl {

/// In pixels. These are choices, since images are software's.
constexpr size_t MaxImageSide = 16384;
constexpr size_t MaxImageDepth = 2048;
constexpr size_t MaxImageBufferWidth = size_t(1) << 27;

/// Of a buffer and a sub-buffer: the size of the largest type, long16.
constexpr size_t BufferAlignment = 128;

constexpr cl_command_queue_properties AllQueueProperties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

inline constexpr char Vendor[] = "MyGPU";
inline constexpr char Profile[] = "FULL_PROFILE";
inline constexpr char Version[] = "OpenCL 1.2 MyGPU " MYGPU_VERSION;

cl_platform_id thePlatform();
cl_device_id theDevice();

/// Only for those who have a valid device or context.
runtime::GPU &theGPU();
uint64_t maxAllocationBytes();

/// What to set aside for \p Size bytes. Real drivers give out whole granules,
/// and many programs run a little past a buffer's end without knowing it. With
/// MYGPU_EXACT_BOUNDS=1, nothing is added, and they fault.
uint64_t padded(uint64_t Size, uint64_t Granule);

/// Says whether the device is there, and is of one of the \p Types.
cl_int matchDevice(cl_device_type Types);

/// Checks a list that, if empty, stands for all devices.
cl_int checkDevices(cl_uint Count, const cl_device_id *Devices);

} // namespace mygpu::opencl

#endif // MYGPU_LIB_RUNTIME_OPENCL_PLATFORM_H
