//===-- MyGPUExpandWideAtomics.cpp - Atomics under a lock -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The widest compare-and-swap has 64 bits, so a wider operation takes one of a
/// table of locks, chosen by its address. Lanes of one warp may contend: the
/// wait is an ordinary spin loop, and is compiled as any other.
///
/// Needs:  math not yet expanded, and attributes not yet propagated.
/// Leaves: no atomic operation on more than 64 bits.
///
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Utils/MyGPUIRUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::MyGPU;

// Chosen: enough that the lanes of several warps seldom meet by chance.
static constexpr unsigned NumLocks = 256;
static constexpr unsigned BytesPerLock = 16;

static bool isWideAtomic(const Instruction &I) {
  return I.isAtomic() && !isa<FenceInst>(I) &&
         I.getDataLayout()
                 .getTypeStoreSize(getAtomicType(I))
                 .getKnownMinValue() > sizeof(uint64_t);
}

static GlobalVariable *createLocks(Module &M) {
  auto *Ty = ArrayType::get(Type::getInt32Ty(M.getContext()), NumLocks);
  return new GlobalVariable(M, Ty, /*isConstant=*/false,
                            GlobalValue::InternalLinkage,
                            Constant::getNullValue(Ty), "__mygpu_atomic_locks",
                            nullptr, GlobalValue::NotThreadLocal, GlobalSpace);
}

/// Makes \p Access the only one that runs on \p Address. The lock's fences are
/// as strong as any that the access could ask for.
static void surroundWithLock(Instruction &Access, Value *Address,
                             GlobalVariable &Locks) {
  constexpr AtomicOrdering Order = AtomicOrdering::SequentiallyConsistent;
  IRBuilder<> B(&Access);
  // A shared cell has the same lock, whichever kind of pointer leads to it.
  Value *Number = B.CreatePtrToInt(B.CreateAddrSpaceCast(Address, B.getPtrTy()),
                                   B.getInt32Ty());
  Value *Index =
      B.CreateAnd(B.CreateLShr(Number, Log2_32(BytesPerLock)), NumLocks - 1);
  Value *Lock = B.CreateInBoundsGEP(B.getInt32Ty(), &Locks, Index, "lock");

  BasicBlock *Wait = Access.getParent()->splitBasicBlock(&Access, "lock.wait");
  BasicBlock *Held = Wait->splitBasicBlock(&Access, "lock.held");
  Wait->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Wait);
  Value *WasHeld = B.CreateAtomicRMW(AtomicRMWInst::Xchg, Lock, B.getInt32(1),
                                     Align(4), Order);
  B.CreateCondBr(B.CreateIsNull(WasHeld), Held, Wait);

  B.SetInsertPoint(Held, std::next(Access.getIterator()));
  B.CreateAlignedStore(B.getInt32(0), Lock, Align(4))->setAtomic(Order);
}

/// What \p Access does, by volatile accesses, which pass the first cache.
static Value *createPlainAccess(Instruction &Access, Value *Address) {
  IRBuilder<> B(&Access);
  Align Alignment = getAtomicAlignment(Access);
  auto Store = [&](Value *New) {
    return B.CreateAlignedStore(New, Address, Alignment, /*isVolatile=*/true);
  };
  if (auto *Write = dyn_cast<StoreInst>(&Access))
    return Store(Write->getValueOperand());

  Value *Old = B.CreateAlignedLoad(getAtomicType(Access), Address, Alignment,
                                   /*isVolatile=*/true);
  if (auto *RMW = dyn_cast<AtomicRMWInst>(&Access))
    Store(
        buildAtomicRMWValue(RMW->getOperation(), B, Old, RMW->getValOperand()));
  auto *CAS = dyn_cast<AtomicCmpXchgInst>(&Access);
  if (!CAS)
    return Old;
  Value *Matches = B.CreateICmpEQ(Old, CAS->getCompareOperand());
  Store(B.CreateSelect(Matches, CAS->getNewValOperand(), Old));
  return B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(CAS->getType()), Old, 0), Matches,
      1);
}

bool MyGPU::expandWideAtomics(Module &M, const TargetMachine &) {
  SmallVector<Instruction *> Accesses;
  for (Function &F : M)
    for (Instruction &I : make_filter_range(instructions(F), isWideAtomic))
      Accesses.push_back(&I);

  GlobalVariable *Locks = nullptr;
  // From the back, each instruction moves to a new block once.
  for (Instruction *Access : reverse(Accesses)) {
    Value *Address = Access->getOperand(isa<StoreInst>(Access));
    if (is_contained<unsigned>({GenericSpace, GlobalSpace, SharedSpace},
                               Address->getType()->getPointerAddressSpace())) {
      if (!Locks)
        Locks = createLocks(M);
      surroundWithLock(*Access, Address, *Locks);
    }
    replaceAndErase(*Access, createPlainAccess(*Access, Address));
  }
  return !Accesses.empty();
}
