//===-- Barriers.cxx - Barriers for some of a block's warps ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A barrier is a word of shared memory. It fills as warps arrive, and the last
/// one opens it. It then takes no arrival until each warp that waited has seen
/// that, and the last to leave clears it. So the next use may have other warps
/// and another count, and cannot spoil the tally that a slow warp has yet to
/// read.
///
/// As in PTX, a count is of threads in whole warps of 32, and one lane speaks
/// for them all. A wider warp has a speaker for each 32 lanes.
///
//===----------------------------------------------------------------------===//

#include "Builtins.h"

using uint = unsigned;
using ulong = unsigned long;
using SharedWord = __attribute__((address_space(3))) uint;

#define ROUTINE extern "C" __attribute__((always_inline, convergent))

constexpr uint NVVMWarpSize = 32;
constexpr ulong AllLanes = ~0UL;

// The fields of the word, by their lowest bits. A block has at most 1,024
// threads, and 256 warps.
constexpr uint Arrived = 1, Votes = 1 << 11, Waiting = 1 << 22, Open = 1U << 31;

static uint getArrived(uint State) { return State % Votes / Arrived; }
static uint getVotes(uint State) { return State % Waiting / Votes; }
static uint getWaiting(uint State) { return State % Open / Waiting; }

static uint read(SharedWord *Word) {
  return __atomic_load_n(Word, __ATOMIC_RELAXED);
}

static void arrive(SharedWord *Word, uint Count, uint Share) {
  for (uint Old = read(Word), New;;) {
    // Nothing has arrived for the next use while this one is open.
    Old = Old & Open ? 0 : Old;
    New = Old + Share;
    if (getArrived(New) >= Count)
      New = getWaiting(New) ? New | Open : 0;
    if (__atomic_compare_exchange_n(Word, &Old, New, /*weak=*/false,
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return;
  }
}

/// Returns the tally.
static uint waitAndLeave(SharedWord *Word) {
  while (!(read(Word) & Open)) {
  }
  uint State = __atomic_fetch_sub(Word, Waiting, __ATOMIC_RELAXED);
  if (getWaiting(State) == 1)
    __atomic_store_n(Word, 0, __ATOMIC_RELAXED);
  return getVotes(State);
}

static uint getBlockSize() {
  return blockSizeX() * blockSizeY() * blockSizeZ();
}

/// The count that the whole block has.
ROUTINE uint __mygpu_barrier_threads() {
  return (getBlockSize() + NVVMWarpSize - 1) & -NVVMWarpSize;
}

/// If it \p Reduces, returns how many of the threads have a true \p Vote.
ROUTINE uint __mygpu_barrier(SharedWord *Word, uint Count, bool Waits,
                             bool Reduces, bool Vote) {
  const uint Whole = __mygpu_barrier_threads();
  if (Count % NVVMWarpSize || Count - 1 >= Whole)
    __builtin_trap();

  const uint Width = warpSize() < NVVMWarpSize ? warpSize() : NVVMWarpSize;
  const uint FirstLane = warpSize() > Width ? laneId() & -Width : 0;
  const uint First = warpId() * warpSize() + FirstLane;
  // A narrow warp that ends the block stands for the rest of its 32.
  const uint Threads = First + Width < getBlockSize() ? Width : Whole - First;

  __atomic_thread_fence(__ATOMIC_RELEASE);
  const uint Present = voteBallot(true, AllLanes) >> FirstLane;
  const uint Ayes = Reduces ? voteBallot(Vote, AllLanes) >> FirstLane : 0;
  const uint Speaker = FirstLane + __builtin_ctz(Present);
  uint Tally = 0;
  if (laneId() == Speaker) {
    arrive(Word, Count,
           Threads * Arrived + __builtin_popcount(Ayes) * Votes +
               Waits * Waiting);
    if (Waits)
      Tally = waitAndLeave(Word);
  }
  if (Waits)
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
  warpBarrier(AllLanes);
  return Reduces ? shuffleIndex(Tally, Speaker | 0xff00, AllLanes) : 0;
}
