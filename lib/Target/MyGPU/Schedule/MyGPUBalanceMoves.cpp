//===-- MyGPUBalanceMoves.cpp - Moves on the FMA pipe ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// 0 * 0 + x is a move too. Most moves come from allocation, so they are shared
/// out between the pipes later than the rest.
///
/// Needs:  physical registers and the final instruction order.
/// Leaves: no move on the ALU that the FMA pipe would run sooner.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "MyGPUPipeLoads.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-balance-moves"

namespace {
class MyGPUBalanceMoves final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUBalanceMoves() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
};
} // namespace

MYGPU_REGISTER_PASS(MyGPUBalanceMoves, "MyGPU balance moves")

bool MyGPUBalanceMoves::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !shouldBalancePipes())
    return false;
  const CostModel Model(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI());
  PipeLoads Loads(MF, Model);
  Cost Change = Model.getCost(FMAClass);
  Change.add(Model.getCost(ALUClass), -1);

  unsigned Moved = 0;
  for (MachineBasicBlock *MBB : Loads.getBlocks()) {
    // How many more of the last instructions the ALU has had. With this, the
    // pipes take turns in a run of moves.
    constexpr int MaxLead = 4;
    int Lead = 0;
    for (MachineInstr &MI : *MBB) {
      if (MI.getOpcode() == MOV && Lead >= 0 &&
          Loads.getGain(*MBB, Change) >= PipeLoads::LeastGain) {
        Loads.apply(*MBB, Change);
        MI.setDesc(TII->get(IMAD));
        MI.insert(&MI.getOperand(1), {use(RZ), use(RZ)});
        ++Moved;
      }
      if (TII->readsThroughBanks(MI)) {
        const Pipe Unit = TII->getTiming(MI).Unit;
        Lead = std::clamp(Lead + (Unit == ALUPipe) - (Unit == FMAPipe),
                          -MaxLead, MaxLead);
      }
    }
  }
  if (Moved)
    Model.explain(DEBUG_TYPE, "Balanced", [&](auto &Remark) {
      Remark << ore::NV("Moves", Moved) << " moves go to the FMA pipe";
    });
  return Moved != 0;
}
