//===-- Ordering.h - What happens before what -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Causality order in the memory model of PTX (Lustig, Sahasrabuddhe and
/// Giroux, ASPLOS 2019). Barriers and warp operations order their threads. A
/// fence and then a strong write are a release, a strong read of that write and
/// then a fence are an acquire, and the two synchronize if every scope includes
/// both threads.
///
/// A vector clock over a grid would be too large. So a release says which of
/// its own block's events it covers, and a warp knows, for each location that
/// it has acquired through, the time up to which it has that location's
/// releases. Where this is inexact it errs towards order, so it never invents a
/// race.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_ORDERING_H
#define MYGPU_LIB_SIMULATOR_CHECK_ORDERING_H

#include "Event.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <memory>
#include <vector>

namespace mygpu::sim {

enum Scope : uint8_t { InBlock, OnDevice };
template <typename T> using PerScope = std::array<T, OnDevice + 1>;

/// The releases at one location, within one block or across the device.
using Channel = uint32_t;

/// Which releases happen before some point.
class Knowledge {
public:
  bool empty() const { return Latest.empty(); }
  bool has(Channel Through, Time Released) const;
  void add(Channel Through, Time UpTo);
  void operator|=(const Knowledge &Other);

private:
  llvm::SmallVector<std::pair<Channel, Time>, 1> Latest;
  /// It has every release up to this. That stands for entries with no room.
  Time Floor = 0;
};

/// The events of one block that fences have made ready for a release.
struct Frontier {
  /// Those before a time, in all warps and in some.
  Time All = 0;
  Time Some = 0;
  uint64_t SomeWarps = 0;
  /// In the warp that releases, those before its fence, if they are of the
  /// lanes that write or come before a warp operation.
  Time Own = 0;
  Time OwnSync = 0;
  LaneMask OwnLanes = 0;
  unsigned OwnWarp = 0;

  bool covers(const Party &Old) const;
};

/// What the blocks of a launch have released.
class LaunchOrder {
  friend class BlockOrder;

  struct Release {
    Time When;
    Channel Through;
    Scope Reach;
    Frontier Covered;
  };
  struct Published {
    Time Latest = 0;
    /// What those who released had acquired themselves.
    std::shared_ptr<const Knowledge> Carried;
  };

  void forget();

  Time Clock = 0;
  /// Events before this count as ordered before all others.
  Time Forgotten = 0;
  size_t NumReleases = 0;
  /// By block, in order of time.
  llvm::DenseMap<uint64_t, llvm::SmallVector<Release, 0>> Releases;
  /// By location and block, which is AnyBlock for the device's scope.
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, Channel> Channels;
  std::vector<Published> Contents;
};

/// Follows whichever block is in one of the machine's places.
class BlockOrder {
public:
  /// What a release and an acquire lack, that would have ordered two events.
  enum class Flaw : uint8_t { NoRelease, NarrowRelease, NoAcquire };

  BlockOrder(LaunchOrder &Launch, unsigned NumWarps)
      : Launch(Launch), Warps(NumWarps) {}

  void start(uint64_t Number);
  uint64_t block() const { return Block; }
  Time epochOf(unsigned Warp) const { return Warps[Warp].Epoch; }

  void passBarrier();
  /// A warp operation of \p Lanes. Those that are not \p Live count as there.
  void synchronize(unsigned Warp, LaneMask Lanes, LaneMask Live);
  void fence(unsigned Warp, Scope Reach);
  /// A strong write or read of \p Location, which no other word has.
  void write(unsigned Warp, LaneMask Lanes, uint64_t Location, Scope Reach);
  void read(unsigned Warp, uint64_t Location, Scope Reach);

  /// Until it has, only barriers and warp operations order anything.
  bool hasLaunchReleased() const { return Launch.NumReleases; }
  /// Whether a barrier has passed since \p Old.
  bool isSettled(const Event &Old) const {
    return Old.Block == Block && Old.When < Barrier;
  }
  /// Whether \p Old, in \p OldLane, happens before what a thread does now.
  bool precedes(const Event &Old, unsigned OldLane, unsigned Warp,
                unsigned Lane) const {
    if (Old.Block == Block &&
        (Old.When < Barrier ||
         (Old.Warp == Warp &&
          (OldLane == Lane || Warps[Warp].hasMet(Old.When, OldLane, Lane)))))
      return true;
    return Launch.NumReleases && hasAcquired({Old, OldLane}, Warps[Warp]);
  }
  /// For an event that does not precede what \p Warp does now.
  Flaw findFlaw(const Party &Old, unsigned Warp) const;

private:
  struct Awareness {
    Knowledge Acquired;
    /// What it has read, and a fence of that scope would acquire.
    PerScope<Knowledge> Seen;
  };

  struct WarpOrder : Awareness {
    bool hasMet(Time When, unsigned OldLane, unsigned Lane) const {
      return When < WholeSync ||
             (!Met.empty() && Met[Lane] && When < (*Met[Lane])[OldLane]);
    }

    Time Epoch = 0;
    /// The last warp operation of all its lanes, and of any.
    Time WholeSync = 0;
    Time AnySync = 0;
    /// For each lane, up to when it follows each other one. Lanes share rows.
    llvm::SmallVector<std::shared_ptr<const PerLane<Time>>, 0> Met;
    PerScope<Time> Fenced = {};
    /// Acquired and the block's own, joined. Null until a release needs it.
    std::shared_ptr<const Knowledge> Snapshot;
    /// Its last release, which a loop may repeat to no effect.
    std::tuple<Time, LaneMask, uint64_t, Scope> LastWrite = {};
  };

  bool hasAcquired(const Party &Old, const WarpOrder &Self) const;
  bool anyRelease(const Party &Old,
                  llvm::function_ref<bool(const LaunchOrder::Release &)>) const;
  void release(unsigned Warp, LaneMask Lanes, uint64_t Location, Scope Reach);
  std::pair<uint64_t, uint64_t> keyOf(uint64_t Location, Scope Reach) const;

  LaunchOrder &Launch;
  uint64_t Block = 0;
  Time Barrier = 0;
  std::vector<WarpOrder> Warps;
  /// What barriers have passed on from any warp to all.
  Awareness Common;
  PerScope<Frontier> Lifted;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_ORDERING_H
