//===-- FunctionalMode.cpp - Runs a launch without timing it ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A block usually runs to its end alone, which keeps its state in the host's
/// caches. But it may be spinning on a flag that a later block sets. So turns
/// are bounded, and a block that outlasts its turn lets in another, up to as
/// many as the machine would hold.
///
//===----------------------------------------------------------------------===//

#include "Modes.h"
#include <deque>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// In instructions. Correct programs give the same results with any values.
constexpr unsigned WarpTurn = 1U << 10;
constexpr unsigned BlockTurn = 1U << 18;
constexpr unsigned LongestShuffledTurn = 16;

static uint64_t maxResidentBlocks(const Launch &Setup) {
  return uint64_t(Setup.BlocksPerSM) * Setup.Machine.Multiprocessors;
}

/// Returns false after a fault.
static bool runWarp(Executor &Runner, Warp &W, unsigned Turn) {
  for (; Turn && W.canRun(); --Turn)
    if (!Runner.step(W, Runner.numInstructions()))
      return false;
  return true;
}

static bool runBlock(Executor &Runner, Block &B) {
  uint64_t End = Runner.numInstructions() + BlockTurn;
  while (!B.hasFinished() && Runner.numInstructions() < End)
    for (Warp &W : B.Warps)
      if (!runWarp(Runner, W, WarpTurn))
        return false;
  return true;
}

static bool runInOrder(Executor &Runner) {
  const Launch &Setup = Runner.launch();
  std::deque<std::unique_ptr<Block>> Resident;
  std::unique_ptr<Block> Spare;
  uint64_t NumStarted = 0;
  while (NumStarted != Setup.NumBlocks || !Resident.empty()) {
    if (NumStarted != Setup.NumBlocks &&
        Resident.size() < maxResidentBlocks(Setup)) {
      Resident.push_front(Spare ? std::move(Spare) : std::make_unique<Block>());
      Resident.front()->start(Setup, NumStarted++);
    }

    std::unique_ptr<Block> B = std::move(Resident.front());
    Resident.pop_front();
    if (!runBlock(Runner, *B))
      return false;
    if (B->hasFinished())
      Spare = std::move(B);
    else
      Resident.push_back(std::move(B));
  }
  return true;
}

static bool runShuffled(Executor &Runner, Shuffler &Random) {
  const Launch &Setup = Runner.launch();
  std::vector<std::unique_ptr<Block>> Resident(
      std::min(Setup.NumBlocks, maxResidentBlocks(Setup)));
  uint64_t NumStarted = 0;
  for (std::unique_ptr<Block> &B : Resident) {
    B = std::make_unique<Block>();
    B->start(Setup, NumStarted++);
  }

  while (!Resident.empty()) {
    size_t Chosen = Random.below(Resident.size());
    Block &B = *Resident[Chosen];
    Warp &W = B.Warps[Random.below(B.Warps.size())];
    if (!runWarp(Runner, W, 1 + Random.below(LongestShuffledTurn)))
      return false;
    if (!B.hasFinished())
      continue;
    if (NumStarted != Setup.NumBlocks)
      B.start(Setup, NumStarted++);
    else
      Resident.erase(Resident.begin() + Chosen);
  }
  return true;
}

Error sim::runFunctional(Executor &Runner) {
  Shuffler *Random = Runner.shuffler();
  if (Random ? runShuffled(Runner, *Random) : runInOrder(Runner))
    return Error::success();
  return Runner.takeFault();
}
