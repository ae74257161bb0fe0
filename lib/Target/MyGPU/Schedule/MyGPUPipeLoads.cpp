//===-- MyGPUPipeLoads.cpp - How evenly the pipes work --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPipeLoads.h"
#include "MyGPUSubtarget.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<bool>
    Enabled("mygpu-balance", cl::Hidden, cl::init(true),
            cl::desc("Add, shift and move on an idle FMA pipe"));

bool MyGPU::shouldBalancePipes() { return Enabled; }

PipeLoads::PipeLoads(MachineFunction &MF, const CostModel &Model)
    : Model(Model), Blocks(make_pointer_range(MF)), Own(MF.getNumBlockIDs()) {
  const auto &ST = MF.getSubtarget<MyGPUSubtarget>();
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      if (MI.isTransient())
        continue;
      unsigned Reads = 0;
      if (ST.getInstrInfo()->readsThroughBanks(MI))
        for (unsigned Slot : seq(ControlCode::NumReuseSlots))
          if (const auto *Source = MyGPUInstrInfo::getBankedSource(MI, Slot))
            Reads += ST.getRegisterInfo()->countWords(*Source);
      Own[MBB.getNumber()].add(
          Model.getCost(getInstrClass(MI.getDesc()), Reads));
    }
    Total.add(Own[MBB.getNumber()], Model.getFrequency(MBB));
  }
  sort(Blocks, [&](const MachineBasicBlock *A, const MachineBasicBlock *B) {
    return std::pair(-Model.getFrequency(*A), A->getNumber()) <
           std::pair(-Model.getFrequency(*B), B->getNumber());
  });
}

/// Warps queue for a pipe well before it is full, so a resource that is nearly
/// the busiest costs cycles too. This is a smooth maximum, the 10-norm.
static double getBound(const Cost &C, double PortWeight) {
  constexpr double Power = 10;
  double Sum = std::pow(C.Port * PortWeight, Power);
  for (double Cycles : C.Pipes)
    Sum += std::pow(Cycles, Power);
  return std::pow(Sum, 1 / Power);
}

double PipeLoads::getGain(const MachineBasicBlock &MBB,
                          const Cost &Change) const {
  // Fitted: more instructions also bring more bank conflicts.
  const double PortWeight = Change.Port > 0 ? 1.2 : 1;
  auto Saved = [&](const Cost &Now, double Runs) {
    Cost Then = Now;
    Then.add(Change, Runs);
    return (getBound(Now, PortWeight) - getBound(Then, PortWeight)) / Runs;
  };
  // Fitted: warps in different blocks share the pipes, but those that start
  // together tend to be in the same one.
  constexpr double InSameBlock = 0.25;
  // A rarer block would vanish in the rounding of the total.
  const double Runs = std::max(Model.getFrequency(MBB), Total.Port * 1e-9);
  return InSameBlock * Saved(Own[MBB.getNumber()], 1) +
         (1 - InSameBlock) * Saved(Total, Runs);
}

void PipeLoads::apply(const MachineBasicBlock &MBB, const Cost &Change,
                      double Times) {
  Own[MBB.getNumber()].add(Change, Times);
  Total.add(Change, Times * Model.getFrequency(MBB));
}
