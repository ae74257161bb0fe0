//===-- MyGPUAllocate.cpp - Allocate registers ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Allocates in SSA form, and leaves that form as it does. Calls and inline
/// assembly are instructions like any other, whose operands have constraints.
///
/// Needs:  SSA form, in which no instruction's demand passes the budget. All
/// the
///         uniform values must fit their file at once: then each has a place,
///         and none moves where the warp may be split.
/// Leaves: physical registers, and no phis.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUTreeScan.h"
#include "MyGPUVariableRecord.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/Support/FileSystem.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-allocate"

static cl::opt<std::string> EstimatesFile(
    "mygpu-append-estimates", cl::Hidden, cl::value_desc("file"),
    cl::desc("Add a line for each function: the cycles that the cost model "
             "expects of a sub-core for each instruction, and its name"));

namespace {

class MyGPUAllocate final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUAllocate() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<MachineLoopInfoWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }
  MachineFunctionProperties getSetProperties() const override {
    return MachineFunctionProperties()
        .setNoVRegs()
        .setNoPHIs()
        .setTiedOpsRewritten();
  }

private:
  bool run(MachineFunction &MF) override;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUAllocate, "MyGPU allocate registers")

/// Leaves only the instructions of \p SSA, and debug information.
static void removeCopiesAndPhis(const ScalarSSA &SSA) {
  for (MachineBasicBlock &MBB : SSA.MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      MI.clearKillInfo();
      if (MI.isDebugValue())
        MI.setDebugValueUndef();
      else if (!MI.isDebugOrPseudoInstr() && !SSA.InstrIndices.contains(&MI))
        MI.eraseFromParent();
    }
  }
}

static void setOperand(MachineInstr &MI, const ScalarSSA::Operand &Op,
                       unsigned First) {
  MachineOperand &MO = MI.getOperand(Op.Index);
  MO.setReg(
      MyGPURegisterInfo::getTuple(getClass(Op.File, Op.Words.size()), First));
  MO.setSubReg(0);
  MO.setIsUndef(Op.isUndefined());
}

static void rewriteBlocks(const ScalarSSA &SSA, const Assignment &A) {
  for (auto [Index, Op, First] : A.Places)
    setOperand(*SSA.Instrs[Index].MI, *Op, First);
  for (const ScalarSSA::Instr &I : SSA.Instrs) {
    if (I.Preserved)
      SSA.MF.getRegInfo().addPhysRegsUsedFromRegMask(I.Preserved);
    for (const ScalarSSA::Operand &Use : I.Uses)
      if (Use.Fixed && all_of(I.Uses, [&](const ScalarSSA::Operand &Part) {
            return Part.Index != Use.Index || Part.isUndefined();
          }))
        I.MI->getOperand(Use.Index).setIsUndef();
  }
  for (const Assignment::ParallelCopy &Copy : A.Copies)
    emitParallelCopy(getPointBefore(*SSA.Instrs[Copy.Index].MI), Copy.File,
                     Copy.Moves, Copy.Free);

  for (auto [B, Places] : zip_equal(SSA.Blocks, A.AtStart)) {
    for (auto [I, Number] : enumerate(Places)) {
      const ValueID V = I < B.LiveIn.size()
                            ? B.LiveIn[I]
                            : B.Phis[I - B.LiveIn.size()].Result;
      B.MBB->addLiveIn(getClass(SSA.Values[V].File).getRegister(Number));
    }
    B.MBB->sortUniqueLiveIns();
  }
}

/// Says in which register each word that \p Record names is born.
static void markNames(const ScalarSSA &SSA, const Assignment &A,
                      const VariableRecord &Record) {
  const TargetSubtargetInfo &ST = SSA.MF.getSubtarget();
  std::vector<std::optional<unsigned>> Names(SSA.Values.size());
  for (auto [Number, Name] : enumerate(Record.Names))
    if (ValueID V = SSA.getValue(Name.Reg, Name.Word); V != Undefined)
      Names[V] = Number;
  auto Mark = [&](ValueID V, unsigned Number) {
    if (!Names[V])
      return;
    const ScalarSSA::Instr &Def = SSA.Instrs[SSA.Values[V].Def];
    MachineBasicBlock &MBB = *SSA.Blocks[Def.Block].MBB;
    BuildMI(MBB, Def.MI ? std::next(Def.MI->getIterator()) : MBB.instr_begin(),
            DebugLoc(), ST.getInstrInfo()->get(TargetOpcode::DBG_PHI))
        .addReg(getClass(SSA.Values[V].File).getRegister(Number))
        .addImm(*Names[V]);
  };
  for (auto [B, Places] : zip_equal(SSA.Blocks, A.AtStart))
    for (auto [Phi, Number] :
         zip_equal(B.Phis, drop_begin(Places, B.LiveIn.size())))
      Mark(Phi.Result, Number);
  for (const ScalarSSA::Instr &I : SSA.Instrs) {
    for (const ScalarSSA::Operand &Def : I.Defs) {
      const unsigned First =
          Def.Fixed ? *Def.Fixed
                    : getRegisterIndex(*ST.getRegisterInfo(),
                                       I.MI->getOperand(Def.Index).getReg());
      for (auto [Word, V] : enumerate(Def.Words))
        Mark(V, First + Word);
    }
  }
}

/// A phi's register is live into its block, even from where it gets no value.
/// One of \p Written holds something at \p At anyway.
static void defineMissingInputs(const ScalarSSA &SSA, const Assignment &A,
                                unsigned From, unsigned To, InsertionPoint At,
                                const PerFile<RegisterSet> &Written) {
  const ScalarSSA::Block &B = SSA.Blocks[To];
  const TargetInstrInfo &TII = *SSA.MF.getSubtarget().getInstrInfo();
  for (auto [Phi, Number] :
       zip_equal(B.Phis, drop_begin(A.AtStart[To], B.LiveIn.size()))) {
    const RegisterFile File = SSA.Values[Phi.Result].File;
    if (Phi.Inputs[B.getPredIndex(From)] == Undefined && !Written[File][Number])
      BuildMI(*At.MBB, At.Before, DebugLoc(),
              TII.get(TargetOpcode::IMPLICIT_DEF),
              getClass(File).getRegister(Number));
  }
}

/// Moves each value from where \p Block leaves it to where a successor expects.
static void resolveEdges(const ScalarSSA &SSA, const CostModel &Model,
                         const PressureModel &RP, const Assignment &A,
                         unsigned Block) {
  const ScalarSSA::Block &B = SSA.Blocks[Block];
  SmallVector<PerFile<SmallVector<Move>>, 2> Edges;
  for (unsigned Succ : B.Succs)
    Edges.push_back(A.getMoves(SSA, Block, Succ));

  PerFile<RegisterSet> Tested;
  for (const MachineInstr &Branch : B.MBB->terminators())
    for (const MachineOperand &MO : Branch.all_uses())
      if (PredRegClass.contains(MO.getReg()))
        Tested[PredicateFile].set(getRegisterIndex(
            *SSA.MF.getSubtarget().getRegisterInfo(), MO.getReg()));

  for (auto [Succ, Moves] : zip_equal(B.Succs, Edges)) {
    // What the branch and the other edges read.
    PerFile<RegisterSet> Needed = Tested;
    unsigned Count = 0;
    bool CanHoist = true;
    for (RegisterFile File : RegisterFiles) {
      for (const PerFile<SmallVector<Move>> &Others : Edges)
        if (&Others != &Moves)
          for (const Move &M : Others[File])
            Needed[File].set(M.From);
      Count += countRealMoves(Moves[File]);
      CanHoist &= none_of(Moves[File], [&](const Move &M) {
        return M.To != M.From && Needed[File][M.To];
      });
    }
    const InsertionPoint End = {B.MBB, B.MBB->getFirstTerminator()};
    if (!Count) {
      defineMissingInputs(SSA, A, Block, Succ, End, Needed);
      continue;
    }

    // A few moves before the branch are cheaper than a block and a jump.
    MachineBasicBlock &To = *SSA.Blocks[Succ].MBB;
    const double Move = Count * Model.getCost(ALUClass).getBusy();
    const bool Hoists =
        CanHoist && !findPointOnEdge(*B.MBB, To) &&
        Model.getFrequency(*B.MBB) * Move <=
            Model.getFrequency(*B.MBB, To) * (Move + Model.getJumpCycles());
    const InsertionPoint At = Hoists ? End : getPointOnEdge(*B.MBB, To);
    for (RegisterFile File : RegisterFiles) {
      emitParallelCopy(At, File, Moves[File],
                       RP.getUsable(File) & ~Needed[File]);
      for (const auto &M : Moves[File])
        if (At.MBB != B.MBB)
          At.MBB->removeLiveIn(getClass(File).getRegister(M.To));
      for (auto &M : Moves[File]) {
        if (At.MBB != B.MBB)
          At.MBB->addLiveIn(getClass(File).getRegister(M.From));
        if (Hoists)
          M.From = M.To;
      }
    }
    At.MBB->sortUniqueLiveIns();
    defineMissingInputs(SSA, A, Block, Succ, At,
                        At.MBB == B.MBB ? Needed : PerFile<RegisterSet>());
  }
}

/// Leaves code that means nothing, but that later passes can take.
static void giveUp(const ScalarSSA &SSA, MachineInstr &Unmet) {
  // The first to fail may be what gathers the assembly's operands.
  const auto Later =
      make_range(Unmet.getIterator(), Unmet.getParent()->instr_end());
  const auto Assembly = find_if(Later, std::mem_fn(&MachineInstr::isInlineAsm));
  const MachineInstr &MI = Assembly == Later.end() ? Unmet : *Assembly;
  if (MI.isInlineAsm())
    MI.emitInlineAsmError("inline assembly requires more registers than "
                          "available");
  else
    MI.emitGenericError("ran out of registers during register allocation in "
                        "function '" +
                        SSA.MF.getName() + "'");
  SSA.MF.getProperties().setFailedRegAlloc();
  for (const ScalarSSA::Instr &I : SSA.Instrs) {
    for (const auto &Op : concat<const ScalarSSA::Operand>(I.Uses, I.Defs))
      if (!Op.Fixed)
        setOperand(*I.MI, Op, 0);
    for (const ScalarSSA::Operand &Use : I.Uses)
      I.MI->getOperand(Use.Index).setIsUndef();
  }
}

/// Takes a higher budget where that is allowed, and faster than the copies.
static Assignment chooseAssignment(const ScalarSSA &SSA, const CostModel &Model,
                                   unsigned Budget) {
  Assignment Best = assignRegisters(SSA, Model, Budget);
  std::optional<Cost> Own;
  auto GetCycles = [&](unsigned Registers, double Moves) {
    Cost Total = Own ? *Own : Own.emplace(Model.getCost(SSA));
    Total.add(Model.getCost(ALUClass), Moves);
    // Each move holds up its user, and the scheduler is not there to hide that.
    Total.Alone += Moves * Model.getJumpCycles();
    return Model.getCycles(Total, Registers) + Moves;
  };
  for (unsigned Higher : Model.getBudgets()) {
    if (Higher <= Budget)
      continue;
    if (!Best.Unmet && (!Best.Split || GetCycles(Higher, 0) >=
                                           GetCycles(Best.Budget, Best.Moves)))
      break;
    Assignment Next = assignRegisters(SSA, Model, Higher);
    if (Best.Unmet ||
        GetCycles(Higher, Next.Moves) < GetCycles(Best.Budget, Best.Moves))
      Best = std::move(Next);
  }
  return Best;
}

static void appendEstimate(const ScalarSSA &SSA, const CostModel &Model,
                           unsigned Budget) {
  std::error_code Error;
  raw_fd_ostream OS(EstimatesFile, Error, sys::fs::OF_Append);
  if (Error)
    reportFatalUsageError(createFileError(EstimatesFile, Error));
  double Instructions = 0;
  for (const ScalarSSA::Block &B : SSA.Blocks)
    Instructions += Model.getFrequency(*B.MBB) * (B.End - B.Begin - 1);
  OS << Model.getCycles(Model.getCost(SSA), Budget) / Instructions << ' '
     << SSA.MF.getName() << '\n';
}

bool MyGPUAllocate::run(MachineFunction &MF) {
  const ScalarSSA SSA(MF);
  const CostModel Model(MF, getAnalysis<MachineLoopInfoWrapperPass>().getLI());
  const Assignment A = chooseAssignment(
      SSA, Model, MF.getInfo<MyGPUMachineFunctionInfo>()->RegisterBudget);
  const PressureModel RP(SSA, A.Budget);
  Model.explain(DEBUG_TYPE, "Allocated", [&](auto &Remark) {
    Remark << "at most " << ore::NV("Demand", RP.getPeak()[GeneralFile])
           << " of " << ore::NV("Registers", A.Budget)
           << " registers are needed at once; " << ore::NV("Split", A.Split)
           << " live ranges are split, and each thread makes about "
           << ore::NV("Moves", std::lround(A.Moves)) << " moves";
  });

  if (!EstimatesFile.empty())
    appendEstimate(SSA, Model, A.Budget);

  removeCopiesAndPhis(SSA);
  if (A.Unmet) {
    giveUp(SSA, *A.Unmet);
  } else {
    rewriteBlocks(SSA, A);
    if (auto &Record = MF.getInfo<MyGPUMachineFunctionInfo>()->Variables)
      markNames(SSA, A, *Record);
    for (unsigned Block : seq(SSA.Blocks.size()))
      resolveEdges(SSA, Model, RP, A, Block);
  }
  MRI->leaveSSA();
  MRI->clearVirtRegs();
  return true;
}
