//===-- MyGPUHoldPolicies.cpp - Keep cache policies through opt -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The optimizer's vectorizers would merge accesses of any cache policies, and
/// ask the target nothing. They leave volatile ones alone. So one pass here
/// comes before them, and makes volatile each access that has a policy. The
/// other comes after them, and undoes that. mygpu-merge-by-policy merges later.
///
//===----------------------------------------------------------------------===//

#include "MyGPU.h"
#include "Utils/MyGPUCachePolicy.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// If LLVM makes one access of two, it drops this, and that stays volatile. So
/// an access that the program made volatile is never released.
static constexpr StringLiteral HeldKind = "mygpu.held.volatile";

static void setHeld(Instruction &Access, bool IsHeld) {
  if (auto *Load = dyn_cast<LoadInst>(&Access))
    Load->setVolatile(IsHeld);
  else
    cast<StoreInst>(Access).setVolatile(IsHeld);
  Access.setMetadata(HeldKind,
                     IsHeld ? MDNode::get(Access.getContext(), {}) : nullptr);
}

bool MyGPU::holdPolicies(Function &F, FunctionAnalysisManager &,
                         const TargetMachine &) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (couldLosePolicy(I)) {
      setHeld(I, true);
      Changed = true;
    }
  return Changed;
}

bool MyGPU::releasePolicies(Function &F, FunctionAnalysisManager &,
                            const TargetMachine &) {
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (isa<LoadInst, StoreInst>(I) && I.getMetadata(HeldKind)) {
      setHeld(I, false);
      Changed = true;
    }
  return Changed;
}
