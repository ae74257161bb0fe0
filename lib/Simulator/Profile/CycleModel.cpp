//===-- CycleModel.cpp - What a launch would take with less to do ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CycleModel.h"
#include <cmath>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

void Demand::addIssues(const Tally &T, double Share) {
  Issue += Share * (T.numIssued() + T.Cycles[Reason::Bank]);
  Pipes[unsigned(T.Code.Unit)] += Share * T.numIssued() * T.Code.Interval;
  Solo += Share * T.SoloCycles;
}

void Demand::add(const Tally &T) {
  addIssues(T, 1);
  for (auto [Sum, Units] : zip_equal(Queues, T.Work))
    Sum += Units;
}

static void addScaled(Demand &To, const Demand &From, double Factor) {
  To.Issue += Factor * From.Issue;
  for (auto [Sum, Part] : zip_equal(To.Pipes, From.Pipes))
    Sum += Factor * Part;
  for (auto [Sum, Part] : zip_equal(To.Queues, From.Queues))
    Sum += Factor * Part;
  To.Solo += Factor * From.Solo;
}

void Demand::operator+=(const Demand &Other) { addScaled(*this, Other, 1); }

CycleModel::CycleModel(const Launch &Setup, const LaunchShape &Shape,
                       ArrayRef<Tally *> Tallies)
    : Setup(Setup), Shape(Shape) {
  for (const Tally *T : Tallies)
    Total.add(*T);
}

CycleModel::Limits CycleModel::findLimits(const Demand &Work,
                                          const Remedy &Change) const {
  const Processor &Machine = Setup.Machine;
  double NumSMs = Machine.Multiprocessors;
  double SMShare = Change.Spreads ? 1 / NumSMs : Shape.SMShare;
  double CoreShare =
      Change.Spreads ? SMShare / Machine.SubCores : Shape.CoreShare;
  double Resource = std::max(
      {CoreShare * std::max(Work.Issue, *max_element(Work.Pipes)),
       SMShare * Work.Queues[PortQueue] / Machine.PortPassesPerCycle,
       SMShare * Work.Queues[LinkQueue] / Machine.L2BytesPerCyclePerSM,
       Work.Queues[DRAMQueue] / NumSMs / Machine.DRAMBytesPerCyclePerSM});

  double Resident = std::min(Setup.NumBlocks, Setup.maxResidentBlocks());
  double Scale = Change.Serial + (1 - Change.Serial) / Change.Warps;
  double Latency = Shape.SoloSum / Resident * Scale;
  // Only a larger grid divides the work of one block.
  Latency = std::max(Latency, Shape.LongestSolo * (Change.Spreads ? Scale : 1));
  return {Resource, Latency * std::max(Work.Solo, 0.0) / Total.Solo};
}

double CycleModel::weigh(const Demand &Work) const {
  auto [Resource, Latency] = findLimits(Work, {});
  return Resource + Latency;
}

Cycle CycleModel::estimateSaving(const Remedy &Change) const {
  // Square roots, unlike other powers, give the same bits on every host.
  auto SmoothMaximum = [](Limits L) {
    auto Fourth = [](double X) { return X * X * X * X; };
    return std::sqrt(std::sqrt(Fourth(L.Resource) + Fourth(L.Latency)));
  };
  Demand Left = Total;
  addScaled(Left, Change.Saved, -1);
  Limits Before = findLimits(Total, {});
  Limits After = findLimits(Left, Change);

  // No change spares a launch its first miss in the code and in the data.
  double Fixed = Setup.Machine.ICacheMissLatency +
                 (Total.Queues[DRAMQueue] ? Setup.Machine.DRAMLatency : 0);
  double Scaled =
      (Shape.Cycles - Fixed) * SmoothMaximum(After) / SmoothMaximum(Before);
  return std::max(Shape.Cycles - Fixed - std::max(Scaled, After.Resource), 0.0);
}
