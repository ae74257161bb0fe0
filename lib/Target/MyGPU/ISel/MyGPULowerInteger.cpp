//===-- MyGPULowerInteger.cpp - Integer operations ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// 32-bit operations are instructions. 64-bit ones become operations on words,
/// all but addition, which stays whole so that addresses can still be matched.
///
//===----------------------------------------------------------------------===//

#include "MyGPUISelLowering.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using MyGPU::WordBuilder;

void MyGPUTargetLowering::setIntegerActions() {
  for (MVT VT : {MVT::i32, MVT::i64})
    setOperationAction({ISD::SDIV, ISD::UDIV, ISD::SREM, ISD::UREM,
                        ISD::SDIVREM, ISD::UDIVREM, ISD::SMUL_LOHI,
                        ISD::UMUL_LOHI, ISD::SHL_PARTS, ISD::SRL_PARTS,
                        ISD::SRA_PARTS},
                       VT, Expand);

  setOperationAction(
      {ISD::ADD,         ISD::MUL,        ISD::MULHU, ISD::MULHS,
       ISD::AND,         ISD::OR,         ISD::XOR,   ISD::SHL,
       ISD::SRL,         ISD::SRA,        ISD::ROTL,  ISD::ROTR,
       ISD::FSHL,        ISD::FSHR,       ISD::BSWAP, ISD::BITREVERSE,
       ISD::CTPOP,       ISD::CTLZ,       ISD::CTTZ,  ISD::ZERO_EXTEND,
       ISD::SIGN_EXTEND, ISD::ANY_EXTEND, ISD::SELECT},
      MVT::i64, Custom);
  // The action of this one goes by the narrow type.
  setOperationAction(ISD::SIGN_EXTEND_INREG, {MVT::i8, MVT::i16, MVT::i32},
                     Custom);
  setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Expand);
  setTargetDAGCombine(ISD::TRUNCATE);

  // Wider ones are expanded in IR.
  setMaxDivRemBitWidthSupported(64);
  setMaxLargeFPConvertBitWidthSupported(64);
}

bool MyGPUTargetLowering::isTruncateFree(EVT From, EVT To) const {
  return From.isScalarInteger() && To.isScalarInteger() && From.bitsGT(To) &&
         To.getSizeInBits() % 32 == 0;
}

bool MyGPUTargetLowering::isTruncateFree(Type *From, Type *To) const {
  return From->isIntegerTy() && To->isIntegerTy() &&
         isTruncateFree(EVT::getEVT(From), EVT::getEVT(To));
}

/// A word of \p V, if it is to be had without a new operation on all of \p V.
static SDValue findWord(const WordBuilder &B, SDValue V, bool High) {
  V = peekThroughBitcasts(V);
  if (V.getOpcode() == MyGPUISD::PAIR)
    return V.getOperand(High);
  if (V.getOpcode() == ISD::BUILD_VECTOR && V.getNumOperands() == 2)
    return B.DAG.getBitcast(MVT::i32, V.getOperand(High));
  if (V.isUndef())
    return B.DAG.getUNDEF(MVT::i32);
  if (auto *C = dyn_cast<ConstantSDNode>(V))
    return B.word(C->getZExtValue() >> High * 32);
  if (auto *C = dyn_cast<ConstantFPSDNode>(V))
    return B.word(C->getValueAPF().bitcastToAPInt().getZExtValue() >>
                  High * 32);
  if (V.getValueType() != MVT::i64)
    return SDValue();
  KnownBits Known = B.DAG.computeKnownBits(V).extractBits(32, High * 32);
  return Known.isConstant() ? B.word(Known.getConstant().getZExtValue())
                            : SDValue();
}

SDValue WordBuilder::part(SDValue V, bool High) const {
  if (SDValue Word = findWord(*this, V, High))
    return Word;
  return op(High ? MyGPUISD::HIGH_WORD : MyGPUISD::LOW_WORD,
            DAG.getBitcast(MVT::i64, V));
}

SDValue WordBuilder::pair(SDValue Low, SDValue High, EVT VT) const {
  return DAG.getBitcast(VT,
                        DAG.getNode(MyGPUISD::PAIR, DL, MVT::i64, Low, High));
}

SDValue MyGPUTargetLowering::combineWords(SDNode *N, SelectionDAG &DAG) const {
  WordBuilder B(DAG, SDValue(N, 0));
  switch (N->getOpcode()) {
  case ISD::TRUNCATE:
    if (N->getOperand(0).getOpcode() != MyGPUISD::PAIR)
      return SDValue();
    return DAG.getZExtOrTrunc(N->getOperand(0).getOperand(0), B.DL,
                              N->getValueType(0));
  case MyGPUISD::LOW_WORD:
  case MyGPUISD::HIGH_WORD:
    return findWord(B, N->getOperand(0), N->getOpcode() == MyGPUISD::HIGH_WORD);
  case MyGPUISD::PAIR: {
    SDValue Low = N->getOperand(0), High = N->getOperand(1);
    bool Rejoins = Low.getOpcode() == MyGPUISD::LOW_WORD &&
                   High.getOpcode() == MyGPUISD::HIGH_WORD &&
                   Low.getOperand(0) == High.getOperand(0);
    return Rejoins ? Low.getOperand(0) : SDValue();
  }
  default:
    return SDValue();
  }
}

void MyGPUTargetLowering::computeKnownBitsForTargetNode(SDValue Op,
                                                        KnownBits &Known,
                                                        const APInt &,
                                                        const SelectionDAG &DAG,
                                                        unsigned Depth) const {
  auto Operand = [&](unsigned I) {
    return DAG.computeKnownBits(Op.getOperand(I), Depth + 1);
  };
  switch (Op.getOpcode()) {
  case MyGPUISD::PAIR:
    Known = Operand(1).concat(Operand(0));
    break;
  case MyGPUISD::LOW_WORD:
    Known = Operand(0).trunc(32);
    break;
  case MyGPUISD::HIGH_WORD:
    Known = Operand(0).extractBits(32, 32);
    break;
  default:
    Known.resetAll();
  }
}

static SDValue multiplyAdd(const WordBuilder &B, SDValue X, SDValue Y,
                           SDValue Addend, bool IsSigned = false) {
  return B.DAG.getNode(IsSigned ? MyGPUISD::MAD_WIDE_S : MyGPUISD::MAD_WIDE_U,
                       B.DL, MVT::i64, X, Y, Addend);
}

/// \p X * \p Y + \p Addend, for any three 64-bit values.
static SDValue multiplyWords(const WordBuilder &B, SDValue X, SDValue Y,
                             SDValue Addend) {
  SDValue Lows = multiplyAdd(B, B.low(X), B.low(Y), Addend);
  SDValue High =
      B.op(ISD::ADD, B.op(ISD::MUL, B.low(X), B.high(Y)), B.high(Lows));
  High = B.op(ISD::ADD, B.op(ISD::MUL, B.high(X), B.low(Y)), High);
  return B.pair(B.low(Lows), High);
}

/// \p Product + \p Addend, if the sum comes free with the multiplication. That
/// is how arrays are indexed. Any other value is a product of itself and one.
static SDValue matchWideProduct(const WordBuilder &B, SDValue Product,
                                SDValue Addend) {
  SDValue X = Product, Y = B.DAG.getConstant(1, B.DL, MVT::i64);
  if (Product.getOpcode() == ISD::MUL) {
    X = Product.getOperand(0);
    Y = Product.getOperand(1);
  } else if (Product.getOpcode() == ISD::SHL &&
             isa<ConstantSDNode>(Product.getOperand(1))) {
    X = Product.getOperand(0);
    Y = B.DAG.getConstant(APInt(64, 1).shl(Product.getConstantOperandAPInt(1)),
                          B.DL, MVT::i64);
  }

  auto FitsUnsigned = [&](SDValue V) {
    return B.DAG.computeKnownBits(V).countMinLeadingZeros() >= 32;
  };
  auto FitsSigned = [&](SDValue V) { return B.DAG.ComputeNumSignBits(V) > 32; };
  bool IsUnsigned = FitsUnsigned(X) && FitsUnsigned(Y);
  if (IsUnsigned || (FitsSigned(X) && FitsSigned(Y)))
    return multiplyAdd(B, B.op(ISD::TRUNCATE, X), B.op(ISD::TRUNCATE, Y),
                       Addend, !IsUnsigned);
  if (X == Product || (!Product.hasOneUse() && !FitsUnsigned(Y)))
    return SDValue();
  return multiplyWords(B, X, Y, Addend);
}

static bool isExtension(SDValue V) {
  auto *Load = dyn_cast<LoadSDNode>(V);
  return Load ? Load->getExtensionType() != ISD::NON_EXTLOAD
              : is_contained({ISD::SIGN_EXTEND, ISD::ZERO_EXTEND},
                             V.getOpcode());
}

static SDValue lowerAdd(const WordBuilder &B, SDValue Op) {
  // A constant is best left for an address to absorb.
  if (auto *C = dyn_cast<ConstantSDNode>(Op.getOperand(1));
      C && isInt<24>(C->getSExtValue()))
    return Op;
  for (unsigned I : {1, 0}) {
    SDValue X = Op.getOperand(I), Y = Op.getOperand(1 - I);
    if (B.DAG.computeKnownBits(X).countMinTrailingZeros() >= 32)
      return B.pair(B.low(Y), B.op(ISD::ADD, B.high(X), B.high(Y)));
    if (X.getOpcode() == ISD::MUL || X.getOpcode() == ISD::SHL)
      if (SDValue Fused = matchWideProduct(B, X, Y))
        return Fused;
  }
  for (unsigned I : {1, 0})
    if (isExtension(Op.getOperand(I)))
      if (SDValue Fused =
              matchWideProduct(B, Op.getOperand(I), Op.getOperand(1 - I)))
        return Fused;
  return Op;
}

static SDValue lowerMultiply(const WordBuilder &B, SDValue Op) {
  SDValue Zero = B.DAG.getConstant(0, B.DL, MVT::i64);
  if (SDValue Product = matchWideProduct(B, Op, Zero))
    return Product;
  return multiplyWords(B, Op.getOperand(0), Op.getOperand(1), Zero);
}

static SDValue lowerMultiplyHigh(const WordBuilder &B, SDValue Op) {
  SDValue X = Op.getOperand(0), Y = Op.getOperand(1);
  auto Widen = [&](SDValue Word) { return B.pair(Word, B.word(0)); };
  auto Wide = [&](unsigned Opcode, SDValue L, SDValue R) {
    return B.DAG.getNode(Opcode, B.DL, MVT::i64, L, R);
  };

  // Long multiplication. A product of words plus a word cannot overflow.
  SDValue First = multiplyAdd(B, B.high(X), B.low(Y),
                              Widen(B.op(ISD::MULHU, B.low(X), B.low(Y))));
  SDValue Second = multiplyAdd(B, B.low(X), B.high(Y), Widen(B.low(First)));
  SDValue Result =
      Wide(ISD::ADD, multiplyAdd(B, B.high(X), B.high(Y), Widen(B.high(First))),
           Widen(B.high(Second)));
  if (Op.getOpcode() == ISD::MULHU)
    return Result;

  // Read as unsigned, a negative factor is 2^64 too large.
  for (auto [Factor, Other] : {std::pair(X, Y), std::pair(Y, X)}) {
    SDValue Sign = B.op(ISD::SRA, B.high(Factor), B.word(31));
    Result = Wide(ISD::SUB, Result, Wide(ISD::AND, B.pair(Sign, Sign), Other));
  }
  return Result;
}

/// Shifts the four \p Words, lowest first, by \p Amount modulo 64, and returns
/// the two at the end toward which they moved.
static SDValue funnel(const WordBuilder &B, ArrayRef<SDValue> Words,
                      SDValue Amount, bool Left) {
  if (Amount.getValueType() == MVT::i64)
    Amount = B.low(Amount);
  SDValue Far =
      B.compare(B.op(ISD::AND, Amount, B.word(32)), ISD::SETNE, B.word(0));
  SDValue Kept[3];
  for (unsigned I = 0; I != 3; ++I)
    Kept[I] = B.select(Far, Words[I + !Left], Words[I + Left]);
  unsigned Opcode = Left ? ISD::FSHL : ISD::FSHR;
  return B.pair(B.op(Opcode, Kept[1], Kept[0], Amount),
                B.op(Opcode, Kept[2], Kept[1], Amount));
}

static SDValue lowerShift(const WordBuilder &B, SDValue Op) {
  unsigned Opcode = Op.getOpcode();
  SDValue Low = B.low(Op.getOperand(0)), High = B.high(Op.getOperand(0));
  SDValue Amount = Op->ops().back(), Zero = B.word(0);
  switch (Opcode) {
  case ISD::SHL:
    return funnel(B, {Zero, Zero, Low, High}, Amount, /*Left=*/true);
  case ISD::SRL:
    return funnel(B, {Low, High, Zero, Zero}, Amount, /*Left=*/false);
  case ISD::SRA: {
    SDValue Sign = B.op(ISD::SRA, High, B.word(31));
    auto *C = dyn_cast<ConstantSDNode>(Amount);
    if (!C)
      return funnel(B, {Low, High, Sign, Sign}, Amount, /*Left=*/false);
    SDValue Shifted = B.op(ISD::SRA, High, B.word(C->getZExtValue() % 32));
    if (C->getZExtValue() >= 32)
      return B.pair(Shifted, Sign);
    return B.pair(B.op(ISD::FSHR, High, Low, Amount), Shifted);
  }
  case ISD::ROTL:
  case ISD::ROTR:
    return funnel(B, {Low, High, Low, High}, Amount, Opcode == ISD::ROTL);
  default: {
    SDValue Lower = Op.getOperand(1);
    return funnel(B, {B.low(Lower), B.high(Lower), Low, High}, Amount,
                  Opcode == ISD::FSHL);
  }
  }
}

static SDValue lowerBitCount(const WordBuilder &B, SDValue Op) {
  unsigned Opcode = Op.getOpcode();
  SDValue First = B.low(Op.getOperand(0)), Second = B.high(Op.getOperand(0));
  if (Opcode == ISD::CTLZ)
    std::swap(First, Second);
  SDValue More = B.op(Opcode, Second);
  if (Opcode != ISD::CTPOP)
    More = B.select(B.compare(First, ISD::SETEQ, B.word(0)), More, B.word(0));
  return B.pair(B.op(ISD::ADD, B.op(Opcode, First), More), B.word(0));
}

static SDValue signExtend(const WordBuilder &B, SDValue Word) {
  return B.pair(Word, B.op(ISD::SRA, Word, B.word(31)));
}

SDValue MyGPUTargetLowering::lowerInteger(SDValue Op, SelectionDAG &DAG) const {
  WordBuilder B(DAG, Op);
  unsigned Opcode = Op.getOpcode();
  if (Opcode == ISD::SIGN_EXTEND_INREG && Op.getValueType() == MVT::i32)
    return Op;
  if (Op.getValueType() == MVT::Other || Op.getValueSizeInBits() != 64)
    return SDValue();

  SDValue X = Op.getOperand(0);
  switch (Opcode) {
  case ISD::ADD:
    return lowerAdd(B, Op);
  case ISD::MUL:
    return lowerMultiply(B, Op);
  case ISD::MULHU:
  case ISD::MULHS:
    return lowerMultiplyHigh(B, Op);
  case ISD::OR:
  case ISD::AND:
  case ISD::XOR:
    return B.pair(B.op(Opcode, B.low(X), B.low(Op.getOperand(1))),
                  B.op(Opcode, B.high(X), B.high(Op.getOperand(1))));
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
  case ISD::ROTL:
  case ISD::ROTR:
  case ISD::FSHL:
  case ISD::FSHR:
    return lowerShift(B, Op);
  case ISD::BSWAP:
  case ISD::BITREVERSE:
    return B.pair(B.op(Opcode, B.high(X)), B.op(Opcode, B.low(X)));
  case ISD::CTPOP:
  case ISD::CTLZ:
  case ISD::CTTZ:
    return lowerBitCount(B, Op);
  case ISD::ZERO_EXTEND:
    return B.pair(B.op(Opcode, X), B.word(0));
  case ISD::ANY_EXTEND:
    return B.pair(B.op(Opcode, X), DAG.getUNDEF(MVT::i32));
  case ISD::SIGN_EXTEND:
    return signExtend(B, B.op(Opcode, X));
  case ISD::SIGN_EXTEND_INREG:
    return signExtend(B, B.op(Opcode, B.low(X), Op.getOperand(1)));
  case ISD::SELECT: {
    SDValue Then = Op.getOperand(1), Else = Op.getOperand(2);
    return B.pair(B.select(X, B.low(Then), B.low(Else)),
                  B.select(X, B.high(Then), B.high(Else)), Op.getValueType());
  }
  default:
    return SDValue();
  }
}
