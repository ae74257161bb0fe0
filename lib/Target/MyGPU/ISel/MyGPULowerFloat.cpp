//===-- MyGPULowerFloat.cpp - Floating-point operations -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Division, roots and the library functions never get here: IR passes expand
/// them.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUISelLowering.h"

using namespace llvm;
using MyGPU::WordBuilder;

void MyGPUTargetLowering::setFloatActions() {
  static constexpr unsigned Rounding[] = {ISD::FRINT,  ISD::FNEARBYINT,
                                          ISD::FTRUNC, ISD::FROUNDEVEN,
                                          ISD::FFLOOR, ISD::FCEIL};
  static constexpr unsigned MinMaxNumber[] = {
      ISD::FMINNUM, ISD::FMAXNUM, ISD::FMINIMUMNUM, ISD::FMAXIMUMNUM};
  static constexpr unsigned Composed[] = {ISD::FMINIMUM, ISD::FMAXIMUM,
                                          ISD::FROUND};

  for (MVT VT : {MVT::f16, MVT::bf16, MVT::f32, MVT::f64}) {
    setOperationAction(ISD::ConstantFP, VT, Legal);
    setOperationAction(ISD::FSUB, VT, Expand);
    setOperationAction({ISD::FCOPYSIGN, ISD::FCANONICALIZE}, VT, Custom);
  }
  for (MVT VT : {MVT::f32, MVT::f64}) {
    setOperationAction(Rounding, VT, Legal);
    setOperationAction(Composed, VT, Custom);
  }
  setOperationAction(MinMaxNumber, MVT::f32, Legal);
  setOperationAction(MinMaxNumber, MVT::f64, Custom);
  setOperationAction(ISD::SELECT, MVT::f64, Custom);
  setOperationAction({ISD::FP_TO_SINT_SAT, ISD::FP_TO_UINT_SAT},
                     {MVT::i32, MVT::i64}, Custom);
  setOperationAction(ISD::BITCAST, MVT::i16, Custom);
  setTargetDAGCombine(ISD::FP_TO_UINT);

  for (MVT VT : {MVT::f16, MVT::bf16}) {
    setOperationPromotedToType(Rounding, VT, MVT::f32);
    setOperationPromotedToType(MinMaxNumber, VT, MVT::f32);
    setOperationPromotedToType(Composed, VT, MVT::f32);
  }
  // f32 has more than twice bf16's digits, so these round as if only once.
  setOperationPromotedToType({ISD::FADD, ISD::FSUB, ISD::FMUL, ISD::SETCC},
                             MVT::bf16, MVT::f32);
  setOperationAction(ISD::FMA, MVT::bf16, Custom);
}

bool MyGPUTargetLowering::isFMAFasterThanFMulAndFAdd(const MachineFunction &,
                                                     EVT VT) const {
  return VT.getScalarType() != MVT::bf16;
}

bool MyGPUTargetLowering::isFMAFasterThanFMulAndFAdd(const Function &,
                                                     Type *Ty) const {
  return !Ty->getScalarType()->isBFloatTy();
}

unsigned MyGPU::peelModifiers(SDValue &V) {
  unsigned Modifiers = 0;
  if (V.getOpcode() == ISD::FNEG) {
    Modifiers |= Negate;
    V = V.getOperand(0);
  }
  if (V.getOpcode() == ISD::FABS) {
    Modifiers |= Absolute;
    V = V.getOperand(0);
  }
  return Modifiers;
}

/// The word of \p V that holds its sign.
static SDValue getSignWord(const WordBuilder &B, SDValue V) {
  switch (V.getValueSizeInBits()) {
  case 16:
    return B.op(MyGPUISD::REINTERPRET, V);
  case 32:
    return B.DAG.getBitcast(MVT::i32, V);
  default:
    return B.high(V);
  }
}

static SDValue lowerCopySign(const WordBuilder &B, SDValue Magnitude,
                             SDValue Sign) {
  EVT VT = Magnitude.getValueType();
  bool IsHalf = VT.getSizeInBits() == 16;
  SDValue SignWord = getSignWord(B, Sign);
  if (IsHalf != (Sign.getValueSizeInBits() == 16))
    SignWord = B.op(IsHalf ? ISD::SRL : ISD::SHL, SignWord, B.word(16));

  // In this form there is one constant, and so one lop3.
  SDValue Word = getSignWord(B, Magnitude);
  SDValue Differs = B.op(ISD::AND, B.op(ISD::XOR, Word, SignWord),
                         B.word(IsHalf ? 1U << 15 : 1U << 31));
  Word = B.op(ISD::XOR, Word, Differs);
  if (IsHalf)
    return B.DAG.getNode(MyGPUISD::REINTERPRET, B.DL, VT, Word);
  return VT == MVT::f32 ? B.DAG.getBitcast(VT, Word)
                        : B.pair(B.low(Magnitude), Word, VT);
}

/// Halves round away from zero. Adding 0.5 itself would carry the number just
/// below a half up to 1.
static SDValue lowerRound(const WordBuilder &B, SDValue X) {
  EVT VT = X.getValueType();
  APFloat AlmostHalf(VT.getFltSemantics(), "0.5");
  AlmostHalf.next(/*nextDown=*/true);
  SDValue Bias = lowerCopySign(B, B.DAG.getConstantFP(AlmostHalf, B.DL, VT), X);
  return B.DAG.getNode(ISD::FTRUNC, B.DL, VT,
                       B.DAG.getNode(ISD::FADD, B.DL, VT, X, Bias));
}

static SDValue lowerMinMaxNumberF64(const WordBuilder &B, SDValue Op,
                                    bool IsMin) {
  SDValue X = Op.getOperand(0), Y = Op.getOperand(1);
  auto Either = [&](SDValue P, SDValue Q) {
    return B.DAG.getNode(ISD::OR, B.DL, MVT::i1, P, Q);
  };
  SDValue TakeX = B.compare(X, IsMin ? ISD::SETOLT : ISD::SETOGT, Y);
  if (!Op->getFlags().hasNoNaNs())
    TakeX = Either(TakeX, B.compare(Y, ISD::SETUO, Y));
  if (!Op->getFlags().hasNoSignedZeros()) {
    SDValue SignWins =
        B.compare(B.high(X), IsMin ? ISD::SETLT : ISD::SETGE, B.word(0));
    TakeX = Either(TakeX, B.DAG.getNode(ISD::AND, B.DL, MVT::i1, SignWins,
                                        B.compare(X, ISD::SETOEQ, Y)));
  }
  return B.select(TakeX, X, Y);
}

static SDValue lowerMinMaxPropagating(const WordBuilder &B, SDValue Op,
                                      bool IsMin) {
  EVT VT = Op.getValueType();
  SDValue X = Op.getOperand(0), Y = Op.getOperand(1);
  SDValue Number = B.DAG.getNode(IsMin ? ISD::FMINIMUMNUM : ISD::FMAXIMUMNUM,
                                 B.DL, VT, X, Y, Op->getFlags());
  if (Op->getFlags().hasNoNaNs())
    return Number;
  return B.select(
      B.compare(X, ISD::SETUO, Y),
      B.DAG.getConstantFP(APFloat::getQNaN(VT.getFltSemantics()), B.DL, VT),
      Number);
}

/// In f64 the product is exact, but the sum is not if the terms are far apart,
/// and a lost addend may be what breaks a tie. So the sum's error is kept as a
/// sticky bit: the sum is rounded to odd.
static SDValue lowerFMABF16(const WordBuilder &B, SDValue Op) {
  auto Wide = [&](unsigned Opcode, auto... Operands) {
    return B.DAG.getNode(Opcode, B.DL, MVT::f64, Operands..., SDNodeFlags());
  };
  SDValue Product = Wide(ISD::FMUL, Wide(ISD::FP_EXTEND, Op.getOperand(0)),
                         Wide(ISD::FP_EXTEND, Op.getOperand(1)));
  SDValue Addend = Wide(ISD::FP_EXTEND, Op.getOperand(2));
  SDValue Sum = Wide(ISD::FADD, Product, Addend);
  SDValue Taken = Wide(ISD::FSUB, Sum, Product);
  SDValue Error =
      Wide(ISD::FADD, Wide(ISD::FSUB, Product, Wide(ISD::FSUB, Sum, Taken)),
           Wide(ISD::FSUB, Addend, Taken));

  // Toward zero if the sum was rounded away from it, and then odd.
  SDValue Bits = B.DAG.getBitcast(MVT::i64, Sum);
  SDValue Step =
      B.op(ISD::SRA, B.op(ISD::XOR, B.high(Sum), B.high(Error)), B.word(31));
  Bits = B.DAG.getNode(ISD::ADD, B.DL, MVT::i64, Bits, B.pair(Step, Step));
  SDValue Odd =
      B.pair(B.op(ISD::OR, B.low(Bits), B.word(1)), B.high(Bits), MVT::f64);
  SDValue Inexact =
      B.compare(Error, ISD::SETONE, B.DAG.getConstantFP(0, B.DL, MVT::f64));
  return B.DAG.getFPExtendOrRound(B.select(Inexact, Odd, Sum), B.DL, MVT::bf16);
}

/// The instruction saturates to its own width; a narrower one takes a clamp.
static SDValue lowerSaturatingConversion(const WordBuilder &B, SDValue Op) {
  EVT VT = Op.getValueType();
  unsigned Width = cast<VTSDNode>(Op.getOperand(1))->getVT().getSizeInBits();
  unsigned FullWidth = VT.getSizeInBits();
  if (Width == FullWidth)
    return Op;
  SDValue Full = B.DAG.getNode(Op.getOpcode(), B.DL, VT, Op.getOperand(0),
                               B.DAG.getValueType(VT));
  auto Clamp = [&](unsigned Opcode, SDValue V, const APInt &Bound) {
    return B.DAG.getNode(Opcode, B.DL, VT, V,
                         B.DAG.getConstant(Bound, B.DL, VT));
  };
  if (Op.getOpcode() == ISD::FP_TO_UINT_SAT)
    return Clamp(ISD::UMIN, Full, APInt::getMaxValue(Width).zext(FullWidth));
  Full =
      Clamp(ISD::SMIN, Full, APInt::getSignedMaxValue(Width).sext(FullWidth));
  return Clamp(ISD::SMAX, Full,
               APInt::getSignedMinValue(Width).sext(FullWidth));
}

static SDValue lowerHalfBitcast(const WordBuilder &B, SDValue Op) {
  auto IsHalf = [](SDValue V) {
    return V.getValueType() == MVT::f16 || V.getValueType() == MVT::bf16;
  };
  SDValue X = Op.getOperand(0);
  if (IsHalf(X) && Op.getValueType() == MVT::i16)
    return B.DAG.getNode(ISD::TRUNCATE, B.DL, MVT::i16,
                         B.op(MyGPUISD::REINTERPRET, X));
  if (IsHalf(Op) && X.getValueType() == MVT::i16)
    return B.DAG.getNode(MyGPUISD::REINTERPRET, B.DL, Op.getValueType(),
                         B.op(ISD::ANY_EXTEND, X));
  return SDValue();
}

SDValue MyGPUTargetLowering::lowerFloat(SDValue Op, SelectionDAG &DAG) const {
  WordBuilder B(DAG, Op);
  unsigned Opcode = Op.getOpcode();
  SDValue X = Op.getOperand(0);
  EVT VT = X.getValueType();
  switch (Opcode) {
  case ISD::BITCAST:
    return lowerHalfBitcast(B, Op);
  case ISD::FCOPYSIGN:
    return lowerCopySign(B, X, Op.getOperand(1));
  case ISD::FCANONICALIZE: {
    // Subnormals are kept, so only a signalling NaN changes.
    SDValue Quiet =
        DAG.getConstantFP(APFloat::getQNaN(VT.getFltSemantics()), B.DL, VT);
    return B.select(B.compare(X, ISD::SETUO, X), Quiet, X);
  }
  case ISD::FROUND:
    return lowerRound(B, X);
  case ISD::FMINNUM:
  case ISD::FMINIMUMNUM:
    return lowerMinMaxNumberF64(B, Op, /*IsMin=*/true);
  case ISD::FMAXNUM:
  case ISD::FMAXIMUMNUM:
    return lowerMinMaxNumberF64(B, Op, /*IsMin=*/false);
  case ISD::FMINIMUM:
  case ISD::FMAXIMUM:
    return lowerMinMaxPropagating(B, Op, Opcode == ISD::FMINIMUM);
  case ISD::FMA:
    return lowerFMABF16(B, Op);
  case ISD::FP_TO_SINT_SAT:
  case ISD::FP_TO_UINT_SAT:
    return lowerSaturatingConversion(B, Op);
  default:
    return SDValue();
  }
}
