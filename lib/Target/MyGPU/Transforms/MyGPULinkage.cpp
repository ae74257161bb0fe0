//===-- MyGPULinkage.cpp - What lies outside a module ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  nothing.
/// Leaves: after mygpu-choose-linking, the module flag "mygpu-relocatable"
///         where it is true. After mygpu-internalize, a whole program has
///         external linkage only for what a launcher can name.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUELF.h"
#include "MyGPURelocatable.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::MyGPU;

static cl::opt<cl::boolOrDefault> Relocatable(
    "mygpu-relocatable",
    cl::desc("Write an object for the linker. By default that is done if the "
             "module has no kernel, or uses what it does not define"));

static cl::opt<bool> LockstepCallees(
    "mygpu-lockstep-callees",
    cl::desc("Keep the warp in lockstep for calls of other objects' code, as "
             "HIP's warp operations need"));

/// This may come before the import of calling conventions.
static bool isAnyKernel(const Function &F) { return F.hasKernelCallingConv(); }

static bool isOutOfLaunchersReach(const GlobalValue &GV) {
  const auto *F = dyn_cast_or_null<Function>(GV.getAliaseeObject());
  return F ? !isAnyKernel(*F) : GV.getAddressSpace() == SharedSpace;
}

static bool needsOtherObject(const GlobalValue &GV) {
  return GV.isDeclaration() && !GV.hasExternalWeakLinkage() &&
         GV.getAddressSpace() != SharedSpace &&
         !GV.getName().starts_with("llvm.") &&
         !GV.getName().starts_with(ReservedPrefix);
}

static bool isIncomplete(const Module &M) {
  if (none_of(M, isAnyKernel))
    return true;
  if (none_of(M.global_values(), needsOtherObject))
    return false;

  SetVector<const Constant *> Reached;
  auto AddOperands = [&](const User &U) {
    for (const Value *Operand : U.operand_values())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  for (const GlobalValue &GV : M.global_values())
    if (!GV.isDeclaration() && !GV.hasAppendingLinkage() &&
        !isOutOfLaunchersReach(GV) &&
        (isa<Function>(GV) || !GV.isDiscardableIfUnused()))
      Reached.insert(&GV);
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    const Constant *C = Reached[Next];
    if (const auto *GV = dyn_cast<GlobalValue>(C); GV && needsOtherObject(*GV))
      return true;
    AddOperands(*C);
    if (const auto *F = dyn_cast<Function>(C))
      for (const Instruction &I : instructions(F))
        AddOperands(I);
  }
  return false;
}

bool MyGPU::chooseLinking(Module &M, const TargetMachine &) {
  if (Relocatable != cl::BOU_UNSET)
    setRelocatable(M, Relocatable == cl::BOU_TRUE);
  else if (!M.getModuleFlag(RelocatableFlag) && isIncomplete(M))
    setRelocatable(M, true);
  if (LockstepCallees)
    M.setModuleFlag(Module::Max, LockstepCalleesFlag, true);
  return true;
}

/// Only a launcher can reach into a whole program, and it reaches neither
/// device functions nor shared variables.
static void closeProgram(Module &M) {
  // Nothing is left that could define these.
  for (GlobalValue &GV : M.global_values())
    if (GV.hasExternalWeakLinkage())
      GV.replaceAllUsesWith(ConstantPointerNull::get(GV.getType()));

  removeFromUsedLists(M, [](Constant *C) {
    auto *GV = dyn_cast<GlobalValue>(C);
    return GV && isOutOfLaunchersReach(*GV);
  });
  for (GlobalValue &GV : M.global_values())
    if (!GV.isDeclaration() && isOutOfLaunchersReach(GV))
      GV.setLinkage(GlobalValue::InternalLinkage);
}

bool MyGPU::internalizeDeviceFunctions(Module &M, const TargetMachine &) {
  const bool IsWhole = !isRelocatable(M);
  if (IsWhole) {
    for (GlobalObject &GO : M.global_objects())
      GO.setComdat(nullptr);
    // Without a kernel, its functions are all there is to compile.
    if (none_of(M, isAnyKernel))
      return true;
    closeProgram(M);
  }
  // A call through an alias is a direct call.
  for (GlobalAlias &Alias : M.aliases())
    if (!Alias.isInterposable())
      Alias.replaceAllUsesWith(Alias.getAliasee());
  for (Function &Kernel : make_filter_range(M, isAnyKernel))
    if (!Kernel.isDeclaration())
      exportKernel(Kernel, /*MayBeWeak=*/!IsWhole);
  dropDeadGlobals(M);
  return true;
}
