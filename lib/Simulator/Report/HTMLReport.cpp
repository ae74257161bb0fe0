//===-- HTMLReport.cpp - A launch's profile, as one page ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The page is Page.html with the JSON report and the sources inside it. Its
/// script draws them, and never treats any of that text as markup.
///
//===----------------------------------------------------------------------===//

#include "JSONReport.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

static constexpr StringLiteral Page =
#include "Page.inc"
    ;
static constexpr StringLiteral Marker = "REPORT_DATA";

static json::Array describeSources(const LaunchRecord &Launch) {
  static constexpr StringLiteral States[] = {"current", "unchecked", "changed",
                                             "missing"};
  json::Array Sources;
  const Profile *Breakdown = Launch.profile();
  if (!Breakdown)
    return Sources;
  StringSet<> Seen;
  for (const InstructionProfile &Entry : Breakdown->Instructions) {
    for (const SourceLocation &Place : Entry.Source) {
      if (!Seen.insert(Place.Path).second)
        continue;
      SourceText Source = Launch.Object.debugInfo().readSource(Place);
      Sources.push_back(json::Object{{"path", toJSONString(Place.Path)},
                                     {"name", toJSONString(Place.File)},
                                     {"state", States[Source.State]},
                                     {"text", toJSONString(Source.Text)}});
    }
  }
  return Sources;
}

void mygpu::writeHTMLReport(raw_ostream &OS, const LaunchRecord &Launch) {
  json::Object Data = toJSONReport(Launch);
  Data["sources"] = describeSources(Launch);
  writeHTMLReport(OS, std::move(Data));
}

StringRef mygpu::findJSONReport(StringRef Text) {
  if (!Text.ltrim().starts_with("<"))
    return Text;
  StringRef Tag = Page.split(Marker).first.rsplit('\n').second;
  return Text.split(Tag).second.split('<').first;
}

void mygpu::writeHTMLReport(raw_ostream &OS, json::Object Data) {
  Data["instruction_bytes"] = unsigned(MyGPU::InstructionBytes);

  auto [Head, Tail] = Page.split(Marker);
  OS << Head;
  // Only a '<' can end a script element, and JSON has them only in strings.
  for (char C : formatv("{0}", json::Value(std::move(Data))).str())
    C == '<' ? OS << "\\u003c" : OS << C;
  OS << Tail;
}
