//===-- Hardware.h - What the runtime needs of a device -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The one interface between the runtime and a device. To run on real hardware,
/// implement it over the kernel driver, and return that from openHardware().
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_RUNTIME_CORE_HARDWARE_H
#define MYGPU_LIB_RUNTIME_CORE_HARDWARE_H

#include "DeviceMemory.h"
#include "MCTargetDesc/MyGPUProcessor.h"
#include "mygpu/Simulator.h"

namespace mygpu::runtime {

/// Of every allocation, so the bytes up to the next multiple belong to no
/// other.
constexpr uint64_t AllocationAlignment = 256;

/// The unit in which reserved addresses get their memory.
constexpr uint64_t MappingBytes = 2 << 20;

struct HardwareProperties {
  const llvm::MyGPU::Processor &Machine;
  uint64_t MemoryBytes;
  unsigned ClockMHz;
};

struct Variable {
  uint64_t Address;
  uint64_t Size;
};

/// A code object in device memory. Destroying it unloads it.
class ResidentCode {
public:
  virtual ~ResidentCode() = default;

  virtual const CodeObject &object() const = 0;
  virtual uint64_t addressOf(const Symbol &Sym) const = 0;
};

/// What a launch calls on its own thread while the kernel runs, if it can.
struct LaunchHooks {
  /// Now and then.
  llvm::function_ref<void()> OnProgress;
  /// Again and again, while the kernel seems to wait for memory to change.
  llvm::function_ref<void()> OnWait;
  /// As RunOptions::IsAlone, so on any thread. Only a simulator can ask it.
  llvm::function_ref<bool(const PausedLaunch &)> IsAlone;
};

/// Any thread may call any method, and each returns when its work is done. None
/// may wait for another thread's launch. An error may be a RuntimeError.
class Hardware : public DeviceMemory {
public:
  virtual const HardwareProperties &properties() const = 0;

  /// Returns a device address. The first bytes there are the host's \p Backing.
  virtual llvm::Expected<uint64_t>
  allocate(uint64_t Size, llvm::MutableArrayRef<uint8_t> Backing) = 0;
  /// Returns device addresses that have no memory yet.
  virtual llvm::Expected<uint64_t> reserve(uint64_t Size,
                                           uint64_t Alignment) = 0;
  /// Gives reserved addresses the memory that was allocated at \p Original.
  virtual llvm::Error alias(uint64_t Address, uint64_t Original,
                            uint64_t Size) = 0;
  /// Undoes allocate(), map() or alias().
  virtual void release(uint64_t Address) = 0;

  virtual llvm::Error read(uint64_t Address,
                           llvm::MutableArrayRef<uint8_t> Bytes) = 0;

  virtual llvm::Expected<std::unique_ptr<ResidentCode>>
  load(CodeObject Object) = 0;

  /// Returns the cycles that the kernel took. Unless it is \p Timed, an
  /// estimate will do.
  virtual llvm::Expected<uint64_t> launch(const ResidentCode &Code,
                                          const Kernel &Entry,
                                          const LaunchConfig &Config,
                                          bool Timed, LaunchHooks Hooks) = 0;
  /// While it is halted, launches fail, even those that have begun.
  virtual void setHalted(bool Halted) = 0;

  /// If launches are checked, the table that the caller must keep for that.
  virtual Allocations *checkedAllocations() { return nullptr; }
};

/// Opens the device that the environment names.
llvm::Expected<std::unique_ptr<Hardware>> openHardware();

} // namespace mygpu::runtime

#endif // MYGPU_LIB_RUNTIME_CORE_HARDWARE_H
