//===-- hip_runtime.h - The device language alone -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_HIP_HIP_RUNTIME_H
#define MYGPU_HIP_HIP_RUNTIME_H

#include <mygpu_device.h>

#endif // MYGPU_HIP_HIP_RUNTIME_H
