//===-- Ordering.cpp - What happens before what ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Ordering.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mygpu::sim;

// Chosen. Past any of these limits, more events count as ordered.
constexpr size_t MaxChannelsKnown = 32;
constexpr size_t MaxReleases = 1 << 18;
constexpr size_t MaxReleasesSearched = 1 << 12;

/// Neighbouring locations get their channels together, for the host's caches.
constexpr unsigned GroupSize = 16;
constexpr uint64_t AnyBlock = uint64_t(1) << 63;

bool Knowledge::has(Channel Through, Time Released) const {
  return Released <= Floor || any_of(Latest, [&](const auto &Entry) {
           return Entry.first == Through && Released <= Entry.second;
         });
}

void Knowledge::add(Channel Through, Time UpTo) {
  if (UpTo <= Floor)
    return;
  for (auto &[Known, Until] : Latest) {
    if (Known == Through) {
      Until = std::max(Until, UpTo);
      return;
    }
  }
  Latest.emplace_back(Through, UpTo);
  if (Latest.size() <= MaxChannelsKnown)
    return;
  auto *Oldest = min_element(Latest, less_second());
  Floor = std::max(Floor, Oldest->second);
  Latest.erase(Oldest);
}

void Knowledge::operator|=(const Knowledge &Other) {
  for (auto [Through, UpTo] : Other.Latest)
    add(Through, UpTo);
  Floor = std::max(Floor, Other.Floor);
}

/// In a block of very many warps, some share one.
static uint64_t bitOf(unsigned Warp) { return rotl(uint64_t(1), Warp); }

bool Frontier::covers(const Party &Old) const {
  return Old.When < All || (Old.When < Some && SomeWarps & bitOf(Old.Warp)) ||
         (Old.Warp == OwnWarp && Old.When < Own &&
          (hasLane(OwnLanes, Old.Lane) || Old.When < OwnSync));
}

void LaunchOrder::forget() {
  Forgotten = ++Clock;
  NumReleases = 0;
  Releases.clear();
  Channels.clear();
  Contents.clear();
}

void BlockOrder::start(uint64_t Number) {
  Block = Number;
  Barrier = ++Launch.Clock;
  Common = {};
  Lifted = {};
  for (WarpOrder &Each : Warps) {
    Each = {};
    Each.Epoch = Barrier;
  }
}

void BlockOrder::passBarrier() {
  Time Previous = std::exchange(Barrier, ++Launch.Clock);
  for (auto [Index, Each] : enumerate(Warps)) {
    Each.Epoch = Barrier;
    if (!Each.Fenced[InBlock] && !Launch.NumReleases)
      continue;
    Each.Snapshot = nullptr;
    Common.Acquired |= std::exchange(Each.Acquired, {});
    for (Scope Reach : {InBlock, OnDevice}) {
      Common.Seen[Reach] |= std::exchange(Each.Seen[Reach], {});
      if (Each.Fenced[Reach] < Previous)
        continue;
      Frontier &Ready = Lifted[Reach];
      if (Ready.All != Previous)
        Ready = {Previous};
      Ready.Some = std::max(Ready.Some, Each.Fenced[Reach]);
      Ready.SomeWarps |= bitOf(Index);
    }
  }
}

void BlockOrder::synchronize(unsigned Warp, LaneMask Lanes, LaneMask Live) {
  WarpOrder &Self = Warps[Warp];
  Self.Epoch = Self.AnySync = ++Launch.Clock;
  if (Lanes == Live) {
    Self.WholeSync = Self.Epoch;
    return;
  }
  Self.Met.resize(MaxLanes);
  auto Joined = std::make_shared<PerLane<Time>>();
  const PerLane<Time> *Last = nullptr;
  for (unsigned Lane : LanesOf(Lanes))
    if (const auto *Row = Self.Met[Lane].get();
        Row && std::exchange(Last, Row) != Row)
      for (auto [Ours, Theirs] : zip_equal(*Joined, *Row))
        Ours = std::max(Ours, Theirs);
  for (unsigned Lane : LanesOf(Lanes | ~Live))
    (*Joined)[Lane] = Self.Epoch;
  for (unsigned Lane : LanesOf(Lanes))
    Self.Met[Lane] = Joined;
}

void BlockOrder::fence(unsigned Warp, Scope Reach) {
  WarpOrder &Self = Warps[Warp];
  Self.Epoch = ++Launch.Clock;
  Self.Snapshot = nullptr;
  for (unsigned Each = InBlock; Each <= Reach; ++Each) {
    Self.Fenced[Each] = Self.Epoch;
    Self.Acquired |= std::exchange(Self.Seen[Each], {});
    Self.Acquired |= Common.Seen[Each];
  }
}

std::pair<uint64_t, uint64_t> BlockOrder::keyOf(uint64_t Location,
                                                Scope Reach) const {
  return {Location / GroupSize, Reach == InBlock ? Block : AnyBlock};
}

void BlockOrder::release(unsigned Warp, LaneMask Lanes, uint64_t Location,
                         Scope Reach) {
  WarpOrder &Self = Warps[Warp];
  Frontier Covered = Lifted[Reach];
  if (Self.Fenced[Reach] > Barrier)
    Covered = {Barrier, 0, 0, Self.Fenced[Reach], Self.AnySync, Lanes, Warp};
  if (!Covered.All)
    return;
  if (Launch.NumReleases == MaxReleases ||
      Launch.Contents.size() >= 4 * MaxReleases)
    Launch.forget();

  auto [Entry, IsNew] = Launch.Channels.try_emplace(keyOf(Location, Reach),
                                                    Launch.Contents.size());
  if (IsNew)
    Launch.Contents.resize(Entry->second + GroupSize);
  Channel Through = Entry->second + Location % GroupSize;
  auto &[Latest, Carried] = Launch.Contents[Through];
  Latest = ++Launch.Clock;
  Launch.Releases[Block].push_back({Latest, Through, Reach, Covered});
  ++Launch.NumReleases;

  if (Common.Acquired.empty() && Self.Acquired.empty())
    return;
  if (!Self.Snapshot) {
    Knowledge Both = Common.Acquired;
    Both |= Self.Acquired;
    Self.Snapshot = std::make_shared<Knowledge>(std::move(Both));
  }
  if (!Carried) {
    Carried = Self.Snapshot;
  } else if (Carried != Self.Snapshot) {
    Knowledge Both = *Carried;
    Both |= *Self.Snapshot;
    Carried = std::make_shared<Knowledge>(std::move(Both));
  }
}

void BlockOrder::write(unsigned Warp, LaneMask Lanes, uint64_t Location,
                       Scope Reach) {
  WarpOrder &Self = Warps[Warp];
  if (!Self.Fenced[InBlock] && !Lifted[InBlock].All)
    return;
  std::tuple Now(Self.Epoch, Lanes, Location, Reach);
  if (std::exchange(Self.LastWrite, Now) == Now)
    return;
  release(Warp, Lanes, Location, InBlock);
  if (Reach == OnDevice)
    release(Warp, Lanes, Location, OnDevice);
}

void BlockOrder::read(unsigned Warp, uint64_t Location, Scope Reach) {
  for (unsigned Each = InBlock; Launch.NumReleases && Each <= Reach; ++Each) {
    auto Found = Launch.Channels.find(keyOf(Location, Scope(Each)));
    if (Found == Launch.Channels.end())
      continue;
    Channel Through = Found->second + Location % GroupSize;
    const auto &[Latest, Carried] = Launch.Contents[Through];
    Knowledge &Seen = Warps[Warp].Seen[Each];
    // Every warp has the time 0 of a location with no release.
    if (Seen.has(Through, Latest))
      continue;
    if (Carried)
      Seen |= *Carried;
    Seen.add(Through, Latest);
  }
}

/// Whether a release covers \p Old and passes \p Test, as far as can be told.
bool BlockOrder::anyRelease(
    const Party &Old,
    function_ref<bool(const LaunchOrder::Release &)> Test) const {
  auto Found = Launch.Releases.find(Old.Block);
  if (Found == Launch.Releases.end())
    return false;
  ArrayRef<LaunchOrder::Release> Later(
      partition_point(Found->second,
                      [&](const auto &Each) { return Each.When < Old.When; }),
      Found->second.end());
  return Later.size() > MaxReleasesSearched ||
         any_of(Later, [&](const auto &Each) {
           return Each.Covered.covers(Old) && Test(Each);
         });
}

bool BlockOrder::hasAcquired(const Party &Old, const WarpOrder &Self) const {
  if (Old.When < Launch.Forgotten)
    return true;
  if (Self.Acquired.empty() && Common.Acquired.empty())
    return false;
  return anyRelease(Old, [&](const LaunchOrder::Release &Each) {
    return Self.Acquired.has(Each.Through, Each.When) ||
           Common.Acquired.has(Each.Through, Each.When);
  });
}

BlockOrder::Flaw BlockOrder::findFlaw(const Party &Old, unsigned Warp) const {
  auto IsSeen = [&](const LaunchOrder::Release &Each) {
    return any_of(concat<const Knowledge>(Warps[Warp].Seen, Common.Seen),
                  [&](const Knowledge &Seen) {
                    return Seen.has(Each.Through, Each.When);
                  });
  };
  if (anyRelease(Old, IsSeen))
    return Flaw::NoAcquire;
  auto AnyOf = [&](Scope Reach) {
    return anyRelease(Old,
                      [&](const auto &Each) { return Each.Reach == Reach; });
  };
  return Old.Block != Block && AnyOf(InBlock) && !AnyOf(OnDevice)
             ? Flaw::NarrowRelease
             : Flaw::NoRelease;
}
