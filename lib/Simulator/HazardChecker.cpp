//===-- HazardChecker.cpp - Judges control codes, lane by lane ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "HazardChecker.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu::sim;

/// Fills in \p Found, and returns false.
template <typename... Ts>
LLVM_ATTRIBUTE_NOINLINE static bool
report(Hazard &Found, LaneMask Lanes, const Instruction &Earlier,
       const char *Format, RegisterSpan Registers, Ts... Values) {
  Found = {firstLane(Lanes),
           formatv(Format, Registers.first().name(), Values...).str(),
           &Earlier};
  return false;
}

/// push_back would build the entry on the stack and then copy it, and a wide
/// load right after narrow stores stalls the host.
template <typename T>
MYGPU_INLINE static void append(SmallVectorImpl<T> &List, T Entry) {
  List.resize_for_overwrite(List.size() + 1);
  List.back() = Entry;
}

static unsigned maskOf(std::optional<unsigned> Scoreboard) {
  return Scoreboard ? 1U << *Scoreboard : 0;
}

static std::string describeMissingWait(unsigned Scoreboards) {
  if (!Scoreboards)
    return "that instruction signals no scoreboard to wait for";
  std::string Text =
      "this lane has not waited for scoreboard " + utostr(Log2_32(Scoreboards));
  if (!has_single_bit(Scoreboards))
    Text += " or " + utostr(countr_zero(Scoreboards));
  return Text;
}

/// The scoreboards whose wait shows that \p I has read its sources.
static unsigned scoreboardsOf(const Instruction &I) {
  return maskOf(I.Control.WriteScoreboard) | maskOf(I.Control.ReadScoreboard);
}

void HazardChecker::start(const Processor &Target) {
  Machine = &Target;
  LastRunning = 0;
  TimedWrites.clear();
  NumLanded = 0;
  PausedWrites.clear();
  Latches.clear();
  InFlight.clear();
  BeingWritten = BeingRead = {};
}

bool HazardChecker::issue(const Instruction &I, LaneMask Running,
                          LaneMask Active, Hazard &Found) {
  if (I.Control.WaitMask)
    wait(I.Control.WaitMask, Running);
  if (I.Touches.intersects(BeingWritten) || I.Writes.intersects(BeingRead))
    if (!checkOutstanding(I, Running, Active, Found))
      return false;

  if (Running != LastRunning)
    switchLanes(Running);
  for (const TimedWrite &Write : drop_begin(TimedWrites, NumLanded))
    if (I.Touches & Write.Registers && !isSafe(Write) &&
        !checkTimedWrite(Write, I, Active, Found))
      return false;

  if (I.UsesBanks && !Latches.empty() &&
      !readLatches(I, Running, Active, Found))
    return false;

  if (Active) {
    if (I.UsesBanks && I.Control.ReuseMask)
      append(Latches, {&I, Active, {}});
    spoilLatches(I, Active);
    if (I.IsScoreboarded)
      addOutstanding(I, Active);
    else
      addTimedWrites(I, Active);
  }
  advanceClock(I.Control.Stall);
  return true;
}

//===----------------------------------------------------------------------===//
// Stall counts
//===----------------------------------------------------------------------===//

/// Stops the clock for lanes that no longer run, and restarts it for \p
/// Running.
void HazardChecker::switchLanes(LaneMask Running) {
  for (TimedWrite Write : drop_begin(TimedWrites, NumLanded)) {
    if (isSafe(Write))
      continue;
    Write.IssuedAt -= Clock;
    PausedWrites.push_back(Write);
  }

  LastRunning = Running;
  Clock = NumLanded = 0;
  TimedWrites.clear();
  for (TimedWrite &Paused : PausedWrites) {
    if (Paused.Lanes & Running)
      TimedWrites.emplace_back(Paused).Lanes &= Running;
    Paused.Lanes &= ~Running;
  }
  erase_if(PausedWrites, [](const TimedWrite &Write) { return !Write.Lanes; });
}

MYGPU_INLINE void HazardChecker::advanceClock(unsigned Cycles) {
  Clock += Cycles;
  while (NumLanded != TimedWrites.size() && isSafe(TimedWrites[NumLanded]))
    ++NumLanded;

  // Closing the gap at every instruction would cost more than all the checks.
  constexpr unsigned MaxLanded = 16;
  if (NumLanded >= MaxLanded)
    TimedWrites.erase(TimedWrites.begin(),
                      TimedWrites.begin() + std::exchange(NumLanded, 0));
}

MYGPU_INLINE void HazardChecker::addTimedWrites(const Instruction &I,
                                                LaneMask Active) {
  for (unsigned Index = 0; Index != Instruction::MaxResults; ++Index) {
    unsigned SafeAge = I.LatencyElsewhere;
    if (I.Results[Index].Kind == Operand::Predicate)
      SafeAge = std::max(SafeAge, Machine->GuardLatency);
    if (I.ResultSpans[Index] && I.Control.Stall < SafeAge)
      append(TimedWrites, {&I, I.ResultSpans[Index], Active, SafeAge, Clock});
  }
}

bool HazardChecker::checkTimedWrite(const TimedWrite &Write,
                                    const Instruction &I, LaneMask Active,
                                    Hazard &Found) const {
  const Instruction &Writer = *Write.Writer;
  unsigned Age = ageOf(Write);
  if (I.GuardSpan & Write.Registers)
    return report(Found, Write.Lanes, Writer,
                  "{0} is read as a guard too early: stall counts cover {1} of "
                  "the {2} cycles since it was written",
                  I.GuardSpan, Age, Write.SafeAge);

  LaneMask Lanes = Write.Lanes & Active;
  if (!Lanes)
    return true;

  unsigned Needed =
      I.Unit == Writer.Unit ? Writer.Latency : Writer.LatencyElsewhere;
  if (RegisterSpan Read = I.Reads & Write.Registers; Read && Age < Needed)
    return report(Found, Lanes, Writer,
                  "{0} is read too early: stall counts cover {1} of the {2} "
                  "cycles since it was written",
                  Read, Age, Needed);

  // No scoreboarded result can land before its sources have been read.
  unsigned Landing = I.IsScoreboarded ? Machine->SourceReadLatency : I.Latency;
  if (RegisterSpan Written = I.Writes & Write.Registers;
      Written && Age + Landing <= Writer.Latency)
    return report(Found, Lanes, Writer,
                  "{0} is written too early: stall counts cover {1} of the {2} "
                  "cycles that let it land after the last write",
                  Written, Age, Writer.Latency + 1 - Landing);
  return true;
}

//===----------------------------------------------------------------------===//
// Scoreboards
//===----------------------------------------------------------------------===//

void HazardChecker::addOutstanding(const Instruction &I, LaneMask Active) {
  LaneMask Writing = I.Writes.empty() ? 0 : Active;
  LaneMask Reading = I.LateReads.empty() ? 0 : Active;
  BeingWritten |= I.Writes;
  BeingRead |= I.LateReads;

  // A store in a loop need never be waited for, and must not pile up.
  for (Outstanding &Entry : InFlight) {
    if (Entry.Issued == &I) {
      Entry.Writing |= Writing;
      Entry.Reading |= Reading;
      return;
    }
  }
  if (Writing | Reading)
    InFlight.push_back({&I, Writing, Reading});
}

void HazardChecker::wait(unsigned Scoreboards, LaneMask Lanes) {
  RegisterSet Written;
  RegisterSet Read;
  Outstanding *Kept = InFlight.begin();
  for (Outstanding Entry : InFlight) {
    const Instruction &Issued = *Entry.Issued;
    if (Scoreboards & maskOf(Issued.Control.WriteScoreboard))
      Entry.Writing &= ~Lanes;
    if (Scoreboards & scoreboardsOf(Issued))
      Entry.Reading &= ~Lanes;
    if (Entry.Writing)
      Written |= Issued.Writes;
    if (Entry.Reading)
      Read |= Issued.LateReads;
    if (Entry.Writing | Entry.Reading)
      *Kept++ = Entry;
  }
  InFlight.truncate(Kept - InFlight.begin());
  BeingWritten = Written;
  BeingRead = Read;
}

bool HazardChecker::checkOutstanding(const Instruction &I, LaneMask Running,
                                     LaneMask Active, Hazard &Found) const {
  for (const Outstanding &Entry : InFlight) {
    const Instruction &Issued = *Entry.Issued;
    auto ReportResult = [&](LaneMask Lanes, RegisterSpan Span, StringRef Verb) {
      return report(
          Found, Lanes, Issued,
          "{0} is {1} while its result may be on its way: {2}", Span, Verb,
          describeMissingWait(maskOf(Issued.Control.WriteScoreboard)));
    };

    if (Entry.Writing & Running && Issued.Writes & I.GuardSpan)
      return ReportResult(Entry.Writing & Running, I.GuardSpan, "read");
    if (LaneMask Lanes = Entry.Writing & Active) {
      for (RegisterSpan Result : Issued.ResultSpans) {
        if (RegisterSpan Read = I.Reads & Result)
          return ReportResult(Lanes, Read, "read");
        if (RegisterSpan Written = I.Writes & Result)
          return ReportResult(Lanes, Written, "written");
      }
    }
    if (LaneMask Lanes = Entry.Reading & Active)
      for (RegisterSpan Result : I.ResultSpans)
        if (RegisterSpan Written = Issued.LateReads & Result)
          return report(Found, Lanes, Issued,
                        "{0} is written while an earlier instruction may have "
                        "yet to read it: {1}",
                        Written, describeMissingWait(scoreboardsOf(Issued)));
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Reuse bits
//===----------------------------------------------------------------------===//

bool HazardChecker::readLatches(const Instruction &I, LaneMask Running,
                                LaneMask Active, Hazard &Found) {
  Latch *Kept = Latches.begin();
  for (Latch &Entry : Latches) {
    for (unsigned Slot = 0; Slot != Entry.Stale.size(); ++Slot) {
      LaneMask Lanes = Entry.Stale[Slot] & Entry.Lanes & Active;
      if (!Lanes)
        continue;
      if (RegisterSpan Read = Entry.Setter->keptIn(Slot) & I.SlotSpans[Slot])
        return report(Found, Lanes, *Entry.Setter,
                      "{0} is reused in slot {1}, but has been written since "
                      "the reuse bit kept it",
                      Read, char('a' + Slot));
    }
    Entry.Lanes &= ~Running;
    if (Entry.Lanes)
      *Kept++ = Entry;
  }
  Latches.truncate(Kept - Latches.begin());
  return true;
}

void HazardChecker::spoilLatches(const Instruction &I, LaneMask Active) {
  for (Latch &Entry : Latches)
    for (unsigned Slot = 0; Slot != Entry.Stale.size(); ++Slot)
      if (I.Writes & Entry.Setter->keptIn(Slot))
        Entry.Stale[Slot] |= Active;
}
