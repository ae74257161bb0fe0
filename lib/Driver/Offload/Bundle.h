//===-- Bundle.h - Device code for several processors ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// mygpu-cc writes this, and the runtime reads it. It is the format of
/// clang-offload-bundler, so that tool can take one apart: a magic string, a
/// count, and then for each entry an offset, a size and a name with its length.
/// All numbers have 64 bits.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_DRIVER_OFFLOAD_BUNDLE_H
#define MYGPU_LIB_DRIVER_OFFLOAD_BUNDLE_H

#include "mygpu/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include <cstring>
#include <optional>

namespace mygpu {

struct Bundle {
  struct Entry {
    /// What getTargetOfCode or getTargetOfBitcode gives.
    std::string Target;
    std::string Image;
  };
  std::vector<Entry> Entries;

  /// A code object is for one processor, maybe with other figures.
  static std::string getTargetOfCode(llvm::StringRef Processor) {
    return Processor.split(':').first.str();
  }
  /// Relocatable code is for any processor whose warps are as wide.
  static std::string getTargetOfBitcode(unsigned WarpSize) {
    return "warp" + llvm::utostr(WarpSize);
  }

  const Entry *find(llvm::StringRef Target) const {
    auto Found = llvm::find_if(
        Entries, [&](const Entry &E) { return E.Target == Target; });
    return Found == Entries.end() ? nullptr : &*Found;
  }

  /// A lone image needs no bundle, and comes as it is.
  std::string write() const {
    if (Entries.size() == 1)
      return Entries.front().Image;
    uint64_t Offset = Magic.size() + sizeof(uint64_t);
    for (const Entry &E : Entries)
      Offset += 3 * sizeof(uint64_t) + getName(E.Target).size();
    std::string Bytes = Magic.str();
    llvm::raw_string_ostream OS(Bytes);
    llvm::support::endian::Writer Numbers(OS, llvm::endianness::little);
    Numbers.write<uint64_t>(Entries.size());
    for (const Entry &E : Entries) {
      Numbers.write<uint64_t>(
          {Offset, E.Image.size(), getName(E.Target).size()});
      OS << getName(E.Target);
      Offset += E.Image.size();
    }
    for (const Entry &E : Entries)
      OS << E.Image;
    return Bytes;
  }

  /// Reads the bundle that \p Bytes start with, if they do, and drops it from
  /// them.
  static std::optional<Bundle> consume(llvm::StringRef &Bytes) {
    if (!Bytes.starts_with(Magic))
      return std::nullopt;
    llvm::DataExtractor Data(Bytes, /*IsLittleEndian=*/true, sizeof(uint64_t));
    llvm::DataExtractor::Cursor Table(Magic.size());
    Bundle Result;
    uint64_t End = 0;
    bool IsWhole = true;
    for (uint64_t Left = Data.getU64(Table); Left && Table && IsWhole; --Left) {
      uint64_t Offset = Data.getU64(Table), Size = Data.getU64(Table);
      llvm::StringRef Name = Data.getBytes(Table, Data.getU64(Table));
      IsWhole = Offset <= Bytes.size() && Size <= Bytes.size() - Offset;
      Result.Entries.push_back(
          {Name.rsplit('-').second.str(), Bytes.substr(Offset, Size).str()});
      End = std::max(End, Offset + Size);
    }
    if (llvm::errorToBool(Table.takeError()) || !IsWhole)
      return std::nullopt;
    Bytes = Bytes.drop_front(std::max(End, Table.tell()));
    return Result;
  }

  /// For an image in a program's memory, which no API gives a size.
  static std::optional<Bundle> readUnsized(const void *Image) {
    const auto *Start = static_cast<const char *>(Image);
    if (std::strncmp(Start, Magic.data(), Magic.size()) != 0)
      return std::nullopt;
    llvm::StringRef Bytes(Start, UINT32_MAX);
    return consume(Bytes);
  }

private:
  static constexpr llvm::StringLiteral Magic = "__CLANG_OFFLOAD_BUNDLE__";

  /// The bundler wants a triple of four parts.
  static std::string getName(const std::string &Target) {
    return std::string("hip-") + TargetTriple + "---" + Target;
  }
};

} // namespace mygpu

#endif // MYGPU_LIB_DRIVER_OFFLOAD_BUNDLE_H
