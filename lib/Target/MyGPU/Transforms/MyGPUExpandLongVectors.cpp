//===-- MyGPUExpandLongVectors.cpp - A loop over the elements -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// See MyGPULargeValues.h.
///
/// Needs:  nothing.
/// Leaves: no arithmetic, shuffle, reduction or masked access on large vectors.
///
//===----------------------------------------------------------------------===//

#include "MyGPULargeValues.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::MyGPU;

namespace {

class VectorExpander {
public:
  VectorExpander(Instruction &I, Scratch &Memory)
      : I(I), Memory(Memory), B(&I) {}

  /// Returns null, having built nothing, if \p I is not such an operation.
  Value *expand();

private:
  /// Reads an element, given its index.
  using Reader = std::function<Value *(Value *)>;

  Reader read(Value *V);
  SmallVector<Reader> readOperands();
  void loop(unsigned Count, function_ref<void(Value *)> Body);
  Value *tabulate(function_ref<Value *(Value *)> Element);

  Value *expandElementwise();
  Value *expandShuffle(ArrayRef<int> Mask, Value *Second);
  Value *expandReduction(Intrinsic::ID ID);
  Value *expandMaskedAccess(bool IsStore, bool IsPacked = false);

  Instruction &I;
  Scratch &Memory;
  IRBuilder<> B;
  unsigned Slots = 0;
};

} // namespace

static unsigned countElements(Type *Ty) {
  return cast<FixedVectorType>(Ty)->getNumElements();
}

/// Whether \p User, which comes soon, can read again what \p Load read.
static bool isStillThere(const LoadInst &Load, const Instruction &User) {
  constexpr unsigned MaxDistance = 16;
  const Instruction *I = &User;
  for (unsigned Distance = 0; I && Distance != MaxDistance; ++Distance) {
    if (I->mayWriteToMemory() || I == &Load)
      return I == &Load && Load.isSimple();
    I = I->getPrevNode();
  }
  return false;
}

/// A scalar is its own every element.
VectorExpander::Reader VectorExpander::read(Value *V) {
  auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  if (Value *Same = Ty ? getSplatValue(V) : V)
    return [Same](Value *) { return Same; };
  auto *Load = dyn_cast<LoadInst>(V);
  Place From = Load && isStillThere(*Load, I)
                   ? Place{Load->getPointerOperand(), Load->getAlign()}
                   : Memory.store(B, V, Slots++);
  return [this, Ty, From](Value *Index) {
    return loadElement(B, Ty, From, Index);
  };
}

SmallVector<VectorExpander::Reader> VectorExpander::readOperands() {
  auto *Call = dyn_cast<CallInst>(&I);
  return map_to_vector(Call ? Call->args() : I.operands(),
                       [&](Value *V) { return read(V); });
}

void VectorExpander::loop(unsigned Count, function_ref<void(Value *)> Body) {
  auto [Inside, Index] =
      SplitBlockAndInsertSimpleForLoop(B.getInt32(Count), I.getIterator());
  B.SetInsertPoint(Inside->getParent(), Inside->getIterator());
  Body(Index);
  B.SetInsertPoint(&I);
}

/// Builds the result, which is a vector or a struct of them.
Value *VectorExpander::tabulate(function_ref<Value *(Value *)> Element) {
  Type *Whole = I.getType();
  bool IsStruct = Whole->isStructTy();
  ArrayRef<Type *> Types = IsStruct ? Whole->subtypes() : ArrayRef(Whole);
  auto Results =
      map_to_vector(Types, [&](Type *Ty) { return Memory.get(Ty, Slots++); });
  loop(countElements(Types.front()), [&](Value *Index) {
    Value *Scalar = Element(Index);
    for (auto [Member, Ty, To] : enumerate(Types, Results))
      storeElement(B, cast<FixedVectorType>(Ty), To, Index,
                   IsStruct ? B.CreateExtractValue(Scalar, Member) : Scalar);
  });

  Value *Result = PoisonValue::get(Whole);
  for (auto [Member, Ty, From] : enumerate(Types, Results)) {
    Value *Vector = B.CreateAlignedLoad(Ty, From.Address, From.Alignment);
    Result = IsStruct ? B.CreateInsertValue(Result, Vector, Member) : Vector;
  }
  return Result;
}

Value *VectorExpander::expandElementwise() {
  Type *Ty = I.getType()->getScalarType();
  if (Ty->isStructTy())
    Ty = StructType::get(I.getContext(),
                         map_to_vector(Ty->subtypes(), [](Type *Member) {
                           return Member->getScalarType();
                         }));
  SmallVector<Reader> Operands = readOperands();
  return tabulate([&](Value *Index) -> Value * {
    auto Scalars =
        map_to_vector(Operands, [&](const Reader &R) { return R(Index); });
    if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
      CallInst *Scalar = B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Scalars);
      Scalar->copyIRFlags(Call);
      Scalar->copyMetadata(I, LLVMContext::MD_fpmath);
      return Scalar;
    }
    Instruction *Scalar = I.clone();
    Scalar->mutateType(Ty);
    for (auto [Operand, Element] : zip_equal(Scalar->operands(), Scalars))
      Operand.set(Element);
    return B.Insert(Scalar);
  });
}

Value *VectorExpander::expandShuffle(ArrayRef<int> Mask, Value *Second) {
  Value *First = I.getOperand(0);
  Value *Length = B.getInt32(countElements(First->getType()));
  auto Defined = map_to_vector(
      Mask, [](int Index) { return uint32_t(std::max(Index, 0)); });
  Reader Choice = read(ConstantDataVector::get(I.getContext(), Defined));
  Reader FromFirst = read(First), FromSecond = read(Second);
  return tabulate([&](Value *Index) {
    Value *Chosen = Choice(Index);
    Value *IsFirst = B.CreateICmpULT(Chosen, Length);
    Value *Element = FromFirst(B.CreateSelect(IsFirst, Chosen, B.getInt32(0)));
    return B.CreateSelect(IsFirst, Element,
                          FromSecond(B.CreateBinaryIntrinsic(
                              Intrinsic::usub_sat, Chosen, Length)));
  });
}

/// In order, which a sum of floats may need.
Value *VectorExpander::expandReduction(Intrinsic::ID ID) {
  auto &Call = cast<CallInst>(I);
  Value *Vector = Call.getArgOperand(Call.arg_size() - 1);
  Reader Element = read(Vector);
  bool HasStart = Call.arg_size() == 2;
  Place Total = Memory.store(
      B, HasStart ? Call.getArgOperand(0) : Element(B.getInt32(0)), Slots++);
  auto Load = [&] {
    return B.CreateAlignedLoad(I.getType(), Total.Address, Total.Alignment);
  };
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  if (unsigned Count = countElements(Vector->getType()) - !HasStart) {
    loop(Count, [&](Value *Index) {
      Value *Next = Element(B.CreateAdd(Index, B.getInt32(!HasStart)));
      unsigned Opcode = getArithmeticReductionInstruction(ID);
      B.CreateAlignedStore(Instruction::isBinaryOp(Opcode)
                               ? B.CreateNAryOp(Opcode, {Load(), Next})
                               : B.CreateBinaryIntrinsic(
                                     ID == Intrinsic::vector_reduce_fminimum
                                         ? Intrinsic::minimum
                                     : ID == Intrinsic::vector_reduce_fmaximum
                                         ? Intrinsic::maximum
                                         : getMinMaxReductionIntrinsicOp(ID),
                                     Load(), Next),
                           Total.Address, Total.Alignment);
    });
  }
  return Load();
}

/// If \p IsPacked, memory has only the elements that are on.
Value *VectorExpander::expandMaskedAccess(bool IsStore, bool IsPacked) {
  auto &Call = cast<CallInst>(I);
  Value *Pointers = Call.getArgOperand(IsStore);
  Value *Data = Call.getArgOperand(IsStore ? 0 : 2);
  auto *Ty = cast<FixedVectorType>(Data->getType());
  Type *ElementType = Ty->getElementType();
  if (I.getDataLayout().getTypeSizeInBits(ElementType) % 8)
    return nullptr;
  Align Alignment = Call.getParamAlign(IsStore).valueOrOne();
  Reader Pointer = read(Pointers), Given = read(Data);
  Reader IsOn = read(Call.getArgOperand(IsStore + 1));
  Place Packed = {};
  if (IsPacked)
    Packed = Memory.store(B, B.getInt32(0), Slots++);

  auto Access = [&](Value *Index) -> Value * {
    Value *Element = Given(Index), *Address = Pointer(Index);
    BasicBlock *Off = B.GetInsertBlock();
    Instruction *After = &*B.GetInsertPoint();
    Instruction *On = SplitBlockAndInsertIfThen(freezeIfNeeded(B, IsOn(Index)),
                                                After->getIterator(), false);
    B.SetInsertPoint(On);
    // An address of its own is that of a vector with one element.
    if (Pointers->getType()->isVectorTy())
      Index = B.getInt32(0);
    if (IsPacked) {
      Index = B.CreateLoad(B.getInt32Ty(), Packed.Address);
      B.CreateStore(B.CreateAdd(Index, B.getInt32(1)), Packed.Address);
    }
    Value *Loaded = nullptr;
    if (IsStore)
      storeElement(B, Ty, {Address, Alignment}, Index, Element);
    else
      Loaded = loadElement(B, Ty, {Address, Alignment}, Index);
    B.SetInsertPoint(After);
    if (IsStore)
      return nullptr;
    PHINode *Result = B.CreatePHI(ElementType, 2);
    Result->addIncoming(Element, Off);
    Result->addIncoming(Loaded, On->getParent());
    return Result;
  };
  if (!IsStore)
    return tabulate(Access);
  loop(Ty->getNumElements(), [&](Value *Index) { Access(Index); });
  return &I;
}

Value *VectorExpander::expand() {
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return expandShuffle(Shuffle->getShuffleMask(), I.getOperand(1));
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call) {
    bool IsElementwise =
        isa<UnaryOperator, BinaryOperator, CmpInst, GetElementPtrInst,
            FreezeInst>(I) ||
        (I.isCast() && !isa<BitCastInst>(I)) ||
        (isa<SelectInst>(I) && I.getOperand(0)->getType()->isVectorTy());
    return IsElementwise ? expandElementwise() : nullptr;
  }

  switch (Intrinsic::ID ID = Call->getIntrinsicID()) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return expandMaskedAccess(/*IsStore=*/false);
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return expandMaskedAccess(/*IsStore=*/true);
  case Intrinsic::vector_reverse:
    return expandShuffle(to_vector(reverse(createSequentialMask(
                             0, countElements(I.getType()), 0))),
                         PoisonValue::get(I.getType()));
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right: {
    auto *Offset = dyn_cast<ConstantInt>(I.getOperand(2));
    unsigned Length = countElements(I.getType());
    if (!Offset || Offset->getValue().ugt(Length))
      return nullptr;
    unsigned Start = Offset->getZExtValue();
    if (ID == Intrinsic::vector_splice_right)
      Start = Length - Start;
    return expandShuffle(createSequentialMask(Start, Length, 0),
                         I.getOperand(1));
  }
  case Intrinsic::vector_insert: {
    auto Mask = createSequentialMask(0, countElements(I.getType()), 0);
    auto Part = createSequentialMask(
        Mask.size(), countElements(I.getOperand(1)->getType()), 0);
    copy(Part,
         Mask.begin() + cast<ConstantInt>(I.getOperand(2))->getZExtValue());
    return expandShuffle(Mask, I.getOperand(1));
  }
  case Intrinsic::masked_expandload:
    return expandMaskedAccess(/*IsStore=*/false, /*IsPacked=*/true);
  case Intrinsic::masked_compressstore:
    return expandMaskedAccess(/*IsStore=*/true, /*IsPacked=*/true);
  case Intrinsic::experimental_vector_compress: {
    // What is not written over stays as the last operand has it.
    Place Result = Memory.store(B, I.getOperand(2), Slots++);
    Reader Element = read(I.getOperand(0)), IsOn = read(I.getOperand(1));
    Place Count = Memory.store(B, B.getInt32(0), Slots++);
    auto *Ty = cast<FixedVectorType>(I.getType());
    loop(Ty->getNumElements(), [&](Value *Index) {
      Value *Next = B.CreateLoad(B.getInt32Ty(), Count.Address);
      Value *On = freezeIfNeeded(B, IsOn(Index)), *New = Element(Index);
      storeElement(B, Ty, Result, Next,
                   B.CreateSelect(On, New, loadElement(B, Ty, Result, Next)));
      B.CreateStore(B.CreateAdd(Next, B.CreateZExt(On, B.getInt32Ty())),
                    Count.Address);
    });
    return B.CreateAlignedLoad(Ty, Result.Address, Result.Alignment);
  }
  case Intrinsic::get_active_lane_mask: {
    Value *Room = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, I.getOperand(1),
                                          I.getOperand(0));
    Room = B.CreateZExt(Room, B.getIntNTy(std::max(
                                  32U, Room->getType()->getIntegerBitWidth())));
    return tabulate([&](Value *Index) {
      return B.CreateICmpULT(B.CreateZExt(Index, Room->getType()), Room);
    });
  }
  case Intrinsic::stepvector:
    return tabulate([&](Value *Index) {
      return B.CreateZExtOrTrunc(Index, I.getType()->getScalarType());
    });
  default:
    if (Intrinsic::getBaseName(ID).starts_with("llvm.vector.reduce."))
      return expandReduction(ID);
    return isTriviallyScalarizable(ID, nullptr) ? expandElementwise() : nullptr;
  }
}

bool MyGPU::expandLongVectors(Module &M, const TargetMachine &) {
  auto IsLong = [&](const Value *V) {
    return V->getType()->isVectorTy() &&
           isLarge(V->getType(), M.getDataLayout());
  };
  // Each element would get a loop of its own.
  auto TakesLoops = [](const Instruction &I) {
    return I.isIntDivRem() && isa<FixedVectorType>(I.getType()) &&
           I.getType()->getScalarSizeInBits() > 64;
  };
  bool Changed = false;
  for (Function &F : M) {
    SmallVector<Instruction *> Found;
    for (Instruction &I : instructions(F))
      if (IsLong(&I) || any_of(I.operand_values(), IsLong) || TakesLoops(I))
        Found.push_back(&I);
    Scratch Memory(F);
    // From the back, so that each loop splits off only a short tail.
    for (Instruction *I : reverse(Found)) {
      if (Value *Result = VectorExpander(*I, Memory).expand()) {
        replaceAndErase(*I, Result);
        Changed = true;
      }
    }
  }
  return Changed;
}
