//===-- MyGPUShareIndices.cpp - One address for neighbours ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A stencil that checks its bounds reads a[row + (x - 1)] and a[row + (x + 1)]
/// under different conditions. LLVM will not take the constants out of these
/// indices, since row + x might overflow. But an index that is known not to be
/// negative cannot overflow when a little is taken from it. So all can start
/// from the lowest:
///
///   p = &a[row + x - 1]; if (x > 0) p[0]; if (x + 1 < width) p[2];
///
/// Needs:  indices as the optimizer leaves them, with their flags.
/// Leaves: one address for each such family, ahead of all its accesses.
///
//===----------------------------------------------------------------------===//

#include "MyGPU.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// An address whose index is the sum of some terms and an offset.
struct Neighbour {
  GetElementPtrInst *Address;
  SmallVector<Value *, 4> Terms = {};
  int64_t Offset = 0;
  /// Whether LLVM cannot take the offset out.
  bool IsStuck = false;

  void add(Value *V, bool MayWrap, unsigned Depth);
};

} // namespace

void Neighbour::add(Value *V, bool MayWrap, unsigned Depth) {
  // So that the differences stay far from overflow, and fit an access.
  constexpr unsigned OffsetBits = 16;
  Value *X, *Y;
  if (auto *C = dyn_cast<ConstantInt>(V);
      C && isInt<OffsetBits>(C->getSExtValue())) {
    Offset += C->getSExtValue();
    IsStuck |= MayWrap;
  } else if (Depth != MaxAnalysisRecursionDepth &&
             match(V, m_NSWAddLike(m_Value(X), m_Value(Y)))) {
    MayWrap |= !match(V, m_NUWAddLike(m_Value(), m_Value()));
    add(X, MayWrap, Depth + 1);
    add(Y, MayWrap, Depth + 1);
  } else {
    Terms.push_back(V);
  }
}

static void share(ArrayRef<Neighbour> Family, const DominatorTree &Dominators,
                  SmallVectorImpl<WeakTrackingVH> &Replaced) {
  const Neighbour *Lowest = &Family.front();
  Instruction *Place = Lowest->Address;
  for (const Neighbour &N : Family) {
    Place = Dominators.findNearestCommonDominator(Place, N.Address);
    if (N.Offset < Lowest->Offset)
      Lowest = &N;
  }

  IRBuilder<> B(Place);
  const GetElementPtrInst &Model = *Lowest->Address;
  Value *Index = B.getInt32(Lowest->Offset);
  for (Value *Term : Lowest->Terms)
    Index = B.CreateAdd(Term, Index);
  Value *First = B.CreateGEP(Model.getSourceElementType(), Model.getOperand(0),
                             B.CreateSExt(Index, B.getInt64Ty()));
  for (const Neighbour &N : Family) {
    B.SetInsertPoint(N.Address);
    N.Address->replaceAllUsesWith(B.CreateConstGEP1_64(
        Model.getSourceElementType(), First, N.Offset - Lowest->Offset));
    Replaced.push_back(N.Address);
  }
}

bool MyGPU::shareIndices(Function &F, FunctionAnalysisManager &Analyses,
                         const TargetMachine &) {
  const auto &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  using Key = std::tuple<Value *, Type *, SmallVector<Value *, 4>>;
  MapVector<Key, SmallVector<Neighbour, 2>, std::map<Key, unsigned>> Families;
  for (Instruction &I : instructions(F)) {
    auto *Address = dyn_cast<GetElementPtrInst>(&I);
    Value *Index;
    if (!Address || Address->getNumIndices() != 1 ||
        !match(Address->getOperand(1), m_NNegZExt(m_Value(Index))) ||
        !Index->getType()->isIntegerTy(32) ||
        !Address->getType()->isPointerTy() ||
        !Dominators.isReachableFromEntry(I.getParent()))
      continue;
    Neighbour N = {Address};
    N.add(Index, /*MayWrap=*/false, 0);
    Key Own = {Address->getPointerOperand(), Address->getSourceElementType(),
               N.Terms};
    sort(get<2>(Own));
    Families[Own].push_back(std::move(N));
  }

  SmallVector<WeakTrackingVH> Replaced;
  for (ArrayRef<Neighbour> Family : Families.values())
    if (Family.size() > 1 && any_of(Family, std::mem_fn(&Neighbour::IsStuck)))
      share(Family, Dominators, Replaced);
  const bool Changed = !Replaced.empty();
  RecursivelyDeleteTriviallyDeadInstructions(Replaced);
  return Changed;
}
