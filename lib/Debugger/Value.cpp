//===-- Value.cpp - A value of the program's, and how it is printed -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Value.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <charconv>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

/// As in gdb.
constexpr unsigned MaxElements = 200;
constexpr unsigned MaxNesting = 20;
constexpr StringLiteral OptimizedOut = "<optimized out>";

Value Value::number(const Type &Of, uint64_t Bits) {
  Value Result = {&Of};
  for (uint64_t I = 0; I != Of.Size; ++I, Bits >>= 8)
    Result.Bytes.push_back(uint8_t(Bits));
  return Result;
}

Value Value::slice(const Type &Part, uint64_t Offset) const {
  Value Result = {&Part};
  if (Address)
    Result.Address = *Address + Offset;
  else if (Offset < Bytes.size())
    append_range(Result.Bytes,
                 ArrayRef(Bytes).drop_front(Offset).take_front(Part.Size));
  return Result;
}

static const fltSemantics &getSemantics(const Type &Of) {
  if (Of.Size == 2)
    return Of.IsBrainFloat ? APFloat::BFloat() : APFloat::IEEEhalf();
  return Of.Size == 4 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

double debug::toDouble(const Type &Of, const APInt &Bits) {
  return APFloat(getSemantics(Of), Bits).convertToDouble();
}

Value debug::fromDouble(const Type &Of, double Number) {
  APFloat Rounded(Number);
  bool IsInexact = false;
  Rounded.convert(getSemantics(Of), APFloat::rmNearestTiesToEven, &IsInexact);
  return Value::number(Of, Rounded.bitcastToAPInt().getZExtValue());
}

Expected<std::optional<APInt>> ValueReader::read(const Value &Scalar) const {
  SmallVector<uint8_t, 8> Bytes(Scalar.Of->Size);
  if (!Scalar.Address) {
    for (auto [Index, Byte] : enumerate(Bytes)) {
      if (Index >= Scalar.Bytes.size() || !Scalar.Bytes[Index])
        return std::nullopt;
      Byte = *Scalar.Bytes[Index];
    }
  } else if (!Program.Launch.read(Thread, *Scalar.Address, Bytes)) {
    return createStringError(
        formatv("cannot access memory at address {0:x}", *Scalar.Address));
  }
  APInt Bits(8 * Bytes.size(), 0);
  for (auto [Index, Byte] : enumerate(Bytes))
    Bits.insertBits(Byte, 8 * Index, 8);
  return Bits;
}

Expected<APInt> ValueReader::require(const Value &Scalar) const {
  Expected<std::optional<APInt>> Bits = read(Scalar);
  if (!Bits)
    return Bits.takeError();
  if (!*Bits)
    return createStringError("the value has been optimized out");
  return **Bits;
}

Expected<Value> ValueReader::member(const Value &Whole,
                                    const Type::Member &Part) const {
  if (!Part.Bits || !Part.Of->isIntegral() || Part.Bits > 64)
    return Whole.slice(*Part.Of, Part.BitOffset / 8);
  unsigned Shift = Part.BitOffset % 8;
  Type Span = {Type::Integer, "", divideCeil(Shift + Part.Bits, 8)};
  Expected<std::optional<APInt>> Around =
      read(Whole.slice(Span, Part.BitOffset / 8));
  if (!Around)
    return Around.takeError();
  if (!*Around)
    return Value{Part.Of};
  APInt Field = (*Around)->extractBits(Part.Bits, Shift);
  return Value::number(*Part.Of, Part.Of->IsSigned ? Field.getSExtValue()
                                                   : Field.getZExtValue());
}

Expected<Value> ValueReader::dereference(const Value &Pointer) const {
  Expected<APInt> Address = require(Pointer);
  if (!Address)
    return Address.takeError();
  return Value{Pointer.Of->Element,
               toGeneric(Address->getZExtValue(), Pointer.Of->Space)};
}

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

/// The fewest digits that give the same number when they are read.
static std::string formatFloat(const Type &Of, const APInt &Bits) {
  double Number = toDouble(Of, Bits);
  std::array<char, 32> Text;
  char *End = Text.data() + Text.size();
  return {Text.data(),
          Of.Size == sizeof(double)
              ? std::to_chars(Text.data(), End, Number).ptr
              : std::to_chars(Text.data(), End, float(Number)).ptr};
}

static std::string escape(uint8_t Character) {
  if (Character == '\n')
    return "\\n";
  if (isPrint(Character) && Character != '\\' && Character != '"')
    return std::string(1, Character);
  return formatv("\\{0}{1}{2}", Character / 64, Character / 8 % 8,
                 Character % 8);
}

static std::string formatScalar(const Type &Of, const APInt &Bits,
                                char Letter) {
  auto InBase = [&](unsigned Radix, bool IsSigned = false) {
    return StringRef(toString(Bits, Radix, IsSigned)).lower();
  };
  if (Letter == 'x' || (!Letter && !Of.isNumber()))
    return "0x" + InBase(16);
  if (Letter == 'o' || Letter == 't')
    return Letter == 'o' ? "0" + InBase(8) : InBase(2);
  if (Letter == 'd' || Letter == 'u')
    return InBase(10, Letter == 'd');
  if (Letter == 'c' || (!Letter && Of.IsCharacter))
    return InBase(10, Of.IsSigned) + " '" +
           escape(Bits.extractBitsAsZExtValue(8, 0)) + "'";
  if (Of.Kind == Type::Float || (Letter && is_contained({2U, 4U, 8U}, Of.Size)))
    return formatFloat(Of, Bits);
  if (Of.Kind == Type::Bool && Bits.ule(1))
    return Bits.isOne() ? "true" : "false";
  for (const auto &[Name, Number] : Of.Enumerators)
    if (Bits == APInt(64, Number).trunc(Bits.getBitWidth()))
      return Name;
  return InBase(10, Of.IsSigned);
}

class ValueReader::Printer {
public:
  Printer(const ValueReader &Reader, char Letter)
      : Reader(Reader), Letter(Letter) {}

  std::string print(Expected<Value> Shown, unsigned Depth);

private:
  Expected<std::string> printScalar(const Value &Shown, unsigned Depth);
  std::string printString(Value Character);

  const ValueReader &Reader;
  const char Letter;
  unsigned NumLeft = MaxElements;
};

/// Empty if there is none to be read.
std::string ValueReader::Printer::printString(Value Character) {
  std::string Text;
  for (unsigned I = 0; I != MaxElements; ++I, ++*Character.Address) {
    std::optional<APInt> Byte = expectedToOptional(Reader.require(Character));
    if (!Byte && I == 0)
      return "";
    if (!Byte || Byte->isZero())
      return " \"" + Text + "\"";
    Text += escape(Byte->getLoBits(8).getZExtValue());
  }
  return " \"" + Text + "\"...";
}

Expected<std::string> ValueReader::Printer::printScalar(const Value &Shown,
                                                        unsigned Depth) {
  const Type &Of = *Shown.Of;
  Expected<std::optional<APInt>> Bits = Reader.read(Shown);
  if (!Bits)
    return Bits.takeError();
  if (!*Bits)
    return OptimizedOut.str();
  if (Of.Kind == Type::Reference)
    return print(Reader.dereference(Shown), Depth + 1);
  std::string Text = formatScalar(Of, **Bits, Letter);
  if (Of.Kind == Type::Pointer && !Letter && Of.Element->IsCharacter &&
      Of.Element->IsSigned && Of.Element->Kind == Type::Integer)
    Text += printString(cantFail(Reader.dereference(Shown)));
  return Text;
}

std::string ValueReader::Printer::print(Expected<Value> Shown, unsigned Depth) {
  auto Complain = [](Error E) { return "<" + toString(std::move(E)) + ">"; };
  if (!Shown)
    return Complain(Shown.takeError());
  const Type &Of = *Shown->Of;
  if (!Shown->Address &&
      none_of(Shown->Bytes, [](auto Byte) { return Byte.has_value(); }))
    return OptimizedOut.str();
  if (Of.Kind == Type::Void || (Of.Kind == Type::Array && !Of.Count))
    return "<" + Of.Name + ">";
  if (Depth == MaxNesting)
    return "{...}";
  if (Of.Kind != Type::Array && Of.Kind != Type::Struct) {
    Expected<std::string> Text = printScalar(*Shown, Depth);
    return Text ? *Text : Complain(Text.takeError());
  }

  const uint64_t Count = Of.Kind == Type::Array ? Of.Count : Of.Members.size();
  std::string Text = "{";
  for (uint64_t I = 0; I != Count; ++I) {
    if (NumLeft == 0)
      return Text + "...}";
    --NumLeft;
    Text += I ? ", " : "";
    if (Of.Kind == Type::Array) {
      Text += print(Shown->slice(*Of.Element, I * Of.Element->Size), Depth + 1);
      continue;
    }
    const Type::Member &Part = Of.Members[I];
    Text += Part.Name.empty() ? "" : Part.Name + " = ";
    Text += print(Reader.member(*Shown, Part), Depth + 1);
  }
  return Text + "}";
}

std::string ValueReader::format(const Value &Shown, char Letter) const {
  return Printer(*this, Letter).print(Shown, 0);
}
