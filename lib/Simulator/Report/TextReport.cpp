//===-- TextReport.cpp - A launch's figures, for a terminal ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

constexpr size_t NumHottest = 20;
constexpr size_t NumHottestLines = 10;
constexpr size_t NumHottestAccesses = 10;

/// Leaves out the reasons that were charged nothing.
static SmallVector<Reason> largestFirst(const Charges &Cycles) {
  auto Ranked = to_vector(make_filter_range(
      allReasons(), [&](Reason Why) { return Cycles[Why] != 0; }));
  sort(Ranked, [&](Reason A, Reason B) {
    return std::pair(Cycles[B], A) < std::pair(Cycles[A], B);
  });
  return Ranked;
}

static void printFindings(raw_ostream &OS, const Profile &Breakdown,
                          uint64_t Cycles) {
  OS << "\nFindings\n";
  if (Breakdown.Findings.empty())
    OS << "  No known cause costs a tenth of the cycles.\n";
  for (auto [Rank, Cause] : enumerate(Breakdown.Findings)) {
    auto Places = map_to_vector(Cause.Places, [&](const Finding::Place &At) {
      uint64_t Offset = Breakdown.Instructions[At.Instruction].Offset;
      return At.Line ? At.Line->str() : formatv("{0:x4}", Offset).str();
    });
    OS << formatv("  {0}. {1}: {2}, with about {3} cycles ({4:P0}) at stake\n",
                  Rank + 1, Places.front(), nameOf(Cause.Kind), Cause.Cycles,
                  double(Cause.Cycles) / Cycles)
       << "     " << Cause.Evidence << "\n     " << Cause.Advice << '\n';
    if (Places.size() > 1)
      OS << "     Also at " << join(drop_begin(Places), ", ") << ".\n";
  }
}

/// Figures are divided by the number of sub-cores, to be in the launch's
/// cycles.
static void printSummary(raw_ostream &OS, const Profile &Breakdown) {
  double Total = Breakdown.Cycles.total();
  auto PrintRow = [&](StringRef Name, double Charged) {
    OS << formatv("  {0,-13}{1,12:F1}{2,8:P1}\n", Name,
                  Charged / Breakdown.SubCores, Charged / Total);
  };
  OS << formatv("\nWhere the cycles went, as a mean over {0} sub-cores\n",
                Breakdown.SubCores);
  for (Reason Why : largestFirst(Breakdown.Cycles))
    PrintRow(nameOf(Why), Breakdown.Cycles[Why]);

  OS << "\nWhat each resource alone needs\n";
  for (const ResourceLoad &Load : Breakdown.Resources)
    if (Load.Cycles)
      PrintRow(Load.Name, Load.Cycles * Breakdown.SubCores);
}

/// The largest reason, and the next if it has a tenth of the cycles.
static std::string explain(const Charges &Cycles) {
  SmallVector<std::string, 2> Parts;
  for (Reason Why : largestFirst(Cycles))
    if (Parts.empty() ||
        (Parts.size() == 1 && 10 * Cycles[Why] >= Cycles.total()))
      Parts.push_back(formatv("{0} {1:P0}", nameOf(Why),
                              double(Cycles[Why]) / Cycles.total()));
  return join(Parts, ", ");
}

static void printLines(raw_ostream &OS, const Profile &Breakdown) {
  MapVector<std::string, Charges, StringMap<unsigned>> ByLine;
  for (const InstructionProfile &Entry : Breakdown.Instructions)
    if (!Entry.Source.empty())
      for (Reason Why : allReasons())
        ByLine[Entry.Source.front().str()][Why] += Entry.Cycles[Why];
  if (ByLine.empty())
    return;

  auto Rows = ByLine.takeVector();
  sort(Rows, [](const auto &A, const auto &B) {
    return std::pair(B.second.total(), StringRef(A.first)) <
           std::pair(A.second.total(), StringRef(B.first));
  });
  OS << formatv("\nThe hottest lines\n{0,8}  {1,-31}{2}\n", "share", "mostly",
                "line");
  for (const auto &[Line, Cycles] : ArrayRef(Rows).take_front(NumHottestLines))
    OS << formatv("{0,8:P2}  {1,-31}{2}\n",
                  double(Cycles.total()) / Breakdown.Cycles.total(),
                  explain(Cycles), Line);
}

static void keepHottest(SmallVectorImpl<const InstructionProfile *> &Rows,
                        size_t Most) {
  sort(Rows, [](const auto *A, const auto *B) {
    return std::pair(B->Cycles.total(), A->Offset) <
           std::pair(A->Cycles.total(), B->Offset);
  });
  Rows.truncate(std::min(Rows.size(), Most));
}

/// The end of a row.
static std::string describe(const InstructionProfile &Entry) {
  return formatv("{0:x4}: {1}{2}\n", Entry.Offset, Entry.Text,
                 Entry.Source.empty() ? ""
                                      : "  # " + Entry.Source.front().str());
}

static void printAccesses(raw_ostream &OS, const Profile &Breakdown,
                          Listing Shown) {
  auto Rows = filter_to_vector(
      make_pointer_range(Breakdown.Instructions),
      [](const InstructionProfile *Row) { return Row->Access.Requests; });
  if (Rows.empty())
    return;
  if (Shown == Listing::Hottest)
    keepHottest(Rows, NumHottestAccesses);

  auto Ratio = [](const char *Format, double Part, double Whole) {
    return Whole ? formatv(Format, Part / Whole).str() : "-";
  };
  constexpr char Columns[] = "{0,9}{1,10}{2,9}{3,6}{4,8}{5,8}  {6}";
  OS << (Shown == Listing::Hottest ? "\nThe hottest accesses"
                                   : "\nEvery access")
     << ", as a mean over requests\n"
     << formatv(Columns, "requests", "conflicts", "sectors", "used", "L1 hits",
                "L2 hits", "access\n");
  for (const InstructionProfile *Row : Rows) {
    const AccessProfile &A = Row->Access;
    OS << formatv(
        Columns, A.Requests,
        Ratio("{0:F1}", A.BankConflicts, A.SharedPasses ? A.Requests : 0),
        Ratio("{0:F1}", A.Sectors, A.Sectors ? A.Requests : 0),
        Ratio("{0:P0}", A.BytesUsed, A.SectorBytes),
        Ratio("{0:P0}", A.L1Hits, A.Sectors),
        Ratio("{0:P0}", A.L2Hits, A.Sectors - A.L1Hits), describe(*Row));
  }
}

static void printInstructions(raw_ostream &OS, const Profile &Breakdown,
                              Listing Shown) {
  auto Rows = to_vector(make_pointer_range(Breakdown.Instructions));
  if (Shown == Listing::Hottest)
    keepHottest(Rows, NumHottest);

  OS << (Shown == Listing::Hottest ? "\nThe hottest instructions\n"
                                   : "\nEvery instruction that was issued\n")
     << formatv("{0,8}{1,9}{2,7}  {3,-31}{4}\n", "share", "issued", "lanes",
                "mostly", "instruction");
  for (const InstructionProfile *Row : Rows) {
    uint64_t Issued = Row->Cycles[Reason::Issue];
    OS << formatv("{0,8:P2}{1,9}{2,7:F1}  {3,-31}{4}",
                  double(Row->Cycles.total()) / Breakdown.Cycles.total(),
                  Issued, double(Row->Lanes) / Issued, explain(Row->Cycles),
                  describe(*Row));
  }
}

void mygpu::writeTextReport(raw_ostream &OS, const LaunchRecord &Launch,
                            Listing Shown) {
  const auto &[Object, Entry, Config, Report] = Launch;
  OS << formatv("{0} on {1}\n", Entry.Name, Object.processor())
     << formatv("  registers     {0}, with {1} bytes spilled\n",
                Entry.Descriptor.Registers, Entry.Descriptor.SpillBytes)
     << formatv("  occupancy     {0} of {1} warps per SM\n", Report.WarpsPerSM,
                Report.MaxWarpsPerSM)
     << formatv("  instructions  {0}\n", Report.WarpInstructions);
  if (const std::optional<TimingReport> &Timing = Report.Timing)
    OS << formatv("  cycles        {0}, of which {1} alone needs {2}\n",
                  Timing->Cycles, Timing->BoundResource, Timing->BoundCycles)
       << formatv("  DRAM bytes    {0}\n", Timing->DRAMBytes);
  if (const Profile *Breakdown = Launch.profile()) {
    printFindings(OS, *Breakdown, Report.Timing->Cycles);
    printSummary(OS, *Breakdown);
    printLines(OS, *Breakdown);
    printInstructions(OS, *Breakdown, Shown);
    printAccesses(OS, *Breakdown, Shown);
  }
}
