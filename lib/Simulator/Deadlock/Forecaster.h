//===-- Forecaster.h - What lanes will hold, where that is sure -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Constant propagation from a warp's present state, lane by lane. Results come
/// from the instructions' own semantics, run on a spare warp. Nothing that the
/// launch can see is changed.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEADLOCK_FORECASTER_H
#define MYGPU_LIB_SIMULATOR_DEADLOCK_FORECASTER_H

#include "../Executor.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace mygpu::sim {

/// One register, or one word of the stacks.
struct Cell {
  LaneWords Values = {};
  /// The lanes in which its value is sure.
  LaneMask Known = 0;
};

/// What holds whenever one of some lanes comes to some point.
struct Forecast {
  LaneMask Lanes = 0;
  /// By the number of a RegisterId, after which come the words of the stack.
  /// The rest are as they are now.
  std::map<unsigned, Cell> Written;
};

/// Takes each word of shared and global memory to keep its value, until some
/// lane is seen to change it. Earlier forecasts are then void.
struct MemoryForecast {
  /// If not, anything may happen to global memory.
  bool CoversGlobal;
  /// A block, or null for global memory, and the number of a word.
  llvm::DenseSet<std::pair<const Block *, uint64_t>> Changing = {};
  /// The global addresses that lanes are seen to use.
  llvm::DenseSet<uint64_t> Touched = {};
};

class Forecaster {
public:
  /// The lanes in which a guard may be true, and may be false.
  struct Outcomes {
    LaneMask True;
    LaneMask False;
  };

  /// \p Rehearser must not be the executor that runs the launch.
  Forecaster(Executor &Rehearser, Warp &Present, MemoryForecast &Memory);

  Cell read(const Forecast &State, unsigned Number) const;
  void write(Forecast &State, unsigned Number, const Cell &New,
             LaneMask Lanes) const;
  Outcomes guardOf(const Forecast &State, const Instruction &I) const;

  /// Makes \p Into hold for \p Lanes of \p From too. Returns true if it
  /// changes.
  bool merge(Forecast &Into, const Forecast &From, LaneMask Lanes) const;

  /// Gives \p I its effect on registers and memory. Returns false if it faults,
  /// or might write where the forecast does not reach.
  bool apply(Forecast &State, const Instruction &I, Outcomes Guard);

  /// Whether a lane has read shared or global memory that keeps its value.
  bool hasPolled() const { return HasPolled; }

private:
  /// What one lane's access is given in place of memory.
  using Proxy = std::array<uint32_t, WidestAccess / sizeof(uint32_t)>;

  LaneMask loadSpare(const Forecast &State, const RegisterSet &Registers,
                     LaneMask Lanes);
  std::optional<LaneMask> access(Forecast &State, const Instruction &I,
                                 Outcomes Guard);
  LaneMask redirect(const Forecast &State, Executor::Locations &Located);
  void commit(Forecast &State, const PerLane<Proxy> &Before, LaneMask Known,
              LaneMask MaySkip);
  std::pair<const Block *, uint64_t> wordOf(unsigned Lane, unsigned Part) const;

  Executor &Rehearser;
  Warp &Present;
  MemoryForecast &Memory;
  Warp Spare;
  PerLane<Proxy> Proxies = {};
  bool HasPolled = false;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEADLOCK_FORECASTER_H
