//===-- GPU.h - A device, as every API sees it ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A GPU owns the hardware, and the threads that run the commands of its
/// queues. Any thread may call any method. Those that move data or run a
/// kernel do so at once: to make one asynchronous, call it from a Command.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_GPU_H
#define MYGPU_LIB_RUNTIME_CORE_GPU_H

#include "Event.h"
#include "Hardware.h"
#include "Heap.h"
#include "Printer.h"
#include "Scheduler.h"
#include "mygpu/Allocations.h"
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

namespace mygpu::runtime {

class GPU;

/// A narrower atomic operation touches the whole word that holds it, so kernels
/// are given whole words.
constexpr uint64_t WordBytes = 4;

inline uint64_t wholeWords(uint64_t Size) {
  return llvm::SaturatingAdd(Size, -Size % WordBytes);
}

/// Memory that kernels can reach. It is released with its last reference, so a
/// command keeps what it uses alive by holding one.
class Allocation {
public:
  enum KindType : uint8_t {
    /// The host cannot dereference its address.
    DeviceOnly,
    /// The host's memory, at one address on both sides: pinned or managed.
    Unified,
    /// The same, but the application owns it.
    Registered,
  };

  Allocation(const Allocation &) = delete;
  ~Allocation();

  const KindType Kind;
  const uint64_t Address;
  const uint64_t Size;

private:
  friend class GPU;
  Allocation(GPU &Owner, KindType Kind, uint64_t Address, uint64_t Size)
      : Kind(Kind), Address(Address), Size(Size), Owner(Owner) {}

  GPU &Owner;
};

using AllocationRef = std::shared_ptr<const Allocation>;

/// The bytes in a row, the rows in a slice, and the slices.
using Extent = std::array<uint64_t, 3>;

/// One end of a transfer: its first byte, and the steps to the next row and
/// slice.
struct PitchedPtr {
  bool OnHost;
  uint64_t Address;
  uint64_t RowPitch = 0;
  uint64_t SlicePitch = 0;

  static PitchedPtr host(const void *Bytes, uint64_t RowPitch = 0,
                         uint64_t SlicePitch = 0) {
    return {true, reinterpret_cast<uintptr_t>(Bytes), RowPitch, SlicePitch};
  }
  static PitchedPtr device(uint64_t Address, uint64_t RowPitch = 0,
                           uint64_t SlicePitch = 0) {
    return {false, Address, RowPitch, SlicePitch};
  }
};

/// It must outlive its allocations, modules and queues.
class GPU {
public:
  /// The process's device, over openHardware(). It is never destroyed, so that
  /// static destructors can still use it.
  static llvm::Expected<GPU &> get();

  explicit GPU(std::unique_ptr<Hardware> Device);

  Hardware &hardware() const { return *Device; }
  const HardwareProperties &properties() const { return Device->properties(); }
  const llvm::MyGPU::Processor &machine() const { return properties().Machine; }

  /// \p Size must not be zero. The first bytes are the host's \p Backing, which
  /// must outlive them.
  llvm::Expected<AllocationRef>
  allocate(uint64_t Size, llvm::MutableArrayRef<uint8_t> Backing = {});
  llvm::Expected<AllocationRef> allocateUnified(uint64_t Size);
  llvm::Expected<AllocationRef>
  registerHost(llvm::MutableArrayRef<uint8_t> Bytes);

  /// The allocation that holds \p Address, or null.
  AllocationRef findAllocation(uint64_t Address) const;
  uint64_t freeBytes() const;
  Heap &heap() { return KernelHeap; }
  Printer &printer() { return KernelPrinter; }

  llvm::Error copy(PitchedPtr To, PitchedPtr From, Extent Size);
  /// Repeats \p Pattern along each row, which must hold a whole number of them.
  llvm::Error fill(PitchedPtr To, llvm::ArrayRef<uint8_t> Pattern, Extent Size);

  /// Advances the calling thread's clock.
  void spend(uint64_t Cycles) const;

  /// Runs a kernel, and spends its time.
  llvm::Error launch(const ResidentCode &Code, const Kernel &Entry,
                     const LaunchConfig &Config, bool Timed);

  /// These hand \p Job to a Scheduler. The application's functions have their
  /// own, so that they hold up no command.
  void post(Scheduler::Job Job, uint64_t Rank);
  void postToHost(Scheduler::Job Job);
  /// Gives the application's functions so far a while to return.
  void flushHost();

  // Exit.cpp

  /// What a wait is for, which says how long an exiting thread keeps it up.
  enum class Purpose { Result, Cleanup };

  /// Returns false if \p Events will never finish: the process is a forked
  /// child, or this thread is exiting and has given them up.
  bool wait(llvm::ArrayRef<EventRef> Events, Purpose Why = Purpose::Result);
  /// Gives all work a while to end, and says whether it has.
  bool linger();
  /// Stops for good what has not ended after that.
  void close();

private:
  friend class Allocation;
  using Contents = mygpu::Allocations::Contents;

  llvm::Error reserve(uint64_t Size);
  AllocationRef record(Allocation::KindType Kind, uint64_t Address,
                       uint64_t Size, Contents Initial);
  void *allocateOnHost(uint64_t Size);
  void freeOnHost(void *Bytes, uint64_t Size);
  void release(const Allocation &Dead);
  void spendOnTransfer(Extent Size);
  Scheduler::Job count(Scheduler::Job Job);
  void giveWay();
  bool awaitAtExit(llvm::function_ref<bool()> IsDone, Purpose Why);
  void abandon();

  // Deadlock.cpp

  void sleepUntil(const Event &Awaited);
  bool hasSleeper();
  bool isAtStandstill();
  bool areAllHopeless() const;
  bool isAlone(const PausedLaunch &Asker);

  std::unique_ptr<Hardware> Device;

  mutable std::mutex MemoryMutex;
  std::map<uint64_t, std::weak_ptr<const Allocation>> Allocations;
  std::atomic<uint64_t> UsedBytes = 0;
  Heap KernelHeap{*this};
  Printer KernelPrinter{*Device};

  /// The jobs that have not ended, and those that have.
  std::atomic<uint64_t> NumJobs = 0, NumEndedJobs = 0;
  /// The second of those when linger() last failed.
  std::atomic<uint64_t> StuckAt = UINT64_MAX;
  std::atomic<bool> IsAbandoned = false;

  std::atomic<unsigned> NumLaunches = 0;
  /// How often a launch has been seen waiting.
  std::atomic<uint64_t> NumWaits = 0;
  std::mutex TurnMutex;
  std::condition_variable TurnPassed;

  /// What each of the application's threads waits for, if it has no timeout.
  std::mutex SleepMutex;
  llvm::SmallVector<const Event *> Sleepers;
  /// The launches that are in isAlone(). This mutex is taken first.
  std::mutex PauseMutex;
  llvm::SmallVector<const PausedLaunch *> Paused;

  /// Last, because their destructors run the jobs that are left.
  Scheduler HostJobs, DeviceJobs;
};

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_GPU_H
