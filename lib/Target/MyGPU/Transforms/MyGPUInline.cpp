//===-- MyGPUInline.cpp - Inline every call that can be -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls are inlined from the kernels down, so the work is proportional to the
/// code that results, and a function pointer that is passed as a constant
/// resolves on the way.
///
/// Needs:  imported IR.
/// Leaves: no call that shouldInline accepts, and no dead function.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUIRPasses.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::MyGPU;

using FunctionSet = SmallPtrSet<const Function *, 16>;

/// The policy. Code generation has no calls, so `noinline` is not honoured.
static bool shouldInline(const Function &F, bool IsRecursive) {
  return !F.isDeclaration() && !IsRecursive &&
         none_of(instructions(F), IsaPred<VAStartInst, IndirectBrInst>);
}

static FunctionSet chooseCallees(Module &M) {
  FunctionSet Callees;
  CallGraph Graph(M);
  for (auto SCC = scc_begin(&Graph); !SCC.isAtEnd(); ++SCC)
    for (CallGraphNode *Node : *SCC)
      if (Function *F = Node->getFunction();
          F && shouldInline(*F, SCC.hasCycle()))
        Callees.insert(F);
  return Callees;
}

static bool inlineInto(Function &F, const FunctionSet &Callees) {
  // Recursion through a pointer shows only here, as a callee that turns up
  // inside its own inlined body.
  struct Site {
    CallBase *Call;
    unsigned Depth;
  };
  SmallVector<Site> Pending;
  SetVector<const Function *> Path;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Pending.push_back({Call, 0});

  // Going backwards keeps short the tail of a block that each call splits off.
  bool Changed = false;
  while (!Pending.empty()) {
    auto [Call, Depth] = Pending.pop_back_val();
    while (Path.size() > Depth)
      Path.pop_back();
    Function *Callee = Call->getCalledFunction();
    InlineFunctionInfo Info;
    if (Callee == &F || !Callees.contains(Callee) || !Path.insert(Callee) ||
        !InlineFunction(*Call, Info).isSuccess())
      continue;
    Changed = true;
    for (CallBase *Inner : Info.InlinedCallSites)
      Pending.push_back({Inner, Depth + 1});
  }
  return Changed;
}

static bool dropDeadGlobals(Module &M) {
  ModuleAnalysisManager Unused;
  return !GlobalDCEPass().run(M, Unused).areAllPreserved();
}

bool MyGPU::inlineCalls(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : M)
    if (!F.isDeclaration())
      Changed |= removeUnreachableBlocks(F);

  FunctionSet Callees = chooseCallees(M);
  for (Function &F : M)
    if (!Callees.contains(&F) || !F.isDiscardableIfUnused() ||
        F.hasAddressTaken())
      Changed |= inlineInto(F, Callees);
  return dropDeadGlobals(M) || Changed;
}

/// Units link as bitcode, so by now only a launcher can reach into the module,
/// and it reaches neither device functions nor shared variables. A module with
/// no kernel is left whole: its functions are all there is to compile.
bool MyGPU::internalizeDeviceFunctions(Module &M, const TargetMachine &) {
  if (none_of(M, isKernel))
    return false;

  auto IsOutOfReach = [](const GlobalValue &GV) {
    const auto *F = dyn_cast_or_null<Function>(GV.getAliaseeObject());
    return F ? !isKernel(*F) : GV.getAddressSpace() == SharedSpace;
  };
  removeFromUsedLists(M, [&](Constant *C) {
    auto *GV = dyn_cast<GlobalValue>(C);
    return GV && IsOutOfReach(*GV);
  });
  for (GlobalValue &GV : M.global_values())
    if (!GV.isDeclaration() && IsOutOfReach(GV))
      GV.setLinkage(GlobalValue::InternalLinkage);
  // A call through an alias is a direct call.
  for (GlobalAlias &Alias : M.aliases())
    Alias.replaceAllUsesWith(Alias.getAliasee());
  return true;
}
