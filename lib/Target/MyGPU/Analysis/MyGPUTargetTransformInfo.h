//===-- MyGPUTargetTransformInfo.h - What the optimizer asks --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUTARGETTRANSFORMINFO_H
#define MYGPU_LIB_TARGET_MYGPU_ANALYSIS_MYGPUTARGETTRANSFORMINFO_H

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/CodeGen/BasicTTIImpl.h"

namespace llvm {

class MyGPUTTIImpl final : public BasicTTIImplBase<MyGPUTTIImpl> {
  using BaseT = BasicTTIImplBase<MyGPUTTIImpl>;
  using TTI = TargetTransformInfo;
  friend BaseT;

  const TargetSubtargetInfo *ST;

  const TargetSubtargetInfo *getST() const { return ST; }
  const TargetLowering *getTLI() const { return ST->getTargetLowering(); }

public:
  MyGPUTTIImpl(const TargetMachine *TM, const Function &F)
      : BaseT(TM, F.getDataLayout()), ST(TM->getSubtargetImpl(F)) {}

  // Divergence.

  bool hasBranchDivergence(const Function *) const override { return true; }
  InstructionUniformity getInstructionUniformity(const Value *V) const override;

  // Memory.

  unsigned getFlatAddressSpace() const override { return MyGPU::GenericSpace; }
  bool isValidAddrSpaceCast(unsigned From, unsigned To) const override;
  bool addrspacesMayAlias(unsigned A, unsigned B) const override;
  bool hasVolatileVariant(Instruction *, unsigned) const override {
    return true;
  }
  bool
  canHaveNonUndefGlobalInitializerInAddressSpace(unsigned Space) const override;

  unsigned getLoadStoreVecRegBitWidth(unsigned) const override;
  bool isLegalToVectorizeLoad(LoadInst *Load) const override;
  bool isLegalToVectorizeStore(StoreInst *Store) const override;
  bool isLegalToVectorizeLoadChain(unsigned Bytes, Align Alignment,
                                   unsigned) const override {
    return Alignment >= Bytes;
  }
  bool isLegalToVectorizeStoreChain(unsigned Bytes, Align Alignment,
                                    unsigned) const override {
    return Alignment >= Bytes;
  }

  /// Leaves every copy of constant length to mygpu-expand-mem-intrinsics, which
  /// comes after inlining and SROA.
  uint64_t getMaxMemIntrinsicInlineSizeThreshold() const override {
    return INT64_MAX;
  }
  Type *
  getMemcpyLoopLoweringType(LLVMContext &Context, Value *Length, unsigned,
                            unsigned, Align Source, Align Dest,
                            std::optional<uint32_t> AtomicBytes) const override;

  /// A table is a load from memory, where a select is one instruction.
  bool shouldBuildLookupTables() const override { return false; }

  // Loops and calls.

  void getUnrollingPreferences(Loop *L, ScalarEvolution &,
                               TTI::UnrollingPreferences &UP,
                               OptimizationRemarkEmitter *) const override;
  bool isProfitableToSinkOperands(Instruction *I,
                                  SmallVectorImpl<Use *> &Ops) const override;
  unsigned getInliningThresholdMultiplier() const override;
  int getInlinerVectorBonusPercent() const override { return 0; }

  // Vectors. Lanes are the machine's vectors; a thread has only packed halves.

  unsigned getNumberOfRegisters(unsigned ClassID) const override;
  TypeSize getRegisterBitWidth(TTI::RegisterKind Kind) const override {
    return TypeSize::getFixed(Kind == TTI::RGK_ScalableVector ? 0 : 32);
  }
  unsigned getMinVectorRegisterBitWidth() const override { return 32; }
  unsigned getMaximumVF(unsigned ElementBits, unsigned) const override {
    return ElementBits == 16 ? 2 : 1;
  }

  // Costs, in instructions.

  TTI::PopcntSupportKind getPopcntSupport(unsigned) const override {
    return TTI::PSK_FastHardware;
  }
  bool haveFastSqrt(Type *) const override { return false; }
  InstructionCost
  getArithmeticInstrCost(unsigned Opcode, Type *Ty, TTI::TargetCostKind Kind,
                         TTI::OperandValueInfo Left = {},
                         TTI::OperandValueInfo Right = {},
                         ArrayRef<const Value *> Args = {},
                         const Instruction *I = nullptr) const override;
  InstructionCost
  getIntrinsicInstrCost(const IntrinsicCostAttributes &Call,
                        TTI::TargetCostKind Kind) const override;
  InstructionCost
  getMemoryOpCost(unsigned Opcode, Type *Ty, Align Alignment, unsigned Space,
                  TTI::TargetCostKind Kind, TTI::OperandValueInfo Stored = {},
                  const Instruction *I = nullptr) const override;
  using BaseT::getVectorInstrCost;
  InstructionCost getVectorInstrCost(unsigned Opcode, Type *Ty,
                                     TTI::TargetCostKind Kind, unsigned Index,
                                     const Value *Vector,
                                     const Value *Element) const override;
};

} // namespace llvm

#endif
