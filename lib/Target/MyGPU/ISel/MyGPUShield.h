//===-- MyGPUShield.h - Keep cache policies through the DAG ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The DAG combiner joins neighbouring accesses in several ways, and most drop
/// their flags or take those of the first. It joins no volatile access. So one
/// with a cache policy passes for volatile until the combiner is done.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUSHIELD_H
#define MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUSHIELD_H

#include "llvm/CodeGen/MachineMemOperand.h"

namespace llvm {

class SelectionDAG;

namespace MyGPU {

/// Marks an access that is volatile only for now.
constexpr MachineMemOperand::Flags MOShielded =
    MachineMemOperand::MOTargetFlag2;

/// Makes each shielded access what it was. It runs just before selection.
void removeShields(SelectionDAG &DAG);

} // namespace MyGPU
} // namespace llvm

#endif // MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUSHIELD_H
