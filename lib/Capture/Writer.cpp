//===-- Writer.cpp - Save a launch ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Capture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include <sys/uio.h>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capture;

namespace {

class Writer {
public:
  explicit Writer(raw_ostream &OS) : OS(OS) {}

  void put(ArrayRef<uint8_t> Bytes) {
    // zlib starts afresh if it is given a null pointer.
    if (!Bytes.empty())
      Checksum = crc32(Checksum, Bytes);
    OS << toStringRef(Bytes);
  }
  void put(StringRef Text) { put(arrayRefFromStringRef(Text)); }
  void putWord(uint32_t Word) {
    std::array<uint8_t, sizeof(Word)> Bytes;
    support::endian::write32le(Bytes.data(), Word);
    put(Bytes);
  }
  void putPieces(ArrayRef<uint8_t> Bytes);
  void finish() { putWord(Checksum); }

private:
  raw_ostream &OS;
  uint32_t Checksum = 0;
  std::vector<uint8_t> Piece;
  SmallVector<uint8_t, 0> Packed;
};

} // namespace

/// A program may have freed memory that it left registered. The operating
/// system's copy stops there, where our own would crash, and leaves zeros.
static void copyIfMapped(ArrayRef<uint8_t> From, std::vector<uint8_t> &To) {
  To.assign(From.size(), 0);
  iovec Local = {To.data(), To.size()},
        Remote = {const_cast<uint8_t *>(From.data()), From.size()};
  if (process_vm_readv(getpid(), &Local, 1, &Remote, 1, 0) < 0 &&
      errno != EFAULT)
    copy(From, To.begin());
}

void Writer::putPieces(ArrayRef<uint8_t> Bytes) {
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(Piece.size())) {
    // Other launches may be writing the original.
    copyIfMapped(Bytes.take_front(PieceBytes), Piece);
    ArrayRef<uint8_t> Stored = Piece;
    if (Stored[0] == 0 && Stored.drop_front() == Stored.drop_back()) {
      Stored = {};
    } else if (compression::zstd::isAvailable()) {
      compression::zstd::compress(Piece, Packed,
                                  compression::zstd::BestSpeedCompression);
      if (Packed.size() < Piece.size())
        Stored = Packed;
    }
    putWord(Stored.size());
    put(Stored);
  }
}

/// Makes one store of each run of the host's bytes that regions overlap in.
static std::vector<ArrayRef<uint8_t>>
findStores(std::vector<MemoryRegion> Memory, uint64_t LogAddress,
           Manifest &Result) {
  for (const MemoryRegion &Each : Memory)
    Result.Regions.push_back(
        {Each.Address, Each.Bytes.size(), Each.CacheAddress});
  auto Order = to_vector(seq(Memory.size()));
  llvm::sort(Order, [&](size_t A, size_t B) {
    return std::less<>()(Memory[A].Bytes.data(), Memory[B].Bytes.data());
  });

  std::vector<ArrayRef<uint8_t>> Stores;
  for (size_t Index : Order) {
    ArrayRef<uint8_t> Bytes = Memory[Index].Bytes;
    Region &Saved = Result.Regions[Index];
    if (Saved.Address == LogAddress)
      continue;
    if (Stores.empty() || !std::less<>()(Bytes.begin(), Stores.back().end()))
      Stores.push_back(Bytes);
    ArrayRef<uint8_t> &Last = Stores.back();
    Last = {Last.begin(), std::max(Last.end(), Bytes.end())};
    Saved.Store = Stores.size() - 1;
    Saved.Offset = Bytes.begin() - Last.begin();
  }
  for (ArrayRef<uint8_t> Store : Stores)
    Result.StoreSizes.push_back(Store.size());
  return Stores;
}

Error capture::write(StringRef Path, const Device &GPU, const Module &Code,
                     const Kernel &Entry, const LaunchConfig &Config,
                     uint64_t LogAddress, std::optional<Source> Origin) {
  const CodeObject &Object = Code.object();
  Manifest Launch = {Object.processor().str(),
                     Entry.Name,
                     Config,
                     Object.bytes().str(),
                     std::move(Origin),
                     Code.sectionAddresses().vec()};
  const std::vector<ArrayRef<uint8_t>> Stores =
      findStores(GPU.regions(), LogAddress, Launch);

  // LLVM's temporary files would install signal handlers in the application.
  const std::string Temporary = (Path + ".part").str();
  std::error_code EC;
  raw_fd_ostream OS(Temporary, EC);
  if (EC)
    return createFileError(Path, EC);
  Writer Out(OS);
  const std::string Text = Launch.toJSON();
  Out.put(Magic);
  Out.putWord(Version);
  Out.putWord(Text.size());
  Out.put(StringRef(Text));
  Out.putPieces(arrayRefFromStringRef(Launch.Object));
  if (Launch.Origin)
    Out.putPieces(arrayRefFromStringRef(Launch.Origin->Contents));
  for (ArrayRef<uint8_t> Store : Stores)
    Out.putPieces(Store);
  Out.finish();
  OS.close();
  EC = OS.has_error() ? OS.error() : sys::fs::rename(Temporary, Path);
  OS.clear_error();
  if (!EC)
    return Error::success();
  ::unlink(Temporary.c_str());
  return createFileError(Path, EC);
}
