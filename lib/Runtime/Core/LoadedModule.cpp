//===-- LoadedModule.cpp - Kernels and variables on a device --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoadedModule.h"
#include "Device/HeapFormat.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "Print.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstdio>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::runtime;

LoadedModule::LoadedModule(GPU &Device, std::unique_ptr<ResidentCode> Code)
    : Device(Device), Code(std::move(Code)),
      PrintBuffer(findVariable(PrintBufferName)),
      HeapRegion(findVariable(heap::VariableName)) {}

Expected<ModuleRef> LoadedModule::load(GPU &Device, CodeObject Object) {
  auto Code = Device.hardware().load(std::move(Object));
  if (!Code)
    return Code.takeError();
  return ModuleRef(new LoadedModule(Device, std::move(*Code)));
}

std::optional<Variable> LoadedModule::findVariable(StringRef Name) const {
  for (const Symbol &Sym : object().symbols())
    if (Sym.Name == Name && Sym.SectionIndex != CodeObject::CodeSection)
      return Variable{Code->addressOf(Sym), Sym.Size};
  return std::nullopt;
}

unsigned LoadedModule::maxThreads(const Kernel &Entry) const {
  const MyGPU::Processor &Machine = Device.machine();
  const MyGPUDescriptor &Declared = Entry.Descriptor;
  unsigned Most = std::min<unsigned>(
      Machine.ThreadsPerBlock,
      Machine.getWarpsForRegisters(Declared.Registers) * MyGPU::WarpSize);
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

Expected<std::string> LoadedModule::drainPrintBuffer() const {
  if (!PrintBuffer || PrintBuffer->Size < PrintHeaderBytes)
    return "";
  Hardware &Memory = Device.hardware();
  std::vector<uint8_t> Bytes(PrintHeaderBytes);
  if (Error E = Memory.read(PrintBuffer->Address, Bytes))
    return E;
  Bytes.resize(std::min(usedPrintBytes(Bytes), PrintBuffer->Size));
  if (Error E = Memory.read(PrintBuffer->Address, Bytes))
    return E;

  PrintedText Printed = decodePrintBuffer(Bytes);
  // The application's own output goes through stdio, so this stays in order.
  if (!Printed.Output.empty()) {
    std::fwrite(Printed.Output.data(), 1, Printed.Output.size(), stdout);
    std::fflush(stdout);
  }
  if (Printed.Overflowed)
    warn(describePrintOverflow(PrintBuffer->Size));

  llvm::fill(Bytes, 0);
  if (Error E = Memory.write(PrintBuffer->Address, Bytes))
    return E;
  return Printed.Assertions;
}

Error LoadedModule::launch(const Kernel &Entry, const LaunchConfig &Config,
                           bool Timed) const {
  if (HeapRegion)
    if (Error E = Device.heap().attach(HeapRegion->Address))
      return E;
  LaunchConfig Padded = Config;
  Padded.DynamicSharedBytes = wholeWords(Config.DynamicSharedBytes);
  Expected<uint64_t> Cycles =
      Device.hardware().launch(*Code, Entry, Padded, Timed);
  Expected<std::string> Assertions = drainPrintBuffer();
  if (!Assertions)
    return joinErrors(Assertions.takeError(), Cycles.takeError());
  if (!Cycles && !Assertions->empty())
    return fail(Failure::Assertion, *Assertions + toString(Cycles.takeError()));
  if (!Cycles)
    return Cycles.takeError();
  Device.spend(*Cycles);
  return Error::success();
}
