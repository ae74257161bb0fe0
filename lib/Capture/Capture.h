//===-- Capture.h - One launch, with its code and memory, as a file -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// docs/reference/capture.md describes the format.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_CAPTURE_CAPTURE_H
#define MYGPU_LIB_CAPTURE_CAPTURE_H

#include "mygpu/Simulator.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mygpu::capture {

inline constexpr llvm::StringLiteral Magic = "MYGPUCAP";
inline constexpr llvm::StringLiteral Extension = ".mgc";
inline constexpr uint32_t Version = 1;
/// The unit of compression.
inline constexpr uint64_t PieceBytes = 1 << 20;

/// A run of device addresses. Several may show the same bytes of one store.
struct Region {
  uint64_t Address = 0;
  uint64_t Size = 0;
  /// The address that the caches see.
  uint64_t CacheAddress = 0;
  /// printf's log has none, since a replay starts with an empty one.
  std::optional<uint64_t> Store;
  uint64_t Offset = 0;
};

/// What the runtime compiled the code from.
struct Source {
  /// As mygpu-cc would know it by, without the dot.
  std::string Extension;
  std::vector<std::string> Options;
  std::string Contents;
};

/// All of a capture but the contents of its memory.
struct Manifest {
  std::string Processor;
  std::string KernelName;
  LaunchConfig Config;
  std::string Object;
  std::optional<Source> Origin;
  std::vector<uint64_t> SectionAddresses;
  std::vector<uint64_t> StoreSizes;
  std::vector<Region> Regions;

  /// It gives only the sizes of the object and the source.
  std::string toJSON() const;
  /// Leaves zeros of those sizes. It checks all that it can without the object.
  static llvm::Expected<Manifest> fromJSON(llvm::StringRef Text);
};

/// Saves the launch that is about to start. The file appears whole or not at
/// all. \p LogAddress is that of printf's log, or 0.
llvm::Error write(llvm::StringRef Path, const Device &GPU, const Module &Code,
                  const Kernel &Entry, const LaunchConfig &Config,
                  uint64_t LogAddress, std::optional<Source> Origin);

/// A file whose checksum and structure are right.
class Reader {
public:
  /// Whether \p Path is meant to be a capture, by its name or its first bytes.
  static bool isCapture(llvm::StringRef Path);
  /// An error starts with the file's name.
  static llvm::Expected<Reader> open(llvm::StringRef Path);

  const Manifest &manifest() const { return Contents; }
  /// \p Zeros must have the store's size.
  llvm::Error readStore(size_t Index,
                        llvm::MutableArrayRef<uint8_t> Zeros) const;

private:
  Reader() = default;
  llvm::Error parse();

  std::unique_ptr<llvm::MemoryBuffer> File;
  Manifest Contents;
  /// The pieces of each.
  std::vector<std::vector<llvm::StringRef>> Stores;
};

} // namespace mygpu::capture

#endif // MYGPU_LIB_CAPTURE_CAPTURE_H
