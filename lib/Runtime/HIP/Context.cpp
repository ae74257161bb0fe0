//===-- Context.cpp - The state behind HIP's and CUDA's API ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Context.h"
#include "Module.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::hip;

thread_local hipError_t hip::LastError = hipSuccess;
thread_local bool hip::IsInHostFunction = false;

Context &Context::get() {
  static Context &Only = *new Context;
  return Only;
}

const Region *Context::findRegion(const void *Pointer) const {
  auto After = Regions.upper_bound(toAddress(Pointer));
  if (After == Regions.begin())
    return nullptr;
  const Region &Before = std::prev(After)->second;
  return Before.holds(toAddress(Pointer), 1) ? &Before : nullptr;
}

void Context::addRegion(AllocationRef Memory, hipMemoryType Type,
                        Region::OriginType Origin, unsigned Flags) {
  Regions[Memory->Address] = {Memory->Address, Memory->Size, Type,
                              Origin,          Flags,        Memory};
}

std::shared_ptr<const void> Context::removeRegion(const void *Start) {
  auto Dying = Regions.extract(toAddress(Start));
  Homes.erase(Start);
  if (Pool *From = lookup(Pools, Dying.mapped().FromPool))
    From->UsedBytes -= Dying.mapped().Size;
  return Dying.mapped().Owner;
}

hipStream_t Context::addStream(unsigned Flags, int Priority) {
  for (auto &[Handle, Old] : make_early_inc_range(Streams))
    if (Old.IsDestroyed && Old.Commands->isIdle())
      Streams.erase(hipStream_t(Handle));
  auto *Handle = makeHandle<hipStream_t>();
  Streams[Handle] = {std::make_unique<Queue>(*Device), Flags, Priority};
  return Handle;
}

Stream *Context::findStream(hipStream_t Handle) {
  if (Handle == hipStreamPerThread) {
    static thread_local hipStream_t Own = nullptr;
    if (!Streams.count(Own))
      Own = addStream(hipStreamDefault, 0);
    return &Streams[Own];
  }
  if (!Handle || Handle == hipStreamLegacy) {
    Stream &Legacy = Streams[hipStreamLegacy];
    if (!Legacy.Commands)
      Legacy.Commands = std::make_unique<Queue>(*Device);
    return &Legacy;
  }
  Stream *Found = lookup(Streams, Handle);
  return Found && !Found->IsDestroyed ? Found : nullptr;
}

/// The legacy stream and the blocking streams wait for each other.
SmallVector<EventRef, 2> Context::implicitWaits(Stream &Lane) {
  Stream *Legacy = findStream(hipStreamLegacy);
  if (Lane.Flags & hipStreamNonBlocking)
    return {};
  if (&Lane != Legacy)
    return Legacy->Commands->frontier();
  SmallVector<EventRef, 2> Events;
  for (Stream &Other : make_second_range(Streams))
    if (&Other != Legacy && !(Other.Flags & hipStreamNonBlocking))
      append_range(Events, Other.Commands->frontier());
  return Events;
}

SmallVector<EventRef, 2> Context::frontier(Stream &Lane) {
  SmallVector<EventRef, 2> Events = Lane.Commands->frontier();
  if (&Lane == findStream(hipStreamLegacy))
    append_range(Events, implicitWaits(Lane));
  return Events;
}

static hipError_t getCode(const Failure &Cause) {
  switch (Cause.Kind) {
  case Failure::Assertion:
    return hipErrorAssert;
  case Failure::IllegalAccess:
    return hipErrorIllegalAddress;
  case Failure::MisalignedAccess:
    return hipErrorMisalignedAddress;
  default:
    return hipErrorLaunchFailure;
  }
}

EventRef Context::enqueue(Stream &Lane, unique_function<Error()> Work,
                          EventRef After) {
  Command New;
  New.After = implicitWaits(Lane);
  if (After)
    New.After.push_back(std::move(After));
  if (Work)
    New.Work = [this, Work = std::move(Work)]() mutable {
      if (Fault)
        return Error::success();
      if (Error E = Work()) {
        Failure Cause = Failure::from(std::move(E));
        warn(StringRef(Cause.Message).rtrim());
        Fault = getCode(Cause);
      }
      return Error::success();
    };
  return Lane.Commands->enqueue(std::move(New));
}

hipError_t Context::wait(ArrayRef<EventRef> Events) {
  SmallVector<EventRef, 2> Kept(Events);
  Mutex.unlock();
  for (const EventRef &Awaited : Kept)
    Awaited->wait();
  Mutex.lock();
  return StickyError = Fault;
}

hipError_t Context::waitForAll() {
  SmallVector<EventRef, 2> Events;
  for (Stream &Lane : make_second_range(Streams))
    append_range(Events, Lane.Commands->frontier());
  return wait(Events);
}

static hipError_t openDevice(Context &Ctx) {
  if (!Ctx.Device) {
    Expected<GPU &> Opened = GPU::get();
    if (!Opened) {
      std::string Why = toString(Opened.takeError());
      static std::once_flag Once;
      std::call_once(Once, [&] { warn(Why); });
      return hipErrorNoDevice;
    }
    Ctx.Device = &*Opened;
  }
  return mapManagedVariables(Ctx);
}

hipError_t hip::callDespiteFault(Body Run) {
  // It would wait for the stream that waits for it.
  if (IsInHostFunction)
    return LastError = hipErrorNotPermitted;
  Context &Ctx = Context::get();
  std::scoped_lock Lock(Ctx.Mutex);
  hipError_t Result = openDevice(Ctx);
  if (!Result)
    Result = Run(Ctx);
  if (Result && Result != hipErrorNotReady)
    LastError = Result;
  return Result;
}

hipError_t hip::call(Body Run) {
  return callDespiteFault([&](Context &Ctx) {
    return Ctx.StickyError ? Ctx.StickyError : Run(Ctx);
  });
}

hipError_t hip::callOn(hipStream_t Handle,
                       function_ref<hipError_t(Context &, Stream &)> Run) {
  return call([&](Context &Ctx) {
    Stream *Lane = Ctx.findStream(Handle);
    return Lane ? Run(Ctx, *Lane) : hipErrorInvalidHandle;
  });
}
