//===-- MyGPUDebugValues.h - Debug values that selection can keep ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUDEBUGVALUES_H
#define MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUDEBUGVALUES_H

namespace llvm {

class Function;

namespace MyGPU {

/// Points a kernel's debug values at its arguments in the constant bank, and
/// gives up those that selection would get wrong.
void prepareDebugValues(Function &F);

} // namespace MyGPU
} // namespace llvm

#endif
