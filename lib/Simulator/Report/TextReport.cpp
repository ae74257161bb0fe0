//===-- TextReport.cpp - A launch's figures, for a terminal ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

constexpr size_t NumHottest = 20;
constexpr size_t NumHottestLines = 10;

/// Leaves out the reasons that were charged nothing.
static SmallVector<Reason> largestFirst(const Charges &Cycles) {
  auto Ranked = to_vector(make_filter_range(
      allReasons(), [&](Reason Why) { return Cycles[Why] != 0; }));
  sort(Ranked, [&](Reason A, Reason B) {
    return std::pair(Cycles[B], A) < std::pair(Cycles[A], B);
  });
  return Ranked;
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

static void printInstructions(raw_ostream &OS, const Profile &Breakdown,
                              Listing Shown) {
  auto Rows = to_vector(make_pointer_range(Breakdown.Instructions));
  if (Shown == Listing::Hottest) {
    sort(Rows, [](const auto *A, const auto *B) {
      return std::pair(B->Cycles.total(), A->Offset) <
             std::pair(A->Cycles.total(), B->Offset);
    });
    Rows.truncate(std::min(Rows.size(), NumHottest));
  }

  OS << (Shown == Listing::Hottest ? "\nThe hottest instructions\n"
                                   : "\nEvery instruction that was issued\n")
     << formatv("{0,8}{1,9}{2,7}  {3,-31}{4}\n", "share", "issued", "lanes",
                "mostly", "instruction");
  for (const InstructionProfile *Row : Rows) {
    uint64_t Issued = Row->Cycles[Reason::Issue];
    OS << formatv("{0,8:P2}{1,9}{2,7:F1}  {3,-31}{4:x4}: {5}",
                  double(Row->Cycles.total()) / Breakdown.Cycles.total(),
                  Issued, double(Row->Lanes) / Issued, explain(Row->Cycles),
                  Row->Offset, Row->Text);
    if (!Row->Source.empty())
      OS << "  # " << Row->Source.front().str();
    OS << '\n';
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
    printSummary(OS, *Breakdown);
    printLines(OS, *Breakdown);
    printInstructions(OS, *Breakdown, Shown);
  }
}
