//===-- TraceReport.cpp - A launch's timeline, for Perfetto ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A group of tracks is a process, and a track is a thread. The format counts
/// in microseconds, so each cycle is written as one.
///
//===----------------------------------------------------------------------===//

#include "JSONReport.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <cmath>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

namespace {

class TraceWriter {
public:
  TraceWriter(json::OStream &JSON, const Profile &Breakdown)
      : JSON(JSON), Breakdown(Breakdown) {}

  void writeLoads(const Timeline &Events, uint64_t Cycles);
  void writeTracks(const Timeline &Events);

private:
  void writeEvent(StringRef Phase, json::Value Name, function_ref<void()> Rest);
  void writeName(StringRef Of, StringRef Name);
  void writeSlice(const Timeline::Slice &Part, bool IsWarp);

  json::OStream &JSON;
  const Profile &Breakdown;
  unsigned Process = 0;
  unsigned Thread = 0;
};

} // namespace

void TraceWriter::writeEvent(StringRef Phase, json::Value Name,
                             function_ref<void()> Rest) {
  JSON.object([&] {
    JSON.attribute("ph", Phase);
    JSON.attribute("name", Name);
    JSON.attribute("pid", Process);
    JSON.attribute("tid", Thread);
    Rest();
  });
}

void TraceWriter::writeName(StringRef Of, StringRef Name) {
  writeEvent("M", Of,
             [&] { JSON.attribute("args", json::Object{{"name", Name}}); });
}

void TraceWriter::writeLoads(const Timeline &Events, uint64_t Cycles) {
  Thread = ++Process;
  writeName("process_name", "Whole machine");
  for (const Timeline::Load &Load : Events.Loads) {
    auto WritePoint = [&](uint64_t At, double Share) {
      writeEvent("C", Load.Name, [&] {
        JSON.attribute("ts", At);
        JSON.attribute("args", json::Object{{"%", std::lround(100 * Share)}});
      });
    };
    for (auto [Index, Share] : enumerate(Load.Shares))
      WritePoint(Index * Events.Period, Share);
    WritePoint(Cycles, 0);
  }
  if (Events.FullAt)
    writeEvent("i", "The tracks are full", [&] {
      JSON.attribute("ts", *Events.FullAt);
      JSON.attribute("s", "g");
    });
}

/// Short, because it is written thousands of times.
static std::string getPlace(const InstructionProfile &Entry) {
  constexpr size_t LongestName = 40;
  if (Entry.Source.empty() || !Entry.Source.front().Line)
    return formatv("{0:x4}", Entry.Offset);
  const SourceLocation &Place = Entry.Source.front();
  return formatv("{0}:{1}",
                 sys::path::filename(Place.File).take_back(LongestName),
                 Place.Line);
}

static StringRef getMnemonic(StringRef Text) {
  if (Text.starts_with("@"))
    Text = Text.split(' ').second;
  return Text.split(' ').first;
}

void TraceWriter::writeSlice(const Timeline::Slice &Part, bool IsWarp) {
  const InstructionProfile &Entry = Breakdown.Instructions[Part.Instruction];
  StringRef Name = !IsWarp                     ? getMnemonic(Entry.Text)
                   : Part.Why == Reason::Issue ? "running"
                                               : nameOf(Part.Why);
  writeEvent("X", Name, [&] {
    JSON.attribute("ts", Part.Start);
    JSON.attribute("dur", Part.End - Part.Start);
    JSON.attribute("args", json::Object{{"at", toJSONString(getPlace(Entry))}});
  });
}

void TraceWriter::writeTracks(const Timeline &Events) {
  StringRef Group;
  for (const Timeline::Track &Track : Events.Tracks) {
    // As on Linux, a process has the number of its first thread.
    ++Thread;
    if (std::exchange(Group, Track.Group) != Track.Group) {
      Process = Thread;
      writeName("process_name", Group);
    }
    writeName("thread_name", Track.Name);
    for (const Timeline::Slice &Part : Track.Slices)
      writeSlice(Part, Track.IsWarp);
  }
}

void mygpu::writeTimeline(raw_ostream &OS, const LaunchRecord &Launch) {
  json::OStream JSON(OS);
  JSON.object([&] {
    JSON.attributeArray("traceEvents", [&] {
      const Profile *Breakdown = Launch.profile();
      if (!Breakdown || !Breakdown->Events)
        return;
      TraceWriter Writer(JSON, *Breakdown);
      Writer.writeLoads(*Breakdown->Events, Launch.Report.Timing->Cycles);
      Writer.writeTracks(*Breakdown->Events);
    });
    JSON.attribute("otherData",
                   json::Object{{"kernel", toJSONString(Launch.Entry.Name)},
                                {"processor", Launch.Object.processor()}});
  });
  OS << '\n';
}
