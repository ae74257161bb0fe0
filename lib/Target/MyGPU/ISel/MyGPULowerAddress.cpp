//===-- MyGPULowerAddress.cpp - Addresses ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Symbols, casts between address spaces, and the stack.
///
//===----------------------------------------------------------------------===//

#include "MyGPUISelLowering.h"
#include "MyGPUInstrInfo.h"
#include "MyGPURelocatable.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;
using namespace llvm::MyGPU;

void MyGPUTargetLowering::setAddressActions() {
  setOperationAction({ISD::GlobalAddress, ISD::ADDRSPACECAST,
                      ISD::DYNAMIC_STACKALLOC, ISD::FrameIndex},
                     {MVT::i32, MVT::i64}, Custom);
  setOperationAction({ISD::STACKSAVE, ISD::STACKRESTORE}, MVT::Other, Custom);
  setStackPointerRegisterToSaveRestore(StackPointer);
}

static SDValue lowerCast(const WordBuilder &B, AddrSpaceCastSDNode *Cast) {
  SDValue Pointer = Cast->getOperand(0);
  SDValue Null = B.DAG.getConstant(0, B.DL, MVT::i64);
  std::optional<uint32_t> From = getWindow(Cast->getSrcAddressSpace());
  bool ToWindow = getWindow(Cast->getDestAddressSpace()).has_value();
  // A cast between two windows has no meaning, so any value will do.
  if (From.has_value() == ToWindow)
    return Pointer;
  if (ToWindow)
    return B.select(B.compare(Pointer, ISD::SETEQ, Null), B.word(WindowNull),
                    B.low(Pointer));
  SDValue Generic = B.pair(Pointer, B.word(*From));
  if (isa<FrameIndexSDNode>(Pointer))
    return Generic;
  return B.select(B.compare(Pointer, ISD::SETEQ, B.word(WindowNull)), Null,
                  Generic);
}

static SDValue lowerSymbol(const WordBuilder &B, GlobalAddressSDNode *Symbol) {
  const GlobalValue *GV = Symbol->getGlobal();
  const bool IsShared = GV->getAddressSpace() == SharedSpace;
  if (const auto *Variable = dyn_cast<GlobalVariable>(GV);
      !IsShared || !Variable || isPlacedByLinker(*Variable)) {
    SDValue Target =
        B.DAG.getTargetGlobalAddress(GV, B.DL, MVT::i64, Symbol->getOffset());
    SDValue Address(B.DAG.getMachineNode(MOV64, B.DL, MVT::i64, Target), 0);
    return IsShared ? B.low(Address) : Address;
  }
  std::optional<ConstantRange> Place = GV->getAbsoluteSymbolRange();
  SDValue Base =
      Place ? B.word(Place->getLower().getZExtValue())
            : B.op(MyGPUISD::READ_BANK,
                   B.DAG.getTargetConstant(DynamicSharedBase, B.DL, MVT::i32));
  return B.op(ISD::ADD, Base, B.word(Symbol->getOffset()));
}

/// \p Address, a private one, as a pointer of type \p VT.
static SDValue fromPrivate(const WordBuilder &B, SDValue Address, EVT VT) {
  return VT == MVT::i32 ? Address : B.pair(Address, B.word(PrivateWindow));
}

static SDValue toWord(const WordBuilder &B, SDValue V) {
  return B.DAG.getZExtOrTrunc(V, B.DL, MVT::i32);
}

static SDValue lowerDynamicAlloca(const WordBuilder &B, SDValue Op) {
  SDValue Top =
      B.DAG.getCopyFromReg(Op.getOperand(0), B.DL, StackPointer, MVT::i32);
  SDValue Start = Top;
  // The alignment is 0 if the stack's will do. The size is already a multiple
  // of the stack's.
  if (uint32_t Alignment = Op.getConstantOperandVal(2))
    Start = B.op(ISD::AND, B.op(ISD::ADD, Top, B.word(Alignment - 1)),
                 B.word(-Alignment));
  SDValue Chain =
      B.DAG.getCopyToReg(Top.getValue(1), B.DL, StackPointer,
                         B.op(ISD::ADD, Start, toWord(B, Op.getOperand(1))));
  return B.DAG.getMergeValues({fromPrivate(B, Start, Op.getValueType()), Chain},
                              B.DL);
}

SDValue MyGPUTargetLowering::lowerAddress(SDValue Op, SelectionDAG &DAG) const {
  WordBuilder B(DAG, Op);
  EVT VT = Op.getValueType();
  // Without a dynamic alloca there is nothing to release, and a kernel may
  // have no stack pointer.
  bool StackMoves =
      DAG.getMachineFunction().getFrameInfo().hasVarSizedObjects();
  switch (Op.getOpcode()) {
  case ISD::GlobalAddress:
    return lowerSymbol(B, cast<GlobalAddressSDNode>(Op));
  case ISD::ADDRSPACECAST:
    return lowerCast(B, cast<AddrSpaceCastSDNode>(Op));
  case ISD::FrameIndex:
    // The legalizer's own temporaries have generic addresses.
    return fromPrivate(
        B, DAG.getFrameIndex(cast<FrameIndexSDNode>(Op)->getIndex(), MVT::i32),
        VT);
  case ISD::DYNAMIC_STACKALLOC:
    return lowerDynamicAlloca(B, Op);
  case ISD::STACKSAVE: {
    if (!StackMoves)
      return DAG.getMergeValues({DAG.getUNDEF(VT), Op.getOperand(0)}, B.DL);
    SDValue Top =
        DAG.getCopyFromReg(Op.getOperand(0), B.DL, StackPointer, MVT::i32);
    return DAG.getMergeValues({fromPrivate(B, Top, VT), Top.getValue(1)}, B.DL);
  }
  case ISD::STACKRESTORE:
    if (!StackMoves)
      return Op.getOperand(0);
    return DAG.getCopyToReg(Op.getOperand(0), B.DL, StackPointer,
                            toWord(B, Op.getOperand(1)));
  default:
    return SDValue();
  }
}
