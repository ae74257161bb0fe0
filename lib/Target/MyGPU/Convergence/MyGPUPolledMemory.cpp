//===-- MyGPUPolledMemory.cpp - What a write means to a spin loop ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MyGPUPolledMemory.h"
#include "MyGPUFunctionAttributes.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::MyGPU;

static bool isInvariant(const Value *V, const Cycle &Loop, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !Loop.contains(I->getParent()))
    return true;
  return Depth != MaxAnalysisRecursionDepth && !isa<PHINode, CallBase>(I) &&
         !I->mayReadFromMemory() && all_of(I->operands(), [&](Value *Operand) {
           return isInvariant(Operand, Loop, Depth + 1);
         });
}

/// A lock is taken by trying the same thing until it succeeds, or by watching
/// one word for a ticket. A lane that reads a word of its own awaits a flag.
static Value *findLock(const SpinLoop &Loop, const UniformityInfo &Uniformity) {
  for (const Instruction *Poll : Loop.Polls) {
    const auto *Update = dyn_cast<AtomicRMWInst>(Poll);
    bool Takes =
        isa<AtomicCmpXchgInst>(Poll) ||
        (Update && is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or,
                                 AtomicRMWInst::And},
                                Update->getOperation())) ||
        (isa<LoadInst>(Poll) && Uniformity.isUniform(Poll->getOperand(0)));
    if (Takes && all_of(Poll->operands(), [&](Value *Operand) {
          return isInvariant(Operand, *Loop.Blocks);
        }))
      return Poll->getOperand(0);
  }
  return nullptr;
}

/// A pointer is loaded again after every fence, but will hardly have changed.
static bool areComputedAlike(const Value *A, const Value *B,
                             unsigned Depth = 0) {
  A = A->stripPointerCasts();
  B = B->stripPointerCasts();
  const auto *X = dyn_cast<Instruction>(A), *Y = dyn_cast<Instruction>(B);
  if (A == B || !X || !Y)
    return A == B;
  return Depth != MaxAnalysisRecursionDepth && X->isSameOperationAs(Y) &&
         !isa<PHINode, AllocaInst>(X) && !X->mayHaveSideEffects() &&
         all_of(zip(X->operands(), Y->operands()), [&](auto Pair) {
           return areComputedAlike(std::get<0>(Pair), std::get<1>(Pair),
                                   Depth + 1);
         });
}

/// Whether \p V is chosen at a merge, or is an element at such an index.
static bool isMerged(const Value *V, unsigned Depth = 0) {
  return isa<PHINode, SelectInst>(V) ||
         (Depth != MaxAnalysisRecursionDepth &&
          isa<GetElementPtrInst, CastInst>(V) &&
          any_of(cast<User>(V)->operands(), [&](const Value *Operand) {
            return isMerged(Operand, Depth + 1);
          }));
}

static bool
mayShareObject(const Value *A, const Value *B,
               function_ref<bool(const Value *, const Value *)> Same) {
  SmallVector<const Value *> OfA, OfB;
  getUnderlyingObjects(A, OfA);
  getUnderlyingObjects(B, OfB);
  return any_of(OfA, [&](const Value *X) {
    return any_of(OfB, [&](const Value *Y) { return Same(X, Y); });
  });
}

PolledMemory::PolledMemory(const SpinLoop &Loop, AAResults &AA,
                           const UniformityInfo &Uniformity)
    : Loop(Loop), AA(AA), Lock(findLock(Loop, Uniformity)) {}

/// Another lane computes other offsets, so only the objects are compared. A
/// kernel is taken not to reach one flag by two of its arguments.
bool PolledMemory::mayBePolled(const Value *Address) const {
  auto IsNamed = [](const Value *Object) {
    const auto *Arg = dyn_cast<Argument>(Object);
    return Arg ? isKernel(*Arg->getParent()) : isIdentifiedObject(Object);
  };
  return any_of(Loop.Polls, [&](const Instruction *Poll) {
    if (isa<CallBase>(Poll))
      return true;
    const Value *Polled = Poll->getOperand(0);
    return !AA.isNoAlias(MemoryLocation::getBeforeOrAfter(Address),
                         MemoryLocation::getBeforeOrAfter(Polled)) &&
           mayShareObject(Address, Polled, [&](const Value *A, const Value *B) {
             return A == B || !IsNamed(A) || !IsNamed(B);
           });
  });
}

PolledMemory::Relation PolledMemory::relate(const Instruction &Access) const {
  if (const auto *Call = dyn_cast<CallBase>(&Access))
    return any_of(Call->args(),
                  [&](const Value *Arg) {
                    return Arg->getType()->isPointerTy() && mayBePolled(Arg);
                  })
               ? Related
               : Unrelated;

  const Value *Address = MemoryLocation::get(&Access).Ptr;
  if (Lock &&
      (AA.isMustAlias(Address, Lock) || areComputedAlike(Address, Lock)))
    return SameLock;
  if (Lock && (Access.isAtomic() || Access.isVolatile()) && isMerged(Address) &&
      !AA.isNoAlias(MemoryLocation::get(&Access),
                    MemoryLocation(Lock, LocationSize::precise(1))) &&
      mayShareObject(Address, Lock, [](const Value *A, const Value *B) {
        return areComputedAlike(A, B);
      }))
    return MergedLock;
  return mayBePolled(Address) ? Related : Unrelated;
}
