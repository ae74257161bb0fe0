//===-- MyGPUCallGraph.cpp - Facts that cross calls -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Functions are compiled one at a time, so what one must know of its callers
/// or callees is written on it as attributes. An indirect call may reach any
/// device function whose address is taken; in the graph, null stands between
/// the two. Of other objects' callers and callees, the worst is assumed.
///
/// Needs:  every function that will be compiled, and atomics not yet expanded.
/// Leaves: on each device function, the register cap and the launch bounds that
///         hold for all kernels that reach it; "mygpu-never-waits",
///         "mygpu-opaque-code", "mygpu-meets" and "mygpu-lockstep" where true.
///
//===----------------------------------------------------------------------===//

#include "MyGPUCallGraph.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPURelocatable.h"
#include "MyGPUSubtarget.h"
#include "Utils/MyGPUIRUtils.h"
#include "Utils/MyGPUPlainAssembly.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

static void forEachEdge(Module &M,
                        function_ref<void(Function *, Function *)> Visit) {
  for (Function &F : M) {
    if (!isKernel(F) && F.hasAddressTaken())
      Visit(nullptr, &F);
    for (Instruction &I : instructions(F))
      if (isRealCall(I))
        Visit(&F, getCallee(cast<CallInst>(I)));
  }
}

using Edges = DenseMap<Function *, SmallSetVector<Function *, 4>>;

DenseSet<Function *>
MyGPU::findFunctionsThatRun(Module &M,
                            function_ref<bool(const Instruction &)> Wanted) {
  Edges Callers;
  forEachEdge(M,
              [&](Function *From, Function *To) { Callers[To].insert(From); });
  SetVector<Function *> Found;
  for (Function &F : M)
    if (any_of(instructions(F), Wanted))
      Found.insert(&F);
  for (size_t Next = 0; Next != Found.size(); ++Next)
    Found.insert_range(Callers[Found[Next]]);
  return {Found.begin(), Found.end()};
}

namespace {
/// What holds in every launch that can run a function.
struct Bounds {
  unsigned Registers;
  std::optional<unsigned> Threads;
  /// The attribute's text, or empty for any shape.
  StringRef Shape;

  /// Makes these hold for \p Other's launches too. True if they changed.
  bool include(const Bounds &Other) {
    Bounds Old = *this;
    Registers = std::min(Registers, Other.Registers);
    Threads = Threads && Other.Threads ? std::max(Threads, Other.Threads)
                                       : std::nullopt;
    if (Shape != Other.Shape)
      Shape = "";
    return std::tie(Registers, Threads, Shape) !=
           std::tie(Old.Registers, Old.Threads, Old.Shape);
  }
};
} // namespace

static void propagateBounds(Module &M, const TargetMachine &TM) {
  auto GetRegisterLimit = [&](const Function &F) {
    return TM.getSubtarget<MyGPUSubtarget>(F).getRegisterLimit(F);
  };
  Edges Callees;
  forEachEdge(M,
              [&](Function *From, Function *To) { Callees[From].insert(To); });

  DenseMap<Function *, Bounds> Known;
  SetVector<Function *> Pending;
  for (Function &Kernel : make_filter_range(M, isKernel)) {
    Known[&Kernel] = {GetRegisterLimit(Kernel), getMaxThreads(Kernel),
                      Kernel.getFnAttribute(BlockSizeAttr).getValueAsString()};
    Pending.insert(&Kernel);
  }
  for (Function &F : make_filter_range(M, hasUnknownCallers)) {
    Known[&F] = {GetRegisterLimit(F)};
    Pending.insert(&F);
  }
  while (!Pending.empty()) {
    Function *Caller = Pending.pop_back_val();
    Bounds Given = Known.at(Caller);
    for (Function *Callee : Callees[Caller])
      if (auto [Entry, IsNew] = Known.try_emplace(Callee, Given);
          IsNew || Entry->second.include(Given))
        Pending.insert(Callee);
  }

  for (auto &[F, Launches] : Known) {
    if (!F || isKernel(*F))
      continue;
    // The linker might choose another object's copy, which knows no such cap.
    if (Launches.Registers < GetRegisterLimit(*F) &&
        F->hasLinkOnceODRLinkage() && !F->hasAddressTaken()) {
      F->setLinkage(GlobalValue::InternalLinkage);
      F->setComdat(nullptr);
    }
    F->addFnAttr(MaxRegistersAttr,
                 utostr(std::min(Launches.Registers, GetRegisterLimit(*F))));
    if (!Launches.Shape.empty())
      F->addFnAttr(BlockSizeAttr, Launches.Shape);
    else if (Launches.Threads)
      F->addFnAttr(MaxThreadsAttr, utostr(*Launches.Threads));
  }
}

/// The loop that such a read decides may be in any caller:
///
///   while (!try_lock(lock)) {}
static bool mayPoll(const Instruction &I) {
  if (I.use_empty() || !I.mayReadFromMemory() ||
      !(I.isAtomic() || I.isVolatile()))
    return false;
  return !isa<AllocaInst>(getUnderlyingObject(I.getOperand(0)));
}

static bool mayWait(const Instruction &I, const MCInstrInfo &MII) {
  if (const BuiltinInfo *Info = getCalledBuiltin(I))
    return waitsForLanes(MII.get(Info->Opcode));
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
    return !isPlainAssembly(*Call, MII) &&
           (Call->isConvergent() ||
            cast<InlineAsm>(Call->getCalledOperand())->hasSideEffects());
  return mayPoll(I);
}

static bool isOpaque(const Instruction &I, const MCInstrInfo &MII) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call && Call->isInlineAsm())
    return !isPlainAssembly(*Call, MII);
  if (!isRealCall(I))
    return false;
  const Function *Callee = getCallee(*Call);
  return !Callee || Callee->isDeclaration() || isKernel(*Callee) ||
         callsOtherObject(I);
}

bool MyGPU::propagateAttributes(Module &M, const TargetMachine &TM) {
  propagateBounds(M, TM);

  DenseSet<Function *> Waiting =
      findFunctionsThatRun(M, [&](const Instruction &I) {
        return mayWait(I, *TM.getMCInstrInfo());
      });
  const DenseSet<Function *> Open = findFunctionsThatRun(M, callsOtherObject);
  for (Function &F : M) {
    F.removeFnAttr(NeverWaitsAttr);
    F.removeFnAttr(WaitsOnlyElsewhereAttr);
    if (Waiting.contains(&F))
      continue;
    if ((isLeftToLinker(F) && !F.isIntrinsic()) || Open.contains(&F))
      F.addFnAttr(WaitsOnlyElsewhereAttr);
    else if (!F.isDeclaration())
      F.addFnAttr(NeverWaitsAttr);
  }

  for (Function *F : findFunctionsThatRun(M, [&](const Instruction &I) {
         return isOpaque(I, *TM.getMCInstrInfo());
       }))
    if (F && isKernel(*F))
      F->addFnAttr(OpaqueCodeAttr);

  // A call is judged by its callee's attributes.
  auto Mark = [&](StringRef Attribute, auto &Holds) {
    DenseSet<Function *> Found = findFunctionsThatRun(
        M, [&](const Instruction &I) { return Holds(I, TM); });
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (callsOtherObject(I) && Holds(I, TM))
          Found.insert(getCallee(cast<CallInst>(I)));
    for (Function *F : Found)
      if (F)
        F->addFnAttr(Attribute);
    return Found.contains(nullptr);
  };
  Mark(LockstepAttr, needsJoinedWarp);
  if (Mark(MeetsAttr, involvesOtherLanes))
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (isRealCall(I) && !getCallee(cast<CallInst>(I)))
          cast<CallInst>(I).addFnAttr(
              Attribute::get(M.getContext(), MeetsAttr));
  if (isRelocatable(M))
    for (Function &F : M)
      if (any_of(instructions(F), readsLockstepMask))
        F.addFnAttr(ReadsLockstepAttr);
  return true;
}
