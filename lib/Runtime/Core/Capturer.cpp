//===-- Capturer.cpp - Save the launches that MYGPU_CAPTURE asks for ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Capturer.h"
#include "Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <mutex>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

namespace {
struct SourceTable {
  std::mutex Mutex;
  /// By the hash of the code object.
  std::map<uint64_t, capture::Source> Sources;
};
} // namespace

/// It is never destroyed, since a launch may run while the program exits.
static SourceTable &getSources() {
  static SourceTable &Table = *new SourceTable;
  return Table;
}

static std::string getSetting(StringRef Suffix) {
  return sys::Process::GetEnv(("MYGPU_CAPTURE" + Suffix).str()).value_or("");
}

void runtime::noteSource(ArrayRef<Input> Inputs, const CompileOptions &Options,
                         StringRef Output) {
  if (getSetting("").empty() || Inputs.size() != 1 ||
      (Inputs[0].Lang != Language::IR && Inputs[0].Lang != Language::PTX))
    return;
  capture::Source Origin = {Inputs[0].Lang == Language::IR ? "bc" : "ptx",
                            {"-O" + utostr(Options.OptLevel)},
                            Inputs[0].Contents};
  if (Options.LineTables)
    Origin.Options.emplace_back("-g");
  if (Options.MaxRegisters)
    Origin.Options.push_back("--max-registers=" +
                             utostr(*Options.MaxRegisters));
  if (Options.DynamicStackBytes)
    Origin.Options.push_back("--dynamic-stack=" +
                             utostr(*Options.DynamicStackBytes));
  std::scoped_lock Lock(getSources().Mutex);
  getSources().Sources[xxh3_64bits(Output)] = std::move(Origin);
}

static std::optional<capture::Source> findSource(const CodeObject &Object) {
  SourceTable &Table = getSources();
  std::scoped_lock Lock(Table.Mutex);
  auto Found = Table.Sources.find(xxh3_64bits(Object.bytes()));
  return Found == Table.Sources.end() ? std::nullopt
                                      : std::optional(Found->second);
}

std::string runtime::toFileName(StringRef Name) {
  // A kernel's name may be long, and may hold any character.
  std::string Part = Name.take_front(100).str();
  std::replace_if(
      Part.begin(), Part.end(), [](char C) { return !isAlnum(C); }, '_');
  return Part;
}

Error Capturer::readLaunches(StringRef Text) {
  KeepsOnlyFaults = Text == "fault";
  if (KeepsOnlyFaults || Text == "all") {
    Ranges = {{1, UINT64_MAX}};
    return Error::success();
  }
  for (StringRef Range : split(Text.empty() ? "1" : Text, ',')) {
    auto [From, To] = Range.split('-');
    auto &[First, Last] = Ranges.emplace_back();
    if (From.trim().getAsInteger(10, First) ||
        (From == Range ? From : To).trim().getAsInteger(10, Last) ||
        First == 0 || Last < First)
      return createStringError("MYGPU_CAPTURE_LAUNCHES: expected all, fault, "
                               "or numbers from 1 as in "
                               "2,5-7, not '" +
                               Text + "'");
  }
  return Error::success();
}

Expected<std::unique_ptr<Capturer>> Capturer::create() {
  SmallString<128> Folder(getSetting(""));
  if (Folder.empty())
    return nullptr;
  auto Result = std::make_unique<Capturer>();
  if (Error E = Result->readLaunches(getSetting("_LAUNCHES")))
    return E;
  // The application may change its folder later.
  std::error_code EC = sys::fs::create_directories(Folder);
  if (!EC && !sys::fs::is_directory(Folder))
    EC = std::make_error_code(std::errc::not_a_directory);
  if (!EC)
    EC = sys::fs::make_absolute(Folder);
  if (EC)
    return createFileError("MYGPU_CAPTURE=" + Folder, EC);
  Result->Folder = Folder.str();
  Result->Pattern = getSetting("_KERNEL");
  return Result;
}

std::string Capturer::save(const Device &GPU, const Module &Code,
                           const Kernel &Entry, const LaunchConfig &Config) {
  if (!StringRef(Entry.Name).contains(Pattern))
    return "";
  const std::string Name = toFileName(Entry.Name);
  const uint64_t Number = ++NumLaunches[Entry.Name];
  if (none_of(Ranges, [&](auto Range) {
        return Range.first <= Number && Number <= Range.second;
      }))
    return "";
  std::string Path =
      formatv("{0}/{1}-{2:d5}-{3}-{4}{5}", Folder, sys::Process::getProcessId(),
              ++NumSaved, Name, Number, capture::Extension);
  if (Error E = capture::write(Path, GPU, Code, Entry, Config, LogAddress,
                               findSource(Code.object())))
    warn("cannot capture a launch: " + toString(std::move(E)));
  return KeepsOnlyFaults ? Path : "";
}
