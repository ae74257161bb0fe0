//===-- Variables.cpp - Find a variable's value ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"
#include "llvm/DebugInfo/DWARF/DWARFUnit.h"
#include "llvm/DebugInfo/DWARF/LowLevel/DWARFExpression.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace mygpu;
using namespace mygpu::debug;
using Operation = DWARFExpression::Operation;

/// Larger values are kept in memory. Damaged DWARF may claim any size.
constexpr uint64_t MaxPieceBytes = 1U << 16;
constexpr uint64_t ZeroRegister = 255;

namespace {

/// Runs one location expression.
class LocationReader {
public:
  LocationReader(Debuggee &Program, const Frame &In, DWARFDie Owner)
      : Program(Program), In(In), Owner(Owner) {}

  Value run(ArrayRef<uint8_t> Code, const Type &Of);

private:
  bool perform(const Operation &Op, ArrayRef<uint8_t> Code);
  bool push(std::optional<uint64_t> Number, uint64_t Addend = 0) {
    if (Number)
      Numbers.push_back(*Number + Addend);
    return Number.has_value();
  }
  bool hold(std::optional<uint64_t> Number, unsigned Size);
  bool changeTop(const Operation &Op);
  bool combine(uint8_t Opcode);
  bool convert(uint64_t TypeOffset);
  std::optional<uint8_t> readByte(uint64_t Address) const;
  bool load(const Operation &Op);
  bool enterSpace();
  bool pushAddress(const Operation &Op);
  std::optional<uint64_t> getRegister(uint64_t Number) const;
  std::optional<uint64_t> getFrameBase() const;
  std::optional<uint64_t> getSymbol(uint64_t Offset) const;
  Value takeResult(const Type &Of);
  void takePiece(uint64_t Size, Value &Whole);

  Debuggee &Program;
  const Frame &In;
  DWARFDie Owner;
  SmallVector<uint64_t> Numbers;
  /// The value itself, if the piece is not in memory.
  std::optional<Value::ByteList> Held;
  unsigned Space = MyGPU::PrivateSpace;
  bool NamesSpace = false;
};

} // namespace

/// The expression that \p Link of \p Entry has at \p Offset of the code.
static std::optional<DWARFLocationExpression>
findLocation(DWARFDie Entry, dwarf::Attribute Link, uint64_t Offset) {
  if (auto All = expectedToOptional(Entry.getLocations(Link)))
    for (DWARFLocationExpression &Each : *All)
      if (!Each.Range ||
          (Each.Range->LowPC <= Offset && Offset < Each.Range->HighPC))
        return std::move(Each);
  return std::nullopt;
}

std::optional<uint64_t> LocationReader::getRegister(uint64_t Number) const {
  if (Number == ZeroRegister)
    return 0;
  if (!In.Point)
    return std::nullopt;
  return Program.Launch.readRegister(In.Thread, In.Depth, Number);
}

std::optional<uint64_t> LocationReader::getFrameBase() const {
  if (!In.Point || !In.Point->Subprogram || In.Point->IsPrologue ||
      In.Point->IsEpilogue || Owner == In.Point->Subprogram)
    return std::nullopt;
  DWARFDie Function = In.Point->Subprogram;
  auto Where = findLocation(Function, DW_AT_frame_base, In.Offset);
  if (!Where)
    return std::nullopt;
  Value Base = LocationReader(Program, In, Function)
                   .run(Where->Expr, Program.Types.integer(4, false));
  if (Base.Address)
    return Lo_32(*Base.Address);
  if (auto Bits =
          expectedToOptional(ValueReader(Program, In.Thread).require(Base)))
    return Bits->getZExtValue();
  return std::nullopt;
}

/// A global variable's address is only an offset into the section of its
/// symbol.
std::optional<uint64_t> LocationReader::getSymbol(uint64_t Offset) const {
  const char *Linked = Owner.getLinkageName();
  StringRef Name = Linked ? Linked : nameOf(Owner);
  for (const Symbol &Sym : Program.Code.object().symbols())
    if (Sym.Name == Name && Sym.Offset == Offset && !Sym.IsFunction)
      return Program.Code.addressOf(Sym);
  return std::nullopt;
}

bool LocationReader::pushAddress(const Operation &Op) {
  uint64_t Offset = Op.getRawOperand(0);
  if (Op.getCode() == DW_OP_addrx) {
    auto Entry = Owner.getDwarfUnit()->getAddrOffsetSectionItem(Offset);
    Offset = Entry ? Entry->Address : UINT64_MAX;
  }
  Space = MyGPU::GenericSpace;
  return Offset != UINT64_MAX && push(NamesSpace ? Offset : getSymbol(Offset));
}

std::optional<uint8_t> LocationReader::readByte(uint64_t Address) const {
  ArrayRef<uint8_t> Bank = Program.Launch.constantBank();
  uint8_t Byte = 0;
  if (Space == MyGPU::BankSpace)
    return Address < Bank.size() ? std::optional(Bank[Address]) : std::nullopt;
  if (Program.Launch.read(In.Thread, toGeneric(Address, Space), Byte))
    return Byte;
  return std::nullopt;
}

/// Replaces the address on top with what lies there.
bool LocationReader::load(const Operation &Op) {
  const uint64_t Address = Numbers.pop_back_val();
  const uint64_t Size = Op.getNumOperands() ? Op.getRawOperand(0) : 8;
  if (Size > sizeof(uint64_t) || !readByte(Address))
    return false;
  uint64_t Bits = 0;
  for (uint64_t I = 0; I != Size; ++I)
    Bits |= uint64_t(readByte(Address + I).value_or(0)) << 8 * I;
  Space = MyGPU::GenericSpace;
  return push(Bits);
}

/// Takes the number of an address space from under the address on top.
bool LocationReader::enterSpace() {
  if (Numbers.size() < 2)
    return false;
  Space = Numbers.end()[-2];
  Numbers.erase(Numbers.end() - 2);
  return true;
}

bool LocationReader::hold(std::optional<uint64_t> Number, unsigned Size) {
  if (Number)
    Held = Value::number(Program.Types.integer(Size, false), *Number).Bytes;
  return Number.has_value();
}

bool LocationReader::convert(uint64_t TypeOffset) {
  if (TypeOffset == 0)
    return true;
  DWARFUnit *Unit = Owner.getDwarfUnit();
  const Type &To =
      Program.Types.get(Unit->getDIEForOffset(Unit->getOffset() + TypeOffset));
  if (!To.isIntegral() || To.Size > sizeof(uint64_t))
    return false;
  // LLVM gives a type of one bit the size of a byte, and says so in its name.
  unsigned Bits = 8 * To.Size;
  if (unsigned Named = 0;
      StringRef(To.Name).starts_with("DW_ATE_") &&
      !StringRef(To.Name).rsplit('_').second.getAsInteger(10, Named))
    Bits = std::clamp(Named, 1U, Bits);
  uint64_t &Top = Numbers.back();
  Top = To.IsSigned ? SignExtend64(Top, Bits) : Top & maxUIntN(Bits);
  return true;
}

bool LocationReader::combine(uint8_t Opcode) {
  if (Numbers.size() < 2)
    return false;
  const uint64_t B = Numbers.pop_back_val(), A = Numbers.pop_back_val();
  const APInt Left(64, A), Right(64, B);
  switch (Opcode) {
  case DW_OP_swap:
    return push(B) && push(A);
  case DW_OP_over:
    return push(A) && push(B) && push(A);
  case DW_OP_plus:
    return push(A + B);
  case DW_OP_minus:
    return push(A - B);
  case DW_OP_mul:
    return push(A * B);
  case DW_OP_div:
    return B && push(Left.sdiv(Right).getZExtValue());
  case DW_OP_mod:
    return B && push(A % B);
  case DW_OP_and:
    return push(A & B);
  case DW_OP_or:
    return push(A | B);
  case DW_OP_xor:
    return push(A ^ B);
  case DW_OP_shl:
    return push(Left.shl(Right).getZExtValue());
  case DW_OP_shr:
    return push(Left.lshr(Right).getZExtValue());
  case DW_OP_shra:
    return push(Left.ashr(Right).getZExtValue());
  case DW_OP_eq:
  case DW_OP_ne:
    return push((A == B) == (Opcode == DW_OP_eq));
  case DW_OP_lt:
  case DW_OP_ge:
    return push(Left.slt(Right) == (Opcode == DW_OP_lt));
  case DW_OP_gt:
  case DW_OP_le:
    return push(Left.sgt(Right) == (Opcode == DW_OP_gt));
  default:
    return false;
  }
}

bool LocationReader::changeTop(const Operation &Op) {
  if (Numbers.empty())
    return false;
  switch (Op.getCode()) {
  case DW_OP_stack_value:
    return hold(Numbers.back(), sizeof(uint64_t));
  case DW_OP_dup:
    return push(Numbers.back());
  case DW_OP_drop:
    Numbers.pop_back();
    return true;
  case DW_OP_plus_uconst:
    return push(Numbers.pop_back_val(), Op.getRawOperand(0));
  case DW_OP_neg:
    return push(-Numbers.pop_back_val());
  case DW_OP_not:
    return push(~Numbers.pop_back_val());
  case DW_OP_convert:
    return convert(Op.getRawOperand(0));
  case DW_OP_deref:
  case DW_OP_deref_size:
    return load(Op);
  case DW_OP_xderef:
  case DW_OP_xderef_size:
    return enterSpace() && load(Op);
  default:
    return combine(Op.getCode());
  }
}

/// Returns false if its result is unknown.
bool LocationReader::perform(const Operation &Op, ArrayRef<uint8_t> Code) {
  const uint8_t Opcode = Op.getCode();
  // At the end of a piece, it only says where that is.
  if (ArrayRef<uint8_t> Rest = Code.drop_front(Op.getEndOffset());
      Opcode == DW_OP_xderef && (Rest.empty() || Rest[0] == DW_OP_piece))
    return enterSpace();
  if (Opcode == DW_OP_fbreg || Opcode == DW_OP_bregx ||
      (Opcode >= DW_OP_breg0 && Opcode <= DW_OP_breg31))
    Space = MyGPU::PrivateSpace;
  if (Opcode >= DW_OP_lit0 && Opcode <= DW_OP_lit31)
    return push(Opcode - DW_OP_lit0);
  if (Opcode >= DW_OP_const1u && Opcode <= DW_OP_consts)
    return push(Op.getRawOperand(0));
  if (Opcode >= DW_OP_reg0 && Opcode <= DW_OP_reg31)
    return hold(getRegister(Opcode - DW_OP_reg0), sizeof(uint32_t));
  if (Opcode >= DW_OP_breg0 && Opcode <= DW_OP_breg31)
    return push(getRegister(Opcode - DW_OP_breg0), Op.getRawOperand(0));
  switch (Opcode) {
  case DW_OP_regx:
    return hold(getRegister(Op.getRawOperand(0)), sizeof(uint32_t));
  case DW_OP_bregx:
    return push(getRegister(Op.getRawOperand(0)), Op.getRawOperand(1));
  case DW_OP_fbreg:
    return push(getFrameBase(), Op.getRawOperand(0));
  case DW_OP_addr:
  case DW_OP_addrx:
    return pushAddress(Op);
  case DW_OP_implicit_value:
    if (Op.getRawOperand(0) > Op.getEndOffset())
      return false;
    append_range(
        Held.emplace(),
        Code.take_front(Op.getEndOffset()).take_back(Op.getRawOperand(0)));
    return true;
  default:
    return changeTop(Op);
  }
}

Value LocationReader::takeResult(const Type &Of) {
  Value Result = {&Of};
  if (Held)
    Result.Bytes = *Held;
  else if (!Numbers.empty() && Space == MyGPU::BankSpace)
    for (uint64_t I = 0; I != std::min(Of.Size, MaxPieceBytes); ++I)
      Result.Bytes.push_back(readByte(Numbers.back() + I));
  else if (!Numbers.empty())
    Result.Address = toGeneric(Numbers.back(), Space);
  Held.reset();
  Numbers.clear();
  Space = MyGPU::PrivateSpace;
  return Result;
}

void LocationReader::takePiece(uint64_t Size, Value &Whole) {
  const Type &Byte = Program.Types.integer(1, false);
  Value Piece = takeResult(Program.Types.arrayOf(Byte, Size));
  for (uint64_t I = 0; I != Size; ++I) {
    auto Bits = expectedToOptional(
        ValueReader(Program, In.Thread).require(Piece.slice(Byte, I)));
    Whole.Bytes.push_back(Bits ? std::optional<uint8_t>(Bits->getZExtValue())
                               : std::nullopt);
  }
}

Value LocationReader::run(ArrayRef<uint8_t> Code, const Type &Of) {
  Value Whole = {&Of};
  bool IsKnown = true, HasPieces = false;
  const DWARFExpression Operations(
      DataExtractor(Code, /*IsLittleEndian=*/true, sizeof(uint64_t)),
      sizeof(uint64_t));
  for (const Operation &Op : Operations) {
    if (Op.isError() || Op.getEndOffset() > Code.size() ||
        Op.getCode() == DW_OP_bit_piece)
      return Whole;
    NamesSpace |= Op.getCode() == DW_OP_xderef;
  }
  for (const Operation &Op : Operations) {
    if (Op.getCode() != DW_OP_piece) {
      IsKnown = IsKnown && perform(Op, Code);
      continue;
    }
    if (Op.getRawOperand(0) > MaxPieceBytes - Whole.Bytes.size())
      return Whole;
    if (!std::exchange(IsKnown, true))
      takeResult(Of);
    takePiece(Op.getRawOperand(0), Whole);
    HasPieces = true;
  }
  return HasPieces || !IsKnown ? Whole : takeResult(Of);
}

static Value readConstant(const DWARFFormValue &Constant, const Type &Of) {
  Value Result = {&Of};
  if (Constant.isFormClass(DWARFFormValue::FC_Block) ||
      Constant.getForm() == DW_FORM_data16) {
    append_range(Result.Bytes, *Constant.getAsBlock());
    return Result;
  }
  return Constant.isFormClass(DWARFFormValue::FC_Constant) &&
                 Of.Size <= sizeof(uint64_t)
             ? Value::number(Of, Constant.getRawUValue())
             : Result;
}

Value debug::readVariable(Debuggee &Program, const Frame &In,
                          DWARFDie Variable) {
  const Type &Of = Variable.getTag() == DW_TAG_enumerator
                       ? Program.Types.get(Variable.getParent())
                       : Program.Types.typeOf(Variable);
  if (auto Constant = Variable.findRecursively(DW_AT_const_value))
    return readConstant(*Constant, Of);
  auto Where = findLocation(Variable, DW_AT_location, In.Offset);
  if (!Where)
    return {&Of};
  return LocationReader(Program, In, Variable).run(Where->Expr, Of);
}
