//===-- MyGPUExposeControlFlow.cpp - What -O0 would hide from joins -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where a warp may join again is judged from branches and what they depend on.
/// Unoptimized code hides both: every value passes through the stack, and each
/// way out of a scope through one block that then switches on a variable. Lanes
/// that return would wait at that block, and any loop would seem to poll.
///
/// Needs:  "mygpu-lockstep". It is for -O0, as the optimizer does all this.
/// Leaves: variables in registers and those switches threaded, in functions
///         whose results can depend on a join. Each variable keeps a home, for
///         debuggers.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUVariableHomes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Mem2Reg.h"

using namespace llvm;
using namespace llvm::MyGPU;

static void expose(Function &F, bool IsLockstep,
                   FunctionAnalysisManager &Analyses) {
  FunctionPassManager Promote;
  Promote.addPass(PromotePass());
  // A lock and its release then have one address.
  if (IsLockstep)
    Promote.addPass(SROAPass(SROAOptions::PreserveCFG));
  const auto Homes =
      promoteLeavingHomes(F, IsLockstep, [&] { Promote.run(F, Analyses); });
  if (!IsLockstep)
    return;

  // Nothing reads a home, so these passes would drop its stores.
  auto KeepStores = [&](bool Keeps) {
    for (Instruction &I : instructions(F))
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store &&
          Homes.contains(getUnderlyingObject(Store->getPointerOperand())))
        Store->setVolatile(Keeps);
  };
  KeepStores(true);
  FunctionPassManager Thread;
  Thread.addPass(EarlyCSEPass());
  Thread.addPass(JumpThreadingPass());
  Thread.addPass(SimplifyCFGPass());
  Thread.run(F, Analyses);
  KeepStores(false);
}

bool MyGPU::exposeControlFlow(Module &M, const TargetMachine &TM) {
  // With no target, jump threading does not decline for fear of divergence.
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([] { return AAManager(); });
  PassBuilder().registerFunctionAnalyses(Analyses);

  bool Changed = false;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    bool IsLockstep = F.hasFnAttribute(LockstepAttr);
    bool MayPoll = any_of(instructions(F), [&](const Instruction &I) {
      return (isa<LoadInst>(I) && I.isVolatile()) ||
             (hasMaskStack(F, TM) && (I.isAtomic() || isRealCall(I)));
    });
    if (!IsLockstep && !MayPoll)
      continue;
    expose(F, IsLockstep, Analyses);
    Changed = true;
  }
  return Changed;
}
