//===-- SpinDeadlock.cpp - Lanes that spin for lanes that are held --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SpinDeadlock.h"
#include "PathExplorer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// Chosen: a round finds words that change, and few loops need a third.
constexpr unsigned MaxRounds = 8;

static bool holdsLanes(const Block *B) {
  return any_of(B->Warps,
                [](const Warp &W) { return !findHeldLanes(W).empty(); });
}

/// \p Held are lanes of \p Holder.
static Violation describe(const Launch &Setup, const PathExplorer &Spinner,
                          const Warp &Holder, ArrayRef<HeldLanes> Held) {
  const HeldLanes &First = Held.front();
  LaneMask Lanes = 0;
  for (const HeldLanes &Part : Held)
    Lanes |= Part.At == First.At ? Part.Lanes : 0;
  StringRef Where = !First.Waiting ? "on the mask stack"
                    : First.Waiting->For == Waiter::Barrier
                        ? "at the block barrier"
                        : "until the others arrive";
  Violation Found = Spinner.blameLoop(
      formatv("deadlock: the loop waits for memory that no running thread will "
              "change, while the lanes {0} of warp {1} are held {2}",
              Setup.formatMask(Lanes), Holder.Index, Where));
  Found.Held = First.At;
  return Found;
}

/// Returns false if some lane of \p B may get away. Otherwise sets \p Found, if
/// it is empty and lanes are held while others poll.
static bool explore(Executor &Rehearser, Block &B, MemoryForecast &Memory,
                    std::optional<Violation> &Found) {
  const Launch &Setup = Rehearser.launch();
  std::optional<Violation> ForOtherWarp;
  auto Stopped = find_if(
      B.Warps, [](const Warp &W) { return !W.canRun() && W.Lanes.live(); });
  for (Warp &W : B.Warps) {
    if (!W.canRun())
      continue;
    PathExplorer Paths(Rehearser, W, Memory);
    if (!Paths.proveEndless())
      return false;
    if (Found || !Paths.hasPolled())
      continue;
    if (!Paths.held().empty())
      Found = describe(Setup, Paths, W, Paths.held());
    else if (!ForOtherWarp && Stopped != B.Warps.end())
      ForOtherWarp = describe(Setup, Paths, *Stopped, findHeldLanes(*Stopped));
  }
  if (!Found)
    Found = std::move(ForOtherWarp);
  return true;
}

/// Returns false after a fault.
static bool check(Executor &Runner, ArrayRef<Block *> Blocks,
                  bool CoversGlobal) {
  if (none_of(Blocks, holdsLanes))
    return true;
  const RunOptions Silent;
  Executor Rehearser(Runner.launch(), Runner.memory(), Silent);
  MemoryForecast Memory = {CoversGlobal, {}};
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    size_t NumChanging = Memory.Changing.size();
    std::optional<Violation> Found;
    for (Block *B : Blocks)
      if (!explore(Rehearser, *B, Memory, Found))
        return true;
    if (Memory.Changing.size() != NumChanging)
      continue;
    if (Found)
      Runner.raise(*Found);
    return !Found;
  }
  return true;
}

bool sim::checkBlockForSpin(Executor &Runner, Block &Suspect) {
  return check(Runner, &Suspect, /*CoversGlobal=*/false);
}

bool sim::checkLaunchForSpin(Executor &Runner, SmallVector<Block *> Resident) {
  // Every mode then blames the same block.
  sort(Resident, [](Block *A, Block *B) { return A->Index < B->Index; });
  return all_of(Resident,
                [&](Block *B) { return checkBlockForSpin(Runner, *B); }) &&
         (!Runner.options().IsAlone ||
          check(Runner, Resident, /*CoversGlobal=*/true));
}
