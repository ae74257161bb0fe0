//===-- ObjectFile.cpp - The parts of an ELF file, validated --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ObjectFile.h"
#include "MCTargetDesc/MyGPUDescriptor.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUEncoding.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

using ELFT = object::ELF64LE;

unsigned mygpu::getRelocationBytes(uint32_t Type) {
  if (Type == R_MYGPU_ABS64)
    return 8;
  return Type >= R_MYGPU_ABS32 && Type <= R_MYGPU_CALL32 ? 4 : 0;
}

bool mygpu::applyRelocation(uint32_t Type, uint64_t Value, uint8_t *Place) {
  if (Type == R_MYGPU_ABS64)
    support::endian::write64le(Place, Value);
  else
    support::endian::write32le(Place, Type == R_MYGPU_HI32 ? Hi_32(Value)
                                                           : Lo_32(Value));
  if (Type == R_MYGPU_CALL32)
    return isInt<32>(Value);
  return Type != R_MYGPU_ABS32 || isUInt<32>(Value);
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

namespace {
class Reader {
public:
  static Error read(ObjectFile &Result);

private:
  Reader(const object::ELFFile<ELFT> &File, ObjectFile &Result)
      : File(File), Result(Result) {}

  Error readHeader();
  Error readSections();
  Error addSection(const ELFT::Shdr &Header, StringRef Name);
  Error readSymbols();
  Error readGroups();
  Error readFigures();
  Error readFunctions();
  Error readRelocations();
  Error addRelocation(const ELFT::Rela &Entry, const ELFT::Shdr &Patched);
  Error checkFunctions();

  const object::ELFFile<ELFT> &File;
  ObjectFile &Result;

  ArrayRef<ELFT::Shdr> Headers;
  const ELFT::Shdr *SymbolTable = nullptr, *LargeIndices = nullptr;
  const ELFT::Shdr *Descriptors = nullptr, *Notes = nullptr, *Records = nullptr;
  DenseMap<const ELFT::Shdr *, InputSection *> Sections;
  /// The kernels come first in Result.Functions.
  size_t NumKernels = 0;
};
} // namespace

Error Reader::readHeader() {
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
  const uint32_t Id = Header.e_flags & ~(EF_MYGPU_FIGURES | EF_MYGPU_UNLINKED);
  Result.IsUnlinked = Header.e_flags & EF_MYGPU_UNLINKED;
  Result.CPU = lookupProcessorById(Id);
  if (!Result.CPU)
    return createStringError(
        "the code object is for an unknown processor, number " + Twine(Id));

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

static InputSection::KindType getKind(const ELFT::Shdr &Header, StringRef Name,
                                      bool IsUnlinked) {
  if (!(Header.sh_flags & ELF::SHF_ALLOC))
    return InputSection::Debug;
  if (Header.sh_flags & ELF::SHF_EXECINSTR)
    return InputSection::Code;
  if (IsUnlinked && Name.starts_with(SharedSectionPrefix))
    return InputSection::Shared;
  return Header.sh_flags & ELF::SHF_WRITE ? InputSection::Writable
                                          : InputSection::ReadOnly;
}

Error Reader::addSection(const ELFT::Shdr &Header, StringRef Name) {
  const uint64_t Alignment = std::max<uint64_t>(Header.sh_addralign, 1);
  if (Error E = checkPlacement(Name, Header.sh_size, Alignment))
    return E;
  InputSection &New = Result.Sections.emplace_back(
      InputSection{&Result, Name, getKind(Header, Name, Result.IsUnlinked),
                   Header.sh_size, Align(Alignment)});
  New.IsRetained = Header.sh_flags & ELF::SHF_GNU_RETAIN;
  Sections[&Header] = &New;
  if (Header.sh_type != ELF::SHT_NOBITS)
    if (Error E = take(File.getSectionContents(Header), New.Contents))
      return E;
  if (New.Kind == InputSection::Code &&
      (New.Contents.size() != New.Size || New.Size % InstructionBytes))
    return damaged(Name + " does not hold whole instructions");
  if (New.Kind == InputSection::Shared && !New.Contents.empty())
    return createStringError("shared memory has no initial value, so '" + Name +
                             "' must be @nobits");
  return Error::success();
}

Error Reader::readSections() {
  for (const ELFT::Shdr &Header : Headers) {
    StringRef Name;
    if (Error E = take(File.getSectionName(Header), Name))
      return E;
    bool IsDebug =
        Name.starts_with(".debug_") && Header.sh_type != ELF::SHT_NOBITS;
    if (IsDebug && Header.sh_flags & ELF::SHF_COMPRESSED) {
      if (Result.IsUnlinked)
        return createStringError(
            "compressed debug information cannot be linked");
      IsDebug = false;
    }
    if (Header.sh_type == ELF::SHT_SYMTAB)
      SymbolTable = &Header;
    else if (Header.sh_type == ELF::SHT_SYMTAB_SHNDX)
      LargeIndices = &Header;
    else if (Name == DescriptorSectionName)
      Descriptors = &Header;
    else if (Name == NoteSectionName)
      Notes = &Header;
    else if (Name == FunctionSectionName)
      Records = &Header;
    else if (IsDebug || Header.sh_flags & ELF::SHF_ALLOC)
      if (Error E = addSection(Header, Name))
        return E;
  }
  return Error::success();
}

Error Reader::readSymbols() {
  if (!SymbolTable)
    return Error::success();
  ArrayRef<ELFT::Sym> Entries;
  ArrayRef<ELFT::Word> Indices;
  StringRef Strings;
  if (Error E = take(File.symbols(SymbolTable), Entries))
    return E;
  if (Error E = take(File.getStringTableForSymtab(*SymbolTable), Strings))
    return E;
  if (LargeIndices)
    if (Error E = take(File.getSHNDXTable(*LargeIndices), Indices))
      return E;

  for (const ELFT::Sym &Entry : Entries) {
    StringRef Name;
    uint32_t Index = 0;
    if (Error E = take(Entry.getName(Strings), Name))
      return E;
    if (Error E = take(File.getSectionIndex(Entry, Entries, Indices), Index))
      return E;
    InputSymbol &New = Result.Symbols.emplace_back(InputSymbol{
        &Result, Name, nullptr, Entry.st_value, Entry.st_size,
        Entry.getBinding(), Entry.getType(), false, Entry.isCommon()});
    if (New.IsCommon) {
      // Its value is its alignment.
      if (Error E = checkPlacement(Name, New.Size, New.Value))
        return E;
      New.Section = &Result.Sections.emplace_back(
          InputSection{&Result, Name, InputSection::Writable, New.Size,
                       Align(std::exchange(New.Value, 0))});
    } else if (Index && Index < Headers.size()) {
      New.Section = Sections.lookup(&Headers[Index]);
    }
    New.IsUndefined = !New.Section && !Entry.isAbsolute();
    if (const InputSection *Home = New.Section;
        Home && Home->Kind != InputSection::Debug &&
        (New.Value > Home->Size || New.Size > Home->Size - New.Value))
      return damaged("'" + Name + "' lies outside " + Home->Name);
  }
  return Error::success();
}

Error Reader::readGroups() {
  for (const ELFT::Shdr &Header : Headers) {
    if (Header.sh_type != ELF::SHT_GROUP)
      continue;
    ArrayRef<ELFT::Word> Words;
    if (Error E =
            take(File.getSectionContentsAsArray<ELFT::Word>(Header), Words))
      return E;
    if (Words.empty() || Header.sh_info >= Result.Symbols.size())
      return damaged("a group of sections has no signature");
    const InputSymbol &Signature = Result.Symbols[Header.sh_info];
    for (uint32_t Index : Words.drop_front()) {
      if (Index >= Headers.size())
        return damaged("a group names no section");
      if (InputSection *Member = Sections.lookup(&Headers[Index]);
          Member && Words.front() & ELF::GRP_COMDAT)
        Member->Group = Signature.Name.empty() && Signature.Section
                            ? Signature.Section->Name
                            : Signature.Name;
    }
  }
  return Error::success();
}

Error Reader::readFigures() {
  if (!(File.getHeader().e_flags & EF_MYGPU_FIGURES))
    return Error::success();
  SmallVector<StringRef, 1> Names;
  for (const InputSymbol &Sym : Result.Symbols)
    if (StringRef Name = Sym.Name; Name.consume_front(ProcessorSymbolPrefix))
      Names.push_back(Name);
  if (Names.size() != 1)
    return damaged("it must have one symbol that gives its figures");
  Expected<const Processor &> Named = findProcessor(Names.front());
  if (!Named)
    return Named.takeError();
  if (Named->Id != Result.CPU->Id)
    return damaged("its figures are for another processor than " +
                   Result.CPU->Name);
  Result.CPU = &*Named;
  return Error::success();
}

/// Names and entry points come later, from the relocations.
Error Reader::readFunctions() {
  ArrayRef<uint8_t> NoteBytes;
  if (Notes)
    if (Error E = take(File.getSectionContents(*Notes), NoteBytes))
      return E;
  for (const ELFT::Shdr *Table : {Descriptors, Records}) {
    ArrayRef<uint8_t> Bytes;
    if (Table)
      if (Error E = take(File.getSectionContents(*Table), Bytes))
        return E;
    for (; !Bytes.empty(); Bytes = Bytes.drop_front(sizeof(MyGPUDescriptor))) {
      InputFunction &F = Result.Functions.emplace_back();
      F.IsKernel = Table == Descriptors;
      NumKernels += F.IsKernel;
      if (Error E = take(readDescriptor(Bytes), F.Descriptor))
        return E;
      if (F.IsKernel)
        if (Error E = take(readArgumentNote(NoteBytes), F.Arguments))
          return E;
    }
  }
  return NoteBytes.empty() ? Error::success()
                           : damaged("a note has no descriptor");
}

Error Reader::addRelocation(const ELFT::Rela &Entry,
                            const ELFT::Shdr &Patched) {
  const uint32_t Type = Entry.getType(/*isMips64EL=*/false);
  const uint32_t SymbolIndex = Entry.getSymbol(/*isMips64EL=*/false);
  const uint64_t Offset = Entry.r_offset, Addend = Entry.r_addend;
  const unsigned Bytes = getRelocationBytes(Type);
  if (!Bytes || (Type == R_MYGPU_CALL32 && !Result.IsUnlinked))
    return damaged("a relocation has the unknown type " + Twine(Type));
  if (Offset > Patched.sh_size || Patched.sh_size - Offset < Bytes ||
      Patched.sh_type == ELF::SHT_NOBITS)
    return damaged("a relocation lies outside its section");
  if (SymbolIndex >= Result.Symbols.size())
    return damaged("a relocation names no symbol");
  const InputSymbol &Target = Result.Symbols[SymbolIndex];

  if (InputSection *Section = Sections.lookup(&Patched)) {
    if (Type == R_MYGPU_CALL32 &&
        (Section->Kind != InputSection::Code ||
         Offset % InstructionBytes != WideFieldOffset))
      return damaged("the relocation of a call is not at one");
    Section->Relocations.push_back({Type, Offset, &Target, Addend});
    return Error::success();
  }
  if (Target.IsUndefined)
    return createStringError("'" + Target.Name + "' is used but not defined");
  if (Type != R_MYGPU_ABS64 || !Target.Section ||
      Target.Section->Kind != InputSection::Code ||
      Offset % sizeof(MyGPUDescriptor) != offsetof(MyGPUDescriptor, Entry))
    return damaged("a descriptor's relocation does not give an entry point");
  InputFunction &F = Result.Functions[(&Patched == Records ? NumKernels : 0) +
                                      Offset / sizeof(MyGPUDescriptor)];
  F.Symbol = &Target;
  F.Descriptor.Entry = Target.Value + Addend;
  return Error::success();
}

Error Reader::readRelocations() {
  for (const ELFT::Shdr &Header : Headers) {
    if (Header.sh_type == ELF::SHT_REL || Header.sh_type == ELF::SHT_CREL)
      return createStringError(
          "the code object has relocations that are not in the RELA format");
    if (Header.sh_type != ELF::SHT_RELA)
      continue;
    if (Header.sh_info >= Headers.size())
      return damaged("relocations name no section");
    const ELFT::Shdr &Patched = Headers[Header.sh_info];
    if (&Patched != Descriptors && &Patched != Records &&
        !Sections.contains(&Patched))
      continue;
    ArrayRef<ELFT::Rela> Entries;
    if (Error E = take(File.relas(Header), Entries))
      return E;
    for (const ELFT::Rela &Entry : Entries)
      if (Error E = addRelocation(Entry, Patched))
        return E;
  }
  for (InputSection &Section : Result.Sections)
    sort(Section.Relocations,
         [](const InputRelocation &A, const InputRelocation &B) {
           return A.Offset < B.Offset;
         });
  return Error::success();
}

static Error checkFunction(const InputFunction &F, const Processor &CPU) {
  const MyGPUDescriptor &D = F.Descriptor;
  if (D.ProcessorId != CPU.Id)
    return createStringError("it is for another processor than " + CPU.Name);
  if (D.Entry % InstructionBytes || D.Entry >= F.Symbol->Section->Size)
    return createStringError("its entry point is not an instruction");
  return checkDescriptor(D, CPU);
}

Error Reader::checkFunctions() {
  DenseSet<StringRef> Names;
  for (const InputFunction &F : Result.Functions) {
    if (!F.Symbol || (F.IsKernel && (F.Symbol->Name.empty() ||
                                     !Names.insert(F.Symbol->Name).second)))
      return damaged("a descriptor has no kernel of its own");
    if (Error E = checkFunction(F, *Result.CPU))
      return createStringError(formatv("in {0} '{1}': {2}",
                                       F.IsKernel ? "kernel" : "function",
                                       F.Symbol->Name, toString(std::move(E))));
  }
  return Error::success();
}

Error Reader::read(ObjectFile &Result) {
  const StringRef Bytes = Result.Bytes->getBuffer();
  if (hasUTF16ByteOrderMark(ArrayRef(Bytes.data(), Bytes.size())))
    return createStringError("not a MyGPU code object: it is UTF-16 text");
  if (!Bytes.starts_with(ELF::ElfMagic))
    return createStringError("not a MyGPU code object: it is not an ELF file");
  Expected<object::ELFFile<ELFT>> File = object::ELFFile<ELFT>::create(Bytes);
  if (errorToBool(File.takeError()))
    return createStringError("the code object is cut short");

  Reader Steps(*File, Result);
  for (auto Step :
       {&Reader::readHeader, &Reader::readSections, &Reader::readSymbols,
        &Reader::readGroups, &Reader::readFigures, &Reader::readFunctions,
        &Reader::readRelocations, &Reader::checkFunctions})
    if (Error E = (Steps.*Step)())
      return E;
  return Error::success();
}

Expected<std::unique_ptr<ObjectFile>> ObjectFile::read(MemoryBufferRef Buffer) {
  auto Result = std::make_unique<ObjectFile>();
  // LLVM reads ELF structures in place, so it needs them aligned.
  Result->Bytes = MemoryBuffer::getMemBufferCopy(Buffer.getBuffer(),
                                                 Buffer.getBufferIdentifier());
  if (Error E = Reader::read(*Result))
    return createFileError(Result->getName(), std::move(E));
  return Result;
}
