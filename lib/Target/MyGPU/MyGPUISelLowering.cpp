//===-- MyGPUISelLowering.cpp - Lowering to SelectionDAG ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The legal types, and which subject each operation belongs to.
///
//===----------------------------------------------------------------------===//

#include "MyGPUISelLowering.h"
#include "MyGPUSubtarget.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;

#define GET_SDNODE_DESC
#include "MyGPUGenSDNodeInfo.inc"

MyGPUSelectionDAGInfo::MyGPUSelectionDAGInfo()
    : SelectionDAGGenTargetInfo(MyGPUGenSDNodeInfo) {}

MachineSDNode *MyGPU::createInstruction(SelectionDAG &DAG, const SDLoc &DL,
                                        unsigned Opcode, SDVTList Results,
                                        ArrayRef<SDValue> Sources,
                                        SDValue Chain) {
  SmallVector<SDValue, 8> Operands(Sources);
  if (!DAG.getSubtarget().getInstrInfo()->get(Opcode).isPseudo())
    Operands.append({DAG.getRegister(PT, MVT::i1),
                     DAG.getTargetConstant(false, DL, MVT::i1),
                     DAG.getTargetConstant(0, DL, MVT::i32)});
  if (Chain)
    Operands.push_back(Chain);
  return DAG.getMachineNode(Opcode, DL, Results, Operands);
}

void MyGPU::diagnose(SelectionDAG &DAG, const SDLoc &DL, const Twine &What) {
  DAG.getContext()->diagnose(DiagnosticInfoUnsupported(
      DAG.getMachineFunction().getFunction(), What, DL.getDebugLoc()));
}

namespace {
/// What an instruction's pattern says that it does.
struct Operation {
  ISD::NodeType Opcode;
  MVT::SimpleValueType Type;
  MyGPU::InstrClass Class;
};
} // namespace

#include "MyGPUGenOperations.inc"

MyGPUTargetLowering::MyGPUTargetLowering(const TargetMachine &TM,
                                         const MyGPUSubtarget &ST)
    : TargetLowering(TM, ST), ST(ST) {
  const MyGPURegisterInfo *TRI = ST.getRegisterInfo();
  for (const TargetRegisterClass *RC :
       {&MyGPU::PredRegClass, &MyGPU::GPR32RegClass, &MyGPU::GPR64RegClass,
        &MyGPU::GPR128RegClass})
    for (MVT VT : make_range(TRI->legalclasstypes_begin(*RC),
                             TRI->legalclasstypes_end(*RC)))
      addRegisterClass(VT, RC);
  computeRegisterProperties(TRI);

  setBooleanContents(ZeroOrOneBooleanContent);
  setBooleanVectorContents(ZeroOrOneBooleanContent);
  setSchedulingPreference(Sched::Source);
  setMinFunctionAlignment(Align(MyGPU::InstructionBytes));
  // A branch may split the warp; logic on predicates never does.
  setJumpIsExpensive();

  setOperationAction({ISD::BR_JT, ISD::BRIND}, MVT::Other, Expand);
  setOperationAction({ISD::TRAP, ISD::DEBUGTRAP, ISD::UBSANTRAP}, MVT::Other,
                     Legal);
  for (MVT VT : MVT::all_valuetypes())
    setOperationAction({ISD::BR_CC, ISD::SELECT_CC}, VT, Expand);

  setIntegerActions();
  setPredicateActions();
  setFloatActions();
  setVectorActions();
  setMemoryActions();
  setAddressActions();
  setAtomicActions();

  // Last, so that a new instruction needs no change to the lists above.
  for (auto [Opcode, Type, Class] : Operations)
    if (isOperationExpand(Opcode, Type) && ST.getProcessor().supports(Class))
      setOperationAction(Opcode, Type, Legal);
}

EVT MyGPUTargetLowering::getSetCCResultType(const DataLayout &,
                                            LLVMContext &Context,
                                            EVT VT) const {
  if (!VT.isVector())
    return MVT::i1;
  return EVT::getVectorVT(Context, MVT::i1, VT.getVectorElementCount());
}

SDValue MyGPUTargetLowering::LowerOperation(SDValue Op,
                                            SelectionDAG &DAG) const {
  // Each subject returns nothing for what is not its own. If none takes the
  // operation, LLVM expands it.
  for (auto Lower :
       {&MyGPUTargetLowering::lowerAtomic, &MyGPUTargetLowering::lowerMemory,
        &MyGPUTargetLowering::lowerAddress, &MyGPUTargetLowering::lowerVector,
        &MyGPUTargetLowering::lowerPredicate, &MyGPUTargetLowering::lowerFloat,
        &MyGPUTargetLowering::lowerInteger})
    if (SDValue Lowered = (this->*Lower)(Op, DAG))
      return Lowered;
  return SDValue();
}

void MyGPUTargetLowering::ReplaceNodeResults(SDNode *N,
                                             SmallVectorImpl<SDValue> &Results,
                                             SelectionDAG &DAG) const {
  if (N->getOpcode() == ISD::BITCAST)
    if (SDValue Lowered = lowerFloat(SDValue(N, 0), DAG))
      Results.push_back(Lowered);
}

/// The legalizer would assume that a narrow result is in range, and pack it
/// into a word unmasked. One that is not would then spoil its neighbours.
static SDValue widenConversion(SDNode *N, SelectionDAG &DAG) {
  EVT VT = N->getValueType(0);
  if (VT.getScalarSizeInBits() == 1 || VT.getScalarSizeInBits() >= 32)
    return SDValue();
  SDLoc DL(N);
  EVT Wide = VT.changeElementType(*DAG.getContext(), MVT::i32);
  return DAG.getNode(ISD::TRUNCATE, DL, VT,
                     DAG.getNode(ISD::FP_TO_UINT, DL, Wide, N->getOperand(0)));
}

/// The legalizer promotes a type such as <4 x i4> to words. Given <4 x i8> to
/// truncate to that, it would truncate the bytes to words. It makes such a
/// truncation itself, to insert an element at a variable index.
static SDValue combineOddElements(SDNode *N, SelectionDAG &DAG) {
  EVT VT = N->getValueType(0), Element = VT.getScalarType();
  if (Element == MVT::i1 || Element.isRound() || Element.bitsGT(MVT::i16))
    return SDValue();
  if (N->getOpcode() == ISD::TRUNCATE)
    return N->getOperand(0).getScalarValueSizeInBits() < 32
               ? DAG.UnrollVectorOp(N)
               : SDValue();
  if (isa<ConstantSDNode>(N->getOperand(2)))
    return SDValue();
  SDLoc DL(N);
  EVT Wide = VT.changeElementType(*DAG.getContext(), MVT::i32);
  SDValue Inserted = DAG.getNode(
      ISD::INSERT_VECTOR_ELT, DL, Wide,
      DAG.getAnyExtOrTrunc(N->getOperand(0), DL, Wide),
      DAG.getAnyExtOrTrunc(N->getOperand(1), DL, MVT::i32), N->getOperand(2));
  return DAG.getNode(ISD::TRUNCATE, DL, VT, Inserted);
}

SDValue MyGPUTargetLowering::PerformDAGCombine(SDNode *N,
                                               DAGCombinerInfo &DCI) const {
  if (auto *Load = dyn_cast<LoadSDNode>(N))
    return combineLoad(Load, DCI);
  if (auto *Store = dyn_cast<StoreSDNode>(N))
    return combineStore(Store, DCI);
  if (N->getOpcode() == ISD::FP_TO_UINT)
    return widenConversion(N, DCI.DAG);
  if (is_contained({ISD::TRUNCATE, ISD::INSERT_VECTOR_ELT}, N->getOpcode()) &&
      N->getValueType(0).isVector())
    return combineOddElements(N, DCI.DAG);
  return combineWords(N, DCI.DAG);
}
