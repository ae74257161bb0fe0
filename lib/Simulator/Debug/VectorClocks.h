//===-- VectorClocks.h - Happens-before, within a block -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lamport's happens-before relation (CACM, 1978), kept in vector clocks. An
/// access is stamped with only an epoch, a time and a thread, as in FastTrack
/// (Flanagan and Freund, PLDI 2009).
///
/// That two lanes happen to run in step, or join again after a branch, orders
/// nothing: the compiler is free to change either.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEBUG_VECTORCLOCKS_H
#define MYGPU_LIB_SIMULATOR_DEBUG_VECTORCLOCKS_H

#include "../Lanes.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>
#include <vector>

namespace mygpu::sim {

/// Orders the steps of one block's threads, between two block barriers.
class VectorClocks {
public:
  /// A step of one thread.
  struct Epoch {
    uint32_t Time;
    uint16_t Thread;
  };

  explicit VectorClocks(unsigned WarpSize) : NumLanes(WarpSize) {}

  /// Forgets everything, as a block barrier allows.
  void reset(unsigned NumThreads);
  /// Starts a step.
  void tick() { ++Now; }
  Epoch now(unsigned Thread) const { return {Now, uint16_t(Thread)}; }

  /// True if \p Earlier is known to come before what \p Thread does now.
  bool happensBefore(Epoch Earlier, unsigned Thread) const {
    return Earlier.Thread == Thread ||
           (Known[Thread] && (*Known[Thread])[Earlier.Thread] >= Earlier.Time);
  }

  /// These lanes of a warp have waited for each other, or for the lanes
  /// \p Exited to exit.
  void synchronize(unsigned Warp, LaneMask Lanes, LaneMask Exited);

  /// A thread that acquires a word of memory learns what the last one to
  /// release it knew.
  void acquire(unsigned Thread, uint64_t Word);
  void release(unsigned Thread, uint64_t Word);

private:
  /// For each thread, the time of its latest step that is known of.
  using Times = std::vector<uint32_t>;
  /// Threads that know the same share one. Null is all zeros.
  using Clock = std::shared_ptr<const Times>;

  unsigned NumLanes;
  uint32_t Now = 0;
  std::vector<Clock> Known;
  llvm::DenseMap<uint64_t, std::pair<Epoch, Clock>> Released;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEBUG_VECTORCLOCKS_H
