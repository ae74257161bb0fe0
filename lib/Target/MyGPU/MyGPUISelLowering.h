//===-- MyGPUISelLowering.h - Lowering to SelectionDAG --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each subject has a file, MyGPULower<Subject>.cpp, that says which of its
/// operations are legal and lowers the others.
///
/// The machine has no 64-bit ALU, but i64 is a legal type because pointers
/// are. Its operations are lowered to ones on words, which PAIR, LOW_WORD and
/// HIGH_WORD join and part. Vectors of words are legal only as the data of wide
/// accesses.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_MYGPUISELLOWERING_H
#define MYGPU_LIB_TARGET_MYGPU_MYGPUISELLOWERING_H

#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/SelectionDAGTargetInfo.h"
#include "llvm/CodeGen/TargetLowering.h"

#define GET_SDNODE_ENUM
#include "MyGPUGenSDNodeInfo.inc"

namespace llvm {

class MyGPUSubtarget;

class MyGPUSelectionDAGInfo final : public SelectionDAGGenTargetInfo {
public:
  MyGPUSelectionDAGInfo();
};

namespace MyGPU {

/// Builds nodes for the lowering of one operation, mostly on 32-bit words.
class WordBuilder {
public:
  WordBuilder(SelectionDAG &DAG, SDValue Op) : DAG(DAG), DL(Op) {}

  SDValue word(uint32_t Value) const {
    return DAG.getConstant(Value, DL, MVT::i32);
  }
  template <typename... Ts> SDValue op(unsigned Opcode, Ts... Operands) const {
    return DAG.getNode(Opcode, DL, MVT::i32, Operands...);
  }
  SDValue compare(SDValue A, ISD::CondCode CC, SDValue B) const {
    return DAG.getSetCC(DL, MVT::i1, A, B, CC);
  }
  SDValue select(SDValue Condition, SDValue A, SDValue B) const {
    return DAG.getSelect(DL, A.getValueType(), Condition, A, B);
  }

  /// The low and the high word of any 64-bit value.
  SDValue low(SDValue V) const { return part(V, /*High=*/false); }
  SDValue high(SDValue V) const { return part(V, /*High=*/true); }
  SDValue pair(SDValue Low, SDValue High, EVT VT = MVT::i64) const;

  SelectionDAG &DAG;
  const SDLoc DL;

private:
  SDValue part(SDValue V, bool High) const;
};

/// Creates an unguarded instruction with no control code yet.
MachineSDNode *createInstruction(SelectionDAG &DAG, const SDLoc &DL,
                                 unsigned Opcode, SDVTList Results,
                                 ArrayRef<SDValue> Sources,
                                 SDValue Chain = SDValue());

/// Selects \p N, if it is a sum of words with a product, a shift or a predicate
/// among its terms.
SDNode *selectSum(SelectionDAG &DAG, SDNode *N);

/// Strips from \p V what the modifiers of a source can do, and returns those.
unsigned peelModifiers(SDValue &V);

/// Reports that \p What, in the function being selected, cannot be compiled.
void diagnose(SelectionDAG &DAG, const SDLoc &DL, const Twine &What);

} // namespace MyGPU

class MyGPUTargetLowering final : public TargetLowering {
public:
  MyGPUTargetLowering(const TargetMachine &TM, const MyGPUSubtarget &ST);

  SDValue LowerOperation(SDValue Op, SelectionDAG &DAG) const override;
  void ReplaceNodeResults(SDNode *N, SmallVectorImpl<SDValue> &Results,
                          SelectionDAG &DAG) const override;
  SDValue PerformDAGCombine(SDNode *N, DAGCombinerInfo &DCI) const override;

  EVT getSetCCResultType(const DataLayout &, LLVMContext &Context,
                         EVT VT) const override;
  MVT getScalarShiftAmountTy(const DataLayout &, EVT) const override {
    return MVT::i32;
  }
  unsigned getVectorIdxWidth(const DataLayout &) const override { return 32; }
  bool hasMultipleConditionRegisters(EVT) const override { return true; }
  bool shouldNormalizeToSelectSequence(LLVMContext &, EVT) const override {
    return false;
  }

  // Integers.
  void computeKnownBitsForTargetNode(SDValue Op, KnownBits &Known,
                                     const APInt &DemandedElts,
                                     const SelectionDAG &DAG,
                                     unsigned Depth) const override;
  bool isTruncateFree(Type *From, Type *To) const override;
  bool isTruncateFree(EVT From, EVT To) const override;
  bool isNarrowingProfitable(SDNode *, EVT From, EVT To) const override {
    return isTruncateFree(From, To);
  }
  bool isCheapToSpeculateCttz(Type *) const override { return true; }
  bool isCheapToSpeculateCtlz(Type *) const override { return true; }
  bool shouldConvertConstantLoadToIntImm(const APInt &, Type *) const override {
    return true;
  }

  // Floating point.
  bool isFPImmLegal(const APFloat &, EVT, bool) const override { return true; }
  bool isFMAFasterThanFMulAndFAdd(const MachineFunction &,
                                  EVT VT) const override;
  bool isFMAFasterThanFMulAndFAdd(const Function &, Type *Ty) const override;
  bool enableAggressiveFMAFusion(EVT) const override { return true; }
  bool isFNegFree(EVT) const override { return true; }
  /// CodeGenPrepare takes any type for which this holds to be a simple one.
  bool isFAbsFree(EVT VT) const override { return VT.isSimple(); }

  // Vectors.
  LegalizeTypeAction getPreferredVectorAction(MVT VT) const override;
  bool isShuffleMaskLegal(ArrayRef<int>, EVT) const override { return false; }
  bool aggressivelyPreferBuildVectorSources(EVT) const override { return true; }

  // Memory.
  bool isLegalAddressingMode(const DataLayout &DL, const AddrMode &AM, Type *Ty,
                             unsigned AddrSpace,
                             Instruction *I = nullptr) const override;
  EVT getOptimalMemOpType(LLVMContext &, const MemOp &Op,
                          const AttributeList &) const override;
  bool isLoadBitCastBeneficial(EVT LoadVT, EVT CastVT, const SelectionDAG &DAG,
                               const MachineMemOperand &MMO) const override;
  bool shouldReduceLoadWidth(SDNode *Load, ISD::LoadExtType Extension, EVT VT,
                             std::optional<unsigned> ByteOffset) const override;
  bool mergeStoresAfterLegalization(EVT) const override { return false; }
  bool isOffsetFoldingLegal(const GlobalAddressSDNode *) const override {
    return false;
  }

  // Atomics.
  AtomicExpansionKind
  shouldExpandAtomicRMWInIR(AtomicRMWInst *RMW) const override;
  AtomicExpansionKind
  shouldExpandAtomicCmpXchgInIR(AtomicCmpXchgInst *CAS) const override;
  bool shouldInsertFencesForAtomic(const Instruction *) const override {
    return true;
  }
  Instruction *emitLeadingFence(IRBuilderBase &Builder, Instruction *I,
                                AtomicOrdering Order) const override;
  Instruction *emitTrailingFence(IRBuilderBase &Builder, Instruction *I,
                                 AtomicOrdering Order) const override;
  MachineMemOperand::Flags
  getTargetMMOFlags(const Instruction &I) const override;

  // Calls.
  SDValue LowerFormalArguments(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                               const SmallVectorImpl<ISD::InputArg> &Ins,
                               const SDLoc &DL, SelectionDAG &DAG,
                               SmallVectorImpl<SDValue> &Values) const override;
  SDValue LowerCall(CallLoweringInfo &CLI,
                    SmallVectorImpl<SDValue> &Values) const override;
  bool CanLowerReturn(CallingConv::ID CC, MachineFunction &MF, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      LLVMContext &Context, const Type *) const override;
  SDValue LowerReturn(SDValue Chain, CallingConv::ID CC, bool IsVarArg,
                      const SmallVectorImpl<ISD::OutputArg> &Outs,
                      const SmallVectorImpl<SDValue> &Values, const SDLoc &DL,
                      SelectionDAG &DAG) const override;

  // Inline assembly.
  ConstraintType getConstraintType(StringRef Constraint) const override;
  std::pair<unsigned, const TargetRegisterClass *>
  getRegForInlineAsmConstraint(const TargetRegisterInfo *TRI,
                               StringRef Constraint, MVT VT) const override;

private:
  const MyGPUSubtarget &ST;

  void setIntegerActions();
  SDValue lowerInteger(SDValue Op, SelectionDAG &DAG) const;
  SDValue combineWords(SDNode *N, SelectionDAG &DAG) const;

  void setPredicateActions();
  SDValue lowerPredicate(SDValue Op, SelectionDAG &DAG) const;

  void setFloatActions();
  SDValue lowerFloat(SDValue Op, SelectionDAG &DAG) const;

  void setVectorActions();
  SDValue lowerVector(SDValue Op, SelectionDAG &DAG) const;

  void setMemoryActions();
  SDValue lowerMemory(SDValue Op, SelectionDAG &DAG) const;
  SDValue combineLoad(LoadSDNode *Load, DAGCombinerInfo &DCI) const;
  SDValue combineStore(StoreSDNode *Store, DAGCombinerInfo &DCI) const;

  void setAddressActions();
  SDValue lowerAddress(SDValue Op, SelectionDAG &DAG) const;

  void setAtomicActions();
  SDValue lowerAtomic(SDValue Op, SelectionDAG &DAG) const;

  /// Lowers a call to `llvm.mygpu.*`. Returns no chain for any other call.
  SDValue lowerBuiltin(CallLoweringInfo &CLI,
                       SmallVectorImpl<SDValue> &Values) const;
};

} // namespace llvm

#endif
