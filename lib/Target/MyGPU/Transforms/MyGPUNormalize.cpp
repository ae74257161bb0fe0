//===-- MyGPUNormalize.cpp - Say rare things in common ways ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each construct here has a plainer equal on this machine, which the rest of
/// the pipeline already knows.
///
/// Needs:  wide conversions not yet expanded.
/// Leaves: no label address or indirect branch, no atomic access to a vector,
///         no interleaving, no conversion from more than 64 bits, and no
///         floating point that is constrained to what the machine always does:
///         round to nearest, and raise nothing.
///
//===----------------------------------------------------------------------===//

#include "Utils/MyGPUCachePolicy.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// A label's address becomes a number, and so a branch to one a switch.
static bool numberLabels(Function &F) {
  IRBuilder<> B(F.getContext());
  DenseMap<BasicBlock *, ConstantInt *> Numbers;
  for (BasicBlock &Label : F) {
    if (BlockAddress *Address = BlockAddress::lookup(&Label)) {
      ConstantInt *Number = B.getInt32(Numbers.size() + 1);
      Numbers[&Label] = Number;
      Address->replaceAllUsesWith(
          ConstantExpr::getIntToPtr(Number, Address->getType()));
      Address->destroyConstant();
    }
  }

  bool Changed = !Numbers.empty();
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<IndirectBrInst>(Block.getTerminator());
    if (!Branch)
      continue;
    // One edge is left to each label that the branch can really reach.
    SmallSetVector<BasicBlock *, 8> Labels;
    for (BasicBlock *Label : successors(Branch))
      if (!Numbers.contains(Label) || !Labels.insert(Label))
        Label->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);

    B.SetInsertPoint(Branch);
    if (Labels.empty()) {
      B.CreateUnreachable();
    } else {
      SwitchInst *Switch =
          B.CreateSwitch(B.CreatePtrToInt(Branch->getAddress(), B.getInt32Ty()),
                         Labels.front());
      for (BasicBlock *Label : drop_begin(Labels))
        Switch->addCase(Numbers.at(Label), Label);
    }
    Branch->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

static bool isWideToFloat(unsigned Opcode, Type *From, Type *To) {
  return (Opcode == Instruction::SIToFP || Opcode == Instruction::UIToFP) &&
         From->getScalarSizeInBits() > 64 && To->getScalarSizeInBits() <= 64;
}

/// LLVM's expansion of a wide conversion rounds twice on the way to a bfloat,
/// and does not overflow to infinity. The top 64 bits round as the whole does,
/// once the last of them says whether any below is set.
static Value *createCast(IRBuilderBase &B, unsigned Opcode, Value *X,
                         Type *To) {
  Type *Ty = X->getType();
  if (!isWideToFloat(Opcode, Ty, To))
    return B.CreateCast(Instruction::CastOps(Opcode), X, To);

  X = freezeIfNeeded(B, X);
  Value *IsNegative =
      Opcode == Instruction::SIToFP ? B.CreateIsNeg(X) : nullptr;
  Value *Size = IsNegative ? B.CreateSelect(IsNegative, B.CreateNeg(X), X) : X;
  Value *Shift = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, ConstantInt::get(Ty, Ty->getScalarSizeInBits() - 64),
      B.CreateIntrinsic(Ty, Intrinsic::ctlz, {Size, B.getFalse()}));
  Value *Top = B.CreateLShr(Size, Shift);
  Value *Sticky = B.CreateICmpNE(B.CreateShl(Top, Shift), Size);
  Type *Long = Ty->getWithNewBitWidth(64);
  Value *Rounded = B.CreateUIToFP(
      B.CreateOr(B.CreateTrunc(Top, Long), B.CreateZExt(Sticky, Long)), To);
  Value *Scaled =
      B.CreateLdexp(Rounded, B.CreateTrunc(Shift, Ty->getWithNewBitWidth(32)));
  return IsNegative ? B.CreateSelect(IsNegative, B.CreateFNeg(Scaled), Scaled)
                    : Scaled;
}

static Value *unconstrain(IRBuilderBase &B, ConstrainedFPIntrinsic &Call) {
  // The operand states the mode that is in force, and does not set it.
  if (!is_contained({RoundingMode::NearestTiesToEven, RoundingMode::Dynamic},
                    Call.getRoundingMode().value_or(RoundingMode::Dynamic)))
    return nullptr;
  SmallVector<Value *> Args(Call.arg_begin(),
                            Call.arg_begin() + Call.getNonMetadataArgCount());
  if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Call))
    return B.CreateFCmp(Compare->getPredicate(), Args[0], Args[1]);

  auto Build = [&](unsigned Opcode) {
    return Instruction::isCast(Opcode)
               ? createCast(B, Opcode, Args[0], Call.getType())
               : B.CreateNAryOp(Opcode, Args);
  };
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(NAME, ARGUMENTS, ROUNDS, ID)                               \
  case Intrinsic::ID:                                                          \
    return Build(Instruction::NAME);
#define FUNCTION(NAME, ARGUMENTS, ROUNDS, ID)                                  \
  case Intrinsic::ID:                                                          \
    return B.CreateIntrinsic(Call.getType(), Intrinsic::NAME, Args);
#include "llvm/IR/ConstrainedOps.def"
  default:
    return nullptr;
  }
}

static Value *shuffleInstead(IRBuilderBase &B, IntrinsicInst &Call) {
  auto *Operand =
      Call.arg_empty()
          ? nullptr
          : dyn_cast<FixedVectorType>(Call.getArgOperand(0)->getType());
  if (!Operand)
    return nullptr;
  unsigned Length = Operand->getNumElements();
  if (unsigned Factor = getInterleaveIntrinsicFactor(Call.getIntrinsicID()))
    return B.CreateShuffleVector(
        concatenateVectors(B, SmallVector<Value *>(Call.args())),
        createInterleaveMask(Length, Factor));

  unsigned Factor = getDeinterleaveIntrinsicFactor(Call.getIntrinsicID());
  Value *Parts = Factor ? PoisonValue::get(Call.getType()) : nullptr;
  for (unsigned I : seq(Factor))
    Parts = B.CreateInsertValue(
        Parts,
        B.CreateShuffleVector(Call.getArgOperand(0),
                              createStrideMask(I, Factor, Length / Factor)),
        I);
  return Parts;
}

static Value *normalizeIntrinsic(IRBuilderBase &B, IntrinsicInst &Call) {
  if (auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&Call))
    return unconstrain(B, *Constrained);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::get_rounding:
    return B.getInt32(static_cast<unsigned>(RoundingMode::NearestTiesToEven));
  case Intrinsic::experimental_widenable_condition:
    return B.getTrue();
  case Intrinsic::ssa_copy:
    return Call.getArgOperand(0);
  default:
    return shuffleInstead(B, Call);
  }
}

static Value *accessAsInteger(IRBuilderBase &B, Instruction &Access) {
  auto *Vector = dyn_cast<FixedVectorType>(getLoadStoreType(&Access));
  if (!Vector || Vector->isPtrOrPtrVectorTy())
    return nullptr;
  Type *Bits = B.getIntNTy(Vector->getPrimitiveSizeInBits());
  if (auto *Store = dyn_cast<StoreInst>(&Access)) {
    Value *Stored = B.CreateBitCast(Store->getValueOperand(), Bits);
    Instruction *New = B.Insert(Store->clone());
    New->setOperand(0, Stored);
    return New;
  }
  Instruction *New = Access.clone();
  New->mutateType(Bits);
  New->dropUnknownNonDebugMetadata();
  MyGPU::CachePolicy(Access).applyTo(New);
  return B.CreateBitCast(B.Insert(New), Vector);
}

bool MyGPU::normalize(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : M) {
    Changed |= numberLabels(F);
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      IRBuilder<> B(&I);
      Value *New = nullptr;
      if (auto *Call = dyn_cast<IntrinsicInst>(&I))
        New = normalizeIntrinsic(B, *Call);
      else if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
        New = accessAsInteger(B, I);
      else if (I.isCast() &&
               isWideToFloat(I.getOpcode(), I.getOperand(0)->getType(),
                             I.getType()))
        New = createCast(B, I.getOpcode(), I.getOperand(0), I.getType());
      if (New) {
        replaceAndErase(I, New);
        Changed = true;
      }
    }
  }
  return Changed;
}
