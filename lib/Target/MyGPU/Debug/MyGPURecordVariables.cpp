//===-- MyGPURecordVariables.cpp - Take variables out of the code ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  SSA form, in the order of the source.
/// Leaves: no DBG_VALUE, but a VariableRecord. At -O0 nothing is scheduled, so
///         LLVM follows the values instead. The baseline's passes would reorder
///         them, so there they are dropped.
///
//===----------------------------------------------------------------------===//

#include "MyGPUBindings.h"
#include "MyGPUDebugPasses.h"
#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUMustHold.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-record-variables"

namespace {

/// The binding of each piece that has one.
struct Bound : DenseMap<unsigned, unsigned> {
  bool intersect(const Bound &Other) {
    const unsigned Before = size();
    for (auto Entry = begin(); Entry != end();)
      if (auto This = Entry++;
          Other.lookup_or(This->first, UINT_MAX) != This->second)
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

  struct Assignment {
    unsigned Piece;
    SmallVector<unsigned, 2> Bindings;
  };

  void assign(const MachineInstr &MI, Bound &Now) const;
  unsigned addState(const DILocation *Place, const Bound &Now);

  MachineFunction &MF;
  VariableRecord &Record;
  DenseMap<const MachineInstr *, Assignment> Assignments;
  /// The variables that have one place in the frame throughout.
  Bound AtEntry;
  DenseMap<Instance, SmallVector<unsigned, 2>> PiecesOf, PiecesIn;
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
    : MF(MF), Record(Record) {
  BindingReader Reader(MF, Record);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        Assignments[&MI] = {Reader.getPiece(MI), Reader.read(MI)};
  for (const auto &Object : std::exchange(MF.getVariableDbgInfo(), {}))
    if (std::optional<unsigned> Binding = Reader.read(Object))
      AtEntry[Record.Bindings[*Binding].Piece] = *Binding;
  for (auto [Number, Piece] : enumerate(Record.Pieces)) {
    const DILocation *Call = Piece.Declared->getInlinedAt();
    PiecesOf[{Piece.Variable, Call}].push_back(Number);
    PiecesIn[{Piece.Variable->getScope()->getNonLexicalBlockFileScope(), Call}]
        .push_back(Number);
  }
}

void Recorder::assign(const MachineInstr &MI, Bound &Now) const {
  const Assignment &Made = Assignments.at(&MI);
  const VariableRecord::Piece &Whole = Record.Pieces[Made.Piece];
  for (unsigned Number :
       PiecesOf.at({Whole.Variable, Whole.Declared->getInlinedAt()}))
    if (const auto &Other = Record.Pieces[Number].Fragment;
        !Other || !Whole.Fragment ||
        DIExpression::fragmentsOverlap(*Other, *Whole.Fragment))
      Now.erase(Number);
  for (unsigned Binding : Made.Bindings)
    Now[Record.Bindings[Binding].Piece] = Binding;
}

unsigned Recorder::addState(const DILocation *Place, const Bound &Now) {
  SmallVector<unsigned, 0> &State = Record.States.emplace_back();
  for (; Place; Place = Place->getInlinedAt())
    for (const DIScope *Scope = Place->getScope();
         isa_and_present<DILocalScope>(Scope);
         Scope = isa<DISubprogram>(Scope) ? nullptr : Scope->getScope())
      for (unsigned Piece : PiecesIn.lookup({Scope, Place->getInlinedAt()}))
        if (auto Binding = Now.find(Piece); Binding != Now.end())
          State.push_back(Binding->second);
  return Record.States.size() - 1;
}

static bool mayWriteVariable(const MachineInstr &MI) {
  return MI.mayStore() &&
         (MI.memoperands_empty() ||
          any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
            return Access->getPseudoValue() ||
                   Access->getAddrSpace() == GenericSpace ||
                   Access->getAddrSpace() == PrivateSpace;
          }));
}

void Recorder::run() {
  std::vector<Bound> AtStart = findWhatMustHold<Bound>(
      MF, AtEntry, [&](MachineBasicBlock &MBB, Bound &Now) {
        for (const MachineInstr &MI : MBB)
          if (MI.isDebugValue())
            assign(MI, Now);
      });

  DISubprogram *Function = MF.getFunction().getSubprogram();
  unsigned Writes = 0;
  for (MachineBasicBlock &MBB : MF) {
    Bound Now = std::move(AtStart[MBB.getNumber()]);
    DenseMap<Instance, unsigned> States;
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isDebugValue()) {
        assign(MI, Now);
        States.clear();
        MI.eraseFromParent();
        continue;
      }
      const bool IsWrite = mayWriteVariable(MI);
      const DILocation *Place = MI.getDebugLoc();
      if (!Place && IsWrite)
        Place = DILocation::get(Function->getContext(), 0, 0, Function);
      if (!Place || MI.isMetaInstruction())
        continue;
      auto [State, IsNew] =
          States.try_emplace({Place->getScope(), Place->getInlinedAt()});
      if (IsNew)
        State->second = addState(Place, Now);
      const DILocation *Key = MDNode::replaceWithDistinct(Place->clone());
      Record.Points[Key] = {Place, State->second, Writes, IsWrite};
      MI.setDebugLoc(Key);
      Writes += IsWrite;
    }
  }
}

bool MyGPURecordVariables::run(MachineFunction &MF) {
  if (!MF.getFunction().getSubprogram())
    return false;
  SmallVector<MachineInstr *> Values;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (MI.isDebugValue())
        Values.push_back(&MI);
  if (Values.empty() && MF.getVariableDbgInfo().empty())
    return false;

  if (ST->isTuned()) {
    auto &Record = MF.getInfo<MyGPUMachineFunctionInfo>()->Variables;
    Record = std::make_shared<VariableRecord>();
    Recorder(MF, *Record).run();
    return true;
  }
  // LLVM would look for a spilled predicate on the stack.
  auto IsPredicate = [&](const MachineOperand &MO) {
    return MO.isReg() && MO.getReg().isVirtual() &&
           MyGPURegisterInfo::spillsToRegisters(MRI->getRegClass(MO.getReg()));
  };
  const bool IsBaseline = MF.getTarget().getOptLevel() != CodeGenOptLevel::None;
  if (IsBaseline)
    MF.getVariableDbgInfo().clear();
  for (MachineInstr *MI : Values)
    if (IsBaseline || any_of(MI->debug_operands(), IsPredicate))
      MI->setDebugValueUndef();
  return true;
}
