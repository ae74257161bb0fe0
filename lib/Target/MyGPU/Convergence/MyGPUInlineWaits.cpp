//===-- MyGPUInlineWaits.cpp - Bring a wait to its release ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A lane that takes a lock in one function may release it in another. Lanes
/// can pass those that spin only within one function, so the two are brought
/// together, whatever `noinline` says.
///
/// Needs:  "mygpu-lockstep" and "mygpu-never-waits".
/// Leaves: on a mask stack and in lockstep code, no direct call that leads to a
///         spin loop, unless its callee is recursive or large.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "MyGPUSpinLoops.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::MyGPU;

// Chosen: ample for a routine that takes a lock or awaits a flag. The second
// only keeps a deep tree of calls from growing without end.
static constexpr unsigned MaxCalleeSize = 400, MaxCallerSize = 100'000;

using FunctionSet = SmallSetVector<Function *, 8>;

static bool spins(Function &F, const TargetMachine &TM) {
  CycleInfo Cycles;
  Cycles.compute(F);
  return !findSpinLoops(Cycles, DominatorTree(F), TM).empty();
}

static SmallVector<CallBase *> findCalls(Function &F,
                                         const FunctionSet &Callees) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I);
        Call && Callees.contains(Call->getCalledFunction()))
      Calls.push_back(Call);
  return Calls;
}

static bool inlineAll(Function &F, const FunctionSet &Callees) {
  bool Changed = false;
  unsigned Size = F.getInstructionCount();
  for (SmallVector<CallBase *> Calls = findCalls(F, Callees);
       !Calls.empty() && Size < MaxCallerSize;) {
    CallBase *Call = Calls.pop_back_val();
    if (!Callees.contains(Call->getCalledFunction()))
      continue;
    Size += Call->getCalledFunction()->getInstructionCount();
    InlineFunctionInfo Info;
    Changed |= InlineFunction(*Call, Info).isSuccess();
    Calls.append(Info.InlinedCallSites);
  }
  return Changed;
}

bool MyGPU::inlineWaits(Module &M, const TargetMachine &TM) {
  auto AlwaysJoins = [&](const Function &F) {
    return hasMaskStack(F, TM) || F.hasFnAttribute(LockstepAttr);
  };
  if (none_of(M, AlwaysJoins))
    return false;

  FunctionSet Waiting;
  const CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group) {
    Function *F = Group->front()->getFunction();
    if (F && !F->isDeclaration() && !isKernel(*F) && !Group.hasCycle() &&
        F->getInstructionCount() <= MaxCalleeSize &&
        (!findCalls(*F, Waiting).empty() || spins(*F, TM)))
      Waiting.insert(F);
  }

  bool Changed = false;
  for (Function &F : make_filter_range(M, AlwaysJoins))
    Changed |= inlineAll(F, Waiting);
  // Callers come first, so that their callees lose those uses.
  for (Function *F : reverse(Waiting))
    if (Changed && F->isDefTriviallyDead())
      F->eraseFromParent();
  return Changed;
}
