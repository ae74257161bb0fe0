//===-- CheckerRaces.cpp - The checker's part in finding races ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "RaceCheck.h"

using namespace llvm;
using namespace mygpu;
using namespace mygpu::sim;

/// Sets the locations of shared memory apart from global addresses.
constexpr uint64_t SharedLocations = uint64_t(1) << 62;

/// The compiler speculates only a load that it knows to be in bounds: one at a
/// fixed place in a variable. Shared memory and modules lie below 2^32.
static bool mayBeSpeculated(const MemoryAccess &Made, LaneMask Lanes) {
  uint64_t Address = Made.Addresses[firstLane(Lanes)];
  for (unsigned Lane : LanesOf(Lanes))
    if (Made.Addresses[Lane] != Address)
      return false;
  return isUInt<32>(Address);
}

/// Zero for a load whose value is taken to be used.
uint16_t Checker::chooseOrigin(const Access &A) {
  const Event &Load = A.What;
  const MemoryAccess &Made = X.lastStep().Access;
  if (!Load.isPlain() || Made.Private ||
      !(A.Traits->MayBeDropped || mayBeSpeculated(Made, X.active())))
    return 0;
  uint16_t Next = 1U << Origins.size() % Mark::NumOrigins;
  uint16_t Origin = Origins.try_emplace(Load.At, Next).first->second;
  if (Made.Global)
    GlobalOrigins |= Origin;
  return Origin;
}

static Advice advise(const Suspicion &Found, const BlockOrder &Order) {
  const auto &[Kind, New, Space, Address, Old, Cure, Signal] = Found;
  bool IsRemote = Old.Block != New.Block;
  if (IsRemote && !Old.isPlain() && !New.isPlain() &&
      is_contained({Old.Form, New.Form}, Strength::BlockAtomic))
    return Advice::WiderAtomic;
  switch (Order.findFlaw(Old, New.Warp)) {
  case BlockOrder::Flaw::NoAcquire:
    return Advice::ReadersFence;
  case BlockOrder::Flaw::NarrowRelease:
    return Advice::WiderFence;
  case BlockOrder::Flaw::NoRelease:
    break;
  }
  if (Signal.At && Signal.At != Old.At &&
      (IsRemote ? Signal.Block != New.Block : !Order.isSettled(Signal)))
    return Advice::Fences;
  if (IsRemote)
    return Advice::SyncGrid;
  return Old.Warp == New.Warp ? Advice::SyncWarp : Advice::SyncBlock;
}

/// A write has raced with an earlier load, whose value may yet be discarded.
void Checker::onLateWrite(const Suspicion &Found) {
  const Party &Load = Found.Other;
  for (std::unique_ptr<ShadowBlock> &Each : make_second_range(Blocks)) {
    if (!Each->IsRunning || Each->Order.block() != Load.Block)
      continue;
    Doubts &Values = Each->Warps[Load.Warp].Values;
    if (Values.unusedOrigins()[Load.Lane] & Load.Origin)
      return Values.doubtAllFrom(Load.Lane, Load.Origin,
                                 Findings.doubt(Mark::Raced, Found));
    return Findings.report(Found);
  }
  auto Unused = Discarded.find({Load.Block, Load.Warp});
  if (Unused == Discarded.end() || !(Unused->second[Load.Lane] & Load.Origin))
    Findings.report(Found);
}

void Checker::onRace(const Access &A, unsigned Lane, unsigned Offset,
                     unsigned Size, const Party &Earlier) {
  Suspicion Found = suspect(KernelFault::Race, A, Lane);
  Found.Other = Earlier;
  Found.Signal = A.Home.Signal;
  if (!Findings.hasReported(Found.Kind, Found.Who, Earlier))
    Found.Cure = advise(Found, A.Home.Order);
  else if (A.What.Kind != MemoryAccess::Load)
    return;

  if (A.What.Kind != MemoryAccess::Load)
    return Earlier.Origin ? onLateWrite(Found) : Findings.report(Found);
  Mark Doubt = Findings.doubt(Mark::Raced, Found);
  for (unsigned Byte = Offset; Byte < Offset + Size; Byte += WordBytes)
    A.Values.markResult(*A.What.At, Byte / WordBytes, Lane, Doubt);
}

void Checker::checkOrder(const Access &A, MemorySpace Space, LaneMask Lanes) {
  const Event &New = A.What;
  BlockOrder &Order = A.Home.Order;
  bool IsShared = Space == MemorySpace::Shared;
  Scope Reach =
      IsShared || New.Form == Strength::BlockAtomic ? InBlock : OnDevice;
  auto LocationOf = [&](unsigned Lane) {
    return X.lastStep().Access.Addresses[Lane] / WordBytes +
           (IsShared ? SharedLocations : 0);
  };
  unsigned LiveWords = A.Traits ? A.Traits->LiveWords : 0;
  bool Observes = !New.isPlain() && LiveWords;
  if (Observes)
    for (unsigned Lane : LanesOf(Lanes))
      Order.read(New.Warp, LocationOf(Lane), Reach);

  auto OnRace = [&](auto... Race) { onRace(A, Race...); };
  RaceCheck Check(X, A.Located, Order, IsShared ? A.Home.Past : Global, New,
                  Observes, A.Home.Signal, OnRace);
  unsigned NumWords = divideCeil(New.Size, WordBytes);
  if (New.Kind != MemoryAccess::Load ||
      LiveWords == maskTrailingOnes<unsigned>(NumWords))
    Check.run(Lanes, Space, 0, New.Size);
  else
    for (unsigned Word : LanesOf(LiveWords))
      Check.run(Lanes, Space, Word * WordBytes, WordBytes);

  if (New.isUpdate())
    for (unsigned Lane : LanesOf(Lanes))
      Order.write(New.Warp, Lanes, LocationOf(Lane), Reach);
}
