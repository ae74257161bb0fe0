//===-- CodeObject.cpp - Read a MyGPU code object -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/CodeObject.h"
#include "Compatibility.h"
#include "Linker/Linker.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUELF.h"
#include "MCTargetDesc/MyGPUFigures.h"
#include "mygpu/Check.h"
#include "mygpu/DebugInfo.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::MyGPU;
using namespace mygpu;

namespace mygpu {
/// Takes what a loader needs from a file that needs no linking.
class CodeObjectReader {
public:
  explicit CodeObjectReader(const ObjectFile &File) : File(File) {}

  Expected<CodeObject> run();

private:
  Error addSections();
  Error addRelocations();
  void addSymbols();

  const ObjectFile &File;
  CodeObject Result;
  /// Where the loaded sections are in Result.Sections.
  DenseMap<const InputSection *, unsigned> Loaded;
};
} // namespace mygpu

Error CodeObjectReader::addSections() {
  Result.Sections.push_back(
      {".text", Section::Code, 0, Align(InstructionBytes)});
  DebugInfo::SectionMap Debug;
  for (const InputSection &In : File.Sections) {
    if (In.Kind == InputSection::Debug) {
      Debug[In.Name.drop_front()] =
          MemoryBuffer::getMemBufferCopy(toStringRef(In.Contents));
      continue;
    }
    Section New = {In.Name.str(),
                   In.Kind == InputSection::Writable ? Section::Writable
                                                     : Section::ReadOnly,
                   In.Size, In.Alignment, In.Contents.vec()};
    if (In.Kind != InputSection::Code) {
      Loaded[&In] = Result.Sections.size();
      Result.Sections.push_back(std::move(New));
      continue;
    }
    Section &Code = Result.Sections[CodeObject::CodeSection];
    if (In.Name != Code.Name || Code.Size)
      return File.makeError(
          "all code must be in one .text section, but some is in '" + In.Name +
          "'");
    New.Kind = Section::Code;
    Code = std::move(New);
    Loaded[&In] = CodeObject::CodeSection;
  }
  Result.Lines = std::make_shared<DebugInfo>(std::move(Debug));
  return Error::success();
}

Error CodeObjectReader::addRelocations() {
  for (const InputSection &In : File.Sections) {
    if (!Loaded.contains(&In))
      continue;
    for (const auto &[Type, Offset, Target, Addend] : In.Relocations) {
      if (!Loaded.contains(Target->Section))
        return File.makeError("'" + Target->Name + "' is used but not defined");
      Result.Sections[Loaded.at(&In)].Relocations.push_back(
          {Type, Offset, Loaded.at(Target->Section), Target->Value + Addend});
    }
  }
  return Error::success();
}

void CodeObjectReader::addSymbols() {
  for (const InputSymbol &In : File.Symbols)
    if (Loaded.contains(In.Section) && !In.Name.empty() &&
        !In.Name.starts_with(ProcessorSymbolPrefix))
      Result.Symbols.push_back({In.Name.str(), Loaded.at(In.Section), In.Value,
                                In.Size, In.Type == ELF::STT_FUNC});
  llvm::sort(Result.Symbols, [](const Symbol &A, const Symbol &B) {
    return std::tie(A.SectionIndex, A.Offset, A.Name) <
           std::tie(B.SectionIndex, B.Offset, B.Name);
  });
}

Expected<CodeObject> CodeObjectReader::run() {
  Result.Processor = File.CPU->Name;
  if (Error E = addSections())
    return E;
  if (Error E = addRelocations())
    return E;
  addSymbols();
  for (const InputFunction &F : File.Functions)
    if (F.IsKernel)
      Result.Kernels.push_back(
          {F.Symbol->Name.str(), F.Descriptor, F.Arguments});
  return std::move(Result);
}

Expected<CodeObject> CodeObject::read(MemoryBufferRef Buffer) {
  std::unique_ptr<ObjectFile> File;
  if (Error E = ObjectFile::read(Buffer).moveInto(File))
    return E;
  if (!File->IsUnlinked) {
    Expected<CodeObject> Object = CodeObjectReader(*File).run();
    if (Object)
      Object->File = std::move(File->Bytes);
    return Object;
  }
  Expected<std::string> Linked = link({File.get()});
  if (!Linked)
    return Linked.takeError();
  return read({*Linked, Buffer.getBufferIdentifier()});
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
    if (!applyRelocation(R.Type, Address, &Image[R.Offset]))
      return createStringError(formatv("{0}+{1:x}: the address {2:x} does not "
                                       "fit in 32 bits; use lo() and hi()",
                                       Name, R.Offset, Address));
  }
  return Error::success();
}
