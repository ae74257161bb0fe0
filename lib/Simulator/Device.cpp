//===-- Device.cpp - The simulator's public interface -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Check/Checker.h"
#include "Debug/Observers.h"
#include "Modes.h"
#include "Program.h"
#include "mygpu/Simulator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include <cfenv>

using namespace llvm;
using namespace mygpu;
using sim::GlobalMemory;

Argument Argument::bytes(ArrayRef<uint8_t> Bytes) {
  Argument Result;
  Result.Bytes.assign(Bytes.begin(), Bytes.end());
  return Result;
}

Argument Argument::integer(uint64_t Value, unsigned Size) {
  Argument Result;
  for (; Size; --Size, Value >>= 8)
    Result.Bytes.push_back(Value);
  return Result;
}

Argument Argument::shared(uint64_t Size) {
  Argument Result;
  Result.SharedSize = Size;
  return Result;
}

mygpu::Module::Module(CodeObject Object) : Object(std::move(Object)) {}
mygpu::Module::~Module() = default;

Device::Device(StringRef Processor)
    : Processor(Processor), Memory(std::make_unique<GlobalMemory>()) {}
Device::~Device() = default;

Expected<std::unique_ptr<Device>> Device::create(StringRef Processor) {
  const MyGPU::Processor *Machine = MyGPU::lookupProcessor(Processor);
  if (!Machine)
    return createStringError(MyGPU::describeUnknownProcessor(Processor));
  return std::unique_ptr<Device>(new Device(Machine->Name));
}

/// Gives each section an address, and then its relocated contents.
Error Device::place(Module &Loading, ArrayRef<uint64_t> Addresses) {
  const MyGPU::Processor &Machine = MyGPU::getProcessor(Processor);
  ArrayRef<Section> Sections = Loading.Object.sections();
  std::vector<MutableArrayRef<uint8_t>> Images;
  for (auto [Index, Part] : enumerate(Sections)) {
    if (uint64_t Address = Index < Addresses.size() ? Addresses[Index] : 0) {
      if (!isUInt<32>(Address) || !isUInt<32>(Address + Part.Size) ||
          !isAligned(Part.Alignment, Address))
        return createStringError(
            formatv("{0} cannot lie at {1:x}", Part.Name, Address));
      if (Error E = view(Address, Part.Size).moveInto(Images.emplace_back()))
        return E;
      Loading.SectionAddresses.push_back(Address);
      continue;
    }
    // A narrow atomic operation on the last variable touches its whole word.
    Expected<sim::Region> Extent = Memory->allocate(
        GlobalMemory::Arena::Modules, alignTo(Part.Size, sizeof(uint32_t)),
        Part.Alignment.value());
    if (!Extent)
      return Extent.takeError();
    Loading.SectionAddresses.push_back(Extent->Address);
    Images.emplace_back(Extent->Bytes, Part.Size);
  }

  for (auto [Part, Image] : zip_equal(Sections, Images))
    if (Error E = Part.load(Image, Loading.SectionAddresses))
      return E;
  Loading.Code = std::make_unique<sim::Program>(
      Machine, Images[CodeObject::CodeSection].vec(),
      Loading.SectionAddresses[CodeObject::CodeSection],
      Loading.Object.debugInfo());
  return Error::success();
}

Expected<const mygpu::Module &> Device::load(CodeObject Object,
                                             ArrayRef<uint64_t> Addresses) {
  if (Error E = Object.bindTo(Processor))
    return E;
  Module &Loading = *new Module(std::move(Object));
  Modules[&Loading].reset(&Loading);
  if (Error E = place(Loading, Addresses)) {
    unload(Loading);
    return E;
  }
  return Loading;
}

void Device::unload(const Module &Loaded) {
  for (uint64_t Address : Loaded.SectionAddresses)
    consumeError(Memory->release(Address));
  Modules.erase(&Loaded);
}

Expected<uint64_t> Device::allocate(uint64_t Size,
                                    MutableArrayRef<uint8_t> Backing) {
  Expected<sim::Region> Extent = Memory->allocateOver(Backing, Size);
  if (!Extent)
    return Extent.takeError();
  return Extent->Address;
}

Expected<uint64_t> Device::map(MutableArrayRef<uint8_t> Bytes) {
  Expected<sim::Region> Extent = Memory->mapHost(Bytes);
  if (!Extent)
    return Extent.takeError();
  return Extent->Address;
}

Expected<uint64_t> Device::reserve(uint64_t Size, uint64_t Alignment) {
  return Memory->reserve(Size, Alignment);
}

Error Device::alias(uint64_t Address, uint64_t Original, uint64_t Size) {
  return Memory->alias(Address, Original, Size);
}

std::vector<MemoryRegion> Device::regions() const {
  std::vector<MemoryRegion> All;
  for (const sim::Region &Each : Memory->regions())
    All.push_back({Each.Address,
                   {Each.Bytes, Each.Size},
                   Each.Address + Each.ToPhysical});
  return All;
}

Error Device::restore(const MemoryRegion &Saved) {
  return Memory->restore({Saved.Address, Saved.Bytes.size(), Saved.Bytes.data(),
                          Saved.CacheAddress - Saved.Address});
}

Error Device::release(uint64_t Address) { return Memory->release(Address); }

Expected<MutableArrayRef<uint8_t>> Device::view(uint64_t Address,
                                                uint64_t Size) {
  if (Size == 0)
    return MutableArrayRef<uint8_t>();
  sim::Region Extent = Memory->regionBefore(Address);
  if (!Extent.contains(Address, Size))
    return createStringError(formatv(
        "the {0} bytes at {1:x} are not all device memory", Size, Address));
  return MutableArrayRef<uint8_t>(Extent.at(Address), Size);
}

Expected<LaunchReport> Device::launch(const Module &Loaded, const Kernel &Entry,
                                      const LaunchConfig &Config,
                                      const RunOptions &Options) {
  const MyGPU::Processor &Machine = MyGPU::getProcessor(Processor);
  Expected<sim::Launch> Setup =
      sim::Launch::prepare(Machine, *Loaded.Code, Entry, Config);
  if (!Setup)
    return Setup.takeError();

  // The caller may have chosen another rounding, or to flush subnormals.
  std::fenv_t Callers;
  std::fegetenv(&Callers);
  std::fesetenv(FE_DFL_ENV);
  scope_exit Restore([&] { std::fesetenv(&Callers); });

  LaunchReport Report;
  sim::Executor Runner(*Setup, *Memory, Options);
  if (Options.Trace)
    if (Error E = sim::addTracer(Runner, *Options.Trace))
      return E;
  sim::Checker *Checks = nullptr;
  if (Options.CheckRaces || Options.OnFinding) {
    auto Owned = std::make_unique<sim::Checker>(Runner, Loaded, Config);
    Checks = Owned.get();
    Runner.addObserver(std::move(Owned));
  }
  Error Outcome =
      Options.Control ? sim::runStepped(Runner)
      : Options.Timed || Options.Profiled
          ? sim::runTimed(Runner, Options.Profiled).moveInto(Report.Timing)
      : Options.ShuffleSeed ? sim::runShuffled(Runner)
                            : sim::runFunctional(Runner, *Memory, Options);
  if (Checks)
    Outcome = Checks->finish(std::move(Outcome));
  if (Outcome)
    return Outcome;
  Report.WarpsPerSM = Setup->BlocksPerSM * Setup->WarpsPerBlock;
  Report.MaxWarpsPerSM = Machine.WarpsPerSM;
  Report.SharedBytes = Setup->SharedBytes;
  Report.WarpInstructions = Runner.numInstructions();
  return Report;
}
