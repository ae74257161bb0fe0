//===-- Liveness.h - Register pressure of finished code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The usual backward data-flow analysis, iterated round-robin to a fixed
/// point (Kam and Ullman, JACM 1976).
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_LIVENESS_H
#define MYGPU_LIB_SIMULATOR_LIVENESS_H

#include "Instruction.h"
#include "llvm/ADT/DenseMap.h"

namespace mygpu::sim {

class Program;

/// Where a lane may be after \p I, within its function. The next instruction
/// comes first.
llvm::SmallVector<const Instruction *, 2> successorsOf(const Program &Code,
                                                       const Instruction &I);

/// For each of \p Roots, and all that they can reach, how many per-thread
/// registers are live before or after it, whichever is more. Each function is
/// taken alone: what its callers keep is not counted.
llvm::DenseMap<const Instruction *, unsigned>
countLiveRegisters(const Program &Code,
                   llvm::ArrayRef<const Instruction *> Roots);

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_LIVENESS_H
