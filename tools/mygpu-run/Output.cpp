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
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace mygpu;
namespace fs = llvm::sys::fs;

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
