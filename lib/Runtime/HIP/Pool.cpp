//===-- Pool.cpp - Memory pools -------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A pool counts its allocations, and keeps no memory that was freed. So a
/// dangling pointer faults, as it does after hipFree.
///
//===----------------------------------------------------------------------===//

#include "Context.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::hip;

static hipMemPool_t getDefaultPool(Context &Ctx) {
  auto *Handle = reinterpret_cast<hipMemPool_t>(&Ctx.Pools);
  Ctx.Pools.try_emplace(Handle);
  return Handle;
}

static hipMemPool_t getCurrentPool(Context &Ctx) {
  return Ctx.CurrentPool ? Ctx.CurrentPool : getDefaultPool(Ctx);
}

static hipError_t callOnPool(hipMemPool_t Handle,
                             function_ref<hipError_t(Context &, Pool &)> Run) {
  return call([&](Context &Ctx) {
    getDefaultPool(Ctx);
    Pool *Found = lookup(Ctx.Pools, Handle);
    return Found ? Run(Ctx, *Found) : hipErrorInvalidValue;
  });
}

static hipError_t allocateFrom(Context &Ctx, hipMemPool_t Handle, void **Result,
                               size_t Size) {
  // A stream may use again what it has freed, though the device is not there
  // yet.
  if (Size > Ctx.Device->freeBytes())
    if (hipError_t E = Ctx.wait(Ctx.Frees.events()))
      return E;
  Pool &From = Ctx.Pools[Handle];
  if (Size > From.MaxBytes - From.UsedBytes)
    return give(Result, nullptr) ? hipErrorInvalidValue : hipErrorOutOfMemory;
  if (hipError_t E = allocate(Ctx, Result, Size, hipMemoryTypeDevice);
      E || !Size)
    return E;
  // It belongs to no context.
  Ctx.disown(*Result);
  Region &Made = Ctx.Regions[toAddress(*Result)];
  Made.FromPool = Handle;
  From.UsedBytes += Made.Size;
  From.MostUsed = std::max(From.MostUsed, From.UsedBytes);
  From.MostReserved = std::max(From.MostReserved, From.UsedBytes);
  return hipSuccess;
}

static int *findSwitch(Pool &Of, hipMemPoolAttr Attribute) {
  unsigned Index = Attribute - hipMemPoolReuseFollowEventDependencies;
  return Index < std::size(Of.MayReuse) ? &Of.MayReuse[Index] : nullptr;
}

static uint64_t *findAmount(Pool &Of, hipMemPoolAttr Attribute) {
  switch (Attribute) {
  case hipMemPoolAttrReleaseThreshold:
    return &Of.ReleaseThreshold;
  case hipMemPoolAttrReservedMemCurrent:
  case hipMemPoolAttrUsedMemCurrent:
    return &Of.UsedBytes;
  case hipMemPoolAttrReservedMemHigh:
    return &Of.MostReserved;
  case hipMemPoolAttrUsedMemHigh:
    return &Of.MostUsed;
  default:
    return nullptr;
  }
}

extern "C" {

hipError_t hipMemPoolCreate(hipMemPool_t *Handle,
                            const hipMemPoolProps *Wanted) {
  return call([&](Context &Ctx) {
    if (!Handle || !Wanted || Wanted->allocType != hipMemAllocationTypePinned)
      return hipErrorInvalidValue;
    if (Wanted->location.type == hipMemLocationTypeHost)
      return hipErrorNotSupported;
    if (Wanted->location.type != hipMemLocationTypeDevice ||
        Wanted->location.id)
      return hipErrorInvalidValue;
    *Handle = Ctx.makeHandle<hipMemPool_t>();
    Ctx.Pools[*Handle].MaxBytes =
        Wanted->maxSize ? Wanted->maxSize : UINT64_MAX;
    return hipSuccess;
  });
}

/// Its allocations last until they are freed.
hipError_t hipMemPoolDestroy(hipMemPool_t Handle) {
  return callOnPool(Handle, [&](Context &Ctx, Pool &) {
    if (Handle == getDefaultPool(Ctx))
      return hipErrorInvalidValue;
    if (Handle == Ctx.CurrentPool)
      Ctx.CurrentPool = nullptr;
    Ctx.Pools.erase(Handle);
    return hipSuccess;
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t Handle, size_t) {
  return callOnPool(Handle, [](Context &, Pool &) { return hipSuccess; });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *Handle, int Device) {
  return call([&](Context &Ctx) {
    return Device ? hipErrorInvalidDevice : give(Handle, getDefaultPool(Ctx));
  });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t *Handle, int Device) {
  return call([&](Context &Ctx) {
    return Device ? hipErrorInvalidDevice : give(Handle, getCurrentPool(Ctx));
  });
}

hipError_t hipDeviceSetMemPool(int Device, hipMemPool_t Handle) {
  return callOnPool(Handle, [&](Context &Ctx, Pool &) {
    return Device ? hipErrorInvalidDevice : give(&Ctx.CurrentPool, Handle);
  });
}

hipError_t hipMallocAsync(void **Result, size_t Size, hipStream_t Where) {
  return callOn(Where, [&](Context &Ctx, Stream &) {
    return allocateFrom(Ctx, getCurrentPool(Ctx), Result, Size);
  });
}

hipError_t hipMallocFromPoolAsync(void **Result, size_t Size,
                                  hipMemPool_t Handle, hipStream_t Where) {
  return callOnPool(Handle, [&](Context &Ctx, Pool &) {
    return Ctx.findStream(Where) ? allocateFrom(Ctx, Handle, Result, Size)
                                 : hipErrorInvalidHandle;
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t Handle, hipMemPoolAttr Attribute,
                                  void *Value) {
  return callOnPool(Handle, [&](Context &, Pool &Of) {
    if (int *Switch = findSwitch(Of, Attribute))
      return give(static_cast<int *>(Value), *Switch);
    uint64_t *Amount = findAmount(Of, Attribute);
    return Amount ? give(static_cast<uint64_t *>(Value), *Amount)
                  : hipErrorInvalidValue;
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t Handle, hipMemPoolAttr Attribute,
                                  void *Value) {
  return callOnPool(Handle, [&](Context &, Pool &Of) {
    if (int *Switch = findSwitch(Of, Attribute); Switch && Value)
      return give(Switch, *static_cast<int *>(Value));
    uint64_t *Amount = findAmount(Of, Attribute);
    if (!Value || !Amount || Amount == &Of.UsedBytes)
      return hipErrorInvalidValue;
    uint64_t Wanted = *static_cast<uint64_t *>(Value);
    if (Amount == &Of.ReleaseThreshold)
      return give(Amount, Wanted);
    // Zero resets a watermark.
    return Wanted ? hipErrorInvalidValue : give(Amount, Of.UsedBytes);
  });
}

} // extern "C"

MYGPU_FOR_CUDA(MemPoolCreate)
MYGPU_FOR_CUDA(MemPoolDestroy)
MYGPU_FOR_CUDA(MemPoolTrimTo)
MYGPU_FOR_CUDA(DeviceGetDefaultMemPool)
MYGPU_FOR_CUDA(DeviceGetMemPool)
MYGPU_FOR_CUDA(DeviceSetMemPool)
MYGPU_FOR_CUDA(MallocAsync)
MYGPU_FOR_CUDA(MallocFromPoolAsync)
MYGPU_FOR_CUDA(MemPoolGetAttribute)
MYGPU_FOR_CUDA(MemPoolSetAttribute)

MYGPU_FOR_DRIVER(MemPoolCreate)
MYGPU_FOR_DRIVER(MemPoolDestroy)
MYGPU_FOR_DRIVER(MemPoolTrimTo)
MYGPU_FOR_DRIVER(MemPoolGetAttribute)
MYGPU_FOR_DRIVER(MemPoolSetAttribute)
MYGPU_FOR_DRIVER(DeviceGetDefaultMemPool)
MYGPU_ALIAS(cuMemAllocAsync, hipMallocAsync)
MYGPU_ALIAS(cuMemAllocFromPoolAsync, hipMallocFromPoolAsync)
