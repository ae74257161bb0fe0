//===-- MyGPUAssignAddressSpaces.cpp - Give objects a home ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Front ends put allocas, and some variables, in the generic address space.
/// Each moves to where it will live, behind a cast that address space inference
/// can remove.
///
/// Needs:  nothing.
/// Leaves: every alloca private, and no generic variable.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::MyGPU;

static bool isAddressOfAccess(const Use &U) {
  return isa<LoadInst>(U.getUser()) ||
         (isa<StoreInst>(U.getUser()) &&
          U.getOperandNo() == StoreInst::getPointerOperandIndex());
}

/// A variable that points to \p Alloca still holds a generic address.
static void widenDebugValues(AllocaInst &Alloca) {
  SmallVector<DbgVariableRecord *> Records;
  findDbgValues(&Alloca, Records);
  for (DbgVariableRecord *Record : Records) {
    if (Record->getExpression()->startsWithDeref())
      continue;
    for (unsigned Index : seq(Record->getNumVariableLocationOps()))
      if (Record->getVariableLocationOp(Index) == &Alloca)
        Record->setExpression(DIExpression::appendOpsToArg(
            Record->getExpression(),
            {dwarf::DW_OP_constu, Make_64(PrivateWindow, 0), dwarf::DW_OP_or},
            Index, /*StackValue=*/true));
  }
}

static void makePrivate(AllocaInst &Alloca) {
  // Changing the type in place keeps debug records attached to the alloca.
  Type *Generic = Alloca.getType();
  Type *Private = PointerType::get(Alloca.getContext(), PrivateSpace);
  Alloca.mutateType(Private);
  widenDebugValues(Alloca);

  // Direct accesses need no inference, which keeps -O0 code short.
  Instruction *Cast = nullptr;
  for (Use *U : to_vector(make_pointer_range(Alloca.uses()))) {
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U->getUser())) {
      Marker->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Alloca.getModule(), Marker->getIntrinsicID(), Private));
    } else if (!isAddressOfAccess(*U)) {
      if (!Cast)
        Cast = new AddrSpaceCastInst(&Alloca, Generic,
                                     Alloca.getName() + ".generic",
                                     std::next(Alloca.getIterator()));
      U->set(Cast);
    }
  }

  // A cast that the input made to the private space is now a cast back.
  if (Cast)
    for (User *U : make_early_inc_range(Cast->users()))
      if (isa<AddrSpaceCastInst>(U) && U->getType() == Private)
        replaceAndErase(*cast<Instruction>(U), &Alloca);
}

static void makeGlobal(GlobalVariable &Old) {
  auto *New = new GlobalVariable(
      *Old.getParent(), Old.getValueType(), Old.isConstant(), Old.getLinkage(),
      Old.hasInitializer() ? Old.getInitializer() : nullptr, "", &Old,
      Old.getThreadLocalMode(), GlobalSpace);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  Old.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(New, Old.getType()));
  Old.eraseFromParent();
}

bool MyGPU::assignAddressSpaces(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (GlobalVariable &GV : make_early_inc_range(M.globals())) {
    if (GV.getAddressSpace() == GenericSpace &&
        !GV.getName().starts_with("llvm.")) {
      makeGlobal(GV);
      Changed = true;
    }
  }
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      auto *Alloca = dyn_cast<AllocaInst>(&I);
      if (Alloca && Alloca->getAddressSpace() == GenericSpace) {
        makePrivate(*Alloca);
        Changed = true;
      }
    }
  }
  return Changed;
}
