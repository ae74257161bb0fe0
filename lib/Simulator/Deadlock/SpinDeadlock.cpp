//===-- SpinDeadlock.cpp - Loops that wait for what cannot happen ---------===//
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

/// Chosen: a search may take a step for every so many instructions that have
/// run, up to what an unoptimized loop and its callees need.
constexpr uint64_t InstructionsPerStep = 1U << 9;
constexpr uint64_t MostSteps = 1U << 14;
/// Chosen: one more block is examined alone for every so many instructions.
constexpr uint64_t InstructionsPerSuspect = 1U << 21;

namespace {

/// One attempt at a proof.
class SpinSearch {
public:
  SpinSearch(const Executor &Runner, uint64_t NumInstructions,
             bool CoversGlobal)
      : Rehearser(Runner.launch(), Runner.memory(), Silent),
        MaxSteps(std::min(NumInstructions / InstructionsPerStep, MostSteps)),
        Memory{CoversGlobal} {}

  std::optional<Violation> run(ArrayRef<Block *> Blocks);
  /// For after that has found something.
  EndlessWait describe() const;

private:
  bool explore(Block &B);
  void blame(const PathExplorer &Spinner, const Warp &Holder,
             ArrayRef<HeldLanes> Held);

  const RunOptions Silent;
  Executor Rehearser;
  unsigned MaxSteps;
  MemoryForecast Memory;
  std::optional<Violation> Found;
};

} // namespace

/// \p Held are lanes of \p Holder. A loop that holds some explains the most.
void SpinSearch::blame(const PathExplorer &Spinner, const Warp &Holder,
                       ArrayRef<HeldLanes> Held) {
  if (Found && (Found->Held || Held.empty()))
    return;
  Found = Spinner.blameLoop(
      "deadlock: the loop waits for memory that no running thread will change");
  if (Held.empty())
    return;

  const HeldLanes &First = Held.front();
  LaneMask Lanes = 0;
  for (const HeldLanes &Part : Held)
    Lanes |= Part.At == First.At ? Part.Lanes : 0;
  StringRef Where = !First.Waiting ? "on the mask stack"
                    : First.Waiting->For == Waiter::Barrier
                        ? "at the block barrier"
                        : "until the others arrive";
  Found->Held = First.At;
  Found->Cause +=
      formatv(", while the lanes {0} of warp {1} are held {2}",
              Rehearser.launch().formatMask(Lanes), Holder.Index, Where)
          .str();
}

/// Returns false if some lane of \p B may get away.
bool SpinSearch::explore(Block &B) {
  auto Stopped = find_if(
      B.Warps, [](const Warp &W) { return !W.canRun() && W.Lanes.live(); });
  for (Warp &W : B.Warps) {
    if (!W.canRun())
      continue;
    PathExplorer Paths(Rehearser, W, Memory);
    if (!Paths.proveEndless(MaxSteps))
      return false;
    if (!Paths.hasPolled())
      continue;
    if (Paths.held().empty() && Stopped != B.Warps.end())
      blame(Paths, *Stopped, findHeldLanes(*Stopped));
    else
      blame(Paths, W, Paths.held());
  }
  return true;
}

std::optional<Violation> SpinSearch::run(ArrayRef<Block *> Blocks) {
  for (unsigned Round = 0; Round != MaxRounds; ++Round) {
    size_t NumChanging = Memory.Changing.size();
    Found.reset();
    if (!all_of(Blocks, [&](Block *B) { return explore(*B); }))
      break;
    if (Memory.Changing.size() == NumChanging)
      return Found;
  }
  return std::nullopt;
}

EndlessWait SpinSearch::describe() const {
  EndlessWait Wait;
  Wait.ChangesMemory = is_contained(make_first_range(Memory.Changing), nullptr);
  for (uint64_t Address : Memory.Touched)
    if (const uint8_t *Byte = Rehearser.memory().hostByteAt(Address))
      Wait.HostBytes.push_back(Byte);
  return Wait;
}

/// Returns false after a fault.
static bool check(Executor &Runner, ArrayRef<Block *> Blocks,
                  uint64_t NumInstructions, bool CoversGlobal) {
  std::optional<Violation> Found =
      SpinSearch(Runner, NumInstructions, CoversGlobal).run(Blocks);
  if (Found)
    Runner.raise(*Found);
  return !Found;
}

bool sim::checkBlockForSpin(Executor &Runner, Block &Suspect,
                            uint64_t NumInstructions) {
  return check(Runner, &Suspect, NumInstructions, /*CoversGlobal=*/false);
}

bool sim::checkLaunchForSpin(Executor &Runner, SmallVector<Block *> Resident,
                             uint64_t NumInstructions, unsigned NumHelpers) {
  // A block that is stuck becomes the oldest. Every mode blames the same one.
  auto Age = [](const Block *B) {
    return std::tie(B->Index[2], B->Index[1], B->Index[0]);
  };
  sort(Resident, [&](Block *A, Block *B) { return Age(A) < Age(B); });
  for (Block *B : ArrayRef(Resident).take_front(1 + NumInstructions /
                                                        InstructionsPerSuspect))
    if (!checkBlockForSpin(Runner, *B, NumInstructions))
      return false;

  auto Examine = [&]() -> std::optional<EndlessWait> {
    SpinSearch Search(Runner, NumInstructions, /*CoversGlobal=*/true);
    if (!Search.run(Resident))
      return std::nullopt;
    return Search.describe();
  };
  // Only a proof that follows the answer has seen the last write of others.
  const auto &IsAlone = Runner.options().IsAlone;
  return !IsAlone || !IsAlone({NumHelpers, Examine}) ||
         check(Runner, Resident, NumInstructions, /*CoversGlobal=*/true);
}
