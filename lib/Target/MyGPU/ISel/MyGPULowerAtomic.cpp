//===-- MyGPULowerAtomic.cpp - Atomics and fences -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Atomic instructions are relaxed. An ordering becomes fences around them, at
/// the operation's scope. What has no instruction becomes a compare-and-swap
/// loop.
///
//===----------------------------------------------------------------------===//

#include "ISel/MyGPUShield.h"
#include "MyGPUISelLowering.h"
#include "MyGPUInstrInfo.h"
#include "Utils/MyGPUCachePolicy.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

void MyGPUTargetLowering::setAtomicActions() {
  setMaxAtomicSizeInBitsSupported(64);
  setMinCmpXchgSizeInBits(32);
  setOperationAction(ISD::ATOMIC_FENCE, MVT::Other, Custom);
  setOperationAction({ISD::ATOMIC_LOAD, ISD::ATOMIC_STORE},
                     {MVT::i32, MVT::i64}, Custom);
  setOperationAction(ISD::ATOMIC_LOAD_SUB, {MVT::i32, MVT::i64}, Expand);
}

TargetLowering::AtomicExpansionKind
MyGPUTargetLowering::shouldExpandAtomicRMWInIR(AtomicRMWInst *RMW) const {
  if (RMW->getPointerAddressSpace() == MyGPU::PrivateSpace)
    return AtomicExpansionKind::NotAtomic;
  uint64_t Bits = RMW->getDataLayout().getTypeSizeInBits(RMW->getType());
  bool HasInstruction = false;
  switch (RMW->getOperation()) {
  case AtomicRMWInst::Xchg:
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
  case AtomicRMWInst::And:
  case AtomicRMWInst::Or:
  case AtomicRMWInst::Xor:
  case AtomicRMWInst::Min:
  case AtomicRMWInst::Max:
  case AtomicRMWInst::UMin:
  case AtomicRMWInst::UMax:
  case AtomicRMWInst::FAdd:
    HasInstruction = Bits >= 32 && !RMW->getType()->isVectorTy();
    break;
  case AtomicRMWInst::UIncWrap:
  case AtomicRMWInst::UDecWrap:
    HasInstruction = Bits == 32;
    break;
  default:
    break;
  }
  return HasInstruction ? AtomicExpansionKind::None
                        : AtomicExpansionKind::CmpXChg;
}

TargetLowering::AtomicExpansionKind
MyGPUTargetLowering::shouldExpandAtomicCmpXchgInIR(
    AtomicCmpXchgInst *CAS) const {
  return CAS->getPointerAddressSpace() == MyGPU::PrivateSpace
             ? AtomicExpansionKind::NotAtomic
             : AtomicExpansionKind::None;
}

static Instruction *createFence(IRBuilderBase &Builder, const Instruction *For,
                                AtomicOrdering Order) {
  return Builder.CreateFence(
      Order, getAtomicSyncScopeID(For).value_or(SyncScope::System));
}

Instruction *MyGPUTargetLowering::emitLeadingFence(IRBuilderBase &Builder,
                                                   Instruction *I,
                                                   AtomicOrdering Order) const {
  return isReleaseOrStronger(Order) ? createFence(Builder, I, Order) : nullptr;
}

Instruction *
MyGPUTargetLowering::emitTrailingFence(IRBuilderBase &Builder, Instruction *I,
                                       AtomicOrdering Order) const {
  return isAcquireOrStronger(Order) && I->hasAtomicLoad()
             ? createFence(Builder, I, Order)
             : nullptr;
}

MachineMemOperand::Flags
MyGPUTargetLowering::getTargetMMOFlags(const Instruction &I) const {
  if (MyGPU::couldLosePolicy(I))
    return MyGPU::MOShielded | MachineMemOperand::MOVolatile;
  const auto *CAS = dyn_cast<AtomicCmpXchgInst>(&I);
  return CAS && MyGPU::isLockFreeRetry(*CAS) ? MyGPU::MOLockFreeRetry
                                             : MachineMemOperand::MONone;
}

static SDValue lowerFence(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  SDValue Chain = Op.getOperand(0);
  auto Scope = static_cast<SyncScope::ID>(Op.getConstantOperandVal(2));
  if (Scope == SyncScope::SingleThread)
    return DAG.getNode(ISD::MEMBARRIER, DL, MVT::Other, Chain);
  unsigned Opcode = StringSwitch<unsigned>(
                        DAG.getContext()->getSyncScopeName(Scope).value_or(""))
                        .Case("block", MyGPU::FENCE_BLOCK)
                        .Case("device", MyGPU::FENCE_DEVICE)
                        .Default(MyGPU::FENCE_SYSTEM);
  return SDValue(MyGPU::createInstruction(DAG, DL, Opcode,
                                          DAG.getVTList(MVT::Other), {}, Chain),
                 0);
}

/// A volatile access does all that a relaxed atomic one must.
static SDValue lowerToVolatile(AtomicSDNode *Atomic, SelectionDAG &DAG) {
  SDLoc DL(Atomic);
  const MachineMemOperand *Old = Atomic->getMemOperand();
  MachineMemOperand *MMO = DAG.getMachineFunction().getMachineMemOperand(
      Old, Old->getFlags() | MachineMemOperand::MOVolatile);
  if (Atomic->getOpcode() == ISD::ATOMIC_STORE)
    return DAG.getTruncStore(Atomic->getChain(), DL, Atomic->getVal(),
                             Atomic->getBasePtr(), Atomic->getMemoryVT(), MMO);
  // The legalizer has assumed getExtendForAtomicOps, which is zero extension.
  ISD::LoadExtType Extension = Atomic->getExtensionType() == ISD::SEXTLOAD
                                   ? ISD::SEXTLOAD
                                   : ISD::ZEXTLOAD;
  return DAG.getExtLoad(Extension, DL, Atomic->getValueType(0),
                        Atomic->getChain(), Atomic->getBasePtr(),
                        Atomic->getMemoryVT(), MMO);
}

SDValue MyGPUTargetLowering::lowerAtomic(SDValue Op, SelectionDAG &DAG) const {
  if (Op.getOpcode() == ISD::ATOMIC_FENCE)
    return lowerFence(Op, DAG);
  if (auto *Atomic = dyn_cast<AtomicSDNode>(Op))
    return lowerToVolatile(Atomic, DAG);
  return SDValue();
}
