//===-- TranslateMemory.cpp - Moves, accesses and atomic operations -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Every access is aligned to its size, or the program is wrong.
///
//===----------------------------------------------------------------------===//

#include "Operation.h"
#include "Pointers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

Value *ptx::copy(Operation &Op) { return Op[0]; }

/// A cache policy is the only result of a hint, and nothing looks into one.
Value *ptx::ignore(Operation &Op) { return Op.B.getInt64(0); }

//===----------------------------------------------------------------------===//
// Addresses
//===----------------------------------------------------------------------===//

Value *ptx::convertAddress(Operation &Op) {
  PointerType *From = Op.Parent.getPointerType(Op.Code.Where);
  PointerType *To = Op.B.getPtrTy();
  if (Op.has("to"))
    std::swap(From, To);
  Value *Cast = Op.B.CreateAddrSpaceCast(createPointer(Op.B, Op[0], From), To);
  return createAddress(Op.B, Cast, Op.getType());
}

Value *ptx::testSpace(Operation &Op) {
  return Op.callNVVM("isspacep." + Op.Code.Modifiers[0].split(':').first,
                     createPointer(Op.B, Op[0], Op.B.getPtrTy()));
}

static Value *getLocalAddress(Operation &Op, Value *Pointer) {
  Type *Local = Op.Parent.getPointerType(Space::Local);
  return createAddress(Op.B, Op.B.CreateAddrSpaceCast(Pointer, Local),
                       Op.getType());
}

Value *ptx::allocate(Operation &Op) {
  uint64_t Alignment = Op.Sources.size() > 1 ? Op.getConstant(1) : 8;
  if (!isPowerOf2_64(Alignment) || Alignment > Value::MaximumAlignment)
    return Op.fail("needs an alignment that is a power of two");
  AllocaInst *Object = Op.B.CreateAlloca(Op.B.getInt8Ty(), 0U, Op[0]);
  Object->setAlignment(Align(Alignment));
  return getLocalAddress(Op, Object);
}

Value *ptx::saveStack(Operation &Op) {
  return getLocalAddress(Op, Op.B.CreateStackSave());
}

Value *ptx::restoreStack(Operation &Op) {
  Value *Local =
      createPointer(Op.B, Op[0], Op.Parent.getPointerType(Space::Local));
  return Op.B.CreateStackRestore(
      Op.B.CreateAddrSpaceCast(Local, Op.B.getPtrTy()));
}

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

static Align getAlignment(Type *Ty) {
  return Align(Ty->getPrimitiveSizeInBits() / 8);
}

static SyncScope::ID getScope(const Operation &Op) {
  return Op.B.getContext().getOrInsertSyncScopeID(Op.has("cta")   ? "block"
                                                  : Op.has("sys") ? ""
                                                                  : "device");
}

static AtomicOrdering getOrdering(const Operation &Op, AtomicOrdering Default) {
  return StringSwitch<AtomicOrdering>(
             Op.pick({"relaxed", "acquire", "release", "acq_rel", "sc"}))
      .Case("relaxed", AtomicOrdering::Monotonic)
      .Case("acquire", AtomicOrdering::Acquire)
      .Case("release", AtomicOrdering::Release)
      .Case("acq_rel", AtomicOrdering::AcquireRelease)
      .Case("sc", AtomicOrdering::SequentiallyConsistent)
      .Default(Default);
}

static bool isReadOnly(const Operation &Op) {
  return Op.has("nc") || Op.is("ldu") || Op.Code.Where == Space::Const;
}

static bool isVolatile(const Operation &Op) {
  return !Op.pick({"volatile", "mmio", "cv"}).empty() ||
         (Op.Parent.IsVolatile && !isReadOnly(Op) &&
          Op.Code.Where != Space::Param);
}

/// A parameter's slot is an integer, and only so can it become a register.
static Type *getAccessType(Operation &Op) {
  Type *Ty = Op.Code.Where == Space::Param
                 ? Op.B.getIntNTy(Op.Code.Types[0].Bits)
                 : Op.getType();
  unsigned Size = Op.Code.VectorSize;
  return Size > 1 ? FixedVectorType::get(Ty, Size) : Ty;
}

/// An atomic vector is atomic element by element.
static bool isSplit(const Operation &Op, Type *Ty) {
  return Ty->isVectorTy() &&
         isStrongerThanUnordered(getOrdering(Op, AtomicOrdering::NotAtomic));
}

template <typename Access> static Access *setModes(Operation &Op, Access *I) {
  I->setVolatile(isVolatile(Op));
  AtomicOrdering Ordering = getOrdering(Op, AtomicOrdering::NotAtomic);
  if (Ordering != AtomicOrdering::NotAtomic)
    I->setAtomic(Ordering, getScope(Op));
  return I;
}

static Value *createLoad(Operation &Op, Type *Ty, Value *Address) {
  IRBuilder<> &B = Op.B;
  if (!isSplit(Op, Ty)) {
    LoadInst *Load =
        setModes(Op, B.CreateAlignedLoad(Ty, Address, getAlignment(Ty)));
    if (isReadOnly(Op))
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(B.getContext(), {}));
    return Load;
  }
  Value *Vector = PoisonValue::get(Ty);
  Type *Element = Ty->getScalarType();
  for (unsigned Index : seq(Op.Code.VectorSize))
    Vector = B.CreateInsertElement(
        Vector,
        createLoad(Op, Element, B.CreateConstGEP1_32(Element, Address, Index)),
        Index);
  return Vector;
}

static void createStore(Operation &Op, Value *X, Value *Address) {
  IRBuilder<> &B = Op.B;
  Type *Ty = X->getType();
  if (!isSplit(Op, Ty)) {
    setModes(Op, B.CreateAlignedStore(X, Address, getAlignment(Ty)));
    return;
  }
  for (unsigned Index : seq(Op.Code.VectorSize)) {
    Value *Element = B.CreateExtractElement(X, Index);
    createStore(Op, Element,
                B.CreateConstGEP1_32(Element->getType(), Address, Index));
  }
}

Value *ptx::load(Operation &Op) {
  return createLoad(Op, getAccessType(Op), Op[0]);
}

Value *ptx::store(Operation &Op) {
  createStore(Op, Op.B.CreateBitCast(Op[1], getAccessType(Op)), Op[0]);
  return nullptr;
}

Value *ptx::copyAsync(Operation &Op) {
  IRBuilder<> &B = Op.B;
  uint64_t Bytes = Op.getConstant(2);
  if (Bytes != 16 && (Op.has("cg") || (Bytes != 4 && Bytes != 8)))
    return Op.fail("cannot copy " + Twine(Bytes) + " bytes");
  // The last operand may be a cache policy.
  SmallVector<Value *> Args = {Op[0], Op[1]};
  if (Op.Sources.size() > 3U + Op.has("L2::cache_hint"))
    Args.push_back(Op[3]->getType()->isIntegerTy(1)
                       ? B.CreateSelect(Op[3], B.getInt32(0), B.getInt32(Bytes))
                       : Op[3]);
  return Op.callNVVM("cp.async." + Op.pick({"ca", "cg"}) + ".shared.global." +
                         Twine(Bytes) + (Args.size() > 2 ? ".s" : ""),
                     Args);
}

Value *ptx::awaitCopies(Operation &Op) {
  if (Op.has("wait_group"))
    return Op.callNVVM("cp.async.wait.group",
                       Op.B.CreateTrunc(Op[0], Op.B.getInt32Ty()));
  return Op.callNVVM(Op.has("wait_all") ? "cp.async.wait.all"
                                        : "cp.async.commit.group");
}

//===----------------------------------------------------------------------===//
// Atomic operations
//===----------------------------------------------------------------------===//

/// An `atom` that states no ordering is relaxed. But programs build locks of
/// it, and LLVM 22 prints it for an atomicrmw of any ordering, so the optimizer
/// must not move accesses across it.
static Value *keepInPlace(Operation &Op, Instruction *Atomic) {
  if (Op.is("red") ||
      getOrdering(Op, AtomicOrdering::NotAtomic) != AtomicOrdering::NotAtomic)
    return Atomic;
  Op.B.CreateFence(AtomicOrdering::Release, SyncScope::SingleThread)
      ->moveBefore(Atomic->getIterator());
  Op.B.CreateFence(AtomicOrdering::Acquire, SyncScope::SingleThread);
  return Atomic;
}

Value *ptx::updateAtomically(Operation &Op) {
  using RMW = AtomicRMWInst;
  RMW::BinOp Kind =
      StringSwitch<RMW::BinOp>(
          Op.pick({"add", "and", "or", "xor", "min", "max", "inc", "dec"}))
          .Case("add", Op.Code.Types[0].isFloat() ? RMW::FAdd : RMW::Add)
          .Case("and", RMW::And)
          .Case("or", RMW::Or)
          .Case("xor", RMW::Xor)
          .Case("min", Op.isSigned() ? RMW::Min : RMW::UMin)
          .Case("max", Op.isSigned() ? RMW::Max : RMW::UMax)
          .Case("inc", RMW::UIncWrap)
          .Case("dec", RMW::UDecWrap)
          .Default(RMW::Xchg);
  return keepInPlace(
      Op, Op.B.CreateAtomicRMW(Kind, Op[0], Op[1], getAlignment(Op.getType()),
                               getOrdering(Op, AtomicOrdering::Monotonic),
                               getScope(Op)));
}

Value *ptx::compareAndSwap(Operation &Op) {
  AtomicOrdering Ordering = getOrdering(Op, AtomicOrdering::Monotonic);
  Instruction *Both = Op.B.CreateAtomicCmpXchg(
      Op[0], Op[1], Op[2], getAlignment(Op.getType()), Ordering,
      AtomicCmpXchgInst::getStrongestFailureOrdering(Ordering), getScope(Op));
  return Op.B.CreateExtractValue(keepInPlace(Op, Both), 0);
}

Value *ptx::fence(Operation &Op) {
  return Op.B.CreateFence(
      getOrdering(Op, Op.is("membar") ? AtomicOrdering::SequentiallyConsistent
                                      : AtomicOrdering::AcquireRelease),
      getScope(Op));
}
