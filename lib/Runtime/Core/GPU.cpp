//===-- GPU.cpp - A device's memory, clock and thread ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstdlib>
#include <variant>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

Expected<GPU &> GPU::get() {
  using Outcome = std::variant<GPU *, std::string>;
  static const Outcome &Opened = *[] {
    Expected<std::unique_ptr<Hardware>> Device = openHardware();
    return Device ? new Outcome(new GPU(std::move(*Device)))
                  : new Outcome(toString(Device.takeError()));
  }();
  if (const auto *Why = std::get_if<std::string>(&Opened))
    return createStringError(*Why);
  return *std::get<GPU *>(Opened);
}

GPU::GPU(std::unique_ptr<Hardware> Device) : Device(std::move(Device)) {}

GPU::~GPU() {
  {
    std::scoped_lock Lock(JobMutex);
    IsClosing = true;
  }
  JobPosted.notify_one();
  if (Worker.joinable())
    Worker.join();
}

void GPU::post(unique_function<void()> Job) {
  {
    std::scoped_lock Lock(JobMutex);
    Jobs.push_back(std::move(Job));
    // A process that only asks about devices gets no thread, and may fork.
    if (!Worker.joinable())
      Worker = std::thread(&GPU::runJobs, this);
  }
  JobPosted.notify_one();
}

void GPU::runJobs() {
  for (;;) {
    std::unique_lock Lock(JobMutex);
    JobPosted.wait(Lock, [&] { return IsClosing || !Jobs.empty(); });
    if (Jobs.empty())
      return;
    unique_function<void()> Job = std::move(Jobs.front());
    Jobs.pop_front();
    Lock.unlock();
    Job();
  }
}

void GPU::spend(uint64_t Cycles) {
  Nanoseconds += divideCeil(Cycles * 1000, properties().ClockMHz);
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

Allocation::~Allocation() { Owner.release(*this); }

uint64_t GPU::freeBytes() const { return properties().MemoryBytes - UsedBytes; }

Error GPU::reserve(uint64_t Size) {
  std::scoped_lock Lock(MemoryMutex);
  if (Size > freeBytes())
    return fail(Failure::OutOfMemory,
                formatv("cannot allocate {0} bytes: the device has {1} free",
                        Size, freeBytes()));
  UsedBytes += Size;
  return Error::success();
}

AllocationRef GPU::record(Allocation::KindType Kind, uint64_t Address,
                          uint64_t Size) {
  AllocationRef New(new Allocation(*this, Kind, Address, Size));
  std::scoped_lock Lock(MemoryMutex);
  Allocations[Address] = New;
  return New;
}

Expected<AllocationRef> GPU::allocate(uint64_t Size) {
  if (Error E = reserve(Size))
    return E;
  Expected<uint64_t> Address = Device->allocate(wholeWords(Size));
  if (!Address) {
    UsedBytes -= Size;
    return fail(Failure::OutOfMemory, toString(Address.takeError()));
  }
  return record(Allocation::DeviceOnly, *Address, Size);
}

Expected<AllocationRef> GPU::allocateUnified(uint64_t Size) {
  void *Bytes = nullptr;
  if (posix_memalign(&Bytes, AllocationAlignment, wholeWords(Size)))
    return fail(Failure::OutOfMemory,
                formatv("the host has no room for {0} bytes", Size));
  if (Error E =
          Device->map({static_cast<uint8_t *>(Bytes), wholeWords(Size)})) {
    std::free(Bytes);
    return fail(Failure::OutOfMemory, toString(std::move(E)));
  }
  return record(Allocation::Unified, reinterpret_cast<uintptr_t>(Bytes), Size);
}

Expected<AllocationRef> GPU::registerHost(MutableArrayRef<uint8_t> Bytes) {
  if (Error E = Device->map(Bytes))
    return fail(Failure::BadAddress, toString(std::move(E)));
  return record(Allocation::Registered,
                reinterpret_cast<uintptr_t>(Bytes.data()), Bytes.size());
}

void GPU::release(const Allocation &Dead) {
  {
    std::scoped_lock Lock(MemoryMutex);
    Allocations.erase(Dead.Address);
  }
  Device->release(Dead.Address);
  if (Dead.Kind == Allocation::DeviceOnly)
    UsedBytes -= Dead.Size;
  else if (Dead.Kind == Allocation::Unified)
    std::free(reinterpret_cast<void *>(Dead.Address));
}

AllocationRef GPU::findAllocation(uint64_t Address) const {
  // It may be the last reference, which must be dropped without the lock.
  AllocationRef Found;
  {
    std::scoped_lock Lock(MemoryMutex);
    auto After = Allocations.upper_bound(Address);
    if (After != Allocations.begin())
      Found = std::prev(After)->second.lock();
  }
  return Found && Address - Found->Address < Found->Size ? Found : nullptr;
}
