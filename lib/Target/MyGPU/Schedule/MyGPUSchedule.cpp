//===-- MyGPUSchedule.cpp - Choose a budget and schedule to it ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Registers are granted in steps, and each step costs resident warps. More
/// warps hide latency, but so does a schedule with more registers. This pass
/// schedules the function for each step in turn, estimates the cycles, and
/// keeps the best.
///
/// Needs:  live intervals, after coalescing.
/// Leaves: the instructions in their order, and the registers beyond the
///         budget reserved, so that the allocator keeps to it.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUOrders.h"
#include "RegAlloc/MyGPUPacker.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-schedule"

static cl::opt<unsigned> ForcedBudget(
    "mygpu-register-budget", cl::Hidden,
    cl::desc("Schedule for this many registers, whatever the estimates say"));

namespace {

/// The orders from which a region's latency schedule may start.
struct BaseOrders {
  explicit BaseOrders(const Region &R)
      : Present(getPresentOrder(R)), Lean(orderForPressure(R)),
        PresentPeak(R.getPeak(Present)), LeanPeak(R.getPeak(Lean)) {}

  /// The program's own order is the better guide, if it fits.
  const Order &choose(Pressure Limit) const {
    auto Excess = [&](Pressure Peak) {
      int Sum = 0;
      for (unsigned File = 0; File != NumFiles; ++File)
        Sum += std::max(0, Peak[File] - Limit[File]);
      return Sum;
    };
    return Excess(PresentPeak) <= Excess(LeanPeak) ? Present : Lean;
  }

  int getLeast(RegisterFile File) const {
    return std::min(PresentPeak[File], LeanPeak[File]);
  }

  Order Present, Lean;
  Pressure PresentPeak, LeanPeak;
};

/// The function, scheduled for one budget.
struct Plan {
  unsigned Budget = 0;
  unsigned Warps = 0;
  std::vector<Order> Orders;
  /// Of a sub-core's time, for each warp that it runs.
  double Cycles = 0;
  bool WasLimited = false;
};

class MyGPUSchedule final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUSchedule() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<LiveIntervalsWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.addRequired<MachineOptimizationRemarkEmitterPass>();
    AU.addPreserved<LiveIntervalsWrapperPass>();
    AU.addPreserved<SlotIndexesWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  unsigned getWarps(const Function &F, unsigned Registers) const;
  SmallVector<unsigned> getBudgets(const MachineFunction &MF) const;
  int getUsableRegisters(const MachineFunction &MF, unsigned Budget) const;
  StringRef getOccupancyLimit(const Function &F, unsigned Budget) const;
  void reportPlan(const MachineFunction &MF, const Plan &P) const;
  double getBusyCycles() const;
  Plan makePlan(const MachineFunction &MF, unsigned Budget,
                int Spare = 0) const;
  Plan choosePlan(const MachineFunction &MF, ArrayRef<unsigned> Budgets) const;
  void apply(MachineFunction &MF, const Plan &P) const;
  bool fits(const MachineFunction &MF, const Plan &P) const;

  bool CanPack = false;
  std::vector<Region> Regions;
  std::vector<BaseOrders> Bases;
  /// How many predicates there are, and how many more may live in registers.
  int Predicates = 0, SpilledPredicates = 0;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUSchedule, "MyGPU schedule")

/// With no launch bounds, guesses a block that fills the sub-cores evenly.
static unsigned getThreads(const Function &F, const Processor &Proc) {
  return getMaxThreads(F).value_or(Proc.SubCores * WarpSize);
}

unsigned MyGPUSchedule::getWarps(const Function &F, unsigned Registers) const {
  const Processor &Proc = ST->getProcessor();
  return Proc.getResidentWarps(getThreads(F, Proc), Registers,
                               getSharedBytes(F));
}

/// Greedy allocation needs this many to spare. Packing needs one, unless it
/// must also find room for predicates, which it cannot yet see.
static int getSpareRegisters(unsigned Budget) { return 1 + Budget / 20; }

/// What the scheduler may fill.
int MyGPUSchedule::getUsableRegisters(const MachineFunction &MF,
                                      unsigned Budget) const {
  int Spare = CanPack && !SpilledPredicates ? 1 : getSpareRegisters(Budget);
  return Budget - Spare - MyGPUFrameLowering::hasStackPointer(MF) -
         SpilledPredicates;
}

/// The most registers at each occupancy that the code can run at, rising.
SmallVector<unsigned>
MyGPUSchedule::getBudgets(const MachineFunction &MF) const {
  const Function &F = MF.getFunction();
  const unsigned Limit = ST->getRegisterLimit(F);
  if (ForcedBudget)
    return {std::clamp<unsigned>(ForcedBudget, ConventionRegisters, Limit)};
  const unsigned Step = ST->getProcessor().RegisterStep;
  int Least = 0;
  for (const BaseOrders &Base : Bases)
    Least = std::max(Least, Base.getLeast(GeneralFile));

  SmallVector<unsigned> Budgets;
  for (unsigned Budget = ConventionRegisters; Budget < Limit; Budget += Step)
    if (getUsableRegisters(MF, Budget) >= Least &&
        getWarps(F, std::min(Budget + Step, Limit)) != getWarps(F, Budget))
      Budgets.push_back(Budget);
  Budgets.push_back(Limit);
  return Budgets;
}

/// The cycles that the busiest pipe needs, whatever the order.
double MyGPUSchedule::getBusyCycles() const {
  std::array<double, NumPipes> Busy = {};
  double Issue = 0;
  for (const Region &R : Regions) {
    for (const Region::Node &N : R.Nodes) {
      Busy[N.Unit] += R.Frequency * N.Interval;
      Issue += R.Frequency * (N.Interval != 0);
    }
  }
  return std::max(Issue, *max_element(Busy));
}

/// Schedules again, with a lower limit on pressure, until the registers that
/// the order really takes are within \p Limit.
static TimedOrder scheduleToFit(const Region &R, const BaseOrders &Base,
                                Pressure Limit) {
  constexpr unsigned MaxAttempts = 5;
  const int Available = Limit[GeneralFile];
  TimedOrder Best;
  int BestExcess = INT_MAX;
  for (unsigned Attempt = 0; Attempt != MaxAttempts && BestExcess > 0;
       ++Attempt) {
    TimedOrder Timed = orderForLatency(R, Base.choose(Limit), Limit);
    int Excess = countRegistersNeeded(R, Timed.Steps) - Available;
    int Peak = R.getPeak(Timed.Steps)[GeneralFile];
    Limit[GeneralFile] =
        std::min(Limit[GeneralFile], Peak) - std::max<int>(Excess, Attempt + 1);
    Timed.WasLimited |= Attempt != 0 || Excess > 0;
    if (Excess < BestExcess) {
      Best = std::move(Timed);
      BestExcess = Excess;
    }
  }
  return Best;
}

Plan MyGPUSchedule::makePlan(const MachineFunction &MF, unsigned Budget,
                             int Spare) const {
  Plan P;
  P.Budget = Budget;
  P.Warps = getWarps(MF.getFunction(), Budget);
  Pressure Limit = {getUsableRegisters(MF, Budget) - Spare,
                    Predicates + SpilledPredicates};
  double Alone = 0;
  for (auto [R, Base] : zip_equal(Regions, Bases)) {
    TimedOrder Timed = scheduleToFit(R, Base, Limit);
    Alone += R.Frequency * Timed.Cycles;
    P.WasLimited |= Timed.WasLimited;
    P.Orders.push_back(std::move(Timed.Steps));
  }

  // A sub-core idles when all its warps are stalled at once. They start
  // together and meet at barriers, so they count as fewer independent ones.
  constexpr double Independence = 0.75;
  double Independent = std::pow(
      std::max(1.0, static_cast<double>(P.Warps) / ST->getProcessor().SubCores),
      Independence);
  double Busy = std::max(1.0, getBusyCycles());
  double Stalled = std::max(0.0, 1 - Busy / Alone);
  P.Cycles = Busy / (1 - std::pow(Stalled, Independent));
  return P;
}

StringRef MyGPUSchedule::getOccupancyLimit(const Function &F,
                                           unsigned Budget) const {
  const Processor &Proc = ST->getProcessor();
  unsigned Warps = getWarps(F, Budget);
  if (Warps < getWarps(F, ConventionRegisters))
    return "registers";
  if (Warps < Proc.getResidentWarps(getThreads(F, Proc), Budget, 0))
    return "shared memory";
  return Warps < Proc.WarpsPerSM ? "the size of a block" : "the warps of an SM";
}

void MyGPUSchedule::reportPlan(const MachineFunction &MF, const Plan &P) const {
  getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE().emit([&] {
    return MachineOptimizationRemarkAnalysis(DEBUG_TYPE, "Estimate",
                                             MF.getFunction().getSubprogram(),
                                             &MF.front())
           << "with " << ore::NV("Registers", P.Budget) << " registers and "
           << ore::NV("Warps", P.Warps) << " warps, a warp costs about "
           << ore::NV("Cycles", static_cast<uint64_t>(P.Cycles)) << " cycles";
  });
}

Plan MyGPUSchedule::choosePlan(const MachineFunction &MF,
                               ArrayRef<unsigned> Budgets) const {
  std::optional<Plan> Best;
  for (unsigned Budget : Budgets) {
    Plan P = makePlan(MF, Budget);
    reportPlan(MF, P);
    // The estimate is rough, and in a near tie warps are the safer bet.
    constexpr double LeastGain = 1.01;
    if (Best && P.Cycles * LeastGain >= Best->Cycles)
      break;
    Best = std::move(P);
    if (!Best->WasLimited)
      break;
  }
  return std::move(*Best);
}

void MyGPUSchedule::apply(MachineFunction &MF, const Plan &P) const {
  for (auto [R, Steps] : zip_equal(Regions, P.Orders))
    R.apply(Steps);
  LiveIntervals &LIS = getAnalysis<LiveIntervalsWrapperPass>().getLIS();
  LIS.getSlotIndexes()->reanalyze(MF);
  LIS.reanalyze(MF);
}

bool MyGPUSchedule::fits(const MachineFunction &MF, const Plan &P) const {
  if (!CanPack)
    return true;
  int Spilled = 0;
  for (auto [R, Steps] : zip_equal(Regions, P.Orders))
    Spilled = std::max(Spilled, R.getPeak(Steps)[PredicateFile] - Predicates);
  // A spilled predicate keeps its register for longer than its own life.
  int Budget = static_cast<int>(P.Budget) - 2 * Spilled;
  return Budget >= static_cast<int>(ConventionRegisters) &&
         packRegisters(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
                       Budget);
}

bool MyGPUSchedule::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()))
    return false;
  CanPack = canPack(MF);
  Regions = buildRegions(MF, &getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
                         getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
                         getAnalysis<AAResultsWrapperPass>().getAAResults());
  Bases = std::vector<BaseOrders>(Regions.begin(), Regions.end());

  // The last one is pt. Once some spill in any order, a few more must not hold
  // a load back: each costs two instructions, and the load a trip to memory.
  Predicates = PredRegClass.getNumRegs() - 1;
  SpilledPredicates = 0;
  for (const BaseOrders &Base : Bases)
    if (int Least = Base.getLeast(PredicateFile); Least > Predicates)
      SpilledPredicates = std::max(SpilledPredicates, Least - Predicates / 2);

  SmallVector<unsigned> Budgets = getBudgets(MF);
  Plan Best = choosePlan(MF, Budgets);
  apply(MF, Best);
  // Regions are judged one by one, so only a try shows that the whole fits.
  // If not, leave more to spare, and then take the next step.
  if (!fits(MF, Best)) {
    apply(MF, Best = makePlan(MF, Best.Budget, getSpareRegisters(Best.Budget)));
    const unsigned *Next = upper_bound(Budgets, Best.Budget);
    if (Next != Budgets.end() && !fits(MF, Best))
      apply(MF, Best = makePlan(MF, *Next));
  }
  Regions.clear();
  Bases.clear();

  // Half the registers do not survive a call, which pressure does not show.
  if (!MF.getFrameInfo().hasCalls()) {
    MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget = Best.Budget;
    MRI->freezeReservedRegs();
  }
  getAnalysis<MachineOptimizationRemarkEmitterPass>().getORE().emit([&] {
    return MachineOptimizationRemarkAnalysis(DEBUG_TYPE, "Budget",
                                             MF.getFunction().getSubprogram(),
                                             &MF.front())
           << "a budget of " << ore::NV("Registers", Best.Budget)
           << " registers leaves room for " << ore::NV("Warps", Best.Warps)
           << " warps; occupancy is limited by "
           << ore::NV("Limit",
                      getOccupancyLimit(MF.getFunction(), Best.Budget));
  });
  return true;
}
