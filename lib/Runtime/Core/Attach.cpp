//===-- Attach.cpp - Give a module its heap and its print log -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Attach.h"
#include "Device/PrintFormat.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

template <typename T> static ArrayRef<uint8_t> bytesOf(const T &Value) {
  return {reinterpret_cast<const uint8_t *>(&Value), sizeof(Value)};
}

Expected<heap::Region> runtime::createHeap(DeviceMemory &Memory, uint64_t Bytes,
                                           AllocateFn Allocate) {
  heap::Region Heap = {0, heap::getRegionBytes(Bytes)};
  if (Error E = Allocate(Heap.Bytes).moveInto(Heap.Address))
    return E;
  if (Error E =
          Memory.write(Heap.Address, std::vector<uint8_t>(heap::HeaderBytes)))
    return E;
  return Heap;
}

Error runtime::attachHeap(DeviceMemory &Memory, uint64_t VariableAddress,
                          heap::Region Heap) {
  return Memory.write(VariableAddress, bytesOf(Heap));
}

Expected<std::unique_ptr<PrintLog>>
runtime::createPrintLog(DeviceMemory &Memory) {
  Expected<std::unique_ptr<PrintLog>> Log = PrintLog::create();
  if (!Log)
    return Log.takeError();
  if (Error E = Memory.mapLog((*Log)->bytes()))
    return E;
  return Log;
}

Error runtime::attachPrintLog(DeviceMemory &Memory, uint64_t VariableAddress,
                              const PrintLog &Log) {
  const uint64_t Where[] = {reinterpret_cast<uintptr_t>(Log.bytes().data()),
                            Log.bytes().size()};
  static_assert(sizeof(Where) == sizeof(print::Log));
  return Memory.write(VariableAddress, bytesOf(Where));
}
