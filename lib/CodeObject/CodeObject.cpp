//===-- CodeObject.cpp - Read a MyGPU code object -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/CodeObject.h"
#include "Compatibility.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "mygpu/Check.h"
#include "mygpu/DebugInfo.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

using ELFT = object::ELF64LE;

/// A loader allocates what a header claims, even for a section of zeros.
static constexpr uint64_t MaxSectionBytes = uint64_t(1) << 32;

/// How many bytes a relocation writes; 0 if \p Type is unknown.
static unsigned getRelocationBytes(uint32_t Type) {
  if (Type == R_MYGPU_ABS64)
    return 8;
  return Type == R_MYGPU_ABS32 || Type == R_MYGPU_LO32 || Type == R_MYGPU_HI32
             ? 4
             : 0;
}

static Error damaged(const Twine &Cause) {
  return createStringError("the code object is damaged: " + Cause);
}

/// Moves the value of \p From into \p To, or blames the object for its lack.
template <typename T> static Error take(Expected<T> From, T &To) {
  if (!From)
    return damaged(toString(From.takeError()));
  To = std::move(*From);
  return Error::success();
}

namespace mygpu {
class CodeObjectReader {
public:
  static Expected<CodeObject> read(StringRef Bytes);

private:
  explicit CodeObjectReader(const object::ELFFile<ELFT> &File) : File(File) {}

  Error readHeader();
  Error readSections();
  Error addSection(const ELFT::Shdr &Header, StringRef Name);
  Error readDebugInfo();
  Error readSymbols();
  Error readFigures();
  Error readRelocations();
  Error addRelocation(const ELFT::Rela &Entry, const ELFT::Shdr &Patched);
  Error readKernels();
  Error checkKernel(const Kernel &K) const;

  const object::ELFFile<ELFT> &File;
  const Processor *CPU = nullptr;
  CodeObject Result;

  ArrayRef<ELFT::Shdr> Headers;
  const ELFT::Shdr *SymbolTable = nullptr;
  const ELFT::Shdr *Descriptors = nullptr;
  const ELFT::Shdr *Notes = nullptr;
  /// Where the loaded sections are in Result.Sections.
  DenseMap<const ELFT::Shdr *, unsigned> Loaded;

  /// The symbol table, by index. One that lies in no loaded section has the
  /// section Nowhere.
  static constexpr unsigned Nowhere = ~0U;
  std::vector<Symbol> Symbols;
};
} // namespace mygpu

Error CodeObjectReader::readHeader() {
  const ELFT::Ehdr &Header = File.getHeader();
  if (Header.getFileClass() != ELF::ELFCLASS64 ||
      Header.getDataEncoding() != ELF::ELFDATA2LSB ||
      Header.e_machine != EM_MYGPU)
    return createStringError(
        "not a MyGPU code object: it is an ELF file for another machine");
  if (unsigned Version = Header.e_ident[ELF::EI_ABIVERSION];
      Version != MYGPU_FORMAT_VERSION)
    return createStringError(formatv("the code object has format version {0}, "
                                     "but this program reads version {1}",
                                     Version, MYGPU_FORMAT_VERSION));
  if (Header.e_type != ELF::ET_REL)
    return damaged("it is not relocatable");
  CPU = lookupProcessorById(Header.e_flags & ~EF_MYGPU_FIGURES);
  if (!CPU)
    return createStringError(
        "the code object is for an unknown processor, number " +
        Twine(Header.e_flags & ~EF_MYGPU_FIGURES));

  const uint64_t Size = File.getBufSize();
  if (Header.e_shoff > Size ||
      Size - Header.e_shoff < Header.e_shnum * sizeof(ELFT::Shdr))
    return createStringError("the code object is cut short");
  return take(File.sections(), Headers);
}

static Error checkPlacement(StringRef Name, uint64_t Size, uint64_t Alignment) {
  if (Size > MaxSectionBytes)
    return createStringError("'" + Name +
                             "' is larger than the limit of 4 GiB");
  if (Alignment > MaxSectionBytes || !isPowerOf2_64(Alignment))
    return damaged("'" + Name + "' has an impossible alignment");
  return Error::success();
}

Error CodeObjectReader::addSection(const ELFT::Shdr &Header, StringRef Name) {
  const uint64_t Alignment = std::max<uint64_t>(Header.sh_addralign, 1);
  if (Error E = checkPlacement(Name, Header.sh_size, Alignment))
    return E;
  ArrayRef<uint8_t> Contents;
  if (Header.sh_type != ELF::SHT_NOBITS)
    if (Error E = take(File.getSectionContents(Header), Contents))
      return E;
  Section New = {Name.str(),
                 Header.sh_flags & ELF::SHF_WRITE ? Section::Writable
                                                  : Section::ReadOnly,
                 Header.sh_size, Align(Alignment), Contents.vec()};

  if (!(Header.sh_flags & ELF::SHF_EXECINSTR)) {
    Loaded[&Header] = Result.Sections.size();
    Result.Sections.push_back(std::move(New));
    return Error::success();
  }

  Section &Code = Result.Sections[CodeObject::CodeSection];
  if (Name != Code.Name || Code.Size)
    return createStringError(
        "all code must be in one .text section, but some is in '" + Name + "'");
  if (Contents.size() != New.Size || New.Size % InstructionBytes)
    return damaged(".text does not hold whole instructions");
  New.Kind = Section::Code;
  Code = std::move(New);
  Loaded[&Header] = CodeObject::CodeSection;
  return Error::success();
}

Error CodeObjectReader::readSections() {
  Result.Sections.push_back(
      {".text", Section::Code, 0, Align(InstructionBytes)});
  for (const ELFT::Shdr &Header : Headers) {
    StringRef Name;
    if (Error E = take(File.getSectionName(Header), Name))
      return E;
    if (Header.sh_type == ELF::SHT_SYMTAB)
      SymbolTable = &Header;
    else if (Name == DescriptorSectionName)
      Descriptors = &Header;
    else if (Name == NoteSectionName)
      Notes = &Header;
    else if (Header.sh_flags & ELF::SHF_ALLOC)
      if (Error E = addSection(Header, Name))
        return E;
  }
  return Error::success();
}

Error CodeObjectReader::readDebugInfo() {
  DebugInfo::SectionMap Found;
  for (const ELFT::Shdr &Header : Headers) {
    StringRef Name = cantFail(File.getSectionName(Header));
    if (!Name.starts_with(".debug_") || Header.sh_type == ELF::SHT_NOBITS ||
        Header.sh_flags & ELF::SHF_COMPRESSED)
      continue;
    ArrayRef<uint8_t> Contents;
    if (Error E = take(File.getSectionContents(Header), Contents))
      return E;
    Found[Name.drop_front()] =
        MemoryBuffer::getMemBufferCopy(toStringRef(Contents));
  }
  Result.Lines = std::make_shared<DebugInfo>(std::move(Found));
  return Error::success();
}

Error CodeObjectReader::readSymbols() {
  if (!SymbolTable)
    return Error::success();
  ArrayRef<ELFT::Sym> Entries;
  StringRef Strings;
  if (Error E = take(File.symbols(SymbolTable), Entries))
    return E;
  if (Error E = take(File.getStringTableForSymtab(*SymbolTable), Strings))
    return E;

  for (const ELFT::Sym &Entry : Entries) {
    StringRef Name;
    if (Error E = take(Entry.getName(Strings), Name))
      return E;
    Symbol &New = Symbols.emplace_back(
        Symbol{Name.str(), Nowhere, Entry.st_value, Entry.st_size,
               Entry.getType() == ELF::STT_FUNC});
    if (Entry.isCommon()) {
      // No linker has placed it. Its value is its alignment.
      if (Error E = checkPlacement(Name, New.Size, New.Offset))
        return E;
      New.SectionIndex = Result.Sections.size();
      Result.Sections.push_back({New.Name, Section::Writable, New.Size,
                                 Align(std::exchange(New.Offset, 0))});
    } else if (Entry.st_shndx < Headers.size()) {
      New.SectionIndex = Loaded.lookup_or(&Headers[Entry.st_shndx], Nowhere);
    }
    if (New.SectionIndex == Nowhere)
      continue;
    const Section &Home = Result.Sections[New.SectionIndex];
    if (New.Offset > Home.Size || New.Size > Home.Size - New.Offset)
      return damaged("'" + Name + "' lies outside " + Home.Name);
    if (!Name.empty() && !Name.starts_with(ProcessorSymbolPrefix))
      Result.Symbols.push_back(New);
  }
  llvm::sort(Result.Symbols, [](const Symbol &A, const Symbol &B) {
    return std::tie(A.SectionIndex, A.Offset, A.Name) <
           std::tie(B.SectionIndex, B.Offset, B.Name);
  });
  return Error::success();
}

Error CodeObjectReader::readFigures() {
  if (File.getHeader().e_flags & EF_MYGPU_FIGURES) {
    SmallVector<StringRef, 1> Names;
    for (const Symbol &Sym : Symbols)
      if (StringRef Name = Sym.Name; Name.consume_front(ProcessorSymbolPrefix))
        Names.push_back(Name);
    if (Names.size() != 1)
      return damaged("it must have one symbol that gives its figures");
    Expected<const Processor &> Named = findProcessor(Names.front());
    if (!Named)
      return Named.takeError();
    if (Named->Id != CPU->Id)
      return damaged("its figures are for another processor than " + CPU->Name);
    CPU = &*Named;
  }
  Result.Processor = CPU->Name;
  return Error::success();
}

Error CodeObjectReader::addRelocation(const ELFT::Rela &Entry,
                                      const ELFT::Shdr &Patched) {
  const uint32_t Type = Entry.getType(/*isMips64EL=*/false);
  const uint32_t SymbolIndex = Entry.getSymbol(/*isMips64EL=*/false);
  const uint64_t Offset = Entry.r_offset;
  const unsigned Bytes = getRelocationBytes(Type);
  if (!Bytes)
    return damaged("a relocation has the unknown type " + Twine(Type));
  if (Offset > Patched.sh_size || Patched.sh_size - Offset < Bytes)
    return damaged("a relocation lies outside its section");
  if (SymbolIndex >= Symbols.size())
    return damaged("a relocation names no symbol");
  const Symbol &Target = Symbols[SymbolIndex];
  if (Target.SectionIndex == Nowhere)
    return createStringError("'" + Target.Name + "' is used but not defined");
  const uint64_t TargetOffset = Target.Offset + Entry.r_addend;

  if (&Patched != Descriptors) {
    Result.Sections[Loaded.at(&Patched)].Relocations.push_back(
        {Type, Offset, Target.SectionIndex, TargetOffset});
    return Error::success();
  }
  if (Type != R_MYGPU_ABS64 || Target.SectionIndex != CodeObject::CodeSection ||
      Offset % sizeof(MyGPUDescriptor) != offsetof(MyGPUDescriptor, Entry))
    return damaged("a descriptor's relocation does not give an entry point");
  Kernel &K = Result.Kernels[Offset / sizeof(MyGPUDescriptor)];
  K.Name = Target.Name;
  K.Descriptor.Entry = TargetOffset;
  return Error::success();
}

Error CodeObjectReader::readRelocations() {
  for (const ELFT::Shdr &Header : Headers) {
    if (Header.sh_type == ELF::SHT_REL || Header.sh_type == ELF::SHT_CREL)
      return createStringError(
          "the code object has relocations that are not in the RELA format");
    if (Header.sh_type != ELF::SHT_RELA)
      continue;
    if (Header.sh_info >= Headers.size())
      return damaged("relocations name no section");
    const ELFT::Shdr &Patched = Headers[Header.sh_info];
    if (&Patched != Descriptors && !Loaded.contains(&Patched))
      continue;
    ArrayRef<ELFT::Rela> Entries;
    if (Error E = take(File.relas(Header), Entries))
      return E;
    for (const ELFT::Rela &Entry : Entries)
      if (Error E = addRelocation(Entry, Patched))
        return E;
  }
  return Error::success();
}

/// Names and entry points come later, from the relocations.
Error CodeObjectReader::readKernels() {
  ArrayRef<uint8_t> DescriptorBytes, NoteBytes;
  if (Descriptors)
    if (Error E = take(File.getSectionContents(*Descriptors), DescriptorBytes))
      return E;
  if (Notes)
    if (Error E = take(File.getSectionContents(*Notes), NoteBytes))
      return E;

  while (!DescriptorBytes.empty()) {
    Kernel &K = Result.Kernels.emplace_back();
    if (Error E = take(readDescriptor(DescriptorBytes), K.Descriptor))
      return E;
    if (Error E = take(readArgumentNote(NoteBytes), K.Arguments))
      return E;
    DescriptorBytes = DescriptorBytes.drop_front(sizeof(MyGPUDescriptor));
  }
  return NoteBytes.empty() ? Error::success()
                           : damaged("a note has no descriptor");
}

Error CodeObjectReader::checkKernel(const Kernel &K) const {
  const MyGPUDescriptor &D = K.Descriptor;
  if (D.ProcessorId != CPU->Id)
    return createStringError("it is for another processor than " + CPU->Name);
  if (D.Entry % InstructionBytes ||
      D.Entry >= Result.Sections[CodeObject::CodeSection].Size)
    return createStringError("its entry point is not an instruction");
  return checkDescriptor(D, *CPU);
}

Expected<CodeObject> CodeObjectReader::read(StringRef Bytes) {
  if (hasUTF16ByteOrderMark(ArrayRef(Bytes.data(), Bytes.size())))
    return createStringError("not a MyGPU code object: it is UTF-16 text");
  if (!Bytes.starts_with(ELF::ElfMagic))
    return createStringError("not a MyGPU code object: it is not an ELF file");
  Expected<object::ELFFile<ELFT>> File = object::ELFFile<ELFT>::create(Bytes);
  if (errorToBool(File.takeError()))
    return createStringError("the code object is cut short");

  CodeObjectReader Reader(*File);
  for (auto Step :
       {&CodeObjectReader::readHeader, &CodeObjectReader::readSections,
        &CodeObjectReader::readDebugInfo, &CodeObjectReader::readSymbols,
        &CodeObjectReader::readFigures, &CodeObjectReader::readKernels,
        &CodeObjectReader::readRelocations})
    if (Error E = (Reader.*Step)())
      return E;

  StringSet<> Names;
  for (const Kernel &K : Reader.Result.Kernels) {
    if (K.Name.empty() || !Names.insert(K.Name).second)
      return damaged("a descriptor has no kernel of its own");
    if (Error E = Reader.checkKernel(K))
      return createStringError("in kernel '" + K.Name +
                               "': " + toString(std::move(E)));
  }
  return std::move(Reader.Result);
}

Expected<CodeObject> CodeObject::read(MemoryBufferRef Buffer) {
  // LLVM reads ELF structures in place, so it needs them aligned.
  std::unique_ptr<MemoryBuffer> Aligned =
      MemoryBuffer::getMemBufferCopy(Buffer.getBuffer());
  Expected<CodeObject> Result = CodeObjectReader::read(Aligned->getBuffer());
  if (!Result)
    return createFileError(Buffer.getBufferIdentifier(), Result.takeError());
  return Result;
}

Expected<CodeObject> CodeObject::readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return read(**Buffer);
}

Error CodeObject::bindTo(StringRef Name) {
  Expected<const MyGPU::Processor &> Device = findProcessor(Name);
  if (!Device)
    return Device.takeError();
  if (Device->Name == Processor)
    return Error::success();
  const MyGPU::Processor &Built = getProcessor(Processor);
  if (Error E = checkCompatibility(*this, Built, *Device))
    return E;
  // The compiler takes no thread's index to reach the limit that it knew.
  if (Built.ThreadsPerBlock < Device->ThreadsPerBlock)
    for (Kernel &K : Kernels)
      if (!K.Descriptor.MaxThreads)
        K.Descriptor.MaxThreads = Built.ThreadsPerBlock;
  Processor = Device->Name;
  return Error::success();
}

Expected<const Kernel &> CodeObject::findKernel(StringRef Name) const {
  for (const Kernel &K : Kernels)
    if (K.Name == Name)
      return K;
  auto Names =
      map_range(Kernels, [](const Kernel &K) { return StringRef(K.Name); });
  return createStringError("there is no kernel '" + Name +
                           "'; the object has " +
                           (Kernels.empty() ? "none" : join(Names, ", ")));
}

Error Section::load(MutableArrayRef<uint8_t> Image,
                    ArrayRef<uint64_t> Addresses) const {
  MYGPU_CHECK(Image.size() == Size, "the image must have the section's size");
  std::fill(copy(Contents, Image.begin()), Image.end(), 0);
  for (const Relocation &R : Relocations) {
    MYGPU_CHECK(R.TargetSection < Addresses.size(),
                "every section needs an address");
    const uint64_t Address = Addresses[R.TargetSection] + R.TargetOffset;
    if (R.Type == R_MYGPU_ABS32 && !isUInt<32>(Address))
      return createStringError(formatv("{0}+{1:x}: the address {2:x} does not "
                                       "fit in 32 bits; use lo() and hi()",
                                       Name, R.Offset, Address));
    if (R.Type == R_MYGPU_ABS64)
      support::endian::write64le(&Image[R.Offset], Address);
    else
      support::endian::write32le(&Image[R.Offset], R.Type == R_MYGPU_HI32
                                                       ? Hi_32(Address)
                                                       : Lo_32(Address));
  }
  return Error::success();
}
