//===-- ExecutorMemory.cpp - From addresses to the host's bytes ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Executor.h"
#include "MCTargetDesc/MyGPUBaseInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mygpu::sim;

/// Gives \p Lanes the sum of \p Common and a register or a pair.
MYGPU_INLINE static void addToEach(uint64_t *__restrict Sums,
                                   const uint32_t *Low, const uint32_t *High,
                                   uint64_t Common, uint64_t Mask,
                                   LaneMask Lanes) {
  for (Slice Part : SlicesOf(Lanes))
    for (size_t I = 0, Lane = Part.First; I != SliceLanes; ++I, ++Lane)
      Sums[Lane] = ((uint64_t(High[Lane]) << 32 | Low[Lane]) + Common) & Mask;
}

/// Points \p Lanes into \p Within, and returns those for which that is wrong,
/// because their \p Size bytes are misaligned or not all inside.
MYGPU_INLINE static LaneMask pointInto(uint8_t **__restrict Located,
                                       const uint64_t *Addresses, Region Within,
                                       unsigned Size, LaneMask Lanes) {
  if (Within.Size < Size)
    return Lanes;
  LaneMask Wrong = 0;
  for (Slice Part : SlicesOf(Lanes)) {
    uint64_t WrongHere = 0;
    for (size_t I = 0, Lane = Part.First; I != SliceLanes; ++I, ++Lane) {
      uint64_t Offset = Addresses[Lane] - Within.Address;
      bool IsWrong =
          (Offset > Within.Size - Size) | ((Addresses[Lane] & (Size - 1)) != 0);
      Located[Lane] = Within.Bytes + (IsWrong ? 0 : Offset);
      WrongHere |= uint64_t(IsWrong) << I;
    }
    Wrong |= Part.inWarp(WrongHere);
  }
  return Wrong & Lanes;
}

void Executor::computeAddresses(Space In) {
  static constexpr LaneWords Zeros = {};
  const Operand &Base = instruction().Sources[0];
  const Operand &Uniform = instruction().Sources[1];
  const Operand &Offset = instruction().Sources[2];
  bool IsWide = In == Space::Generic || In == Space::Global;
  auto RowOf = [&](unsigned Word) -> const uint32_t * {
    return Base.Kind == Operand::PerThread ? Current->Rows[Base.Index + Word]
                                           : Zeros.data();
  };

  uint64_t Common = Offset.Value + readScalar(Uniform, 0);
  if (IsWide)
    Common += uint64_t(readScalar(Uniform, 1)) << 32;
  Vectorized<addToEach>::get()(Last.Access.Addresses.data(), RowOf(0),
                               IsWide ? RowOf(1) : Zeros.data(), Common,
                               IsWide ? UINT64_MAX : UINT32_MAX, active());
}

void Executor::sortIntoSpaces(Space In) {
  MemoryAccess &Access = Last.Access;
  Access.Global = In == Space::Global ? active() : 0;
  Access.Shared = In == Space::Shared ? active() : 0;
  Access.Private = In == Space::Private ? active() : 0;
  Access.Constant = In == Space::Constant ? active() : 0;
  if (In != Space::Generic)
    return;

  for (unsigned Lane : LanesOf(active())) {
    uint64_t &Address = Access.Addresses[Lane];
    uint32_t Window = Hi_32(Address);
    if (Window != MyGPU::SharedWindow && Window != MyGPU::PrivateWindow) {
      Access.Global |= laneBit(Lane);
      continue;
    }
    (Window == MyGPU::SharedWindow ? Access.Shared : Access.Private) |=
        laneBit(Lane);
    Address = Lo_32(Address);
  }
}

/// The region that the address of \p Lane should lie in. A stack's has no
/// bytes, because those are in pages.
Region Executor::regionOf(unsigned Lane) {
  const MemoryAccess &Access = Last.Access;
  if (hasLane(Access.Global, Lane)) {
    Region Found = Memory.regionBefore(Access.Addresses[Lane]);
    NeedsTranslation |= Found.ToPhysical != 0;
    return Found;
  }
  if (hasLane(Access.Shared, Lane))
    return {0, Setup.SharedBytes,
            reinterpret_cast<uint8_t *>(Current->Parent->SharedWords.data())};
  if (hasLane(Access.Private, Lane))
    return {0, Setup.StackBytes, nullptr};
  return {0, Setup.ConstantBank.size(),
          const_cast<uint8_t *>(Setup.ConstantBank.data())};
}

const Executor::Locations *Executor::locate(Space In,
                                            MemoryAccess::KindType Kind,
                                            unsigned Size, Strength Form) {
  MemoryAccess &Access = Last.Access;
  Access.Kind = Kind;
  Access.Size = Size;
  Access.Form = Form;
  computeAddresses(In);
  sortIntoSpaces(In);
  // These are how blocks talk to each other.
  bool IsMessage = Access.Global && !Access.isPlain();
  if (IsMessage && !catchUp())
    return nullptr;
  Memory.forgetReleased();
  NeedsTranslation = false;

  // Nearly always, all the lanes lie in the first one's region.
  LaneMask Rest = active();
  Region Within = regionOf(firstLane(Rest));
  if (Access.Global == Rest || Access.Shared == Rest || Access.Constant == Rest)
    Rest = Vectorized<pointInto>::get()(Located.data(), Access.Addresses.data(),
                                        Within, Size, Rest);

  for (unsigned Lane : LanesOf(Rest)) {
    uint64_t Address = Access.Addresses[Lane];
    if (Access.Private != active())
      Within = regionOf(Lane);
    if ((Address & (Size - 1)) != 0 || !Within.contains(Address, Size)) {
      faultOnAccess(Lane, Within);
      return nullptr;
    }
    Located[Lane] = hasLane(Access.Private, Lane)
                        ? Current->Stacks.at(Lane, Address)
                        : Within.at(Address);
  }
  if (IsMessage && Kind != MemoryAccess::Store && Options.OnWait &&
      Polls.isIdleAfter(Located[firstLane(Access.Global)], Size))
    Options.OnWait();
  if (LLVM_UNLIKELY(Redirect))
    Redirect(Located);
  else if (LLVM_UNLIKELY(isObserved()))
    for (const std::unique_ptr<Observer> &Each : Observers)
      Each->willAccess(*this, Located);
  return &Located;
}

const MemoryAccess &Executor::physicalAccess() {
  if (!NeedsTranslation)
    return Last.Access;
  Translated = Last.Access;
  for (unsigned Lane : LanesOf(Translated.Global))
    Translated.Addresses[Lane] += regionOf(Lane).ToPhysical;
  return Translated;
}

void Executor::faultOnAccess(unsigned Lane, const Region &Nearest) {
  if (Fault)
    return;
  const MemoryAccess &Access = Last.Access;
  uint64_t Address = Access.Addresses[Lane];
  if (Address == NoGridBarrier && Access.Kind == MemoryAccess::Atomic &&
      !Setup.IsCooperative)
    return fault(Lane,
                 "the grid synchronizes, but the launch is not cooperative");
  bool IsMisaligned = Address % Access.Size;
  auto Report = [&](const Twine &IfAligned) {
    StringRef Action = MemoryAccess::nameOf(Access.Kind);
    fault(Lane,
          formatv("the {0}-byte {1} at {2} address {3:x} is {4}", Access.Size,
                  Action, nameOf(Access.spaceOf(Lane)), Address,
                  IsMisaligned ? "misaligned" : IfAligned.str()));
    Fault->Kind =
        IsMisaligned ? KernelFault::Misaligned : KernelFault::BadAddress;
    if (hasLane(Access.Global, Lane))
      Fault->Address = Address;
  };

  std::string Size = std::to_string(Nearest.Size);
  if (hasLane(Access.Shared, Lane))
    Report("beyond the block's " + Size + " bytes");
  else if (hasLane(Access.Private, Lane))
    Report("beyond the thread's " + Size + " bytes: stack overflow");
  else if (hasLane(Access.Constant, Lane))
    Report("beyond the bank's " + Size + " bytes");
  else if (!Nearest.Bytes)
    Report("unmapped");
  else
    Report(formatv("unmapped; the memory before it is {0} bytes at {1:x}",
                   Nearest.Size, Nearest.Address));
}
