//===-- MyGPUFoldOperands.cpp - Put constants into their users ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  SSA form.
/// Leaves: zero as rz wherever a register may stand, and in each instruction
///         the one immediate or constant-bank word that it has room for.
///         What a constant makes trivial is a copy, and constants that no
///         longer have a use are gone.
///
//===----------------------------------------------------------------------===//

#include "MyGPUMachinePass.h"
#include "MyGPUPredicateLogic.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-fold-operands"

namespace {

class MyGPUFoldOperands final : public MyGPUSSAPass {
public:
  static char ID;
  MyGPUFoldOperands() : MyGPUSSAPass(ID) {}

private:
  bool run(MachineFunction &MF) override;
  std::optional<MachineOperand> findWord(Register Reg, unsigned Word) const;
  std::optional<MachineOperand> findConstant(const MachineOperand &Use) const;
  MCRegister findZero(const MachineOperand &Use) const;
  bool foldInto(MachineInstr &MI) const;
  bool rematerializeCopy(MachineInstr &Copy) const;
  bool foldIntoTable(MachineInstr &Logic) const;
  bool simplify(MachineInstr &MI) const;
};

} // namespace

MYGPU_REGISTER_PASS(MyGPUFoldOperands, "MyGPU fold operands")

/// The immediate, bank word or half of a symbol that a word of \p Reg holds.
std::optional<MachineOperand> MyGPUFoldOperands::findWord(Register Reg,
                                                          unsigned Word) const {
  const MachineInstr *Def = Reg.isVirtual() ? MRI->getVRegDef(Reg) : nullptr;
  if (!Def)
    return std::nullopt;
  auto Follow = [&](const MachineOperand &From, unsigned Index) {
    return findWord(From.getReg(), TRI->getFirstWord(From.getSubReg()) + Index);
  };

  switch (Def->getOpcode()) {
  case TargetOpcode::COPY:
    return Follow(Def->getOperand(1), Word);
  case TargetOpcode::REG_SEQUENCE:
    for (unsigned I = 1; I != Def->getNumOperands(); I += 2) {
      unsigned First = TRI->getFirstWord(Def->getOperand(I + 1).getImm());
      if (Word >= First && Word - First < TRI->countWords(Def->getOperand(I)))
        return Follow(Def->getOperand(I), Word - First);
    }
    return std::nullopt;
  case MOV:
    if (Def->getOperand(1).isReg() || Def->getOperand(1).isFI())
      return std::nullopt;
    return Def->getOperand(1);
  case MOV64:
  case READ_BANK32:
  case READ_BANK64:
    return MyGPUInstrInfo::getConstantWord(*Def, Word);
  default:
    return std::nullopt;
  }
}

/// The constant that \p Use, of one word or two, reads.
std::optional<MachineOperand>
MyGPUFoldOperands::findConstant(const MachineOperand &Use) const {
  if (!Use.isReg() || !Use.getReg().isVirtual())
    return std::nullopt;
  unsigned First = TRI->getFirstWord(Use.getSubReg());
  std::optional<MachineOperand> Low = findWord(Use.getReg(), First);
  if (!Low || TRI->countWords(Use) == 1)
    return Low;
  std::optional<MachineOperand> High = findWord(Use.getReg(), First + 1);
  if (!High || TRI->countWords(Use) != 2)
    return std::nullopt;
  if (Low->isImm() && High->isImm())
    return imm(Make_64(High->getImm(), Low->getImm()));
  if (Low->isTargetIndex() && High->isTargetIndex() &&
      Low->getOffset() % 8 == 0 && High->getOffset() == Low->getOffset() + 4)
    return Low;
  return std::nullopt;
}

/// The zero register of the width of \p Use, if every word of that is zero.
MCRegister MyGPUFoldOperands::findZero(const MachineOperand &Use) const {
  if (!Use.isReg() || !Use.getReg().isVirtual())
    return {};
  const unsigned Words = TRI->countWords(Use);
  for (unsigned Index : seq(Words)) {
    std::optional<MachineOperand> Word =
        findWord(Use.getReg(), TRI->getFirstWord(Use.getSubReg()) + Index);
    if (!Word || !Word->isImm() || Word->getImm())
      return {};
  }
  return Words == 1 ? RZ : Words == 2 ? RZ_64 : RZ_128;
}

/// The immediate that gives \p Value, with \p Modifiers, in a source of kind
/// \p Type.
static std::optional<int32_t> encodeImmediate(int64_t Value, unsigned Type,
                                              unsigned Modifiers) {
  if (Type == OPERAND_SOURCE_B64 && !isInt<32>(Value))
    return std::nullopt;
  if (Type == OPERAND_SOURCE_F64 && Lo_32(Value) != 0)
    return std::nullopt;
  uint32_t Bits = Type == OPERAND_SOURCE_F64 ? Hi_32(Value) : Lo_32(Value);
  uint32_t Signs = Type == OPERAND_SOURCE_F16 ? 0x80008000 : 0x80000000;
  if (Modifiers & Absolute)
    Bits &= ~Signs;
  if (Modifiers & Negate)
    Bits ^= Signs;
  return Bits;
}

static void replaceOperand(MachineOperand &MO, const MachineOperand &With) {
  MO.setSubReg(0);
  if (With.isImm())
    MO.ChangeToImmediate(With.getImm());
  else if (With.isTargetIndex())
    MO.ChangeToTargetIndex(With.getIndex(), With.getOffset());
  else
    MO.ChangeToGA(With.getGlobal(), With.getOffset(), With.getTargetFlags());
}

bool MyGPUFoldOperands::foldInto(MachineInstr &MI) const {
  const MCInstrDesc &Desc = MI.getDesc();
  bool Changed = false, HasRoom = true;
  std::optional<MachineOperand> Best;
  unsigned BestIndex = 0;
  // What is left out needs a register: better a narrow one, and one that other
  // instructions share.
  auto Rank = [&](const MachineOperand &MO) {
    return std::pair(TRI->countWords(MO), MRI->hasOneNonDBGUse(MO.getReg()));
  };

  for (unsigned I = Desc.getNumDefs(); I != Desc.getNumOperands(); ++I) {
    MachineOperand &MO = MI.getOperand(I);
    const MCOperandInfo &Info = Desc.operands()[I];
    HasRoom &= MO.isReg() || !isSource(Info);
    if (MCRegister Zero = findZero(MO);
        Zero && TII->getRegClass(Desc, I)->contains(Zero)) {
      MO.setSubReg(0);
      MO.ChangeToRegister(Zero, /*isDef=*/false);
      Changed = true;
      continue;
    }
    std::optional<MachineOperand> Constant = findConstant(MO);
    if (!Constant || !isSource(Info))
      continue;
    if (Constant->isImm()) {
      std::optional<int32_t> Bits = encodeImmediate(
          Constant->getImm(), Info.OperandType,
          hasModifiers(Info) ? MI.getOperand(I + 1).getImm() : 0);
      if (!Bits)
        continue;
      Constant = imm(*Bits);
    } else if (Constant->isGlobal() && hasModifiers(Info)) {
      continue;
    }
    if (!Best || Rank(MO) >= Rank(MI.getOperand(BestIndex))) {
      Best = Constant;
      BestIndex = I;
    }
  }

  if (!Best || !HasRoom)
    return Changed;
  replaceOperand(MI.getOperand(BestIndex), *Best);
  if (Best->isImm() && hasModifiers(Desc.operands()[BestIndex]))
    MI.getOperand(BestIndex + 1).setImm(0);
  return true;
}

/// Gives a word of a wider constant a move of its own, so that the rest of that
/// constant need not stay.
bool MyGPUFoldOperands::rematerializeCopy(MachineInstr &Copy) const {
  const MachineOperand &From = Copy.getOperand(1);
  std::optional<MachineOperand> Constant = findConstant(From);
  if (!Constant || !From.getSubReg() || TRI->countWords(From) != 1)
    return false;
  TII->build(*Copy.getParent(), Copy, Copy.getDebugLoc(), MOV,
             {Copy.getOperand(0).getReg()}, {*Constant});
  Copy.eraseFromParent();
  return true;
}

/// Selection tests a bit by comparing it with a constant predicate.
bool MyGPUFoldOperands::foldIntoTable(MachineInstr &Logic) const {
  bool Changed = false;
  MachineOperand &Table = Logic.getOperand(TableOperand);
  for (unsigned Input : seq(3)) {
    MachineOperand &Use = Logic.getOperand(Input + 1);
    const MachineInstr *Def =
        Use.getReg().isVirtual() ? MRI->getVRegDef(Use.getReg()) : nullptr;
    if (!Def || Def->getOpcode() != PLOP3)
      continue;
    const int64_t Constant = Def->getOperand(TableOperand).getImm();
    if (Constant != 0 && Constant != UINT8_MAX)
      continue;
    Table.setImm(fixInput(Table.getImm(), Input, Constant));
    Use.ChangeToRegister(PT, /*isDef=*/false);
    Changed = true;
  }
  return Changed;
}

/// The source that \p MI only passes on, if any. Selection cannot see that a
/// word from another block is zero, as the high word of an index often is.
static const MachineOperand *findPassedSource(const MachineInstr &MI) {
  auto IsZero = [&](unsigned Index) {
    return MI.getOperand(Index).isReg() && MI.getOperand(Index).getReg() == RZ;
  };
  switch (MI.getOpcode()) {
  case IADD:
  case OR:
  case XOR:
    return IsZero(1)   ? &MI.getOperand(2)
           : IsZero(2) ? &MI.getOperand(1)
                       : nullptr;
  case IMAD:
    return IsZero(1) || IsZero(2) ? &MI.getOperand(3) : nullptr;
  case PLOP3:
    for (auto [Input, Rows] : enumerate(RowsWithInput))
      if (MI.getOperand(TableOperand).getImm() == Rows)
        return &MI.getOperand(Input + 1);
    return nullptr;
  default:
    return nullptr;
  }
}

bool MyGPUFoldOperands::simplify(MachineInstr &MI) const {
  const MachineOperand *Source = findPassedSource(MI);
  if (!Source || !Source->isReg() || !Source->getReg().isVirtual())
    return false;
  BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII->get(TargetOpcode::COPY),
          MI.getOperand(0).getReg())
      .add(*Source);
  MI.eraseFromParent();
  return true;
}

bool MyGPUFoldOperands::run(MachineFunction &MF) {
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isCopy()) {
        Changed |= rematerializeCopy(MI);
      } else if (!MI.isPseudo() && !MI.isInlineAsm() && !MI.isPHI()) {
        Changed |= MI.getOpcode() == PLOP3 ? foldIntoTable(MI) : foldInto(MI);
        Changed |= simplify(MI);
      }
    }
  }

  for (MachineBasicBlock *MBB : post_order(&MF)) {
    for (MachineInstr &MI : make_early_inc_range(reverse(*MBB))) {
      bool MakesConstant = MI.isCopy() || MI.isRegSequence() ||
                           MI.getDesc().isRematerializable();
      if (MakesConstant && MI.isDead(*MRI)) {
        MRI->markUsesInDebugValueAsUndef(MI.getOperand(0).getReg());
        MI.eraseFromParent();
        Changed = true;
      }
    }
  }
  return Changed;
}
