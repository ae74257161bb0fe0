//===-- RaceCheck.h - Compare an access with earlier ones -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Two threads race if they touch the same byte, one of them writes, and
/// nothing orders them. That does not depend on which ran first, so one run in
/// any mode finds it. docs/how-to/checking.md has the rules.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_CHECK_RACECHECK_H
#define MYGPU_LIB_SIMULATOR_CHECK_RACECHECK_H

#include "History.h"
#include "Ordering.h"
#include "Reporter.h"

namespace mygpu::sim {

/// Checks the lanes of one access against a history, and adds them to it.
class RaceCheck {
public:
  /// Is given a race of a lane, and the bytes of its access that have it.
  using Handler = llvm::function_ref<void(unsigned Lane, unsigned Offset,
                                          unsigned Size, const Party &Earlier)>;

  /// \p Observes says that the access is strong, and that what it reads is
  /// used. \p Signal gets the last strong write of another thread that it sees.
  RaceCheck(const Executor &X, const Executor::Locations &Located,
            const BlockOrder &Order, History &Past, const Event &New,
            bool Observes, Party &Signal, Handler OnRace)
      : X(X), Located(Located), Order(Order), Past(Past), New(New),
        Observes(Observes), Signal(Signal), OnRace(OnRace),
        Self(Past.intern(New)) {}

  /// Takes \p Size bytes from \p Offset of the access of each of \p Lanes.
  void run(LaneMask Lanes, MemorySpace Space, unsigned Offset, unsigned Size);

private:
  using Ref = History::Ref;

  /// Some bytes of one lane's access.
  struct Piece {
    unsigned Lane;
    unsigned Offset;
    unsigned Size;
  };

  /// What it takes to order two accesses. A far slot has this in its high bits,
  /// for its own access and the latest.
  enum Distance : uint8_t { SameThread, SameWarp, SameBlock, SameGrid };

  void prefetch(LaneMask Lanes, unsigned Size);
  void checkCell(History::Page &Page, unsigned Cell, const Piece &Part);
  void compare(Ref Earlier, const Piece &Part);
  void compareUpdates(History::Page &Page, unsigned Cell, const Piece &Part);
  void resolve(const Party &Old, const Piece &Part);
  bool conflicts(const Party &Old, const Piece &Part) const;
  bool storesTheSame(const Party &Old, const Piece &Part) const;
  void remember(History::Page &Page, History::Slot Latest, unsigned Cell,
                unsigned Lane);
  Distance distanceOf(Ref Earlier, unsigned Lane) const;

  const Executor &X;
  const Executor::Locations &Located;
  const BlockOrder &Order;
  History &Past;
  const Event New;
  const bool Observes;
  Party &Signal;
  const Handler OnRace;
  const Ref Self;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_CHECK_RACECHECK_H
