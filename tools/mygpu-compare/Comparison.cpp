//===-- Comparison.cpp - What changed between two profiles ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Comparison.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <cmath>

using namespace llvm;
using namespace mygpu;

static std::string nameOf(StringRef Path, uint64_t Line) {
  if (Path.empty())
    return "code without line tables";
  StringRef File = sys::path::filename(Path);
  return Line ? formatv("{0}:{1}", File, Line).str()
              : (File + ", no one line").str();
}

static std::string nameOf(const LinePair &Pair) {
  const auto &[Old, New] = Pair;
  std::string Was = nameOf(Old.Path, Old.Number);
  std::string Is = nameOf(New.Path, New.Number);
  if (!New.Figures)
    return Was + " (gone)";
  if (!Old.Figures)
    return Is + " (new)";
  return Old.Number == New.Number
             ? Is
             : formatv("{0} (was {1})", Is, Old.Number).str();
}

static std::string describe(const SavedFinding &Cause) {
  return formatv("{0}{1}, with about {2} cycles at stake", Cause.Kind,
                 Cause.Path.empty() ? ""
                                    : " at " + nameOf(Cause.Path, Cause.Line),
                 Cause.Cycles);
}

Comparison::Comparison(const SavedProfile &Before, const SavedProfile &After)
    : Before(Before), After(After) {
  for (const LinePair &Pair : matchLines(Before, After)) {
    Row &New = Rows.emplace_back();
    New.Name = nameOf(Pair);
    New.Place = Pair.second;
    CyclesByReason Changes;
    for (auto [Line, Sign, Total] : {std::tuple(Pair.first, -1, &New.Before),
                                     std::tuple(Pair.second, 1, &New.After)}) {
      if (!Line.Figures)
        continue;
      for (const auto &[Why, Cycles] : Line.Figures->Cycles) {
        Changes[Why] += Sign * Cycles;
        *Total += Cycles;
      }
    }
    double Most = 0;
    for (const auto &[Why, Change] : Changes)
      if (Change * New.change() > Most)
        std::tie(Most, New.Mostly) = std::pair(Change * New.change(), Why);
  }
  Rows.push_back(
      {"no warp to run", Before.IdleCycles, After.IdleCycles, "idle", {}});
  sort(Rows, [](const Row &A, const Row &B) {
    return std::pair(std::abs(B.change()), StringRef(A.Name)) <
           std::pair(std::abs(A.change()), StringRef(B.Name));
  });
}

static std::string withSign(double Change, const char *Format) {
  return (Change > 0 ? "+" : "") + formatv(Format, Change).str();
}

void Comparison::print(raw_ostream &OS) const {
  constexpr size_t MostRows = 20;
  constexpr char Columns[] = "{0,12}{1,12}{2,12}  {3}\n";
  OS << formatv("{0} on {1}, and then {2} on {3}\n", Before.Kernel,
                Before.Processor, After.Kernel, After.Processor)
     << formatv(Columns, "before", "after", "change", "figure");
  for (auto [Old, New] : zip_equal(Before.Figures, After.Figures))
    OS << formatv(Columns, Old.second, New.second,
                  Old.second
                      ? withSign(double(New.second) / Old.second - 1, "{0:P1}")
                      : "",
                  New.first);

  for (auto [When, Saved] :
       {std::pair("before", &Before), std::pair("after", &After)}) {
    if (!Saved->Findings.empty())
      OS << "\nFindings " << When << '\n';
    for (const SavedFinding &Cause : Saved->Findings)
      OS << "  " << describe(Cause) << '\n';
  }

  ArrayRef<Row> Changed = ArrayRef(Rows).take_front(MostRows).take_while(
      [](const Row &R) { return std::abs(R.change()) >= 0.05; });
  if (Changed.empty()) {
    OS << "\nNo line's cycles have changed.\n";
    return;
  }
  OS << "\nThe lines whose cycles changed most\n"
     << formatv(Columns, "before", "after", "change", "mostly      line");
  for (const Row &R : Changed)
    OS << formatv("{0,12:F1}{1,12:F1}{2,12}  {3,-12}{4}\n", R.Before, R.After,
                  withSign(R.change(), "{0:F1}"), R.Mostly, R.Name);
}

json::Object Comparison::toJSON() const {
  json::Array Figures, Findings, Lines;
  for (auto [Old, New] : zip_equal(Before.Figures, After.Figures))
    Figures.push_back(json::Object{
        {"name", New.first}, {"before", Old.second}, {"after", New.second}});
  for (const SavedFinding &Cause : Before.Findings)
    Findings.push_back(describe(Cause));
  for (const Row &R : Rows)
    Lines.push_back(json::Object{{"name", R.Name},
                                 {"before", R.Before},
                                 {"after", R.After},
                                 {"mostly", R.Mostly},
                                 {"path", R.Place.Path},
                                 {"line", R.Place.Number}});
  return json::Object{{"kernel", Before.Kernel},
                      {"processor", Before.Processor},
                      {"figures", std::move(Figures)},
                      {"findings", std::move(Findings)},
                      {"lines", std::move(Lines)}};
}
