//===-- MyGPUValueTrace.cpp - Where each operand comes from ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUValueTrace.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include <map>

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

using Value = ValueTrace::Value;
using ValueID = ValueTrace::ValueID;

/// A physical register of one word stands for itself. The words of virtual
/// registers and of spill slots lie above those.
using Location = uint64_t;
constexpr Location VirtualWord = 1ULL << 62, SlotWord = 1ULL << 61;

class Tracer {
public:
  Tracer(ValueTrace &Trace, const MachineFunction &MF,
         function_ref<bool(const MachineInstr &)> IsOriginal,
         const LiveIntervals *LIS)
      : Trace(Trace), MF(MF), ST(MF.getSubtarget<MyGPUSubtarget>()),
        TRI(*ST.getRegisterInfo()), IsOriginal(IsOriginal), LIS(LIS) {}

  void run();

private:
  using Values = SmallVector<ValueID, 4>;

  bool traceMove(const MachineInstr &MI);
  bool traceSpill(const MachineInstr &MI);
  void traceStep(const MachineInstr &MI);
  void traceReads(ValueTrace::Step &S);
  Values getMoved(const MachineInstr &MI);
  Values getConstants(const MachineInstr &MI);
  Values getSwapped(const MachineInstr &MI);
  bool keepsOldValue(const MachineInstr &MI, Location Loc) const;

  SmallVector<Location, 4> getLocations(Register Reg, unsigned SubReg) const;
  SmallVector<Location, 4> getLocations(const MachineOperand &MO) const {
    return getLocations(MO.getReg(), MO.getSubReg());
  }
  Values read(const MachineOperand &MO);
  ValueID read(const MachineBasicBlock &MBB, Location Loc);
  ValueID read(const MachineOperand &MO, Location Loc);
  ValueID readAtEnd(const MachineBasicBlock &MBB, Location Loc);
  bool isLive(Location Loc, SlotIndex At) const;
  void write(const MachineOperand &MO, ArrayRef<ValueID> Words);
  ValueID create(Value V);
  ValueID getLeaf(Value::Kinds Kind, int64_t Number = 0, uintptr_t Detail = 0);
  ValueID getImmediate(uint64_t Bits) {
    return getLeaf(Value::Immediate, Lo_32(Bits));
  }

  ValueTrace &Trace;
  const MachineFunction &MF;
  const MyGPUSubtarget &ST;
  const MyGPURegisterInfo &TRI;
  function_ref<bool(const MachineInstr &)> IsOriginal;
  const LiveIntervals *LIS;

  const MachineBasicBlock *Current = nullptr;
  /// What each location holds, as far into each block as the trace has come.
  DenseMap<std::pair<const MachineBasicBlock *, Location>, ValueID> Held;
  std::map<std::tuple<Value::Kinds, int64_t, uintptr_t>, ValueID> Leaves;
  DenseMap<ValueID, std::array<ValueID, 2>> Mixtures;
};

} // namespace

ValueID Tracer::create(Value V) {
  Trace.Values.push_back(std::move(V));
  return Trace.Values.size() - 1;
}

ValueID Tracer::getLeaf(Value::Kinds Kind, int64_t Number, uintptr_t Detail) {
  auto [Leaf, IsNew] = Leaves.try_emplace({Kind, Number, Detail});
  if (IsNew)
    Leaf->second = create({Kind, Number, Detail});
  return Leaf->second;
}

SmallVector<Location, 4> Tracer::getLocations(Register Reg,
                                              unsigned SubReg) const {
  SmallVector<Location, 4> Words;
  if (!Reg.isVirtual()) {
    for (MCRegister Word : TRI.getWords(Reg))
      Words.push_back(Word.id());
    return Words;
  }
  unsigned Bits = SubReg ? TRI.getSubRegIdxSize(SubReg)
                         : TRI.getRegSizeInBits(Reg, MF.getRegInfo());
  for (unsigned I = 0; I != Bits / 32; ++I)
    Words.push_back(VirtualWord | Location(Reg.virtRegIndex()) << 2 |
                    (TRI.getFirstWord(SubReg) + I));
  return Words;
}

ValueID Tracer::read(const MachineBasicBlock &MBB, Location Loc) {
  if (Loc < SlotWord && TRI.isConstantPhysReg(Loc))
    return getImmediate(Loc == PT);
  // The prologue moves it, so it is not followed.
  if (Loc == StackPointer.id() && MyGPUFrameLowering::hasStackPointer(MF))
    return getLeaf(Value::StackTop);
  auto [Known, IsNew] = Held.try_emplace({&MBB, Loc});
  if (IsNew) {
    Known->second = create({Value::Merge, static_cast<int64_t>(Loc), 0, &MBB});
    Trace.Merges.push_back(Known->second);
  }
  return Known->second;
}

/// Coalescing may join a tuple that has an undefined word with one that does
/// not. Only the live interval then shows that a use ignores that word.
bool Tracer::isLive(Location Loc, SlotIndex At) const {
  const LiveInterval &LI =
      LIS->getInterval(Register::index2VirtReg(Lo_32(Loc) >> 2));
  if (!LI.hasSubRanges())
    return LI.liveAt(At);
  LaneBitmask Word =
      TRI.getSubRegIndexLaneMask(MyGPURegisterInfo::getSubRegForWords(Loc & 3));
  return any_of(LI.subranges(), [&](const LiveInterval::SubRange &Part) {
    return (Part.LaneMask & Word).any() && Part.liveAt(At);
  });
}

ValueID Tracer::read(const MachineOperand &MO, Location Loc) {
  if (Loc & VirtualWord &&
      (MO.isUndef() ||
       (LIS && !isLive(Loc, LIS->getInstructionIndex(*MO.getParent())))))
    return getLeaf(Value::Undefined);
  return read(*Current, Loc);
}

ValueID Tracer::readAtEnd(const MachineBasicBlock &MBB, Location Loc) {
  if (Loc & VirtualWord && LIS &&
      !isLive(Loc, LIS->getMBBEndIdx(&MBB).getPrevSlot()))
    return getLeaf(Value::Undefined);
  return read(MBB, Loc);
}

Tracer::Values Tracer::read(const MachineOperand &MO) {
  switch (MO.getType()) {
  case MachineOperand::MO_Register:
    break;
  case MachineOperand::MO_Immediate:
    return {getImmediate(MO.getImm())};
  case MachineOperand::MO_TargetIndex:
    return {getLeaf(Value::BankWord, MO.getOffset())};
  case MachineOperand::MO_FrameIndex:
    return {getLeaf(Value::FrameIndex, MO.getIndex())};
  case MachineOperand::MO_GlobalAddress:
    return {getLeaf(Value::Symbol,
                    MO.getOffset() * 2 + (MO.getTargetFlags() == MO_High),
                    reinterpret_cast<uintptr_t>(MO.getGlobal()))};
  default:
    return {};
  }
  Values Words;
  for (Location Loc : getLocations(MO))
    Words.push_back(read(MO, Loc));
  return Words;
}

void Tracer::write(const MachineOperand &MO, ArrayRef<ValueID> Words) {
  if (MO.isUndef() && MO.getSubReg())
    for (Location Loc : getLocations(MO.getReg(), 0))
      Held[{Current, Loc}] = getLeaf(Value::Undefined);
  for (auto [Loc, Word] : zip(getLocations(MO), Words))
    Held[{Current, Loc}] = Word;
}

/// The words that a pseudo-instruction will put together.
Tracer::Values Tracer::getConstants(const MachineInstr &MI) {
  const MachineOperand &MO = MI.getOperand(1);
  if (MI.getOpcode() != MOV64)
    return {getLeaf(Value::BankWord, MO.getImm()),
            getLeaf(Value::BankWord, MO.getImm() + 4)};
  if (MO.isImm())
    return {getImmediate(MO.getImm()), getImmediate(Hi_32(MO.getImm()))};
  auto Global = reinterpret_cast<uintptr_t>(MO.getGlobal());
  return {getLeaf(Value::Symbol, MO.getOffset() * 2, Global),
          getLeaf(Value::Symbol, MO.getOffset() * 2 + 1, Global)};
}

/// One of the three xors by which two registers change places.
Tracer::Values Tracer::getSwapped(const MachineInstr &MI) {
  // Branch folding may have hoisted the first ones into the block before.
  auto Read = [&](unsigned Index) {
    ValueID ID = read(MI.getOperand(Index)).front();
    while (Trace.Values[ID].Kind == Value::Merge &&
           Trace.Values[ID].Block->pred_size() == 1)
      ID =
          read(**Trace.Values[ID].Block->pred_begin(), Trace.Values[ID].Number);
    return ID;
  };
  const ValueID A = Read(1), B = Read(2);
  for (auto [Mixed, Part] : {std::pair(A, B), std::pair(B, A)})
    if (auto Known = Mixtures.find(Mixed);
        Known != Mixtures.end() && is_contained(Known->second, Part))
      return {Known->second[Known->second[0] == Part]};
  // Nothing else may read the mixture, so it is no value at all.
  const ValueID Mixed = create({Value::Undefined});
  Mixtures[Mixed] = {A, B};
  return {Mixed};
}

/// What \p MI puts in its first operand, if it computes nothing.
Tracer::Values Tracer::getMoved(const MachineInstr &MI) {
  auto IsReg = [&](unsigned Index, Register Reg) {
    return MI.getOperand(Index).isReg() && MI.getOperand(Index).getReg() == Reg;
  };
  auto IsImm = [&](unsigned Index, int64_t Imm) {
    return MI.getOperand(Index).isImm() && MI.getOperand(Index).getImm() == Imm;
  };
  auto SourceIf = [&](bool IsMove, unsigned Index) {
    return IsMove ? read(MI.getOperand(Index)) : Values();
  };

  if (is_contained<int>({XOR, PLOP3, getUniformOpcode(XOR)}, MI.getOpcode()) &&
      MI.hasRegisterImplicitUseOperand(PT))
    return getSwapped(MI);
  switch (MI.getOpcode()) {
  case TargetOpcode::IMPLICIT_DEF:
    return Values(4, getLeaf(Value::Undefined));
  case TargetOpcode::COPY:
  case MOV:
  case UMOV:
  case R2UR:
  case BMOV:
  case BMOV_GET:
  case BMOV_SET:
    return read(MI.getOperand(1));
  case TargetOpcode::PHI: {
    Values Words;
    for (int64_t Word : seq(TRI.countWords(MI.getOperand(0)))) {
      Words.push_back(create(
          {Value::Merge, Word, reinterpret_cast<uintptr_t>(&MI), Current}));
      Trace.Merges.push_back(Words.back());
    }
    return Words;
  }
  case TargetOpcode::REG_SEQUENCE:
  case TargetOpcode::INSERT_SUBREG: {
    Values Words = MI.isInsertSubreg() ? read(MI.getOperand(1))
                                       : Values(4, getLeaf(Value::Undefined));
    for (unsigned I = 1 + MI.isInsertSubreg(); I != MI.getNumOperands(); I += 2)
      copy(read(MI.getOperand(I)),
           Words.begin() + TRI.getFirstWord(MI.getOperand(I + 1).getImm()));
    return Words;
  }
  case MOV64:
  case READ_BANK32:
  case READ_BANK64:
    return getConstants(MI);
  case IMAD:
    return SourceIf(IsReg(1, RZ) && IsReg(2, RZ), 3);
  case PLOP3:
    return SourceIf(IsImm(4, TableA), 1);
  case SEL:
    return SourceIf(!IsOriginal(MI) && IsImm(1, 1) && IsReg(2, RZ), 3);
  case ISETP_NE:
    return SourceIf(!IsOriginal(MI) && IsReg(2, RZ), 1);
  case IADD:
    if (!IsOriginal(MI) && IsReg(1, TRI.getFrameRegister(MF)) &&
        MI.getOperand(2).isImm())
      return {getLeaf(Value::FrameOffset, MI.getOperand(2).getImm())};
    return {};
  default:
    return {};
  }
}

bool Tracer::traceMove(const MachineInstr &MI) {
  Values Words = getMoved(MI);
  if (!Words.empty())
    write(MI.getOperand(0), Words);
  return !Words.empty();
}

bool Tracer::traceSpill(const MachineInstr &MI) {
  int Address = getNamedOperandIdx(MI.getOpcode(), OpName::addr);
  if (Address < 0 || !MI.hasOneMemOperand())
    return false;
  const auto *Slot = dyn_cast_if_present<FixedStackPseudoSourceValue>(
      MI.memoperands().front()->getPseudoValue());
  if (!Slot || !MF.getFrameInfo().isSpillSlotObjectIndex(Slot->getFrameIndex()))
    return false;

  // Slots on the stack have one base, so their offsets show any overlap.
  Location First =
      SlotWord | Lo_32(MI.getOperand(Address + AddressOffset).getImm()) / 4;
  if (getInstrClass(MI.getDesc()) == SharedClass)
    First |= Location(Slot->getFrameIndex() + 1) << 32;

  if (MI.mayStore()) {
    for (auto [I, Word] : enumerate(read(MI.getOperand(Address + 3))))
      Held[{Current, First + I}] = Word;
    return true;
  }
  Values Words;
  for (unsigned I : seq(getLocations(MI.getOperand(0)).size()))
    Words.push_back(read(*Current, First + I));
  write(MI.getOperand(0), Words);
  return true;
}

/// A guarded instruction says so with an implicit use.
bool Tracer::keepsOldValue(const MachineInstr &MI, Location Loc) const {
  return any_of(MI.implicit_operands(), [&](const MachineOperand &MO) {
    return MO.isReg() && MO.isUse() && !MO.isUndef() &&
           is_contained(getLocations(MO), Loc);
  });
}

/// Whether the convention or a constraint names \p MO, an implicit operand. The
/// others only tell LLVM that the rest of a tuple is live.
static bool isFixed(const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  return MI.isCall() || MI.isReturn() ||
         (MI.isInlineAsm() && MI.findInlineAsmFlagIdx(MO.getOperandNo()) >= 0);
}

void Tracer::traceReads(ValueTrace::Step &S) {
  const MachineInstr &MI = *S.MI;
  unsigned Uses = 0, Defs = 0;
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg()) {
      ++Uses;
      continue;
    }
    unsigned Index = MO.isImplicit() ? 0 : MO.isDef() ? Defs++ : Uses++;
    unsigned Word = 0;
    for (Location Loc : getLocations(MO)) {
      Register Reg = MO.getReg().isVirtual() ? MO.getReg() : Register(Loc);
      auto Note = [&](Port At, bool Matters) {
        S.Reads.push_back({At, Reg, read(MO, Loc), Matters});
      };
      if (MO.isImplicit()) {
        if (MO.isUse() && Reg.isPhysical() && isFixed(MO))
          Note({Port::Fixed, Reg.id()}, !MO.isUndef());
      } else if (MO.isUse()) {
        Note({Port::Use, Index, Word}, !MO.isUndef());
      } else if (ST.getInstrInfo()->isPredicated(MI) && MO.isTied()) {
        const MachineOperand &Old =
            MI.getOperand(MI.findTiedOperandIdx(MO.getOperandNo()));
        S.Reads.push_back(
            {{Port::Def, Index, Word}, Reg, read(Old)[Word], !Old.isUndef()});
      } else if (ST.getInstrInfo()->isPredicated(MI)) {
        Note({Port::Def, Index, Word}, keepsOldValue(MI, Loc));
      }
      ++Word;
    }
  }

  if (MI.getOpcode() != RET)
    return;
  // A frame pointer is saved outside any slot.
  for (const MCPhysReg *Reg = TRI.getCalleeSavedRegs(&MF); *Reg; ++Reg)
    if (*Reg != FramePointer || !ST.getFrameLowering()->hasFP(MF))
      S.Reads.push_back(
          {{Port::Saved, *Reg}, *Reg, read(*Current, *Reg), /*Matters=*/false});
}

void Tracer::traceStep(const MachineInstr &MI) {
  int64_t Number = Trace.Steps.size();
  ValueTrace::Step &S = Trace.Steps.emplace_back(ValueTrace::Step{&MI});
  traceReads(S);

  auto Define = [&](Port At) {
    return S.Results.emplace_back(create({Value::Result, Number, At.getKey()}));
  };
  auto Clobber = [&](Location Loc) {
    Held[{Current, Loc}] = Define({Port::Fixed, Lo_32(Loc)});
  };
  unsigned Defs = 0;
  for (const MachineOperand &MO : MI.operands()) {
    if (MO.isRegMask()) {
      for (const TargetRegisterClass *RC :
           {&GPR32RegClass, &UGPR32RegClass, &PredRegClass, &BarrierRegClass})
        for (MCRegister Reg : *RC)
          if (MO.clobbersPhysReg(Reg))
            Clobber(Reg.id());
    } else if (MO.isReg() && MO.isDef() && !MO.isImplicit()) {
      Values Words;
      for (unsigned Word : seq<unsigned>(getLocations(MO).size()))
        Words.push_back(Define({Port::Def, Defs, Word}));
      write(MO, Words);
      ++Defs;
    } else if (MO.isReg() && MO.isDef() && MO.getReg().isPhysical() &&
               isFixed(MO)) {
      for_each(getLocations(MO), Clobber);
    }
  }
}

void Tracer::run() {
  DenseMap<const MachineBasicBlock *, unsigned> Places;
  for (const MachineBasicBlock *MBB : ReversePostOrderTraversal(&MF)) {
    Places.try_emplace(MBB, Places.size());
    Current = MBB;
    for (const MachineInstr &MI : *MBB) {
      if (MI.isMetaInstruction() && !MI.isImplicitDef())
        continue;
      if (ST.getInstrInfo()->isPredicated(MI) ||
          !(traceMove(MI) || traceSpill(MI)))
        traceStep(MI);
    }
  }

  // Reading at the end of a predecessor may add a merge to the list.
  for (size_t I = 0; I != Trace.Merges.size(); ++I) {
    const ValueID ID = Trace.Merges[I];
    const MachineBasicBlock &MBB = *Trace.Values[ID].Block;
    const Location Loc = Trace.Values[ID].Number;
    Values Inputs;
    if (MBB.isEntryBlock())
      Inputs.push_back(Loc & VirtualWord ? getLeaf(Value::Undefined)
                                         : getLeaf(Value::Entry, Loc));
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (auto *Phi = reinterpret_cast<MachineInstr *>(Trace.Values[ID].Detail)) {
      for (unsigned Op = 1; Op != Phi->getNumOperands(); Op += 2) {
        Current = Phi->getOperand(Op + 1).getMBB();
        Inputs.push_back(read(Phi->getOperand(Op))[Loc]);
      }
    } else {
      for (const MachineBasicBlock *From : MBB.predecessors())
        if (Places.contains(From))
          Inputs.push_back(readAtEnd(*From, Loc));
    }
    Trace.Values[ID].Inputs.assign(Inputs);
  }
  sort(Trace.Merges, [&](ValueID A, ValueID B) {
    return Places.lookup(Trace.Values[A].Block) <
           Places.lookup(Trace.Values[B].Block);
  });
}

ValueTrace::ValueTrace(const MachineFunction &MF,
                       function_ref<bool(const MachineInstr &)> IsOriginal,
                       const LiveIntervals *LIS) {
  Tracer(*this, MF, IsOriginal, LIS).run();
}

void ValueTrace::unite(Origins &Into, const Origins &More, unsigned Limit) {
  if (Into == More)
    return;
  SmallVector<unsigned, 32> Both;
  std::set_union(Into.begin(), Into.end(), More.begin(), More.end(),
                 std::back_inserter(Both));
  Into.assign(ArrayRef(Both).take_back(Limit));
}

std::vector<ValueTrace::Origins>
ValueTrace::findOrigins(function_ref<unsigned(ValueID)> Name,
                        unsigned Limit) const {
  std::vector<Origins> Found(Values.size());
  for (ValueID ID = 0; ID != Values.size(); ++ID)
    if (Values[ID].Kind != Value::Merge)
      Found[ID] = {Name(ID)};

  std::vector<SmallVector<unsigned, 2>> Users(Values.size());
  for (auto [Place, ID] : enumerate(Merges))
    for (ValueID Input : Values[ID].Inputs)
      Users[Input].push_back(Place);

  for (BitVector Pending(Merges.size(), true); Pending.any();) {
    for (unsigned Place : Pending.set_bits()) {
      Pending.reset(Place);
      const ValueID ID = Merges[Place];
      Origins All;
      for (ValueID Input : Values[ID].Inputs)
        unite(All, Found[Input], Limit);
      if (All == Found[ID])
        continue;
      Found[ID] = std::move(All);
      for (unsigned User : Users[ID])
        Pending.set(User);
    }
  }
  return Found;
}
