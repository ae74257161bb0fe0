//===-- Simulate.cpp - The C API's simulator ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "mygpu/Simulator.h"
#include "mygpu/Target.h"
#include <mutex>
#include <set>
#include <unistd.h>

using namespace llvm;
using namespace mygpu;
using namespace mygpu::capi;

struct MyGPUOpaqueModule {
  MyGPUDeviceRef Owner;
  const mygpu::Module &Loaded;
};

struct MyGPUOpaqueDevice {
  std::unique_ptr<mygpu::Device> GPU;
  DenseMap<MyGPUModuleRef, std::unique_ptr<MyGPUOpaqueModule>> Modules{};
  std::set<uint64_t> Buffers;
  std::mutex Lock;
  std::atomic<pid_t> LastProcess = getpid();

  /// A fork during another thread's call leaves the child a device that is half
  /// changed, and a lock that nobody will release.
  bool isUsable() {
    if (LastProcess == getpid())
      return true;
    std::unique_lock Guard(Lock, std::try_to_lock);
    if (Guard)
      LastProcess = getpid();
    return LastProcess == getpid();
  }
};

#define MYGPU_LOCK(Device)                                                     \
  if (!(Device)->isUsable())                                                   \
    return fail(MyGPURefused,                                                  \
                "the process forked while the device was in use");             \
  std::lock_guard Guard((Device)->Lock)

static MyGPUStatus refuseIfFailed(Error E) {
  return E ? fail(MyGPURefused, std::move(E)) : MyGPUSuccess;
}

MyGPUStatus MyGPUCreateDevice(const char *Processor, MyGPUDeviceRef *Result) {
  MYGPU_REQUIRE(Result != nullptr);
  *Result = nullptr;
  auto GPU = Device::create(Processor ? Processor : DefaultProcessor);
  if (GPU)
    *Result = new MyGPUOpaqueDevice{std::move(*GPU)};
  return refuseIfFailed(GPU.takeError());
}

void MyGPUDisposeDevice(MyGPUDeviceRef Device) {
  if (Device && Device->isUsable())
    delete Device;
}

MyGPUStatus MyGPUAllocate(MyGPUDeviceRef Device, uint64_t Size,
                          uint64_t *Address) {
  MYGPU_REQUIRE(Device && Address);
  MYGPU_LOCK(Device);
  auto Allocated = Device->GPU->allocate(Size);
  if (Allocated)
    Device->Buffers.insert(*Address = *Allocated);
  return refuseIfFailed(Allocated.takeError());
}

MyGPUStatus MyGPUFree(MyGPUDeviceRef Device, uint64_t Address) {
  MYGPU_REQUIRE(Device != nullptr);
  MYGPU_LOCK(Device);
  // The simulator would release a module's section just as well.
  if (!Device->Buffers.erase(Address))
    return fail(MyGPURefused,
                "nothing is allocated at 0x" + Twine::utohexstr(Address));
  return refuseIfFailed(Device->GPU->release(Address));
}

MyGPUStatus MyGPUCopyToDevice(MyGPUDeviceRef Device, uint64_t To,
                              const void *From, size_t Size) {
  MYGPU_REQUIRE(Device && (From || !Size));
  MYGPU_LOCK(Device);
  auto Bytes = Device->GPU->view(To, Size);
  if (Bytes)
    std::copy_n(static_cast<const uint8_t *>(From), Size, Bytes->begin());
  return refuseIfFailed(Bytes.takeError());
}

MyGPUStatus MyGPUCopyFromDevice(MyGPUDeviceRef Device, void *To, uint64_t From,
                                size_t Size) {
  MYGPU_REQUIRE(Device && (To || !Size));
  MYGPU_LOCK(Device);
  auto Bytes = Device->GPU->view(From, Size);
  if (Bytes)
    copy(*Bytes, static_cast<uint8_t *>(To));
  return refuseIfFailed(Bytes.takeError());
}

MyGPUStatus MyGPULoadModule(MyGPUDeviceRef Device, MyGPUObjectRef Object,
                            MyGPUModuleRef *Result) {
  MYGPU_REQUIRE(Result != nullptr);
  *Result = nullptr;
  MYGPU_REQUIRE(Device && Object);
  MYGPU_LOCK(Device);
  auto Loaded = Device->GPU->load(Object->Object);
  if (Loaded) {
    *Result = new MyGPUOpaqueModule{Device, *Loaded};
    Device->Modules[*Result].reset(*Result);
  }
  return refuseIfFailed(Loaded.takeError());
}

void MyGPUUnloadModule(MyGPUModuleRef Module) {
  if (!Module || !Module->Owner->isUsable())
    return;
  MyGPUDeviceRef Device = Module->Owner;
  std::lock_guard Guard(Device->Lock);
  Device->GPU->unload(Module->Loaded);
  Device->Modules.erase(Module);
}

MyGPUStatus MyGPUFindVariable(MyGPUModuleRef Module, const char *Name,
                              uint64_t *Address, uint64_t *Size) {
  MYGPU_REQUIRE(Module && Name && Address);
  for (const Symbol &Found : Module->Loaded.object().symbols()) {
    if (Found.Name != Name || Found.SectionIndex == CodeObject::CodeSection)
      continue;
    *Address = Module->Loaded.addressOf(Found);
    if (Size)
      *Size = Found.Size;
    return MyGPUSuccess;
  }
  return fail(MyGPURefused, "the module has no variable '" + Twine(Name) + "'");
}

static LaunchConfig getConfig(const MyGPULaunchOptions &Given) {
  auto ToDim3 = [](const uint32_t *Size) {
    return Dim3{Size[0], std::max(Size[1], 1u), std::max(Size[2], 1u)};
  };
  LaunchConfig Config;
  Config.Grid = ToDim3(Given.Grid);
  Config.Block = ToDim3(Given.Block);
  for (unsigned Axis : {1, 2})
    if (Config.Grid[Axis] > 1 || Config.Block[Axis] > 1)
      Config.NumDimensions = Axis + 1;
  Config.DynamicSharedBytes = Given.DynamicSharedBytes;
  if (Given.StackBytes)
    Config.StackBytes = Given.StackBytes;
  return Config;
}

static MyGPULaunchReport translate(const LaunchReport &Done) {
  MyGPULaunchReport Report = {};
  Report.WarpsPerSM = Done.WarpsPerSM;
  Report.WarpInstructions = Done.WarpInstructions;
  if (Done.Timing) {
    Report.Cycles = Done.Timing->Cycles;
    Report.DRAMBytes = Done.Timing->DRAMBytes;
  }
  return Report;
}

MyGPUStatus MyGPULaunch(MyGPUModuleRef Module, const char *Kernel,
                        const MyGPUValue *Arguments, size_t NumArguments,
                        const MyGPULaunchOptions *Options,
                        MyGPULaunchReport *Report) {
  MYGPU_REQUIRE(Module && Kernel);
  MYGPU_REQUIRE(!Report || hasValidStructSize(Report));
  MyGPULaunchOptions Given;
  if (!readStruct(Options, Given))
    return failToRead("MyGPULaunchOptions");

  LaunchConfig Config = getConfig(Given);
  for (MyGPUValue Value; NumArguments; --NumArguments) {
    if (!readStruct(Arguments, Value) || Value.Reserved)
      return failToRead("MyGPUValue");
    const auto *Bytes = static_cast<const uint8_t *>(Value.Data);
    Config.Arguments.push_back(Bytes ? Argument::bytes({Bytes, Value.Size})
                                     : Argument::shared(Value.Size));
  }
  RunOptions How;
  How.Timed = Given.Timed;
  How.IsAlone = [](const PausedLaunch &) { return true; };
  if (Given.InstructionLimit)
    How.InstructionLimit = Given.InstructionLimit;

  auto Entry = Module->Loaded.object().findKernel(Kernel);
  if (!Entry)
    return fail(MyGPURefused, Entry.takeError());
  MYGPU_LOCK(Module->Owner);
  auto Done = Module->Owner->GPU->launch(Module->Loaded, *Entry, Config, How);
  if (!Done) {
    MyGPUStatus Status =
        Done.errorIsA<KernelFault>() ? MyGPUKernelFault : MyGPURefused;
    return fail(Status, Done.takeError());
  }
  if (Report)
    writeStruct(Report, translate(*Done));
  return MyGPUSuccess;
}
