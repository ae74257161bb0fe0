//===-- GlobalMemory.cpp - The device's address space -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GlobalMemory.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace mygpu::sim;

/// Regions are aligned to this, and at least this far apart, so that an access
/// just out of bounds faults instead of reaching a neighbour.
constexpr uint64_t Gap = 256;
/// Far enough from null that an index from a null pointer faults.
constexpr uint64_t FirstModuleAddress = uint64_t(1) << 30;
constexpr uint64_t FirstBufferAddress = uint64_t(1) << 32;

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
  std::unique_ptr<uint8_t, Free> Storage(
      static_cast<uint8_t *>(std::calloc(std::max<uint64_t>(Size, 1), 1)));
  if (!Storage)
    return createStringError(
        formatv("the host has no room for {0} bytes of device memory", Size));

  uint64_t Start = Where == Arena::Modules
                       ? FirstModuleAddress
                       : std::max(FirstBufferAddress, EndOfBuffers + Gap);
  Region Extent = {findRoom(Start, Size, Alignment), Size, Storage.get()};
  if (Where == Arena::Buffers)
    EndOfBuffers = Extent.Address + Size;
  else if (Extent.Address + Size + Gap > FirstBufferAddress)
    return createStringError(formatv(
        "no room below address 2^32 for a code object of {0} bytes", Size));
  Regions[Extent.Address] = {Extent, std::move(Storage)};
  return Extent;
}

Expected<Region> GlobalMemory::mapHost(MutableArrayRef<uint8_t> Bytes) {
  if (Bytes.empty())
    return createStringError("cannot map an empty range of host memory");
  Region Extent = {reinterpret_cast<uintptr_t>(Bytes.data()), Bytes.size(),
                   Bytes.data()};
  Region Last = regionBefore(Extent.Address + Extent.Size - 1);
  if (Last.Address + std::max<uint64_t>(Last.Size, 1) > Extent.Address)
    return createStringError(
        formatv("host memory at {0:x} overlaps the device memory at {1:x}",
                Extent.Address, Last.Address));
  Regions[Extent.Address] = {Extent, nullptr};
  return Extent;
}

Error GlobalMemory::release(uint64_t Address) {
  if (Regions.erase(Address) == 0)
    return createStringError(
        formatv("no device memory starts at {0:x}", Address));
  return Error::success();
}

Region GlobalMemory::regionBefore(uint64_t Address) const {
  auto After = Regions.upper_bound(Address);
  return After == Regions.begin() ? Region() : std::prev(After)->second.Extent;
}
