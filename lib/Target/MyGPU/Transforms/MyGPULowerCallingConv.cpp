//===-- MyGPULowerCallingConv.cpp - Arguments that live in memory ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A variadic call packs its extra arguments in a buffer of the caller's, and a
/// byval argument is a copy of the caller's. Both then travel as pointers.
///
/// Needs:  imported IR.
/// Leaves: after mygpu-lower-varargs, nothing variadic but declarations, and
///         those calls of them that may yet be linked as bitcode. After
///         mygpu-lower-calls, byval only on kernels, no tail call, and at most
///         one return in each device function.
///
//===----------------------------------------------------------------------===//

#include "MyGPUFunctionAttributes.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/UnifyFunctionExitNodes.h"

using namespace llvm;
using namespace llvm::MyGPU;

/// An object of the caller's frame that lives only during \p Call, so that the
/// objects of different calls can share their bytes.
static AllocaInst *createTemporary(CallInst &Call, uint64_t Bytes,
                                   Align Alignment, const Twine &Name) {
  BasicBlock &Entry = Call.getFunction()->front();
  IRBuilder<> B(&Entry, Entry.begin());
  AllocaInst *Object =
      B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes), nullptr, Name);
  Object->setAlignment(Alignment);
  B.SetInsertPoint(&Call);
  B.CreateLifetimeStart(Object);
  B.SetInsertPoint(Call.getNextNode());
  B.CreateLifetimeEnd(Object);
  return Object;
}

/// What was the callee's own memory is now its caller's.
template <typename FunctionOrCall>
static void allowArgumentMemory(FunctionOrCall &Callee) {
  if (Callee.getAttributes().hasFnAttr(Attribute::Memory))
    Callee.setMemoryEffects(Callee.getMemoryEffects() |
                            MemoryEffects::argMemOnly());
}

//===----------------------------------------------------------------------===//
// Variadic functions
//===----------------------------------------------------------------------===//

static FunctionType *addBufferParameter(FunctionType *Variadic) {
  SmallVector<Type *> Parameters(Variadic->params());
  Parameters.push_back(PointerType::getUnqual(Variadic->getContext()));
  return FunctionType::get(Variadic->getReturnType(), Parameters, false);
}

/// Clang passes a struct as its members, one by one, but reads it back whole.
/// They alone lack `noundef`.
static bool mayBeFlattened(const CallInst &Call, unsigned I) {
  return Call.getModule()->getNamedMetadata("llvm.ident") &&
         Call.getAttributes().hasAttrSomewhere(Attribute::NoUndef) &&
         !Call.getAttributes().hasParamAttr(I, Attribute::NoUndef) &&
         !Call.isByValArgument(I);
}

/// The address of member \p Index of a struct, if \p V is loaded from one.
static const GetElementPtrInst *getMemberAddress(const Value *V,
                                                 unsigned Index) {
  const auto *Address =
      dyn_cast_if_present<GetElementPtrInst>(getLoadStorePointerOperand(V));
  if (!Address || !Address->getSourceElementType()->isStructTy() ||
      Address->getNumIndices() != 2 || !Address->hasAllConstantIndices())
    return nullptr;
  return cast<Constant>(Address->getOperand(2))->getUniqueInteger() == Index
             ? Address
             : nullptr;
}

namespace {
/// What one va_arg reads.
struct Slot {
  Type *Ty;
  Align Alignment;
  /// The call's arguments that fill it: one, or all the members of a struct.
  ArrayRef<Use> Parts;
  /// False if it may yet be a member of a struct that cannot be seen.
  bool IsWhole;
  uint64_t Offset = 0, End = 0;
};
} // namespace

/// The slot that starts with argument \p I.
static Slot getSlot(const CallInst &Call, unsigned I) {
  const DataLayout &DL = Call.getDataLayout();
  ArrayRef<Use> Rest(Call.arg_begin() + I, Call.arg_end());
  Type *Ty = Call.isByValArgument(I) ? Call.getParamByValType(I)
                                     : Rest.front()->getType();
  Slot Single = {Ty, DL.getABITypeAlign(Ty), Rest.take_front(),
                 !mayBeFlattened(Call, I)};
  const GetElementPtrInst *First = getMemberAddress(Rest.front(), 0);
  if (Single.IsWhole || !First)
    return Single;

  Type *Struct = First->getSourceElementType();
  const unsigned Members = Struct->getStructNumElements();
  for (unsigned Member : seq(Members)) {
    const GetElementPtrInst *Address =
        Member < Rest.size() ? getMemberAddress(Rest[Member], Member) : nullptr;
    if (!Address ||
        Address->getPointerOperand() != First->getPointerOperand() ||
        Rest[Member]->getType() != Struct->getStructElementType(Member))
      return Single;
  }
  // Only the temporary that the members come from shows an alignas.
  const auto *Copy = dyn_cast<AllocaInst>(First->getPointerOperand());
  return {Struct,
          Copy && Copy->getAllocatedType() == Struct
              ? Copy->getAlign()
              : DL.getABITypeAlign(Struct),
          Rest.take_front(Members), true};
}

/// The layout is NVPTX's, because clang expands va_arg itself.
static SmallVector<Slot> layOutArguments(const CallInst &Call) {
  SmallVector<Slot> Slots;
  for (unsigned I = Call.getFunctionType()->getNumParams();
       I != Call.arg_size(); I += Slots.back().Parts.size()) {
    Slot S = getSlot(Call, I);
    S.Offset = alignTo(Slots.empty() ? 0 : Slots.back().End, S.Alignment);
    S.End = S.Offset +
            Call.getDataLayout().getTypeAllocSize(S.Ty).getKnownMinValue();
    Slots.push_back(S);
  }
  return Slots;
}

/// Whether some run of loose members would lie otherwise, were it one struct.
static bool isAmbiguous(ArrayRef<Slot> Slots) {
  for (size_t First : seq(Slots.size())) {
    Align Alignment;
    for (size_t Last = First; Last != Slots.size() && !Slots[Last].IsWhole;
         ++Last) {
      Alignment = std::max(Alignment, Slots[Last].Alignment);
      if (!isAligned(Alignment, Slots[First].Offset) ||
          (Last + 1 != Slots.size() &&
           alignTo(Slots[Last].End, Alignment) > Slots[Last + 1].Offset))
        return true;
    }
  }
  return false;
}

static Value *packArguments(CallInst &Call) {
  SmallVector<Slot> Slots = layOutArguments(Call);
  Align Alignment;
  for (const Slot &S : Slots)
    Alignment = std::max(Alignment, S.Alignment);
  Value *Buffer = createTemporary(Call, Slots.empty() ? 0 : Slots.back().End,
                                  Alignment, "varargs");

  IRBuilder<> B(&Call);
  for (const Slot &S : Slots) {
    Value *Address =
        B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Buffer, S.Offset);
    Value *Data = S.Parts.front();
    if (unsigned I = S.Parts.front().getOperandNo(); Call.isByValArgument(I)) {
      B.CreateMemCpy(Address, S.Alignment, Data, Call.getParamAlign(I),
                     S.End - S.Offset);
      continue;
    }
    if (Data->getType() != S.Ty) {
      Data = PoisonValue::get(S.Ty);
      for (auto [Member, Part] : enumerate(S.Parts))
        Data = B.CreateInsertValue(Data, Part, Member);
    }
    B.CreateAlignedStore(Data, Address, S.Alignment);
  }
  return Buffer;
}

static void lowerVariadicCall(CallInst &Call) {
  unsigned Fixed = Call.getFunctionType()->getNumParams();
  Function &Caller = *Call.getFunction();
  SmallVector<Value *> Args(Call.arg_begin(), Call.arg_begin() + Fixed);
  // A musttail call hands on the caller's own variadic arguments.
  Args.push_back(Call.isMustTailCall() ? Caller.getArg(Caller.arg_size() - 1)
                                       : packArguments(Call));

  CallInst *New =
      IRBuilder<>(&Call).CreateCall(addBufferParameter(Call.getFunctionType()),
                                    Call.getCalledOperand(), Args);
  AttributeList Old = Call.getAttributes();
  New->setAttributes(
      AttributeList::get(Call.getContext(), Old.getFnAttrs(), Old.getRetAttrs(),
                         map_to_vector(seq(Fixed), [&](unsigned I) {
                           return Old.getParamAttrs(I);
                         })));
  allowArgumentMemory(*New);
  replaceAndErase(Call, New);
}

static void lowerVariadicFunction(Function &Old) {
  Function *New = &changeType(Old, addBufferParameter(Old.getFunctionType()));
  allowArgumentMemory(*New);
  for (auto [From, To] : zip(Old.args(), New->args())) {
    From.replaceAllUsesWith(&To);
    To.takeName(&From);
  }
  Argument *Buffer = New->getArg(Old.arg_size());
  Buffer->setName("varargs");
  Old.eraseFromParent();

  for (Instruction &I : make_early_inc_range(instructions(New)))
    if (auto *Start = dyn_cast<VAStartInst>(&I))
      replaceAndErase(I,
                      IRBuilder<>(&I).CreateStore(Buffer, Start->getArgList()));
}

/// A va_list is a pointer to the end of the last argument that was read.
static Value *readArgument(VAArgInst &Read) {
  const DataLayout &DL = Read.getDataLayout();
  IRBuilder<> B(&Read);
  uint64_t Alignment = DL.getABITypeAlign(Read.getType()).value();
  Value *End = B.CreateLoad(B.getPtrTy(), Read.getPointerOperand());
  Value *Slot = B.CreateIntrinsic(
      B.getPtrTy(), Intrinsic::ptrmask,
      {B.CreatePtrAdd(End, B.getInt64(Alignment - 1)), B.getInt64(-Alignment)});
  B.CreateStore(B.CreateConstGEP1_64(Read.getType(), Slot, 1),
                Read.getPointerOperand());
  return B.CreateLoad(Read.getType(), Slot);
}

static bool needsPacking(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getFunctionType()->isVarArg())
    return false;
  // Whoever defines it may want to see the arguments.
  const Function *Callee = Call->getCalledFunction();
  return !Callee || !Callee->isDeclaration() || callsOtherObject(I);
}

static bool lowerVariadicInstruction(Instruction &I) {
  if (auto *Read = dyn_cast<VAArgInst>(&I)) {
    replaceAndErase(I, readArgument(*Read));
  } else if (auto *Copy = dyn_cast<VACopyInst>(&I)) {
    IRBuilder<> B(&I);
    replaceAndErase(I, B.CreateStore(B.CreateLoad(B.getPtrTy(), Copy->getSrc()),
                                     Copy->getDest()));
  } else if (isa<VAEndInst>(I)) {
    I.eraseFromParent();
  } else if (needsPacking(I)) {
    lowerVariadicCall(cast<CallInst>(I));
  } else {
    return false;
  }
  return true;
}

bool MyGPU::lowerVarargs(Module &M, const TargetMachine &) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    if (F.isVarArg() && !F.isDeclaration() && !isKernel(F)) {
      lowerVariadicFunction(F);
      Changed = true;
    }
  }
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (needsPacking(I) && isAmbiguous(layOutArguments(cast<CallInst>(I)))) {
        refuse(I, "optimization has hidden where the structs of a variadic "
                  "call begin and end; give the source, or unoptimized IR");
        return true;
      }
      Changed |= lowerVariadicInstruction(I);
    }
  }
  return Changed;
}

//===----------------------------------------------------------------------===//
// Calls that remain
//===----------------------------------------------------------------------===//

static void copyByValueArguments(CallInst &Call) {
  const DataLayout &DL = Call.getDataLayout();
  for (unsigned I : seq(Call.arg_size())) {
    if (!Call.isByValArgument(I))
      continue;
    Type *Ty = Call.getParamByValType(I);
    Align Alignment =
        std::max(Call.getParamAlign(I).valueOrOne(), DL.getPrefTypeAlign(Ty));
    if (Function *Callee = Call.getCalledFunction())
      Alignment = std::max(Alignment, Callee->getParamAlign(I).valueOrOne());
    uint64_t Bytes = DL.getTypeAllocSize(Ty);

    Value *Original = Call.getArgOperand(I);
    Value *Copy = createTemporary(Call, Bytes, Alignment, "byval");
    IRBuilder<> B(&Call);
    B.CreateMemCpy(Copy, Alignment, Original, Call.getParamAlign(I), Bytes);
    Call.setArgOperand(I, B.CreateAddrSpaceCast(Copy, Original->getType()));
    Call.removeParamAttr(I, Attribute::ByVal);
    allowArgumentMemory(Call);
  }
}

/// Lets a debugger find what \p Arg points to after its register is reused.
static void keepAddress(Argument &Arg) {
  BasicBlock &Entry = Arg.getParent()->front();
  IRBuilder<> B(&Entry, Entry.begin());
  AllocaInst *Slot = B.CreateAlloca(Arg.getType());
  B.CreateStore(&Arg, Slot);
  for (DbgVariableRecord *Record : findDVRDeclares(&Arg)) {
    Record->replaceVariableLocationOp(&Arg, Slot);
    Record->setExpression(DIExpression::prepend(Record->getExpression(),
                                                DIExpression::DerefBefore));
  }
}

bool MyGPU::lowerCalls(Module &M, const TargetMachine &TM) {
  for (Function &F : M) {
    for (Instruction &I : instructions(F)) {
      if (isRealCall(I)) {
        cast<CallInst>(I).setTailCall(false);
        copyByValueArguments(cast<CallInst>(I));
      }
    }
  }

  for (Function &F : M) {
    if (F.isDeclaration() || isKernel(F))
      continue;
    for (Argument &Arg : F.args()) {
      if (Arg.hasByValAttr()) {
        Arg.removeAttr(Attribute::ByVal);
        allowArgumentMemory(F);
        if (TM.getOptLevel() == CodeGenOptLevel::None)
          keepAddress(Arg);
      }
    }
    // Lanes that went separate ways can then meet before they go back.
    FunctionAnalysisManager Unused;
    UnifyFunctionExitNodesPass().run(F, Unused);
  }
  return true;
}
