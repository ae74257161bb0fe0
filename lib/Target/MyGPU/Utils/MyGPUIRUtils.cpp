//===-- MyGPUIRUtils.cpp - What the IR passes share -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUIRUtils.h"
#include "MyGPUFunctionAttributes.h"
#include "MyGPUPlainAssembly.h"
#include "MyGPURelocatable.h"
#include "MyGPUSubtarget.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace llvm::MyGPU;

Type *MyGPU::getAccessType(LLVMContext &Context, unsigned Bytes) {
  if (Bytes <= 4)
    return Type::getIntNTy(Context, Bytes * 8);
  return FixedVectorType::get(Type::getInt32Ty(Context), Bytes / 4);
}

Type *MyGPU::getAtomicType(const Instruction &Access) {
  return isa<LoadInst, StoreInst>(Access) ? getLoadStoreType(&Access)
                                          : Access.getOperand(1)->getType();
}

Align MyGPU::getAtomicAlignment(const Instruction &Access) {
  return TypeSwitch<const Instruction *, Align>(&Access)
      .Case<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(
          [](const auto *Typed) { return Typed->getAlign(); });
}

CallInst *MyGPU::callBuiltin(IRBuilderBase &B, Builtin ID,
                             ArrayRef<Value *> Args) {
  return B.CreateCall(getOrInsertBuiltin(*B.GetInsertBlock()->getModule(), ID),
                      Args);
}

bool MyGPU::isRealCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->isInlineAsm())
    return false;
  const Function *Callee = getCallee(*Call);
  return !Callee || !Callee->isIntrinsic();
}

bool MyGPU::callsOtherObject(const Instruction &I) {
  if (!isRealCall(I))
    return false;
  const Function *Callee = getCallee(cast<CallInst>(I));
  return Callee ? isLeftToLinker(*Callee) : isRelocatable(*I.getModule());
}

void MyGPU::exportKernel(Function &Kernel, bool MayBeWeak) {
  Kernel.setLinkage(MayBeWeak && Kernel.isWeakForLinker()
                        ? GlobalValue::getWeakLinkage(!Kernel.isInterposable())
                        : GlobalValue::ExternalLinkage);
}

bool MyGPU::dropDeadGlobals(Module &M) {
  ModuleAnalysisManager Unused;
  return !GlobalDCEPass().run(M, Unused).areAllPreserved();
}

bool MyGPU::hasMaskStack(const Function &F, const TargetMachine &TM) {
  return TM.getSubtarget<MyGPUSubtarget>(F).getProcessor().HasMaskStack;
}

bool MyGPU::involvesOtherLanes(const Instruction &I, const TargetMachine &TM) {
  if (const BuiltinInfo *Info = getCalledBuiltin(I))
    return Info->IsConvergent;
  const auto *Call = dyn_cast<CallBase>(&I);
  if (Call && Call->isInlineAsm())
    return !isPlainAssembly(*Call, *TM.getMCInstrInfo());
  return callsOtherObject(I);
}

bool MyGPU::needsJoinedWarp(const Instruction &I, const TargetMachine &TM) {
  return readsLockstepMask(I) ||
         (callsOtherObject(I) &&
          isFlagSet(*I.getModule(), LockstepCalleesFlag)) ||
         (involvesOtherLanes(I, TM) && hasMaskStack(*I.getFunction(), TM));
}

bool MyGPU::needsLockstep(const Instruction &I, const TargetMachine &TM) {
  if (!isRealCall(I))
    return needsJoinedWarp(I, TM);
  const Function *Callee = getCallee(cast<CallInst>(I));
  return (Callee ? Callee : I.getFunction())->hasFnAttribute(LockstepAttr);
}

bool MyGPU::isLockFreeRetry(const AtomicCmpXchgInst &CAS) {
  using namespace PatternMatch;
  const BasicBlock *Block = CAS.getParent();
  BasicBlock *Done;
  if (!match(Block->getTerminator(),
             m_Br(m_ExtractValue<1>(m_Specific(&CAS)), m_BasicBlock(Done),
                  m_SpecificBB(const_cast<BasicBlock *>(Block)))))
    return false;
  const Value *Expected = CAS.getCompareOperand();
  if (const auto *Cast = dyn_cast<BitCastInst>(Expected))
    Expected = Cast->getOperand(0);
  const auto *Phi = dyn_cast<PHINode>(Expected);
  auto Seen = m_ExtractValue<0>(m_Specific(&CAS));
  return Phi && Phi->getParent() == Block &&
         match(Phi->getIncomingValueForBlock(Block),
               m_CombineOr(Seen, m_BitCast(Seen)));
}

bool MyGPU::isNVVMBarrier(const Function &F) {
  return F.getIntrinsicID() &&
         F.getName().starts_with("llvm.nvvm.barrier.cta.");
}

bool MyGPU::isBarrier(const Instruction &I) {
  if (const BuiltinInfo *Info = getCalledBuiltin(I))
    return Info->OrdersMemory;
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? getCallee(*Call) : nullptr;
  return Callee && isNVVMBarrier(*Callee);
}

/// Other threads write memory while this one waits at a barrier. To alias
/// analysis no call can touch a `noalias` buffer that it was not handed, but a
/// fence can, and one of single-thread scope costs no instruction.
void MyGPU::fenceBarrier(Instruction &Barrier) {
  IRBuilder<> B(&Barrier);
  if (!isa_and_nonnull<FenceInst>(Barrier.getPrevNode()))
    B.CreateFence(AtomicOrdering::Release, SyncScope::SingleThread);
  B.SetInsertPoint(Barrier.getNextNode());
  if (!isa<FenceInst>(Barrier.getNextNode()))
    B.CreateFence(AtomicOrdering::Acquire, SyncScope::SingleThread);
}

static void emptyModule(Module &M) {
  M.dropAllReferences();
  for (GlobalValue *GV : to_vector(make_pointer_range(M.global_values()))) {
    GV->replaceAllUsesWith(PoisonValue::get(GV->getType()));
    GV->eraseFromParent();
  }
}

void MyGPU::refuse(Instruction &Where, const Twine &Message) {
  Function &F = *Where.getFunction();
  if (!Where.getDebugLoc())
    return refuse(F, Message);
  F.getContext().diagnose(
      DiagnosticInfoUnsupported(F, Message, Where.getDebugLoc()));
  emptyModule(*F.getParent());
}

void MyGPU::refuse(GlobalValue &Where, const Twine &Message) {
  if (auto *F = dyn_cast<Function>(&Where))
    F->getContext().diagnose(
        DiagnosticInfoUnsupported(*F, Message, F->getSubprogram()));
  else
    Where.getContext().emitError(Message);
  emptyModule(*Where.getParent());
}

Value *MyGPU::divideMagnitudes(
    IRBuilderBase &B, Instruction &I,
    function_ref<Value *(Value *, Value *, bool IsQuotient)> Unsigned) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  bool IsQuotient =
      is_contained({Instruction::SDiv, Instruction::UDiv}, I.getOpcode());
  if (is_contained({Instruction::UDiv, Instruction::URem}, I.getOpcode()))
    return Unsigned(X, Y, IsQuotient);
  Value *AbsX = B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse());
  Value *AbsY = B.CreateBinaryIntrinsic(Intrinsic::abs, Y, B.getFalse());
  Value *Result = Unsigned(AbsX, AbsY, IsQuotient);
  Value *IsNegative = B.CreateIsNeg(IsQuotient ? B.CreateXor(X, Y) : X);
  return B.CreateSelect(IsNegative, B.CreateNeg(Result), Result);
}

Value *MyGPU::freezeIfNeeded(IRBuilderBase &B, Value *V) {
  return isGuaranteedNotToBeUndefOrPoison(V) ? V : B.CreateFreeze(V);
}

Value *MyGPU::mapElements(IRBuilderBase &B, Type *Result,
                          ArrayRef<Value *> Operands,
                          function_ref<Value *(ArrayRef<Value *>)> Scalar) {
  auto *Vector = dyn_cast<FixedVectorType>(Result);
  if (!Vector)
    return Scalar(Operands);

  Value *Whole = PoisonValue::get(Vector);
  for (unsigned I : seq(Vector->getNumElements())) {
    auto Elements = map_to_vector(Operands, [&](Value *V) {
      return V->getType()->isVectorTy() ? B.CreateExtractElement(V, I) : V;
    });
    Whole = B.CreateInsertElement(Whole, Scalar(Elements), I);
  }
  return Whole;
}

Function &MyGPU::changeType(Function &Old, FunctionType *Ty) {
  Function *New = Function::Create(Ty, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  Old.replaceAllUsesWith(New);
  return *New;
}

void MyGPU::replaceAndErase(Instruction &Old, Value *New) {
  if (!Old.getType()->isVoidTy()) {
    if (isa<Instruction>(New) && !New->hasName())
      New->takeName(&Old);
    Old.replaceAllUsesWith(New);
  }
  Old.eraseFromParent();
}
