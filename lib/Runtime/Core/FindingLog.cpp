//===-- FindingLog.cpp - Hand findings to mygpu-check ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FindingLog.h"
#include "mygpu/Simulator.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

FindingLog::FindingLog(StringRef Path, std::error_code &EC)
    : OS(Path, EC, sys::fs::CD_OpenExisting, sys::fs::FA_Write,
         sys::fs::OF_Append) {
  OS.SetUnbuffered();
}

Expected<std::unique_ptr<FindingLog>> FindingLog::open() {
  std::string Path = sys::Process::GetEnv(Setting).value_or("");
  if (Path.empty())
    return nullptr;
  std::error_code EC;
  std::unique_ptr<FindingLog> Log(new FindingLog(Path, EC));
  if (EC)
    return createFileError(Setting + "=" + Path + ", which mygpu-check sets",
                           EC);
  return Log;
}

void FindingLog::append(const std::string &Key, json::Object Line) {
  std::scoped_lock Lock(Mutex);
  if (!Written.insert(Key).second)
    return;
  Line["key"] = json::fixUTF8(Key);
  // In one write, so that several processes can share the file.
  OS << formatv("{0}\n", json::Value(std::move(Line))).str();
  // To go on would let a faulty program pass.
  if (OS.has_error())
    reportFatalUsageError("cannot write " + Setting + ": " +
                          OS.error().message());
}

static StringRef kindOf(const KernelFault &Found) {
  switch (Found.Kind) {
  case KernelFault::BadAddress:
    return "bounds";
  case KernelFault::Freed:
    return "freed";
  case KernelFault::Uninitialized:
    return "uninitialized";
  case KernelFault::Race:
    return "race";
  case KernelFault::Barrier:
    return "barrier";
  case KernelFault::Misaligned:
  case KernelFault::Other:
    return "fault";
  }
  llvm_unreachable("unknown kind");
}

/// Findings with one key are one fault in the source, however it was unrolled.
static std::string keyOf(const KernelFault &Found) {
  auto PlaceOf = [](const KernelFault::Site &Site) {
    return Site.Source.empty() ? std::to_string(Site.Offset)
                               : Site.Source.front().str();
  };
  std::string One = PlaceOf(Found.Instruction);
  std::string Other = Found.Earlier && Found.Kind != KernelFault::Barrier
                          ? PlaceOf(*Found.Earlier)
                          : "";
  return formatv("{0} {1} {2} {3}", kindOf(Found), Found.KernelName,
                 std::min(One, Other), std::max(One, Other));
}

/// The arguments of a library's templates can fill a screen.
static void shorten(std::string &Name) {
  constexpr size_t LongName = 100;
  if (size_t Open = Name.find('<');
      Name.size() > LongName && Open < Name.size())
    Name.replace(Open, Name.size(), "<...>");
}

static std::string describe(KernelFault Found) {
  Found.KernelName = demangle(Found.KernelName);
  shorten(Found.KernelName);
  // mygpu-check puts the kind first.
  if (Found.Kind == KernelFault::Race)
    Found.Cause = StringRef(Found.Cause).split(": ").second.str();
  for (SourceLocation &Place : Found.Instruction.Source)
    shorten(Place.Function);
  if (Found.Earlier)
    for (SourceLocation &Place : Found.Earlier->Source)
      shorten(Place.Function);
  return json::fixUTF8(Found.message());
}

void FindingLog::watch(RunOptions &Options, const Kernel &Entry) {
  append(Entry.Name, {});
  Options.OnFinding = [this](const KernelFault &Found) {
    append(keyOf(Found), json::Object{{"kind", kindOf(Found)},
                                      {"text", describe(Found)},
                                      {"has_line", bool(Found.sourceLine())}});
  };
}
