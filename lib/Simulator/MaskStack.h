//===-- MaskStack.h - The open regions of a warp --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// On a machine with a mask stack, only the lanes at its top run. This is the
/// reconvergence stack of Fung, Sham, Yuan and Aamodt (MICRO 2007), except that
/// the code says where each region opens and closes.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_MASKSTACK_H
#define MYGPU_LIB_SIMULATOR_MASKSTACK_H

#include "Groups.h"

namespace mygpu::sim {

class MaskStack {
public:
  struct Entry {
    /// Where its waiting lanes start in the list of all of them.
    size_t FirstWaiting;
    /// The lanes that have reached its end, and where that is.
    Group Arrived;
  };

  void clear() {
    Open.clear();
    Waiting.clear();
  }

  /// Outermost first.
  llvm::ArrayRef<Entry> regions() const { return Open; }
  /// The lanes that wait to start in regions()[Index], most recent last.
  llvm::ArrayRef<Group> waitingIn(size_t Index) const;

  void open() { Open.push_back({Waiting.size(), {}}); }

  /// \p Part is to run later in the innermost region.
  void defer(Group Part) { Waiting.push_back(Part); }

  /// \p Part has reached the end of the innermost region.
  void arrive(Group Part) {
    Open.back().Arrived = {Part.At, Part.Lanes | Open.back().Arrived.Lanes};
  }

  /// Takes off the lanes that run next, now that none do. There are none if all
  /// have exited.
  Group takeNext();

private:
  llvm::SmallVector<Entry, 0> Open;
  llvm::SmallVector<Group, 0> Waiting;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_MASKSTACK_H
