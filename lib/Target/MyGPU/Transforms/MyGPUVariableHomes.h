//===-- MyGPUVariableHomes.h - Keep variables in memory at -O0 ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// At -O0 a debugger expects every variable in memory, for all of its scope.
/// Where a pass takes one out, a copy therefore stays behind: its *home*, which
/// is written but never read. That happens with or without -g, which changes no
/// code.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_TRANSFORMS_MYGPUVARIABLEHOMES_H
#define MYGPU_LIB_TARGET_MYGPU_TRANSFORMS_MYGPUVARIABLEHOMES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm {

class Function;
class Value;

namespace MyGPU {

/// Calls \p Promote as often as that may put more of \p F's variables in
/// registers, and gives each a home first. \p SplitsAggregates says whether it
/// does so with structs and arrays. Returns the homes.
SmallPtrSet<const Value *, 32>
promoteLeavingHomes(Function &F, bool SplitsAggregates,
                    function_ref<void()> Promote);

} // namespace MyGPU
} // namespace llvm

#endif
