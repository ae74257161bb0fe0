//===-- MyGPUPhases.h - The code between meetings -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A meeting is a place to which the lanes of a warp must come together. Two
/// places are in one phase if the same meetings can come before them, in the
/// same round of each loop that has any. No meeting then lies on a way from one
/// to the other, so lanes may run a phase in any order without any meeting
/// seeing it.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUPHASES_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUPHASES_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/IR/CycleInfo.h"

namespace llvm::MyGPU {

class Phases {
public:
  /// \p Meetings are the blocks that hold one.
  Phases(const Function &F, const CycleInfo &Cycles,
         const SmallPtrSetImpl<const BasicBlock *> &Meetings);

  /// Whether the end of \p From is in the phase in which \p To starts.
  bool endsAsStarts(const BasicBlock *From, const BasicBlock *To) const;

  /// Whether this edge leads back to the start of a loop that has a meeting.
  bool startsRound(const BasicBlock *From, const BasicBlock *To) const;

private:
  /// Each block stands for three: its own meeting, and the entry to and the
  /// exit from the loop that it heads.
  using MeetingSet = SparseBitVector<>;

  MeetingSet getAtEnd(const BasicBlock *BB) const;

  const CycleInfo &Cycles;
  SmallPtrSet<const BasicBlock *, 16> Meetings;
  SmallPtrSet<const Cycle *, 8> Rounds;
  /// By block number.
  std::vector<MeetingSet> AtStart;
};

} // namespace llvm::MyGPU

#endif
