//===-- Evaluator.cpp - The operators of an expression --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Expression.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;

static Error refuse(StringRef Op, const Type &Of) {
  return createStringError("cannot apply '" + Op + "' to '" + Of.Name + "'");
}

Expected<Value> Evaluator::number(StringRef Text) {
  if (Text.front() == '\'')
    return Value::number(Types.integer(sizeof(int), true), Text[1]);
  StringRef Digits = Text.rtrim("uUlL"), Suffix = Text.substr(Digits.size());
  if (uint64_t Bits = 0; !Digits.getAsInteger(0, Bits)) {
    bool IsSigned = !Suffix.contains_insensitive('u') && Bits <= INT64_MAX;
    bool IsLong = Suffix.contains_insensitive('l') ||
                  Bits > (IsSigned ? INT32_MAX : UINT32_MAX);
    return Value::number(Types.integer(IsLong ? 8 : 4, IsSigned), Bits);
  }
  Digits = Text;
  bool IsSingle = Digits.consume_back_insensitive("f");
  double Real = 0;
  if (Digits.find_first_of(".eE") == StringRef::npos ||
      Digits.getAsDouble(Real))
    return createStringError("'" + Text + "' is not a number of 64 bits");
  return fromDouble(Types.floating(IsSingle ? 4 : 8), Real);
}

Expected<Evaluator::Scalar> Evaluator::toScalar(Expected<Value> Given) {
  if (!Given)
    return Given.takeError();
  const Type &Of = *Given->Of;
  if (Of.Kind == Type::Array && Given->Address)
    return Scalar{&Types.pointerTo(*Of.Element), *Given->Address};
  if ((!Of.isNumber() && Of.Kind != Type::Pointer) || Of.Size > 8)
    return createStringError(
        "'" + Of.Name + "' is not a pointer, or a number of up to 64 bits");
  Expected<APInt> Bits = Reader.require(*Given);
  if (!Bits)
    return Bits.takeError();
  if (Of.Kind == Type::Float)
    return Scalar{&Of, 0, toDouble(Of, *Bits)};
  uint64_t Wide = Of.IsSigned ? Bits->getSExtValue() : Bits->getZExtValue();
  return Scalar{&Of, Wide, Of.IsSigned ? double(int64_t(Wide)) : double(Wide)};
}

Expected<uint64_t> Evaluator::toAddress(const Value &Given) {
  Expected<Scalar> Where = toScalar(Given);
  if (!Where)
    return Where.takeError();
  if (Where->Of->Kind == Type::Float)
    return createStringError("'" + Where->Of->Name + "' is not an address");
  return toGeneric(Where->Bits, Where->Of->Space);
}

Value Evaluator::convert(const Scalar &From, const Type &To) {
  if (To.Kind == Type::Bool)
    return Value::number(To, From.isTrue());
  if (To.Kind == Type::Float)
    return fromDouble(To, From.Real);
  if (From.Of->Kind != Type::Float)
    return Value::number(To, To.Kind == Type::Pointer
                                 ? toGeneric(From.Bits, From.Of->Space)
                                 : From.Bits);
  APSInt Whole(8 * To.Size, !To.IsSigned);
  bool IsExact = false;
  APFloat(From.Real).convertToInteger(Whole, APFloat::rmTowardZero, &IsExact);
  return Value::number(To, Whole.getZExtValue());
}

Expected<Value> Evaluator::cast(const Expression &Node) {
  const Type *To = findType(Node.Text);
  if (!To || (!To->isNumber() && To->Kind != Type::Pointer) || To->Size > 8)
    return createStringError("cannot cast to '" + Node.Text + "'");
  Expected<Scalar> From = toScalar(evaluate(Node.Operands[0]));
  if (!From)
    return From.takeError();
  return convert(*From, *To);
}

Expected<Value> Evaluator::unary(StringRef Op, Value Operand) {
  const Type &Of = *Operand.Of;
  if (Op == "sizeof")
    return Value::number(Types.integer(sizeof(uint64_t), false), Of.Size);
  if (Op == "&") {
    if (!Operand.Address)
      return createStringError("the value is not in memory");
    return Value::number(Types.pointerTo(Of), *Operand.Address);
  }
  const Scalar Zero = {&Types.integer(sizeof(int), true)};
  if (Op == "*")
    return Of.Element ? index("[", Operand, Zero) : refuse(Op, Of);

  Expected<Scalar> A = toScalar(Operand);
  if (!A)
    return A.takeError();
  if (Op == "!")
    return Value::number(Types.boolean(), !A->isTrue());
  if (Op == "~" ? !Of.isIntegral() : !Of.isNumber())
    return refuse(Op, Of);
  if (Op == "~")
    return arithmetic("^", *A, {Zero.Of, UINT64_MAX, -1});
  int Sign = Op == "-" ? -1 : 1;
  return arithmetic("*", *A, {Zero.Of, uint64_t(Sign), double(Sign)});
}

Expected<Value> Evaluator::index(StringRef Op, const Value &Base,
                                 const Scalar &Position) {
  const Type &Of = *Base.Of;
  if (!Position.Of->isIntegral())
    return createStringError("'" + Position.Of->Name + "' is not an integer");
  if (Op == "@") {
    if (!Base.Address || int64_t(Position.Bits) <= 0)
      return createStringError(
          "'@' needs a value in memory, and a count above 0");
    return Value{&Types.arrayOf(Of, Position.Bits), Base.Address};
  }
  if (!Of.Element || Of.Element->Kind == Type::Void)
    return createStringError("'" + Of.Name + "' has no elements to read");
  if (Of.Kind == Type::Array && !Base.Address && Position.Bits >= Of.Count)
    return createStringError("'" + Of.Name + "' has no element " +
                             Twine(int64_t(Position.Bits)));
  Expected<Value> First =
      Of.Kind == Type::Array ? Base : Reader.dereference(Base);
  if (!First)
    return First;
  return First->slice(*Of.Element, Position.Bits * Of.Element->Size);
}

/// Nothing unless \p Op is a comparison.
template <typename T>
static std::optional<bool> compare(StringRef Op, T A, T B) {
  if (Op == "==" || Op == "!=")
    return (A == B) == (Op == "==");
  if (Op == "<" || Op == ">")
    return Op == "<" ? A < B : A > B;
  if (Op == "<=" || Op == ">=")
    return Op == "<=" ? A <= B : A >= B;
  return std::nullopt;
}

Expected<Value> Evaluator::pointerArithmetic(StringRef Op, Scalar A, Scalar B) {
  if (Op == "+" && A.Of->Kind != Type::Pointer)
    std::swap(A, B);
  uint64_t Left = toGeneric(A.Bits, A.Of->Space),
           Right = toGeneric(B.Bits, B.Of->Space);
  if (A.Of->Kind == Type::Float || B.Of->Kind == Type::Float)
    return refuse(Op, A.Of->Kind == Type::Float ? *A.Of : *B.Of);
  if (std::optional<bool> Holds = compare(Op, Left, Right))
    return Value::number(Types.boolean(), *Holds);
  if (A.Of->Kind != Type::Pointer)
    return refuse(Op, *B.Of);
  uint64_t Step = std::clamp<uint64_t>(A.Of->Element->Size, 1, INT64_MAX);
  if (B.Of->Kind == Type::Pointer && Op == "-")
    return Value::number(Types.integer(sizeof(uint64_t), true),
                         int64_t(Left - Right) / int64_t(Step));
  if (B.Of->Kind == Type::Pointer || (Op != "+" && Op != "-"))
    return refuse(Op, *A.Of);
  return Value::number(*A.Of, A.Bits + (Op == "+" ? B.Bits : -B.Bits) * Step);
}

static std::optional<double> combine(StringRef Op, double A, double B) {
  if (Op == "+" || Op == "-")
    return Op == "+" ? A + B : A - B;
  if (Op == "*" || Op == "/")
    return Op == "*" ? A * B : A / B;
  return std::nullopt;
}

static APSInt combine(StringRef Op, const APSInt &A, const APSInt &B) {
  switch (Op.front()) {
  case '+':
    return A + B;
  case '-':
    return A - B;
  case '*':
    return A * B;
  case '/':
    return A / B;
  case '%':
    return A % B;
  case '&':
    return A & B;
  case '|':
    return A | B;
  case '^':
    return A ^ B;
  default:
    unsigned Amount = B.getLimitedValue(A.getBitWidth());
    return Op == "<<" ? A << Amount : A >> Amount;
  }
}

Expected<Value> Evaluator::arithmetic(StringRef Op, Scalar A, Scalar B) {
  if (A.Of->Kind == Type::Pointer || B.Of->Kind == Type::Pointer)
    return pointerArithmetic(Op, A, B);
  auto FloatSize = [](Scalar S) {
    return S.Of->Kind == Type::Float ? S.Of->Size : 0;
  };
  if (uint64_t Size = std::max(FloatSize(A), FloatSize(B))) {
    const Type &Common = Types.floating(Size);
    double Left = cantFail(toScalar(convert(A, Common))).Real,
           Right = cantFail(toScalar(convert(B, Common))).Real;
    if (std::optional<bool> Holds = compare(Op, Left, Right))
      return Value::number(Types.boolean(), *Holds);
    if (std::optional<double> Result = combine(Op, Left, Right))
      return fromDouble(Common, *Result);
    return refuse(Op, Common);
  }

  // C's usual conversions, in which the amount of a shift takes no part.
  const Type &Other = Op == "<<" || Op == ">>" ? *A.Of : *B.Of;
  unsigned Size = std::max(A.Of->Size, Other.Size) > 4 ? 8 : 4;
  bool IsUnsigned = (A.Of->Size == Size && !A.Of->IsSigned) ||
                    (Other.Size == Size && !Other.IsSigned);
  APSInt Left(APInt(64, A.Bits).trunc(8 * Size), IsUnsigned),
      Right(APInt(64, B.Bits).trunc(8 * Size), IsUnsigned);
  if (std::optional<bool> Holds = compare(Op, Left, Right))
    return Value::number(Types.boolean(), *Holds);
  if ((Op == "/" || Op == "%") && Right.isZero())
    return createStringError("division by zero");
  return Value::number(Types.integer(Size, !IsUnsigned),
                       combine(Op, Left, Right).getZExtValue());
}

Expected<Value> Evaluator::binary(const Expression &Node) {
  StringRef Op = Node.Text;
  if (Op == "&&" || Op == "||") {
    Expected<bool> Holds = isTrue(Node.Operands[0]);
    if (Holds && *Holds == (Op == "&&"))
      Holds = isTrue(Node.Operands[1]);
    if (!Holds)
      return Holds.takeError();
    return Value::number(Types.boolean(), *Holds);
  }
  Expected<Value> Left = evaluate(Node.Operands[0]);
  if (!Left)
    return Left;
  Expected<Scalar> B = toScalar(evaluate(Node.Operands[1]));
  if (!B)
    return B.takeError();
  if (Op == "[" || Op == "@")
    return index(Op, *Left, *B);
  Expected<Scalar> A = toScalar(*Left);
  if (!A)
    return A.takeError();
  return arithmetic(Op, *A, *B);
}

Expected<Value> Evaluator::evaluateNode(const Expression &Node) {
  switch (Node.Kind) {
  case Expression::Number:
    return number(Node.Text);
  case Expression::Name:
    return name(Node.Text);
  case Expression::Call:
    return call(Node);
  case Expression::Member:
    return member(evaluate(Node.Operands[0]), Node.Text);
  case Expression::Unary: {
    Expected<Value> Operand = evaluate(Node.Operands[0]);
    return Operand ? unary(Node.Text, *Operand) : Operand.takeError();
  }
  case Expression::Binary:
    return binary(Node);
  case Expression::Choice: {
    Expected<bool> Holds = isTrue(Node.Operands[0]);
    return Holds ? evaluate(Node.Operands[*Holds ? 1 : 2]) : Holds.takeError();
  }
  case Expression::Cast:
    return cast(Node);
  case Expression::SizeOfType:
    if (const Type *Of = findType(Node.Text))
      return unary("sizeof", {Of});
    return createStringError("'" + Node.Text + "' is not a type");
  }
  llvm_unreachable("unknown kind of expression");
}

Expected<Value> Evaluator::evaluate(const Expression &Node) {
  Expected<Value> Result = evaluateNode(Node);
  if (!Result || Result->Of->Kind != Type::Reference)
    return Result;
  // What an unknown reference refers to is unknown too.
  Expected<std::optional<APInt>> Address = Reader.read(*Result);
  if (!Address)
    return Address.takeError();
  return *Address ? Reader.dereference(*Result) : Value{Result->Of->Element};
}

Expected<Value> Evaluator::evaluate(StringRef Source) {
  Expected<Expression> Tree = parse(Source);
  return Tree ? evaluate(*Tree) : Tree.takeError();
}

Expected<bool> Evaluator::isTrue(const Expression &Node) {
  Expected<Scalar> Result = toScalar(evaluate(Node));
  if (!Result)
    return Result.takeError();
  return Result->isTrue();
}
