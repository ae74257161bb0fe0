//===-- Relocatable.cpp - Device code that links across files -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Relocatable.h"
#include "Bundle.h"
#include "Utils/MyGPUWarpSize.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace mygpu;

void mygpu::mirrorSymbols(const Module &Device, Module &Host) {
  const TargetLibraryInfoImpl CLibrary(Host.getTargetTriple());
  for (const GlobalValue &Symbol : Device.global_values()) {
    // No file defines what the compiler or a launch supplies. A need for that
    // would stay in a shared library, and fail the link of its users.
    StringRef Name = Symbol.getName();
    if (LibFunc Known;
        Symbol.isDiscardableIfUnused() || Name.starts_with("llvm.") ||
        Name.starts_with("__") || CLibrary.getLibFunc(Name, Known) ||
        Symbol.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    // Nothing refers to it, so a linker seeks it, but does not insist.
    const std::string Mirror = ("\"__mygpu_device." + Name + "\"").str();
    Host.appendModuleInlineAsm(
        Symbol.isDeclaration() ? ".globl " + Mirror
                               : ".weak " + Mirror + "\n" + Mirror + " = 0");
  }
}

/// Drops the wrapped bitcode that \p Bytes start with, and gives it. It is
/// empty if they start with none.
static StringRef consumeBitcode(StringRef &Bytes) {
  const uint8_t *Start = Bytes.bytes_begin(), *End = Bytes.bytes_end();
  if (Bytes.size() <= BWH_HeaderSize || !isBitcodeWrapper(Start, End) ||
      SkipBitcodeWrapperHeader(Start, End, /*VerifyBufferSize=*/true))
    return "";
  Bytes = Bytes.drop_front(End - Bytes.bytes_begin());
  return toStringRef({Start, End});
}

/// Of a bundle, it is the bitcode for \p WarpSize. Failing that it is any, for
/// the compiler to refuse.
static std::string consumeImage(StringRef &Bytes, unsigned WarpSize) {
  std::optional<Bundle> Several = Bundle::consume(Bytes);
  if (!Several || Several->Entries.empty())
    return consumeBitcode(Bytes).str();
  const Bundle::Entry *Fit =
      Several->find(Bundle::getTargetOfBitcode(WarpSize));
  StringRef Image = (Fit ? *Fit : Several->Entries.front()).Image;
  return consumeBitcode(Image).str();
}

static std::vector<std::string> findBitcode(const object::ObjectFile &File,
                                            unsigned WarpSize) {
  // Clang aligns each file's image so.
  constexpr size_t ImageAlignment = 4096;
  std::vector<std::string> Found;
  for (const object::SectionRef &Section : File.sections()) {
    if (expectedToOptional(Section.getName()) != ".hip_fatbin")
      continue;
    StringRef Rest = expectedToOptional(Section.getContents()).value_or("");
    while (!Rest.empty()) {
      StringRef After = Rest;
      if (std::string Bitcode = consumeImage(After, WarpSize); !Bitcode.empty())
        Found.push_back(std::move(Bitcode));
      size_t Used = std::max<size_t>(1, Rest.size() - After.size());
      Rest = Rest.substr(alignTo(Used, ImageAlignment));
    }
  }
  return Found;
}

std::vector<std::string> mygpu::findEmbeddedBitcode(StringRef Path,
                                                    unsigned WarpSize) {
  auto File = expectedToOptional(object::ObjectFile::createObjectFile(Path));
  return File ? findBitcode(*File->getBinary(), WarpSize)
              : std::vector<std::string>();
}

static void forEachSymbol(ArrayRef<std::string> Bitcode,
                          function_ref<void(const GlobalValue &)> Visit) {
  LLVMContext Context;
  for (const std::string &Bytes : Bitcode)
    if (auto M = expectedToOptional(getLazyBitcodeModule({Bytes, ""}, Context)))
      for (const GlobalValue &Symbol : (*M)->global_values())
        if (!Symbol.hasLocalLinkage())
          Visit(Symbol);
}

unsigned mygpu::readWarpSize(ArrayRef<std::string> Bitcode) {
  unsigned WarpSize = 0;
  forEachSymbol(Bitcode, [&](const GlobalValue &Symbol) {
    if (const auto *F = dyn_cast<Function>(&Symbol); F && !WarpSize)
      WarpSize = F->getFnAttributeAsParsedInteger(MyGPU::WarpSizeAttr);
  });
  return WarpSize;
}

static std::vector<std::string> findArchives(ArrayRef<std::string> Words) {
  std::vector<std::string> Paths;
  for (StringRef Word : Words) {
    if (!Word.consume_front("-l")) {
      if (!Word.starts_with("-") && Word.ends_with(".a"))
        Paths.push_back(Word.str());
      continue;
    }
    std::string Name =
        Word.consume_front(":") ? Word.str() : "lib" + Word.str() + ".a";
    for (StringRef Folder : Words)
      if (Folder.consume_front("-L") && sys::fs::exists(Folder + "/" + Name)) {
        Paths.push_back((Folder + "/" + Name).str());
        break;
      }
  }
  return Paths;
}

/// Clang gives each file a symbol of its own.
static std::optional<std::string>
findCUIDSymbol(const object::ObjectFile &File) {
  for (const object::SymbolRef &Symbol : File.symbols())
    if (auto Name = expectedToOptional(Symbol.getName());
        Name && Name->starts_with("__hip_cuid_"))
      return Name->str();
  return std::nullopt;
}

std::vector<ArchiveMember>
mygpu::findNeededMembers(ArrayRef<std::string> Bitcode,
                         ArrayRef<std::string> LinkerWords, unsigned WarpSize) {
  StringMap<bool> IsDefined;
  forEachSymbol(Bitcode, [&](const GlobalValue &Symbol) {
    IsDefined[Symbol.getName()] |= !Symbol.isDeclaration();
  });

  std::vector<ArchiveMember> Needed;
  if (IsDefined.empty())
    return Needed;
  auto Consider = [&](const object::ObjectFile &Member) {
    bool IsNeeded = false;
    std::vector<std::string> Own = findBitcode(Member, WarpSize);
    forEachSymbol(Own, [&](const GlobalValue &Symbol) {
      auto Known = IsDefined.find(Symbol.getName());
      if (Known != IsDefined.end() && !Symbol.isDeclaration())
        IsNeeded |= !std::exchange(Known->second, true);
    });
    if (std::optional<std::string> CUID = findCUIDSymbol(Member);
        IsNeeded && CUID)
      Needed.push_back({*CUID, std::move(Own)});
  };
  // A fault in an archive is for the linker to report.
  for (const std::string &Path : findArchives(LinkerWords)) {
    auto File = expectedToOptional(object::createBinary(Path));
    auto *Library =
        File ? dyn_cast<object::Archive>(File->getBinary()) : nullptr;
    if (!Library)
      continue;
    Error E = Error::success();
    for (const object::Archive::Child &Child : Library->children(E))
      if (auto Member = expectedToOptional(Child.getAsBinary()))
        if (auto *Object = dyn_cast<object::ObjectFile>(Member->get()))
          Consider(*Object);
    consumeError(std::move(E));
  }
  return Needed;
}
