//===-- Slots.h - Put registers in SSA form -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_PTX_SLOTS_H
#define MYGPU_LIB_PTX_SLOTS_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class AllocaInst;
class Function;
} // namespace llvm

namespace mygpu::ptx {

/// Replaces by values those of \p Slots that are only loaded and stored whole.
/// One that was never written holds zero, since a branch on undef would make
/// its whole path undefined.
void promoteSlots(llvm::Function &F, llvm::ArrayRef<llvm::AllocaInst *> Slots);

} // namespace mygpu::ptx

#endif
