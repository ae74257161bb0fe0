//===-- Scheduler.cpp - Threads for jobs that may never end ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scheduler.h"
#include "llvm/Support/ErrorHandling.h"
#include <pthread.h>

using namespace mygpu::runtime;

// Chosen. A job keeps the foreground for so long, and for that much again for
// each so many overdue ones: long jobs must not get a thread each.
constexpr std::chrono::milliseconds Patience(100);
constexpr unsigned OverduePerStep = 8;
/// One for the foreground, and one to watch it.
constexpr unsigned MaxIdle = 2;

struct Scheduler::Worker {
  Scheduler &Owner;
  bool IsOverdue = false;
};

thread_local Scheduler::Worker *Scheduler::Current = nullptr;

Scheduler::~Scheduler() {
  Lock Held(Mutex);
  IsClosing = true;
  Summoned.notify_all();
  Progressed.wait(Held, [&] { return NumThreads == 0; });
}

void Scheduler::post(Job New, uint64_t Rank) {
  Lock Held(Mutex);
  Ready.emplace(Rank, std::move(New));
  summon();
}

/// Sees to it that some thread will start the next job, now or at the deadline.
void Scheduler::summon() {
  if (Ready.empty() || IsStopped || (Foreground && NumWatching))
    return;
  if (NumIdle)
    return Summoned.notify_one();

  auto Work = [](void *Self) -> void * {
    static_cast<Scheduler *>(Self)->work();
    return nullptr;
  };
  // If the host has no thread to spare, the jobs wait for one that we have.
  if (pthread_t Thread; pthread_create(&Thread, nullptr, Work, this) == 0) {
    pthread_detach(Thread);
    ++NumThreads;
    ++NumIdle;
  } else if (NumThreads == 0) {
    llvm::reportFatalUsageError("the host has no thread for the device");
  }
}

void Scheduler::work() {
  Worker Self = {*this};
  Current = &Self;
  Lock Held(Mutex);
  for (;;) {
    bool HasJob = !Ready.empty() && !IsStopped;
    if (HasJob && (!Foreground || Clock::now() >= Deadline)) {
      runNext(Self, Held);
    } else if (NumIdle > MaxIdle || (IsClosing && !HasJob)) {
      break;
    } else if (HasJob) {
      ++NumWatching;
      Summoned.wait_until(Held, Clock::time_point(Deadline));
      --NumWatching;
    } else {
      Summoned.wait(Held);
    }
  }
  Current = nullptr;
  --NumThreads;
  --NumIdle;
  // It may have been summoned to watch.
  summon();
  Progressed.notify_all();
}

void Scheduler::runNext(Worker &Self, Lock &Held) {
  if (Foreground) {
    Foreground->IsOverdue = true;
    ++NumOverdue;
  }
  Foreground = &Self;
  Deadline = Clock::now() + Patience * (1 + NumOverdue / OverduePerStep);
  Job Next = std::move(Ready.extract(Ready.begin()).mapped());
  ++NumStarted;
  --NumIdle;
  summon();
  Progressed.notify_all();

  Held.unlock();
  Next();
  Next = nullptr;
  Held.lock();

  ++NumIdle;
  NumOverdue -= std::exchange(Self.IsOverdue, false);
  leaveForeground(Self);
}

void Scheduler::leaveForeground(const Worker &Self) {
  if (Foreground != &Self)
    return;
  Foreground = nullptr;
  Progressed.notify_all();
}

void Scheduler::flush() {
  Lock Held(Mutex);
  const uint64_t Last = NumStarted + Ready.size();
  const unsigned OverdueBefore = NumOverdue;
  while (NumStarted - (Foreground != nullptr) < Last &&
         NumOverdue <= OverdueBefore && !IsStopped) {
    if (!Foreground)
      Progressed.wait(Held);
    else if (Clock::now() < Deadline)
      Progressed.wait_until(Held, Clock::time_point(Deadline));
    else
      return;
  }
}

void Scheduler::stop() {
  Lock Held(Mutex);
  IsStopped = true;
}

unsigned Scheduler::numThreads() {
  Lock Held(Mutex);
  return NumThreads;
}

bool Scheduler::isInJob() { return Current; }

void Scheduler::stepAside() {
  if (!Current)
    return;
  Scheduler &Owner = Current->Owner;
  Lock Held(Owner.Mutex);
  Owner.leaveForeground(*Current);
  Owner.summon();
}
