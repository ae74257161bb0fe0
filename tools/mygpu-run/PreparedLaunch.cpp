//===-- PreparedLaunch.cpp - A kernel that is ready to run ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PreparedLaunch.h"
#include "Core/Attach.h"
#include "Device/PrintFormat.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace mygpu;

namespace {

class SimulatorMemory final : public runtime::DeviceMemory {
public:
  explicit SimulatorMemory(Device &GPU) : GPU(GPU) {}

  Error map(MutableArrayRef<uint8_t> Bytes) override {
    return GPU.map(Bytes).takeError();
  }

  Error write(uint64_t Address, ArrayRef<uint8_t> Bytes) override {
    auto Target = GPU.view(Address, Bytes.size());
    if (!Target)
      return Target.takeError();
    copy(Bytes, Target->begin());
    return Error::success();
  }

private:
  Device &GPU;
};

} // namespace

Error PreparedLaunch::load(CodeObject Object, const LaunchRequest &Request) {
  if (Request.Capture) {
    if (Error E = restoreMemory(*Request.Capture))
      return E;
    return loadOverCapture(std::move(Object), Request.Capture->manifest());
  }
  Expected<const Module &> Placed = GPU->load(std::move(Object));
  if (!Placed)
    return Placed.takeError();
  Loaded = &*Placed;
  return Error::success();
}

Expected<PreparedLaunch> PreparedLaunch::create(CodeObject Object,
                                                const LaunchRequest &Request) {
  PreparedLaunch Launch;
  Launch.GPU = cantFail(Device::create(Object.processor()));
  if (Error E = Launch.load(std::move(Object), Request))
    return createFileError(Request.Path, std::move(E));
  Expected<const Kernel &> Entry =
      Launch.object().findKernel(Request.KernelName);
  if (!Entry)
    return createFileError(Request.Path, Entry.takeError());
  Launch.Entry = &*Entry;

  if (Error E = Request.Capture
                    ? Launch.bindCapturedArguments(Request)
                    : bindArguments(Request.Arguments, *Entry, *Launch.GPU)
                          .moveInto(Launch.Arguments))
    return E;
  Launch.Config = Request.Config;
  Launch.Config.Arguments = Launch.Arguments.Values;
  if (Request.IsCooperative)
    if (Error E = Launch.GPU->allocate(sizeof(uint32_t))
                      .moveInto(Launch.Config.GridBarrier))
      return E;
  if (Error E = Launch.provideHeap())
    return E;
  if (Error E = Launch.providePrintLog())
    return E;
  return Launch;
}

const Symbol *PreparedLaunch::findSymbol(StringRef Name) const {
  ArrayRef<Symbol> All = object().symbols();
  const Symbol *Sym = find_if(All, [&](auto &S) { return S.Name == Name; });
  return Sym == All.end() ? nullptr : Sym;
}

ArrayRef<uint8_t> PreparedLaunch::read(const Symbol &Sym) {
  if (!Sym.Size)
    return {};
  return cantFail(GPU->view(Loaded->addressOf(Sym), Sym.Size));
}

Error PreparedLaunch::provideHeap() {
  const Symbol *Sym = findSymbol(heap::VariableName);
  // A replay goes on with the program's heap.
  if (!Sym || (!Stores.empty() &&
               any_of(read(*Sym), [](uint8_t Byte) { return Byte; })))
    return Error::success();
  SimulatorMemory Memory(*GPU);
  Expected<heap::Region> Heap =
      runtime::createHeap(Memory, heap::DefaultBytes,
                          [&](uint64_t Size) { return GPU->allocate(Size); });
  if (!Heap)
    return Heap.takeError();
  return runtime::attachHeap(Memory, Loaded->addressOf(*Sym), *Heap);
}

Error PreparedLaunch::providePrintLog() {
  const Symbol *Sym = findSymbol(print::LogName);
  if (!Sym)
    return Error::success();
  SimulatorMemory Memory(*GPU);
  if (Log)
    return Memory.write(
        Loaded->addressOf(*Sym),
        {reinterpret_cast<uint8_t *>(SavedLog.data()), sizeof(SavedLog)});
  if (Error E = runtime::createPrintLog(Memory).moveInto(Log))
    return E;
  return runtime::attachPrintLog(Memory, Loaded->addressOf(*Sym), *Log);
}

runtime::PrintedText PreparedLaunch::readPrinted() {
  const Symbol *Buffer = findSymbol(runtime::PrintBufferName);
  if (!Buffer)
    return {};
  return findSymbol(print::LogName) ? Log->read()
                                    : runtime::decodePrintBuffer(read(*Buffer));
}

void PreparedLaunch::showPrinted(raw_ostream &OS) {
  runtime::PrintedText Printed = readPrinted();
  OS << StringRef(Printed.Output).substr(OutputShown);
  OS.flush();
  errs() << StringRef(Printed.Assertions).substr(AssertionsShown);
  if (!findSymbol(print::LogName)) {
    OutputShown = Printed.Output.size();
    AssertionsShown = Printed.Assertions.size();
  }
  if (Printed.Overflowed)
    WithColor::warning(errs(), "mygpu-run")
        << runtime::describePrintOverflow(getPrintCapacity()) << '\n';
}

uint64_t PreparedLaunch::getPrintCapacity() const {
  if (findSymbol(print::LogName))
    return Log->bytes().size();
  const Symbol *Buffer = findSymbol(runtime::PrintBufferName);
  return Buffer ? Buffer->Size : 0;
}
