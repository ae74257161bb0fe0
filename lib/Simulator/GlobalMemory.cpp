//===-- GlobalMemory.cpp - The device's address space -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalMemory.h"
#include "MemoryAccess.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <cstdlib>
#include <mutex>

using namespace llvm;
using namespace mygpu::sim;

/// Regions are aligned to this, and at least this far apart, so that an access
/// just out of bounds faults instead of reaching a neighbour.
constexpr uint64_t Gap = 256;
/// Far enough from null that an index from a null pointer faults.
constexpr uint64_t FirstModuleAddress = uint64_t(1) << 30;
constexpr uint64_t FirstBufferAddress = uint64_t(1) << 32;
/// Below the host's heaps and libraries, so that a pointer says whose it is.
constexpr uint64_t EndOfReservations = uint64_t(1) << 46;
/// Above every buffer, and below where the caches see the stacks.
constexpr uint64_t FirstHostPhysicalAddress = uint64_t(1) << 62;

uint64_t GlobalMemory::findRoom(uint64_t Start, uint64_t Size,
                                uint64_t Alignment) const {
  for (;;) {
    Start = alignTo(Start, std::max(Alignment, Gap));
    Region Last = regionBefore(Start + Size + Gap - 1);
    if (Last.Address + Last.Size + Gap <= Start)
      return Start;
    Start = Last.Address + Last.Size + Gap;
  }
}

Expected<Region> GlobalMemory::allocate(Arena Where, uint64_t Size,
                                        uint64_t Alignment) {
  // Unlike new, calloc reports failure, and leaves untouched pages unpaid for.
  std::shared_ptr<void> Storage(std::calloc(std::max<uint64_t>(Size, 1), 1),
                                std::free);
  if (!Storage)
    return createStringError(
        formatv("the host has no room for {0} bytes of device memory", Size));

  Region Extent = {0, Size, static_cast<uint8_t *>(Storage.get())};
  auto PlaceAfter = [&](uint64_t End, uint64_t First) {
    Extent.Address = findRoom(std::max(First, End + Gap), Size, Alignment);
    return Extent.Address + Size;
  };
  if (Where == Arena::Buffers) {
    EndOfBuffers = PlaceAfter(EndOfBuffers, FirstBufferAddress);
  } else {
    // To search from the start each time would make loading quadratic.
    uint64_t End = PlaceAfter(EndOfModules, FirstModuleAddress);
    if (End + Gap > FirstBufferAddress)
      End = PlaceAfter(0, FirstModuleAddress);
    if (End + Gap > FirstBufferAddress)
      return createStringError(formatv(
          "no room below address 2^32 for a code object of {0} bytes", Size));
    EndOfModules = End;
  }
  std::scoped_lock Lock(Mutex);
  Regions[Extent.Address] = {Extent, std::move(Storage)};
  return Extent;
}

Expected<Region> GlobalMemory::allocateOver(MutableArrayRef<uint8_t> Backing,
                                            uint64_t Size) {
  Expected<Region> Whole = allocate(Arena::Buffers, Size);
  if (!Whole || Backing.empty())
    return Whole;
  uint64_t Split = std::min<uint64_t>(Backing.size(), Size);
  std::scoped_lock Lock(Mutex);
  Entry &Head = Regions[Whole->Address];
  if (Split != Size) {
    uint64_t Tail = Whole->Address + Split;
    Regions[Tail] = {{Tail, Size - Split, Whole->at(Tail)}, Head.Storage};
  }
  Head = {{Whole->Address, Split, Backing.data()}, nullptr, Split != Size};
  return Head.Extent;
}

Expected<Region> GlobalMemory::mapHost(MutableArrayRef<uint8_t> Bytes) {
  if (Bytes.empty())
    return createStringError("cannot map an empty range of host memory");
  Region Extent = {reinterpret_cast<uintptr_t>(Bytes.data()), Bytes.size(),
                   Bytes.data()};
  if (!isFree(Extent.Address, Extent.Size))
    return createStringError(
        formatv("host memory at {0:x} overlaps the device memory at {1:x}",
                Extent.Address,
                regionBefore(Extent.Address + Extent.Size - 1).Address));
  // Even its place in a cache line varies, if it lies on the stack.
  Extent.ToPhysical = FirstHostPhysicalAddress + MappedHostBytes -
                      alignDown(Extent.Address, WidestAccess);
  MappedHostBytes += alignTo(Extent.Size, Gap) + Gap;
  std::scoped_lock Lock(Mutex);
  Regions[Extent.Address] = {Extent};
  return Extent;
}

Expected<uint64_t> GlobalMemory::reserve(uint64_t Size, uint64_t Alignment) {
  if (std::max(Size, Alignment) < EndOfReservations) {
    uint64_t Start = findRoom(std::max(FirstBufferAddress, EndOfBuffers + Gap),
                              Size, Alignment);
    if (Start + Size <= EndOfReservations) {
      EndOfBuffers = Start + Size;
      return Start;
    }
  }
  return createStringError(formatv("no room for {0} more addresses", Size));
}

Error GlobalMemory::alias(uint64_t Address, uint64_t Original, uint64_t Size) {
  Entry Source = entryBefore(Original);
  if (!Size || !Source.Extent.contains(Original, Size) || !Source.Storage ||
      !isFree(Address, Size))
    return createStringError(
        formatv("the {0} bytes at {1:x} cannot appear at {2:x}", Size, Original,
                Address));
  Source.Extent = {Address, Size, Source.Extent.at(Original),
                   Original + Source.Extent.ToPhysical - Address};
  std::scoped_lock Lock(Mutex);
  Regions[Address] = std::move(Source);
  return Error::success();
}

Error GlobalMemory::restore(const Region &Saved) {
  if (!isFree(Saved.Address, std::max<uint64_t>(Saved.Size, 1)))
    return createStringError(
        formatv("the memory at {0:x} overlaps other memory", Saved.Address));
  std::scoped_lock Lock(Mutex);
  Regions[Saved.Address] = {Saved};
  return Error::success();
}

std::vector<Region> GlobalMemory::regions() const {
  std::shared_lock Lock(Mutex);
  std::vector<Region> All;
  for (const auto &[Address, Each] : Regions)
    All.push_back(Each.Extent);
  return All;
}

Error GlobalMemory::release(uint64_t Address) {
  std::scoped_lock Lock(Mutex);
  auto Dead = Regions.find(Address);
  if (Dead == Regions.end())
    return createStringError(
        formatv("no device memory starts at {0:x}", Address));
  Regions.erase(Dead, std::next(Dead, 1 + Dead->second.HasTail));
  ++NumReleased;
  return Error::success();
}

GlobalMemory::Entry GlobalMemory::entryBefore(uint64_t Address) const {
  std::shared_lock Lock(Mutex);
  auto After = Regions.upper_bound(Address);
  return After == Regions.begin() ? Entry() : std::prev(After)->second;
}

Region RegionCache::fill(uint64_t Address) {
  GlobalMemory::Entry &Oldest = Recent[NumFills++ % Recent.size()];
  // An earlier lane of this instruction may point into it.
  if (Oldest.Storage)
    Evicted.push_back(std::move(Oldest.Storage));
  Oldest = Memory.entryBefore(Address);
  return Oldest.Extent;
}

void RegionCache::clear() {
  Evicted.clear();
  uint64_t Now = Memory.NumReleased;
  if (std::exchange(NumReleased, Now) != Now) {
    Recent = {};
    NumFills = 0;
  }
}
