//===-- ShuffledMode.cpp - Run warps in a seeded random order -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Deadlock/SpinDeadlock.h"
#include "Modes.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

Error sim::runShuffled(Executor &Runner) {
  const Launch &Setup = Runner.launch();
  Shuffler &Random = *Runner.shuffler();
  std::vector<std::unique_ptr<Block>> Resident(
      std::min(Setup.NumBlocks, Setup.maxResidentBlocks()));
  uint64_t NumStarted = 0;
  for (std::unique_ptr<Block> &B : Resident) {
    B = std::make_unique<Block>();
    B->start(Setup, NumStarted++);
  }

  DeadlockTimer Timer;
  while (!Resident.empty()) {
    if (Timer.isDue(Runner.numInstructions()) &&
        !checkLaunchForSpin(Runner,
                            SmallVector<Block *>(make_pointer_range(
                                make_pointee_range(Resident))),
                            Runner.numInstructions()))
      return Runner.takeFault();
    size_t Chosen = Random.below(Resident.size());
    Block &B = *Resident[Chosen];
    Warp &W = B.Warps[Random.below(B.Warps.size())];
    if (!Runner.run(W, 1 + Random.below(LongestShuffledTurn)))
      return Runner.takeFault();
    Runner.reportProgress(NumStarted - Resident.size());
    if (!B.hasFinished())
      continue;
    if (NumStarted != Setup.NumBlocks)
      B.start(Setup, NumStarted++);
    else
      Resident.erase(Resident.begin() + Chosen);
  }
  return Error::success();
}
