//===-- LoadTraits.cpp - What the code does with a loaded value -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoadTraits.h"
#include "../Liveness.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallSet.h"

using namespace llvm;
using namespace mygpu::sim;

/// Chosen: how far a value is followed.
constexpr unsigned MaxSteps = 256;

/// Whether some path from \p Start comes to a \p Goal, or leaves the function,
/// before it comes to a \p Stop.
static bool mayReach(const Program &Code, const Instruction &Start,
                     function_ref<bool(const Instruction &)> Goal,
                     function_ref<bool(const Instruction &)> Stop) {
  using namespace MyGPU;
  SmallSetVector<const Instruction *, 16> Reached;
  Reached.insert_range(successorsOf(Code, Start));
  for (size_t Index = 0; Index != Reached.size(); ++Index) {
    const Instruction &I = *Reached[Index];
    if (Goal(I) || is_contained({CALL, CALL_INDIRECT, RET}, I.Opcode))
      return true;
    if (I.GuardSpan || !Stop(I))
      Reached.insert_range(successorsOf(Code, I));
  }
  return false;
}

static bool isOnStack(const Instruction &I) {
  using namespace MyGPU;
  return is_contained({LDP_B32, LDP_B64, LDP_B128, LDP_U8, LDP_S8, LDP_U16,
                       LDP_S16, STP_B32, STP_B64, STP_B128, STP_B8, STP_B16},
                      I.Opcode);
}

/// The store or atomic that the result of \p Load first goes into, if no branch
/// on the way is taken that need not be. Null if it decides a branch or an
/// access before that. Sets \p PassesExit if a lane may exit on the way.
static const Instruction *findSink(const Program &Code, const Instruction &Load,
                                   bool &PassesExit) {
  RegisterSet Derived = Load.Writes;
  // Unoptimized code keeps each variable on the stack.
  SmallSet<uint64_t, 4> Slots;
  const Instruction *I = &Load;
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    SmallVector<const Instruction *, 2> Next = successorsOf(Code, *I);
    if (Next.empty())
      break;
    I = Next.front();
    PassesExit |= I->Opcode == MyGPU::EXIT;
    bool IsDerived = I->Reads.intersects(Derived);
    uint64_t Offset = I->Sources[Instruction::NumAddressParts - 1].Value;
    if (Derived & I->GuardSpan) {
      if (I->Role != Instruction::NoAccess || I->Unit == MyGPU::BranchPipe)
        break;
      IsDerived = true;
    }
    if (I->Role == Instruction::Writer && IsDerived) {
      if (!isOnStack(*I))
        return I;
      Slots.insert(Offset);
    }
    if (IsDerived || (isOnStack(*I) && Slots.contains(Offset)))
      Derived |= I->Writes;
    else if (!I->GuardSpan)
      Derived.remove(I->Writes);
  }
  return nullptr;
}

LoadTraits::LoadTraits(const Program &Code, const Instruction &I) {
  RegisterSpan Result = I.ResultSpans[0];
  for (unsigned Word = 0; Word != Result.size(); ++Word) {
    RegisterSpan Register(RegisterId(Result.first().number() + Word), 1);
    if (mayReach(
            Code, I, [&](auto &Next) { return bool(Next.Reads & Register); },
            [&](auto &Next) { return bool(Next.Writes & Register); }))
      LiveWords |= 1U << Word;
  }
  if (!LiveWords)
    return;

  bool PassesExit = false;
  const Instruction *Sink = findSink(Code, I, PassesExit);
  MayBeDropped = Sink && (PassesExit || Sink->GuardSpan);
  FeedsSwap = Sink && Sink->IsCompareAndSwap;
  IsBlind = Sink && !FeedsSwap;
  IsPeek =
      !IsBlind &&
      mayReach(Code, I, std::mem_fn(&Instruction::IsAtomic), [](auto &Next) {
        return is_contained({MyGPU::BAR_SYNC, MyGPU::BAR_COUNT}, Next.Opcode);
      });
}
