//===-- MyGPUScheduleAgain.cpp - Schedule the allocated code --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The allocator puts a reload just before its use, and reuses a spilled
/// register while the store has yet to read it. This pass fills those waits.
/// Code without spills gains nothing, and keeps its order.
///
/// Needs:  physical registers, and no pseudo-instructions.
/// Leaves: each region in a new order, if one warp would run that faster.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "MyGPUOrders.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-schedule-again"

static cl::opt<bool> Enabled("mygpu-reschedule", cl::Hidden, cl::init(true),
                             cl::desc("Schedule again after allocation"));

namespace {
class MyGPUScheduleAgain final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUScheduleAgain() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<AAResultsWrapperPass>();
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setNoVRegs();
  }

private:
  bool run(MachineFunction &MF) override;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUScheduleAgain, "MyGPU schedule again")

static bool hasSpills(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return any_of(seq(Frame.getObjectIndexEnd()),
                [&](int FI) { return Frame.isSpillSlotObjectIndex(FI); });
}

bool MyGPUScheduleAgain::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !Enabled || !hasSpills(MF))
    return false;
  bool Changed = false;
  for (const Region &R : buildRegions(
           MF, nullptr, getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
           getAnalysis<AAResultsWrapperPass>().getAAResults())) {
    Order Present = getPresentOrder(R);
    TimedOrder Timed = orderForLatency(R, Present, /*Limit=*/{});
    // Banks were chosen for the present order, so a small gain is none.
    constexpr double LeastGain = 1.03;
    if (Timed.Cycles * LeastGain < countCycles(R, Present)) {
      R.apply(Timed.Steps);
      Changed = true;
    }
  }
  return Changed;
}
