//===-- MyGPUPipeLoads.h - How evenly the pipes work ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUPIPELOADS_H
#define MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUPIPELOADS_H

#include "Analysis/MyGPUCostModel.h"

namespace llvm::MyGPU {

/// What each block, and the whole function, takes of each pipe.
class PipeLoads {
public:
  PipeLoads(MachineFunction &MF, const CostModel &Model);

  /// The blocks, those that run most often first.
  ArrayRef<MachineBasicBlock *> getBlocks() const { return Blocks; }

  /// The cycles that each run of \p MBB would save by \p Change.
  double getGain(const MachineBasicBlock &MBB, const Cost &Change) const;
  void apply(const MachineBasicBlock &MBB, const Cost &Change,
             double Times = 1);

  /// A smaller gain than this is not worth a change.
  static constexpr double LeastGain = 0.02;

private:
  const CostModel &Model;
  SmallVector<MachineBasicBlock *> Blocks;
  /// By block number.
  std::vector<Cost> Own;
  Cost Total;
};

/// Whether -mygpu-balance allows it.
bool shouldBalancePipes();

} // namespace llvm::MyGPU

#endif
