//===-- Replay.cpp - Rebuild the device that a capture saw ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Memory returns to its addresses, so every pointer in it stays valid. So do
/// the sections of the code object, even of another build's where they fit.
///
//===----------------------------------------------------------------------===//

#include "Device/HeapFormat.h"
#include "Device/PrintFormat.h"
#include "PreparedLaunch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;

Error PreparedLaunch::restoreMemory(const capture::Reader &Saved) {
  const capture::Manifest &Launch = Saved.manifest();
  for (auto [Index, Size] : enumerate(Launch.StoreSizes)) {
    // Pages that stay zero cost nothing.
    auto *Bytes =
        static_cast<uint8_t *>(std::calloc(std::max<uint64_t>(Size, 1), 1));
    if (!Bytes)
      return createStringError(
          formatv("the host has no room for {0} bytes of device memory", Size));
    Stores.emplace_back(Bytes, std::free);
    if (Error E = Saved.readStore(Index, {Bytes, Size}))
      return E;
  }
  for (const capture::Region &Each : Launch.Regions) {
    MutableArrayRef<uint8_t> Bytes;
    if (Each.Store) {
      Bytes = {Stores[*Each.Store].get() + Each.Offset, Each.Size};
    } else if (!Log) {
      if (Error E = runtime::PrintLog::create().moveInto(Log))
        return E;
      Bytes = Log->bytes().take_front(Each.Size);
      SavedLog = {Each.Address, Bytes.size()};
    }
    if (Error E = GPU->restore({Each.Address, Bytes, Each.CacheAddress}))
      return E;
  }
  return Error::success();
}

static std::vector<std::tuple<std::string, uint64_t, uint64_t>>
getLayout(const CodeObject &Object, unsigned Index) {
  const Section &Part = Object.sections()[Index];
  std::vector<std::tuple<std::string, uint64_t, uint64_t>> Layout = {
      {Part.Name, Part.Alignment.value(), Part.Size}};
  for (const Symbol &Sym : Object.symbols())
    if (Sym.SectionIndex == Index)
      Layout.emplace_back(Sym.Name, Sym.Offset, Sym.Size);
  return Layout;
}

namespace {
/// What a section of the captured object held when it was loaded, and at the
/// launch.
struct SectionHistory {
  std::vector<uint8_t> Initial, Final;
};
} // namespace

static Expected<std::vector<SectionHistory>>
readSections(Device &GPU, const CodeObject &Object,
             ArrayRef<uint64_t> Addresses) {
  if (Addresses.size() != Object.sections().size())
    return createStringError(
        "the capture is damaged: its sections are not those "
        "of its code object");
  std::vector<SectionHistory> All;
  for (auto [Part, Address] : zip(Object.sections(), Addresses)) {
    Expected<MutableArrayRef<uint8_t>> Now = GPU.view(Address, Part.Size);
    if (!Now)
      return Now.takeError();
    All.push_back({std::vector<uint8_t>(Part.Size), Now->vec()});
    if (Error E = Part.load(All.back().Initial, Addresses))
      return E;
  }
  return All;
}

/// Gives each variable of this build what the program had written to it.
Error PreparedLaunch::loadOverCapture(CodeObject Object,
                                      const capture::Manifest &Launch) {
  Expected<CodeObject> Old =
      CodeObject::read({Launch.Object, "its code object"});
  if (!Old)
    return Old.takeError();
  auto Sections = readSections(*GPU, *Old, Launch.SectionAddresses);
  if (!Sections)
    return Sections.takeError();
  std::vector<uint64_t> Addresses(Object.sections().size());
  for (auto [Index, Address] : enumerate(Launch.SectionAddresses)) {
    const auto Layout = getLayout(*Old, Index);
    for (auto [New, Chosen] : enumerate(Addresses)) {
      if (!Chosen &&
          Object.sections()[New].Name == Old->sections()[Index].Name &&
          getLayout(Object, New) == Layout) {
        Chosen = Address;
        break;
      }
    }
  }
  Expected<const Module &> Placed = GPU->load(std::move(Object), Addresses);
  if (!Placed)
    return Placed.takeError();
  Loaded = &*Placed;

  auto Overwrite = [&](uint64_t Address, ArrayRef<uint8_t> Bytes) {
    copy(Bytes, cantFail(GPU->view(Address, Bytes.size())).begin());
  };
  if (object().bytes() == Old->bytes()) {
    for (auto [Address, Held] : zip(Launch.SectionAddresses, *Sections))
      Overwrite(Address, Held.Final);
    return Error::success();
  }
  for (const Symbol &Sym : Old->symbols()) {
    const auto &[Initial, Final] = (*Sections)[Sym.SectionIndex];
    ArrayRef<uint8_t> Held = ArrayRef(Final).slice(Sym.Offset, Sym.Size);
    const Symbol *Same = findSymbol(Sym.Name);
    if (!Same || Held == ArrayRef(Initial).slice(Sym.Offset, Sym.Size))
      continue;
    if (Same->Size != Sym.Size)
      return createStringError(
          formatv("the variable '{0}' had {1} bytes, and now has {2}", Sym.Name,
                  Sym.Size, Same->Size));
    Overwrite(Loaded->addressOf(*Same), Held);
  }
  return Error::success();
}

/// The buffer of an argument is all from its address to the end of that memory.
Error PreparedLaunch::bindCapturedArguments(const LaunchRequest &Request) {
  const capture::Manifest &Launch = Request.Capture->manifest();
  Arguments.Values = Launch.Config.Arguments;
  // The heap's bytes follow the order in which threads arrived.
  uint64_t HeapAddress = 0;
  if (const Symbol *Heap = findSymbol(heap::VariableName);
      Heap && Heap->Size >= 8)
    HeapAddress = support::endian::read64le(read(*Heap).data());
  for (const capture::Region &Each : Launch.Regions)
    if (Each.Store && !isUInt<32>(Each.Address) && Each.Address != HeapAddress)
      Arguments.Buffers.emplace_back(
          formatv("the memory at {0:x}", Each.Address),
          cantFail(GPU->view(Each.Address, Each.Size)));

  for (StringRef Wanted : Request.Arguments) {
    auto [Text, Path] = Wanted.split(':');
    size_t Number = 0;
    if (Text.getAsInteger(10, Number) || Path.empty() ||
        Number - 1 >= Arguments.Values.size())
      return createStringError(
          formatv("--save={0}: expected N:FILE, with N from 1 to {1}", Wanted,
                  Arguments.Values.size()));
    ArrayRef<uint8_t> Bytes = Arguments.Values[Number - 1].bytes();
    uint64_t Address = Bytes.size() == sizeof(uint64_t)
                           ? support::endian::read64le(Bytes.data())
                           : 0;
    auto Within = find_if(Launch.Regions, [&](const capture::Region &Each) {
      return Each.Store && Address - Each.Address < Each.Size;
    });
    if (Within == Launch.Regions.end())
      return createStringError("--save=" + Wanted + ": argument " + Text +
                               " does not point to memory");
    const uint64_t Size = Within->Address + Within->Size - Address;
    Arguments.Results.push_back({Path.str(),
                                 NumPyArray::headerOfBytes(Size),
                                 {{1}, {Size}},
                                 cantFail(GPU->view(Address, Size))});
  }
  return Error::success();
}
