//===-- MyGPULocateVariables.cpp - Say where each variable is -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows each named word through moves and spills, for as long as any copy of
/// it lasts. That is often past its last use.
///
/// What holds on every path of the control-flow graph holds for each lane,
/// however the warp has split. Other lanes do not write its registers, and a
/// uniform register is written only where all lanes pass.
///
/// Needs:  finished code, with a VariableRecord and the allocator's DBG_PHIs.
/// Leaves: DBG_VALUEs that state all that is known, afresh in each block.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachineFunctionInfo.h"
#include "MyGPUMachinePass.h"
#include "MyGPUMustHold.h"
#include "MyGPUVariableRecord.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-locate-variables"

namespace {

/// A register of one word, or a spill slot.
using Place = Register;

/// Which places hold which of the record's names.
class Holdings {
public:
  ArrayRef<Place> getPlaces(unsigned Name) const {
    auto Found = PlacesOf.find(Name);
    return Found == PlacesOf.end() ? ArrayRef<Place>() : Found->second;
  }
  /// Any other place has an older value of \p Name.
  void define(unsigned Name, Place At) {
    for (Place Old : to_vector(getPlaces(Name)))
      remove(Name, Old);
    add(Name, At);
  }
  void copy(Place To, Place From) {
    const SmallVector<unsigned, 1> Names = NamesIn.lookup(From);
    clobber(To);
    for (unsigned Name : Names)
      add(Name, To);
  }
  void clobber(Place At) {
    for (unsigned Name : NamesIn.lookup(At))
      remove(Name, At);
  }
  void clobberIf(function_ref<bool(Place)> Test) {
    for (Place At : to_vector(NamesIn.keys()))
      if (Test(At))
        clobber(At);
  }
  bool intersect(const Holdings &Other);

private:
  void add(unsigned Name, Place At) {
    PlacesOf[Name].push_back(At);
    NamesIn[At].push_back(Name);
  }
  void remove(unsigned Name, Place At) {
    erase(NamesIn[At], Name);
    if (erase(PlacesOf[Name], At); PlacesOf[Name].empty())
      PlacesOf.erase(Name);
  }

  DenseMap<unsigned, SmallVector<Place, 2>> PlacesOf;
  DenseMap<Place, SmallVector<unsigned, 1>> NamesIn;
};

/// A binding, and where each of its named words is.
struct Location {
  unsigned Binding;
  SmallVector<Place, 1> Places = {};

  bool operator==(const Location &Other) const {
    return Binding == Other.Binding && Places == Other.Places;
  }
};

/// By piece.
using Locations = MapVector<unsigned, Location>;

class MyGPULocateVariables final : public MyGPUMachinePass {
public:
  static char ID;
  MyGPULocateVariables() : MyGPUMachinePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

private:
  bool run(MachineFunction &MF) override;
  void step(const MachineInstr &MI, Holdings &Held) const;
  const VariableRecord::Point *getPoint(const MachineInstr &MI) const;
  std::optional<unsigned> getWrite(const MachineInstr &MI) const {
    const VariableRecord::Point *Point = MI.mayStore() ? getPoint(MI) : nullptr;
    return Point && Point->IsWrite ? std::optional(Point->Writes)
                                   : std::nullopt;
  }
  std::optional<Location> locate(unsigned Binding, const Holdings &Held,
                                 const MachineFrameInfo &Frame) const;
  void emit(MachineInstr &Before, unsigned Piece, const Location *At) const;
  void describe(MachineBasicBlock &MBB, Holdings Held, Locations &Shown) const;

  const VariableRecord *Record = nullptr;
  /// The stores that selection has dropped or merged, by their numbers.
  DenseSet<unsigned> LostWrites;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPULocateVariables, "MyGPU locate variables")

bool Holdings::intersect(const Holdings &Other) {
  SmallVector<std::pair<unsigned, Place>> Lost;
  for (const auto &[Name, Places] : PlacesOf)
    for (Place At : Places)
      if (!is_contained(Other.getPlaces(Name), At))
        Lost.emplace_back(Name, At);
  for (auto [Name, At] : Lost)
    remove(Name, At);
  return !Lost.empty();
}

/// The allocator's slots each have one word.
static Place getSpillSlot(const MachineInstr &MI) {
  if (!MI.hasOneMemOperand())
    return {};
  const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
      MI.memoperands().front()->getPseudoValue());
  return Slot && MI.getMF()->getFrameInfo().isSpillSlotObjectIndex(
                     Slot->getFrameIndex())
             ? Register::index2StackSlot(Slot->getFrameIndex())
             : Place();
}

static const MachineOperand *getMovedSource(const MachineInstr &MI) {
  if (MI.getOpcode() == IMAD && MI.getOperand(1).isReg() &&
      MI.getOperand(1).getReg() == RZ)
    return &MI.getOperand(3);
  return is_contained({MOV, UMOV}, MI.getOpcode()) ? &MI.getOperand(1)
                                                   : nullptr;
}

void MyGPULocateVariables::step(const MachineInstr &MI, Holdings &Held) const {
  if (MI.isDebugPHI())
    return Held.define(MI.getOperand(1).getImm(), MI.getOperand(0).getReg());
  if (const Place Slot = getSpillSlot(MI))
    return MI.mayStore()
               ? Held.copy(Slot, MI.getOperand(getNamedOperandIdx(
                                                   MI.getOpcode(), OpName::b))
                                     .getReg())
               : Held.copy(MI.getOperand(0).getReg(), Slot);
  if (const MachineOperand *Source = getMovedSource(MI);
      Source && Source->isReg() && !TII->isPredicated(MI))
    return Held.copy(MI.getOperand(0).getReg(), Source->getReg());

  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isRegMask())
      Held.clobberIf(
          [&](Place At) { return At.isPhysical() && MO.clobbersPhysReg(At); });
    else if (MO.isReg() && MO.isDef())
      for (MCRegister Word : TRI->getWords(MO.getReg()))
        Held.clobber(Word);
  }
}

const VariableRecord::Point *
MyGPULocateVariables::getPoint(const MachineInstr &MI) const {
  auto Found = Record->Points.find(MI.getDebugLoc());
  return Found == Record->Points.end() ? nullptr : &Found->second;
}

std::optional<Location>
MyGPULocateVariables::locate(unsigned Binding, const Holdings &Held,
                             const MachineFrameInfo &Frame) const {
  auto IsInFrame = [&](int Object) {
    return !Frame.isDeadObjectIndex(Object) &&
           Frame.getStackID(Object) == TargetStackID::Default;
  };
  Location Found = {Binding};
  for (const VariableRecord::Word &Word : Record->Bindings[Binding].Words) {
    if (Word.Kind == Word.FrameAddress && !IsInFrame(Word.Number))
      return std::nullopt;
    if (Word.Kind != Word.Named)
      continue;
    // A slot in shared memory only serves to follow a value to its reloads.
    const ArrayRef<Place> Places = Held.getPlaces(Word.Number);
    const Place *At = find_if(Places, [&](Place Each) {
      return !Each.isStack() || IsInFrame(Each.stackSlotIndex());
    });
    if (At == Places.end())
      return std::nullopt;
    Found.Places.push_back(*At);
  }
  return Found;
}

/// Appends what pushes \p Word, which is at \p At if it is named.
static void pushWord(const MachineFunction &MF, VariableRecord::Word Word,
                     Place At, SmallVectorImpl<MachineOperand> &Operands,
                     SmallVectorImpl<uint64_t> &Operations) {
  if (Word.Kind == Word.Constant)
    return append_values(Operations, DW_OP_constu, Word.Number);
  if (Word.Kind == Word.InBank)
    return append_values(Operations, DW_OP_constu, BankSpace, DW_OP_constu,
                         Word.Number, DW_OP_xderef, DW_OP_constu, UINT32_MAX,
                         DW_OP_and);
  append_values(Operations, DW_OP_LLVM_arg, Operands.size());
  Register Base = At;
  if (!At.isPhysical())
    DIExpression::appendOffset(
        Operations,
        MF.getSubtarget()
            .getFrameLowering()
            ->getFrameIndexReference(
                MF, At.isStack() ? At.stackSlotIndex() : Word.Number, Base)
            .getFixed());
  if (At.isStack())
    append_values(Operations, DW_OP_deref_size, sizeof(uint32_t));
  Operands.push_back(MachineOperand::CreateReg(Base, /*isDef=*/false));
}

/// With no \p At, the piece becomes unknown.
void MyGPULocateVariables::emit(MachineInstr &Before, unsigned Piece,
                                const Location *At) const {
  SmallVector<MachineOperand, 2> Operands;
  SmallVector<uint64_t> Operations;
  if (At) {
    const VariableRecord::Binding &Bound = Record->Bindings[At->Binding];
    const Place *Next = At->Places.begin();
    auto Push = [&](VariableRecord::Word Word) {
      pushWord(*Before.getMF(), Word,
               Word.Kind == Word.Named ? *Next++ : Place(), Operands,
               Operations);
    };
    const bool IsPlain = Bound.Operations.empty();
    if (IsPlain)
      Push(Bound.Words.front());
    for (const DIExpression::ExprOperand &Op :
         make_range(DIExpression::expr_op_iterator(Bound.Operations.begin()),
                    DIExpression::expr_op_iterator(Bound.Operations.end())))
      if (Op.getOp() == DW_OP_LLVM_arg)
        Push(Bound.Words[Op.getArg(0)]);
      else
        Op.appendToVector(Operations);

    // LLVM takes an expression that ends in a load for a place in memory.
    if (IsPlain && !At->Places.empty() && At->Places.front().isStack())
      Operations.pop_back_n(2);
    if (Bound.IsInMemory ||
        (IsPlain && !At->Places.empty() && At->Places.front().isStack()))
      Operations.push_back(DW_OP_deref);
    else if (!IsPlain || At->Places.empty())
      Operations.push_back(DW_OP_stack_value);

    // It would take a constant of the entry block to last for the whole scope.
    if (Operands.empty() && Before.getParent()->isEntryBlock()) {
      Operands.push_back(MachineOperand::CreateReg(RZ, /*isDef=*/false));
      Operations.insert(Operations.end() - 1, DW_OP_plus);
      Operations.insert(Operations.begin(), {DW_OP_LLVM_arg, 0});
    }

    // It also needs an operand, so the first constant becomes one. For a bool
    // it would write that as 0 or 1, so there a zero is added.
    if (Operands.empty()) {
      if (Record->Pieces[Piece].Variable->getSizeInBits() == 8) {
        Operations.insert(Operations.end() - 1, DW_OP_plus);
        Operations.insert(Operations.begin(), {DW_OP_constu, 0});
      }
      Operands.push_back(MachineOperand::CreateImm(Operations[1]));
      Operations[0] = DW_OP_LLVM_arg;
      Operations[1] = 0;
    }
  } else {
    Operands.push_back(MachineOperand::CreateReg(Register(), /*isDef=*/false));
  }

  // With one operand that comes first, LLVM writes shorter DWARF.
  const bool IsList =
      At && (Operands.size() > 1 || Operations[0] != DW_OP_LLVM_arg);
  if (At && !IsList)
    Operations.erase(Operations.begin(), Operations.begin() + 2);
  const auto &[Variable, Fragment, Declared] = Record->Pieces[Piece];
  if (Fragment)
    append_values(Operations, DW_OP_LLVM_fragment, Fragment->OffsetInBits,
                  Fragment->SizeInBits);
  BuildMI(
      *Before.getParent(), Before, Declared,
      TII->get(IsList ? TargetOpcode::DBG_VALUE_LIST : TargetOpcode::DBG_VALUE),
      /*IsIndirect=*/false, Operands, Variable,
      DIExpression::get(Variable->getContext(), Operations));
}

/// \p Shown is what the block before ended with.
void MyGPULocateVariables::describe(MachineBasicBlock &MBB, Holdings Held,
                                    Locations &Shown) const {
  // Memory is as the source has it where no write has moved past.
  SmallVector<unsigned> FirstOfRest = {UINT_MAX};
  for (const MachineInstr &MI : reverse(MBB))
    if (std::optional<unsigned> Write = getWrite(MI))
      FirstOfRest.push_back(std::min(FirstOfRest.back(), *Write));
  unsigned Written = 0;

  // As in the line table, code with no location goes with the code before.
  const VariableRecord::Point *Point = nullptr;
  bool IsFirst = true, HasFrame = true, HasEnded = false;
  for (MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction() || HasEnded) {
      step(MI, Held);
      continue;
    }
    if (MI.getDebugLoc())
      Point = getPoint(MI);
    HasFrame &= !MI.getFlag(MachineInstr::FrameDestroy);
    Locations Now;
    if (Point && HasFrame) {
      const bool IsInOrder =
          (Point->FollowsWrite ? Written == Point->Writes
                               : Written <= Point->Writes) &&
          Point->Writes <= FirstOfRest.back() &&
          !LostWrites.contains(Point->Writes) &&
          !(Point->Writes && LostWrites.contains(Point->Writes - 1));
      for (unsigned Binding : Record->States[Point->State])
        if (IsInOrder || !Record->Bindings[Binding].IsInMemory)
          if (auto At = locate(Binding, Held, MI.getMF()->getFrameInfo()))
            Now[Record->Bindings[Binding].Piece] = std::move(*At);
    }
    for (unsigned Piece : Shown.keys())
      if (!Now.contains(Piece))
        emit(MI, Piece, nullptr);
    for (const auto &[Piece, At] : Now)
      if (auto *Old = Shown.find(Piece);
          IsFirst || Old == Shown.end() || !(Old->second == At))
        emit(MI, Piece, &At);
    Shown = std::move(Now);
    IsFirst = false;
    HasEnded = MI.isTerminator();

    step(MI, Held);
    if (std::optional<unsigned> Write = getWrite(MI)) {
      Written = std::max(Written, *Write + 1);
      FirstOfRest.pop_back();
    }
  }
}

bool MyGPULocateVariables::run(MachineFunction &MF) {
  Record = MF.getInfo<MyGPUMachineFunctionInfo>()->Variables.get();
  if (!Record)
    return false;
  std::vector<Holdings> AtStart = findWhatMustHold<Holdings>(
      MF, [&](MachineBasicBlock &MBB, Holdings &Held) {
        for (const MachineInstr &MI : MBB)
          step(MI, Held);
      });
  LostWrites.clear();
  for (const VariableRecord::Point &Point : Record->Points.values())
    if (Point.IsWrite)
      LostWrites.insert(Point.Writes);
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (std::optional<unsigned> Write = getWrite(MI))
        LostWrites.erase(*Write);

  // LLVM takes a parameter's first location to hold from the function's start.
  Locations Shown;
  for (auto [Number, Piece] : enumerate(Record->Pieces))
    if (Piece.Variable->isParameter() && !Piece.Declared->getInlinedAt())
      Shown[Number] = {};
  for (MachineBasicBlock &MBB : MF) {
    describe(MBB, std::move(AtStart[MBB.getNumber()]), Shown);
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isDebugPHI())
        MI.eraseFromParent();
      else if (getPoint(MI))
        MI.setDebugLoc(MDNode::replaceWithUniqued(MI.getDebugLoc()->clone()));
    }
  }
  MF.getInfo<MyGPUMachineFunctionInfo>()->Variables.reset();
  return true;
}
