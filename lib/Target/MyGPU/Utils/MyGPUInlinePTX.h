//===-- MyGPUInlinePTX.h - Inline PTX that was not translated -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUINLINEPTX_H
#define MYGPU_LIB_TARGET_MYGPU_UTILS_MYGPUINLINEPTX_H

#include "llvm/ADT/StringRef.h"

namespace llvm::MyGPU {

/// On a call of inline PTX, why it could not be translated. That is an error
/// only if the call survives, since libraries keep code for newer GPUs behind
/// conditions that are false.
inline constexpr StringLiteral PTXFaultAttr = "mygpu-ptx-fault";

} // namespace llvm::MyGPU

#endif
