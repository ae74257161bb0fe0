//===-- Runner.cpp - Run a launch until there is a reason to stop ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Runner.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Simulator/Lanes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::debug;
using ThreadState = SteppedLaunch::ThreadState;

/// Chosen: a step that takes more instructions may be waiting for another warp.
constexpr uint64_t Patience = 1U << 18;
constexpr uint64_t MaxWatchedBytes = 1U << 20;

std::string debug::formatRanges(StringRef Noun, ArrayRef<unsigned> Numbers) {
  SmallVector<std::string> Parts;
  for (size_t First = 0, Last = 0; First != Numbers.size(); First = ++Last) {
    while (Last + 1 != Numbers.size() && Numbers[Last + 1] == Numbers[Last] + 1)
      ++Last;
    Parts.push_back(utostr(Numbers[First]) +
                    (Last == First ? "" : "-" + utostr(Numbers[Last])));
  }
  return (Noun + (Numbers.size() == 1 ? " " : "s ") + join(Parts, ",")).str();
}

static bool isIn(const Breakpoint &Watchpoint, uint32_t Window) {
  return Hi_32(*Watchpoint.Watched.Address) == Window;
}

Runner::Runner(Debuggee &Program, BreakpointTable &Breakpoints,
               std::atomic<bool> &IsInterrupted)
    : Program(Program), Launch(Program.Launch), Breakpoints(Breakpoints),
      IsInterrupted(IsInterrupted) {
  // Of an earlier run's watchpoints, only those on global memory mean anything.
  for (auto &[Number, Point] : make_early_inc_range(Breakpoints))
    if (Point.Kind != Breakpoint::Code &&
        (isIn(Point, MyGPU::SharedWindow) ||
         isIn(Point, MyGPU::PrivateWindow) || errorToBool(arm(Point))))
      Breakpoints.erase(unsigned(Number));
}

//===----------------------------------------------------------------------===//
// Breakpoints
//===----------------------------------------------------------------------===//

/// As in gdb, a condition that cannot be judged holds.
bool Runner::holds(const Breakpoint &Point, const Frame &In, Stop &Result) {
  if (!Point.Condition)
    return true;
  Expected<bool> IsTrue = Evaluator(Program, In).isTrue(*Point.Condition);
  if (IsTrue)
    return *IsTrue;
  std::string Problem = "Cannot test '" + Point.ConditionText +
                        "': " + toString(IsTrue.takeError()) + "\n";
  if (!StringRef(Result.Reasons).contains(Problem))
    Result.Reasons += Problem;
  return true;
}

/// Returns true if this hit stops the launch.
bool Runner::count(unsigned Number, Breakpoint &Point, Stop &Result) {
  ++Point.NumHits;
  if (Point.NumToIgnore) {
    --Point.NumToIgnore;
    return false;
  }
  Result.Kind = Stop::Broke;
  append_range(Result.Commands, Point.Commands);
  Result.Reasons += formatv(
      "{0} {1}", Point.Kind == Breakpoint::Code ? "Breakpoint" : "Watchpoint",
      Number);
  return true;
}

std::optional<Stop> Runner::checkBreakpoints(WarpId Warp, uint64_t Lanes,
                                             ThreadId Focus) {
  const SteppedLaunch::Turn Next = Launch.turnOf(Warp);
  Stop Result = {Stop::Arrived};
  for (auto &[Number, Point] : make_early_inc_range(Breakpoints)) {
    unsigned NumFrames = Point.IsEnabled ? Point.Sites.lookup(Next.Offset) : 0;
    if (!NumFrames)
      continue;
    unsigned NumHidden =
        Program.Source.at(Next.Offset).Frames.size() - NumFrames;
    SmallVector<unsigned> Hit;
    for (unsigned Lane : sim::LanesOf(Lanes & Next.Active))
      if (!Point.Condition ||
          holds(Point, Program.stackOf({Warp, Lane}).rbegin()[NumHidden],
                Result))
        Hit.push_back(Lane);
    bool IsFirst = Result.Kind != Stop::Broke;
    if (Hit.empty() || !count(Number, Point, Result))
      continue;
    bool HasFocus = Focus.Warp == Warp && is_contained(Hit, Focus.Lane);
    ThreadId Thread = HasFocus ? Focus : ThreadId{Warp, Hit.front()};
    if (IsFirst) {
      Result.Thread = Thread;
      Result.NumHidden = NumHidden;
    }
    Result.Reasons +=
        formatv(", {0}, {1} of warp {2}\n", Program.describe(Thread),
                formatRanges("lane", Hit), Warp.Index);
    if (Point.IsTemporary)
      Breakpoints.erase(unsigned(Number));
  }
  if (Result.Kind != Stop::Broke)
    return std::nullopt;
  Stopped.insert(Warp);
  return Result;
}

//===----------------------------------------------------------------------===//
// Watchpoints
//===----------------------------------------------------------------------===//

Error Runner::arm(Breakpoint &Watchpoint) {
  const Value &Watched = Watchpoint.Watched;
  if (!Watched.Address)
    return createStringError("'" + Watchpoint.Subject +
                             "' is not in memory, so it cannot be watched");
  if (Watched.Of->Size == 0 || Watched.Of->Size > MaxWatchedBytes)
    return createStringError(formatv("can watch from 1 to {0} bytes, not {1}",
                                     MaxWatchedBytes, Watched.Of->Size));
  Watchpoint.OldBytes.resize(Watched.Of->Size);
  if (!Launch.read(Watchpoint.Owner, *Watched.Address, Watchpoint.OldBytes))
    return createStringError(
        formatv("cannot access memory at address {0:x}", *Watched.Address));
  return Error::success();
}

bool Runner::isOutOfScope(const Breakpoint &Watchpoint) const {
  if (!isIn(Watchpoint, MyGPU::PrivateWindow))
    return false;
  ThreadState Owner = Launch.stateOf(Watchpoint.Owner);
  return !Owner.isLive() || Owner.Depth < Watchpoint.OwnerDepth;
}

void Runner::checkWatchpoint(unsigned Number, Breakpoint &Point,
                             uint64_t Offset, Stop &Result) {
  const uint64_t Start = *Point.Watched.Address, Size = Point.OldBytes.size();
  std::vector<SteppedLaunch::Access> Accesses = Launch.lastAccesses();
  erase_if(Accesses, [&](const SteppedLaunch::Access &Each) {
    return Each.Address >= Start + Size || Each.Address + Each.Size <= Start ||
           (isIn(Point, MyGPU::PrivateWindow) &&
            !(Each.Thread == Point.Owner)) ||
           (isIn(Point, MyGPU::SharedWindow) &&
            Each.Thread.Warp.Block != Point.Owner.Warp.Block);
  });
  if (Accesses.empty())
    return;
  const std::vector<uint8_t> Old = Point.OldBytes;
  Launch.read(Point.Owner, Start, Point.OldBytes);
  // Of several stores to one address, the last lane's stays.
  const SteppedLaunch::Access &Cause = Accesses.back();
  bool HasChanged = Old != Point.OldBytes;
  if (!Point.IsEnabled || (Point.Kind == Breakpoint::Change && !HasChanged) ||
      (Point.Kind == Breakpoint::Read && !Cause.Reads))
    return;
  Stack Frames = Program.stackOf(Cause.Thread);
  if (!holds(Point, Frames.empty() ? Frame{Cause.Thread} : Frames.back(),
             Result) ||
      !count(Number, Point, Result))
    return;

  Result.Thread = Cause.Thread;
  Result.Reasons +=
      formatv(", {0}: {1} was {2} at {3}\n", Program.describe(Cause.Thread),
              Point.Subject, Cause.Writes ? "written" : "read",
              Program.Source.describeLine(Offset));
  auto Show = [&](StringRef Label, ArrayRef<uint8_t> Bytes) {
    Value Then = {Point.Watched.Of};
    append_range(Then.Bytes, Bytes);
    Result.Reasons += formatv("{0} = {1}\n", Label,
                              ValueReader(Program, Point.Owner).format(Then));
  };
  if (HasChanged)
    Show("Old value", Old);
  Show(HasChanged ? "New value" : "Value", Point.OldBytes);
}

std::optional<Stop> Runner::checkWatchpoints(uint64_t Offset, ThreadId Focus) {
  Stop Result = {Stop::Arrived, Focus};
  for (auto &[Number, Point] : make_early_inc_range(Breakpoints)) {
    if (Point.Kind == Breakpoint::Code)
      continue;
    if (!isOutOfScope(Point)) {
      checkWatchpoint(Number, Point, Offset, Result);
      continue;
    }
    Result.Kind = Stop::Broke;
    Result.Thread = Point.Owner;
    Result.Reasons += formatv(
        "Watchpoint {0} is deleted, because its function has ended\n", Number);
    Breakpoints.erase(unsigned(Number));
  }
  return Result.Kind == Stop::Broke ? std::optional(Result) : std::nullopt;
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

Stop Runner::end(ThreadId Focus) const {
  const KernelFault *Fault = Launch.fault();
  if (!Fault)
    return {Stop::Ended, Focus};
  uint64_t Block = flatten(Fault->Block, Program.Config.Grid);
  return {Stop::Faulted, {{Block, Fault->Warp}, Fault->Lane}};
}

std::optional<Stop> Runner::step(WarpId Warp, ThreadId Focus) {
  const SteppedLaunch::Turn Taken = Launch.turnOf(Warp);
  if (IsInterrupted && IsInterrupted.exchange(false))
    return Stop{Stop::Interrupted, {Warp, sim::firstLane(Taken.Lanes)}};
  HasStarted = true;
  Stopped.erase(Warp);
  Launch.step(Warp);
  if (Launch.fault())
    return end(Focus);
  return checkWatchpoints(Taken.Offset, Focus);
}

Stop Runner::resume(ThreadId Focus) {
  HasStarted = true;
  while (std::optional<WarpId> Warp = Launch.next()) {
    std::optional<Stop> Result;
    if (!Stopped.count(*Warp))
      Result = checkBreakpoints(*Warp, sim::AllLanes, Focus);
    if (!Result)
      Result = step(*Warp, Focus);
    if (Result)
      return *Result;
  }
  return end(Focus);
}

std::optional<WarpId> Runner::chooseWarp(ThreadId Thread, uint64_t NumSteps) {
  if (NumSteps > Patience && NumSteps % 2)
    return Launch.next();
  if (Launch.turnOf(Thread.Warp).Lanes)
    return Thread.Warp;
  // It waits at the barrier for the rest of its block.
  unsigned NumWarps = divideCeil(Program.threadsPerBlock(), Launch.warpSize());
  for (unsigned Index = 0; Index != NumWarps; ++Index)
    if (WarpId Other = {Thread.Warp.Block, Index}; Launch.turnOf(Other).Lanes)
      return Other;
  return Launch.next();
}

Stop Runner::runThread(ThreadId Thread, Goal HasArrived) {
  const uint64_t Lane = sim::laneBit(Thread.Lane);
  // A thread that waits has issued its instruction already.
  bool HasMoved = Launch.stateOf(Thread).Kind > ThreadState::Ready;
  for (uint64_t NumSteps = 0;; ++NumSteps) {
    std::optional<WarpId> Warp = chooseWarp(Thread, NumSteps);
    if (!Warp)
      return end(Thread);
    HasMoved |= *Warp == Thread.Warp && (Launch.turnOf(*Warp).Lanes & Lane);
    if (std::optional<Stop> Result = step(*Warp, Thread))
      return *Result;
    ThreadState Now = Launch.stateOf(Thread);
    if (!Now.isLive())
      return Launch.next() ? Stop{Stop::Exited, Thread} : end(Thread);
    if (Now.Kind != ThreadState::Running || !std::exchange(HasMoved, false))
      continue;
    if (std::optional<Stop> Result =
            checkBreakpoints(Thread.Warp, Lane, Thread))
      return *Result;
    Stack Frames = Program.stackOf(Thread);
    if (std::optional<unsigned> NumShown = HasArrived(Frames)) {
      Stopped.insert(Thread.Warp);
      return {Stop::Arrived, Thread, unsigned(Frames.size() - *NumShown)};
    }
  }
}

Stop Runner::stepInstruction(ThreadId Thread, bool EntersCalls) {
  const unsigned Depth = Launch.stateOf(Thread).Depth;
  return runThread(Thread, [&](const Stack &Now) {
    return EntersCalls || Now.back().Depth <= Depth
               ? std::optional<unsigned>(Now.size())
               : std::nullopt;
  });
}

static unsigned countCommonFrames(const Stack &A, const Stack &B) {
  unsigned Count = 0;
  while (Count != std::min(A.size(), B.size()) && A[Count].isLike(B[Count]))
    ++Count;
  return Count;
}

Stop Runner::stepLine(const Stack &From, bool EntersCalls) {
  const ThreadId Thread = From.back().Thread;
  return runThread(Thread, [&](const Stack &Now) -> std::optional<unsigned> {
    // Other lanes may take an arm that has become guarded instructions.
    if (!Now.back().Point->IsStatement ||
        !sim::hasLane(Launch.turnOf(Thread.Warp).Active, Thread.Lane))
      return std::nullopt;
    const unsigned NumCommon = countCommonFrames(From, Now);
    const Frame &Old = From[NumCommon - 1], &New = Now[NumCommon - 1];
    bool IsInCall = New.Depth != Now.back().Depth;
    bool HasReturned = NumCommon != From.size() && NumCommon == Now.size();
    if (!IsInCall && New.place().Line &&
        (HasReturned || Old.Point->IsPrologue ||
         New.place().str() != Old.place().str()))
      return NumCommon;
    if (!EntersCalls || NumCommon == Now.size())
      return std::nullopt;
    return IsInCall ? Now.size() - Now.back().Index : NumCommon + 1;
  });
}

Stop Runner::finish(const Stack &From) {
  return runThread(
      From.back().Thread, [&](const Stack &Now) -> std::optional<unsigned> {
        unsigned NumCommon = countCommonFrames(From, Now);
        // Code of no line, such as a copy, may lie within an inlined call.
        if (NumCommon == From.size() ||
            (From.back().Index && !Now.back().place().Line))
          return std::nullopt;
        return Now[NumCommon - 1].Depth == Now.back().Depth ? NumCommon
                                                            : Now.size();
      });
}
