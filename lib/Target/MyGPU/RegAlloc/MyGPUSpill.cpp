//===-- MyGPUSpill.cpp - Make the code fit its registers ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One spiller serves each register file in turn. A value comes back by
/// rematerialization if it can. Otherwise a predicate or a barrier waits in a
/// general register, and a general one in shared or private memory.
///
/// Needs:  SSA form, and uniform values that fit their file.
/// Leaves: SSA form, in which no instruction's demand passes the budget.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPURepairSSA.h"
#include "MyGPUSpillSlots.h"
#include "MyGPUVariableRecord.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-spill"

namespace {

/// Puts a plan into the code. Each value that it touches gets a variable, which
/// is assigned wherever the value comes back. Those are then put in SSA form.
class SpillRewriter {
public:
  /// Without \p Slots, a slot is a general register.
  SpillRewriter(const ScalarSSA &SSA, RegisterFile File,
                const SpillSlots *Slots)
      : SSA(SSA), File(File), Slots(Slots), MRI(SSA.MF.getRegInfo()),
        TII(*SSA.MF.getSubtarget<MyGPUSubtarget>().getInstrInfo()),
        IsRenamed(SSA.Values.size()) {}

  void run(const SpillPlan &Plan);

private:
  Register getVariable(ValueID V);
  Register getSlotVariable(SpillPlan::SlotID Slot);
  void rewritePhis(const SpillPlan &Plan);
  void rewriteUses(const ScalarSSA::Instr &I, MachineInstr &MI);
  void emit(const SpillPlan::Step &S, InsertionPoint At);

  const ScalarSSA &SSA;
  const RegisterFile File;
  const SpillSlots *Slots;
  MachineRegisterInfo &MRI;
  const MyGPUInstrInfo &TII;
  BitVector IsRenamed;
  DenseMap<ValueID, Register> Variables, SlotVariables;
  DenseMap<ValueID, MachineInstr *> FirstAssignments, NewPhis;
};

/// What the planner needs to know of the function as it is now.
struct Analyses {
  explicit Analyses(MachineFunction &MF)
      : SSA(MF), Dominators(MF), Loops(Dominators), Model(MF, Loops) {}

  ScalarSSA SSA;
  MachineDominatorTree Dominators;
  MachineLoopInfo Loops;
  CostModel Model;
};

class MyGPUSpill final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPUSpill() : MyGPUMachinePass(ID) {}

  MachineFunctionProperties getRequiredProperties() const override {
    return MachineFunctionProperties().setIsSSA();
  }

private:
  bool run(MachineFunction &MF) override;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUSpill, "MyGPU spill")

Register SpillRewriter::getVariable(ValueID V) {
  Register &Variable = Variables[V];
  if (Variable)
    return Variable;
  Variable = MRI.createVirtualRegister(&getClass(File));
  const ScalarSSA::Value &Info = SSA.Values[V];
  const ScalarSSA::Instr &Def = SSA.Instrs[Info.Def];
  MachineBasicBlock &MBB = *SSA.Blocks[Def.Block].MBB;
  const auto *Result =
      find_if(Def.Defs, [&](auto &Op) { return is_contained(Op.Words, V); });
  if (Result == Def.Defs.end())
    return Variable; // rewritePhis assigns it.
  MachineInstrBuilder Copy = BuildMI(
      MBB, Def.MI ? std::next(Def.MI->getIterator()) : MBB.instr_begin(),
      DebugLoc(), TII.get(TargetOpcode::COPY), Variable);
  if (Result->Fixed)
    Copy.addReg(getClass(File).getRegister(*Result->Fixed));
  else
    Copy.addReg(Info.Reg, {}, Info.SubReg);
  FirstAssignments[V] = Copy;
  return Variable;
}

Register SpillRewriter::getSlotVariable(SpillPlan::SlotID Slot) {
  Register &Variable = SlotVariables[Slot];
  if (!Variable)
    Variable = MRI.createVirtualRegister(&GPR32RegClass);
  return Variable;
}

/// Each word gets a phi of its own, unless it is in a slot. The old are dead.
void SpillRewriter::rewritePhis(const SpillPlan &Plan) {
  for (const ScalarSSA::Block &B : SSA.Blocks) {
    for (const ScalarSSA::Phi &Phi : B.Phis) {
      if (SSA.Values[Phi.Result].File != File)
        continue;
      IsRenamed.set(Phi.Result);
      if (Plan.PhiSlots.contains(Phi.Result))
        continue;
      MachineInstrBuilder New =
          BuildMI(*B.MBB, B.MBB->begin(), DebugLoc(),
                  TII.get(TargetOpcode::PHI), getVariable(Phi.Result));
      NewPhis[Phi.Result] = New;
      for (auto [Pred, V] : zip_equal(B.Preds, Phi.Inputs))
        New.addReg(getVariable(V == Undefined ? Phi.Result : V),
                   getUndefRegState(V == Undefined))
            .addMBB(SSA.Blocks[Pred].MBB);
    }
  }
}

/// \p MI is that of \p I, or a clone.
void SpillRewriter::rewriteUses(const ScalarSSA::Instr &I, MachineInstr &MI) {
  auto Build = [&](unsigned Opcode, Register Result) {
    return BuildMI(*MI.getParent(), getPointBefore(MI).Before, MI.getDebugLoc(),
                   TII.get(Opcode), Result);
  };
  for (const ScalarSSA::Operand &Use : I.Uses) {
    if (none_of(Use.Words,
                [&](ValueID V) { return V != Undefined && IsRenamed[V]; }))
      continue;
    if (Use.Fixed) {
      Build(TargetOpcode::COPY, getClass(File).getRegister(*Use.Fixed))
          .addReg(getVariable(Use.Words[0]));
      continue;
    }
    MachineOperand &MO = MI.getOperand(Use.Index);
    MO.setSubReg(0);
    MO.setIsKill(false);
    if (Use.Words.size() == 1) {
      MO.setReg(getVariable(Use.Words[0]));
      continue;
    }
    MO.setReg(MRI.createVirtualRegister(&getClass(File, Use.Words.size())));
    MachineInstrBuilder Tuple = Build(TargetOpcode::REG_SEQUENCE, MO.getReg());
    for (auto [Word, V] : enumerate(Use.Words))
      if (V != Undefined)
        Tuple.addReg(getVariable(V))
            .addImm(MyGPURegisterInfo::getSubRegForWords(Word));
  }
}

void SpillRewriter::emit(const SpillPlan::Step &S, InsertionPoint At) {
  const Register Variable = getVariable(S.Value);
  if (S.Kind == SpillPlan::Step::Store) {
    if (Slots)
      Slots->store(At, Variable, S.Slot);
    else
      TII.saveToRegister(*At.MBB, At.Before, getSlotVariable(S.Slot),
                         use(Variable), getClass(File));
    return;
  }
  if (S.Kind == SpillPlan::Step::Load) {
    if (Slots)
      Slots->load(At, Variable, S.Slot);
    else
      TII.restoreFromRegister(*At.MBB, At.Before, Variable,
                              getSlotVariable(S.Slot), getClass(File));
    return;
  }
  const ScalarSSA::Instr &Def = SSA.Instrs[SSA.Values[S.Value].Def];
  MachineInstr &Clone = TII.duplicate(*At.MBB, At.Before, *Def.MI);
  rewriteUses(Def, Clone);
  MachineOperand &Result = Clone.getOperand(Def.Defs[0].Index);
  Result.setReg(MRI.cloneVirtualRegister(Result.getReg()));
  for (auto [Word, V] : enumerate(Def.Defs[0].Words))
    BuildMI(*At.MBB, At.Before, DebugLoc(), TII.get(TargetOpcode::COPY),
            getVariable(V))
        .addReg(Result.getReg(), {},
                Def.Defs[0].Words.size() == 1
                    ? 0
                    : MyGPURegisterInfo::getSubRegForWords(Word));
}

void SpillRewriter::run(const SpillPlan &Plan) {
  for (const SpillPlan::Step &S : Plan.Steps) {
    if (S.Kind == SpillPlan::Step::Load)
      IsRenamed.set(S.Value);
    else if (S.Kind == SpillPlan::Step::Rematerialize)
      for (ValueID V : SSA.Instrs[SSA.Values[S.Value].Def].Defs[0].Words)
        IsRenamed.set(V);
  }
  rewritePhis(Plan);

  std::optional<SpillPlan::Place> Last;
  InsertionPoint At;
  for (const SpillPlan::Step &S : Plan.Steps) {
    if (std::exchange(Last, S.At) == S.At) {
      // The edge has its place already.
    } else if (S.At.Pred) {
      At = getPointOnEdge(*SSA.Blocks[*S.At.Pred].MBB,
                          *SSA.Blocks[S.At.Index].MBB);
    } else {
      At = getPointBefore(*SSA.Instrs[S.At.Index].MI);
    }
    emit(S, At);
  }
  for (auto [V, Slot] : Plan.StoredAtDef) {
    getVariable(V);
    MachineBasicBlock *MBB =
        SSA.Blocks[SSA.Instrs[SSA.Values[V].Def].Block].MBB;
    MachineInstr *Def = FirstAssignments.lookup(V);
    emit({SpillPlan::Step::Store, V, Slot, {0}, 0},
         {MBB, Def ? std::next(MachineBasicBlock::iterator(Def))
                   : MBB->getFirstNonPHI()});
  }
  for (const ScalarSSA::Instr &I : SSA.Instrs)
    if (I.MI)
      rewriteUses(I, *I.MI);
  SmallVector<Register> Reassigned(make_second_range(SlotVariables));
  copy_if(make_second_range(Variables), std::back_inserter(Reassigned),
          [&](Register Reg) { return !MRI.hasOneDef(Reg); });
  sort(Reassigned);
  repairSSA(SSA.MF, Reassigned);

  if (auto &Record = SSA.MF.getInfo<MyGPUMachineFunctionInfo>()->Variables)
    for (VariableRecord::Name &Name : Record->Names)
      if (const ValueID V = SSA.getValue(Name.Reg, Name.Word); V != Undefined)
        if (const MachineInstr *Phi = NewPhis.lookup(V))
          Name = {Phi->getOperand(0).getReg(), 0};
}

static void explain(const Analyses &A, StringRef File, const SpillPlan &Plan,
                    const SpillSlots *Slots) {
  A.Model.explain(DEBUG_TYPE, "Spilled", [&](auto &Remark) {
    Remark << ore::NV("File", File) << " run out, and each thread makes about "
           << ore::NV("Rematerializations",
                      std::lround(Plan.Rematerializations))
           << " rematerializations and "
           << ore::NV("Accesses", std::lround(Plan.Accesses))
           << " spills and reloads, ";
    if (Slots)
      Remark << "in " << ore::NV("SharedBytes", Slots->getSharedBytes())
             << " bytes of shared and "
             << ore::NV("PrivateBytes", Slots->getPrivateBytes())
             << " of private memory";
    else
      Remark << "in general registers";
  });
}

/// The plan for \p Budget that takes least time, and that time.
static std::pair<SpillPlan, double> planGeneralFile(const Analyses &A,
                                                    const Cost &Unspilled,
                                                    unsigned Budget, int Held) {
  const PressureModel RP(A.SSA, Budget);
  std::pair<SpillPlan, double> Best = {{}, INFINITY};
  for (bool AvoidsMemory : {false, true}) {
    SpillPlan Plan = planSpills(A.SSA, GeneralFile, RP, A.Model, A.Loops, Held,
                                AvoidsMemory);
    Cost Added = {};
    Added.add(A.Model.getCost(CachedClass), Plan.Accesses);
    Added.add(A.Model.getCost(ALUClass), Plan.Rematerializations);
    // The estimate of what the scheduler will leave hides none of this.
    const double Cycles =
        A.Model.getCycles(Unspilled, Budget) + sum_of(Added.Pipes);
    if (Cycles < Best.second)
      Best = {std::move(Plan), Cycles};
    if (Best.first.Accesses == 0)
      break;
  }
  return Best;
}

/// Takes a higher budget where that is allowed, and faster than spilling.
static void spillGeneralFile(const Analyses &A, unsigned &Budget) {
  const Cost Unspilled = A.Model.getCost(A.SSA);
  auto Best = planGeneralFile(A, Unspilled, Budget, 0);
  for (unsigned Higher : A.Model.getBudgets()) {
    if (Higher <= Budget || (Best.first.Fits && Best.first.Accesses == 0))
      continue;
    auto Next = planGeneralFile(A, Unspilled, Higher, 0);
    if (Best.first.Fits && Next.second >= Best.second)
      break;
    Best = std::move(Next);
    Budget = Higher;
  }

  // In a full file no load can start early. Fitted: with room for two more
  // quads, the scheduler hides at least a quarter of the stalls that show.
  constexpr int Room = 2 * MaxTupleWords;
  const double Stalls =
      A.Model.getCycles(Unspilled, Budget) - Unspilled.getBusy();
  int Held = 0;
  if (Best.first.Accesses != 0 && Budget >= ConventionRegisters + 2 * Room) {
    if (auto Next = planGeneralFile(A, Unspilled, Budget, Room);
        Next.first.Fits && Next.second - Best.second < Stalls / 4) {
      Best = std::move(Next);
      Held = Room;
    }
  }

  // Chosen: the base displaces a value, so a few words are not worth it.
  constexpr unsigned LeastSharedWords = 7;
  unsigned SharedWords = 0;
  if (const unsigned Spare = countSpareSharedWords(A.SSA.MF, Budget);
      Best.first.Accesses != 0 && Spare >= LeastSharedWords &&
      Budget > ConventionRegisters) {
    if (auto Next = planGeneralFile(A, Unspilled, Budget, Held + 1);
        Next.first.Fits) {
      Best = std::move(Next);
      SharedWords = Spare;
    }
  }
  const SpillSlots Slots(A.SSA, Best.first, SharedWords);
  explain(A, "general registers", Best.first, &Slots);
  SpillRewriter(A.SSA, GeneralFile, &Slots).run(Best.first);
}

bool MyGPUSpill::run(MachineFunction &MF) {
  auto &Info = *MF.getInfo<MyGPUMachineFunctionInfo>();
  Info.HasSpillCode = false;
  std::optional<Analyses> A;
  Pressure Peak, Limit;
  for (RegisterFile File : {PredicateFile, BarrierFile, GeneralFile}) {
    if (!A) {
      const PressureModel RP(A.emplace(MF).SSA, Info.RegisterBudget);
      Peak = RP.getPeak();
      Limit = RP.getLimit();
    }
    if (Peak[File] <= Limit[File])
      continue;
    if (File == GeneralFile) {
      spillGeneralFile(*A, Info.RegisterBudget);
    } else {
      const SpillPlan Plan =
          planSpills(A->SSA, File, {A->SSA, Info.RegisterBudget}, A->Model,
                     A->Loops, /*Held=*/0, /*AvoidsMemory=*/false);
      explain(*A, File == PredicateFile ? "predicates" : "barriers", Plan,
              nullptr);
      SpillRewriter(A->SSA, File, nullptr).run(Plan);
    }
    Info.HasSpillCode = true;
    A.reset();
  }
  return Info.HasSpillCode;
}
