//===-- MyGPULowerKernelArguments.cpp - Use what a launch implies ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Needs:  calls inlined, so that every use of an argument can be seen.
/// Leaves: byval arguments unused, and read from the constant bank instead;
///         generic pointer arguments visibly global; !invariant.load on loads
///         from buffers that nothing writes.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUKernelArguments.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// A launcher has no address to give but a global one. The pair of casts says
/// so to address space inference.
static void markGlobal(Value &V, BasicBlock::iterator After) {
  if (!V.getType()->isPointerTy() || V.use_empty() ||
      V.getType()->getPointerAddressSpace() != GenericSpace)
    return;
  IRBuilder<> B(After->getParent(), After);
  Value *Global = B.CreateAddrSpaceCast(&V, B.getPtrTy(GlobalSpace),
                                        V.getName() + ".global");
  V.replaceUsesWithIf(B.CreateAddrSpaceCast(Global, V.getType()),
                      [&](Use &U) { return U.getUser() != Global; });
}

/// Collects what reads through \p Pointer, each after its address. Returns
/// false if the object may be written, or its address is needed.
static bool collectReaders(Value &Pointer,
                           SmallVectorImpl<Instruction *> &Readers) {
  return all_of(Pointer.uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    Readers.push_back(I);
    if (isa<GetElementPtrInst>(I))
      return I->getType()->isPointerTy() && collectReaders(*I, Readers);
    if (auto *Copy = dyn_cast<MemTransferInst>(I))
      return &U == &Copy->getRawSourceUse();
    auto *Load = dyn_cast<LoadInst>(I);
    return Load && Load->isSimple();
  });
}

/// A debugger expects to find the argument in memory if \p NeedsHome.
static void lowerByValue(Argument &Arg, const MyGPUArgument &Place,
                         bool NeedsHome) {
  Function &F = *Arg.getParent();
  IRBuilder<> B(&F.front(), F.front().begin());
  Value *Bank =
      B.CreateIntToPtr(B.getInt64(Place.Offset), B.getPtrTy(BankSpace));

  SmallVector<Instruction *> Readers;
  const bool IsOnlyRead = collectReaders(Arg, Readers);
  if (!IsOnlyRead || NeedsHome) {
    // The bank is read-only and has no generic address.
    AllocaInst *Copy = B.CreateAlloca(Arg.getPointeeInMemoryValueType());
    Copy->setAlignment(
        std::max(Copy->getAlign(), Arg.getParamAlign().valueOrOne()));
    B.CreateMemCpy(Copy, Copy->getAlign(), Bank,
                   commonAlignment(Align(MaxAccessBytes), Place.Offset),
                   Place.Size);
    for (DbgVariableRecord *Record : findDVRDeclares(&Arg))
      Record->replaceVariableLocationOp(&Arg, Copy);
    if (!IsOnlyRead)
      return Arg.replaceAllUsesWith(B.CreateAddrSpaceCast(Copy, Arg.getType()));
  }

  DenseMap<Value *, Value *> InBank = {{&Arg, Bank}};
  for (Instruction *I : Readers) {
    B.SetInsertPoint(I);
    if (auto *GEP = dyn_cast<GetElementPtrInst>(I)) {
      Value *Moved = B.CreateGEP(GEP->getSourceElementType(),
                                 InBank.at(GEP->getPointerOperand()),
                                 SmallVector<Value *>(GEP->indices()));
      InBank[GEP] = Moved;
    } else if (auto *Copy = dyn_cast<MemTransferInst>(I)) {
      B.CreateMemCpy(Copy->getRawDest(), Copy->getDestAlign(),
                     InBank.at(Copy->getRawSource()), Copy->getSourceAlign(),
                     Copy->getLength(), Copy->isVolatile());
    } else {
      I->setOperand(0, InBank.at(I->getOperand(0)));
      markGlobal(*I, std::next(I->getIterator()));
    }
  }
  for (Instruction *I : reverse(Readers))
    if (!isa<LoadInst>(I))
      I->eraseFromParent();
}

/// Only this argument reaches its buffer, and it is not written through.
static bool isFrozenBuffer(const Value *Object) {
  const auto *Arg = dyn_cast<Argument>(Object);
  return Arg && Arg->hasNoAliasAttr() && Arg->onlyReadsMemory() &&
         Arg->getType()->getPointerAddressSpace() != SharedSpace &&
         !Arg->hasPointeeInMemoryValueAttr();
}

static void markInvariantLoads(Function &F) {
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple())
      continue;
    SmallVector<const Value *> Objects;
    getUnderlyingObjects(Load->getPointerOperand(), Objects);
    if (all_of(Objects, isFrozenBuffer))
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
  }
}

bool MyGPU::lowerKernelArguments(Module &M, const TargetMachine &TM) {
  const bool NeedsHomes = TM.getOptLevel() == CodeGenOptLevel::None;
  bool Changed = false;
  for (Function &F : M) {
    if (!isKernel(F) || F.isDeclaration())
      continue;
    Changed = true;
    markInvariantLoads(F);
    for (auto [Arg, Place] : zip(F.args(), layoutKernelArguments(F))) {
      if (!Arg.hasPointeeInMemoryValueAttr())
        markGlobal(Arg, F.front().getFirstNonPHIOrDbgOrAlloca());
      else if (!Arg.use_empty() || NeedsHomes)
        lowerByValue(Arg, Place, NeedsHomes);
    }
  }
  return Changed;
}
