//===-- Reader.cpp - Read a saved launch ----------------------------------===//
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

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capture;
using support::endian::read32le;

constexpr size_t WordBytes = sizeof(uint32_t);

static Error damaged(const Twine &How) {
  return createStringError("the capture is damaged: " + How);
}

/// Takes a size, and then so many bytes.
static Expected<StringRef> takeField(StringRef &Rest) {
  if (Rest.size() < WordBytes ||
      read32le(Rest.data()) > Rest.size() - WordBytes)
    return damaged("it ends too soon");
  StringRef Field = Rest.substr(WordBytes, read32le(Rest.data()));
  Rest = Rest.drop_front(WordBytes + Field.size());
  return Field;
}

static Expected<std::vector<StringRef>> takePieces(StringRef &Rest,
                                                   uint64_t Size) {
  std::vector<StringRef> Pieces;
  for (; Size; Size -= std::min(Size, PieceBytes))
    if (Error E = takeField(Rest).moveInto(Pieces.emplace_back()))
      return E;
  return Pieces;
}

static Error unpack(ArrayRef<StringRef> Pieces,
                    MutableArrayRef<uint8_t> Zeros) {
  for (StringRef Piece : Pieces) {
    MutableArrayRef<uint8_t> Room = Zeros.take_front(PieceBytes);
    Zeros = Zeros.drop_front(Room.size());
    if (Piece.empty() || Piece.size() == Room.size()) {
      copy(Piece, Room.begin());
      continue;
    }
    if (!compression::zstd::isAvailable())
      return createStringError("it is compressed, and this LLVM lacks zstd");
    size_t Size = Room.size();
    if (errorToBool(compression::zstd::decompress(arrayRefFromStringRef(Piece),
                                                  Room.data(), Size)) ||
        Size != Room.size())
      return damaged("a piece of it cannot be decompressed");
  }
  return Error::success();
}

static Error takeText(StringRef &Rest, std::string &Zeros) {
  Expected<std::vector<StringRef>> Pieces = takePieces(Rest, Zeros.size());
  if (!Pieces)
    return Pieces.takeError();
  return unpack(*Pieces,
                {reinterpret_cast<uint8_t *>(Zeros.data()), Zeros.size()});
}

Error Reader::parse() {
  const StringRef All = File->getBuffer();
  if (!All.starts_with(Magic) && !Magic.starts_with(All))
    return createStringError("it is not a capture, as it does not start with " +
                             Magic);
  if (All.size() < Magic.size() + 2 * WordBytes)
    return damaged("it ends too soon");
  if (uint32_t Format = read32le(All.data() + Magic.size()); Format != Version)
    return createStringError("the capture is of format " + Twine(Format) +
                             ", and this release reads only format " +
                             Twine(Version));
  StringRef Rest = All.drop_back(WordBytes);
  if (crc32(arrayRefFromStringRef(Rest)) != read32le(Rest.end()))
    return damaged("its checksum is wrong, so it was cut short or changed");

  Rest = Rest.drop_front(Magic.size() + WordBytes);
  Expected<StringRef> Text = takeField(Rest);
  if (!Text)
    return Text.takeError();
  if (Error E = Manifest::fromJSON(*Text).moveInto(Contents))
    return damaged(toString(std::move(E)));
  if (Error E = takeText(Rest, Contents.Object))
    return E;
  if (Contents.Origin)
    if (Error E = takeText(Rest, Contents.Origin->Contents))
      return E;
  for (uint64_t Size : Contents.StoreSizes)
    if (Error E = takePieces(Rest, Size).moveInto(Stores.emplace_back()))
      return E;
  return Rest.empty() ? Error::success() : damaged("bytes follow its memory");
}

bool Reader::isCapture(StringRef Path) {
  if (Path.ends_with_insensitive(Extension))
    return true;
  // To look into a pipe would take its bytes.
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  return File && (*File)->getBuffer().starts_with(Magic);
}

Expected<Reader> Reader::open(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  Reader Result;
  Result.File = std::move(*File);
  if (Error E = Result.parse())
    return createFileError(Path, std::move(E));
  return Result;
}

Error Reader::readStore(size_t Index, MutableArrayRef<uint8_t> Zeros) const {
  return unpack(Stores[Index], Zeros);
}
