//===-- Simulator.h - Run code objects without hardware -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A Device has memory and loaded modules. Every run checks each rule of
/// docs/reference/machine.md. Any number of threads may launch at once, and
/// each launch is timed as if it were alone. Beside them, one thread at a time
/// may call the other methods. Devices share nothing.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_SIMULATOR_H
#define MYGPU_SIMULATOR_H

#include "mygpu/CodeObject.h"
#include "mygpu/Profile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>

namespace mygpu {

class Allocations;
class KernelFault;
class SteppedLaunch;

namespace sim {
class GlobalMemory;
class Program;
} // namespace sim

/// A size or an index, along x, y and z.
using Dim3 = std::array<uint32_t, 3>;

/// The value of one kernel argument.
class Argument {
public:
  /// A number, a device address or a structure, as it lies in memory.
  static Argument bytes(llvm::ArrayRef<uint8_t> Bytes);
  /// The low \p Size bytes of \p Value.
  static Argument integer(uint64_t Value, unsigned Size);
  /// A pointer to \p Size bytes of each block's shared memory.
  static Argument shared(uint64_t Size);

  llvm::ArrayRef<uint8_t> bytes() const { return Bytes; }
  std::optional<uint64_t> sharedSize() const { return SharedSize; }

private:
  llvm::SmallVector<uint8_t, 8> Bytes;
  std::optional<uint64_t> SharedSize;
};

/// What to run.
struct LaunchConfig {
  /// In blocks.
  Dim3 Grid = {1, 1, 1};
  /// In threads.
  Dim3 Block = {1, 1, 1};
  std::vector<Argument> Arguments;
  /// The size of the kernel's external shared array.
  uint64_t DynamicSharedBytes = 0;
  /// Replaces the descriptor's figure, which recursion may exceed.
  std::optional<uint64_t> StackBytes;
  /// Makes the launch cooperative: its blocks must all fit the machine at once.
  /// It is the address of a zeroed word that no other running launch has.
  std::optional<uint64_t> GridBarrier;

  /// These two mean nothing to the machine. They are there for OpenCL to read.
  uint32_t NumDimensions = 1;
  std::array<uint64_t, 3> GlobalOffset = {};
};

/// How far a launch has come.
struct LaunchProgress {
  uint64_t FinishedBlocks = 0;
  uint64_t Blocks = 0;
  uint64_t WarpInstructions = 0;
};

/// A warp whose instructions are printed as they run.
struct WarpTrace {
  llvm::raw_ostream *OS;
  Dim3 Block = {};
  unsigned Warp = 0;
};

/// A launch cannot finish unless something else writes global memory.
struct EndlessWait {
  /// Whether it goes on changing global memory itself.
  bool ChangesMemory = false;
  /// Where it touches memory that the host has mapped or lent.
  std::vector<const uint8_t *> HostBytes;
};

/// A launch that stands still until its question is answered.
struct PausedLaunch {
  /// The host threads that it has started. They stand still too.
  unsigned NumHelpers;
  /// Seeks a proof, from memory as it is now. The thread of any paused launch
  /// may call it, one at a time.
  llvm::function_ref<std::optional<EndlessWait>()> Examine;
};

/// How to run it.
struct RunOptions {
  static constexpr uint64_t DefaultInstructionLimit = 250'000'000;

  bool Timed = false;
  /// Says where the cycles went, without changing them. Implies Timed.
  bool Profiled = false;
  /// Adds a timeline to the profile, whose tracks start at this cycle.
  std::optional<uint64_t> TimelineFrom;
  /// Picks groups and warps at random, to expose a reliance on their order.
  std::optional<uint64_t> ShuffleSeed;
  /// A launch that needs more warp instructions faults. Zero means no limit.
  uint64_t InstructionLimit = DefaultInstructionLimit;
  /// The most host threads that a plain functional run may use; 0 means one for
  /// each core. The number changes nothing unless blocks race through ordinary
  /// loads and stores: atomics keep the order that one thread gives them.
  unsigned HostThreads = 0;
  /// Makes a fault of a race, and of the use of memory that nothing wrote.
  /// This, OnFinding and Trace keep a run to one host thread.
  bool CheckRaces = false;
  /// Is told of all that docs/how-to/checking.md lists, once for each
  /// instruction or pair of them, while the launch goes on. A fault is the
  /// last.
  std::function<void(const KernelFault &)> OnFinding;
  /// For those two. Without it, all global memory counts as written.
  const Allocations *Allocated = nullptr;
  std::optional<WarpTrace> Trace;
  /// Called on the launching thread, about every million warp instructions.
  std::function<void(const LaunchProgress &)> OnProgress;
  /// Called on the launching thread, again and again, while the kernel seems to
  /// wait for global memory to change.
  std::function<void()> OnWait;
  /// Asked from time to time, on any thread of the launch. True promises that
  /// nothing else will change the global memory that the launch waits for. The
  /// proof of a deadlock is sought after that.
  std::function<bool(const PausedLaunch &)> IsAlone;
  /// The launch faults as soon as this is true.
  const std::atomic<bool> *Halt = nullptr;
  /// If set, it runs the launch, which is not timed. If it returns before the
  /// end, the launch fails with std::errc::operation_canceled.
  std::function<void(SteppedLaunch &)> Control;
};

/// The most that the whole machine can do in a cycle.
struct PeakRates {
  unsigned DRAMBytes = 0;
  unsigned F32MultiplyAdds = 0;
  unsigned MatrixMultiplyAdds = 0;
};

struct TimingReport {
  PeakRates Peak;
  uint64_t Cycles = 0;
  uint64_t DRAMBytes = 0;
  /// The cycles that the busiest resource needs, with its work spread evenly
  /// over the machine, and that resource's name.
  uint64_t BoundCycles = 0;
  std::string BoundResource;
  /// Only for a profiled run.
  std::optional<Profile> Breakdown;
};

struct LaunchReport {
  /// How many warps of this launch fit on a multiprocessor, and of any launch.
  unsigned WarpsPerSM = 0;
  unsigned MaxWarpsPerSM = 0;
  /// What a block had, with the part that is sized at launch.
  unsigned SharedBytes = 0;
  uint64_t WarpInstructions = 0;
  std::optional<TimingReport> Timing;
};

/// A kernel broke a rule of the machine. Memory holds what it had written,
/// which with several host threads may include the work of later blocks.
class KernelFault : public llvm::ErrorInfo<KernelFault> {
public:
  struct Site {
    /// From the start of the code section.
    uint64_t Offset = 0;
    std::string Text;
    /// Empty unless the object has line tables.
    SourceStack Source;
  };

  std::string KernelName;
  Dim3 Block = {};
  Dim3 Thread = {};
  unsigned Warp = 0;
  unsigned Lane = 0;
  Site Instruction;
  std::string Cause;
  /// The calls that led the thread to it, latest first.
  std::vector<Site> Callers;
  /// The other end of a hazard or a race.
  std::optional<Site> Earlier;
  /// Where lanes wait that a loop keeps from running.
  std::optional<Site> Held;
  /// The global address that an access failed at.
  std::optional<uint64_t> Address;
  /// Sentences on the memory concerned, or on what would help.
  std::vector<std::string> Notes;
  enum KindType : uint8_t {
    Other,
    BadAddress,
    Misaligned,
    /// Only a checked launch tells the rest.
    Freed,
    Uninitialized,
    Race,
    Barrier,
  } Kind = Other;

  /// The user's line: the instruction's or, within a built-in, its caller's.
  /// Null if the object does not say.
  const SourceLocation *sourceLine() const;

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID;
};

/// A code object in a device's memory, relocated and decoded.
class Module {
public:
  ~Module();

  const CodeObject &object() const { return Object; }
  uint64_t addressOf(const Symbol &Sym) const {
    return SectionAddresses[Sym.SectionIndex] + Sym.Offset;
  }
  llvm::ArrayRef<uint64_t> sectionAddresses() const { return SectionAddresses; }

private:
  friend class Device;
  explicit Module(CodeObject Object);

  CodeObject Object;
  std::vector<uint64_t> SectionAddresses;
  std::unique_ptr<sim::Program> Code;
};

/// A run of device addresses, and the host's bytes behind it.
struct MemoryRegion {
  uint64_t Address;
  llvm::MutableArrayRef<uint8_t> Bytes;
  /// The address that the caches see.
  uint64_t CacheAddress;
};

class Device {
public:
  /// \p Processor is a name that -mcpu takes.
  static llvm::Expected<std::unique_ptr<Device>>
  create(llvm::StringRef Processor);
  ~Device();

  /// The module lives until it is unloaded, or the device is destroyed. A
  /// section that \p Addresses gives one other than 0 overwrites the memory
  /// there.
  llvm::Expected<const Module &> load(CodeObject Object,
                                      llvm::ArrayRef<uint64_t> Addresses = {});
  void unload(const Module &Loaded);

  /// Returns the address of \p Size zeroed bytes. The host's \p Backing, which
  /// must last until they are released, takes the place of the first of them.
  /// No access may straddle its end.
  llvm::Expected<uint64_t>
  allocate(uint64_t Size, llvm::MutableArrayRef<uint8_t> Backing = {});

  /// Lets kernels reach \p Bytes at their host address, which is returned. They
  /// must stay where they are until they are released.
  llvm::Expected<uint64_t> map(llvm::MutableArrayRef<uint8_t> Bytes);

  /// Returns the first of \p Size addresses that no allocation will be given.
  llvm::Expected<uint64_t> reserve(uint64_t Size, uint64_t Alignment);

  /// Makes the \p Size allocated bytes at \p Original appear at the reserved
  /// \p Address as well.
  llvm::Error alias(uint64_t Address, uint64_t Original, uint64_t Size);

  /// All of its memory, in order of address.
  std::vector<MemoryRegion> regions() const;
  /// Adds what another device's regions() gave. The bytes stay the caller's.
  llvm::Error restore(const MemoryRegion &Saved);

  /// Undoes the allocate(), map() or alias() that gave \p Address its memory.
  llvm::Error release(uint64_t Address);

  /// The host's view of device memory, valid until that is released.
  llvm::Expected<llvm::MutableArrayRef<uint8_t>> view(uint64_t Address,
                                                      uint64_t Size);

  /// Runs a kernel of \p Loaded to its end. If it starts and then fails, the
  /// error is a KernelFault. The device stays usable after any error.
  llvm::Expected<LaunchReport> launch(const Module &Loaded, const Kernel &Entry,
                                      const LaunchConfig &Config,
                                      const RunOptions &Options = {});

private:
  explicit Device(llvm::StringRef Processor);

  llvm::Error place(Module &Loading, llvm::ArrayRef<uint64_t> Addresses);

  std::string Processor;
  std::unique_ptr<sim::GlobalMemory> Memory;
  llvm::DenseMap<const Module *, std::unique_ptr<Module>> Modules;
};

} // namespace mygpu

#endif // MYGPU_SIMULATOR_H
