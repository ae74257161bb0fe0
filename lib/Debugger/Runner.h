//===-- Runner.h - Run a launch until there is a reason to stop -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DEBUGGER_RUNNER_H
#define MYGPU_LIB_DEBUGGER_RUNNER_H

#include "Breakpoint.h"
#include <atomic>

namespace mygpu::debug {

struct Stop {
  enum KindType : uint8_t {
    Arrived,
    Broke,
    Interrupted,
    Exited,
    Faulted,
    Ended
  };

  KindType Kind;
  ThreadId Thread;
  /// The innermost frames that are inlined calls about to begin.
  unsigned NumHidden = 0;
  /// Lines that say which breakpoints stopped it, and their commands.
  std::string Reasons;
  std::vector<std::string> Commands;
};

class Runner {
public:
  Runner(Debuggee &Program, BreakpointTable &Breakpoints,
         std::atomic<bool> &IsInterrupted);

  /// Runs all threads. \p Focus is preferred among lanes that stop together.
  Stop resume(ThreadId Focus);

  /// These run one live thread with its warp, and other warps only as far as it
  /// needs them. The last of \p From is the frame to step in, or out of.
  Stop stepInstruction(ThreadId Thread, bool EntersCalls = true);
  Stop stepLine(const Stack &From, bool EntersCalls);
  Stop finish(const Stack &From);

  /// Takes the value that a change will be judged from.
  llvm::Error arm(Breakpoint &Watchpoint);
  bool hasStarted() const { return HasStarted; }

private:
  /// Gives the number of frames to show, if the thread has arrived.
  using Goal = llvm::function_ref<std::optional<unsigned>(const Stack &)>;

  Stop runThread(ThreadId Thread, Goal HasArrived);
  std::optional<WarpId> chooseWarp(ThreadId Thread, uint64_t NumSteps);
  std::optional<Stop> step(WarpId Warp, ThreadId Focus);
  Stop end(ThreadId Focus) const;
  bool holds(const Breakpoint &Point, const Frame &In, Stop &Result);
  bool count(unsigned Number, Breakpoint &Point, Stop &Result);
  std::optional<Stop> checkBreakpoints(WarpId Warp, uint64_t Lanes,
                                       ThreadId Focus);
  std::optional<Stop> checkWatchpoints(uint64_t Offset, ThreadId Focus);
  bool isOutOfScope(const Breakpoint &Watchpoint) const;
  void checkWatchpoint(unsigned Number, Breakpoint &Point, uint64_t Offset,
                       Stop &Result);

  Debuggee &Program;
  SteppedLaunch &Launch;
  BreakpointTable &Breakpoints;
  std::atomic<bool> &IsInterrupted;
  bool HasStarted = false;
  /// The warps that have not moved since they stopped.
  std::set<WarpId> Stopped;
};

/// As in "lanes 0-3,7", for a \p Noun of "lane". \p Numbers must rise.
std::string formatRanges(llvm::StringRef Noun,
                         llvm::ArrayRef<unsigned> Numbers);

} // namespace mygpu::debug

#endif // MYGPU_LIB_DEBUGGER_RUNNER_H
