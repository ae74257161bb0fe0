//===-- MyGPUImportAnnotations.cpp - What clang cannot say ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The headers of CUDA and HIP annotate a kernel with its `__maxnreg__`, and a
/// variable that is `__constant__`. Constant memory is a part of global memory
/// here, so an address is in it if it lies in one of those variables.
///
/// Needs:  the whole program.
/// Leaves: no annotations of globals, and no test for constant memory.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUImport.h"
#include "MyGPURelocatable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// The one argument of an annotation, which clang keeps in a variable.
static ConstantInt *getArgument(const ConstantStruct &Entry) {
  auto *Holder = dyn_cast<GlobalVariable>(Entry.getOperand(4));
  if (!Holder || !Holder->hasInitializer())
    return nullptr;
  return dyn_cast_or_null<ConstantInt>(
      Holder->getInitializer()->getAggregateElement(0U));
}

/// Returns the variables that are `__constant__`.
static SetVector<GlobalVariable *> readAnnotations(Module &M) {
  SetVector<GlobalVariable *> Constants;
  GlobalVariable *List = M.getGlobalVariable("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return Constants;
  for (Value *Element : List->getInitializer()->operands()) {
    auto *Entry = dyn_cast<ConstantStruct>(Element);
    StringRef Text;
    if (!Entry || Entry->getNumOperands() != 5 ||
        !getConstantStringInfo(Entry->getOperand(1), Text))
      continue;
    Value *Subject = Entry->getOperand(0)->stripPointerCasts();
    if (auto *GV = dyn_cast<GlobalVariable>(Subject);
        GV && Text == "mygpu-constant")
      Constants.insert(GV);
    if (auto *F = dyn_cast<Function>(Subject); F && Text == MaxRegistersAttr)
      if (ConstantInt *Cap = getArgument(*Entry))
        F->addFnAttr(MaxRegistersAttr, itostr(Cap->getSExtValue()));
    // Clang drops the scope that an atomic builtin is given.
    if (auto *F = dyn_cast<Function>(Subject); F && Text == "mygpu-block-scope")
      for (Instruction &I : make_filter_range(
               instructions(F), std::mem_fn(&Instruction::isAtomic)))
        setAtomicSyncScopeID(&I,
                             M.getContext().getOrInsertSyncScopeID("block"));
  }
  List->eraseFromParent();

  for (GlobalVariable &GV : make_early_inc_range(M.globals())) {
    GV.removeDeadConstantUsers();
    if (GV.hasPrivateLinkage() && GV.getSection() == "llvm.metadata" &&
        GV.use_empty())
      GV.eraseFromParent();
  }
  return Constants;
}

static Value *liesInAny(IRBuilder<> &B, Value *Pointer,
                        ArrayRef<GlobalVariable *> Variables) {
  Value *Address = B.CreatePtrToInt(Pointer, B.getInt64Ty());
  Value *Found = B.getFalse();
  for (GlobalVariable *GV : Variables) {
    Value *Offset = B.CreateSub(Address, B.CreatePtrToInt(GV, B.getInt64Ty()));
    uint64_t Size = GV->getDataLayout().getTypeAllocSize(GV->getValueType());
    Found = B.CreateOr(B.CreateICmpULT(Offset, B.getInt64(Size)), Found);
  }
  return Found;
}

void MyGPU::importAnnotations(Module &M) {
  SetVector<GlobalVariable *> Constants = readAnnotations(M);
  Function *Test =
      Intrinsic::getDeclarationIfExists(&M, Intrinsic::nvvm_isspacep_const);
  if (!Test)
    return;
  if (isRelocatable(M))
    for (User *U : Test->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        return refuse(
            *Call, "telling constant memory from global memory needs the whole "
                   "program; link it as bitcode");
  // Clang, which sets this flag, gives the address space to const variables
  // too.
  bool IsFromClang = M.getModuleFlag("nvvm-reflect-ftz");
  for (GlobalVariable &GV : M.globals())
    if (GV.getAddressSpace() == ConstantSpace && !GV.isDeclaration() &&
        (!IsFromClang || GV.isExternallyInitialized()))
      Constants.insert(&GV);
  for (User *U : make_early_inc_range(Test->users()))
    if (auto *Call = dyn_cast<CallInst>(U)) {
      IRBuilder<> B(Call);
      replaceAndErase(
          *Call, liesInAny(B, Call->getArgOperand(0), Constants.getArrayRef()));
    }
}
