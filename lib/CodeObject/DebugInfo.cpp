//===-- DebugInfo.cpp - From code to source lines -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mygpu/DebugInfo.h"
#include "DWARFForms.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "MCTargetDesc/MyGPUSourceFiles.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace mygpu;

using LineTable = DWARFDebugLine::LineTable;
using NameKind = DILineInfoSpecifier::FileLineInfoKind;

/// An object may name any file at all.
constexpr uint64_t MaxSourceBytes = 16U << 20;

std::string SourceLocation::str() const {
  return Line ? File + ":" + utostr(Line) : File;
}

struct DebugInfo::Parsed {
  struct Table {
    LineTable Lines;
    /// Where it was compiled.
    std::string Folder;
  };

  /// Returns false if they are too damaged to use.
  bool read(const SectionMap &Sections);
  DIInliningInfo lookup(uint64_t Offset, NameKind Kind) const;
  SourceStack locate(uint64_t Offset, bool WithHeaders = false) const;
  std::pair<const Table *, uint64_t> findFile(StringRef Path) const;

  std::unique_ptr<DWARFContext> Context;
  std::vector<Table> Tables;
};

DebugInfo::DebugInfo(SectionMap Sections) : Sections(std::move(Sections)) {}
DebugInfo::~DebugInfo() = default;

DebugInfo::Parsed &DebugInfo::parse() const {
  if (!Contents) {
    Contents = std::make_unique<Parsed>();
    if (!Contents->read(Sections))
      *Contents = {};
  }
  return *Contents;
}

bool DebugInfo::Parsed::read(const SectionMap &Sections) {
  Context =
      DWARFContext::create(Sections, sizeof(uint64_t),
                           /*isLittleEndian=*/true, consumeError, consumeError);

  std::map<uint64_t, StringRef> Folders;
  for (const std::unique_ptr<DWARFUnit> &Unit : Context->normal_units()) {
    if (!isReadableUnit(*Unit))
      return false;
    DWARFDie Root = Unit->getUnitDIE();
    // Split DWARF would have LLVM read another file, which nothing has checked.
    if (Root.find({dwarf::DW_AT_dwo_name, dwarf::DW_AT_GNU_dwo_name}))
      return false;
    if (auto Offset =
            dwarf::toSectionOffset(Root.find(dwarf::DW_AT_stmt_list))) {
      if (!isReadableLineTable(*Context, *Offset))
        return false;
      Folders[*Offset] = Unit->getCompilationDir();
    }
  }

  const DWARFObject &Object = Context->getDWARFObj();
  DWARFDataExtractor Data(Object, Object.getLineSection(),
                          /*IsLittleEndian=*/true, sizeof(uint64_t));
  DWARFDebugLine::SectionParser Parser(Data, *Context, Context->normal_units());
  while (!Parser.done()) {
    if (!isReadableLineTable(*Context, Parser.getOffset()))
      return false;
    StringRef Folder = Folders[Parser.getOffset()];
    Tables.push_back(
        {Parser.parseNext(consumeError, consumeError), Folder.str()});
  }
  return true;
}

DIInliningInfo DebugInfo::Parsed::lookup(uint64_t Offset, NameKind Kind) const {
  object::SectionedAddress Address = {Offset};
  DIInliningInfo Frames = Context->getInliningInfoForAddress(
      Address, DILineInfoSpecifier(Kind, DINameKind::ShortName));
  // Assembly with .loc has a table, but need not have a unit.
  for (const Table &Each : Tables)
    if (DILineInfo Frame;
        Frames.getNumberOfFrames() == 0 &&
        Each.Lines.getFileLineInfoForAddress(Address, /*Approximate=*/false,
                                             Each.Folder.c_str(), Kind, Frame))
      Frames.addFrame(Frame);
  return Frames;
}

/// The first table that has the file, or null, and the file's index there.
std::pair<const DebugInfo::Parsed::Table *, uint64_t>
DebugInfo::Parsed::findFile(StringRef Path) const {
  // DWARF 5 counts files from 0, and earlier versions from 1.
  for (const Table &Each : Tables)
    for (uint64_t I :
         seq_inclusive<uint64_t>(0, Each.Lines.Prologue.FileNames.size()))
      if (std::string Name;
          Each.Lines.getFileNameByIndex(I, Each.Folder,
                                        NameKind::AbsoluteFilePath, Name) &&
          Name == Path)
        return {&Each, I};
  return {};
}

SourceStack DebugInfo::Parsed::locate(uint64_t Offset, bool WithHeaders) const {
  if (!Context)
    return {};
  DIInliningInfo Given = lookup(Offset, NameKind::RelativeFilePath);
  DIInliningInfo Whole = lookup(Offset, NameKind::AbsoluteFilePath);
  SourceStack Stack;
  for (unsigned I = 0; I != Given.getNumberOfFrames(); ++I) {
    const DILineInfo &Frame = Given.getFrame(I);
    if (Frame.FileName == DILineInfo::BadString)
      continue;
    bool IsNamed = Frame.FunctionName != DILineInfo::BadString;
    Stack.push_back({Frame.FileName, Whole.getFrame(I).FileName,
                     IsNamed ? Frame.FunctionName : "", Frame.Line,
                     Frame.Column});
  }
  // Clang inlines an OpenCL kernel's body into a stub of the same name.
  if (Stack.size() > 1 && Stack.back().Function == Stack.end()[-2].Function)
    Stack.pop_back();
  erase_if(Stack, [&](const SourceLocation &Place) {
    return !WithHeaders && MyGPU::isToolchainHeader(Place.Path);
  });
  // Code that was merged from two lines of a function still has one caller.
  auto *First = find_if(Stack, [](const auto &Place) { return Place.Line; });
  return SourceStack(First == Stack.end() ? Stack.begin() : First, Stack.end());
}

SourceStack DebugInfo::locate(uint64_t Offset, bool Approximate) const {
  if (Sections.empty())
    return {};
  std::lock_guard<std::mutex> Held(Mutex);
  SourceStack Exact = parse().locate(Offset);
  if (!Approximate || Exact.empty() || Exact.front().Line)
    return Exact;

  while (Offset >= MyGPU::InstructionBytes) {
    SourceStack Near = parse().locate(Offset -= MyGPU::InstructionBytes);
    if (Near.empty() || Near.back().Function != Exact.back().Function)
      break;
    if (Near.front().Line) {
      Near.front().IsApproximate = true;
      return Near;
    }
  }
  return Exact;
}

SourceStack DebugInfo::locateInHeaders(uint64_t Offset) const {
  std::lock_guard<std::mutex> Held(Mutex);
  return Sections.empty() ? SourceStack()
                          : parse().locate(Offset, /*WithHeaders=*/true);
}

DWARFContext *DebugInfo::context() const {
  std::lock_guard<std::mutex> Held(Mutex);
  return parse().Context.get();
}

static bool isInSharedMemory(DWARFDie Variable) {
  static constexpr uint8_t Ending[] = {dwarf::DW_OP_lit0 + MyGPU::SharedSpace,
                                       dwarf::DW_OP_swap, dwarf::DW_OP_xderef};
  auto Location = dwarf::toBlock(Variable.find(dwarf::DW_AT_location));
  return Location && Location->take_back(std::size(Ending)).equals(Ending);
}

static std::optional<uint64_t> findFixedAddress(DWARFDie Variable) {
  DWARFUnit &Unit = *Variable.getDwarfUnit();
  DataExtractor Location(*dwarf::toBlock(Variable.find(dwarf::DW_AT_location)),
                         /*IsLittleEndian=*/true, Unit.getAddressByteSize());
  uint64_t Offset = 0;
  if (Location.getU8(&Offset) != dwarf::DW_OP_addrx)
    return std::nullopt;
  auto Entry = Unit.getAddrOffsetSectionItem(Location.getULEB128(&Offset));
  // More would be an offset, or a piece.
  if (!Entry ||
      Location.getU8(&Offset) != dwarf::DW_OP_lit0 + MyGPU::SharedSpace)
    return std::nullopt;
  return Entry->Address;
}

SmallVector<SharedVariable, 0> DebugInfo::sharedVariables() const {
  SmallVector<SharedVariable, 0> Found;
  std::lock_guard<std::mutex> Held(Mutex);
  if (Sections.empty() || !parse().Context)
    return Found;
  for (const auto &Unit : parse().Context->normal_units()) {
    for (const DWARFDebugInfoEntry &Entry : Unit->dies()) {
      DWARFDie Die(Unit.get(), &Entry);
      if (Die.getTag() != dwarf::DW_TAG_variable || !isInSharedMemory(Die))
        continue;
      DWARFDie Scope = Die;
      while (Scope && !Scope.isSubprogramDIE())
        Scope = Scope.getParent();
      SourceLocation Place = {Die.getDeclFile(NameKind::RelativeFilePath),
                              Die.getDeclFile(NameKind::AbsoluteFilePath),
                              StringRef(Scope.getShortName()).str(),
                              unsigned(Die.getDeclLine())};
      if (std::optional<uint64_t> Bytes = Die.getTypeSize(sizeof(uint64_t)))
        Found.push_back(
            {StringRef(Die.getShortName()).str(), Place, *Bytes,
             findFixedAddress(Die),
             StringRef(Scope.getName(DINameKind::LinkageName)).str()});
    }
  }
  return Found;
}

static SourceText readFile(StringRef Path,
                           std::optional<MD5::MD5Result> Checksum) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status) ||
      Status.getSize() > MaxSourceBytes)
    return {};
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return {};
  StringRef Text = (*Buffer)->getBuffer();
  if (Checksum && MD5::hash(arrayRefFromStringRef(Text)) != *Checksum)
    return {SourceText::Changed};
  return {Checksum ? SourceText::Current : SourceText::Unchecked, Text.str()};
}

SourceText DebugInfo::readSource(const SourceLocation &Place) const {
  std::lock_guard<std::mutex> Held(Mutex);
  std::optional<MD5::MD5Result> Checksum;
  if (auto [Table, Index] = parse().findFile(Place.Path); Table) {
    const DWARFDebugLine::Prologue &Header = Table->Lines.Prologue;
    const DWARFDebugLine::FileNameEntry &Entry = Header.getFileNameEntry(Index);
    if (StringRef Embedded = dwarf::toStringRef(Entry.Source);
        !Embedded.empty())
      return {SourceText::Current, Embedded.str()};
    if (Header.ContentTypes.HasMD5)
      Checksum = Entry.Checksum;
  }

  // The tree may have moved since it was compiled.
  SourceText There = readFile(Place.Path, Checksum);
  if (There.State <= SourceText::Unchecked)
    return There;
  SourceText Here = readFile(Place.File, Checksum);
  return Here.State < There.State ? Here : There;
}
