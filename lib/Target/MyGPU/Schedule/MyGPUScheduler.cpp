//===-- MyGPUScheduler.cpp - The staged scheduler -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Registers are granted in steps, and each step costs resident warps. More
/// warps hide latency, but so does a schedule with more registers. So for each
/// step in turn, every region goes through the stages, and keeps the order of a
/// stage only if the cost model finds it faster. The best step is the budget.
///
/// To settle occupancy and then latency within it follows Shobaki, Kerbow and
/// Mekhanoshin, "Optimizing Occupancy and ILP on the GPU Using a Combinatorial
/// Approach", CGO 2020.
///
/// It runs again where the spiller has added code, to hide the reloads.
///
/// Needs:  SSA form.
/// Leaves: the instructions in their order, and the budget chosen. Code that
///         fitted the budget still does.
///
//===----------------------------------------------------------------------===//

#include "MyGPUScheduler.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUOrders.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-schedule"

namespace {

/// Fitted: the model is not to be trusted about a smaller gain than this.
constexpr double ClearGain = 1.03;

/// In the order of ScheduleNames.
enum Stage { SourceStage, PressureStage, LatencyStage, ThroughputStage };

struct Candidate {
  Stage MadeBy;
  Order Steps;
  Pressure Peak;
  Cost Estimate;
};

/// What holds of a region at any budget.
struct RegionFacts {
  Candidate Source, Lean;
  /// Registers that the spiller could free with no trip to memory.
  Pressure Idle = {};
};

/// The function, scheduled for one budget.
struct Plan {
  unsigned Budget = 0;
  std::vector<Candidate> Orders;
  Cost Estimate;
  double Cycles = 0;
  bool WasLimited = false;
};

class StagedScheduler {
public:
  StagedScheduler(MachineFunction &MF, const MachineLoopInfo &Loops,
                  AAResults &AA, bool MaySpill);
  void run();

private:
  Candidate makeCandidate(const Region &R, Stage MadeBy, Order Steps) const;
  void countIdleRegisters();
  Candidate schedule(const Region &R, const RegionFacts &Facts, Pressure Limit,
                     Plan &P) const;
  Plan makePlan(unsigned Budget) const;
  bool fits(unsigned Budget) const;
  void explain(const Plan &P) const;

  MachineFunction &MF;
  const MachineLoopInfo &Loops;
  const ScalarSSA SSA;
  const CostModel Model;
  const PressureModel RP;
  /// What the spiller has made room for must stay.
  unsigned Least = 0;
  std::optional<Stage> ForcedStage;
  std::vector<Region> Regions;
  std::vector<RegionFacts> Facts;
  /// Of the instructions that are in no region.
  Cost OfBoundaries;
};

} // namespace

StagedScheduler::StagedScheduler(MachineFunction &MF,
                                 const MachineLoopInfo &Loops, AAResults &AA,
                                 bool MaySpill)
    : MF(MF), Loops(Loops), SSA(MF), Model(MF, Loops),
      RP(SSA, MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget),
      Regions(buildRegions(SSA, RP.getProfile(), Model, AA)),
      OfBoundaries(Model.getCost(SSA)) {
  if (const auto *Name = find(
          ScheduleNames,
          MF.getFunction().getFnAttribute(ScheduleAttr).getValueAsString());
      Name != std::end(ScheduleNames))
    ForcedStage = Stage(Name - std::begin(ScheduleNames));
  for (const Region &R : Regions) {
    Facts.push_back({makeCandidate(R, SourceStage, getSourceOrder(R)),
                     makeCandidate(R, PressureStage, orderForPressure(R, RP))});
    OfBoundaries.add(Facts.back().Source.Estimate,
                     -Model.getFrequency(R.getBlock()));
  }
  if (MaySpill)
    countIdleRegisters();
  else
    Least = MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget;
}

Candidate StagedScheduler::makeCandidate(const Region &R, Stage MadeBy,
                                         Order Steps) const {
  Order Instrs = Steps;
  for (unsigned &Index : Instrs)
    Index += R.First;
  const Pressure Peak = R.getPeak(Steps, RP, /*WholeTuples=*/false);
  return {MadeBy, std::move(Steps), Peak, Model.getCost(SSA, Instrs)};
}

/// A loop can do without the predicates that it only passes on, and its whole
/// nest without such values that can be rematerialized.
void StagedScheduler::countIdleRegisters() {
  const std::vector<uint8_t> Costs = getRematerializationCosts(SSA);
  DenseMap<const MachineLoop *, unsigned> EndOfLoop;
  for (const ScalarSSA::Block &B : SSA.Blocks)
    for (auto *L = Loops.getLoopFor(B.MBB); L; L = L->getParentLoop())
      EndOfLoop[L] = B.End;
  DenseMap<const MachineLoop *, Pressure> IdleInLoop;
  for (const ScalarSSA::Block &B : SSA.Blocks) {
    if (!Loops.isLoopHeader(B.MBB))
      continue;
    const MachineLoop *L = Loops.getLoopFor(B.MBB);
    Pressure Idle = IdleInLoop.lookup(L->getParentLoop());
    Idle[PredicateFile] = 0;
    for (ValueID V : B.LiveIn) {
      const ScalarSSA::Value &Info = SSA.Values[V];
      if ((Info.File == PredicateFile || (Costs[V] && L->isOutermost())) &&
          std::none_of(
              lower_bound(Info.Users, B.Begin),
              lower_bound(Info.Users, EndOfLoop.at(L)),
              [&](unsigned I) { return L->contains(SSA.Instrs[I].MI); }))
        ++Idle[Info.File];
    }
    IdleInLoop[L] = Idle;
  }
  // Elsewhere, those can go that come from earlier code or wait for later code.
  auto CountAcross = [&](const Region &R) {
    const ScalarSSA::Block &B = SSA.Blocks[R.getInstr(0).Block];
    return count_if(B.LiveIn, [&](ValueID V) { return Costs[V]; }) +
           count_if(R.Values, [&](const Region::Value &V) {
             return V.IsLiveOut && Costs[V.ID] == 1 &&
                    SSA.Values[V.ID].Def >= R.First;
           });
  };
  for (auto [R, Known] : zip_equal(Regions, Facts)) {
    if (const MachineLoop *L = Loops.getLoopFor(&R.getBlock()))
      Known.Idle = IdleInLoop.at(L);
    else
      Known.Idle[GeneralFile] = CountAcross(R);
  }
}

Candidate StagedScheduler::schedule(const Region &R, const RegionFacts &Known,
                                    Pressure Limit, Plan &P) const {
  // The program's own order is the better guide, if it fits.
  constexpr int Spare = MaxTupleWords - 1;
  Pressure Roomy = Limit;
  Roomy[GeneralFile] -= Spare;
  const int Saved =
      getExcess(Known.Source.Peak, Roomy) - getExcess(Known.Lean.Peak, Roomy);
  const bool IsLeanSafe =
      !Least || !getExcess(Known.Lean.Peak, getMax(Limit, Known.Source.Peak));
  const Candidate &Base =
      IsLeanSafe && (Saved > 0 || (Saved == 0 && ForcedStage == PressureStage))
          ? Known.Lean
          : Known.Source;
  Candidate Best = Base;
  // Returns whether more registers would have changed the order.
  auto Try = [&](Stage S, int Unused, double LeastGain) {
    if (R.Nodes.size() == 1 || (ForcedStage && ForcedStage != S))
      return false;
    Pressure Own = Limit;
    Own[GeneralFile] -= Unused;
    LimitedOrder Made =
        orderForLatency(R, RP, Base.Steps, Own, S == ThroughputStage);
    Candidate Next = makeCandidate(R, S, std::move(Made.Steps));
    if ((ForcedStage && Best.MadeBy != S) ||
        Model.getCycles(Next.Estimate, P.Budget) * LeastGain <
            Model.getCycles(Best.Estimate, P.Budget))
      Best = std::move(Next);
    P.WasLimited |= Made.WasLimited;
    return Made.WasLimited;
  };
  // To fill the last registers may take moves, to keep a quad aligned. The
  // model does not see those, and is more often wrong about the last stage.
  if (Try(LatencyStage, Spare, 1))
    Try(LatencyStage, 1, ClearGain);
  Try(ThroughputStage, Spare, ClearGain);
  return Best;
}

Plan StagedScheduler::makePlan(unsigned Budget) const {
  Plan P;
  P.Budget = Budget;
  P.Estimate = OfBoundaries;
  const Pressure Limit = PressureModel(SSA, Budget).getLimit();
  int Rematerialized = 0;
  for (auto [R, Known] : zip_equal(Regions, Facts)) {
    Pressure Own = Limit;
    if (Loops.getLoopFor(&R.getBlock()))
      for (RegisterFile File : RegisterFiles)
        Own[File] += Known.Idle[File];
    const Candidate &Best = P.Orders.emplace_back(schedule(R, Known, Own, P));
    P.Estimate.add(Best.Estimate, Model.getFrequency(R.getBlock()));
    Rematerialized =
        std::max(Rematerialized, Best.Peak[GeneralFile] - Limit[GeneralFile]);
  }
  // Chosen: what a value usually takes to compute again.
  constexpr int InstructionsEach = 3;
  P.Estimate.add(Model.getCost(ALUClass), Rematerialized * InstructionsEach);
  P.Cycles = Model.getCycles(P.Estimate, Budget);
  return P;
}

/// Whether each region has an order that needs no spill to memory.
bool StagedScheduler::fits(unsigned Budget) const {
  const int Limit = PressureModel(SSA, Budget).getLimit()[GeneralFile];
  return all_of(Facts, [&](const RegionFacts &Known) {
    return std::min(Known.Source.Peak[GeneralFile],
                    Known.Lean.Peak[GeneralFile]) <=
           Limit + Known.Idle[GeneralFile];
  });
}

void StagedScheduler::explain(const Plan &P) const {
  Model.explain(DEBUG_TYPE, "Estimate", [&](auto &Remark) {
    Remark << "with " << ore::NV("Registers", P.Budget) << " registers and "
           << ore::NV("Warps", Model.getWarps(P.Budget))
           << " warps, a warp costs about "
           << ore::NV("Cycles", static_cast<uint64_t>(P.Cycles)) << " cycles: "
           << ore::NV("Alone", static_cast<uint64_t>(P.Estimate.Alone))
           << " alone, "
           << ore::NV("Busy", static_cast<uint64_t>(P.Estimate.getBusy()))
           << " of the busiest resource; regions by stage:";
    for (auto [S, Name] : enumerate(ScheduleNames))
      Remark << " " << Name << " "
             << ore::NV(Name, count_if(P.Orders, [S = S](const Candidate &C) {
                          return C.MadeBy == S;
                        }));
  });
}

void StagedScheduler::run() {
  unsigned &Budget = MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget;
  SmallVector<unsigned> Budgets = Model.getBudgets();
  std::optional<Plan> Best;
  for (unsigned Next : Budgets) {
    if (Next != Budgets.back() && (Next < Least || !fits(Next)))
      continue;
    Plan P = makePlan(Next);
    explain(P);
    // The estimate is rough, and in a near tie warps are the safer bet.
    if (Best && P.Cycles * ClearGain >= Best->Cycles)
      break;
    Best = std::move(P);
    if (!Best->WasLimited)
      break;
  }
  for (auto [R, Chosen] : zip_equal(Regions, Best->Orders))
    if (Chosen.MadeBy != SourceStage)
      R.apply(Chosen.Steps);
  Budget = Best->Budget;
  Model.explain(DEBUG_TYPE, "Budget", [&](auto &Remark) {
    Remark << "a budget of " << ore::NV("Registers", Budget)
           << " registers leaves room for "
           << ore::NV("Warps", Model.getWarps(Budget))
           << " warps; occupancy is limited by "
           << ore::NV("Limit", Model.getOccupancyLimit(Budget));
  });
}

namespace {

/// The budget is the whole function's, so all waits until LLVM has been through
/// the regions.
class MyGPUScheduleDAG final : public ScheduleDAGInstrs {
public:
  explicit MyGPUScheduleDAG(MachineSchedContext &Context)
      : ScheduleDAGInstrs(*Context.MF, Context.MLI), Context(Context) {}

  void schedule() override {}
  void finalizeSchedule() override {
    StagedScheduler(MF, *MLI, *Context.AA, /*MaySpill=*/true).run();
    Context.LIS->getSlotIndexes()->reanalyze(MF);
    Context.LIS->reanalyze(MF);
  }

private:
  MachineSchedContext &Context;
};

class MyGPUScheduleAgain final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUScheduleAgain() : MyGPUSSAPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MyGPUSSAPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override {
    if (skipFunction(MF.getFunction()) ||
        !MF.getInfo<MyGPUMachineFunctionInfo>()->HasSpillCode)
      return false;
    StagedScheduler(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
                    getAnalysis<AAResultsWrapperPass>().getAAResults(),
                    /*MaySpill=*/false)
        .run();
    return true;
  }
};

} // namespace

ScheduleDAGInstrs *llvm::createMyGPUScheduler(MachineSchedContext *Context) {
  return new MyGPUScheduleDAG(*Context);
}

#undef DEBUG_TYPE
#define DEBUG_TYPE "mygpu-schedule-again"
MYGPU_REGISTER_PASS(MyGPUScheduleAgain, "MyGPU schedule after spilling")
