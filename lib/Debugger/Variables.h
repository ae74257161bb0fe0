//===-- Variables.h - Find a variable's value -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_VARIABLES_H
#define MYGPU_LIB_DEBUGGER_VARIABLES_H

#include "Value.h"

namespace mygpu::debug {

/// Follows the location that docs/reference/abi.md describes. What that does
/// not give for certain, for whatever reason, counts as optimized out.
Value readVariable(Debuggee &Program, const Frame &In, llvm::DWARFDie Variable);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_VARIABLES_H
