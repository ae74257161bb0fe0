//===-- TranslateMBarrier.cpp - Barriers in memory ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// PTX leaves the layout of an mbarrier open, so it is a word that atomic
/// operations update. From the top, it has the parity of the phase, the
/// arrivals that each phase expects, and those that this one still awaits. The
/// state that an arrival gives is the word as it was.
///
//===----------------------------------------------------------------------===//

#include "Operation.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::ptx;

constexpr unsigned ExpectedShift = 32, ParityShift = 63;
constexpr uint64_t Parity = uint64_t(1) << ParityShift;
constexpr Align WordAlignment = Align::Constant<8>();

static SyncScope::ID getBlockScope(IRBuilderBase &B) {
  return B.getContext().getOrInsertSyncScopeID("block");
}

/// \p Count, as both the expected and the awaited arrivals.
static Value *inBothFields(IRBuilderBase &B, Value *Count) {
  return B.CreateOr(B.CreateShl(Count, ExpectedShift), Count);
}

Value *ptx::initializeBarrier(Operation &Op) {
  IRBuilder<> &B = Op.B;
  return B.CreateAlignedStore(
      inBothFields(B, B.CreateZExt(Op[1], B.getInt64Ty())), Op[0],
      WordAlignment);
}

Value *ptx::arriveAtBarrier(Operation &Op) {
  IRBuilder<> &B = Op.B;
  auto Update = [&](AtomicRMWInst::BinOp Kind, Value *X) {
    return B.CreateAtomicRMW(Kind, Op[0], X, WordAlignment,
                             AtomicOrdering::AcquireRelease, getBlockScope(B));
  };
  Value *Count = Op.Sources.size() > 1 ? B.CreateZExt(Op[1], B.getInt64Ty())
                                       : B.getInt64(1);
  Value *Taken = Op.has("arrive_drop") ? inBothFields(B, Count) : Count;
  Value *State = Update(AtomicRMWInst::Sub, Taken);
  if (Op.has("noComplete"))
    return State;

  // The last to arrive starts the next phase. The others add nothing.
  Value *Left = B.CreateSub(State, Taken);
  Value *Expected = B.CreateLShr(B.CreateAnd(Left, ~Parity), ExpectedShift);
  Value *IsLast = B.CreateIsNull(B.CreateTrunc(Left, B.getInt32Ty()));
  Update(AtomicRMWInst::Add,
         B.CreateSelect(IsLast, B.CreateOr(Expected, Parity), B.getInt64(0)));
  return State;
}

/// Once the copies are done, only an arrival that was counted on is left to do.
Value *ptx::arriveAfterCopies(Operation &Op) {
  Op.callNVVM("cp.async.wait.all");
  return Op.has("noinc") ? arriveAtBarrier(Op) : nullptr;
}

Value *ptx::testBarrier(Operation &Op) {
  IRBuilder<> &B = Op.B;
  LoadInst *Word = B.CreateAlignedLoad(B.getInt64Ty(), Op[0], WordAlignment);
  Word->setAtomic(AtomicOrdering::Acquire, getBlockScope(B));
  Value *Awaited =
      Op.has("parity")
          ? B.CreateShl(B.CreateZExt(Op[1], B.getInt64Ty()), ParityShift)
          : Op[1];
  return B.CreateIsNeg(B.CreateXor(Word, Awaited));
}

Value *ptx::countPending(Operation &Op) {
  return Op.B.CreateTrunc(Op[0], Op.B.getInt32Ty());
}
