//===-- MyGPUVariableHomes.cpp - Keep variables in memory at -O0 ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUVariableHomes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {
class HomeBuilder {
public:
  HomeBuilder(Function &F, bool SplitsAggregates);
  /// Lets go of the homes.
  ~HomeBuilder();

  /// Returns false if \p Variable would stay in memory as things are.
  bool addHome(AllocaInst &Variable);

  SmallPtrSet<const Value *, 32> Homes;

private:
  bool collectUses(Value &Address, SmallVectorImpl<Use *> &Uses) const;

  const bool SplitsAggregates;
  /// A call of it keeps a home from being promoted in its turn.
  Function *Hold;
};
} // namespace

HomeBuilder::HomeBuilder(Function &F, bool SplitsAggregates)
    : SplitsAggregates(SplitsAggregates),
      Hold(Function::Create(
          FunctionType::get(Type::getVoidTy(F.getContext()), /*isVarArg=*/true),
          GlobalValue::ExternalLinkage, "", F.getParent())) {}

HomeBuilder::~HomeBuilder() {
  for (User *Call : make_early_inc_range(Hold->users()))
    cast<Instruction>(Call)->eraseFromParent();
  Hold->eraseFromParent();
}

/// Collects what the home must repeat, each use after its address.
bool HomeBuilder::collectUses(Value &Address,
                              SmallVectorImpl<Use *> &Uses) const {
  return all_of(Address.uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (I->isVolatile())
      return false;
    if (isa<LoadInst, LifetimeIntrinsic>(I) ||
        (SplitsAggregates && isa<MemTransferInst>(I) && U.getOperandNo() == 1))
      return true;
    Uses.push_back(&U);
    if (auto *Store = dyn_cast<StoreInst>(I))
      return U.getOperandNo() == StoreInst::getPointerOperandIndex() ||
             Homes.contains(getUnderlyingObject(Store->getPointerOperand()));
    auto *Member = dyn_cast<GetElementPtrInst>(I);
    return SplitsAggregates && (isa<MemIntrinsic>(I) ||
                                (Member && Member->hasAllConstantIndices() &&
                                 collectUses(*Member, Uses)));
  });
}

bool HomeBuilder::addHome(AllocaInst &Variable) {
  SmallVector<Use *> Uses;
  if (!collectUses(Variable, Uses))
    return false;
  DenseMap<Value *, Instruction *> Twins;
  auto Repeat = [&](Instruction &I) {
    Instruction *Twin = Twins[&I] = I.clone();
    Twin->insertBefore(I.getIterator());
    return Twin;
  };
  Instruction *Home = Repeat(Variable);
  Homes.insert(Home);
  IRBuilder<>(&Variable).CreateCall(Hold, Home);
  for (DbgVariableRecord *Record : findDVRDeclares(&Variable))
    Record->replaceVariableLocationOp(&Variable, Home);

  for (Use *U : Uses) {
    auto *I = cast<Instruction>(U->getUser());
    // A pointer in one home is to point to the other.
    const bool IsStored =
        isa<StoreInst>(I) &&
        U->getOperandNo() != StoreInst::getPointerOperandIndex();
    (IsStored ? I : Repeat(*I))
        ->setOperand(U->getOperandNo(), Twins.at(U->get()));
  }
  return true;
}

/// Clang's own variable, which says where to go after leaving a scope.
static bool selectsExit(const AllocaInst &Variable) {
  bool IsSwitchedOn = false;
  for (const User *U : Variable.users()) {
    if (auto *Store = dyn_cast<StoreInst>(U);
        Store && !isa<ConstantInt>(Store->getValueOperand()))
      return false;
    IsSwitchedOn |= any_of(U->users(), IsaPred<SwitchInst>);
  }
  return IsSwitchedOn;
}

SmallPtrSet<const Value *, 32>
MyGPU::promoteLeavingHomes(Function &F, bool SplitsAggregates,
                           function_ref<void()> Promote) {
  SmallVector<WeakVH> Left;
  for (Instruction &I : F.front())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->isStaticAlloca() && !selectsExit(*Variable))
      Left.emplace_back(Variable);

  // An object is free once the variables that held its address are gone.
  HomeBuilder Builder(F, SplitsAggregates);
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Left.size()) != Left.size();) {
    erase_if(Left, [&](Value *Variable) {
      return !Variable || Builder.addHome(*cast<AllocaInst>(Variable));
    });
    Promote();
  }
  return Builder.Homes;
}
