//===-- CycleModel.h - What a launch would take with less to do -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A launch can be no shorter than its busiest resource needs, nor than its
/// warps need for their own latencies. This model takes a smooth maximum of
/// those limits. It only predicts a ratio, which then scales the cycles that
/// were measured.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_PROFILE_CYCLEMODEL_H
#define MYGPU_LIB_SIMULATOR_PROFILE_CYCLEMODEL_H

#include "../Launch.h"
#include "Tally.h"

namespace mygpu::sim {

/// What the model needs to know of a launch besides its instructions.
struct LaunchShape {
  Cycle Cycles = 0;
  /// What blocks would take if each warp were alone: all of them in turn, and
  /// the longest.
  Cycle SoloSum = 0;
  Cycle LongestSolo = 0;
  /// The share of all instructions that the busiest of each kind issued.
  double CoreShare = 0;
  double SMShare = 0;
};

/// Work, added up over the machine, in the units of a Tally.
struct Demand {
  double Issue = 0;
  std::array<double, llvm::MyGPU::NumPipes> Pipes = {};
  std::array<double, NumQueues> Queues = {};
  double Solo = 0;

  /// Adds \p Share of what it takes to issue \p T and to wait for it.
  void addIssues(const Tally &T, double Share);
  /// Adds all that \p T does.
  void add(const Tally &T);
  void operator+=(const Demand &Other);
};

/// A change to a launch.
struct Remedy {
  Demand Saved;
  /// How many times as many warps then run at once.
  double Warps = 1;
  /// Whether idle multiprocessors and sub-cores then get their share.
  bool Spreads = false;
  /// The share of a warp's time that more warps cannot take over.
  double Serial = 0;
};

class CycleModel {
public:
  CycleModel(const Launch &Setup, const LaunchShape &Shape,
             llvm::ArrayRef<Tally *> Tallies);

  const Demand &total() const { return Total; }
  Cycle estimateSaving(const Remedy &Change) const;
  /// The cycles that \p Work alone would take, for ranking places.
  double weigh(const Demand &Work) const;

private:
  struct Limits {
    double Resource;
    double Latency;
  };

  Limits findLimits(const Demand &Work, const Remedy &Change) const;

  const Launch &Setup;
  LaunchShape Shape;
  Demand Total;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_PROFILE_CYCLEMODEL_H
