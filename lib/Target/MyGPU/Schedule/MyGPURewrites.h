//===-- MyGPURewrites.h - Sums and shifts as products ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUREWRITES_H
#define MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUREWRITES_H

#include "llvm/CodeGen/MachineInstr.h"

namespace llvm::MyGPU {

/// What the FMA pipe could run in place of an instruction of the ALU's.
struct Rewrite {
  struct Step {
    unsigned Opcode;
    SmallVector<MachineOperand, 3> Sources;
  };
  /// A second step takes the first's result as its last source.
  SmallVector<Step, 2> Steps;
  /// The addition of the high words, which goes too if that of the low does.
  MachineInstr *High = nullptr;
};

/// An instruction has one place for what is not a per-thread register. Where
/// \p MI needs that, the factor 1 comes from the register \p One.
std::optional<Rewrite> findRewrite(const MachineInstr &MI, Register One);

/// Puts \p R in place of \p MI.
void applyRewrite(MachineInstr &MI, Rewrite R);

} // namespace llvm::MyGPU

#endif
