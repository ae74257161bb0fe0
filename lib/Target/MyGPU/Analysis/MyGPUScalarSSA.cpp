//===-- MyGPUScalarSSA.cpp - A function as words of SSA -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUScalarSSA.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;
using namespace llvm::MyGPU;

const TargetRegisterClass &MyGPU::getClass(RegisterFile File, unsigned Words) {
  static const PerFile<std::array<const TargetRegisterClass *, 3>> Classes = {
      {{&PredRegClass},
       {&BarrierRegClass},
       {&GPR32RegClass, &GPR64RegClass, &GPR128RegClass},
       {&UGPR32RegClass, &UGPR64RegClass}}};
  return *Classes[File][Log2_32(Words)];
}

namespace {

class ScalarSSABuilder {
public:
  explicit ScalarSSABuilder(ScalarSSA &SSA)
      : SSA(SSA), MRI(SSA.MF.getRegInfo()),
        TRI(*SSA.MF.getSubtarget<MyGPUSubtarget>().getRegisterInfo()) {}

  void run();

private:
  using Words = SmallVector<ValueID, 4>;

  std::optional<RegisterFile> getFile(const MachineOperand &MO) const;
  Words read(const MachineOperand &MO);
  Words define(const MachineOperand &MO);
  void name(const MachineOperand &Def, unsigned First, ArrayRef<ValueID> Some);
  bool addNames(const MachineInstr &MI);
  void addOperand(ScalarSSA::Instr &I, const MachineOperand &MO);
  void addBlock(ScalarSSA::Block &B);
  void addPhiInputs(ScalarSSA::Block &B);
  void removeDeadCode();
  void findUsers();
  void findLiveness();

  ScalarSSA &SSA;
  const MachineRegisterInfo &MRI;
  const MyGPURegisterInfo &TRI;
  /// What each physical register holds, in the current block.
  DenseMap<MCRegister, ValueID> Physical;
  DenseMap<const MachineBasicBlock *, unsigned> BlockIndices;
};

} // namespace

/// Empty for anything but a register that the allocator hands out.
std::optional<RegisterFile>
ScalarSSABuilder::getFile(const MachineOperand &MO) const {
  Register Reg = MO.isReg() ? MO.getReg() : Register();
  if (!Reg || (Reg.isPhysical() && MRI.isReserved(Reg)))
    return std::nullopt;
  MCRegister Sample =
      Reg.isVirtual() ? MRI.getRegClass(Reg)->getRegister(0) : Reg.asMCReg();
  if (MCRegister First = TRI.getSubReg(Sample, sub0))
    Sample = First;
  return *find_if(RegisterFiles, [&](RegisterFile File) {
    return getClass(File).contains(Sample);
  });
}

ScalarSSABuilder::Words ScalarSSABuilder::read(const MachineOperand &MO) {
  if (MO.isUndef())
    return Words(TRI.countWords(MO), Undefined);
  if (MO.getReg().isVirtual())
    return Words(
        ArrayRef(SSA.Names[MO.getReg().virtRegIndex()])
            .slice(TRI.getFirstWord(MO.getSubReg()), TRI.countWords(MO)));
  Words Result;
  for (MCRegister Word : TRI.getWords(MO.getReg())) {
    auto [Known, IsNew] = Physical.try_emplace(Word, Undefined);
    if (IsNew && MO.getParent()->getParent()->isEntryBlock()) {
      Known->second = SSA.Values.size();
      SSA.Values.push_back({{}, 0, *getFile(MO), 0});
      SSA.Instrs.front().Defs.push_back(
          {*getFile(MO), 0, {Known->second}, getRegisterIndex(TRI, Word)});
    }
    Result.push_back(Known->second);
  }
  return Result;
}

void ScalarSSABuilder::name(const MachineOperand &Def, unsigned First,
                            ArrayRef<ValueID> Some) {
  if (Def.getReg().isPhysical()) {
    for (auto [Word, V] : zip(TRI.getWords(Def.getReg()), Some))
      Physical[Word] = V;
    return;
  }
  for (auto [Word, V] : enumerate(Some)) {
    SSA.Names[Def.getReg().virtRegIndex()][First + Word] = V;
    if (V == Undefined || SSA.Values[V].Reg)
      continue;
    SSA.Values[V].Reg = Def.getReg();
    if (TRI.countWords(Def) != 1)
      SSA.Values[V].SubReg = MyGPURegisterInfo::getSubRegForWords(First + Word);
  }
}

ScalarSSABuilder::Words ScalarSSABuilder::define(const MachineOperand &MO) {
  Words Result;
  while (Result.size() != TRI.countWords(MO)) {
    Result.push_back(SSA.Values.size());
    SSA.Values.push_back(
        {{}, 0, *getFile(MO), unsigned(SSA.Instrs.size() - 1)});
  }
  name(MO, 0, Result);
  return Result;
}

/// Returns whether \p MI does no more than give names.
bool ScalarSSABuilder::addNames(const MachineInstr &MI) {
  if (MI.isImplicitDef()) {
    name(MI.getOperand(0), 0, Words(MaxTupleWords, Undefined));
    return true;
  }
  if (!MI.isCopy() && !MI.isRegSequence() && !MI.isInsertSubreg())
    return false;
  const MachineOperand &Def = MI.getOperand(0);
  if (MI.isCopy() &&
      (!getFile(Def) || getFile(Def) != getFile(MI.getOperand(1))))
    return false;
  for (const MachineOperand &Use : MI.explicit_uses()) {
    if (!Use.isReg())
      continue;
    const MachineOperand *Place = std::next(&Use);
    bool IsPart = Place != MI.operands_end() && Place->isImm();
    name(Def, IsPart ? TRI.getFirstWord(Place->getImm()) : 0, read(Use));
  }
  return true;
}

void ScalarSSABuilder::addOperand(ScalarSSA::Instr &I,
                                  const MachineOperand &MO) {
  std::optional<RegisterFile> File = getFile(MO);
  if (!File)
    return;
  ScalarSSA::Operand Op = {*File, MO.getOperandNo(),
                           MO.isDef() ? define(MO) : read(MO)};
  Op.IsEarlyClobber = MO.isEarlyClobber();
  auto &List = MO.isDef() ? I.Defs : I.Uses;
  if (MO.getReg().isVirtual()) {
    List.push_back(std::move(Op));
    return;
  }
  Op.Fixed = getRegisterIndex(TRI, MO.getReg());
  for (ValueID V : Words(Op.Words)) {
    Op.Words = {V};
    List.push_back(Op);
    ++*Op.Fixed;
  }
}

void ScalarSSABuilder::addBlock(ScalarSSA::Block &B) {
  const unsigned Index = &B - SSA.Blocks.data();
  Physical.clear();
  SSA.Instrs.push_back({nullptr, Index});
  for (MachineInstr &MI : *B.MBB) {
    if (MI.isPHI())
      for (ValueID V : define(MI.getOperand(0)))
        B.Phis.push_back({V, SmallVector<ValueID, 2>(B.Preds.size())});
    if (MI.isPHI() || MI.isDebugOrPseudoInstr() || addNames(MI))
      continue;
    ScalarSSA::Instr &I = SSA.Instrs.emplace_back(ScalarSSA::Instr{&MI, Index});
    for (const MachineOperand &MO : MI.operands()) {
      if (MO.isRegMask())
        I.Preserved = MO.getRegMask();
      else if (MO.isReg() && MO.isUse())
        addOperand(I, MO);
    }
    for (const MachineOperand &MO : MI.all_defs())
      addOperand(I, MO);
    for (ScalarSSA::Operand &Use : I.Uses) {
      unsigned Tied;
      if (Use.Fixed || !MI.isRegTiedToDefOperand(Use.Index, &Tied))
        continue;
      auto *Def = find_if(I.Defs, [&](auto &Op) { return Op.Index == Tied; });
      Def->IsTied = true;
      Use.TiedTo = Def - I.Defs.begin();
    }
  }
}

void ScalarSSABuilder::addPhiInputs(ScalarSSA::Block &B) {
  auto First = B.Phis.begin();
  for (const MachineInstr &MI : B.MBB->phis()) {
    for (unsigned I = 1; I != MI.getNumOperands(); I += 2) {
      unsigned Pred =
          B.getPredIndex(BlockIndices.at(MI.getOperand(I + 1).getMBB()));
      for (auto [Word, V] : enumerate(read(MI.getOperand(I))))
        First[Word].Inputs[Pred] = V;
    }
    First += TRI.countWords(MI.getOperand(0));
  }
}

void ScalarSSABuilder::removeDeadCode() {
  DenseMap<ValueID, const ScalarSSA::Phi *> Phis;
  for (const ScalarSSA::Block &B : SSA.Blocks)
    for (const ScalarSSA::Phi &Phi : B.Phis)
      Phis[Phi.Result] = &Phi;

  BitVector Needed(SSA.Instrs.size());
  SmallVector<ValueID> Work;
  auto Need = [&](unsigned Index) {
    if (!Needed[Index])
      for (const ScalarSSA::Operand &Use : SSA.Instrs[Index].Uses)
        Work.append(Use.Words);
    Needed.set(Index);
  };
  for (auto [Index, I] : enumerate(SSA.Instrs))
    if (!I.MI || I.MI->isInlineAsm() || I.MI->isConvergent() ||
        I.Defs.size() != range_size(I.MI->all_defs()) ||
        !I.MI->wouldBeTriviallyDead())
      Need(Index);
  while (!Work.empty()) {
    ValueID V = Work.pop_back_val();
    if (V == Undefined || !std::exchange(SSA.Values[V].IsDead, false))
      continue;
    Need(SSA.Values[V].Def);
    if (const ScalarSSA::Phi *Phi = Phis.lookup(V))
      Work.append(Phi->Inputs);
  }

  for (ScalarSSA::Block &B : SSA.Blocks)
    erase_if(B.Phis, [&](auto &Phi) { return SSA.Values[Phi.Result].IsDead; });
  erase_if(SSA.Instrs,
           [&](auto &I) { return !Needed[&I - SSA.Instrs.data()]; });
}

void ScalarSSABuilder::findUsers() {
  for (auto [Index, I] : enumerate(SSA.Instrs)) {
    ScalarSSA::Block &B = SSA.Blocks[I.Block];
    B.End = Index + 1;
    if (I.MI) {
      SSA.InstrIndices[I.MI] = Index;
    } else {
      B.Begin = Index;
      for (const ScalarSSA::Phi &Phi : B.Phis)
        SSA.Values[Phi.Result].Def = Index;
    }
    for (const ScalarSSA::Operand &Def : I.Defs)
      for (ValueID V : Def.Words)
        SSA.Values[V].Def = Index;
    for (const ScalarSSA::Operand &Use : I.Uses) {
      for (ValueID V : Use.Words) {
        if (V == Undefined || is_contained(I.Reads, V))
          continue;
        I.Reads.push_back(V);
        SSA.Values[V].Users.push_back(Index);
      }
    }
    I.Touches.fill(I.Preserved);
    for (const auto &Op : concat<ScalarSSA::Operand>(I.Uses, I.Defs))
      I.Touches[Op.File] = true;
    I.IsUnconstrained =
        !I.Preserved &&
        all_of(concat<ScalarSSA::Operand>(I.Uses, I.Defs), [](auto &Op) {
          return Op.Words.size() == 1 && Op.Words[0] != Undefined &&
                 !Op.Fixed && !Op.TiedTo && !Op.IsEarlyClobber;
        });
  }
}

void ScalarSSABuilder::findLiveness() {
  std::vector<SmallVector<unsigned, 1>> LeavesForPhi(SSA.Values.size());
  for (const ScalarSSA::Block &B : SSA.Blocks)
    for (const ScalarSSA::Phi &Phi : B.Phis)
      for (auto [Pred, V] : zip_equal(B.Preds, Phi.Inputs))
        if (V != Undefined)
          LeavesForPhi[V].push_back(Pred);

  // Values come in rising order, so a set has one only if that is its last.
  auto Insert = [](std::vector<ValueID> &Set, ValueID V) {
    bool IsNew = Set.empty() || Set.back() != V;
    if (IsNew)
      Set.push_back(V);
    return IsNew;
  };
  for (ValueID V : seq<ValueID>(SSA.Values.size())) {
    const ScalarSSA::Value &Info = SSA.Values[V];
    SmallVector<unsigned, 1> &Leaves = LeavesForPhi[V];
    auto Enter = [&](unsigned Block) {
      if (Block != SSA.Instrs[Info.Def].Block &&
          Insert(SSA.Blocks[Block].LiveIn, V))
        Leaves.append(SSA.Blocks[Block].Preds);
    };
    for (unsigned User : Info.Users)
      Enter(SSA.Instrs[User].Block);
    while (!Leaves.empty())
      if (unsigned Block = Leaves.pop_back_val();
          Insert(SSA.Blocks[Block].LiveOut, V))
        Enter(Block);
    for (unsigned User : Info.Users)
      if (!SSA.isLiveAfter(V, User))
        SSA.Instrs[User].Kills.push_back(V);
  }
}

void ScalarSSABuilder::run() {
  size_t Size = 0;
  for (MachineBasicBlock *MBB : ReversePostOrderTraversal(&SSA.MF)) {
    BlockIndices[MBB] = SSA.Blocks.size();
    SSA.Blocks.push_back({MBB});
    Size += MBB->size() + 1;
  }
  SSA.Instrs.reserve(Size);
  for (auto [Index, B] : enumerate(SSA.Blocks)) {
    for (const MachineBasicBlock *Next : B.MBB->successors()) {
      B.Succs.push_back(BlockIndices.at(Next));
      SSA.Blocks[B.Succs.back()].Preds.push_back(Index);
    }
  }
  for (ScalarSSA::Block &B : SSA.Blocks)
    addBlock(B);
  for (ScalarSSA::Block &B : SSA.Blocks)
    addPhiInputs(B);
  removeDeadCode();
  findUsers();
  findLiveness();
}

ScalarSSA::ScalarSSA(MachineFunction &MF)
    : MF(MF), Names(MF.getRegInfo().getNumVirtRegs(),
                    {Undefined, Undefined, Undefined, Undefined}) {
  ScalarSSABuilder(*this).run();
}

bool ScalarSSA::isLiveAfter(ValueID V, unsigned Index) const {
  const Block &B = Blocks[Instrs[Index].Block];
  // Reverse post-order puts a definition before all that it dominates.
  if (Values[V].IsDead || Values[V].Def > Index)
    return false;
  const unsigned *Next = upper_bound(Values[V].Users, Index);
  return (Next != Values[V].Users.end() && *Next < B.End) ||
         binary_search(B.LiveOut, V);
}

const ScalarSSA::Operand *ScalarSSA::findUse(const Instr &I,
                                             const MachineOperand *MO) {
  const Operand *Use = find_if(I.Uses, [&](const Operand &Op) {
    return &I.MI->getOperand(Op.Index) == MO;
  });
  return Use == I.Uses.end() ? nullptr : Use;
}
