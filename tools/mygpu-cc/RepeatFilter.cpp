//===-- RepeatFilter.cpp - Says each warning once -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RepeatFilter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mygpu;

static std::string removeColors(StringRef Line) {
  std::string Plain;
  while (!Line.empty()) {
    auto [Text, Rest] = Line.split('\033');
    Plain += Text;
    Line = Rest.split('m').second;
  }
  return Plain;
}

std::string RepeatFilter::filter(StringRef Log) {
  // Quoted source is indented.
  const Regex Heading("^([^ ].*: )?(warning|error|remark|note): ");
  const Regex Count("^[0-9]+ warnings? generated");
  std::vector<std::string> Warnings;
  std::string Kept, Includers;
  bool IsRepeat = false;
  for (StringRef Line : split(Log, '\n')) {
    std::string Plain = removeColors(Line);
    if (Plain.empty() || Count.match(Plain)) {
      // The last color ends on the next line.
      Kept += Line.take_front(Line.size() - Plain.size());
      continue;
    }
    Includers += (Line + "\n").str();
    if (StringRef(Plain).starts_with("In file included from "))
      continue;
    if (SmallVector<StringRef, 3> Parts; Heading.match(Plain, &Parts)) {
      if (Parts[2] != "note")
        IsRepeat = Said.contains(Plain);
      if (Parts[2] == "warning")
        Warnings.push_back(Plain);
    } else if (Plain.front() != ' ') {
      IsRepeat = false;
    }
    if (!IsRepeat)
      Kept += Includers;
    Includers.clear();
  }
  Said.insert_range(Warnings);
  return Kept;
}
