//===-- MyGPUSpans.h - The code that can end a spin loop ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lanes that spin may be waiting for lanes that have left the loop, or that
/// took another way before it. The span of the loop is all that those run until
/// the last write that could matter.
///
/// Lanes run a span apart, so it keeps to the loop's phase. Only a lock that is
/// held at a warp operation takes it further, as far as the release. Nothing
/// takes it past a block barrier.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUSPANS_H
#define MYGPU_LIB_TARGET_MYGPU_CONVERGENCE_MYGPUSPANS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {

class BasicBlock;
class Instruction;
class TargetMachine;

namespace MyGPU {

struct Span {
  using BlockSet = SmallSetVector<BasicBlock *, 16>;
  using Edge = std::pair<BasicBlock *, BasicBlock *>;

  BlockSet Blocks;
  /// Each from a latch to the header of a spin loop.
  SetVector<Edge> BackEdges;
  /// It is exactly its blocks once there is a new block at each of these.
  SetVector<Instruction *> Cuts;
  SetVector<Edge> EdgeCuts;
  bool HasWrite = false;
  bool LeavesPhase = false;

  /// A spin loop whose lock is held at a warp operation. Outer ones come first.
  struct Lock {
    BlockSet Blocks;
    WeakTrackingVH Address;
  };
  SmallVector<Lock, 0> HeldLocks;
};

/// The spans that hold a write. Two share blocks only if one lies within the
/// other, and then comes first.
std::vector<Span> findSpans(Function &F, FunctionAnalysisManager &Analyses,
                            const TargetMachine &TM);

} // namespace MyGPU
} // namespace llvm

#endif
