//===-- NumPyArray.cpp - Reads and writes .npy files --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A .npy file is a magic string, a version, a Python dictionary that gives the
/// element type, order and shape, and then the elements. Only their sizes and
/// the order of their bytes matter here.
///
//===----------------------------------------------------------------------===//

#include "NumPyArray.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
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

  Expected<ArrayLayout> parse();

private:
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
  SmallVector<uint64_t> parseShape();
  ElementType parseType(unsigned Depth);
  ElementType parseField(unsigned Depth);
  ElementType parseScalar();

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

SmallVector<uint64_t> HeaderParser::parseShape() {
  SmallVector<uint64_t> Shape;
  expect("(");
  parseItems(")", [&] {
    Rest = Rest.ltrim();
    if (Rest.consumeInteger(10, Shape.emplace_back()))
      failExpecting("a dimension");
    consume("L"); // Python 2 marked long integers.
  });
  return Shape;
}

static uint64_t countElements(ArrayRef<uint64_t> Shape) {
  uint64_t Count = 1;
  for (uint64_t Length : Shape)
    Count = SaturatingMultiply(Count, Length);
  return Count;
}

ElementType HeaderParser::parseScalar() {
  StringRef Name = parseString(), Code = Name.ltrim("<>|=");
  ElementType Type;
  if (Code.starts_with("O")) {
    fail("it holds Python objects, not numbers");
    return Type;
  }
  if (Code.empty() || !StringRef("biufcmMSUV").contains(Code.front()) ||
      Code.drop_front().split('[').first.getAsInteger(10, Type.Size)) {
    fail("its element type '" + Name + "' is unknown");
    return Type;
  }
  // A complex number is two floats, and a character of text takes 4 bytes.
  uint64_t Width = Code.front() == 'c' ? Type.Size / 2 : Type.Size;
  if (Code.front() == 'U') {
    Width = 4;
    Type.Size = SaturatingMultiply(Type.Size, Width);
  }
  if (Name.starts_with(">") && !StringRef("SV").contains(Code.front()))
    Type.BigEndianWidth = Width;
  return Type;
}

/// A field of a structure is (name, type) or (name, type, shape), and its name
/// may be (title, name).
ElementType HeaderParser::parseField(unsigned Depth) {
  expect("(");
  if (consume("("))
    parseItems(")", [&] { parseString(); });
  else
    parseString();
  expect(",");
  ElementType Type = parseType(Depth + 1);
  if (consume(","))
    Type.Count = countElements(parseShape());
  expect(")");
  return Type;
}

ElementType HeaderParser::parseType(unsigned Depth) {
  if (!consume("["))
    return parseScalar();
  if (Depth == MaxNesting)
    fail("its element type is nested too deeply");
  ElementType Type;
  parseItems("]", [&] {
    ElementType Field = parseField(Depth);
    Field.Offset = Type.Size;
    Type.Size = SaturatingMultiplyAdd(Field.Size, Field.Count, Type.Size);
    if (Field.hasBigEndian())
      Type.Fields.push_back(std::move(Field));
  });
  return Type;
}

Expected<ArrayLayout> HeaderParser::parse() {
  std::optional<ElementType> Type;
  std::optional<bool> IsFortranOrder;
  std::optional<SmallVector<uint64_t>> Shape;
  expect("{");
  parseItems("}", [&] {
    StringRef Key = parseString();
    expect(":");
    if (Key == "descr")
      Type = parseType(0);
    else if (Key == "fortran_order")
      IsFortranOrder = parseBool();
    else if (Key == "shape")
      Shape = parseShape();
    else
      fail("its header has the unknown key '" + Key + "'");
  });

  if (!Problem.empty())
    return createStringError(Problem);
  if (!Type || !IsFortranOrder || !Shape)
    return createStringError(
        "its header lacks one of 'descr', 'fortran_order' and 'shape'");
  return ArrayLayout{*Type, *Shape, *IsFortranOrder};
}

/// Checks a whole file, and returns where its elements start.
static Expected<size_t> findElements(StringRef File, ArrayLayout &Layout) {
  StringRef Rest = File;
  if (Rest.starts_with("PK"))
    return createStringError("it is a zip archive (.npz), not a .npy file");
  if (hasUTF16ByteOrderMark(ArrayRef(Rest.data(), Rest.size())))
    return createStringError("it is UTF-16 text, not a .npy file");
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

  if (Error E = HeaderParser(Rest.take_front(Length)).parse().moveInto(Layout))
    return E;
  uint64_t Size =
      SaturatingMultiply(Layout.Type.Size, countElements(Layout.Shape));
  Rest = Rest.drop_front(Length);
  if (Rest.size() != Size)
    return createStringError(
        formatv("its type and shape need {0} bytes, but it holds {1}", Size,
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
  ArrayLayout Layout;
  Expected<size_t> HeaderSize = findElements(File->getBuffer(), Layout);
  if (!HeaderSize)
    return createFileError(File->getBufferIdentifier(), HeaderSize.takeError());
  return NumPyArray(std::move(File), *HeaderSize, std::move(Layout));
}

std::string NumPyArray::headerOfBytes(uint64_t Count) {
  // The magic string, version 1.0, and the size of the rest, which is 118.
  constexpr char Start[] = "\x93NUMPY\1\0\x76\0";
  constexpr size_t HeaderBytes = 128;
  std::string Header(Start, sizeof(Start) - 1);
  Header += "{'descr': '|u1', 'fortran_order': False, 'shape': (" +
            std::to_string(Count) + ",), }";
  Header.resize(HeaderBytes - 1, ' ');
  return Header + '\n';
}
