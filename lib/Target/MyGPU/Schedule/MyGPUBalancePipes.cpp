//===-- MyGPUBalancePipes.cpp - Give the ALU's work to the FMA ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pipe takes an instruction every other cycle, so integer code leaves half
/// the issue slots and the whole FMA pipe idle. But a multiply-add can add, and
/// can shift by a constant.
///
/// Needs:  SSA form, with constants folded and uniform work already promoted.
/// Leaves: in each block, an ALU pipe that is no busier than the FMA pipe or
///         the issue port, as far as there are such instructions.
///
//===----------------------------------------------------------------------===//

#include "Analysis/MyGPUCostModel.h"
#include "MyGPUMachinePass.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-balance-pipes"

static cl::opt<bool> Enabled("mygpu-balance", cl::Hidden, cl::init(true),
                             cl::desc("Add and shift on an idle FMA pipe"));

namespace {

/// An ALU instruction as a sum of two products, of which either may be absent:
/// the low word of Low * LowFactor, and the high word of High * HighFactor. A
/// plain addend stands in the place of the second.
struct Products {
  const MachineOperand *Low = nullptr;
  int32_t LowFactor = 0;
  const MachineOperand *High = nullptr;
  int32_t HighFactor = 0;
  const MachineOperand *Addend = nullptr;

  /// There is one place for what is not a per-thread register.
  bool NeedsFactorInRegister = false;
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
  void replace(MachineInstr &MI, const Products &P, Register &One) const;
  bool balance(MachineBasicBlock &MBB, Cost Now, const CostModel &Model) const;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUBalancePipes, "MyGPU balance pipes")

static std::optional<Products> asProducts(const MachineInstr &MI) {
  if (!is_contained({IADD, ISUB, LEA, SHL, SHR_U32, SHF_L, SHF_R},
                    MI.getOpcode()))
    return std::nullopt;
  const MachineOperand *A = MyGPUInstrInfo::getBankedSource(MI, 0),
                       *B = MyGPUInstrInfo::getBankedSource(MI, 1);
  if (MI.getOpcode() == IADD && (A || B))
    return Products{A ? A : B, 1, nullptr, 0, &MI.getOperand(A ? 2 : 1),
                    !A || !B};
  if (!A)
    return std::nullopt;
  if (MI.getOpcode() == ISUB)
    return B ? std::optional(Products{B, -1, nullptr, 0, A}) : std::nullopt;

  bool HasOneSource = is_contained({SHL, SHR_U32}, MI.getOpcode());
  const MachineOperand &Amount = MI.getOperand(HasOneSource ? 2 : 3);
  if ((!B && !HasOneSource) || !Amount.isImm() || Amount.getImm() < 1 ||
      Amount.getImm() > 31)
    return std::nullopt;
  const int32_t Left = 1U << Amount.getImm();
  const int32_t Right = 1U << (32 - Amount.getImm());
  switch (MI.getOpcode()) {
  case LEA:
    return Products{A, Left, nullptr, 0, B};
  case SHL:
    return Products{A, Left};
  case SHR_U32:
    return Products{nullptr, 0, A, Right};
  case SHF_L:
    return Products{A, Left, B, Left};
  default:
    return Products{A, Right, B, Right};
  }
}

/// The port also loses cycles to bank conflicts that could not be avoided.
static double getBound(const Cost &C) {
  return std::max({C.Pipes[ALUPipe], C.Pipes[FMAPipe], C.Port * 1.1});
}

/// \p One holds 1, once an earlier instruction has needed it to.
void MyGPUBalancePipes::replace(MachineInstr &MI, const Products &P,
                                Register &One) const {
  auto Build = [&](unsigned Opcode, Register Result,
                   ArrayRef<MachineOperand> Sources) {
    TII->build(*MI.getParent(), MI, MI.getDebugLoc(), Opcode, Result, Sources)
        ->clearKillInfo();
  };
  Register Result = MI.getOperand(0).getReg();
  Register High =
      P.High && P.Low ? MRI->createVirtualRegister(&GPR32RegClass) : Result;
  if (P.High)
    Build(IMUL_HI_U32, High, {*P.High, imm(P.HighFactor)});
  if (P.NeedsFactorInRegister && !One)
    Build(MOV, One = MRI->createVirtualRegister(&GPR32RegClass), imm(1));
  if (P.NeedsFactorInRegister)
    Build(IMAD, Result, {*P.Low, use(One), *P.Addend});
  else if (P.Low && (P.High || P.Addend))
    Build(IMAD, Result,
          {*P.Low, imm(P.LowFactor), P.Addend ? *P.Addend : use(High)});
  else if (P.Low)
    Build(IMUL, Result, {*P.Low, imm(P.LowFactor)});
  MI.eraseFromParent();
}

bool MyGPUBalancePipes::balance(MachineBasicBlock &MBB, Cost Now,
                                const CostModel &Model) const {
  // By the FMA pipe's cycles, and then by whether they take a register.
  const Processor &Proc = ST->getProcessor();
  std::map<std::pair<int, bool>,
           SmallVector<std::pair<MachineInstr *, Products>>>
      Candidates;
  for (MachineInstr &MI : MBB) {
    std::optional<Products> P = asProducts(MI);
    if (!P || TII->isPredicated(MI))
      continue;
    int Cycles = (P->Low ? Proc.timing(FMAClass).Interval : 0) +
                 (P->High ? Proc.timing(WideMultiplyClass).Interval : 0);
    Candidates[{Cycles, P->NeedsFactorInRegister}].emplace_back(&MI, *P);
  }

  const Cost Unbalanced = Now;
  size_t Moved = 0;
  for (const auto &[Price, Alike] : Candidates) {
    const bool TakesRegister = Price.second;
    const Cost Before = Now;
    size_t Wanted = 0;
    for (const Products &P : make_second_range(Alike)) {
      Cost Then = Now;
      Then.add(Model.getCost(ALUClass), -1);
      Then.add(Model.getCost(FMAClass), P.Low != nullptr);
      Then.add(Model.getCost(WideMultiplyClass), P.High != nullptr);
      if (getBound(Then) >= getBound(Now))
        break;
      Now = Then;
      ++Wanted;
    }
    constexpr size_t WorthARegister = 6;
    if (TakesRegister && Wanted < WorthARegister) {
      Now = Before;
      continue;
    }

    Register One;
    // Spread them out, so that both pipes have work all along the block.
    for (size_t I = 0; I != Wanted; ++I) {
      const auto &[MI, P] = Alike[I * Alike.size() / Wanted];
      replace(*MI, P, One);
    }
    Moved += Wanted;
  }
  if (Moved)
    Model.explain(DEBUG_TYPE, "Balanced", [&](auto &Remark) {
      Remark << ore::NV("Instructions", Moved)
             << " instructions move to the FMA pipe, and their block needs "
             << ore::NV("Cycles", std::lround(getBound(Now)))
             << " cycles instead of "
             << ore::NV("Before", std::lround(getBound(Unbalanced)));
    });
  return Moved != 0;
}

bool MyGPUBalancePipes::run(MachineFunction &MF) {
  if (skipFunction(MF.getFunction()) || !Enabled)
    return false;
  // Warps in different blocks share the pipes. So nothing moves unless the
  // whole nest of loops, or else the whole function, is short of ALU.
  const MachineLoopInfo &Loops =
      getAnalysis<MachineLoopInfoWrapperPass>().getLI();
  auto GetNest = [&](const MachineBasicBlock &MBB) -> const MachineLoop * {
    const MachineLoop *L = Loops.getLoopFor(&MBB);
    return L ? L->getOutermostLoop() : nullptr;
  };
  DenseMap<const MachineLoop *, double> Surplus;
  const ScalarSSA SSA(MF);
  const CostModel Model(MF, Loops);
  SmallVector<std::pair<MachineBasicBlock *, Cost>> Costs;
  for (const ScalarSSA::Block &B : SSA.Blocks) {
    const MachineBasicBlock &MBB = *B.MBB;
    const Cost &C =
        Costs.emplace_back(B.MBB, Model.getCost(SSA, to_vector(B.instrs())))
            .second;
    double More =
        (C.Pipes[ALUPipe] - C.Pipes[FMAPipe]) * Model.getFrequency(MBB);
    Surplus[nullptr] += More;
    if (const MachineLoop *Nest = GetNest(MBB))
      Surplus[Nest] += More;
  }

  bool Changed = false;
  for (const auto &[MBB, C] : Costs)
    if (Surplus[GetNest(*MBB)] > 0)
      Changed |= balance(*MBB, C, Model);
  return Changed;
}
