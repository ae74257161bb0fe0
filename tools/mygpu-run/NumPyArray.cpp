//===-- NumPyArray.cpp - Reads and writes .npy files --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A .npy file is a magic string, a version, a Python dictionary that gives the
/// element type, order and shape, and then the elements. Only their total size
/// matters here, and that a kernel can take them as they are.
///
//===----------------------------------------------------------------------===//

#include "NumPyArray.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mygpu;

namespace {

/// Parses the dictionary. The first error sticks, and empties the input so that
/// every loop ends.
class HeaderParser {
public:
  explicit HeaderParser(StringRef Text) : Rest(Text) {}

  /// Returns the number of bytes that the elements take.
  Expected<uint64_t> parse();

private:
  struct Shape {
    uint64_t NumElements = 1;
    /// Dimensions longer than 1. With fewer than two, order makes no
    /// difference.
    unsigned NumLongAxes = 0;
  };

  static constexpr unsigned MaxNesting = 32;

  void fail(const Twine &Cause) {
    if (Problem.empty())
      Problem = Cause.str();
    Rest = "";
  }

  void failExpecting(const Twine &What) {
    fail("its header is malformed: expected " + What);
  }

  bool consume(StringRef Token) {
    Rest = Rest.ltrim();
    return Rest.consume_front(Token);
  }

  void expect(StringRef Token) {
    if (!consume(Token))
      failExpecting("'" + Token + "'");
  }

  /// Parses items, with commas between them and perhaps after, up to \p Close.
  void parseItems(StringRef Close, function_ref<void()> ParseItem);
  StringRef parseString();
  bool parseBool();
  Shape parseShape();
  uint64_t parseType(unsigned Depth);
  uint64_t parseField(unsigned Depth);
  uint64_t sizeOfScalar(StringRef Type);

  StringRef Rest;
  std::string Problem;
};

} // namespace

void HeaderParser::parseItems(StringRef Close, function_ref<void()> ParseItem) {
  while (Problem.empty() && !consume(Close)) {
    ParseItem();
    if (!consume(",")) {
      expect(Close);
      return;
    }
  }
}

StringRef HeaderParser::parseString() {
  for (StringRef Quote : {"'", "\""}) {
    if (!consume(Quote))
      continue;
    size_t End = 0;
    while (End < Rest.size() && Rest[End] != Quote.front())
      End += Rest[End] == '\\' ? 2 : 1;
    StringRef Text = Rest.take_front(End);
    Rest = Rest.substr(End);
    expect(Quote);
    return Text;
  }
  failExpecting("a string");
  return "";
}

bool HeaderParser::parseBool() {
  if (consume("True"))
    return true;
  if (!consume("False"))
    failExpecting("True or False");
  return false;
}

HeaderParser::Shape HeaderParser::parseShape() {
  Shape Result;
  expect("(");
  parseItems(")", [&] {
    uint64_t Length = 0;
    Rest = Rest.ltrim();
    if (Rest.consumeInteger(10, Length))
      failExpecting("a dimension");
    consume("L"); // Python 2 marked long integers.
    Result.NumElements = SaturatingMultiply(Result.NumElements, Length);
    Result.NumLongAxes += Length > 1;
  });
  return Result;
}

uint64_t HeaderParser::sizeOfScalar(StringRef Type) {
  StringRef Code = Type.ltrim("<>|=");
  if (Code.starts_with("O")) {
    fail("it holds Python objects, not numbers");
    return 0;
  }
  uint64_t Size = 0;
  if (Code.empty() || !StringRef("biufcmMSUV").contains(Code.front()) ||
      Code.drop_front().split('[').first.getAsInteger(10, Size)) {
    fail("its element type '" + Type + "' is unknown");
    return 0;
  }
  if (Code.front() == 'U')
    Size = SaturatingMultiply<uint64_t>(Size, 4);
  if (Type.starts_with(">") && Size > 1)
    fail("its elements are big-endian ('" + Type +
         "'); save a.astype(a.dtype.newbyteorder('<')) instead");
  return Size;
}

/// A field of a structure is (name, type) or (name, type, shape), and its name
/// may be (title, name).
uint64_t HeaderParser::parseField(unsigned Depth) {
  expect("(");
  if (consume("("))
    parseItems(")", [&] { parseString(); });
  else
    parseString();
  expect(",");
  uint64_t Size = parseType(Depth + 1);
  if (consume(","))
    Size = SaturatingMultiply(Size, parseShape().NumElements);
  expect(")");
  return Size;
}

uint64_t HeaderParser::parseType(unsigned Depth) {
  if (!consume("["))
    return sizeOfScalar(parseString());
  if (Depth == MaxNesting)
    fail("its element type is nested too deeply");
  uint64_t Size = 0;
  parseItems("]", [&] { Size = SaturatingAdd(Size, parseField(Depth)); });
  return Size;
}

Expected<uint64_t> HeaderParser::parse() {
  std::optional<uint64_t> ElementSize;
  std::optional<bool> IsFortranOrder;
  std::optional<Shape> Dimensions;
  expect("{");
  parseItems("}", [&] {
    StringRef Key = parseString();
    expect(":");
    if (Key == "descr")
      ElementSize = parseType(0);
    else if (Key == "fortran_order")
      IsFortranOrder = parseBool();
    else if (Key == "shape")
      Dimensions = parseShape();
    else
      fail("its header has the unknown key '" + Key + "'");
  });

  if (!Problem.empty())
    return createStringError(Problem);
  if (!ElementSize || !IsFortranOrder || !Dimensions)
    return createStringError(
        "its header lacks one of 'descr', 'fortran_order' and 'shape'");
  if (*IsFortranOrder && Dimensions->NumLongAxes > 1)
    return createStringError("it is in Fortran order; save "
                             "numpy.ascontiguousarray(a) instead");
  return SaturatingMultiply(*ElementSize, Dimensions->NumElements);
}

/// Checks a whole file, and returns where its elements start.
static Expected<size_t> findElements(StringRef File) {
  StringRef Rest = File;
  if (Rest.starts_with("PK"))
    return createStringError("it is a zip archive (.npz), not a .npy file");
  if (!Rest.consume_front("\x93NUMPY") || Rest.size() < 2)
    return createStringError("it is not a .npy file");

  unsigned Major = Rest.bytes_begin()[0];
  if (Major < 1 || Major > 3)
    return createStringError("its format version is %u, not 1, 2 or 3", Major);
  Rest = Rest.drop_front(2);

  size_t LengthSize = Major == 1 ? 2 : 4;
  if (Rest.size() < LengthSize)
    return createStringError("its header is cut short");
  size_t Length = Major == 1 ? support::endian::read16le(Rest.data())
                             : support::endian::read32le(Rest.data());
  Rest = Rest.drop_front(LengthSize);
  if (Rest.size() < Length)
    return createStringError("its header is cut short");

  Expected<uint64_t> Size = HeaderParser(Rest.take_front(Length)).parse();
  if (!Size)
    return Size.takeError();
  Rest = Rest.drop_front(Length);
  if (Rest.size() != *Size)
    return createStringError(
        formatv("its type and shape need {0} bytes, but it holds {1}", *Size,
                Rest.size()));
  return File.size() - Rest.size();
}

Expected<NumPyArray> NumPyArray::read(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  return parse(std::move(*File));
}

Expected<NumPyArray> NumPyArray::parse(std::unique_ptr<MemoryBuffer> File) {
  Expected<size_t> HeaderSize = findElements(File->getBuffer());
  if (!HeaderSize)
    return createFileError(File->getBufferIdentifier(), HeaderSize.takeError());
  return NumPyArray(std::move(File), *HeaderSize);
}
