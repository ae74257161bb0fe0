//===-- Relay.cpp - Show what checked processes have found ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Relay.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu::check;

Error Relay::take(StringRef Line) {
  Expected<json::Value> Parsed = json::parse(Line);
  if (!Parsed)
    return Parsed.takeError();
  std::string Key, Kind, Text;
  bool HasLine = true;
  json::Path::Root Root;
  json::ObjectMapper Fields(*Parsed, Root);
  if (!Fields || !Fields.map("key", Key) || !Fields.mapOptional("kind", Kind) ||
      !Fields.mapOptional("text", Text) ||
      !Fields.mapOptional("has_line", HasLine))
    return Root.getError();

  if (!Keys.insert(Key).second)
    return Error::success();
  if (Kind.empty()) {
    ++NumKernels;
  } else if (is_contained(Ignored, Kind)) {
    ++NumIgnored;
  } else {
    ++Counts[Kind];
    LacksLines |= !HasLine;
    OS << "mygpu-check: ";
    WithColor(OS, HighlightColor::Error).get() << Kind << ": ";
    OS << Text << "\n\n";
    OS.flush();
  }
  return Error::success();
}

Error Relay::poll() {
  if (Error E = sys::fs::readNativeFileToEOF(Log, Pending))
    return E;
  StringRef Rest = Pending;
  for (; Rest.contains('\n'); Rest = Rest.split('\n').second)
    if (Error E = take(Rest.split('\n').first))
      return E;
  Pending.erase(Pending.begin(), Pending.end() - Rest.size());
  return Error::success();
}

static std::string countOf(unsigned Number, StringRef Noun) {
  return (Twine(Number) + " " + Noun + (Number == 1 ? "" : "s")).str();
}

void Relay::summarize() const {
  if (!NumKernels) {
    WithColor::warning(OS, "mygpu-check")
        << "the program launched no kernel on MyGPU, so nothing was checked\n";
    return;
  }
  if (LacksLines)
    WithColor::note(OS, "mygpu-check")
        << "build with -g to see the lines of the source\n";
  unsigned Total = 0;
  SmallVector<std::string> Parts;
  for (const auto &[Kind, Number] : Counts) {
    Total += Number;
    Parts.push_back(std::to_string(Number) + " " + Kind);
  }
  OS << "mygpu-check: " << (Total ? countOf(Total, "finding") : "no findings")
     << " in " << countOf(NumKernels, "kernel");
  if (Total)
    OS << ": " << join(Parts, ", ");
  if (NumIgnored)
    OS << "; " << NumIgnored << " ignored";
  OS << '\n';
}
