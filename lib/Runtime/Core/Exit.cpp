//===-- Exit.cpp - Waits, and their end when the process exits ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A kernel that nothing waits for should still print, or report its fault. But
/// it may never end, and the process must. So an exiting thread that only
/// cleans up waits for a while, and then stops the device. One that asks for a
/// result gets it, unless the kernel seems to wait for what will never come.
///
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "Process.h"
#include <thread>

using namespace llvm;
using namespace mygpu::runtime;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// Chosen: the time that any work gets, and that of work which may print.
constexpr auto ShortGrace = 1s, LongGrace = 10s;

/// Returns false if \p Limit passes first.
static bool pollFor(Clock::duration Limit, function_ref<bool()> IsDone) {
  for (auto End = Clock::now() + Limit; !IsDone();) {
    if (Clock::now() >= End)
      return false;
    std::this_thread::sleep_for(100us);
  }
  return true;
}

bool GPU::awaitAtExit(function_ref<bool()> IsDone, Purpose Why) {
  Scheduler::stepAside();
  for (auto Start = Clock::now();;) {
    uint64_t WaitsBefore = NumWaits;
    if (pollFor(250ms, IsDone))
      return true;
    auto Waited = Clock::now() - Start;
    bool IsPolling = NumWaits != WaitsBefore;
    if (Why == Purpose::Result) {
      if (IsPolling && Waited >= LongGrace) {
        warn("giving up on a kernel that polls memory, because the program has "
             "ended");
        return false;
      }
    } else if (Waited >= (KernelPrinter.isInUse() && !IsPolling ? LongGrace
                                                                : ShortGrace)) {
      return false;
    }
  }
}

bool GPU::wait(ArrayRef<EventRef> Events, Purpose Why) {
  if (isCutOffByFork(/*Quiet=*/true) || (IsAbandoned && isExiting()))
    return false;
  if (isExiting()) {
    ArrayRef<EventRef> Left = Events;
    auto HaveFinished = [&] {
      Left = Left.drop_while([](auto &Next) { return Next->hasFinished(); });
      return Left.empty();
    };
    if (!awaitAtExit(HaveFinished, Why)) {
      abandon();
      return false;
    }
  }
  for (const EventRef &Awaited : Events)
    sleepUntil(*Awaited);
  return true;
}

bool GPU::linger() {
  if (isCutOffByFork(/*Quiet=*/true))
    return true;
  // The application's function may be what calls exit().
  auto IsIdle = [&] { return NumJobs == unsigned(Scheduler::isInJob()); };
  if (IsIdle() ||
      (StuckAt != NumEndedJobs && awaitAtExit(IsIdle, Purpose::Cleanup)))
    return true;
  StuckAt = NumEndedJobs.load();
  return false;
}

void GPU::close() {
  if (!IsAbandoned && !linger())
    abandon();
}

void GPU::abandon() {
  if (KernelPrinter.isInUse())
    warn("stopping a kernel that may print, because the program has ended");
  IsAbandoned = true;
  DeviceJobs.stop();
  HostJobs.stop();
  Device->setHalted(true);
  // Each prints what it has so far.
  pollFor(LongGrace, [&] { return NumLaunches == 0; });
}
