//===-- MyGPUInline.cpp - Choose which calls are real ---------------------===//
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
/// Leaves: no call that shouldInline accepts, and no dead function. A call
///         that may reach a barrier is fenced like one.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUCallGraph.h"
#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define DEBUG_TYPE "mygpu-inline"

using FunctionSet = SmallPtrSet<const Function *, 16>;

// Chosen: a call costs a few dozen instructions and hides its callee from the
// scheduler, so only what would bloat the code stays out of line. Each limit
// bounds the growth for one call or one function, which keeps it linear.
static cl::opt<unsigned> SmallFunctionSize(
    "mygpu-inline-size", cl::Hidden, cl::init(250),
    cl::desc("Inline a function of up to this many instructions everywhere"));
static cl::opt<unsigned> GrowthLimit(
    "mygpu-inline-growth", cl::Hidden, cl::init(8000),
    cl::desc(
        "Inline a larger one if that adds no more instructions than this"));

/// \p Size counts what will be inlined into \p F.
static bool shouldInline(const Function &F, uint64_t Size) {
  if (F.isDeclaration() || F.isInterposable() || isKernel(F))
    return false;
  if (F.hasFnAttribute(Attribute::AlwaysInline))
    return true;
  // Clang puts both on every function at -O0.
  if (F.hasFnAttribute(Attribute::NoInline) && !F.hasOptNone())
    return false;
  uint64_t Copies = F.getNumUses();
  return Size <= SmallFunctionSize || Copies <= 1 ||
         Size <= GrowthLimit / (Copies - 1);
}

static FunctionSet chooseCallees(Module &M) {
  DenseMap<const Function *, uint64_t> Sizes;
  CallGraph Graph(M);
  for (auto SCC = scc_begin(&Graph); !SCC.isAtEnd(); ++SCC) {
    const CallGraphNode &Node = *SCC->front();
    const Function *F = Node.getFunction();
    if (!F || SCC.hasCycle())
      continue;
    uint64_t Size = F->getInstructionCount();
    for (const CallGraphNode::CallRecord &Call : Node)
      Size = SaturatingAdd(Size, Sizes.lookup(Call.second->getFunction()));
    if (shouldInline(*F, Size))
      Sizes[F] = Size;
  }
  return {from_range, make_first_range(Sizes)};
}

/// Clang marks the call of an OpenCL kernel's body like the body itself.
static bool staysOutOfLine(const CallBase &Call, const Function &Callee) {
  return Call.getAttributes().hasFnAttr(Attribute::NoInline) &&
         !Callee.hasFnAttribute(Attribute::AlwaysInline);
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
  OptimizationRemarkEmitter ORE(&F, /*BFI=*/nullptr);
  bool Changed = false;
  while (!Pending.empty()) {
    auto [Call, Depth] = Pending.pop_back_val();
    while (Path.size() > Depth)
      Path.pop_back();
    Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration())
      continue;
    const DebugLoc Place = Call->getDebugLoc();
    const BasicBlock *Block = Call->getParent();
    const bool IsNoInline = Call->isNoInline();
    InlineFunctionInfo Info;
    if (Callee == &F || !Callees.contains(Callee) ||
        staysOutOfLine(*Call, *Callee) || !Path.insert(Callee) ||
        !InlineFunction(*Call, Info).isSuccess()) {
      ORE.emit([&] {
        return OptimizationRemarkMissed(DEBUG_TYPE, "NotInlined", Place, Block)
               << "'" << ore::NV("Callee", Callee) << "' is not inlined into '"
               << ore::NV("Caller", &F) << "', since it is "
               << (IsNoInline ? "noinline" : "large or recursive");
      });
      continue;
    }
    ORE.emit([&] {
      return OptimizationRemark(DEBUG_TYPE, "Inlined", Place, Block)
             << "'" << ore::NV("Callee", Callee) << "' inlined into '"
             << ore::NV("Caller", &F) << "'";
    });
    Changed = true;
    for (CallBase *Inner : Info.InlinedCallSites)
      Pending.push_back({Inner, Depth + 1});
  }
  return Changed;
}

static bool fenceCallsOfBarriers(Module &M) {
  DenseSet<Function *> Barriers =
      findFunctionsThatRun(M, [](const Instruction &I) {
        return isBarrier(I) || callsOtherObject(I);
      });
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (callsOtherObject(I) ||
          (isRealCall(I) && Barriers.contains(getCallee(cast<CallInst>(I))))) {
        cast<CallInst>(I).setTailCall(false);
        fenceBarrier(I);
      }
  return !Barriers.empty();
}

bool MyGPU::inlineCalls(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : M)
    if (!F.isDeclaration())
      Changed |= removeUnreachableBlocks(F);

  // Calls from dead code must not count.
  Changed |= dropDeadGlobals(M);

  FunctionSet Callees = chooseCallees(M);
  for (Function &F : M)
    if (!Callees.contains(&F) || !F.isDiscardableIfUnused() ||
        F.hasAddressTaken())
      Changed |= inlineInto(F, Callees);
  Changed |= dropDeadGlobals(M);
  return fenceCallsOfBarriers(M) || Changed;
}
