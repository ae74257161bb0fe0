//===-- MyGPULowerPredicate.cpp - Operations on i1 ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Predicates have logic and nothing else. Arithmetic reduces to that, and
/// conversions go through a word.
///
//===----------------------------------------------------------------------===//

#include "MyGPUISelLowering.h"

using namespace llvm;

void MyGPUTargetLowering::setPredicateActions() {
  // SelectionDAG itself turns other arithmetic on an i1 into logic.
  setOperationAction({ISD::SINT_TO_FP, ISD::UINT_TO_FP, ISD::FP_TO_SINT,
                      ISD::FP_TO_UINT, ISD::MULHU, ISD::MULHS},
                     MVT::i1, Custom);
  setOperationAction({ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::ROTL, ISD::ROTR},
                     MVT::i1, Expand);
}

SDValue MyGPUTargetLowering::lowerPredicate(SDValue Op,
                                            SelectionDAG &DAG) const {
  MyGPU::WordBuilder B(DAG, Op);
  unsigned Opcode = Op.getOpcode();
  SDValue X = Op.getOperand(0);
  auto Narrow = [&](SDValue Word) {
    return DAG.getNode(ISD::TRUNCATE, B.DL, MVT::i1, Word);
  };
  auto Widen = [&](SDValue V, bool IsSigned) {
    return DAG.getExtOrTrunc(IsSigned, V, B.DL, MVT::i32);
  };

  if (Opcode == ISD::FP_TO_SINT || Opcode == ISD::FP_TO_UINT)
    return Narrow(B.op(Opcode, X));
  if (X.getValueType() != MVT::i1)
    return SDValue();

  switch (Opcode) {
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP:
    return DAG.getNode(Opcode, B.DL, Op.getValueType(),
                       Widen(X, Opcode == ISD::SINT_TO_FP));
  case ISD::MULHU:
  case ISD::MULHS:
    return DAG.getConstant(0, B.DL, MVT::i1);
  default:
    return SDValue();
  }
}
