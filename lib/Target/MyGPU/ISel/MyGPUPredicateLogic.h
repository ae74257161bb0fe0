//===-- MyGPUPredicateLogic.h - Truth tables and senses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUPREDICATELOGIC_H
#define MYGPU_LIB_TARGET_MYGPU_ISEL_MYGPUPREDICATELOGIC_H

#include "MyGPUInstrInfo.h"

namespace llvm::MyGPU {

/// The operand of lop3 and plop3 that holds the truth table.
constexpr unsigned TableOperand = 4;

/// For each of the three inputs, the rows of a table in which it is true.
constexpr unsigned RowsWithInput[] = {TableA, TableB, TableC};

/// The table that ignores \p Input, and acts as if it had \p Value.
unsigned fixInput(unsigned Table, unsigned Input, bool Value);

/// Makes every user of \p Predicate expect its opposite, if all of them can.
/// Guards, selects and logic take either sense for free.
bool negateUses(Register Predicate, MachineRegisterInfo &MRI);

} // namespace llvm::MyGPU

#endif
