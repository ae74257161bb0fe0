//===-- ProfileOutput.cpp - A profile as text and as JSON -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProfileOutput.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

constexpr size_t NumHottest = 20;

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

void mygpu::printProfile(raw_ostream &OS, const Profile &Breakdown,
                         Listing Shown) {
  printSummary(OS, Breakdown);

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
    OS << formatv("{0,8:P2}{1,9}{2,7:F1}  {3,-31}{4:x4}: {5}\n",
                  double(Row->Cycles.total()) / Breakdown.Cycles.total(),
                  Issued, double(Row->Lanes) / Issued, explain(Row->Cycles),
                  Row->Offset, Row->Text);
  }
}

static json::Object byReason(const Charges &Cycles) {
  json::Object Figures;
  for (Reason Why : largestFirst(Cycles))
    Figures[nameOf(Why)] = Cycles[Why];
  return Figures;
}

json::Value mygpu::toJSON(const Profile &Breakdown) {
  json::Object Resources;
  for (const ResourceLoad &Load : Breakdown.Resources)
    Resources[Load.Name] = Load.Cycles;
  json::Array Instructions;
  for (const InstructionProfile &Entry : Breakdown.Instructions)
    Instructions.push_back(json::Object{{"offset", Entry.Offset},
                                        {"text", Entry.Text},
                                        {"lanes", Entry.Lanes},
                                        {"charges", byReason(Entry.Cycles)}});
  return json::Object{{"sub_cores", Breakdown.SubCores},
                      {"charges", byReason(Breakdown.Cycles)},
                      {"resources", std::move(Resources)},
                      {"instructions", std::move(Instructions)}};
}
