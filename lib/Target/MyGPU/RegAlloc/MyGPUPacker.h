//===-- MyGPUPacker.h - Fit whole live intervals into registers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUPACKER_H
#define MYGPU_LIB_TARGET_MYGPU_REGALLOC_MYGPUPACKER_H

#include "llvm/CodeGen/Register.h"
#include <optional>
#include <vector>

namespace llvm {

class LiveIntervals;
class MachineFunction;

namespace MyGPU {

/// A virtual register, and the number of the register of its first word.
struct Placement {
  Register Reg;
  unsigned Index;
};

/// Whether \p MF leaves every per-thread register to the allocator. Calls,
/// arguments and inline assembly do not.
bool canPack(const MachineFunction &MF);

/// Finds each per-thread virtual register a place among the first \p Budget,
/// without splitting or spilling any. Gives up after a number of steps.
std::optional<std::vector<Placement>> packRegisters(const MachineFunction &MF,
                                                    const LiveIntervals &LIS,
                                                    unsigned Budget);

} // namespace MyGPU
} // namespace llvm

#endif
