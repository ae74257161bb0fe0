//===-- FunctionalMode.cpp - Run blocks as fast as the host can -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A block usually runs to its end alone, which keeps its state in the host's
/// caches. But it may be spinning on a flag that a later block sets. So turns
/// are bounded, and go round as many places as the machine has for blocks.
///
/// That order of turns defines the result, whatever the number of host threads.
/// A thread may begin a turn while earlier ones are running, but waits for them
/// before it does anything that shows the order: a global atomic, a volatile
/// access or a read of the clock. Turns are committed in order, so the first
/// fault is the same one too.
///
//===----------------------------------------------------------------------===//

#include "Deadlock/SpinDeadlock.h"
#include "Modes.h"
#include "llvm/Support/Threading.h"
#include <condition_variable>
#include <deque>
#include <mutex>
#include <pthread.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

// Chosen, in instructions: what repays the start of the helper threads, a
// thread's share of the lock, and a sleep until earlier turns are over.
constexpr unsigned WorthThreads = 1U << 14;
constexpr unsigned WorthLock = 1U << 5;
constexpr unsigned WorthSleep = 1U << 10;
/// A helper leaves after this many sleeps in a row that were not repaid.
constexpr unsigned Patience = 8;

namespace {

struct Turn {
  /// Null if the turn is to start a block, or has finished one.
  std::unique_ptr<Block> State;
  uint64_t NewBlock = 0;
  uint64_t NumInstructions = 0;
  bool IsOver = false;
  std::unique_ptr<KernelFault> Fault;
};

/// What one host thread keeps.
struct Worker {
  Executor &Runner;
  std::unique_ptr<Block> Spare;
  unsigned NumWastedSleeps = 0;
};

class FunctionalRun {
public:
  FunctionalRun(Executor &Main, GlobalMemory &Memory, const RunOptions &Options)
      : Main(Main), Setup(Main.launch()), Memory(Memory), Options(Options),
        BlockTurn(getBlockTurn(Setup)),
        NumUnusedPlaces(std::min(Setup.NumBlocks, Setup.maxResidentBlocks())),
        MayStartHelpers(Options.HostThreads != 1 && !Main.isObserved() &&
                        Setup.NumBlocks > 1) {}

  Error run();

private:
  using Lock = std::unique_lock<std::mutex>;

  void work(Executor &Runner);
  Turn *takeTurn(Executor &Runner, Lock &Held);
  void checkForSpin(Executor &Runner);
  void play(Worker &Self, Turn &Mine, Lock &Held);
  bool awaitEarlierTurns(const Turn &Mine, Lock &Held);
  void commitTurns();
  void startHelpers();

  bool hasFailed() const { return !Playing.empty() && Playing.front().IsOver; }

  Executor &Main;
  const Launch &Setup;
  GlobalMemory &Memory;
  const RunOptions &Options;
  const unsigned BlockTurn;

  std::mutex Mutex;
  std::condition_variable Committed;
  /// The machine's places for blocks: those not yet used, those that wait for a
  /// turn, which may be empty, and those whose turn is not yet committed.
  uint64_t NumUnusedPlaces;
  std::deque<std::unique_ptr<Block>> Waiting;
  std::deque<Turn> Playing;
  uint64_t NumStarted = 0;
  /// These count committed turns only.
  uint64_t NumFinished = 0;
  uint64_t NumInstructions = 0;
  /// A look for a deadlock holds back new turns. It is timed by the turns that
  /// blocks have resumed, which are the same on any number of threads.
  DeadlockTimer Timer;
  uint64_t NumResumed = 0;
  bool IsCheckDue = false;
  /// The helpers that have not left. It stays as it is during a look.
  std::atomic<unsigned> NumHelping = 0;

  /// Only the calling thread touches these.
  bool MayStartHelpers;
  SmallVector<pthread_t, 0> Helpers;
};

} // namespace

/// Returns null when there are no more.
Turn *FunctionalRun::takeTurn(Executor &Runner, Lock &Held) {
  for (;;) {
    Committed.wait(Held, [&] {
      return NumUnusedPlaces || (!Waiting.empty() && !IsCheckDue) ||
             Playing.empty() || hasFailed();
    });
    if (Playing.empty() && std::exchange(IsCheckDue, false))
      checkForSpin(Runner);
    if (hasFailed() || NumFinished == Setup.NumBlocks)
      return nullptr;

    std::unique_ptr<Block> State;
    if (NumUnusedPlaces) {
      --NumUnusedPlaces;
    } else {
      State = std::move(Waiting.front());
      Waiting.pop_front();
    }
    if (State) {
      IsCheckDue = Options.IsAlone && Timer.isDue(++NumResumed * BlockTurn);
      return &Playing.emplace_back(Turn{std::move(State)});
    }
    if (NumStarted != Setup.NumBlocks)
      return &Playing.emplace_back(Turn{nullptr, NumStarted++});
  }
}

/// Looks at all the blocks together, while none has a turn.
void FunctionalRun::checkForSpin(Executor &Runner) {
  SmallVector<Block *> Resident;
  for (const std::unique_ptr<Block> &Place : Waiting) {
    if (Place)
      Resident.push_back(Place.get());
    else if (NumStarted != Setup.NumBlocks)
      return;
  }
  if (checkLaunchForSpin(Runner, Resident, NumInstructions, NumHelping))
    return;
  Turn &Failed = Playing.emplace_back();
  Failed.IsOver = true;
  Failed.Fault = Runner.releaseFault();
  Committed.notify_all();
}

/// Returns false if one of them faulted.
bool FunctionalRun::awaitEarlierTurns(const Turn &Mine, Lock &Held) {
  Committed.wait(Held,
                 [&] { return &Playing.front() == &Mine || hasFailed(); });
  return !hasFailed();
}

/// Leaves a turn that faulted at the front, for good.
void FunctionalRun::commitTurns() {
  for (; !Playing.empty() && Playing.front().IsOver && !Playing.front().Fault;
       Playing.pop_front()) {
    Turn &Oldest = Playing.front();
    NumInstructions += Oldest.NumInstructions;
    NumFinished += !Oldest.State;
    Waiting.push_back(std::move(Oldest.State));
  }
  Committed.notify_all();
}

void FunctionalRun::play(Worker &Self, Turn &Mine, Lock &Held) {
  // Only an exact count finds the instruction that passes the limit.
  uint64_t LongestTurn = BlockTurn + Setup.WarpsPerBlock * WarpTurn;
  if (Options.InstructionLimit &&
      NumInstructions + Playing.size() * LongestTurn >=
          Options.InstructionLimit &&
      !awaitEarlierTurns(Mine, Held))
    return;

  Executor &Runner = Self.Runner;
  uint64_t Start = NumInstructions;
  Runner.skip(Start - Runner.numInstructions());
  auto Done = [&] { return Runner.numInstructions() - Start; };
  auto CatchUp = [&] {
    Lock Waiter(Mutex);
    Self.NumWastedSleeps = Done() < WorthSleep ? Self.NumWastedSleeps + 1 : 0;
    bool MayGoOn = awaitEarlierTurns(Mine, Waiter);
    Runner.skip(NumInstructions - std::exchange(Start, NumInstructions));
    return MayGoOn;
  };
  if (&Mine != &Playing.front())
    Runner.runAhead(CatchUp);
  Held.unlock();

  if (!Mine.State) {
    Mine.State = Self.Spare ? std::move(Self.Spare) : std::make_unique<Block>();
    Mine.State->start(Setup, Mine.NewBlock);
  }
  auto RunWarp = [&](Warp &W) { return Runner.run(W, WarpTurn); };
  while (!Mine.Fault && !Mine.State->hasFinished() && Done() < BlockTurn) {
    if (!all_of(Mine.State->Warps, RunWarp))
      Mine.Fault = Runner.releaseFault();
    else if (&Runner == &Main && MayStartHelpers &&
             Main.numInstructions() >= WorthThreads)
      startHelpers();
  }
  Runner.runAhead(nullptr);
  uint64_t NumTurns = ++Mine.State->NumTurns;
  if (Mine.State->hasFinished())
    Self.Spare = std::move(Mine.State);
  else if (!Mine.Fault && isPowerOf2_64(NumTurns) &&
           !checkBlockForSpin(Runner, *Mine.State, NumTurns * BlockTurn))
    Mine.Fault = Runner.releaseFault();
  Mine.NumInstructions = Done();

  Held.lock();
  Mine.IsOver = true;
  commitTurns();
}

void FunctionalRun::work(Executor &Runner) {
  Worker Self = {Runner};
  Lock Held(Mutex);
  while (Turn *Mine = takeTurn(Runner, Held)) {
    play(Self, *Mine, Held);
    if (&Runner != &Main) {
      if (Self.NumWastedSleeps >= Patience)
        break;
    } else if (Options.OnProgress) {
      uint64_t Finished = NumFinished;
      Held.unlock();
      Main.reportProgress(Finished);
      Held.lock();
    }
  }
  NumHelping -= &Runner != &Main;
}

void FunctionalRun::startHelpers() {
  MayStartHelpers = false;
  uint64_t NumThreads = std::min<uint64_t>(
      {hardware_concurrency(Options.HostThreads).compute_thread_count(),
       Setup.NumBlocks - NumFinished, Setup.maxResidentBlocks(),
       Main.numInstructions() / NumStarted / WorthLock});

  auto Help = [](void *Run) -> void * {
    auto &Self = *static_cast<FunctionalRun *>(Run);
    // Only the launching thread calls back.
    RunOptions Silent = Self.Options;
    Silent.OnWait = nullptr;
    Executor Runner(Self.Setup, Self.Memory, Silent);
    Self.work(Runner);
    return nullptr;
  };
  // Unlike std::thread, this survives a host that has no thread to spare.
  for (pthread_t Thread; Helpers.size() + 1 < NumThreads &&
                         pthread_create(&Thread, nullptr, Help, this) == 0;
       ++NumHelping)
    Helpers.push_back(Thread);
}

Error FunctionalRun::run() {
  work(Main);
  for (pthread_t Thread : Helpers)
    pthread_join(Thread, nullptr);
  if (hasFailed())
    return Error(std::move(Playing.front().Fault));
  Main.skip(NumInstructions - Main.numInstructions());
  return Error::success();
}

Error sim::runFunctional(Executor &Runner, GlobalMemory &Memory,
                         const RunOptions &Options) {
  return FunctionalRun(Runner, Memory, Options).run();
}
