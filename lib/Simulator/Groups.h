//===-- Groups.h - How a warp's lanes split and join --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Groups join at convergence barriers, and need no reconvergence stack, as in
/// the independent thread scheduling of NVIDIA's Volta. Other writers call a
/// group a warp split (Meng, Tarjan and Skadron, ISCA 2010).
///
/// A machine with a mask stack keeps only its running group here, and the rest
/// of its lanes in a MaskStack.
///
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_GROUPS_H
#define MYGPU_LIB_SIMULATOR_GROUPS_H

#include "Lanes.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <random>

namespace mygpu::sim {

struct Instruction;

/// The source of a shuffled run's choices. The standard fixes this engine's
/// output but not that of its distributions, so they are not used.
class Shuffler {
public:
  explicit Shuffler(uint64_t Seed) : Engine(Seed) {}

  size_t below(size_t Limit) { return Engine() % Limit; }

private:
  std::mt19937_64 Engine;
};

/// Lanes that are at one instruction and run together.
struct Group {
  const Instruction *At = nullptr;
  LaneMask Lanes = 0;
};

/// Lanes that have arrived at an instruction and wait for others.
struct Waiter : Group {
  enum Kind : uint8_t {
    /// For lanes at this same instruction, with the same mask.
    Join,
    /// For lanes at any instruction with this opcode, with the same mask.
    Collective,
    /// For every thread of the block.
    Barrier,
  };

  Kind For = Join;
  /// At the block barrier, the lanes that may take a result.
  LaneMask Mask = 0;

  /// True if a lane that comes to \p I with the same mask meets these.
  bool meetsAt(const Instruction &I) const;
};

/// Where each live lane of a warp is: in the one group that runs, in a group
/// that could, or waiting.
class Groups {
public:
  /// Is given the lanes of one warp-level operation.
  using CollectiveHandler = llvm::function_ref<void(llvm::ArrayRef<Group>)>;

  void start(Group All);

  LaneMask live() const { return Live; }
  /// Has no lanes if none can run.
  const Group &running() const { return Running; }
  llvm::ArrayRef<Group> ready() const { return Ready; }
  llvm::ArrayRef<Waiter> waiters() const { return Waiters; }

  /// \p Lane must be waiting.
  const Waiter &waiterOf(unsigned Lane) const;

  /// The lanes of its own warp that \p Part still waits for.
  LaneMask missingFor(const Waiter &Part) const;

  /// Moves the running group.
  void jump(const Instruction *To) { Running.At = To; }

  /// Runs \p Next in place of the running group, which the caller now holds.
  void switchTo(Group Next) { Running = Next; }

  /// Takes \p Part out of the running group, to run later.
  void split(Group Part);

  /// Takes some of the running lanes out, until release() lets them go.
  void wait(Waiter Part);

  /// Ends some of the running lanes.
  void retire(LaneMask Lanes);

  /// Lets go the lanes whose joins and warp-level operations are complete,
  /// after calling \p OnCollective for each operation.
  void release(CollectiveHandler OnCollective);

  /// Lets go the lanes that wait at the block barrier.
  void releaseBarrier();

  /// Ends the running group's turn after \p Limit backward branches.
  void countBackwardBranch(unsigned Limit);

  /// If no group is running, runs the one that has been ready longest.
  void schedule() {
    if (!Running.Lanes && !Ready.empty())
      run(0);
  }

  /// Runs any group that can.
  void scheduleAtRandom(Shuffler &Random);

private:
  void run(size_t Index);
  void resume(llvm::ArrayRef<Group> Released);

  Group Running;
  LaneMask Live = 0;
  unsigned NumBackwardBranches = 0;
  /// In the order in which they became ready.
  llvm::SmallVector<Group, 4> Ready;
  llvm::SmallVector<Waiter, 4> Waiters;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_GROUPS_H
