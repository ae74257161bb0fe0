//===-- MyGPURecordVariables.cpp - Take variables out of the code ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The IR says which assignments hold at each instruction. A DBG_VALUE only
/// says what an assignment's value has become: selection and later passes are
/// careless of where they leave it.
///
/// Needs:  SSA form, and the distinct locations of prepareDebugValues.
/// Leaves: no DBG_VALUE, but a VariableRecord. At -O0 nothing moves, so LLVM
///         follows the values instead. The baseline keeps no variables.
///
//===----------------------------------------------------------------------===//

#include "MyGPUBindings.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUMustHold.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-record-variables"

namespace {

/// For each fragment of a variable, the location of its last assignment.
struct Assigned : DenseMap<unsigned, const DILocation *> {
  bool intersect(const Assigned &Other) {
    const unsigned Before = size();
    for (auto Entry = begin(); Entry != end();)
      if (auto This = Entry++; Other.lookup(This->first) != This->second)
        erase(This);
    return size() != Before;
  }
};

class Recorder {
public:
  Recorder(MachineFunction &MF, VariableRecord &Record);
  void run();

private:
  /// A variable or a scope, and the call that it was inlined through.
  using Instance = std::pair<const DINode *, const DILocation *>;

  void findSpeculated();
  void assign(const Instruction &I, Assigned &Now) const;
  void assign(const BasicBlock &Block, Assigned &Now) const {
    for (const Instruction &I : Block)
      assign(I, Now);
  }
  unsigned addState(const DILocation *Place, const Assigned &Now,
                    const Assigned &Otherwise);

  MachineFunction &MF;
  Function &F;
  VariableRecord &Record;
  DenseMap<const DILocation *, SmallVector<unsigned, 2>> Bindings;
  std::vector<DebugVariable> Fragments;
  BitVector IsReassigned;
  DenseMap<DebugVariable, unsigned> Numbers;
  DenseMap<Instance, SmallVector<unsigned, 2>> FragmentsOf, FragmentsIn;
  /// For a block whose code has left the branch that chose it, that branch's.
  DenseMap<const BasicBlock *, const BasicBlock *> Speculated;
};

class MyGPURecordVariables final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPURecordVariables() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPURecordVariables, "MyGPU record variables")

Recorder::Recorder(MachineFunction &MF, VariableRecord &Record)
    : MF(MF), F(MF.getFunction()), Record(Record) {
  BindingReader Reader(MF, Record);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        for (unsigned Binding : Reader.read(MI))
          if (auto &Known = Bindings[MI.getDebugLoc()];
              !is_contained(Known, Binding))
            Known.push_back(Binding);

  for (const Instruction &I : instructions(F)) {
    for (const DbgVariableRecord &Made : filterDbgVars(I.getDbgRecordRange())) {
      const DebugVariable Part(&Made);
      if (auto [Known, IsNew] = Numbers.try_emplace(Part, Fragments.size());
          !IsNew) {
        IsReassigned.set(Known->second);
        continue;
      }
      IsReassigned.push_back(false);
      const DILocalVariable *Variable = Part.getVariable();
      FragmentsOf[{Variable, Part.getInlinedAt()}].push_back(Fragments.size());
      FragmentsIn[{Variable->getScope()->getNonLexicalBlockFileScope(),
                   Part.getInlinedAt()}]
          .push_back(Fragments.size());
      Fragments.push_back(Part);
    }
  }
}

/// Once a branch has become guards, all lanes pass through both of its arms.
void Recorder::findSpeculated() {
  DenseMap<const DILocation *, const BasicBlock *> Homes;
  for (const Instruction &I : instructions(F))
    if (I.getDebugLoc())
      Homes[I.getDebugLoc()] = I.getParent();
  const DominatorTree Before(F);
  const PostDominatorTree After(F);
  for (const MachineBasicBlock &MBB : MF) {
    const BasicBlock *Here = MBB.getBasicBlock();
    for (const MachineInstr &MI : MBB) {
      const BasicBlock *Home = Homes.lookup(MI.getDebugLoc()), *Sure = Home;
      if (!Here || !Home || !Before.isReachableFromEntry(Home) ||
          !Before.properlyDominates(Here, Home))
        continue;
      while (!After.dominates(Sure, Here))
        Sure = Before[Sure]->getIDom()->getBlock();
      if (Sure != Home)
        Speculated[Home] = Sure;
    }
  }
}

/// Makes the assignments that stand before \p I.
void Recorder::assign(const Instruction &I, Assigned &Now) const {
  for (const DbgVariableRecord &Made : filterDbgVars(I.getDbgRecordRange())) {
    const DebugVariable Part(&Made);
    for (unsigned Other :
         FragmentsOf.at({Part.getVariable(), Part.getInlinedAt()}))
      if (DIExpression::fragmentsOverlap(
              Fragments[Other].getFragmentOrDefault(),
              Part.getFragmentOrDefault()))
        Now.erase(Other);
    if (!Made.isKillLocation() && Bindings.contains(Made.getDebugLoc()))
      Now[Numbers.at(Part)] = Made.getDebugLoc();
  }
}

/// \p Otherwise holds for the lanes that do not belong at \p Place.
unsigned Recorder::addState(const DILocation *Place, const Assigned &Now,
                            const Assigned &Otherwise) {
  SmallVector<unsigned, 0> &State = Record.States.emplace_back();
  // It has been merged from several places, with different assignments before.
  const bool IsNowhere = Place->getLine() == 0;
  for (; Place; Place = Place->getInlinedAt())
    for (const DIScope *Scope = Place->getScope();
         isa_and_present<DILocalScope>(Scope);
         Scope = isa<DISubprogram>(Scope) ? nullptr : Scope->getScope())
      for (unsigned Part : FragmentsIn.lookup({Scope, Place->getInlinedAt()}))
        if (const DILocation *Made = Now.lookup(Part);
            Made && Made == Otherwise.lookup(Part) &&
            !(IsNowhere && IsReassigned[Part]))
          State.append(Bindings.at(Made));
  return Record.States.size() - 1;
}

static bool mayWriteVariable(const Instruction &I) {
  const auto *Store = dyn_cast<StoreInst>(&I);
  return Store && (Store->getPointerAddressSpace() == GenericSpace ||
                   Store->getPointerAddressSpace() == PrivateSpace);
}

void Recorder::run() {
  findSpeculated();
  const std::vector<Assigned> AtStart = findWhatMustHold<Assigned>(
      F, [&](const BasicBlock &Block, Assigned &Now) { assign(Block, Now); });

  unsigned Writes = 0;
  for (const BasicBlock &Block : F) {
    const unsigned WritesBefore = Writes;
    Assigned Now = AtStart[Block.getNumber()], AtBranch;
    const BasicBlock *Branch = Speculated.lookup(&Block);
    if (Branch)
      assign(*Branch, AtBranch = AtStart[Branch->getNumber()]);
    DenseMap<std::pair<Instance, unsigned>, unsigned> States;
    for (const Instruction &I : Block) {
      assign(I, Now);
      if (I.hasDbgRecords())
        States.clear();
      const DILocation *Place = I.getDebugLoc();
      if (!Place)
        continue;
      auto [State, IsNew] = States.try_emplace(
          {{Place->getScope(), Place->getInlinedAt()}, Place->getLine() == 0});
      if (IsNew)
        State->second = addState(Place, Now, Branch ? AtBranch : Now);
      Record.Points[Place] = {State->second, Writes, mayWriteVariable(I),
                              Writes != WritesBefore};
      Writes += mayWriteVariable(I);
    }
  }
}

bool MyGPURecordVariables::run(MachineFunction &MF) {
  if (!hasVariables(MF.getFunction()))
    return false;
  if (ST->isTuned()) {
    auto &Record = MF.getInfo<MyGPUMachineFunctionInfo>()->Variables;
    Record = std::make_shared<VariableRecord>();
    Recorder(MF, *Record).run();
  }

  // LLVM would look for a spilled predicate on the stack.
  auto IsPredicate = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() &&
           MyGPURegisterInfo::spillsToRegisters(MRI->getRegClass(MO.getReg()));
  };
  const bool IsOptimized =
      MF.getTarget().getOptLevel() != CodeGenOptLevel::None;
  if (IsOptimized)
    MF.getVariableDbgInfo().clear();
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isDebugValue() && IsOptimized)
        MI.eraseFromParent();
      else if (MI.isDebugValue() && any_of(MI.debug_operands(), IsPredicate))
        MI.setDebugValueUndef();
    }
  }
  return true;
}
