//===-- MyGPUDebugPasses.h - The passes for debug information -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUDEBUGPASSES_H
#define MYGPU_LIB_TARGET_MYGPU_DEBUG_MYGPUDEBUGPASSES_H

#include "llvm/ADT/StringRef.h"

namespace llvm {

class Pass;
class PassInstrumentationCallbacks;

namespace MyGPU {
void watchOptimizer(PassInstrumentationCallbacks &Callbacks);

/// Passes to run just before and just after the one that opt calls \p Name.
std::pair<Pass *, Pass *> watchLegacyPass(StringLiteral Name);
} // namespace MyGPU

} // namespace llvm

#endif
