//===-- MyGPUDivergence.h - Uniformity in finished code -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// For the convergence verifier alone. "This value may vary" and "the warp may
/// be split here" are nodes of one graph, in which each edge says that one such
/// fact brings another with it. What cannot be reached is uniform or converged.
///
/// See Coutinho et al., "Divergence Analysis and Optimizations", PACT 2011.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_VERIFY_MYGPUDIVERGENCE_H
#define MYGPU_LIB_TARGET_MYGPU_VERIFY_MYGPUDIVERGENCE_H

#include "MyGPUValueTrace.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::MyGPU {

/// The instructions that open the region of each join.
using BarrierPairs =
    MapVector<const MachineInstr *, SmallVector<const MachineInstr *, 1>>;

class Divergence {
public:
  Divergence(const MachineFunction &MF, const ValueTrace &Trace,
             const BarrierPairs &SetsOf);

  /// Whether lanes that run \p MI together may go on apart.
  bool maySplit(const MachineInstr &MI) const {
    auto Known = SplitBy.find(&MI);
    return Known != SplitBy.end() && Holds[Known->second];
  }

  bool mayBeSplitAt(const MachineInstr &MI) const {
    return Holds[SplitAt.lookup(&MI)];
  }

  /// Where that split began. Null if it was before the function's entry.
  const MachineInstr *getSplit(const MachineInstr &MI) const {
    return Nodes[SplitAt.lookup(&MI)].Cause;
  }

private:
  /// The first facts are those of the trace's values.
  using Fact = unsigned;
  struct Node {
    SmallVector<Fact, 2> Consequences;
    const MachineInstr *Cause = nullptr;
  };

  Fact addFact(ArrayRef<Fact> Reasons = {});
  void imply(Fact Reason, Fact Consequence) {
    Nodes[Reason].Consequences.push_back(Consequence);
  }
  void addControl(const MachineFunction &MF, const BarrierPairs &SetsOf);
  void addStep(const ValueTrace::Step &S);
  void addMerges(const MachineFunction &MF, const ValueTrace &Trace);
  void propagate();

  std::vector<Node> Nodes;
  BitVector Holds;
  Fact Always;
  /// By block number.
  std::vector<Fact> SplitAtStart;
  DenseMap<const MachineInstr *, Fact> SplitAt, SplitBy;
};

} // namespace llvm::MyGPU

#endif
