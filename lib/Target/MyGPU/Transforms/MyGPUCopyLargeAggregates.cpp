//===-- MyGPUCopyLargeAggregates.cpp - Keep large values in memory --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selection gives each member of an aggregate a register and an access of its
/// own, in one block. For a [3000 x i32] that is slow, and nearly all of them
/// would be spilled. Here such a value stays in memory, and is copied whole.
///
/// Needs:  nothing.
/// Leaves: large aggregates only in calls, returns and volatile accesses.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUIRPasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::MyGPU;

// Chosen: more than an instruction can name.
static constexpr uint64_t ManyRegisters = 256;

static uint64_t countRegisters(Type *Ty, const DataLayout &DL) {
  if (Ty->isArrayTy())
    return SaturatingMultiply(Ty->getArrayNumElements(),
                              countRegisters(Ty->getArrayElementType(), DL));
  if (!Ty->isStructTy())
    return divideCeil(DL.getTypeStoreSize(Ty), 4);
  uint64_t Count = 0;
  for (Type *Member : Ty->subtypes())
    Count = SaturatingAdd(Count, countRegisters(Member, DL));
  return Count;
}

static bool isLarge(Type *Ty, const DataLayout &DL) {
  return Ty->isAggregateType() && Ty->isSized() && !Ty->isScalableTy() &&
         countRegisters(Ty, DL) >= ManyRegisters;
}

namespace {

struct Place {
  Value *Address;
  Align Alignment;
};

class AggregateCopier {
public:
  explicit AggregateCopier(Function &F)
      : F(F), DL(F.getDataLayout()), B(F.getContext()) {}

  bool run();

private:
  Place createTemporary(Type *Ty);
  Place getMember(Place Whole, Type *Ty, ArrayRef<unsigned> Indices);
  Place copyToTemporary(Place From, Type *Ty);
  void write(Place To, Value *V);
  std::optional<Place> findHome(Instruction &I);
  bool rewriteUse(Instruction &I);

  Function &F;
  const DataLayout &DL;
  IRBuilder<> B;
  /// Where the bytes of each value are, for as long as it has uses.
  MapVector<Value *, Place> Homes;
};

} // namespace

Place AggregateCopier::createTemporary(Type *Ty) {
  AllocaInst *Object =
      IRBuilder<>(&F.front(), F.front().begin()).CreateAlloca(Ty);
  return {Object, Object->getAlign()};
}

Place AggregateCopier::getMember(Place Whole, Type *Ty,
                                 ArrayRef<unsigned> Indices) {
  SmallVector<Value *> Path = {B.getInt32(0)};
  for (unsigned Index : Indices)
    Path.push_back(B.getInt32(Index));
  uint64_t Offset = DL.getIndexedOffsetInType(Ty, Path);
  return {B.CreatePtrAdd(Whole.Address, B.getInt64(Offset)),
          commonAlignment(Whole.Alignment, Offset)};
}

Place AggregateCopier::copyToTemporary(Place From, Type *Ty) {
  Place To = createTemporary(Ty);
  B.CreateMemCpy(To.Address, To.Alignment, From.Address, From.Alignment,
                 DL.getTypeStoreSize(Ty));
  return To;
}

static bool isPlainData(const Value *V) {
  return isa<Constant>(V) && !cast<Constant>(V)->needsRelocation();
}

void AggregateCopier::write(Place To, Value *V) {
  uint64_t Bytes = DL.getTypeStoreSize(V->getType());
  if (const auto *Home = Homes.find(V); Home != Homes.end()) {
    B.CreateMemMove(To.Address, To.Alignment, Home->second.Address,
                    Home->second.Alignment, Bytes);
  } else if (!isLarge(V->getType(), DL) || !isPlainData(V)) {
    B.CreateAlignedStore(V, To.Address, To.Alignment);
  } else if (isa<ConstantAggregateZero>(V)) {
    B.CreateMemSet(To.Address, B.getInt8(0), Bytes, To.Alignment);
  } else if (!isa<UndefValue>(V)) {
    auto *Data = new GlobalVariable(
        *F.getParent(), V->getType(), /*isConstant=*/true,
        GlobalValue::PrivateLinkage, cast<Constant>(V), "aggregate", nullptr,
        GlobalValue::NotThreadLocal, ConstantSpace);
    B.CreateMemCpy(To.Address, To.Alignment, Data, std::nullopt, Bytes);
  }
}

/// Whether the users of \p Load all come soon, and can read what it read.
static bool isUsedBeforeAnyWrite(const LoadInst &Load) {
  constexpr unsigned MaxUnrelated = 64;
  unsigned Uses = Load.getNumUses(), Unrelated = 0;
  for (const Instruction *I = Load.getNextNode();
       I && Uses && Unrelated != MaxUnrelated; I = I->getNextNode()) {
    if (isa<StoreInst, ExtractValueInst>(I) && I->getOperand(0) == &Load)
      --Uses;
    else
      ++Unrelated;
    if (I->mayWriteToMemory())
      break;
  }
  return Uses == 0;
}

/// Puts the large result of \p I in memory, if that is where it comes from.
std::optional<Place> AggregateCopier::findHome(Instruction &I) {
  Type *Ty = I.getType();
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple()) {
    Place Source = {Load->getPointerOperand(), Load->getAlign()};
    return isUsedBeforeAnyWrite(*Load) ? Source : copyToTemporary(Source, Ty);
  }
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    Value *Whole = Extract->getAggregateOperand();
    if (Homes.contains(Whole))
      return copyToTemporary(
          getMember(Homes[Whole], Whole->getType(), Extract->getIndices()), Ty);
  }
  if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Value *Old = Insert->getAggregateOperand();
    bool InPlace = Homes.contains(Old) && Old->hasOneUse() &&
                   cast<Instruction>(Old)->getParent() == I.getParent();
    Place Home = InPlace ? Homes[Old] : createTemporary(Ty);
    if (!InPlace)
      write(Home, Old);
    write(getMember(Home, Ty, Insert->getIndices()),
          Insert->getInsertedValueOperand());
    return Home;
  }
  if (auto *Select = dyn_cast<SelectInst>(&I)) {
    Place Yes = createTemporary(Ty), No = createTemporary(Ty);
    write(Yes, Select->getTrueValue());
    write(No, Select->getFalseValue());
    return Place{B.CreateSelect(freezeIfNeeded(B, Select->getCondition()),
                                Yes.Address, No.Address),
                 Yes.Alignment};
  }
  return std::nullopt;
}

/// Replaces \p I, if it stores a large value or takes a small part of one.
bool AggregateCopier::rewriteUse(Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I);
      Store && Store->isSimple() && isLarge(getLoadStoreType(Store), DL)) {
    write({Store->getPointerOperand(), Store->getAlign()},
          Store->getValueOperand());
    Store->eraseFromParent();
    return true;
  }
  auto *Extract = dyn_cast<ExtractValueInst>(&I);
  Value *Whole = Extract ? Extract->getAggregateOperand() : nullptr;
  if (!Homes.contains(Whole))
    return false;
  Place Member =
      getMember(Homes[Whole], Whole->getType(), Extract->getIndices());
  replaceAndErase(
      I, B.CreateAlignedLoad(I.getType(), Member.Address, Member.Alignment));
  return true;
}

bool AggregateCopier::run() {
  bool Changed = false;
  for (BasicBlock &Block : F) {
    for (PHINode *Phi : to_vector(make_pointer_range(Block.phis()))) {
      if (isLarge(Phi->getType(), DL) &&
          none_of(Phi->incoming_values(), IsaPred<InvokeInst, CallBrInst>)) {
        DemotePHIToStack(Phi);
        Changed = true;
      }
    }
  }

  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    for (Instruction &I : make_early_inc_range(*Block)) {
      B.SetInsertPoint(&I);
      if (!isLarge(I.getType(), DL))
        Changed |= rewriteUse(I);
      else if (std::optional<Place> Home = findHome(I))
        Homes[&I] = *Home;
    }
  }

  // From the back, so that the only uses left are those that need registers.
  for (auto [V, Home] : reverse(Homes)) {
    auto *I = cast<Instruction>(V);
    B.SetInsertPoint(I);
    if (!I->use_empty())
      I->replaceAllUsesWith(
          B.CreateAlignedLoad(I->getType(), Home.Address, Home.Alignment));
    I->eraseFromParent();
  }
  return Changed || !Homes.empty();
}

bool MyGPU::copyLargeAggregates(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : M)
    Changed |= !F.isDeclaration() && AggregateCopier(F).run();
  return Changed;
}
