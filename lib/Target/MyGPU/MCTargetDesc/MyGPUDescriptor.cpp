//===-- MyGPUDescriptor.cpp - Pack, print and check descriptors -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;

#include "MyGPUGenDescriptor.inc"

/// In a note, an argument is its four members, of four bytes each.
static constexpr unsigned ArgumentBytes = 16;

ArrayRef<DescriptorField> MyGPU::getDescriptorFields() {
  return DescriptorFields;
}
ArrayRef<ArgumentKindName> MyGPU::getArgumentKinds() {
  return ArgumentKindNames;
}

static const ArgumentKindName *findArgumentKind(uint32_t Value) {
  for (const ArgumentKindName &Entry : ArgumentKindNames)
    if (Entry.Kind == Value)
      return &Entry;
  return nullptr;
}

StringRef MyGPU::getArgumentKindName(MyGPUArgumentKind Kind) {
  return findArgumentKind(Kind)->Name;
}

Error DescriptorField::check(uint64_t Value, const Processor &CPU) const {
  if (Value <= GetLimit(CPU))
    return Error::success();
  return createStringError(formatv(".{0} is {1}, but {2} allows at most {3}",
                                   Directive, Value, CPU.Name, GetLimit(CPU)));
}

/// The largest block that the kernel promises to run in, or 0.
static uint64_t getStatedThreads(const MyGPUDescriptor &D) {
  uint64_t Exact = uint64_t(D.BlockSizeX) * D.BlockSizeY * D.BlockSizeZ;
  return Exact ? Exact : D.MaxThreads;
}

Error MyGPU::checkDescriptor(const MyGPUDescriptor &D, const Processor &CPU) {
  for (const DescriptorField &Field : DescriptorFields)
    if (Error E = Field.check(Field.Get(D), CPU))
      return E;

  const uint64_t Threads = getStatedThreads(D);
  if (unsigned Limit = D.MaxThreads ? D.MaxThreads : CPU.ThreadsPerBlock;
      Threads > Limit)
    return createStringError(formatv(
        "a block of {0} threads is above the limit of {1}", Threads, Limit));
  if (Threads && !CPU.getResidentBlocks(Threads, D.Registers, 0))
    return createStringError(
        formatv("{0} registers per thread do not fit a block of {1} threads; "
                "use at most {2} registers, or at most {3} threads",
                D.Registers, Threads,
                CPU.getRegistersForWarps(divideCeil(Threads, CPU.WarpSize)),
                CPU.getWarpsForRegisters(D.Registers) * CPU.WarpSize));
  return Error::success();
}

static std::optional<unsigned> getRequiredSize(MyGPUArgumentKind Kind) {
  if (Kind == MyGPUGlobalArgument || Kind == MyGPUConstantArgument)
    return 8;
  if (Kind == MyGPUSharedArgument)
    return 4;
  return std::nullopt;
}

Error MyGPU::checkArgument(const MyGPUArgument &A,
                           ArrayRef<MyGPUArgument> Earlier) {
  unsigned Start = Earlier.empty()
                       ? FirstArgumentOffset
                       : Earlier.back().Offset + Earlier.back().Size;
  if (A.Offset < Start)
    return createStringError(formatv(
        "the argument is at offset {0}, but the free space starts at {1}",
        A.Offset, Start));
  if (uint64_t(A.Offset) + A.Size > BankBytes)
    return createStringError(
        formatv("the arguments take more than {0} bytes", MaxArgumentBytes));
  if (auto Size = getRequiredSize(A.Kind); Size && A.Size != *Size)
    return createStringError(formatv("a {0} argument has {1} bytes, not {2}",
                                     getArgumentKindName(A.Kind), *Size,
                                     A.Size));
  if (A.Alignment && !isPowerOf2_32(A.Alignment))
    return createStringError("the alignment must be a power of two");
  return Error::success();
}

void MyGPU::writeDescriptor(const MyGPUDescriptor &D, raw_ostream &OS) {
  char Bytes[sizeof(D)] = {};
  for (const DescriptorField &Field : DescriptorFields)
    for (unsigned I = 0; I != Field.Size; ++I)
      Bytes[Field.Offset + I] = static_cast<char>(Field.Get(D) >> 8 * I);
  OS.write(Bytes, sizeof(Bytes));
}

Expected<MyGPUDescriptor> MyGPU::readDescriptor(ArrayRef<uint8_t> Bytes) {
  MyGPUDescriptor D = {};
  if (Bytes.size() < sizeof(D))
    return createStringError("the descriptor is cut short");
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  for (const DescriptorField &Field : DescriptorFields) {
    uint64_t Offset = Field.Offset;
    Field.Set(D, Data.getUnsigned(&Offset, Field.Size));
  }
  if (D.Version != MYGPU_FORMAT_VERSION)
    return createStringError(formatv("the descriptor has version {0}, not {1}",
                                     D.Version, MYGPU_FORMAT_VERSION));
  return D;
}

void MyGPU::writeArgumentNote(ArrayRef<MyGPUArgument> Arguments,
                              raw_ostream &OS) {
  support::endian::Writer Out(OS, endianness::little);
  Out.write<uint32_t>(NoteOwner.size() + 1);
  Out.write<uint32_t>(Arguments.size() * ArgumentBytes);
  Out.write<uint32_t>(NT_MYGPU_ARGUMENTS);
  OS << NoteOwner;
  OS.write_zeros(alignTo(NoteOwner.size() + 1, NoteAlignment) -
                 NoteOwner.size());
  for (const MyGPUArgument &A : Arguments)
    for (uint32_t Member :
         {static_cast<uint32_t>(A.Kind), A.Offset, A.Size, A.Alignment})
      Out.write(Member);
}

Expected<std::vector<MyGPUArgument>>
MyGPU::readArgumentNote(ArrayRef<uint8_t> &Bytes) {
  // A read past the end gives zero or nothing, which no check below accepts.
  DataExtractor Data(Bytes, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  uint64_t Offset = 0;
  const uint32_t OwnerSize = Data.getU32(&Offset);
  const uint32_t Size = Data.getU32(&Offset);
  const uint32_t Type = Data.getU32(&Offset);
  const StringRef Owner = Data.getFixedLengthString(&Offset, OwnerSize);
  Offset = alignTo(Offset, NoteAlignment);
  if (Type != NT_MYGPU_ARGUMENTS || Owner != NoteOwner ||
      Size % ArgumentBytes || Offset + Size > Bytes.size())
    return createStringError("the argument note is missing or malformed");

  std::vector<MyGPUArgument> Arguments;
  while (Arguments.size() != Size / ArgumentBytes) {
    const ArgumentKindName *Kind = findArgumentKind(Data.getU32(&Offset));
    if (!Kind)
      return createStringError("an argument is of an unknown kind");
    MyGPUArgument A = {Kind->Kind, Data.getU32(&Offset), Data.getU32(&Offset),
                       Data.getU32(&Offset)};
    if (Error E = checkArgument(A, Arguments))
      return E;
    Arguments.push_back(A);
  }
  Bytes = Bytes.drop_front(Offset);
  return Arguments;
}

void MyGPU::printProcessor(const Processor &CPU, raw_ostream &OS) {
  const StringRef Quote = isRecord(CPU) ? "" : "\"";
  OS << "\t.processor " << Quote << CPU.Name << Quote << '\n';
}

void MyGPU::printDescriptor(const MyGPUDescriptor &D, raw_ostream &OS) {
  for (const DescriptorField &Field : DescriptorFields)
    if (!Field.Directive.empty() && (Field.IsRequired || Field.Get(D)))
      OS << "\t  ." << Field.Directive << ' ' << Field.Get(D) << '\n';
}

void MyGPU::printArguments(ArrayRef<MyGPUArgument> Arguments, raw_ostream &OS) {
  for (const MyGPUArgument &A : Arguments) {
    OS << "\t  .argument " << getArgumentKindName(A.Kind)
       << ", offset=" << A.Offset << ", size=" << A.Size;
    if (A.Alignment)
      OS << ", align=" << A.Alignment;
    OS << '\n';
  }
}
