//===-- MyGPUMergeByPolicy.cpp - Widen accesses of one cache policy -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// LLVM's vectorizer would merge accesses of any policies, and keep only the
/// metadata that it knows and that they all have. So the target lets it see
/// only plain ones, and this pass runs it again for each policy.
///
/// Needs:  constant offsets separated from addresses, for the best result.
/// Leaves: neighbours of one policy merged, and the result with that policy.
///
//===----------------------------------------------------------------------===//

#include "MyGPU.h"
#include "Utils/MyGPUCachePolicy.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Vectorize/LoadStoreVectorizer.h"

using namespace llvm;
using namespace llvm::MyGPU;

static auto getAccesses(Function &F) {
  return make_filter_range(instructions(F), IsaPred<LoadInst, StoreInst>);
}

static void merge(Function &F, FunctionAnalysisManager &Analyses,
                  CachePolicy Policy) {
  for (Instruction &Access : getAccesses(F)) {
    if (CachePolicy(Access) == Policy)
      CachePolicy().applyTo(&Access);
    else
      Access.setMetadata(HeldApartKind, MDNode::get(F.getContext(), {}));
  }
  Analyses.invalidate(F, LoadStoreVectorizerPass().run(F, Analyses));
  for (Instruction &Access : getAccesses(F)) {
    if (Access.getMetadata(HeldApartKind))
      Access.setMetadata(HeldApartKind, nullptr);
    else
      Policy.applyTo(&Access);
  }
}

bool MyGPU::mergeByPolicy(Function &F, FunctionAnalysisManager &Analyses,
                          const TargetMachine &) {
  SmallVector<CachePolicy> Policies;
  for (Instruction &Access : getAccesses(F))
    if (CachePolicy Policy(Access); Policy && !is_contained(Policies, Policy))
      Policies.push_back(Policy);
  for (CachePolicy Policy : Policies)
    merge(F, Analyses, Policy);
  return !Policies.empty();
}
