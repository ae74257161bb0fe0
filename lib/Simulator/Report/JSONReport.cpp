//===-- JSONReport.cpp - A launch's figures, as data ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "JSONReport.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// Keys may be added without raising it.
constexpr unsigned ReportVersion = 1;

json::Value sim::toJSONString(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

/// Leaves out the reasons that were charged nothing. Version 1 has one reason
/// for all of memory, so the queues' part of that is given beside it.
static void addCharges(json::Object &Figures, Charges Cycles) {
  json::Object Reasons, Queues;
  for (Reason Why : make_filter_range(allReasons(), isQueue))
    Cycles[Reason::Memory] += Cycles[Why];
  for (Reason Why : allReasons())
    if (Cycles[Why])
      (isQueue(Why) ? Queues : Reasons)[nameOf(Why)] = Cycles[Why];
  Figures["charges"] = std::move(Reasons);
  if (!Queues.empty())
    Figures["queues"] = std::move(Queues);
}

static json::Object describe(const AccessProfile &Access) {
  return json::Object{{"requests", Access.Requests},
                      {"shared_passes", Access.SharedPasses},
                      {"bank_conflicts", Access.BankConflicts},
                      {"cache_lines", Access.Lines},
                      {"sectors", Access.Sectors},
                      {"sector_bytes", Access.SectorBytes},
                      {"bytes_used", Access.BytesUsed},
                      {"l1_hits", Access.L1Hits},
                      {"l2_hits", Access.L2Hits},
                      {"dram_bytes", Access.DRAMBytes}};
}

static json::Object describe(const SourceLocation &Place) {
  return json::Object{{"path", toJSONString(Place.Path)}, {"line", Place.Line}};
}

static json::Object describe(const InstructionProfile &Entry) {
  json::Object Figures{{"offset", Entry.Offset},
                       {"text", Entry.Text},
                       {"lanes", Entry.Lanes},
                       {"live_registers", Entry.LiveRegisters}};
  addCharges(Figures, Entry.Cycles);
  if (Entry.Access.Requests)
    Figures["access"] = describe(Entry.Access);
  json::Array Source;
  for (const SourceLocation &Place : Entry.Source)
    Source.push_back(describe(Place));
  if (!Source.empty())
    Figures["source"] = std::move(Source);
  return Figures;
}

static json::Object describe(const Finding &Cause, const Profile &Breakdown) {
  json::Array Places;
  for (const auto &[Index, Line] : Cause.Places) {
    json::Object Place = Line ? describe(*Line) : json::Object();
    Place["offset"] = Breakdown.Instructions[Index].Offset;
    Places.push_back(std::move(Place));
  }
  return json::Object{{"kind", nameOf(Cause.Kind)},
                      {"cycles_at_stake", Cause.Cycles},
                      {"places", std::move(Places)},
                      {"evidence", toJSONString(Cause.Evidence)},
                      {"advice", Cause.Advice}};
}

/// A hash of each line that ran, by which a comparison finds it after an edit.
static json::Object hashLines(const Profile &Breakdown, const DebugInfo &Info) {
  struct File {
    std::string Text;
    SmallVector<StringRef, 0> Lines;
    json::Object Hashes;
  };
  StringMap<File> Files;
  for (const InstructionProfile &Entry : Breakdown.Instructions) {
    if (Entry.Source.empty())
      continue;
    const SourceLocation &Place = Entry.Source.front();
    auto [It, IsNew] = Files.try_emplace(Place.Path);
    auto &[Text, Lines, Hashes] = It->second;
    if (IsNew)
      Text = Info.readSource(Place).Text;
    if (IsNew && !Text.empty())
      StringRef(Text).split(Lines, '\n');
    if (Place.Line && Place.Line <= Lines.size())
      Hashes[utostr(Place.Line)] =
          uint32_t(xxh3_64bits(Lines[Place.Line - 1].trim()));
  }
  json::Object Figures;
  for (auto &[Path, Each] : Files)
    Figures[json::isUTF8(Path) ? Path.str() : json::fixUTF8(Path)] =
        std::move(Each.Hashes);
  return Figures;
}

static json::Object describe(const Profile &Breakdown) {
  json::Object Resources;
  for (const ResourceLoad &Load : Breakdown.Resources)
    Resources[Load.Name] = Load.Cycles;
  json::Object Arithmetic;
  for (const ArithmeticLoad &Load : Breakdown.Arithmetic)
    Arithmetic[Load.Name] =
        json::Object{{"operations", Load.Operations}, {"peak", Load.Peak}};
  json::Array Instructions;
  for (const InstructionProfile &Entry : Breakdown.Instructions)
    Instructions.push_back(describe(Entry));
  json::Array Findings;
  for (const Finding &Cause : Breakdown.Findings)
    Findings.push_back(describe(Cause, Breakdown));
  json::Object Figures{{"sub_cores", Breakdown.SubCores},
                       {"findings", std::move(Findings)},
                       {"resources", std::move(Resources)},
                       {"arithmetic", std::move(Arithmetic)},
                       {"instructions", std::move(Instructions)}};
  addCharges(Figures, Breakdown.Cycles);
  return Figures;
}

/// The warps that an SM would have if each limit were the only one.
static json::Object describeOccupancy(const LaunchRecord &Launch) {
  const MyGPU::Processor &Machine =
      MyGPU::getProcessor(Launch.Object.processor());
  const auto &[X, Y, Z] = Launch.Config.Block;
  unsigned Threads = X * Y * Z;
  unsigned Warps = divideCeil(Threads, Machine.WarpSize);
  double Blocks = 1;
  for (uint32_t Size : Launch.Config.Grid)
    Blocks *= Size;
  auto Capped = [&](double BlocksPerSM) {
    return unsigned(std::min<double>(BlocksPerSM * Warps, Machine.WarpsPerSM));
  };
  return json::Object{
      {"machine", Machine.WarpsPerSM},
      {"block_size", Machine.getResidentWarps(Threads, 1, 0)},
      {"registers",
       Machine.getResidentWarps(Threads, Launch.Entry.Descriptor.Registers, 0)},
      {"shared_memory",
       Machine.getResidentWarps(Threads, 1, Launch.Report.SharedBytes)},
      {"grid", Capped(std::ceil(Blocks / Machine.Multiprocessors))}};
}

static json::Object summarize(const LaunchRecord &Launch) {
  const auto &[Object, Entry, Config, Report] = Launch;
  json::Object Figures{{"version", ReportVersion},
                       {"kernel", toJSONString(Entry.Name)},
                       {"processor", Object.processor()},
                       {"grid", json::Array(Config.Grid)},
                       {"block", json::Array(Config.Block)},
                       {"registers", Entry.Descriptor.Registers},
                       {"spill_bytes", Entry.Descriptor.SpillBytes},
                       {"shared_bytes", Report.SharedBytes},
                       {"warps_per_sm", Report.WarpsPerSM},
                       {"warp_instructions", Report.WarpInstructions}};
  if (const std::optional<TimingReport> &Timing = Report.Timing) {
    Figures["cycles"] = Timing->Cycles;
    Figures["dram_bytes"] = Timing->DRAMBytes;
    Figures["bound_cycles"] = Timing->BoundCycles;
    Figures["bound_resource"] = Timing->BoundResource;
    Figures["peak"] =
        json::Object{{"dram_bytes", Timing->Peak.DRAMBytes},
                     {"f32_multiply_adds", Timing->Peak.F32MultiplyAdds},
                     {"matrix_multiply_adds", Timing->Peak.MatrixMultiplyAdds}};
  }
  return Figures;
}

json::Object sim::toJSONReport(const LaunchRecord &Launch) {
  json::Object Figures = summarize(Launch);
  if (const Profile *Breakdown = Launch.profile()) {
    json::Object Details = describe(*Breakdown);
    Details["occupancy"] = describeOccupancy(Launch);
    Details["text_hashes"] = hashLines(*Breakdown, Launch.Object.debugInfo());
    Figures["profile"] = std::move(Details);
  }
  return Figures;
}

void mygpu::writeJSONReport(raw_ostream &OS, const LaunchRecord &Launch) {
  OS << formatv("{0:2}\n", json::Value(toJSONReport(Launch)));
}

void mygpu::writeJSONLine(raw_ostream &OS, const LaunchRecord &Launch) {
  OS << json::Value(summarize(Launch)) << '\n';
}
