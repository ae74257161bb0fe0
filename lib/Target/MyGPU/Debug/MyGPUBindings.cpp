//===-- MyGPUBindings.cpp - Read a DBG_VALUE word by word -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where LLVM deletes an instruction, it writes its arithmetic into the
/// variable's expression. A debugger does that arithmetic in 64 bits, whatever
/// the width was, and a narrow value's register has any bits above it. So an
/// expression is kept only if the low bits of each result depend on no higher
/// ones.
///
//===----------------------------------------------------------------------===//

#include "MyGPUBindings.h"
#include "MyGPUSubtarget.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace llvm::MyGPU;

static constexpr unsigned WordBits = 32;

unsigned BindingReader::getPiece(const VariableRecord::Piece &Wanted) {
  auto [Known, IsNew] = Pieces.try_emplace(
      {Wanted.Variable, Wanted.Fragment, Wanted.Declared->getInlinedAt()},
      Record.Pieces.size());
  if (IsNew)
    Record.Pieces.push_back(Wanted);
  return Known->second;
}

unsigned BindingReader::getPiece(const MachineInstr &MI) {
  return getPiece({MI.getDebugVariable(),
                   MI.getDebugExpression()->getFragmentInfo(),
                   MI.getDebugLoc()});
}

unsigned BindingReader::getBinding(Binding Wanted) {
  SmallVector<uint64_t> Key = {Wanted.Piece, Wanted.IsInMemory,
                               Wanted.Words.size()};
  for (const Word &Each : Wanted.Words)
    append_values(Key, Each.Kind, Each.Number);
  Key.append(Wanted.Operations);
  auto [Known, IsNew] = Bindings.try_emplace(Key, Record.Bindings.size());
  if (IsNew)
    Record.Bindings.push_back(std::move(Wanted));
  return Known->second;
}

std::optional<VariableRecord::Word> BindingReader::readWord(Register Reg,
                                                            unsigned Index) {
  const ValueID V = SSA.getValue(Reg, Index);
  if (V == Undefined || !SSA.Values[V].Reg)
    return std::nullopt;
  const auto &ST = SSA.MF.getSubtarget<MyGPUSubtarget>();
  const VariableRecord::Name Name = {
      SSA.Values[V].Reg,
      ST.getRegisterInfo()->getFirstWord(SSA.Values[V].SubReg)};

  // A constant is known even where no register has it.
  const MachineInstr &Def = *SSA.MF.getRegInfo().getVRegDef(Name.Reg);
  std::optional<MachineOperand> Source;
  if (is_contained({MOV64, READ_BANK32, READ_BANK64}, Def.getOpcode()))
    Source = MyGPUInstrInfo::getConstantWord(Def, Name.Word);
  else if (is_contained({MOV, UMOV}, Def.getOpcode()) &&
           !ST.getInstrInfo()->isPredicated(Def))
    Source = Def.getOperand(1);
  if (Source && Source->isImm())
    return Word{Word::Constant, Lo_32(Source->getImm())};
  if (Source && Source->isTargetIndex())
    return Word{Word::InBank, Source->getOffset()};
  if (Source && Source->isFI())
    return Word{Word::FrameAddress, Source->getIndex()};

  auto [Known, IsNew] = Names.try_emplace(V, Record.Names.size());
  if (IsNew)
    Record.Names.push_back(Name);
  return Word{Word::Named, Known->second};
}

BindingReader::Words BindingReader::readOperand(const MachineOperand &MO) {
  if (MO.isFI())
    return {Word{Word::FrameAddress, MO.getIndex()}};
  Words Result;
  if (MO.isImm() || MO.isCImm() || MO.isFPImm()) {
    const APInt Bits = MO.isImm() ? APInt(64, MO.getImm())
                       : MO.isCImm()
                           ? MO.getCImm()->getValue()
                           : MO.getFPImm()->getValue().bitcastToAPInt();
    for (unsigned Low = 0; Low < Bits.getBitWidth(); Low += WordBits)
      Result.push_back(
          Word{Word::Constant, Lo_32(*Bits.lshr(Low).getRawData())});
    return Result;
  }

  // Selection names a function's arguments by the registers that they come in.
  const MachineRegisterInfo &MRI = SSA.MF.getRegInfo();
  Register Reg = MO.isReg() ? MO.getReg() : Register();
  if (Reg.isPhysical())
    Reg = MO.getParent()->getParent()->isEntryBlock()
              ? MRI.getLiveInVirtReg(Reg)
              : Register();
  if (!Reg)
    return {};
  const auto &TRI = *SSA.MF.getSubtarget<MyGPUSubtarget>().getRegisterInfo();
  const unsigned Bits = MO.getSubReg() ? TRI.getSubRegIdxSize(MO.getSubReg())
                                       : TRI.getRegSizeInBits(Reg, MRI);
  for (unsigned Index : seq(Bits / WordBits))
    Result.push_back(readWord(Reg, TRI.getFirstWord(MO.getSubReg()) + Index));
  return Result;
}

/// Appends what pushes the value of \p MO, if that can be done.
bool BindingReader::addOperand(Binding &Into, const MachineOperand &MO) {
  if (MO.isImm()) {
    append_values(Into.Operations, DW_OP_constu, MO.getImm());
    return true;
  }
  const Words All = readOperand(MO);
  if (All.empty() || All.size() > 2 ||
      any_of(All, [](const auto &Each) { return !Each; }))
    return false;
  for (const std::optional<Word> &Each : All) {
    append_values(Into.Operations, DW_OP_LLVM_arg, Into.Words.size());
    Into.Words.push_back(*Each);
  }
  if (All.size() == 2)
    append_values(Into.Operations, DW_OP_constu, WordBits, DW_OP_shl, DW_OP_or);
  return true;
}

/// Each word is a piece, since they may lie apart.
SmallVector<unsigned, 2> BindingReader::readPlain(unsigned Piece, uint64_t Bits,
                                                  const Words &All) {
  const VariableRecord::Piece Whole = Record.Pieces[Piece];
  SmallVector<unsigned, 2> Found;
  for (auto [Index, Each] : enumerate(All)) {
    const uint64_t Low = Index * WordBits;
    if (!Each || Low >= Bits)
      continue;
    VariableRecord::Piece Part = Whole;
    if (Bits > WordBits)
      Part.Fragment = {std::min<uint64_t>(WordBits, Bits - Low),
                       (Whole.Fragment ? Whole.Fragment->OffsetInBits : 0) +
                           Low};
    Found.push_back(getBinding({getPiece(Part), {*Each}}));
  }
  return Found;
}

/// Appends what extends a value of \p Bits to the whole of the stack's width.
static void extend(SmallVectorImpl<uint64_t> &Operations, uint64_t Bits,
                   bool IsSigned) {
  if (Bits < 64)
    append_values(Operations, DW_OP_constu, 64 - Bits, DW_OP_shl, DW_OP_constu,
                  64 - Bits, IsSigned ? DW_OP_shra : DW_OP_shr);
}

std::optional<VariableRecord::Binding>
BindingReader::readComputed(const MachineInstr &MI,
                            const DIExpression &Expression) {
  Binding Result = {getPiece(MI), {}};
  Result.IsInMemory = MI.isIndirectDebugValue();
  uint64_t Previous = 0;
  for (const DIExpression::ExprOperand &Op : Expression.expr_ops()) {
    const uint64_t Before = std::exchange(Previous, Op.getOp());
    if (Before == DW_OP_deref && Op.getOp() != DW_OP_LLVM_fragment)
      return std::nullopt;
    switch (Op.getOp()) {
    case DW_OP_LLVM_arg:
      if (!addOperand(Result, MI.getDebugOperand(Op.getArg(0))))
        return std::nullopt;
      break;
    case DW_OP_LLVM_convert:
      // They come in pairs, from one width and to another.
      if (Op.getArg(0) > 64)
        return std::nullopt;
      extend(Result.Operations, Op.getArg(0), Op.getArg(1) == DW_ATE_signed);
      break;
    case DW_OP_deref:
      if (std::exchange(Result.IsInMemory, true))
        return std::nullopt;
      break;
    case DW_OP_LLVM_fragment:
    case DW_OP_stack_value:
      break;
    case DW_OP_shl:
      if (Before != DW_OP_constu)
        return std::nullopt;
      [[fallthrough]];
    case DW_OP_constu:
    case DW_OP_consts:
    case DW_OP_plus_uconst:
    case DW_OP_plus:
    case DW_OP_minus:
    case DW_OP_mul:
    case DW_OP_and:
    case DW_OP_or:
    case DW_OP_xor:
    case DW_OP_not:
    // These two read the constant bank.
    case DW_OP_swap:
    case DW_OP_xderef:
      Op.appendToVector(Result.Operations);
      break;
    default:
      return std::nullopt;
    }
  }
  // Other memory may be written behind the compiler's back.
  const bool IsInFrame =
      Result.Words.size() == 1 && Result.Words[0].Kind == Word::FrameAddress;
  if (Result.IsInMemory ? !IsInFrame || Expression.isImplicit()
                        : Expression.isComplex() && !Expression.isImplicit())
    return std::nullopt;
  return Result;
}

SmallVector<unsigned, 2> BindingReader::read(const MachineInstr &MI) {
  const DIExpression &Given = *MI.getDebugExpression();
  const std::optional<DIExpression::FragmentInfo> Part =
      Given.getFragmentInfo();
  const uint64_t Bits =
      Part ? Part->SizeInBits
           : MI.getDebugVariable()->getSizeInBits().value_or(0);
  if (MI.isUndefDebugValue() || !Bits || Bits % 8 ||
      (Part && Part->OffsetInBits % 8))
    return {};

  const DIExpression &Expression =
      *DIExpression::convertToVariadicExpression(&Given);
  const auto Operations = count_if(Expression.expr_ops(), [](const auto &Op) {
    return Op.getOp() != DW_OP_LLVM_fragment && Op.getOp() != DW_OP_stack_value;
  });
  if (Operations == 1 && MI.getNumDebugOperands() == 1 &&
      !MI.isIndirectDebugValue())
    if (const Words All = readOperand(MI.getDebugOperand(0));
        All.size() * WordBits >= Bits)
      return readPlain(getPiece(MI), Bits, All);

  std::optional<Binding> Computed = readComputed(MI, Expression);
  if (!Computed || (Bits > 64 && !Computed->IsInMemory))
    return {};
  return {getBinding(std::move(*Computed))};
}
