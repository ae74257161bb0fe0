//===-- Scheduler.h - Threads for jobs that may never end -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Jobs run one at a time, in the foreground, which is cheap and keeps their
/// order. But a job may be waiting for a later one. So one that says it waits,
/// or that takes too long, goes on in the background, and another thread starts
/// the next.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_SCHEDULER_H
#define MYGPU_LIB_RUNTIME_CORE_SCHEDULER_H

#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>

namespace mygpu::runtime {

/// Any thread may call any method. It has no thread until it has a job.
class Scheduler {
public:
  using Job = llvm::unique_function<void()>;

  /// Runs the jobs that were posted.
  ~Scheduler();

  /// Of the jobs that have not started, the lowest \p Rank goes first, and then
  /// the earliest.
  void post(Job New, uint64_t Rank = 0);

  /// Waits until each job so far has left the foreground, or one has taken too
  /// long. All must have one rank.
  void flush();
  /// No job starts after this.
  void stop();
  /// Each of these threads exists, though others may not have gone yet.
  unsigned numThreads();

  /// Whether the calling thread belongs to some scheduler.
  static bool isInJob();
  /// Sends that thread's job to the background, if it has one.
  static void stepAside();

private:
  using Clock = std::chrono::steady_clock;
  using Lock = std::unique_lock<std::mutex>;
  struct Worker;

  void work();
  void runNext(Worker &Self, Lock &Held);
  void leaveForeground(const Worker &Self);
  void summon();

  static thread_local Worker *Current;

  std::mutex Mutex;
  /// For the workers, and for those who wait on them.
  std::condition_variable Summoned, Progressed;
  std::multimap<uint64_t, Job> Ready;
  Worker *Foreground = nullptr;
  Clock::time_point Deadline;
  uint64_t NumStarted = 0;
  /// Threads without a job are idle. Those that await the deadline also watch.
  unsigned NumThreads = 0, NumIdle = 0, NumWatching = 0;
  /// The jobs that are in the background for having taken too long.
  unsigned NumOverdue = 0;
  bool IsClosing = false, IsStopped = false;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_SCHEDULER_H
