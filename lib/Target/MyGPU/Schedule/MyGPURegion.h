//===-- MyGPURegion.h - A stretch of code to schedule ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The scheduler tries many orders before it keeps one. It does so on this
/// small model, and touches the function only at the end.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUREGION_H
#define MYGPU_LIB_TARGET_MYGPU_SCHEDULE_MYGPUREGION_H

#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/CodeGen/MachineBasicBlock.h"
#include <array>
#include <vector>

namespace llvm {

class AAResults;
class LiveIntervals;
class MachineLoopInfo;

namespace MyGPU {

/// The register files that an order can overfill.
enum RegisterFile : unsigned { GeneralFile, PredicateFile, NumFiles };

/// Live 32-bit registers, by file.
using Pressure = std::array<int, NumFiles>;

/// Indices of nodes.
using Order = std::vector<unsigned>;

struct Region {
  struct Edge {
    unsigned Node;
    /// What to expect, and what to allow for if there are registers to spare.
    int Latency, Lead;
  };

  struct Node {
    MachineInstr *MI;
    Pipe Unit;
    /// Cycles that it keeps its pipe. Zero if it emits nothing.
    int Interval;
    /// Whether all warps queue for one port to run it.
    bool Queues = false;
    /// Cycles that should pass before the region ends.
    int TailLatency = 0, TailLead = 0;
    SmallVector<Edge, 4> Preds, Succs;
    /// Indices of values, each once.
    SmallVector<unsigned, 4> Uses, Defs;
    /// The debug instructions that follow it.
    SmallVector<MachineInstr *, 0> Debug;
  };

  /// What one word of a virtual register holds, from one write on.
  struct Value {
    Register Reg;
    /// Which word it is, and of how many.
    unsigned Word, Width;
    RegisterFile File;
    bool IsLiveIn = false;
    bool IsLiveOut = false;
    SmallVector<unsigned, 2> Users;

    bool isDead() const { return !IsLiveOut && Users.empty(); }
  };

  /// What follows its last instruction, whichever that is.
  MachineBasicBlock::iterator End;
  /// In their first order.
  std::vector<Node> Nodes;
  std::vector<Value> Values;
  /// Includes what is live here and never touched.
  Pressure AtStart = {};
  /// How often it runs, for each run of the function.
  double Frequency = 1;

  /// The pressure after each step of \p Steps.
  std::vector<Pressure> getProfile(const Order &Steps) const;
  Pressure getPeak(const Order &Steps) const;

  /// Puts the instructions in this order. Live intervals are then stale.
  void apply(const Order &Steps) const;
};

/// All regions of \p MF, in order. After allocation \p LIS is null, and they
/// have no values.
std::vector<Region> buildRegions(MachineFunction &MF, LiveIntervals *LIS,
                                 const MachineLoopInfo &Loops, AAResults &AA);

} // namespace MyGPU
} // namespace llvm

#endif
