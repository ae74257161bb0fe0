//===-- PathExplorer.h - Everywhere that a warp can still go --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows each lane that can run, both ways wherever its guard is not known. A
/// held lane is followed too, once another may come to the place that frees it.
/// Lanes are taken to pass every wait within the warp, so this finds all that
/// they can do, and perhaps more.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_DEADLOCK_PATHEXPLORER_H
#define MYGPU_LIB_SIMULATOR_DEADLOCK_PATHEXPLORER_H

#include "Forecaster.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mygpu::sim {

/// Lanes that cannot run, and the instruction at which they wait.
struct HeldLanes : Group {
  /// The regions that are open round them, on a mask stack.
  size_t Depth = 0;
  /// Null on the mask stack.
  const Waiter *Waiting = nullptr;
};

/// Those nearest to the top of a mask stack come first.
llvm::SmallVector<HeldLanes> findHeldLanes(const Warp &W);

class PathExplorer {
public:
  PathExplorer(Executor &Rehearser, Warp &W, MemoryForecast &Memory)
      : Setup(Rehearser.launch()), W(W), Values(Rehearser, W, Memory),
        Held(findHeldLanes(W)) {}

  /// True if no lane can ever exit or come to the block barrier, and
  /// \p MaxSteps are enough to show it.
  bool proveEndless(unsigned MaxSteps);

  // The rest are for after that has succeeded.

  bool hasPolled() const { return Values.hasPolled(); }
  /// The lanes that nothing frees.
  llvm::ArrayRef<HeldLanes> held() const { return Held; }
  /// Blames a loop that the running lanes do not leave.
  Violation blameLoop(const llvm::Twine &Cause) const;

private:
  /// An instruction, and the way that a lane came to it.
  struct Place {
    const Instruction *At;
    size_t Depth;
    /// The calls that it has since returned from, and those that it has made.
    unsigned NumReturns = 0;
    llvm::SmallVector<const Instruction *, 2> Calls = {};

    bool operator<(const Place &Other) const {
      return std::tie(At, Depth, NumReturns, Calls) <
             std::tie(Other.At, Other.Depth, Other.NumReturns, Other.Calls);
    }
  };

  /// The start of a straight run of code.
  struct Node {
    Place Start;
    Forecast State = {};
    /// Where it leads, and by which instruction.
    llvm::SmallMapVector<Node *, const Instruction *, 2> Exits = {};
  };

  Node &reach(const Place &To, const Forecast &State, LaneMask Lanes);
  void release(llvm::function_ref<bool(const HeldLanes &)> IsFreed);
  bool walk(Node &From);
  bool transfer(Node &From, Place Here, Forecast &State, LaneMask Lanes);
  const Instruction *targetOf(const Instruction &I, const Forecast &State,
                              LaneMask Lanes) const;

  const Launch &Setup;
  Warp &W;
  Forecaster Values;
  llvm::SmallVector<HeldLanes> Held;
  std::map<Place, Node> Nodes;
  llvm::SetVector<Node *> Stale;
  Node *Root = nullptr;
  unsigned StepsLeft = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_DEADLOCK_PATHEXPLORER_H
