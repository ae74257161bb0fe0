//===-- MyGPUMaskStack.h - The regions that are open in a function --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A mask.push and a mask.pop name no region. They pair like brackets, along
/// every path, so the depth at each place says which belong together.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUMASKSTACK_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUMASKSTACK_H

#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {

class MachineBasicBlock;
class MachineFunction;
class MachineInstr;

namespace MyGPU {

class MaskStack {
public:
  explicit MaskStack(const MachineFunction &MF);

  /// How many regions \p MI opens, or minus how many it closes.
  static int getChange(const MachineInstr &MI);

  /// The regions of the function that are open at the start of \p MBB, on the
  /// first path there. Empty if there is no path.
  std::optional<int> getDepth(const MachineBasicBlock &MBB) const;
  unsigned getMaxDepth() const { return MaxDepth; }

  /// The instructions that open the region which \p Pop closes.
  static SmallVector<const MachineInstr *, 1>
  findPushes(const MachineInstr &Pop);

private:
  /// By block number.
  SmallVector<std::optional<int>> Depths;
  int MaxDepth = 0;
};

} // namespace MyGPU
} // namespace llvm

#endif
