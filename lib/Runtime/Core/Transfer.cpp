//===-- Transfer.cpp - Copies and fills -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The hardware only reads and writes runs of bytes. Every other transfer is
/// made of those.
///
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "mygpu/Allocations.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

/// The most that is held on the host on the way from one place to another.
constexpr uint64_t StagingBytes = 1 << 20;

static uint64_t rowAddress(const PitchedPtr &Start, uint64_t Row,
                           uint64_t Slice) {
  return Start.Address + Row * Start.RowPitch + Slice * Start.SlicePitch;
}

static MutableArrayRef<uint8_t> hostBytes(uint64_t Address, uint64_t Size) {
  return {reinterpret_cast<uint8_t *>(Address), Size};
}

static Error put(Hardware &Device, bool OnHost, uint64_t Address,
                 ArrayRef<uint8_t> Bytes) {
  if (!OnHost)
    return Device.write(Address, Bytes);
  std::memmove(hostBytes(Address, Bytes.size()).data(), Bytes.data(),
               Bytes.size());
  return Error::success();
}

static Error copyWithinDevice(Hardware &Device, uint64_t To, uint64_t From,
                              uint64_t Size) {
  std::vector<uint8_t> Staging;
  for (uint64_t Done = 0; Done != Size; Done += Staging.size()) {
    Staging.resize(std::min(Size - Done, StagingBytes));
    if (Error E = Device.read(From + Done, Staging))
      return E;
    if (Error E = Device.write(To + Done, Staging))
      return E;
  }
  if (Allocations *Checked = Device.checkedAllocations())
    Checked->noteCopy(To, From, Size);
  return Error::success();
}

static Error forEachRow(Extent Size,
                        function_ref<Error(uint64_t, uint64_t)> Transfer) {
  if (is_contained(Size, 0))
    return Error::success();
  for (uint64_t Slice = 0; Slice != Size[2]; ++Slice)
    for (uint64_t Row = 0; Row != Size[1]; ++Row)
      if (Error E = Transfer(Row, Slice))
        return fail(Failure::BadAddress, toString(std::move(E)));
  return Error::success();
}

/// There is no model of a bus, so a transfer runs at the speed of DRAM.
void GPU::spendOnTransfer(Extent Size) {
  const MyGPU::Processor &Machine = machine();
  spend(Machine.DRAMLatency +
        Size[0] * Size[1] * Size[2] /
            (Machine.DRAMBytesPerCyclePerSM * Machine.Multiprocessors));
}

Error GPU::copy(PitchedPtr To, PitchedPtr From, Extent Size) {
  spendOnTransfer(Size);
  return forEachRow(Size, [&](uint64_t Row, uint64_t Slice) {
    uint64_t Target = rowAddress(To, Row, Slice);
    uint64_t Source = rowAddress(From, Row, Slice);
    if (From.OnHost)
      return put(*Device, To.OnHost, Target, hostBytes(Source, Size[0]));
    if (To.OnHost)
      return Device->read(Source, hostBytes(Target, Size[0]));
    return copyWithinDevice(*Device, Target, Source, Size[0]);
  });
}

Error GPU::fill(PitchedPtr To, ArrayRef<uint8_t> Pattern, Extent Size) {
  spendOnTransfer(Size);
  std::vector<uint8_t> Run;
  while (Run.size() < std::min(Size[0], StagingBytes))
    append_range(Run, Pattern);

  return forEachRow(Size, [&](uint64_t Row, uint64_t Slice) -> Error {
    for (uint64_t Done = 0; Done < Size[0]; Done += Run.size())
      if (Error E = put(*Device, To.OnHost, rowAddress(To, Row, Slice) + Done,
                        ArrayRef(Run).take_front(Size[0] - Done)))
        return E;
    return Error::success();
  });
}
