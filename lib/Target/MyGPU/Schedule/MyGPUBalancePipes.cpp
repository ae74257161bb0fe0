//===-- MyGPUBalancePipes.cpp - Give the ALU's work to the FMA ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pipe takes an instruction every other cycle, so integer code leaves half
/// the issue slots and the whole FMA pipe idle. But a multiply-add can add, and
/// can shift by a constant, and a dot product can pick a byte.
///
/// Needs:  SSA form, with constants folded and uniform work already promoted.
/// Leaves: no such instruction on the ALU that the FMA pipe would run sooner.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUJoins.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUMachinePass.h"
#include "MyGPUPipeLoads.h"
#include "MyGPURewrites.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <cmath>
#include <map>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-balance-pipes"

namespace {

/// Instructions whose rewrites all cost the same.
struct Batch {
  Cost Change;
  bool TakesOne = false;
  std::vector<std::pair<MachineInstr *, Rewrite>> Members;
};

class MyGPUBalancePipes final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUBalancePipes() : MyGPUSSAPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MyGPUSSAPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  SmallVector<Batch, 0> findBatches(MachineBasicBlock &MBB, Register One,
                                    const CostModel &Model) const;
  void defineOne(Register One, MachineBasicBlock &Home,
                 const MachineBasicBlock &User) const;
  bool balance(MachineBasicBlock &MBB, MachineBasicBlock &Home,
               PipeLoads &Loads, const CostModel &Model);

  /// The register that holds 1 in a loop, by the block before the loop.
  DenseMap<const MachineBasicBlock *, Register> Ones;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUBalancePipes, "MyGPU balance pipes")

/// The cheapest come first.
SmallVector<Batch, 0>
MyGPUBalancePipes::findBatches(MachineBasicBlock &MBB, Register One,
                               const CostModel &Model) const {
  std::map<std::tuple<double, double, bool>, Batch> Batches;
  for (MachineInstr &MI : MBB) {
    std::optional<Rewrite> R = findRewrite(MI, One);
    if (!R || TII->isPredicated(MI))
      continue;
    Batch Own;
    Own.Change.add(Model.getCost(ALUClass), R->High ? -2 : -1);
    for (const Rewrite::Step &S : R->Steps) {
      Own.Change.add(Model.getCost(getInstrClass(TII->get(S.Opcode))));
      Own.TakesOne |= any_of(S.Sources, [&](const MachineOperand &MO) {
        return MO.isReg() && MO.getReg() == One;
      });
    }
    Batches
        .try_emplace({Own.Change.Port, Own.Change.Pipes[FMAPipe], Own.TakesOne},
                     Own)
        .first->second.Members.emplace_back(&MI, std::move(*R));
  }
  return to_vector<0>(make_second_range(Batches));
}

static bool makesOne(const MachineInstr &MI) {
  return MI.getOpcode() == MOV && MI.getOperand(0).getReg().isVirtual() &&
         !MI.getNumImplicitOperands() && MI.getOperand(1).isImm() &&
         MI.getOperand(1).getImm() == 1;
}

void MyGPUBalancePipes::defineOne(Register One, MachineBasicBlock &Home,
                                  const MachineBasicBlock &User) const {
  MachineBasicBlock::iterator At =
      &Home == &User ? Home.getFirstNonPHI() : Home.getFirstTerminator();
  // A function's arguments are read first, and a join comes first.
  while (At != Home.end() &&
         (isJoin(*At) || At->isCopy() || At->isDebugInstr()))
    ++At;
  TII->build(Home, At, DebugLoc(), MOV, One, imm(1));
}

/// \p Home is the block that sets the register with a 1, if \p MBB needs it.
bool MyGPUBalancePipes::balance(MachineBasicBlock &MBB, MachineBasicBlock &Home,
                                PipeLoads &Loads, const CostModel &Model) {
  Register Local;
  Register &One = &Home == &MBB ? Local : Ones[&Home];
  if (!One)
    One = MRI->createVirtualRegister(&GPR32RegClass);
  SmallVector<MachineInstr *, 1> OtherOnes(
      make_pointer_range(make_filter_range(MBB, makesOne)));
  // Fitted: the cycles that the register is worth, and the move that sets it.
  const double PriceOfOne = 0.5 + (&Home == &MBB && OtherOnes.empty());

  size_t Moved = 0;
  double Saved = 0;
  for (Batch &Alike : findBatches(MBB, One, Model)) {
    size_t Wanted = 0;
    double Gain = 0;
    for (; Wanted != Alike.Members.size(); ++Wanted) {
      const double More = Loads.getGain(MBB, Alike.Change);
      if (More < PipeLoads::LeastGain)
        break;
      Loads.apply(MBB, Alike.Change);
      Gain += More;
    }
    if (Alike.TakesOne && MRI->def_empty(One)) {
      if (Gain < PriceOfOne) {
        Loads.apply(MBB, Alike.Change, -double(Wanted));
        continue;
      }
      defineOne(One, Home, MBB);
    }
    // Spread them out, so that both pipes have work all along the block.
    for (size_t I : seq(Wanted)) {
      auto &[MI, R] = Alike.Members[I * Alike.Members.size() / Wanted];
      applyRewrite(*MI, std::move(R));
    }
    Moved += Wanted;
    Saved += Gain;
  }
  if (!Moved)
    return false;

  if (!MRI->def_empty(One)) {
    for (MachineInstr *Other : OtherOnes) {
      BuildMI(MBB, Other, Other->getDebugLoc(), TII->get(TargetOpcode::COPY),
              Other->getOperand(0).getReg())
          .addReg(One);
      Other->eraseFromParent();
    }
  }
  Model.explain(DEBUG_TYPE, "Balanced", [&](auto &Remark) {
    Remark << ore::NV("Instructions", Moved)
           << " instructions move to the FMA pipe, which saves their block "
              "about "
           << ore::NV("Cycles", std::lround(Saved)) << " cycles";
  });
  return true;
}

bool MyGPUBalancePipes::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !shouldBalancePipes())
    return false;
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  const CostModel Model(MF, Loops);
  PipeLoads Loads(MF, Model);
  Ones.clear();
  bool Changed = false;
  for (MachineBasicBlock *MBB : Loads.getBlocks()) {
    // A device function would have to save one more register.
    const MachineLoop *L =
        isKernel(MF.getFunction()) ? Loops.getLoopFor(MBB) : nullptr;
    MachineBasicBlock *Before = L ? L->getLoopPredecessor() : nullptr;
    Changed |= balance(*MBB, Before ? *Before : *MBB, Loads, Model);
  }
  return Changed;
}
