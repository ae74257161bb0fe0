//===-- CodeCache.cpp - Keep code objects between runs --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An entry is named by a hash of the input, the options and the compiler. It
/// holds a checksum and the output, and appears in one step.
///
//===----------------------------------------------------------------------===//

#include "CodeCache.h"
#include "Capturer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/HashBuilder.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <dlfcn.h>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;
namespace fs = llvm::sys::fs;

constexpr uint64_t MaxCacheBytes = 256 << 20;
constexpr size_t ChecksumBytes = 16;

using Hasher = HashBuilder<BLAKE3, endianness::little>;

/// Empty if there is to be no cache.
static std::string findFolder() {
  if (std::optional<std::string> Chosen = sys::Process::GetEnv("MYGPU_CACHE"))
    return *Chosen;
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/mygpu").str() : "";
}

/// Rebuilding any part of the compiler must miss the cache.
static std::string identifyCompiler() {
  std::vector<std::string> Files = {(getPrefix() + "/bin/mygpu-cc").str(),
                                    (getPrefix() + "/lib/libMyGPU.so").str()};
  if (Dl_info LLVM; dladdr(reinterpret_cast<void *>(&pruneCache), &LLVM))
    Files.emplace_back(LLVM.dli_fname);
  std::error_code EC;
  for (fs::directory_iterator Builtin(getPrefix() + "/lib/mygpu/builtins", EC);
       !EC && Builtin != fs::directory_iterator(); Builtin.increment(EC))
    Files.push_back(Builtin->path());

  Hasher Hash;
  for (const std::string &Path : Files)
    if (fs::file_status Status; !fs::status(Path, Status))
      Hash.add(Path, Status.getSize(),
               Status.getLastModificationTime().time_since_epoch().count());
  return toHex(Hash.final());
}

static std::string nameEntry(ArrayRef<Input> Inputs,
                             const CompileOptions &Options) {
  static const std::string &Compiler = *new std::string(identifyCompiler());
  Hasher Hash;
  Hash.add(Compiler, Options.Processor, Options.OptLevel, Options.Output,
           Options.Relocatable, Options.LineTables);
  for (const auto &[Name, Lang, Contents] : Inputs)
    Hash.add(Name, Lang, Contents);
  for (std::optional<unsigned> Limit :
       {Options.MaxRegisters, Options.DynamicStackBytes})
    Hash.add(Limit.has_value(), Limit.value_or(0));
  // pruneCache removes only files with this prefix.
  return "llvmcache-" + toHex(Hash.final());
}

static std::string checksum(StringRef Bytes) {
  return toStringRef(BLAKE3::hash<ChecksumBytes>(arrayRefFromStringRef(Bytes)))
      .str();
}

/// writeToOutput would install signal handlers in the application, and
/// createUniqueFile would replace each percent sign of the folder's name.
static void store(const std::string &Path, StringRef Output) {
  int File;
  std::string Temporary =
      Path + "." + utohexstr(sys::Process::GetRandomNumber());
  if (fs::create_directories(sys::path::parent_path(Path)) ||
      fs::openFileForWrite(Temporary, File, fs::CD_CreateNew))
    return;
  raw_fd_ostream OS(File, /*shouldClose=*/true);
  OS << checksum(Output) << Output;
  OS.close();
  if (OS.has_error() || fs::rename(Temporary, Path))
    ::unlink(Temporary.c_str());
  OS.clear_error();
}

static CompileResult lookUpOrCompile(ArrayRef<Input> Inputs,
                                     const CompileOptions &Options) {
  // LLVM's options and the verifiers are there to see the compiler run.
  std::string Folder = findFolder();
  auto IsWhole = [](const Input &I) {
    return I.Lang == Language::IR || I.Lang == Language::PTX;
  };
  if (Folder.empty() || !all_of(Inputs, IsWhole) ||
      !Options.LLVMOptions.empty() || sys::Process::GetEnv("MYGPU_VERIFY"))
    return compile(Inputs, Options);

  std::string Path = Folder + "/" + nameEntry(Inputs, Options);
  if (auto Entry = MemoryBuffer::getFile(Path)) {
    StringRef Bytes = (*Entry)->getBuffer();
    if (StringRef Output = Bytes.substr(ChecksumBytes);
        Bytes.starts_with(checksum(Output)))
      return {true, Output.str()};
  }

  CompileResult Result = compile(Inputs, Options);
  if (Result.Succeeded && Result.Log.empty()) {
    store(Path, Result.Output);
    CachePruningPolicy Policy;
    Policy.MaxSizeBytes = MaxCacheBytes;
    Policy.MaxSizePercentageOfAvailableSpace = 0;
    pruneCache(Folder, Policy);
  }
  return Result;
}

CompileResult runtime::compileCached(ArrayRef<Input> Inputs,
                                     const CompileOptions &Options) {
  CompileResult Result = lookUpOrCompile(Inputs, Options);
  if (Result.Succeeded)
    noteSource(Inputs, Options, Result.Output);
  return Result;
}
