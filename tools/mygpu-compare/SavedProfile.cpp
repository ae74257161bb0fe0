//===-- SavedProfile.cpp - A profile, read from its file ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SavedProfile.h"
#include "MCTargetDesc/MyGPUJSON.h"
#include "mygpu/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace mygpu;

// It has a name, so that the mapper finds each fromJSON beside its type.
namespace mygpu::schema {

using Counts = std::map<std::string, uint64_t>;

struct Place {
  std::string Path;
  uint64_t Line = 0;
};

/// An instruction, or the whole launch.
struct Charged {
  Counts Charges, Queues;
  std::vector<Place> Source;
};

struct Cause {
  std::string Kind;
  uint64_t Cycles = 0;
  std::vector<Place> Places;
};

struct Details {
  uint64_t SubCores = 0;
  Charged Launch;
  std::vector<Charged> Instructions;
  std::vector<Cause> Findings;
  std::map<std::string, std::map<std::string, int64_t>> Hashes;
};

static bool fromJSON(const json::Value &V, Place &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.mapOptional("path", Out.Path) &&
         O.mapOptional("line", Out.Line);
}

static bool fromJSON(const json::Value &V, Charged &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("charges", Out.Charges) &&
         O.mapOptional("queues", Out.Queues) &&
         O.mapOptional("source", Out.Source);
}

static bool fromJSON(const json::Value &V, Cause &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  return O && O.map("kind", Out.Kind) && O.map("cycles_at_stake", Out.Cycles) &&
         O.map("places", Out.Places);
}

static bool fromJSON(const json::Value &V, Details &Out, json::Path P) {
  json::ObjectMapper O(V, P);
  if (!O || !O.map("sub_cores", Out.SubCores))
    return false;
  if (!Out.SubCores) {
    P.field("sub_cores").report("expected a positive number");
    return false;
  }
  return fromJSON(V, Out.Launch, P) &&
         O.map("instructions", Out.Instructions) &&
         O.mapOptional("findings", Out.Findings) &&
         O.mapOptional("text_hashes", Out.Hashes);
}

} // namespace mygpu::schema

using namespace mygpu::schema;

static void gatherLines(Details &From, SavedProfile &To) {
  double SubCores = From.SubCores;
  To.IdleCycles = From.Launch.Charges["idle"] / SubCores;
  for (const Charged &Instruction : From.Instructions) {
    Place At = Instruction.Source.empty() ? Place() : Instruction.Source[0];
    SavedLine &Line = To.Files[At.Path][At.Line];
    for (const auto &[Why, Cycles] : Instruction.Charges)
      Line.Cycles[Why] += Cycles / SubCores;
    for (const auto &[Why, Cycles] : Instruction.Queues) {
      Line.Cycles[Why] += Cycles / SubCores;
      Line.Cycles["memory"] -= Cycles / SubCores;
    }
    const auto &Hashes = From.Hashes[At.Path];
    if (auto It = Hashes.find(utostr(At.Line)); It != Hashes.end())
      Line.Hash = It->second;
  }
  for (const Cause &Each : From.Findings) {
    Place At = Each.Places.empty() ? Place() : Each.Places[0];
    To.Findings.push_back({Each.Kind, Each.Cycles, At.Path, At.Line});
  }
}

static Expected<SavedProfile> parse(StringRef Text) {
  constexpr StringLiteral NoReport = "not a JSON report or a profile's page";
  Text.consume_front("\xEF\xBB\xBF");
  Text = findJSONReport(Text);
  if (Text.empty())
    return createStringError(NoReport);
  Expected<json::Value> Parsed = MyGPU::parseJSON(Text);
  if (!Parsed)
    return Parsed.takeError();
  if (!Parsed->getAsObject())
    return createStringError(NoReport);
  json::Object &Report = *Parsed->getAsObject();
  std::optional<int64_t> Version = Report.getInteger("version");
  if (!Version || !Report.get("kernel"))
    return createStringError(NoReport);
  if (Version != 1)
    return createStringError("the report is of version " + Twine(*Version) +
                             ", and this tool reads only version 1");
  if (!Report.get("profile"))
    return createStringError("the launch was not profiled; run it with "
                             "--profile or MYGPU_PROFILE");

  SavedProfile Saved;
  Details Breakdown;
  json::Path::Root Root("report");
  json::ObjectMapper O(*Parsed, Root);
  if (!O.map("kernel", Saved.Kernel) || !O.map("processor", Saved.Processor) ||
      !O.map("profile", Breakdown))
    return Root.getError();
  static constexpr std::pair<StringLiteral, StringLiteral> Figures[] = {
      {"cycles", "cycles"},
      {"warp_instructions", "instructions"},
      {"dram_bytes", "DRAM bytes"},
      {"registers", "registers"},
      {"spill_bytes", "bytes spilled"},
      {"warps_per_sm", "warps per SM"}};
  for (auto [Key, Name] : Figures)
    if (!O.map(Key, Saved.Figures.emplace_back(Name, 0).second))
      return Root.getError();
  gatherLines(Breakdown, Saved);
  Saved.Report = std::move(Report);
  return Saved;
}

Expected<SavedProfile> SavedProfile::read(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<SavedProfile> Saved = parse((*File)->getBuffer());
  if (!Saved)
    return createFileError(Path, Saved.takeError());
  return Saved;
}
