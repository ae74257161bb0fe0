//===-- MyGPULowerVector.cpp - Vector operations --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A vector is a tuple of registers, and is worked on one element at a time.
/// Only two packed halves have arithmetic of their own.
///
//===----------------------------------------------------------------------===//

#include "MyGPUISelLowering.h"

using namespace llvm;
using MyGPU::WordBuilder;

void MyGPUTargetLowering::setVectorActions() {
  for (MVT VT : MVT::fixedlen_vector_valuetypes()) {
    if (!isTypeLegal(VT))
      continue;
    for (unsigned Opcode = 0; Opcode != ISD::BUILTIN_OP_END; ++Opcode)
      setOperationAction(Opcode, VT, Expand);
    setOperationAction({ISD::LOAD, ISD::STORE, ISD::BITCAST, ISD::BUILD_VECTOR,
                        ISD::UNDEF, ISD::FREEZE},
                       VT, Legal);
    setOperationAction({ISD::EXTRACT_VECTOR_ELT, ISD::INSERT_VECTOR_ELT,
                        ISD::SCALAR_TO_VECTOR, ISD::CONCAT_VECTORS,
                        ISD::EXTRACT_SUBVECTOR, ISD::INSERT_SUBVECTOR,
                        ISD::SELECT},
                       VT, Custom);
  }
  setOperationAction(
      {ISD::FADD, ISD::FMUL, ISD::FMA, ISD::FNEG, ISD::FABS, ISD::SELECT},
      MVT::v2f16, Legal);
  setTargetDAGCombine(ISD::INSERT_VECTOR_ELT);
}

TargetLoweringBase::LegalizeTypeAction
MyGPUTargetLowering::getPreferredVectorAction(MVT VT) const {
  // Promoting the elements would only make more work to take apart.
  if (VT.isFixedLengthVector() && VT.getVectorNumElements() > 1 &&
      VT.isPow2VectorType())
    return TypeSplitVector;
  return TargetLowering::getPreferredVectorAction(VT);
}

using Elements = SmallVector<SDValue, 4>;

static Elements getElements(SelectionDAG &DAG, SDValue Vector) {
  Elements Result;
  DAG.ExtractVectorElements(Vector, Result);
  return Result;
}

/// Registers cannot be indexed, so a variable index is a chain of selects.
static SDValue lowerExtract(const WordBuilder &B, SDValue Op) {
  SDValue Index = Op.getOperand(1);
  if (isa<ConstantSDNode>(Index))
    return Op;
  Elements All = getElements(B.DAG, Op.getOperand(0));
  SDValue Result = All.front();
  for (unsigned I = 1; I != All.size(); ++I)
    Result = B.select(B.compare(Index, ISD::SETEQ, B.word(I)), All[I], Result);
  return Result;
}

SDValue MyGPUTargetLowering::lowerVector(SDValue Op, SelectionDAG &DAG) const {
  WordBuilder B(DAG, Op);
  EVT VT = Op.getValueType();
  if (Op.getOpcode() == ISD::EXTRACT_VECTOR_ELT)
    return lowerExtract(B, Op);
  if (!VT.isVector() || !isTypeLegal(VT) ||
      !all_of(Op->op_values(),
              [&](SDValue V) { return isTypeLegal(V.getValueType()); }))
    return SDValue();

  Elements Result;
  switch (Op.getOpcode()) {
  case ISD::INSERT_VECTOR_ELT:
    Result = getElements(DAG, Op.getOperand(0));
    for (auto [I, Element] : enumerate(Result))
      Element = B.select(B.compare(Op.getOperand(2), ISD::SETEQ, B.word(I)),
                         Op.getOperand(1), Element);
    break;
  case ISD::SCALAR_TO_VECTOR:
    Result.assign(VT.getVectorNumElements(), DAG.getUNDEF(VT.getScalarType()));
    Result.front() = Op.getOperand(0);
    break;
  case ISD::CONCAT_VECTORS:
    for (SDValue Part : Op->op_values())
      DAG.ExtractVectorElements(Part, Result);
    break;
  case ISD::EXTRACT_SUBVECTOR:
    DAG.ExtractVectorElements(Op.getOperand(0), Result,
                              Op.getConstantOperandVal(1),
                              VT.getVectorNumElements());
    break;
  case ISD::INSERT_SUBVECTOR:
    Result = getElements(DAG, Op.getOperand(0));
    copy(getElements(DAG, Op.getOperand(1)),
         Result.begin() + Op.getConstantOperandVal(2));
    break;
  case ISD::SELECT:
    for (auto [Then, Else] : zip_equal(getElements(DAG, Op.getOperand(1)),
                                       getElements(DAG, Op.getOperand(2))))
      Result.push_back(B.select(Op.getOperand(0), Then, Else));
    break;
  default:
    return SDValue();
  }
  return DAG.getBuildVector(VT, B.DL, Result);
}
