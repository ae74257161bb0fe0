//===-- LoadedModule.cpp - Kernels and variables on a device --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoadedModule.h"
#include "Device/HeapFormat.h"
#include "Device/PrintFormat.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

LoadedModule::LoadedModule(GPU &Device, std::unique_ptr<ResidentCode> Loaded)
    : Device(Device), Code(std::move(Loaded)) {
  for (const Symbol &Sym : object().symbols())
    if (Sym.SectionIndex != CodeObject::CodeSection)
      Variables.try_emplace(Sym.Name, Variable{Code->addressOf(Sym), Sym.Size});
}

LoadedModule::~LoadedModule() { Device.printer().detach(*Code); }

Expected<ModuleRef> LoadedModule::load(GPU &Device, CodeObject Object) {
  auto Code = Device.hardware().load(std::move(Object));
  if (!Code)
    return Code.takeError();
  ModuleRef New(new LoadedModule(Device, std::move(*Code)));
  if (Error E = Device.printer().attach(*New->Code,
                                        New->findVariable(PrintBufferName),
                                        New->findVariable(print::LogName)))
    return E;
  return New;
}

std::optional<Variable> LoadedModule::findVariable(StringRef Name) const {
  auto Found = Variables.find(Name);
  return Found == Variables.end() ? std::nullopt : std::optional(Found->second);
}

unsigned LoadedModule::maxThreads(const Kernel &Entry) const {
  const MyGPU::Processor &Machine = Device.machine();
  const MyGPUDescriptor &Declared = Entry.Descriptor;
  unsigned Most = std::min<unsigned>(
      Machine.ThreadsPerBlock,
      Machine.getWarpsForRegisters(Declared.Registers) * Machine.WarpSize);
  return Declared.MaxThreads ? std::min<unsigned>(Most, Declared.MaxThreads)
                             : Most;
}

unsigned LoadedModule::residentBlocks(const Kernel &Entry, unsigned Threads,
                                      uint64_t MoreSharedBytes) const {
  if (Threads > maxThreads(Entry))
    return 0;
  return Device.machine().getResidentBlocks(
      Threads, Entry.Descriptor.Registers,
      SaturatingAdd<uint64_t>(Entry.Descriptor.SharedBytes, MoreSharedBytes));
}

uint64_t LoadedModule::sharedBytes(const Kernel &Entry,
                                   const LaunchConfig &Config) {
  uint64_t End = Entry.Descriptor.SharedBytes;
  auto Add = [&](uint64_t Size, uint64_t Alignment) {
    uint64_t Step = std::max<uint64_t>(Alignment, SharedAlignment);
    if (Size)
      End = SaturatingAdd(End, -End % Step, Size);
  };
  for (auto [Parameter, Given] : zip(Entry.Arguments, Config.Arguments))
    Add(Given.sharedSize().value_or(0), Parameter.Alignment);
  Add(Config.DynamicSharedBytes, 0);
  return End;
}

Error LoadedModule::check(const Kernel &Entry,
                          const LaunchConfig &Config) const {
  auto Refuse = [&](Failure::KindType Kind, const Twine &Why) {
    return fail(Kind, "cannot launch '" + Entry.Name + "': " + Why);
  };
  const MyGPU::Processor &Machine = Device.machine();
  const MyGPUDescriptor &Declared = Entry.Descriptor;
  const Dim3 &Block = Config.Block;
  uint64_t Threads =
      SaturatingMultiply<uint64_t>(uint64_t(Block[0]) * Block[1], Block[2]);

  if (is_contained(Config.Grid, 0) || Threads == 0)
    return Refuse(Failure::BadShape, "the grid or the block has a size of 0");
  if (Threads > Machine.ThreadsPerBlock)
    return Refuse(Failure::BadShape,
                  formatv("a block of {0} threads is over the limit of {1}",
                          Threads, Machine.ThreadsPerBlock));
  Dim3 Required = {Declared.BlockSizeX, Declared.BlockSizeY,
                   Declared.BlockSizeZ};
  for (auto [Axis, Size] : enumerate(Required))
    if (Size && Size != Block[Axis])
      return Refuse(Failure::BadShape,
                    formatv("it needs a block size of {0} along {1}, not {2}",
                            Size, "xyz"[Axis], Block[Axis]));
  if (Threads > maxThreads(Entry))
    return Refuse(Failure::OutOfResources,
                  formatv("its registers and launch bounds allow a block of "
                          "{0} threads, not {1}",
                          maxThreads(Entry), Threads));
  if (uint64_t Bytes = sharedBytes(Entry, Config);
      Bytes > Machine.SharedBytesPerSM)
    return Refuse(Failure::OutOfResources,
                  formatv("a block's {0} bytes of shared memory are over the "
                          "limit of {1}",
                          Bytes, Machine.SharedBytesPerSM));
  return Error::success();
}

unique_function<Error()> LoadedModule::prepareLaunch(const Kernel &Entry,
                                                     LaunchConfig Config,
                                                     bool Timed) const {
  // Left to the command, the heap would race with the host for its address, on
  // which the cycles depend.
  if (std::optional<Variable> HeapVariable = findVariable(heap::VariableName))
    if (Error E = Device.heap().attach(*HeapVariable))
      return [Why = Failure::from(std::move(E))] {
        return make_error<RuntimeError>(Why);
      };
  Config.DynamicSharedBytes = wholeWords(Config.DynamicSharedBytes);
  return
      [Self = shared_from_this(), &Entry, Config = std::move(Config), Timed] {
        return Self->Device.launch(*Self->Code, Entry, Config, Timed);
      };
}
