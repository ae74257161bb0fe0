//===-- ExecutorControl.cpp - Jumps, waits and exits --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executor.h"
#include "Program.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu::sim;

const Instruction *Executor::findTarget(uint32_t Address, LaneMask Lanes) {
  const Instruction *Target = Setup.Code.atAddress(Address);
  if (!Target)
    fault(firstLane(Lanes),
          formatv("the target {0:x} is not an instruction of this code object",
                  Address));
  return Target;
}

/// Lanes that stay behind run first.
void Executor::moveTo(const Instruction *Target, LaneMask Lanes) {
  Groups &State = Current->Lanes;
  if (Lanes != State.running().Lanes) {
    if (HasMaskStack)
      splitOnStack(Target, Lanes);
    else
      State.split({Target, Lanes});
    return;
  }
  State.jump(Target);
  if (Target <= Last.Issued)
    State.countBackwardBranch(Setup.Machine.BackwardBranchQuantum);
}

void Executor::jump(uint32_t Address) {
  const Instruction *Target = findTarget(Address, active());
  Last.Jumped = true;
  // Lanes that go to the next instruction agree with those that fall through.
  if (Target && Target != Last.Issued + 1)
    moveTo(Target, active());
}

void Executor::jump(const Operand &Addresses) {
  Last.Jumped = true;
  SmallVector<Group, 4> Parts;
  LaneWords Scratch;
  forEachDistinct(
      read(Addresses, 0, Scratch), active(),
      [&](uint32_t Address, LaneMask Lanes) {
        if (HasMaskStack && Lanes != active())
          fault(
              firstLane(active() & ~Lanes),
              formatv("the lanes disagree on the target: only {0} go to {1:x}",
                      Setup.formatMask(Lanes), Address));
        const Instruction *Target = findTarget(Address, Lanes);
        if (Target && Target != Last.Issued + 1)
          Parts.push_back({Target, Lanes});
      });
  if (Parts.empty() || Fault)
    return;

  // If no lane falls through, the first lane's part is left running.
  for (const Group &Part : drop_begin(Parts))
    Current->Lanes.split(Part);
  moveTo(Parts.front().At, Parts.front().Lanes);
}

void Executor::retire() {
  Current->Lanes.retire(active());
  Current->Parent->NumLiveThreads -= popcount(active());
  if (!HasMaskStack)
    releaseLanes();
  else if (!Current->canRun())
    Current->Lanes.switchTo(Current->Regions.takeNext());
  releaseBlock();
}

/// The mask that \p Source gives the first of \p Lanes, and those of them to
/// which it gives the same. Bits beyond the warp's width do not count.
std::pair<LaneMask, LaneMask> Executor::firstMaskIn(const Operand &Source,
                                                    LaneMask Lanes) const {
  auto Exist = maskTrailingOnes<LaneMask>(Setup.Machine.WarpSize);
  unsigned NumWords = Setup.Machine.hasWideMasks() ? 2 : 1;
  LaneMask Mask = 0;
  for (unsigned Word = 0; Word != NumWords; ++Word) {
    unsigned Shift = 32 * Word;
    if (Source.Kind != Operand::PerThread) {
      Mask |= LaneMask(readScalar(Source, Word)) << Shift;
      continue;
    }
    const uint32_t *Row = Current->Rows[Source.Index + Word];
    Mask |= LaneMask(Row[firstLane(Lanes)]) << Shift;
    Lanes = lanesLikeFirst(Row, Lanes, Exist >> Shift);
  }
  return {Mask & Exist, Lanes};
}

void Executor::waitForLanes(Waiter::Kind For, const Operand &Masks) {
  Groups &State = Current->Lanes;
  for (LaneMask Rest = active(); Rest;) {
    auto [Mask, Lanes] = firstMaskIn(Masks, Rest);
    Rest &= ~Lanes;
    if (For == Waiter::Collective && (Lanes & ~Mask))
      fault(firstLane(Lanes & ~Mask),
            "the lane is not in its own mask, " + Setup.formatMask(Mask));

    // The running group nearly always has all the lanes.
    bool IsComplete = Lanes == Last.Running && (Mask & State.live()) == Lanes;
    if (!IsComplete && !HasMaskStack)
      State.wait({{Last.Issued, Lanes}, For, Mask});
    else if (For == Waiter::Collective)
      executeCollective(Group{Last.Issued, Lanes});
  }
  if (!State.waiters().empty())
    releaseLanes();
}

void Executor::waitForMeeting(const Operand &Mask) {
  // A matrix operation has no mask: it needs the whole warp.
  Operand WholeWarp;
  WholeWarp.Value = AllLanes;
  waitForLanes(Waiter::Collective,
               instruction().Unit == MyGPU::MatrixPipe ? WholeWarp : Mask);
}

void Executor::executeCollective(ArrayRef<Group> Parts) {
  CollectiveOp Op(*this, Parts);
  Parts.front().At->Semantics.ExecuteCollective(Op);
  for (const Group &Part : Parts)
    Last.Collectives.push_back({Part, Op.lanes()});
}

void Executor::releaseLanes() {
  Current->Lanes.release(
      [&](ArrayRef<Group> Parts) { executeCollective(Parts); });
}

void Executor::waitForBlock(LaneMask Counted) {
  Groups &State = Current->Lanes;
  if (HasMaskStack) {
    // The warp has one program counter, so all of it waits.
    State.wait({{Last.Issued, Last.Running}, Waiter::Barrier, active()});
    Current->Parent->NumAtBarrier += popcount(State.live());
  } else {
    State.wait({{Last.Issued, active()}, Waiter::Barrier, AllLanes});
    Current->Parent->NumAtBarrier += popcount(active());
  }
  Current->Parent->NumCounted += popcount(active() & Counted);
  releaseBlock();
}

void Executor::releaseBlock() {
  Block &B = *Current->Parent;
  if (B.NumAtBarrier == 0 || B.NumAtBarrier != B.NumLiveThreads)
    return;

  LaneWords Count;
  Count.fill(B.NumCounted);
  for (Warp &W : B.Warps) {
    for (const Waiter &Part : W.Lanes.waiters())
      if (const Operand &Result = Part.At->Results[0];
          Result.Kind == Operand::PerThread)
        blend(W.Rows[Result.Index], Count.data(), Part.Lanes & Part.Mask);
    W.Lanes.releaseBarrier();
    W.Lanes.schedule();
  }
  B.NumAtBarrier = B.NumCounted = 0;
  Last.ReleasedBarrier = true;
}

void Executor::checkForDeadlock(const Block &Stuck) {
  if (Fault || Stuck.hasFinished() ||
      any_of(reverse(Stuck.Warps), [](const Warp &W) { return W.canRun(); }))
    return;

  // Some lane waits for its own warp, or the barrier would have let all go.
  for (const Warp &W : Stuck.Warps) {
    for (unsigned Lane : LanesOf(W.Lanes.live())) {
      const Waiter &Part = W.Lanes.waiterOf(Lane);
      if (Part.For == Waiter::Barrier)
        continue;
      unsigned Absent = firstLane(W.Lanes.missingFor(Part));
      const Waiter &Other = W.Lanes.waiterOf(Absent);
      std::string Where = "here with the mask " + Setup.formatMask(Other.Mask);
      if (Other.At != Part.At)
        Where = formatv("at {0:x4}", Setup.Code.describe(*Other.At).Offset);
      fault(W, *Part.At, Lane,
            formatv("deadlock: it waits for the lanes {0}, but lane {1} "
                    "waits {2}",
                    Setup.formatMask(Part.Mask), Absent, Where));
      return;
    }
  }
}
