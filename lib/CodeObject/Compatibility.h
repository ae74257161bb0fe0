//===-- Compatibility.h - Code on a machine with other figures ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CODEOBJECT_COMPATIBILITY_H
#define MYGPU_LIB_CODEOBJECT_COMPATIBILITY_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "mygpu/CodeObject.h"

namespace mygpu {

/// Fails, naming a figure, if \p Object would break a rule of \p Device that it
/// keeps on \p Built.
llvm::Error checkCompatibility(const CodeObject &Object,
                               const llvm::MyGPU::Processor &Built,
                               const llvm::MyGPU::Processor &Device);

} // namespace mygpu

#endif // MYGPU_LIB_CODEOBJECT_COMPATIBILITY_H
