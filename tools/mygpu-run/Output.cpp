//===-- Output.cpp - What a successful run leaves -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Output.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;
namespace fs = llvm::sys::fs;

void RunSummary::print(raw_ostream &OS, Listing Shown) const {
  OS << formatv("{0} on {1}\n", Entry.Name, Processor)
     << formatv("  registers     {0}, with {1} bytes spilled\n",
                Entry.Descriptor.Registers, Entry.Descriptor.SpillBytes)
     << formatv("  occupancy     {0} of {1} warps per SM\n", Report.WarpsPerSM,
                Report.MaxWarpsPerSM)
     << formatv("  instructions  {0}\n", Report.WarpInstructions);
  const std::optional<TimingReport> &Timing = Report.Timing;
  if (!Timing)
    return;
  OS << formatv("  cycles        {0}, of which {1} alone needs {2}\n",
                Timing->Cycles, Timing->BoundResource, Timing->BoundCycles)
     << formatv("  DRAM bytes    {0}\n", Timing->DRAMBytes);
  if (Timing->Breakdown)
    printProfile(OS, *Timing->Breakdown, Shown);
}

std::string RunSummary::toJSON() const {
  json::Object Figures{{"kernel", json::isUTF8(Entry.Name)
                                      ? Entry.Name
                                      : json::fixUTF8(Entry.Name)},
                       {"processor", Processor},
                       {"registers", Entry.Descriptor.Registers},
                       {"spill_bytes", Entry.Descriptor.SpillBytes},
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
    if (Timing->Breakdown)
      Figures["profile"] = *Timing->Breakdown;
  }
  return formatv("{0:2}\n", json::Value(std::move(Figures)));
}

static Error writeContents(const OutputFile &File, raw_fd_ostream &OS) {
  for (StringRef Part : File.Parts)
    OS << Part;
  OS.flush();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure ? createFileError(File.Path, Failure) : Error::success();
}

/// True for a pipe or a device, which has no old contents to keep.
static bool isStream(StringRef Path) {
  bool IsOther = false;
  return Path == "-" || (!fs::is_other(Path, IsOther) && IsOther);
}

static Error writeStream(const OutputFile &File) {
  std::error_code Failure;
  raw_fd_ostream OS(File.Path, Failure);
  return Failure ? createFileError(File.Path, Failure)
                 : writeContents(File, OS);
}

/// The file that a write to \p Path reaches, through any links.
static std::string resolve(StringRef Path) {
  SmallString<128> Real;
  if (!fs::real_path(Path, Real))
    return std::string(Real);
  StringRef Folder = sys::path::parent_path(Path);
  if (fs::real_path(Folder.empty() ? "." : Folder, Real))
    return Path.str();
  sys::path::append(Real, sys::path::filename(Path));
  return std::string(Real);
}

Error mygpu::writeTogether(ArrayRef<OutputFile> Files) {
  std::vector<std::pair<fs::TempFile, std::string>> Drafts;
  scope_exit DiscardDrafts([&] {
    for (auto &[Draft, Destination] : Drafts)
      consumeError(Draft.discard());
  });

  StringSet<> Destinations;
  for (const OutputFile &File : Files) {
    if (isStream(File.Path))
      continue;
    std::string Destination = resolve(File.Path);
    if (fs::is_directory(Destination))
      return createFileError(File.Path,
                             make_error_code(std::errc::is_a_directory));
    if (!Destinations.insert(Destination).second)
      return createFileError(File.Path,
                             createStringError("two outputs have this name"));
    Expected<fs::TempFile> Draft =
        fs::TempFile::create(Destination + ".%%%%%%");
    if (!Draft)
      return createFileError(File.Path, Draft.takeError());
    raw_fd_ostream OS(Draft->FD, /*shouldClose=*/false);
    Drafts.emplace_back(std::move(*Draft), Destination);
    if (Error E = writeContents(File, OS))
      return E;
  }

  for (const OutputFile &File : Files)
    if (Error E = isStream(File.Path) ? writeStream(File) : Error::success())
      return E;
  for (auto &[Draft, Destination] : Drafts)
    if (Error E = Draft.keep(Destination))
      return createFileError(Destination, std::move(E));
  return Error::success();
}
