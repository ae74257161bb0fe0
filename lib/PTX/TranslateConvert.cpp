//===-- TranslateConvert.cpp - Conversions --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Operation.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

/// In a conversion, `.ftz` is about the side that is an f32.
static Value *flushSingle(Operation &Op, Value *X) {
  return X->getType()->isFloatTy() ? flush(Op, X) : X;
}

static Value *roundToWhole(Operation &Op, Value *X) {
  Intrinsic::ID ID =
      StringSwitch<Intrinsic::ID>(Op.pick({"rni", "rzi", "rmi", "rpi"}))
          .Case("rni", Intrinsic::roundeven)
          .Case("rzi", Intrinsic::trunc)
          .Case("rmi", Intrinsic::floor)
          .Case("rpi", Intrinsic::ceil)
          .Default(Intrinsic::not_intrinsic);
  return ID ? Op.B.CreateUnaryIntrinsic(ID, X) : X;
}

//===----------------------------------------------------------------------===//
// To integers
//===----------------------------------------------------------------------===//

Value *ptx::clampInteger(IRBuilderBase &B, Value *X, DataType From,
                         DataType To) {
  unsigned Magnitude = To.Bits - To.isSigned();
  if (From.isSigned() && (!To.isSigned() || To.Bits < From.Bits))
    X = B.CreateBinaryIntrinsic(
        Intrinsic::smax, X,
        B.getInt(APInt::getBitsSetFrom(From.Bits,
                                       To.isSigned() ? Magnitude : From.Bits)));
  if (Magnitude + From.isSigned() < From.Bits)
    X = B.CreateBinaryIntrinsic(
        From.isSigned() ? Intrinsic::smin : Intrinsic::umin, X,
        B.getInt(APInt::getLowBitsSet(From.Bits, Magnitude)));
  return X;
}

Value *ptx::convertInteger(Operation &Op) {
  DataType To = Op.Code.Types[0], From = Op.Code.Types[1];
  Value *X = Op.has("sat") ? clampInteger(Op.B, Op[0], From, To) : Op[0];
  return Op.B.CreateIntCast(X, Op.getType(), From.isSigned());
}

Value *ptx::packIntegers(Operation &Op) {
  IRBuilder<> &B = Op.B;
  DataType To = Op.Code.Types[0], From = Op.Code.Types[1];
  Value *Packed = Op.Sources.size() > 2 ? Op[2] : B.getInt32(0);
  for (Value *X : {Op[0], Op[1]}) {
    X = B.CreateAnd(clampInteger(B, X, From, To), maxUIntN(To.Bits));
    Packed = B.CreateOr(B.CreateShl(Packed, To.Bits), X);
  }
  return Packed;
}

Value *ptx::truncateToInteger(IRBuilderBase &B, Value *X, Type *To,
                              bool IsSigned) {
  Value *Result = B.CreateIntrinsic(
      To, IsSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, X);
  unsigned Width = To->getScalarSizeInBits();
  if (Width != 64 && !X->getType()->getScalarType()->isDoubleTy())
    return Result;
  return B.CreateSelect(B.CreateFCmpUNO(X, X),
                        ConstantInt::get(To, APInt::getSignMask(Width)),
                        Result);
}

Value *ptx::convertToInteger(Operation &Op) {
  Value *X = flushSingle(Op, Op[0]);
  return truncateToInteger(Op.B, Op.has("rzi") ? X : roundToWhole(Op, X),
                           Op.getType(), Op.isSigned());
}

//===----------------------------------------------------------------------===//
// To floating point
//===----------------------------------------------------------------------===//

/// Whether \p Nearest lies above \p Exact, and whether it lies below.
static std::pair<Value *, Value *>
compareRounded(IRBuilderBase &B, Value *Nearest, Value *Exact, bool IsSigned) {
  Type *Ty = Exact->getType();
  if (Ty->isFloatingPointTy()) {
    Value *Back = B.CreateFPExt(Nearest, Ty);
    return {B.CreateFCmpOGT(Back, Exact), B.CreateFCmpOLT(Back, Exact)};
  }
  // It may be too large to convert back, and a float holds the limits exactly.
  if (Nearest->getType()->isHalfTy())
    Nearest = B.CreateFPExt(Nearest, B.getFloatTy());
  double Limit = std::ldexp(1.0, Ty->getIntegerBitWidth() - IsSigned);
  Value *IsOver =
      B.CreateFCmpOGE(Nearest, ConstantFP::get(Nearest->getType(), Limit));
  Value *IsUnder =
      B.CreateFCmpOLT(Nearest, ConstantFP::get(Nearest->getType(), -Limit));
  Value *Back = B.CreateIntrinsic(
      Ty, IsSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, Nearest);
  CmpInst::Predicate Greater = IsSigned ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT;
  return {B.CreateOr(IsOver, B.CreateICmp(Greater, Back, Exact)),
          B.CreateOr(IsUnder, B.CreateICmp(Greater, Exact, Back))};
}

/// Rounds to nearest, and moves to the neighbour if the mode wants that one.
static Value *round(Operation &Op, Value *X, Type *To) {
  IRBuilder<> &B = Op.B;
  bool IsSigned = Op.isSigned(1);
  Value *Nearest = !X->getType()->isIntegerTy() ? B.CreateFPCast(X, To)
                   : IsSigned                   ? B.CreateSIToFP(X, To)
                                                : B.CreateUIToFP(X, To);
  StringRef Mode = Op.pick({"rz", "rm", "rp"});
  if (Mode.empty())
    return Nearest;

  auto [IsAbove, IsBelow] = compareRounded(B, Nearest, X, IsSigned);
  Type *Word = B.getIntNTy(To->getPrimitiveSizeInBits());
  Value *Bits = B.CreateBitCast(Nearest, Word);
  Value *IsNegative = B.CreateIsNeg(Bits);
  Value *Inward = Constant::getAllOnesValue(Word);
  Value *Outward = ConstantInt::get(Word, 1);
  Value *IsWrong = Mode == "rm" ? IsAbove
                   : Mode == "rp"
                       ? IsBelow
                       : B.CreateSelect(IsNegative, IsBelow, IsAbove);
  Value *Step = B.CreateSelect(IsNegative, Mode == "rm" ? Outward : Inward,
                               Mode == "rp" ? Outward : Inward);
  return B.CreateBitCast(B.CreateSelect(IsWrong, B.CreateAdd(Bits, Step), Bits),
                         To);
}

static Value *convert(Operation &Op, Value *X, Type *To) {
  Value *Result = round(Op, roundToWhole(Op, flushSingle(Op, X)), To);
  // Only a double can turn into a subnormal float.
  if (X->getType()->isDoubleTy())
    Result = flushSingle(Op, Result);
  return clamp(Op, Result);
}

Value *ptx::convertToFloat(Operation &Op) {
  return convert(Op, Op[0], Op.getType());
}

Value *ptx::convertToPair(Operation &Op) {
  Value *Pair = PoisonValue::get(Op.getType());
  for (unsigned Index : {0, 1})
    Pair = Op.B.CreateInsertElement(
        Pair, convert(Op, Op[1 - Index], Op.getType()->getScalarType()), Index);
  return Pair;
}

/// A tie goes away from zero, so rounding is adding half of the last place.
Value *ptx::convertToTF32(Operation &Op) {
  IRBuilder<> &B = Op.B;
  constexpr uint32_t LastPlace = 1 << 13, Kept = ~(LastPlace - 1);
  Value *Bits = B.CreateAdd(B.CreateBitCast(Op[0], Op.getType()),
                            B.getInt32(LastPlace / 2));
  Value *Rounded =
      clamp(Op, B.CreateBitCast(B.CreateAnd(Bits, Kept), B.getFloatTy()));
  Bits = B.CreateBitCast(Rounded, Op.getType());
  return B.CreateAnd(B.CreateSelect(B.CreateFCmpUNO(Op[0], Op[0]),
                                    B.getInt32(INT32_MAX), Bits),
                     Kept);
}
