//===-- cuda_runtime.h - The device language alone ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_CUDA_RUNTIME_H
#define MYGPU_CUDA_RUNTIME_H

#include <mygpu_device.h>

#endif // MYGPU_CUDA_RUNTIME_H
