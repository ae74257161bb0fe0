//===-- MyGPUDebugValues.h - Debug values that selection can keep ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUDEBUGVALUES_H
#define MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUDEBUGVALUES_H

namespace llvm {

class Function;
class TargetMachine;

namespace MyGPU {

/// Points a kernel's debug values at its arguments in the constant bank, and
/// gives up those that selection would get wrong. For the tuned pipeline, it
/// leaves only #dbg_value, and the distinct locations that a VariableRecord has
/// for keys.
void prepareDebugValues(Function &F, const TargetMachine &TM);

} // namespace MyGPU
} // namespace llvm

#endif
