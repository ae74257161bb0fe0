//===-- MyGPUBuiltins.cpp - The llvm.mygpu.* functions --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUBuiltins.h"
#include "MCTargetDesc/MyGPUMCTargetDesc.h"
#include "mygpu/Check.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::MyGPU;

#define GET_BUILTIN_TABLE
#include "MyGPUGenBuiltins.inc"

Builtin BuiltinInfo::getID() const {
  return static_cast<Builtin>(this - Builtins);
}

FunctionType *BuiltinInfo::getType(LLVMContext &Context) const {
  SmallVector<Type *, MaxBuiltinArguments> Arguments;
  for (EVT Argument : ArrayRef(ArgumentTypes, NumArguments))
    Arguments.push_back(Argument.getTypeForEVT(Context));
  return FunctionType::get(EVT(ResultType).getTypeForEVT(Context), Arguments,
                           /*isVarArg=*/false);
}

AttributeList BuiltinInfo::getAttributes(LLVMContext &Context) const {
  AttrBuilder Builder(Context);
  Builder.addAttribute(Attribute::NoUnwind)
      .addAttribute(Attribute::NoCallback)
      .addAttribute(Attribute::NoFree)
      .addAttribute(Attribute::WillReturn)
      .addAttribute(IsConvergent ? Attribute::Convergent : Attribute::NoSync);
  if (!OrdersMemory)
    Builder.addMemoryAttr(HasSideEffects ? MemoryEffects::inaccessibleMemOnly()
                                         : MemoryEffects::none());
  if (!OrdersMemory && !HasSideEffects && !IsConvergent)
    Builder.addAttribute(Attribute::Speculatable);
  return AttributeList::get(Context, AttributeList::FunctionIndex, Builder);
}

const BuiltinInfo &MyGPU::getBuiltinInfo(Builtin ID) {
  return Builtins[to_underlying(ID)];
}

const BuiltinInfo *MyGPU::lookupBuiltin(StringRef Name) {
  const BuiltinInfo *Found = partition_point(
      Builtins, [&](const BuiltinInfo &Info) { return Info.Name < Name; });
  return Found != std::end(Builtins) && Found->Name == Name ? Found : nullptr;
}

const BuiltinInfo *MyGPU::lookupBuiltin(const Function &F) {
  return F.isIntrinsic() ? lookupBuiltin(F.getName()) : nullptr;
}

const BuiltinInfo *MyGPU::getCalledBuiltin(const Value &V) {
  const auto *Call = dyn_cast<CallBase>(&V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? lookupBuiltin(*Callee) : nullptr;
}

bool MyGPU::readsLockstepMask(const Value &V) {
  const BuiltinInfo *Info = getCalledBuiltin(V);
  return Info &&
         is_contained({Builtin::lockstep_mask, Builtin::lockstep_mask_w64},
                      Info->getID());
}

Function *MyGPU::getOrInsertBuiltin(Module &M, Builtin ID) {
  const BuiltinInfo &Info = getBuiltinInfo(ID);
  FunctionType *Type = Info.getType(M.getContext());
  auto *F =
      dyn_cast<Function>(M.getOrInsertFunction(Info.Name, Type).getCallee());
  MYGPU_CHECK(F && F->getFunctionType() == Type,
              Info.Name + " is declared with another type");
  // LLVM would not give them to a function with an intrinsic's name.
  F->setAttributes(Info.getAttributes(M.getContext()));
  return F;
}
