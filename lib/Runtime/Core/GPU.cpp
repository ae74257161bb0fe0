//===-- GPU.cpp - A device's jobs, launches and memory --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "GPU.h"
#include "CheckedMemory.h"
#include "Process.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstdlib>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

/// Chosen: how long a waiting launch sleeps for each that is running, unless
/// another wakes it.
constexpr std::chrono::microseconds Nap(100);

static std::atomic<GPU *> ProcessDevice = nullptr;

/// So early a handler runs after the application's destructors, which may still
/// use the device, and before LLVM's, which a launch needs.
[[gnu::constructor]] static void closeAtExit() {
  std::atexit([] {
    noteExit();
    if (GPU *Device = ProcessDevice)
      Device->close();
  });
}

Expected<GPU &> GPU::get() {
  static const std::string &WhyNot = *new std::string([] {
    Expected<std::unique_ptr<Hardware>> Device = openHardware();
    if (!Device)
      return toString(Device.takeError());
    ProcessDevice = new GPU(std::move(*Device));
    return std::string();
  }());
  if (!ProcessDevice)
    return createStringError(WhyNot);
  return *ProcessDevice;
}

GPU::GPU(std::unique_ptr<Hardware> Device) : Device(std::move(Device)) {}

Scheduler::Job GPU::count(Scheduler::Job Job) {
  noteQueuedWork();
  ++NumJobs;
  return [this, Job = std::move(Job), Posted = now()]() mutable {
    setNow(Posted);
    std::exchange(Job, nullptr)();
    ++NumEndedJobs;
    --NumJobs;
  };
}

void GPU::post(Scheduler::Job Job, uint64_t Rank) {
  DeviceJobs.post(count(std::move(Job)), Rank);
}

void GPU::postToHost(Scheduler::Job Job) {
  HostJobs.post(count(std::move(Job)));
}

void GPU::flushHost() {
  if (!Scheduler::isInJob())
    HostJobs.flush();
}

void GPU::spend(uint64_t Cycles) const {
  setNow(now() + divideCeil(Cycles * 1000, properties().ClockMHz));
}

/// Lets others do what this thread's kernel is waiting for.
void GPU::giveWay() {
  ++NumWaits;
  Scheduler::stepAside();
  // Kernels that answer each other would else need a core each.
  if (unsigned Running = NumLaunches; Running > 1) {
    std::unique_lock Lock(TurnMutex);
    TurnPassed.notify_one();
    TurnPassed.wait_for(Lock, Running * Nap);
  }
}

Error GPU::launch(const ResidentCode &Code, const Kernel &Entry,
                  const LaunchConfig &Config, bool Timed) {
  ++NumLaunches;
  KernelPrinter.begin(Code);
  Expected<uint64_t> Cycles = Device->launch(
      Code, Entry, Config, Timed,
      {[&] { KernelPrinter.printIfFull(); }, [&] { giveWay(); },
       [&](const PausedLaunch &Asker) { return isAlone(Asker); }});
  std::string Assertions = KernelPrinter.end(Code, /*HasFailed=*/!Cycles);
  --NumLaunches;
  // A thread that heard of this failure might change the status of the exit.
  while (IsAbandoned)
    pause();

  if (!Cycles && !Assertions.empty())
    return fail(Failure::Assertion, Assertions + toString(Cycles.takeError()));
  if (!Cycles)
    return Cycles.takeError();
  spend(*Cycles);
  return Error::success();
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
                          uint64_t Size, Contents Initial) {
  if (mygpu::Allocations *Checked = Device->checkedAllocations())
    Checked->add(Address, Size, Initial, noteCaller());
  AllocationRef New(new Allocation(*this, Kind, Address, Size));
  std::scoped_lock Lock(MemoryMutex);
  Allocations[Address] = New;
  return New;
}

Expected<AllocationRef> GPU::allocate(uint64_t Size,
                                      MutableArrayRef<uint8_t> Backing) {
  if (Error E = reserve(Size))
    return E;
  Expected<uint64_t> Address = Device->allocate(wholeWords(Size), Backing);
  if (!Address) {
    UsedBytes -= Size;
    return fail(Failure::OutOfMemory, toString(Address.takeError()));
  }
  return record(Allocation::DeviceOnly, *Address, Size,
                Backing.empty() ? Contents::Unwritten : Contents::Written);
}

void *GPU::allocateOnHost(uint64_t Size) {
  if (Device->checkedAllocations())
    return allocateGuarded(Size);
  void *Bytes = nullptr;
  return posix_memalign(&Bytes, AllocationAlignment, Size) ? nullptr : Bytes;
}

void GPU::freeOnHost(void *Bytes, uint64_t Size) {
  if (Device->checkedAllocations())
    freeGuarded(Bytes, Size);
  else
    std::free(Bytes);
}

Expected<AllocationRef> GPU::allocateUnified(uint64_t Size) {
  void *Bytes = allocateOnHost(wholeWords(Size));
  if (!Bytes)
    return fail(Failure::OutOfMemory,
                formatv("the host has no room for {0} bytes", Size));
  if (Error E =
          Device->map({static_cast<uint8_t *>(Bytes), wholeWords(Size)})) {
    freeOnHost(Bytes, Size);
    return fail(Failure::OutOfMemory, toString(std::move(E)));
  }
  return record(Allocation::Unified, reinterpret_cast<uintptr_t>(Bytes), Size,
                Contents::Poisoned);
}

Expected<AllocationRef> GPU::registerHost(MutableArrayRef<uint8_t> Bytes) {
  if (Error E = Device->map(Bytes))
    return fail(Failure::BadAddress, toString(std::move(E)));
  return record(Allocation::Registered,
                reinterpret_cast<uintptr_t>(Bytes.data()), Bytes.size(),
                Contents::Written);
}

void GPU::release(const Allocation &Dead) {
  {
    std::scoped_lock Lock(MemoryMutex);
    Allocations.erase(Dead.Address);
  }
  if (mygpu::Allocations *Checked = Device->checkedAllocations())
    Checked->free(Dead.Address, noteCaller());
  Device->release(Dead.Address);
  if (Dead.Kind == Allocation::DeviceOnly)
    UsedBytes -= Dead.Size;
  else if (Dead.Kind == Allocation::Unified)
    freeOnHost(reinterpret_cast<void *>(Dead.Address), Dead.Size);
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
