//===-- MyGPUMergeConditions.cpp - Fewer branches and comparisons ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The optimizer leaves `a && b` as two branches if b takes any arithmetic, and
/// a check of bounds as two comparisons if the size may be negative.
///
///   x >= 0 && x < n          (unsigned)x < max(n, 0)
///
/// All checks against one size share the maximum.
///
/// The check of bounds is from Warren, "Hacker's Delight", section 4-1.
///
/// Needs:  nothing that still gains by knowing that x is not negative.
/// Leaves: a chain of cheap conditions as one, with each range checked once.
///
//===----------------------------------------------------------------------===//

#include "MyGPU.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

// Chosen: about what a branch that may split the warp takes.
static cl::opt<unsigned> MaxSpeculated(
    "mygpu-max-speculated", cl::Hidden, cl::init(6),
    cl::desc("Run at most this many instructions to save a branch"));

namespace {

/// Base + Offset, where the sum cannot wrap.
struct Index {
  explicit Index(Value *V) : Base(V) {
    if (ConstantInt *C; match(V, m_NSWAddLike(m_Value(Base), m_ConstantInt(C))))
      Offset = C->getSExtValue();
    else
      Base = V;
  }

  Value *Base;
  int64_t Offset = 0;
};

/// The conditions of a tree of `and`, in the order in which they count. A tree
/// of `or` is the same with each of them negated.
class Conjunction {
public:
  explicit Conjunction(Instruction &Root)
      : Root(Root), IsNegated(match(&Root, m_LogicalOr())), B(&Root) {}

  bool mergeRanges();

private:
  /// Left < Right, or Left <= Right, signed.
  struct Order {
    Value *Left, *Right;
    bool OrEqual;
  };
  struct Leaf {
    /// Null for a part of a comparison, and for a leaf that is gone.
    Value *Condition;
    std::optional<Order> Meaning;
  };

  void collect(Value *V, unsigned Depth);
  Value *checkRange(const Order &Lower, const Order &Upper);
  Value *compare(CmpInst::Predicate Predicate, Value *X, Value *Y) {
    return B.CreateICmp(
        IsNegated ? CmpInst::getInversePredicate(Predicate) : Predicate, X, Y);
  }

  Instruction &Root;
  const bool IsNegated;
  IRBuilder<> B;
  SmallVector<Leaf, 8> Leaves;
};

} // namespace

void Conjunction::collect(Value *V, unsigned Depth) {
  Value *X, *Y;
  if (Depth != MaxAnalysisRecursionDepth && (!Depth || V->hasOneUse()) &&
      (IsNegated ? match(V, m_LogicalOr(m_Value(X), m_Value(Y)))
                 : match(V, m_LogicalAnd(m_Value(X), m_Value(Y))))) {
    collect(X, Depth + 1);
    collect(Y, Depth + 1);
    return;
  }

  bool IsNot = match(V, m_Not(m_Value(X)));
  Value *Comparison = IsNot ? X : V;
  CmpPredicate Written;
  if (!match(Comparison, m_ICmp(Written, m_Value(X), m_Value(Y))) ||
      !X->getType()->isIntegerTy(32) || !CmpInst::isSigned(Written)) {
    Leaves.push_back({V, std::nullopt});
    return;
  }
  CmpInst::Predicate Predicate = Written;
  if (IsNegated != IsNot)
    Predicate = CmpInst::getInversePredicate(Predicate);
  if (ICmpInst::isGT(Predicate) || ICmpInst::isGE(Predicate))
    std::swap(X, Y);
  bool OrEqual = CmpInst::isNonStrictPredicate(Predicate);

  // The optimizer asks for two signs at once.
  if (Value *First, *Second;
      (OrEqual ? match(X, m_Zero()) : match(X, m_AllOnes())) &&
      V->hasOneUse() &&
      match(Y, m_OneUse(m_Or(m_Value(First), m_Value(Second))))) {
    Leaves.push_back({nullptr, Order{X, First, OrEqual}});
    Leaves.push_back({nullptr, Order{X, Second, OrEqual}});
    return;
  }
  Leaves.push_back({V, Order{X, Y, OrEqual}});
}

/// Both as one comparison, if they say that 0 <= i and i < size.
Value *Conjunction::checkRange(const Order &Lower, const Order &Upper) {
  auto *Bound = dyn_cast<ConstantInt>(Lower.Left);
  Index Low(Lower.Right), High(Upper.Left);
  if (!Bound || Low.Base != High.Base || isa<Constant>(Low.Base))
    return nullptr;
  int64_t Offset = High.Offset - Upper.OrEqual;
  if (Low.Offset - Bound->getSExtValue() - !Lower.OrEqual != Offset ||
      !isInt<31>(Offset))
    return nullptr;

  // Either comparison may have been all that kept the other's poison away.
  Value *Size = Upper.Right;
  if (!isGuaranteedNotToBePoison(Size))
    Size = B.CreateFreeze(Size);
  Size = B.CreateBinaryIntrinsic(Intrinsic::smax, Size, B.getInt32(0));
  // The least bases wrap round to the greatest indices.
  if (Offset < -1 && Low.Offset != Offset)
    Size = B.CreateBinaryIntrinsic(Intrinsic::umin, Size,
                                   B.getInt32((1U << 31) + Offset));
  Value *Place =
      Offset ? B.CreateAdd(Low.Base, B.getInt32(Lo_32(Offset))) : Low.Base;
  return compare(CmpInst::ICMP_ULT, Place, Size);
}

bool Conjunction::mergeRanges() {
  collect(&Root, 0);
  bool Changed = false;
  for (Leaf &Lower : Leaves) {
    for (Leaf &Upper : Leaves) {
      if (&Lower == &Upper || !Lower.Meaning || !Upper.Meaning)
        continue;
      if (Value *Both = checkRange(*Lower.Meaning, *Upper.Meaning)) {
        Lower = Upper = {};
        std::min(&Lower, &Upper)->Condition = Both;
        Changed = true;
      }
    }
  }
  if (!Changed)
    return false;

  Value *All = nullptr;
  for (auto [Condition, Meaning] : Leaves) {
    if (!Condition && Meaning)
      Condition =
          compare(Meaning->OrEqual ? CmpInst::ICMP_SLE : CmpInst::ICMP_SLT,
                  Meaning->Left, Meaning->Right);
    if (Condition)
      All = !All ? Condition
                 : B.CreateLogicalOp(IsNegated ? Instruction::Or
                                               : Instruction::And,
                                     All, Condition);
  }
  Root.replaceAllUsesWith(All);
  RecursivelyDeleteTriviallyDeadInstructions(&Root);
  return true;
}

static bool isCheap(BasicBlock &Block, const TargetTransformInfo &TTI) {
  InstructionCost Cost = 0;
  return all_of(drop_end(Block), [&](Instruction &I) {
    Cost += TTI.getInstructionCost(&I, TargetTransformInfo::TCK_SizeAndLatency);
    return Cost <= MaxSpeculated.getValue() && !I.mayReadFromMemory() &&
           isSafeToSpeculativelyExecute(&I);
  });
}

/// Moves \p Block into the one before, if it is the cheap second half of that
/// one's condition. SimplifyCFG gives up if a later block uses its values.
static bool mergeBranch(BasicBlock &Block, const TargetTransformInfo &TTI) {
  BasicBlock *Before = Block.getSinglePredecessor();
  if (!Before || Before == &Block)
    return false;
  auto *First = dyn_cast<BranchInst>(Before->getTerminator());
  auto *Second = dyn_cast<BranchInst>(Block.getTerminator());
  if (!First || !Second || !First->isConditional() || !Second->isConditional())
    return false;
  // A programmer's or a library's word on what is rare must not be lost.
  if (hasBranchWeightMD(*First) || hasBranchWeightMD(*Second))
    return false;
  BasicBlock *Shared = First->getSuccessor(First->getSuccessor(0) == &Block);
  if (count(successors(&Block), Shared) != 1 ||
      any_of(Shared->phis(),
             [&](PHINode &Phi) {
               return Phi.getIncomingValueForBlock(Before) !=
                      Phi.getIncomingValueForBlock(&Block);
             }) ||
      !isCheap(Block, TTI))
    return false;

  for (Instruction &I : drop_end(Block))
    I.dropUBImplyingAttrsAndMetadata();
  // Its assignments would also be made in the lanes that skipped it.
  for (Instruction &I : Block)
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Record.setKillLocation();
  IRBuilder<> B(Second);
  bool IsEither = Second->getSuccessor(0) == Shared;
  Value *Condition = First->getCondition();
  if ((First->getSuccessor(0) == Shared) != IsEither)
    Condition = B.CreateNot(Condition);
  Second->setCondition(
      B.CreateLogicalOp(IsEither ? Instruction::Or : Instruction::And,
                        Condition, Second->getCondition()));
  Shared->removePredecessor(Before);
  ReplaceInstWithInst(First, BranchInst::Create(&Block));
  MergeBlockIntoPredecessor(&Block);
  return true;
}

bool MyGPU::mergeConditions(Function &F, FunctionAnalysisManager &Analyses,
                            const TargetMachine &) {
  const TargetTransformInfo &TTI = Analyses.getResult<TargetIRAnalysis>(F);
  bool Changed = false;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F))
    Changed |= mergeBranch(*Block, TTI);

  SmallVector<WeakVH> Roots;
  for (Instruction &I : instructions(F))
    if (I.getType()->isIntegerTy(1) && match(&I, m_LogicalOp()))
      Roots.push_back(&I);
  for (Value *Root : reverse(Roots))
    if (Root)
      Changed |= Conjunction(*cast<Instruction>(Root)).mergeRanges();
  return Changed;
}
