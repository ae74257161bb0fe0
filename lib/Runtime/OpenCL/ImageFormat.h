//===-- ImageFormat.h - The formats of pixels -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_OPENCL_IMAGEFORMAT_H
#define MYGPU_LIB_RUNTIME_OPENCL_IMAGEFORMAT_H

#include "Device/ImageDescriptor.h"
#include "Object.h"

namespace mygpu::opencl {

/// Tells a format that is not valid from one that is not supported.
cl_int checkFormat(const cl_image_format *Format);

std::vector<cl_image_format> supportedFormats();

/// These two take a format that is supported.
image::PixelFormat describeFormat(cl_image_format Format);

/// The pixel that a kernel would write for \p Color: four floats or integers.
llvm::SmallVector<uint8_t, 16> encodePixel(cl_image_format Format,
                                           const void *Color);

} // namespace mygpu::opencl

#endif // MYGPU_LIB_RUNTIME_OPENCL_IMAGEFORMAT_H
