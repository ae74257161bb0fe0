//===-- Block.h - The state of resident threads -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MYGPU_LIB_SIMULATOR_BLOCK_H
#define MYGPU_LIB_SIMULATOR_BLOCK_H

#include "Groups.h"
#include "HazardChecker.h"
#include "Launch.h"
#include "MaskStack.h"

namespace mygpu::sim {

struct Block;

/// The per-thread registers of one warp: a row of whole slices for each.
class RegisterRows {
public:
  /// Fills them with junk.
  void start(unsigned NumRows, unsigned NumLanes);

  MYGPU_INLINE uint32_t *operator[](size_t Row) {
    return reinterpret_cast<uint32_t *>(Slices.data()) + Row * RowWords;
  }

private:
  std::vector<SliceWords> Slices;
  size_t RowWords = 0;
};

/// The stacks of one warp. Pages are made on first use, because a launch may
/// declare gigabytes and touch a few bytes.
class PrivateMemory {
public:
  /// Valid to the end of any aligned access.
  uint8_t *at(unsigned Lane, uint32_t Offset) {
    size_t Number = Offset / BytesPerLane;
    if (Number >= Pages.size() || Pages[Number].empty())
      makePage(Number);
    return reinterpret_cast<uint8_t *>(Pages[Number].data()) +
           Lane * BytesPerLane + Offset % BytesPerLane;
  }

  /// Forgets the contents, but keeps the host's memory for the next warp.
  void start(unsigned WarpSize) {
    NumLanes = WarpSize;
    for (std::vector<uint32_t> &Page : Pages)
      Page.clear();
  }

private:
  static constexpr unsigned BytesPerLane = 64;

  void makePage(size_t Number);

  std::vector<std::vector<uint32_t>> Pages;
  unsigned NumLanes = 0;
};

/// The calls that a warp's lanes are within. Only a fault's message reads it.
class CallStacks {
public:
  void enter(Group Call);
  /// Ends the latest call of each of \p Lanes.
  void leave(LaneMask Lanes);
  void clear() { Calls.clear(); }
  bool empty() const { return Calls.empty(); }

  /// Latest first. The earliest of a deep recursion are forgotten.
  llvm::SmallVector<const Instruction *> callersOf(unsigned Lane) const;

private:
  llvm::SmallVector<Group, 0> Calls;
};

struct Warp {
  /// Barrier registers come first among the rows, and then r0 and up.
  static constexpr unsigned FirstGeneralRow =
      RegisterId::End - RegisterId::Barrier;

  Block *Parent = nullptr;
  unsigned Index = 0;
  Groups Lanes;
  RegisterRows Rows;
  std::array<LaneMask, RegisterId::Barrier - RegisterId::Predicate> Predicates;
  HazardChecker Hazards;
  std::array<uint32_t, RegisterId::Predicate - RegisterId::Uniform> Uniforms;
  PrivateMemory Stacks;
  CallStacks Calls;
  MaskStack Regions;

  /// Makes this warp \p Position of \p Owner, about to run.
  void start(const Launch &Setup, Block &Owner, unsigned Position);

  bool canRun() const { return Lanes.running().Lanes != 0; }
};

struct Block {
  Block() = default;
  Block(const Block &) = delete;

  /// Makes this the block that comes \p Number places into the grid, about to
  /// run. It may have been another before.
  void start(const Launch &Setup, uint64_t Number);

  bool hasFinished() const { return NumLiveThreads == 0; }

  Dim3 Index = {};
  /// Only the timed mode has multiprocessors. The others deal blocks in turn.
  unsigned SM = 0;
  std::vector<Warp> Warps;
  std::vector<uint32_t> SharedWords;
  unsigned NumLiveThreads = 0;
  /// Threads at the barrier, and those of them that gave bar.count a true.
  unsigned NumAtBarrier = 0;
  unsigned NumCounted = 0;
  /// The turns that the functional mode has given it.
  uint64_t NumTurns = 0;
};

} // namespace mygpu::sim

#endif // MYGPU_LIB_SIMULATOR_BLOCK_H
