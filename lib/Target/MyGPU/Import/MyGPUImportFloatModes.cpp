//===-- MyGPUImportFloatModes.cpp - Denormal and precision modes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine has no modes: it always keeps subnormals. A function's modes are
/// therefore written into its operations, which can then be inlined anywhere.
///
/// Needs:  nothing inlined into a function whose modes differ.
/// Leaves: none of the attributes that state a mode.
///
//===----------------------------------------------------------------------===//

#include "../../../PTX/Arithmetic.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUImport.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;
using namespace llvm::MyGPU;

//===----------------------------------------------------------------------===//
// Precision
//===----------------------------------------------------------------------===//

static bool isSinglePrecisionRoot(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Call.arg_size() != 1 ||
      !Call.getType()->getScalarType()->isFloatTy())
    return false;
  // A function with the caller's attribute is the program's own.
  StringRef Name = Callee->getName();
  return Callee->getIntrinsicID() == Intrinsic::sqrt ||
         (!Callee->hasFnAttribute(SquareRootAttr) &&
          (Name == "__nv_sqrtf" || Name.starts_with("_Z4sqrt")));
}

static void applyPrecision(Function &F) {
  StringRef Division = F.getFnAttribute(DivisionAttr).getValueAsString();
  StringRef Root = F.getFnAttribute(SquareRootAttr).getValueAsString();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (I.getOpcode() == Instruction::FDiv &&
        I.getType()->getScalarType()->isFloatTy()) {
      if (Division == "approx")
        I.setHasApproxFunc(true);
      else if (Division == "full")
        I.setMetadata(LLVMContext::MD_fpmath,
                      MDBuilder(F.getContext()).createFPMath(2.5));
    } else if (auto *Call = dyn_cast<CallInst>(&I);
               Call && !Root.empty() && isSinglePrecisionRoot(*Call)) {
      FastMathFlags Flags = I.getFastMathFlags();
      Flags.setApproxFunc(Flags.approxFunc() || Root == "approx");
      replaceAndErase(I, IRBuilder<>(&I).CreateUnaryIntrinsic(
                             Intrinsic::sqrt, Call->getArgOperand(0), Flags));
    }
  }
}

//===----------------------------------------------------------------------===//
// Subnormals
//===----------------------------------------------------------------------===//

/// Clang computes a bfloat as a float, whose mode is not the bfloat's.
static bool standsForBFloat(const Instruction &I) {
  auto IsWidened = [](const Value *V) {
    const auto *Cast = dyn_cast<FPExtInst>(V);
    return Cast && Cast->getSrcTy()->getScalarType()->isBFloatTy();
  };
  return IsWidened(&I) ||
         (isa<FPTruncInst>(I) && I.getType()->getScalarType()->isBFloatTy()) ||
         (isa<BinaryOperator, FCmpInst>(I) &&
          all_of(I.operand_values(), IsWidened));
}

/// Operations that only move bits, the sign's among them, know no modes.
static bool obeysDenormalMode(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return isa<BinaryOperator, FCmpInst, FPExtInst, FPTruncInst>(I) &&
           !standsForBFloat(I);
  Intrinsic::ID ID = Call->getIntrinsicID();
  // NVIDIA's libdevice follows the mode of its caller.
  if (StringRef Name = Call->getCalledOperand()->getName(); !ID)
    return Name.consume_front("__nv_") && !Name.contains("_as_") &&
           !Name.contains("_ieee_") &&
           !is_contained({"copysignf", "nextafterf"}, Name);
  return !is_contained({Intrinsic::fabs, Intrinsic::copysign,
                        Intrinsic::is_fpclass, Intrinsic::arithmetic_fence},
                       ID) &&
         (isTriviallyScalarizable(ID, nullptr) ||
          isa<ConstrainedFPIntrinsic>(I) ||
          Intrinsic::getBaseName(ID).starts_with("llvm.vector.reduce."));
}

/// Such a product is not rounded, and so not flushed.
static bool isFusedProduct(const Value *V) {
  auto Contracts = [](const Value *Op, ArrayRef<unsigned> Opcodes) {
    const auto *I = dyn_cast<Instruction>(Op);
    return I && is_contained(Opcodes, I->getOpcode()) && I->hasAllowContract();
  };
  return Contracts(V, Instruction::FMul) && V->hasOneUse() &&
         Contracts(V->user_back(), {Instruction::FAdd, Instruction::FSub});
}

static void applyDenormalMode(Function &F) {
  SmallVector<Instruction *> Operations;
  for (Instruction &I : instructions(F))
    if (obeysDenormalMode(I))
      Operations.push_back(&I);

  IRBuilder<> B(F.getContext());
  SmallPtrSet<Value *, 16> Flushed;
  auto Flush = [&](Value *V,
                   DenormalMode::DenormalModeKind DenormalMode::*Side) {
    Type *Ty = V->getType()->getScalarType();
    if (!Ty->isFloatingPointTy() || Flushed.contains(V) || isFusedProduct(V))
      return V;
    auto Kind = F.getDenormalMode(Ty->getFltSemantics()).*Side;
    if (Kind != DenormalMode::PreserveSign &&
        Kind != DenormalMode::PositiveZero)
      return V;
    return *Flushed
                .insert(mygpu::ptx::flushSubnormal(
                    B, V, Kind == DenormalMode::PreserveSign))
                .first;
  };
  for (Instruction *I : Operations) {
    B.SetInsertPoint(I);
    for (Use &Operand : I->operands())
      Operand.set(Flush(Operand, &DenormalMode::Input));
    B.SetInsertPoint(std::next(I->getIterator()));
    auto Uses = to_vector(make_pointer_range(I->uses()));
    Value *Result = Flush(I, &DenormalMode::Output);
    for (Use *U : Uses)
      U->set(Result);
  }
}

bool MyGPU::importFloatModes(Module &M, const TargetMachine &) {
  static constexpr StringLiteral Modes[] = {
      DivisionAttr, SquareRootAttr, "denormal-fp-math", "denormal-fp-math-f32"};
  SmallVector<Function *> Functions;
  for (Function &F : M)
    if (any_of(Modes, [&](StringRef Name) { return F.hasFnAttribute(Name); }))
      Functions.push_back(&F);

  for (Function *F : Functions) {
    applyPrecision(*F);
    applyDenormalMode(*F);
  }
  for (Function *F : Functions)
    for (StringRef Name : Modes)
      F->removeFnAttr(Name);
  return !Functions.empty();
}
