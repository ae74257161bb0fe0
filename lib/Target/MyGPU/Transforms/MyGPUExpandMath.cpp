//===-- MyGPUExpandMath.cpp - Math that has no instruction ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine has approximations, but no division, root or transcendental
/// function. Each becomes the cheapest sequence that is as accurate as its
/// flags and !fpmath ask. A half or a bfloat is computed as a float, which has
/// enough bits that rounding twice does no harm.
///
/// Needs:  checked built-ins.
/// Leaves: calls of support routines, defined and themselves expanded.
///
//===----------------------------------------------------------------------===//

#include "Utils/MyGPUSupportLibrary.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <cmath>

using namespace llvm;
using namespace llvm::MyGPU;
using namespace llvm::PatternMatch;

// The errors of the cheap float sequences, in ulp. An approximation's one ulp
// may count double after the next operation, which then adds its own.
static constexpr float ApproximationError = 1;
static constexpr float ProductError = 2 * ApproximationError + 0.5;
static constexpr float NestedError = 3 * ApproximationError;

/// The error that \p I tolerates, in ulp.
static float getTolerance(const Value &I) {
  const auto *Op = dyn_cast<FPMathOperator>(&I);
  if (!Op)
    return 0;
  return Op->hasApproxFunc() ? INFINITY : Op->getFPAccuracy();
}

namespace {

class MathExpander {
public:
  explicit MathExpander(Instruction &I)
      : I(I), B(&I), Tolerance(getTolerance(I)) {}

  /// Returns null, having built nothing, if the instruction needs no expansion.
  Value *expand();

private:
  using Scalars = ArrayRef<Value *>;

  Value *onScalars(Type *Result, Scalars Operands,
                   function_ref<Value *(Scalars)> Expand);
  Value *call(const Twine &Name, Scalars Args, Type *Result = nullptr);

  Value *expandFDiv();
  Value *expandIntrinsic(IntrinsicInst &Call);
  Value *divide(Value *X, Value *Y);
  Value *divideByRoot(Value *X, Value *Radicand);
  Value *applyFunction(StringRef Name, Scalars Args);
  Value *makePair(Value *First, Value *Second);

  Instruction &I;
  IRBuilder<> B;
  float Tolerance;
};

} // namespace

/// Calls \p Expand for each element, with floats, doubles and i32s only.
Value *MathExpander::onScalars(Type *Result, Scalars Operands,
                               function_ref<Value *(Scalars)> Expand) {
  auto Widen = [&](Value *X) {
    Type *Ty = X->getType();
    if (Ty->isFloatingPointTy())
      return Ty->is16bitFPTy() ? B.CreateFPExt(X, B.getFloatTy()) : X;
    // A wider exponent has the same effect as the nearest i32 of its parity.
    if (Ty->getIntegerBitWidth() > 32) {
      Value *Near = B.CreateBinaryIntrinsic(
          Intrinsic::smax, X, ConstantInt::getSigned(Ty, INT32_MIN));
      Near = B.CreateBinaryIntrinsic(Intrinsic::smin, Near,
                                     ConstantInt::get(Ty, INT32_MAX));
      X = B.CreateXor(Near, B.CreateAnd(B.CreateXor(Near, X), 1));
    }
    return B.CreateSExtOrTrunc(X, B.getInt32Ty());
  };
  Type *Element = Result->getScalarType();
  return mapElements(B, Result, Operands, [&](Scalars Elements) {
    Value *Wide = Expand(map_to_vector(Elements, Widen));
    return Element->isIntegerTy() ? B.CreateSExtOrTrunc(Wide, Element)
                                  : B.CreateFPTrunc(Wide, Element);
  });
}

Value *MathExpander::call(const Twine &Name, Scalars Args, Type *Result) {
  Type *Ty = Args[0]->getType();
  return callRoutine(B, Name + (Ty->isFloatTy() ? "_f32" : "_f64"),
                     Result ? Result : Ty, Args);
}

/// True if the float \p V is far from both ends of the range, unless it is
/// zero, infinite or a NaN.
static bool isFarFromLimits(Value *V) {
  Value *From;
  if (match(V, m_CombineOr(m_SIToFP(m_Value(From)), m_UIToFP(m_Value(From)))))
    return From->getType()->getScalarSizeInBits() <= 64;
  if (match(V, m_FPExt(m_Value(From))))
    return From->getType()->isHalfTy();
  return match(V, m_Sqrt(m_Value()));
}

Value *MathExpander::divide(Value *X, Value *Y) {
  Type *Ty = X->getType();
  if (const APFloat *Divisor; match(Y, m_APFloat(Divisor))) {
    APFloat Inverse = APFloat::getOne(Divisor->getSemantics()) / *Divisor;
    bool MayRound = I.hasAllowReciprocal() || Tolerance >= ProductError;
    if (Divisor->getExactInverse(nullptr) || (MayRound && Inverse.isNormal()))
      return B.CreateFMul(X, ConstantFP::get(Ty, Inverse));
  }
  if (Ty->isDoubleTy())
    return call(I.hasApproxFunc() ? "div_approx" : "div", {X, Y});

  bool IsReciprocal = match(X, m_FPOne()) || match(X, m_SpecificFP(-1));
  if (I.hasApproxFunc() ||
      (Tolerance >= ApproximationError &&
       (IsReciprocal || I.hasAllowReciprocal())) ||
      (Tolerance >= ProductError && isFarFromLimits(Y))) {
    Value *Inverse = callBuiltin(B, Builtin::rcp_f32, Y);
    return match(X, m_FPOne()) ? Inverse : B.CreateFMul(X, Inverse);
  }
  return call(Tolerance >= ProductError ? "div_scaled" : "div", {X, Y});
}

/// The inverse of a root is never near the end of the range, so this needs no
/// scaling.
Value *MathExpander::divideByRoot(Value *X, Value *Radicand) {
  Value *Inverse = X->getType()->isFloatTy()
                       ? callBuiltin(B, Builtin::rsq_f32, Radicand)
                       : call("rsqrt", Radicand);
  return match(X, m_FPOne()) ? Inverse : B.CreateFMul(X, Inverse);
}

Value *MathExpander::expandFDiv() {
  Value *X = I.getOperand(0), *Y = I.getOperand(1), *Radicand;
  float Error = match(X, m_FPOne()) ? ApproximationError : ProductError;
  if (match(Y, m_Sqrt(m_Value(Radicand))) && Tolerance >= Error &&
      getTolerance(*Y) >= ApproximationError)
    return onScalars(I.getType(), {X, Radicand},
                     [&](Scalars S) { return divideByRoot(S[0], S[1]); });
  return onScalars(I.getType(), {X, Y},
                   [&](Scalars S) { return divide(S[0], S[1]); });
}

Value *MathExpander::applyFunction(StringRef Name, Scalars Args) {
  Type *Ty = Args[0]->getType();
  // Unlike x * rsq(x), this is right for zero and infinity.
  if (Ty->isFloatTy() && Name == "sqrt" && Tolerance >= NestedError)
    return callBuiltin(B, Builtin::rcp_f32,
                       callBuiltin(B, Builtin::rsq_f32, Args));
  bool IsRough = Ty->isFloatTy() && std::isinf(Tolerance) &&
                 is_contained({"exp", "exp10", "sin", "cos", "tan"}, Name);
  // One call gives both, so that a sine and a cosine of one angle can share it.
  if (!IsRough && (Name == "sin" || Name == "cos"))
    return B.CreateExtractElement(
        call("sincos", Args, FixedVectorType::get(Ty, 2)), Name == "cos");
  return call(Name + (IsRough ? "_approx" : ""), Args);
}

Value *MathExpander::makePair(Value *First, Value *Second) {
  Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()), First, 0);
  return B.CreateInsertValue(Pair, Second, 1);
}

Value *MathExpander::expandIntrinsic(IntrinsicInst &Call) {
  SmallVector<Value *> Args(Call.args());
  Value *X = Args[0];
  Type *Ty = X->getType();
  auto Apply = [&](StringRef Name, Scalars Operands) {
    return onScalars(Ty, Operands,
                     [&](Scalars S) { return applyFunction(Name, S); });
  };

  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::sincos: {
    Value *Sine = Apply("sin", X);
    return makePair(Sine, Apply("cos", X));
  }
  case Intrinsic::frexp: {
    Value *Fraction = Apply("fraction", X);
    return makePair(
        Fraction,
        onScalars(I.getType()->getStructElementType(1), X, [&](Scalars S) {
          return call("exponent", S, B.getInt32Ty());
        }));
  }
  case Intrinsic::modf: {
    Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
    Value *Rest = B.CreateFSub(X, Whole);
    Rest = B.CreateSelect(B.CreateFCmpOEQ(X, Whole), ConstantFP::getZero(Ty),
                          Rest);
    return makePair(B.CreateCopySign(Rest, X), Whole);
  }
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return B.CreateIntrinsic(I.getType(), Intrinsic::fptosi_sat,
                             B.CreateUnaryIntrinsic(Intrinsic::rint, X));
  case Intrinsic::lround:
  case Intrinsic::llround:
    return B.CreateIntrinsic(I.getType(), Intrinsic::fptosi_sat,
                             B.CreateUnaryIntrinsic(Intrinsic::round, X));
  default:
    if (!isSupportRoutine(ID))
      return nullptr;
    return Apply(Intrinsic::getBaseName(ID).rsplit('.').second, Args);
  }
}

Value *MathExpander::expand() {
  if (I.getOpcode() == Instruction::FDiv)
    return expandFDiv();
  if (I.getOpcode() == Instruction::FRem)
    return onScalars(I.getType(), {I.getOperand(0), I.getOperand(1)},
                     [&](Scalars S) { return call("rem", S); });
  return expandIntrinsic(cast<IntrinsicInst>(I));
}

static bool isCandidate(const Instruction &I) {
  if (!isa<IntrinsicInst>(I) && I.getOpcode() != Instruction::FDiv &&
      I.getOpcode() != Instruction::FRem)
    return false;
  // Other types are left for mygpu-check-support to refuse.
  Type *Ty = I.getOperand(0)->getType(), *Element = Ty->getScalarType();
  return !Ty->isScalableTy() && (Element->is16bitFPTy() ||
                                 Element->isFloatTy() || Element->isDoubleTy());
}

static bool expandMathIn(Function &F) {
  // Divisions go first, so that they still see a root that they can absorb.
  SmallVector<Instruction *> Candidates;
  SmallVector<Instruction *> Calls;
  for (Instruction &I : instructions(F))
    if (isCandidate(I))
      (isa<CallInst>(I) ? Calls : Candidates).push_back(&I);
  Candidates.append(Calls);

  bool Changed = false;
  for (Instruction *I : Candidates) {
    Value *Result = isInstructionTriviallyDead(I)
                        ? PoisonValue::get(I->getType())
                        : MathExpander(*I).expand();
    if (Result) {
      replaceAndErase(*I, Result);
      Changed = true;
    }
  }
  return Changed;
}

bool MyGPU::expandMath(Module &M, const TargetMachine &TM) {
  // libclc's routines have divisions and roots of their own.
  for (bool Changed = false;; Changed = true) {
    for (Function &F : M)
      Changed |= expandMathIn(F);
    if (!linkRoutines(M, TM))
      return Changed;
  }
}
