//===-- Deadlock.cpp - Know that nothing can end a kernel's wait ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The simulator can prove that a kernel spins for as long as nothing else
/// writes memory. We promise that only at a standstill: every job is a paused
/// launch, and every other thread is an idle worker or sleeps on an event.
/// Nothing but a paused launch can end a standstill, so what is proved during
/// one stays true.
///
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "Outsiders.h"
#include "llvm/ADT/ScopeExit.h"
#include <thread>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

/// Chosen: how soon a paused launch notices that it can go on.
constexpr std::chrono::milliseconds PauseStep(1);

void GPU::sleepUntil(const Event &Awaited) {
  if (Awaited.hasFinished())
    return Awaited.wait();
  // It may be the application's function that waits, which still counts as a
  // job.
  if (Scheduler::isInJob()) {
    Scheduler::stepAside();
    return Awaited.wait();
  }
  std::unique_lock Lock(SleepMutex);
  Sleepers.push_back(&Awaited);
  Lock.unlock();
  Awaited.wait();
  Lock.lock();
  Sleepers.erase(find(Sleepers, &Awaited));
}

bool GPU::hasSleeper() {
  std::scoped_lock Lock(SleepMutex);
  return !Sleepers.empty();
}

bool GPU::isAtStandstill() {
  std::scoped_lock Lock(SleepMutex);
  // The order matters. Workers start only for a job, so unless one is seen
  // afterwards, all that we count were there when the system counted.
  const uint64_t EndedBefore = NumEndedJobs;
  const std::optional<unsigned> NumThreads = countThreads();
  size_t NumKnown =
      Sleepers.size() + HostJobs.numThreads() + DeviceJobs.numThreads();
  for (const PausedLaunch *Launch : Paused)
    NumKnown += Launch->NumHelpers;
  return NumThreads == NumKnown && NumJobs == Paused.size() &&
         NumEndedJobs == EndedBefore &&
         none_of(Sleepers, std::mem_fn(&Event::hasFinished));
}

/// Each proof supposes that the other launches change nothing.
bool GPU::areAllHopeless() const {
  return all_of(Paused, [&](const PausedLaunch *Launch) {
    std::optional<EndlessWait> Wait = Launch->Examine();
    return Wait && (Paused.size() == 1 || !Wait->ChangesMemory) &&
           !isOpenToOutsiders(Wait->HostBytes);
  });
}

bool GPU::isAlone(const PausedLaunch &Asker) {
  std::unique_lock Lock(PauseMutex);
  Paused.push_back(&Asker);
  scope_exit Resume([&] { erase(Paused, &Asker); });
  while (hasSleeper()) {
    if (Paused.size() == NumLaunches)
      return isAtStandstill() && areAllHopeless();
    // Launches ask at different times. One that would only spin loses nothing
    // by staying for the others.
    std::optional<EndlessWait> Wait = Asker.Examine();
    if (!Wait || Wait->ChangesMemory)
      return false;
    Lock.unlock();
    std::this_thread::sleep_for(PauseStep);
    Lock.lock();
  }
  return false;
}
